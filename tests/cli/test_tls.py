"""`wss://` for real: from the server itself, and through nginx with the configuration in the manual."""

import asyncio
import json
import os
import re
import shutil
import socket
import ssl
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import trustme

from tests.support.processes import ServerProcess
from tests.support.sockets import until
from tests.support.web import get

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"


@pytest.fixture
def trust(tmp_path):
    """Writes a certificate and its key, and returns a client context that trusts it."""
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    issued.private_key_pem.write_to_path(tmp_path / "privkey.pem")
    context = ssl.create_default_context()
    authority.configure_trust(context)
    return context


async def play_securely(server, trust):
    table = server.printed_table()
    assert table.link in server.out
    assert table.socket_url.startswith("wss://")
    gm = await table.open(ssl=trust)
    await gm.hello(table.token)
    assert (await gm.do("advance_clock", minutes=5))["changes"] == {"clock": 5}
    assert (await gm.ask("create_link", role="observer"))["url"].startswith(f"{server.url}/t/")
    manifest = json.loads((await get(server.url, "/module/module.json", tls=trust)).body)
    assert manifest["download"] == f"{server.url}/module.zip"
    for path in ("/module.zip", f"/t/{table.id}/", "/health"):
        assert (await get(server.url, path, tls=trust)).status == 200
    await gm.close()


async def test_a_certificate_and_key_give_wss(tmp_path, trust):
    files = ["--tls-cert", tmp_path / "fullchain.pem", "--tls-key", tmp_path / "privkey.pem"]
    async with ServerProcess(tmp_path, "serve", *files) as server:
        await play_securely(server, trust)


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


@asynccontextmanager
async def nginx(folder, port, upstream):
    (site,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8765", f":{upstream}")
    site = site.replace("/etc/letsencrypt/live/mesa.example.org", str(folder))
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log access.log; {scratch} {site} }}")
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert program, "nginx is not installed"
    process = await asyncio.create_subprocess_exec(program, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
    try:
        await until(lambda: (folder / "nginx.pid").exists() or process.returncode is not None)
        yield
    finally:
        process.terminate()
        await process.wait()


async def test_links_and_the_manifest_are_right_behind_nginx(tmp_path, trust):
    port, upstream = free_ports(2)
    serving = ServerProcess(tmp_path, "serve", "--port", upstream, "--public-url", f"https://127.0.0.1:{port}/")
    async with nginx(tmp_path, port, upstream), serving as server:
        assert server.url == f"https://127.0.0.1:{port}"
        await play_securely(server, trust)
    access = (tmp_path / "access.log").read_text()
    assert "/module.zip" in access
    assert server.printed_table().token not in access
