"""The port goes on accepting, whatever clients and the system do."""

import asyncio
import errno
import gc
import os
import socket
import struct
import subprocess
import sys

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.processes import ServerProcess
from tests.support.sockets import PATIENCE
from tests.support.web import get


@pytest.fixture
def caplog(caplog):
    """Earlier tests' garbage goes first: asyncio logs a failure that nobody awaited when it is collected."""
    gc.collect()
    return caplog


def connect_and_reset(port):
    no_linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    with socket.create_connection(("127.0.0.1", port), timeout=5) as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)


async def test_clients_that_reset_at_once_stop_nothing(live, caplog):
    for _ in range(20):
        # The event loop stands still meanwhile, so each has gone before it is accepted.
        for _ in range(5):
            connect_and_reset(live.port)
        assert (await get(live.url, "/health")).status == 200
    gc.collect()
    assert not caplog.records


@pytest.mark.posix
async def test_beyond_the_limit_on_open_files_clients_are_told_and_the_table_plays_on(tmp_path, monkeypatch):
    program = f"""
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
import recamara.cli, recamara.gateway.listener
# The whole crowd shares one event loop, so each of them is slow to ask.
recamara.gateway.listener.REFUSAL_SECONDS = {PATIENCE}
recamara.cli.main()
"""
    monkeypatch.setattr("tests.support.processes.COMMAND", [sys.executable, "-c", program])
    async with ServerProcess(tmp_path, "serve") as server:
        table = server.printed_table()
        gm = await table.connect()
        crowd = await asyncio.gather(*(table.open() for _ in range(150)), return_exceptions=True)
        refused = [each for each in crowd if isinstance(each, Exception)]
        assert {type(each) for each in refused} == {InvalidStatus}
        assert {each.response.status_code for each in refused} == {503}

        await gm.do("advance_clock", minutes=1)
        assert len((await gm.ask("history"))["entries"]) == 1
        await asyncio.gather(*(each.close() for each in crowd if each not in refused))
        await table.connect()
        assert "Traceback" not in server.err


async def test_a_client_waits_out_a_shortage_of_descriptors(live, monkeypatch, caplog):
    accept, shortages = socket.socket.accept, [OSError(errno.EMFILE, os.strerror(errno.EMFILE))] * 3

    def accept_once_possible(listening):
        if shortages:
            raise shortages.pop()
        return accept(listening)

    monkeypatch.setattr(socket.socket, "accept", accept_once_possible)
    assert (await get(live.url, "/health")).status == 200
    assert (shortages, caplog.records) == ([], [])


@pytest.mark.posix
async def test_stopping_leaves_no_descriptor_open(live):
    await live.stop()
    gc.collect()
    before = psutil.Process().num_fds()
    await live.start()
    with socket.create_connection(("127.0.0.1", live.port)):
        await get(live.url, "/health")
        await live.stop()
    assert psutil.Process().num_fds() <= before


def test_a_program_that_serves_from_a_daemon_thread_can_exit(tmp_path):
    program = """
import asyncio, pathlib, sys, threading
from recamara.gateway import serve

async def serve_for_ever():
    async with serve(pathlib.Path(sys.argv[1])):
        await asyncio.sleep(0.1)
        serving.set()
        await asyncio.Event().wait()

serving = threading.Event()
threading.Thread(target=asyncio.run, args=[serve_for_ever()], daemon=True).start()
serving.wait()
"""
    ended = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (0, b"")
