"""Damage in the live database: no copy passes for good, the GM is told, and play goes on."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from recamara.cli import app
from recamara.storage.database import DATABASE, file_lock
from recamara.storage.errors import StorageError
from recamara.storage.files import STAMP
from recamara.storage.maintenance import LOCK, SCRATCH
from recamara.storage.rolling import RollingBackups
from tests.support.cast import sheet
from tests.support.evening import play_an_evening, snapshot
from tests.support.sockets import PATIENCE, until

CUT = "record = substr(record, 1, 50)"
FLIPS = 200
RELEASED = Path(__file__).parents[1] / "fixtures" / "format-3" / DATABASE


def query(database, sql):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(sql).fetchall()


def spoil(live, seq, how=CUT):
    query(live.data / DATABASE, f"UPDATE entries SET {how} WHERE seq = {seq}")


def command(data, *arguments, language="en"):
    env = {"RECAMARA_DATA": str(data), "RECAMARA_LANG": language}
    return CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)


def without(seq, seen):
    return [each | {"history": [entry for entry in each["history"] if entry["seq"] != seq]} for each in seen]


@pytest.fixture(autouse=True)
def repairs_are_waited_for(monkeypatch):
    """On a slow disk, the answer would be only that it is still working."""
    monkeypatch.setattr("recamara.gateway.rooms.upkeep.ANSWER_SECONDS", PATIENCE)


@pytest.fixture
async def table(live):
    table = await live.table(name="Noir")
    await play_an_evening(table)
    return table


def test_an_export_takes_no_id_from_a_damaged_index(tmp_path):
    shutil.copyfile(RELEASED, tmp_path / DATABASE)
    assert command(tmp_path, "table", "list").exit_code == 0
    sound = (tmp_path / DATABASE).read_bytes()
    flipped = re.sub(rb"characterslurker(?!{)", b"characterslurjer", sound)
    assert flipped != sound
    (tmp_path / DATABASE).write_bytes(flipped)
    assert command(tmp_path, "table", "export", "el-halcon", file := tmp_path / "export").exit_code == 0
    assert command(tmp_path / "elsewhere", "table", "import", file).exit_code == 0


def test_no_flipped_bit_gives_a_copy_that_succeeds_and_is_then_refused(tmp_path, monkeypatch):
    shutil.copyfile(RELEASED, tmp_path / DATABASE)
    assert command(tmp_path, "table", "list").exit_code == 0
    connect = sqlite3.connect

    class Unsynced(sqlite3.Connection):
        def executescript(self, script):
            return super().executescript(script.replace("synchronous = FULL", "synchronous = OFF"))

    monkeypatch.setattr(sqlite3, "connect", lambda path, **options: connect(path, **options, factory=Unsynced))
    monkeypatch.setattr("time.sleep", lambda _: None)
    sound, random, outcomes = (tmp_path / DATABASE).read_bytes(), Random(1929), set()
    written = [position for position, byte in enumerate(sound) if byte]
    for trial in range(FLIPS):
        flipped = bytearray(sound)
        flipped[random.choice(written)] ^= 1 << random.randrange(8)
        (data := tmp_path / "trial").mkdir()
        (data / DATABASE).write_bytes(flipped)
        for make, bring in (["backup"], ["restore"]), (["table", "export", "el-halcon"], ["table", "import"]):
            file = data / f"{bring[-1]}.file"
            made = command(data, *make, file).exit_code == 0
            assert file.exists() == made
            assert not made or command(data / bring[-1], *bring, file).exit_code == 0, (trial, make)
            outcomes.add((bring[-1], made))
        shutil.rmtree(data)
    assert len(outcomes) == 4


async def test_eight_days_of_play_on_a_damaged_table_keep_the_good_backup(live, table):
    backups, gm = RollingBackups(live.data, automatic=True), await table.connect()
    good = backups.roll().read_bytes()
    spoil(live, 5)
    for _ in range(9):
        for file in list(backups.folder.iterdir()):
            made = datetime.strptime(file.name[9:33], STAMP) - timedelta(days=1)
            file.rename(file.with_name(f"recamara-{made:{STAMP}}{file.name[33:]}"))
        await gm.do("advance_clock", minutes=1)
        with pytest.raises(StorageError):
            backups.roll()
    kept, latest = sorted(backups.folder.iterdir())
    assert (kept.read_bytes() == good, latest.name[33:]) == (True, "-automatic-damaged.sqlite3")
    with pytest.raises(StorageError):
        backups.roll()
    assert latest.exists()
    await gm.ask("repair_table")
    assert command(live.data, "restore", backups.roll()).exit_code == 0


@pytest.mark.parametrize(
    "how",
    [
        CUT,
        "at = CAST(x'ff' AS TEXT)",
        "status = 'lave'",
        """record = CAST(replace(record, '"names":{"sam"', '"names":{"sum"') AS BLOB)""",
    ],
)
async def test_the_log_passes_over_it_the_gm_is_told_and_a_repair_keeps_the_rest(live, run, table, how):
    gm = await table.connect()
    seq = (await gm.do("adjust_hp", character="sam", amount=-1))["seq"]
    evening = (await gm.do("end_evening", force=True))["seq"]
    rest = without(seq, await snapshot(table))
    await gm.ask("follow_presence")
    assert not (await gm.take("presence")).get("damaged")
    spoil(live, seq, how)

    assert await snapshot(table) == rest
    await until(lambda: any(frame.get("damaged") for frame in gm.frames))
    assert await gm.ask("recap", seq=evening)
    assert (await gm.ask("history", text="sam"))["entries"]
    back = await table.connect(epoch=gm.welcome["epoch"], since=seq - 1)
    await back.take("caught_up")
    assert [entry["seq"] for entry in back.entries] == [evening]
    assert (await gm.refused("export_table"))["cause"] == "table_damaged"

    repaired = await gm.ask("repair_table")
    assert (repaired["outcome"], repaired["entries"]) == ("repaired", [seq])
    assert query(live.data / "backups" / repaired["copy"], f"SELECT seq FROM entries WHERE seq = {seq} AND {how}")
    await until(lambda: not [frame for frame in gm.frames if frame["type"] == "presence"][-1].get("damaged"))
    assert (await gm.ask("repair_table"))["outcome"] == "sound"
    run("table", "import", run("table", "export", "noir", live.data), "--name", "Copy")
    run("restore", run("backup"))
    assert await snapshot(table) == rest


@pytest.mark.parametrize("repaired", [False, True])
async def test_undo_passes_over_it_but_brings_back_no_fight_with_someone_missing(live, run, repaired):
    gm = await (await live.table()).connect()
    for name in "ab":
        await gm.do("put_character", character=sheet(name))
    await gm.do("start_encounter", characters=["a", "b"])
    await gm.do("end_encounter")
    clock = (await gm.do("advance_clock", minutes=5))["seq"]
    spoil(live, (await gm.do("delete_character", character="b"))["seq"])
    if repaired:
        run("repair")
    await gm.do("undo", seq=clock)
    assert (await gm.refused("undo"))["code"] == "nothing_to_undo"
    run("repair")
    run("restore", run("backup"))


@pytest.mark.parametrize(("language", "word"), [("en", "is damaged"), ("es", "está dañada")])
async def test_the_terminal_names_the_table_and_the_way_on(live, table, tmp_path, language, word):
    spoil(live, 5)
    for arguments in ["backup", tmp_path], ["table", "export", "noir", tmp_path]:
        (line,) = command(live.data, *arguments, language=language).output.splitlines()
        assert all(part in line for part in ("Noir", word, "recamara repair"))
    said = command(live.data, "repair", language=language).output
    assert all(part in said for part in ("Noir", ": 5.", "before-repair-damaged.sqlite3"))


async def test_a_safety_copy_is_made_regardless_is_marked_and_can_be_brought_back(live, run, table, tmp_path):
    rest, good = without(5, await snapshot(table)), run("backup", tmp_path)
    spoil(live, 5)
    assert "before-restore-damaged.sqlite3" in run("restore", good)
    spoil(live, 5)
    assert "--repair" in run("table", "delete", "noir", "--yes")
    (copy,) = (live.data / "backups").glob("*-before-delete-damaged.sqlite3")
    assert "--repair" in run("restore", copy, code=1)
    assert ": 5." in run("restore", copy, "--repair")
    assert await snapshot(table) == rest


def test_the_copy_before_an_upgrade_is_marked_if_damaged(tmp_path):
    shutil.copyfile(RELEASED, tmp_path / DATABASE)
    query(tmp_path / DATABASE, f"UPDATE entries SET {CUT} WHERE seq = 5")
    assert command(tmp_path, "table", "list").exit_code == 0
    assert [file.name[33:] for file in (tmp_path / "backups").iterdir()] == ["-format-3-damaged.sqlite3"]


@pytest.mark.parametrize("way_on", ["repair", "restore"])
async def test_an_entry_that_no_longer_matches_its_index(live, run, table, tmp_path, way_on):
    saved, good = await snapshot(table), run("backup", tmp_path)
    await live.stop()
    (at, sender), *_ = query(live.data / DATABASE, "SELECT at, sender FROM entries WHERE seq = 5")
    file = live.data / DATABASE
    file.write_bytes(file.read_bytes().replace(f"{at}{sender}".encode(), f"{at}f{sender[1:]}".encode()))
    await live.start()
    run("backup", code=1)
    run(*(["repair"] if way_on == "repair" else ["restore", good]))
    run("restore", run("backup"))
    assert await snapshot(table) == saved


async def test_a_damaged_state_is_left_as_it_is_and_the_gm_is_sent_to_a_backup(live, run, table):
    gm = await table.connect()
    query(live.data / DATABASE, "UPDATE objects SET body = x'00' WHERE id = 'sam'")
    assert (await gm.ask("repair_table"))["outcome"] == "beyond_repair"
    assert "recamara restore" in run("repair", code=1)
    assert not list(live.data.glob("backups/*"))
    await live.restart()
    assert (await (await table.open()).hello(table.token))["cause"] == "table_damaged"


async def test_a_flipped_status_does_not_have_the_table_cleared_away(live, table):
    saved = await snapshot(table)
    await live.stop()
    query(live.data / DATABASE, "UPDATE tables SET status = 'opem'")
    await live.start()
    assert await snapshot(table) == saved


def killed_at(statement, live, *arguments):
    program = f"""
