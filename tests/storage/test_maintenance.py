"""Restoring, importing, exporting and deleting beside a running server."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from recamara.storage.database import DATABASE
from tests.support.evening import play_an_evening, snapshot
from tests.support.processes import environment

LONG = 5_000


def query(database, sql):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(sql).fetchall()


@pytest.fixture
async def campaign(live):
    """A table with a long journal, of copies of its first entry."""
    table = await live.table(name="Campaign")
    gm = await table.connect()
    await gm.do("advance_clock", minutes=1)
    await live.stop()
    query(
        live.data / DATABASE,
        f"""WITH RECURSIVE each(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM each WHERE n < {LONG})
        INSERT INTO entries SELECT table_key, n, at, sender, n, digest, status, record FROM entries, each""",
    )
    await live.start()
    return table


@pytest.fixture
def watch(live, monkeypatch):
    """Have `listener(db, statement)` called before each statement of a connection made from now on to the database."""
    connect = sqlite3.connect

    def watch(listener):
        def traced(path, **options):
            db = connect(path, **options)
            if Path(path) == live.data / DATABASE:
                db.set_trace_callback(lambda statement: listener(db, statement))
            return db

        monkeypatch.setattr(sqlite3, "connect", traced)

    return watch


@pytest.mark.parametrize("job", ["restore", "import", "delete"])
async def test_a_long_journal_is_moved_a_little_at_a_time(live, run, campaign, watch, job, tmp_path):
    arguments, tables = {
        "restore": (["restore", run("backup", tmp_path)], 1),
        "import": (["table", "import", run("table", "export", "campaign", tmp_path), "--name", "Copy"], 2),
        "delete": (["table", "delete", "campaign", "--yes"], 0),
    }[job]
    begun, rows = {}, []

    def count_rows(db, statement):
        if statement.startswith("BEGIN"):
            begun[db] = db.total_changes
        elif statement == "COMMIT":
            rows.append(db.total_changes - begun[db])

    watch(count_rows)
    run(*arguments)
    assert sum(rows) >= LONG
    assert max(rows) < LONG / 4
    assert query(live.data / DATABASE, "SELECT count(*) FROM entries") == [(tables * LONG,)]
    assert query(live.data / DATABASE, "SELECT count(*) FROM tables") == [(tables,)]


@pytest.mark.parametrize("job", ["restore", "delete"])
async def test_the_safety_copy_has_every_command_that_was_acknowledged(live, run, watch, job, tmp_path, monkeypatch):
    monkeypatch.setattr("recamara.gateway.rooms.lobby.WATCH_SECONDS", 600)
    await live.restart()
    table = await live.table(name="Noir")
    gm, other = await table.connect(), await (await live.table()).connect()
    backup = run("backup", tmp_path)
    loop, replies = asyncio.get_running_loop(), []

    def play_between_transactions(db, statement):
        if not db.in_transaction and not statement.startswith(("--", "PRAGMA wal_checkpoint")):
            for socket in (gm, other):
                reply = asyncio.run_coroutine_threadsafe(socket.request("advance_clock", minutes=1), loop).result()
                replies.append((socket, reply.get("code", "ok")))

    watch(play_between_transactions)
    arguments = ["restore", backup, "--table", "noir"] if job == "restore" else ["table", "delete", "noir", "--yes"]
    await asyncio.to_thread(run, *arguments)
    (safety_copy,) = (live.data / "backups").iterdir()
    kept = query(safety_copy, "SELECT count(*) FROM entries JOIN tables ON key = table_key WHERE id = 'noir'")
    assert kept == [(replies.count((gm, "ok")),)] != [(0,)]
    assert set(replies) == {(gm, "ok"), (gm, "stale"), (other, "ok")}


async def test_a_restore_that_fails_halfway_leaves_the_table_in_play(live, run, campaign, watch, tmp_path):
    backup, gm = run("backup", tmp_path), await campaign.connect()

    def fill_the_disk(db, statement):
        if db.total_changes > LONG / 2 and statement.startswith("INSERT INTO entries"):
            db.interrupt()

    watch(fill_the_disk)
    assert "could not be used" in run("restore", backup, code=1)
    assert (await gm.do("advance_clock", minutes=1))["seq"] == LONG + 1
    assert query(live.data / DATABASE, "SELECT count(*) FROM entries") == [(LONG + 1,)]


async def test_a_restore_that_was_killed_halfway_is_cleared_up_at_the_next_start(live, run, campaign, tmp_path):
    backup, saved = run("backup", tmp_path), await snapshot(campaign)
    killed_at_its_first_pause = (
        "import os, sys, time; time.sleep = lambda _: os._exit(9); from recamara.cli import app; app(sys.argv[1:])"
    )
    command = [sys.executable, "-c", killed_at_its_first_pause, "restore", backup, "--data", live.data]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 9
    assert len(run("table", "list").splitlines()) == 1
    await live.restart()
    assert await snapshot(campaign) == saved
    assert await (await campaign.connect()).do("advance_clock", minutes=1)
    assert query(live.data / DATABASE, "SELECT count(*) FROM entries") == [(LONG + 1,)]


async def test_a_file_with_the_name_of_a_partial_one_is_not_overwritten(live, run, tmp_path):
    table = await live.table()
    (folder := tmp_path / "folder").mkdir()
    for name, command in [("a", ["backup"]), ("b", ["table", "export", table.id])]:
        (precious := folder / f"{name}.partial").write_text("mine")
        run(*command, folder / name)
        assert precious.read_text() == "mine"
    assert len(list(folder.iterdir())) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
@pytest.mark.parametrize("command", ["table export noir", "backup"])
async def test_a_disk_that_fills_up_gives_one_line_and_leaves_no_file(live, command, tmp_path):
    await play_an_evening(await live.table(name="Noir"))
    (folder := tmp_path / "folder").mkdir()
    program = [Path(sys.executable).with_name("recamara"), *command.split(), folder / "file", "--data", live.data]
    # Python would keep bytecode that the limit had cut short, and fail on it in every later test.
    env = environment(PYTHONDONTWRITEBYTECODE="1")
    done = subprocess.run(["prlimit", "--fsize=1000", *program], capture_output=True, text=True, env=env, check=False)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, str(folder / "file") in line, list(folder.iterdir())) == (1, True, []), line


async def test_nobody_can_write_during_a_checkpoint(live, run, campaign, watch, tmp_path, monkeypatch):
    """Before version 3.51.3, SQLite can corrupt a database in which the two coincide."""
    for module in "database", "writer":
        monkeypatch.setattr(f"recamara.storage.{module}.WAL_BYTES", 2**14)
    monkeypatch.setattr("recamara.storage.writer.LOOK_SECONDS", 0)
    backup, connect, could_write = run("backup", tmp_path), sqlite3.connect, []

    def try_to_write(db, statement):
        if statement.startswith("PRAGMA wal_checkpoint"):
            with closing(connect(live.data / DATABASE, timeout=0)) as other, suppress(sqlite3.OperationalError):
                could_write.append(False)
                other.execute("BEGIN IMMEDIATE")
                could_write[-1] = True

    watch(try_to_write)
    await live.restart()
    assert live.server.lobby.services.store.db.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    gm = await campaign.connect()
    for _ in range(50):
        await gm.do("advance_clock", minutes=1)
    assert (live.data / f"{DATABASE}-wal").stat().st_size < 50 * 4096
    by_the_server = len(could_write)
    run("restore", backup)
    assert 0 < by_the_server < len(could_write)
    assert not any(could_write)
