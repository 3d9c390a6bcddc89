"""The real server, in its own process, killed and starved of disk."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from random import Random

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from recamara.storage.database import DATABASE
from tests.support.cast import COLT, sheet
from tests.support.processes import ServerProcess

KILLS = 50


class Courier:
    """Passes a gun to and fro, which writes two characters, and moves the clock. It resends until it hears `ok`."""

    def __init__(self, table, name):
        self.table, self.name = table, name
        self.hands = [f"{name}-left", f"{name}-right"]
        self.acknowledged = {}

    def next_command(self):
        number = len(self.acknowledged)
        id = f"{self.name}-{number}"
        if number % 3 == 2:
            return "advance_clock", {"id": id, "minutes": 1}
        giver = self.passes % 2
        return "move_weapon", {
            "id": id,
            "character": self.hands[giver],
            "weapon": "colt",
            "target": self.hands[1 - giver],
        }

    @property
    def passes(self):
        return len(self.acknowledged) - len(self.acknowledged) // 3

    async def deliver(self, socket):
        kind, fields = self.next_command()
        reply = await socket.request(kind, **fields)
        assert reply["type"] == "ok", reply
        self.acknowledged[fields["id"]] = reply["seq"]

    async def deliver_until_cut_off(self, socket):
        with suppress(ConnectionClosed, ConnectionError):
            while True:
                await self.deliver(socket)


@pytest.mark.timeout(900)
async def test_sigkill_never_loses_doubles_or_half_applies_a_command(tmp_path):
    moments = Random(1929)
    async with ServerProcess(tmp_path, "serve", "--rate-limit", 0) as server:
        tables = [server.printed_table(), await server.table("Second")]
        couriers = [Courier(table, name) for table in tables for name in "abc"]
        for courier in couriers:
            gm = await courier.table.connect()
            for hand, weapons in zip(courier.hands, ([COLT], []), strict=True):
                await gm.do("put_character", character=sheet(hand, weapons=weapons))

        for _ in range(KILLS):
            sockets = [await courier.table.connect() for courier in couriers]
            playing = asyncio.gather(*map(Courier.deliver_until_cut_off, couriers, sockets))
            await asyncio.sleep(moments.uniform(0, 0.08))
            await server.kill()
            await playing
            await server.start()
        for courier in couriers:
            await courier.deliver(await courier.table.connect())

        for table in tables:
            own = [courier for courier in couriers if courier.table is table]
            welcome = (await table.connect()).welcome
            assert welcome["state"]["clock"] == sum(len(courier.acknowledged) // 3 for courier in own)
            seqs = sorted(seq for courier in own for seq in courier.acknowledged.values())
            assert seqs == list(range(7, welcome["seq"] + 1))
            for courier in own:
                guns = [len(welcome["state"]["characters"][hand]["weapons"]) for hand in courier.hands]
                assert guns == ([0, 1] if courier.passes % 2 else [1, 0])

    acknowledged = Counter(pair for courier in couriers for pair in courier.acknowledged.items())
    assert acknowledged.total() > KILLS
    with closing(sqlite3.connect(server.data / DATABASE)) as db:
        assert Counter(db.execute("SELECT request, seq FROM entries WHERE seq > 6")) == acknowledged
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit the files of a running process")
async def test_a_commit_that_the_system_refuses_is_not_there_after_a_crash(tmp_path):
    async with ServerProcess(tmp_path, "serve") as server:
        table, process = server.printed_table(), psutil.Process(server.process.pid)
        gm = await table.connect()
        await gm.do("advance_clock", minutes=1)
        soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
        part_of_a_commit = (server.data / f"{DATABASE}-wal").stat().st_size + 5_000
        for minutes in (10, 100):
            process.rlimit(psutil.RLIMIT_FSIZE, (part_of_a_commit, hard))
            assert (await gm.refused("advance_clock", minutes=1_000))["code"] == "storage_failed"
            process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
            await gm.do("advance_clock", minutes=minutes)
        process.rlimit(psutil.RLIMIT_FSIZE, (part_of_a_commit, hard))
        await gm.refused("advance_clock", minutes=1_000)
        await server.kill()
        await server.start()
        assert (await table.connect()).state["clock"] == gm.state["clock"] == 111
