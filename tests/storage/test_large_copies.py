"""Exports that come in parts, and jobs that say how far they have got."""

import asyncio
import sqlite3
import threading
import tracemalloc
from base64 import b64decode
from contextlib import closing
from random import Random

import pytest
from click.testing import CliRunner

from recamara.cli import app
from recamara.storage import export_stream
from recamara.storage.backups import back_up
from recamara.storage.database import DATABASE, now
from recamara.storage.exports import import_table
from recamara.storage.pictures import PictureRow, write_pictures
from recamara.storage.progress import watched_by
from recamara_protocol.client import Client
from tests.support.evening import play_an_evening, snapshot
from tests.support.live import Table
from tests.support.pictures import png
from tests.support.sockets import until

PICTURES, PICTURE_BYTES = 96, 2**17


@pytest.fixture
async def table(live):
    table, random = await live.table(name="Noir"), Random(1)
    await play_an_evening(table)
    noise = (png() + random.randbytes(PICTURE_BYTES) for _ in range(PICTURES))
    with closing(sqlite3.connect(live.data / DATABASE)) as db, db:
        write_pictures(db, 1, [PictureRow(f"pic-{n:024}", None, now(), "image/png", x) for n, x in enumerate(noise)])
    return table


def pictures_of(live, table):
    with closing(sqlite3.connect(live.data / DATABASE)) as db:
        sql = "SELECT pictures.id, data FROM pictures JOIN tables ON key = table_key WHERE tables.id = ?"
        return db.execute(sql, (table.id,)).fetchall()


def holds_a_snapshot(live):
    with closing(sqlite3.connect(live.data / DATABASE)) as db:
        # A connection that is closing shuts new ones out for an instant, so only the checkpoint must not wait.
        db.executescript("SELECT count(*) FROM tables; PRAGMA busy_timeout = 0")
        return db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


async def begin(gm):
    """Fetch the first bytes, and return the number of the next part."""
    part = 0
    while not (await gm.ask("export_table", part=part))["data"]:
        part += 1
    return part + 1


async def test_the_parts_make_the_table_as_it_was_at_the_start_while_play_goes_on(live, table, tmp_path):
    gm, other = await table.connect(), await table.connect()
    saved, pictures, parts = await snapshot(table), pictures_of(live, table), []
    while not parts or parts[-1].get("more"):
        parts.append(await gm.ask("export_table", part=len(parts)))
        if parts[-1]["data"]:
            await other.do("advance_clock", minutes=1)
            await other.ask("remove_unused_pictures")
    pieces, progress = [b64decode(part["data"]) for part in parts], [part.get("progress", 1) for part in parts]
    assert max(map(len, pieces)) <= 2**20
    assert (progress == sorted(progress), len(set(progress)) > 5, progress[-1]) == (True, True, 1)
    (file := tmp_path / "export").write_bytes(b"".join(pieces))
    copy = Table(live, *import_table(live.data, file, "Copy"))
    assert (await snapshot(copy), pictures_of(live, copy), pictures_of(live, table)) == (saved, pictures, [])


async def test_the_client_fetches_it_with_little_of_it_ever_in_memory(live, table, tmp_path, monkeypatch):
    monkeypatch.setattr(export_stream, "PART_BYTES", 2**17)
    async with Client(table.link) as gm:
        tracemalloc.start()
        try:
            with (tmp_path / "export").open("wb") as file:
                async for piece in gm.export():
                    file.write(piece)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < PICTURES * PICTURE_BYTES / 2
    assert pictures_of(live, Table(live, *import_table(live.data, tmp_path / "export", "Copy"))) == pictures_of(
        live, table
    )


async def test_a_large_one_asked_for_whole_is_refused_and_never_cut_short(table):
    refusal = await (await table.connect()).refused("export_table")
    assert (refusal["field"], refusal["cause"]) == ("part", "too_large")


async def test_a_part_is_given_only_in_its_turn_and_to_whoever_began_the_latest_export(table):
    gm, other = await table.connect(), await table.connect()
    part = await begin(gm)
    for socket, wrong in (gm, part + 1), (other, part):
        assert (await socket.refused("export_table", part=wrong))["code"] == "stale"
    await gm.ask("export_table", part=part)
    await begin(other)
    assert (await gm.refused("export_table", part=part + 1))["code"] == "stale"


@pytest.mark.parametrize("how", ["leaves", "stops asking"])
async def test_an_export_that_is_abandoned_lets_the_database_go(live, table, monkeypatch, how):
    gm = await table.connect()
    part = await begin(gm)
    await gm.do("advance_clock", minutes=1)
    assert holds_a_snapshot(live)
    if how == "leaves":
        await gm.close()
    else:
        monkeypatch.setattr(export_stream, "IDLE_SECONDS", 0)
    await until(lambda: not holds_a_snapshot(live))
    await until(lambda: "recamara-export" not in [thread.name for thread in threading.enumerate()])
    if how == "stops asking":
        assert (await gm.refused("export_table", part=part))["code"] == "stale"


async def test_a_backup_moves_on_however_much_is_played_meanwhile(live, table):
    gm, loop, copied = await table.connect(), asyncio.get_running_loop(), []

    def play(stage, done):
        if stage == "copy_file":
            assert done > max(copied, default=0)
            copied.append(done)
            asyncio.run_coroutine_threadsafe(gm.do("advance_clock", minutes=1), loop).result()

    with watched_by(play):
        await asyncio.to_thread(back_up, live.data)
    assert (len(copied) > 2, copied[-1]) == (True, 1)


@pytest.mark.parametrize(("language", "word"), [("en", "Copying the"), ("es", "Copiando ")])
async def test_a_terminal_is_shown_a_bar_and_a_script_only_the_result(live, tmp_path, language, word):
    await play_an_evening(await live.table(name="Noir"))
    for terminal in "01":
        env = {"RECAMARA_DATA": str(live.data), "RECAMARA_LANG": language, "TTY_COMPATIBLE": terminal, "TERM": "xterm"}
        backup, export = str(tmp_path / f"backup{terminal}"), str(tmp_path / f"export{terminal}")
        for arguments in (
            ["backup", backup],
            ["restore", backup, "--table", "noir"],
            ["table", "export", "noir", export],
            ["table", "import", export, "--name", terminal],
        ):
            result = CliRunner().invoke(app, arguments, env=env, catch_exceptions=False)
            assert (result.exit_code, word in result.stdout) == (0, False)
            assert word in result.stderr if terminal == "1" else not result.stderr