import os, sqlite3, sys
connect = sqlite3.connect
def doomed(*path, **options):
    db = connect(*path, **options)
    db.set_trace_callback(lambda sql: sql.startswith({statement!r}) and os._exit(9))
    return db
sqlite3.connect = doomed
from recamara.cli import app
app(sys.argv[1:])"""
    done = subprocess.run([sys.executable, "-c", program, *arguments, "--data", live.data], check=False)
    assert done.returncode == 9


@pytest.mark.parametrize("statement", ["INSERT INTO checksum", "UPDATE entries", "COMMIT"])
async def test_a_repair_that_is_killed_loses_nothing(live, run, table, statement):
    rest = without(5, await snapshot(table))
    spoil(live, 5)
    killed_at(statement, live, "repair")
    assert await snapshot(table) == rest
    run("repair")
    run("restore", run("backup"))
    assert await snapshot(table) == rest


async def test_play_resumes_by_itself_when_a_restore_is_killed(live, run, table, tmp_path):
    gm = await table.connect()
    killed_at("INSERT INTO checksum", live, "restore", run("backup", tmp_path))
    await until(lambda: query(live.data / DATABASE, "SELECT status FROM tables") == [("open",)])
    assert await gm.do("advance_clock", minutes=1)
    assert not list(live.data.glob("backups/*.partial*"))


@pytest.mark.parametrize("statement", ["INSERT INTO entries", "UPDATE OR IGNORE tables", "DELETE FROM entries"])
async def test_a_job_killed_as_it_unpacks_shows_or_clears_up_loses_nothing_and_leaves_nothing(
    live, run, table, tmp_path, statement
):
    saved, backup = await snapshot(table), run("backup", tmp_path)
    if statement.startswith("INSERT"):
        killed_at(statement, live, "table", "import", run("table", "export", "noir", tmp_path), "--name", "Copy")
    else:
        killed_at(statement, live, "restore", backup)
    await until(lambda: query(live.data / DATABASE, "SELECT status FROM tables") == [("open",)])
    await until(lambda: not (live.data / SCRATCH).exists())
    assert await snapshot(table) == saved


async def test_a_long_repair_answers_meanwhile_and_then_says_what_it_set_aside(live, table, monkeypatch):
    monkeypatch.setattr("recamara.gateway.rooms.upkeep.ANSWER_SECONDS", 0)
    gm = await table.connect()
    spoil(live, 5)
    with file_lock(live.data / LOCK, wait=5):
        assert (await gm.ask("repair_table"))["outcome"] == "working"
    monkeypatch.setattr("recamara.gateway.rooms.upkeep.ANSWER_SECONDS", 60)
    assert (await (await table.connect()).ask("repair_table"))["entries"] == [5]
