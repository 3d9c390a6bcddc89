import io
import json
import stat
from pathlib import Path
from threading import current_thread
from zipfile import ZipFile

import pytest

from recamara.gateway.http import joining
from tests.support.web import get

ROOT = Path(__file__).parents[2]


async def test_health(live):
    response = await get(live.url, "/health?from=foundry")
    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (200, "*")


async def test_every_table_has_the_same_page_with_a_strict_policy(live, table):
    page, no_table = [await get(live.url, f"/t/{id}/") for id in (table.id, "nowhere")]
    assert page.body == no_table.body == (ROOT / "server/recamara/web/dashboard/index.html").read_bytes()
    policy = dict(rule.split(" ", 1) for rule in page.headers["Content-Security-Policy"].split("; "))
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'none'", "'none'")
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
    assert (await get(live.url, f"/t/{table.id}")).headers["Location"] == f"/t/{table.id}/"


async def test_scripts_have_their_type_and_are_revalidated(live):
    script = await get(live.url, "/all.mjs")
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    again = await get(live.url, "/all.mjs", {"If-None-Match": script.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")


async def test_no_path_leaves_its_folder(live):
    outside = ROOT / "tests/js/package.json"
    assert outside.exists()
    ups = ["../", "%2e%2e/", "..%2f", "..\\", "..%5c", "%252e%252e/", "kit/../../../../"]
    paths = [f"/web/{up}tests/js/package.json" for up in ups]
    paths += [
        f"/web/{outside}",
        "/web/../__init__.py",
        "/web/kit",
        "/web/",
        "/web/kit/client/client.mjs%00",
    ]
    assert [(await get(live.url, path)).status for path in paths] == [404] * len(paths)


@pytest.mark.parametrize(
    ("public_url", "host", "origin"),
    [
        (None, "mesa.example:8765", "http://mesa.example:8765"),
        (None, "bad host/", None),
        ("https://mesa.example", "localhost", "https://mesa.example"),
    ],
)
@pytest.mark.parametrize(("kind", "other"), [("module", "system"), ("system", "module")])
async def test_each_package_installs_from_this_server(live, kind, other, public_url, host, origin):
    await live.restart(public_url=public_url)
    origin = origin or live.url
    manifest = json.loads((await get(live.url, f"/{kind}/{kind}.json", {"Host": host})).body)
    assert (manifest["manifest"], manifest["download"]) == (f"{origin}/{kind}/{kind}.json", f"{origin}/{kind}.zip")
    archive = ZipFile(io.BytesIO((await get(live.url, f"/{kind}.zip", {"Host": host})).body))
    assert json.loads(archive.read(f"{kind}.json")) == manifest
    prefixes = "lang/foundry-", "lang/system-", "web/lang/"
    words = {f"{prefix}{language}.json" for prefix in prefixes for language in ("en", "es")}
    assert set(archive.namelist()) == {f"{kind}.json", f"as-{kind}.mjs", "foundry.css", "LICENSE", *words}
    assert (await get(live.url, f"/{kind}/{other}.json")).status == 404


@pytest.mark.parametrize("path", ["/all.mjs", "/all.css", "/system/system.json", "/module.zip"])
async def test_joining_leaves_the_event_loop_free(live, monkeypatch, path):
    real, threads = joining._resolve, set()
    monkeypatch.setattr(joining, "_resolve", lambda *paths: threads.add(current_thread()) or real(*paths))
    assert (await get(live.url, path)).status == 200
    assert threads and current_thread() not in threads


@pytest.mark.parametrize("path", ["/module.zip", "/system.zip"])
async def test_unzipped_files_can_be_read_by_a_foundry_that_runs_as_another_user(live, path):
    archive = ZipFile(io.BytesIO((await get(live.url, path)).body))
    assert {stat.filemode(info.external_attr >> 16) for info in archive.infolist()} == {"-rw-r--r--"}
