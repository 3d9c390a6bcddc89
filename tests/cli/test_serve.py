import asyncio
import json
import os
import pty
import signal
import socket
import sqlite3
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from recamara.storage import create_table
from recamara.storage.database import DATABASE
from tests.support.processes import COMMAND, ServerProcess, environment, recamara
from tests.support.sockets import until


async def test_a_first_start_prints_a_link_and_later_ones_no_token(tmp_path):
    async with ServerProcess(tmp_path, "serve", "--game", "Sombra", "--log-json") as server:
        table = server.printed_table()
        assert server.url.startswith("http://127.0.0.1:")
        assert f"{server.url}/module/module.json" in server.out
        await server.kill()
        await server.start()
        assert "token" not in server.out
        assert f"recamara table link {table.id}" in server.out
        assert (await table.connect()).state["game"] == "sombra"
        await until(lambda: server.err.endswith("\n"))
        assert json.loads(server.err)["table"] == table.id


async def test_a_first_start_at_a_terminal_asks_which_game(tmp_path):
    ours, theirs = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *COMMAND, "serve", "--data", tmp_path, "--port", "0", stdin=theirs, stdout=theirs, env=environment()
    )
    os.close(theirs)
    try:
        os.write(ours, b"2\n")
        screen = b""
        while b"Ctrl-C" not in screen:
            screen += await asyncio.to_thread(os.read, ours, 4096)
    finally:
        process.kill()
        await process.wait()
        os.close(ours)
    assert b"Which game" in screen
    assert b"(sombra)" in screen


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_answers_every_command_that_it_keeps(tmp_path, stop):
    async def play(gm):
        with suppress(ConnectionClosed, ConnectionError):
            while True:
                await gm.do("advance_clock", minutes=1)

    async with ServerProcess(tmp_path, "serve", "--rate-limit", 0) as server:
        table = server.printed_table()
        sockets = [await table.connect() for _ in range(3)]
        playing = asyncio.gather(*map(play, sockets))
        await until(lambda: sockets[0].state["clock"] > 10)
        server.process.send_signal(stop)
        await playing
        assert await server.process.wait() == 0
        assert "Everything is saved" in server.out
        assert "Traceback" not in server.err
        assert {await gm.closed() for gm in sockets} == {1001}
        await server.start()
        answered = sum(frame["type"] == "ok" for gm in sockets for frame in gm.frames)
        assert (await table.connect()).state["clock"] == answered


async def refusal_to_serve(data, *arguments, **env):
    """The one line that is printed. The database must be as it was."""
    before = (data / DATABASE).read_bytes()
    code, out, err = await recamara("serve", "--data", data, "--port", 0, *arguments, **env)
    assert (code, out, len(err.splitlines())) == (1, "", 1), err
    assert (data / DATABASE).read_bytes() == before
    return err


async def test_a_second_server_is_refused(live):
    gm = await (await live.table()).connect()
    assert "already running" in await refusal_to_serve(live.data)
    assert await gm.do("advance_clock", minutes=1)


async def test_a_port_in_use_is_named_in_the_users_language(tmp_path):
    create_table(tmp_path, "Noir", "hardboiled")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"El puerto {port} ya está en uso" in await refusal_to_serve(
            tmp_path, "--port", port, RECAMARA_LANG="es"
        )


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"not a database" * 100, lambda data: data[:-4096], lambda data: data[:-4096] + b"\xff" * 4096],
    ids=["overwritten", "cut short", "one page"],
)
async def test_a_damaged_database_is_left_alone(tmp_path, damage):
    create_table(tmp_path, "Noir", "hardboiled")
    (tmp_path / DATABASE).write_bytes(damage((tmp_path / DATABASE).read_bytes()))
    assert "is damaged" in await refusal_to_serve(tmp_path)


@pytest.mark.parametrize(
    ("pragma", "line"), [("user_version = 99", "newer version"), ("application_id = 1", "is not a")]
)
async def test_a_newer_or_foreign_database_is_left_alone(tmp_path, pragma, line):
    create_table(tmp_path, "Noir", "hardboiled")
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute(f"PRAGMA {pragma}")
    assert line in await refusal_to_serve(tmp_path)


async def test_a_missing_certificate_is_named(tmp_path):
    create_table(tmp_path, "Noir", "hardboiled")
    assert "absent.pem" in await refusal_to_serve(tmp_path, "--tls-cert", tmp_path / "absent.pem")
