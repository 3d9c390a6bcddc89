"""A backup or an export that is cut, altered or something else altogether is refused, and nothing is touched."""

import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import msgspec
import pytest
from click.testing import CliRunner

from recamara.cli import app
from recamara.storage import create_table
from recamara.storage.backups import back_up, restore
from recamara.storage.database import DATABASE, now, open_database, transaction
from recamara.storage.journal import EntryRow, write_entries
from recamara.storage.tables import add_table
from recamara_protocol.errors import Refusal
from tests.support.evening import play_an_evening, snapshot
from tests.support.live import Table
from tests.table.moves import FAMILIES, Moves, random_table

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"
TRIALS = 40


def contents(data):
    """Every table that the folder holds, by value."""
    queries = [
        "SELECT id, name, game, created, world, users FROM tables ORDER BY id",
        "SELECT tables.id, part, objects.id, body FROM objects JOIN tables ON key = table_key ORDER BY 1, 2, 3",
        "SELECT id, seq, at, sender, request, digest, entries.status, record"
        " FROM entries JOIN tables ON key = table_key ORDER BY 1, 2",
    ]
    with closing(sqlite3.connect(data / DATABASE)) as db:
        return [db.execute(sql).fetchall() for sql in queries]


def edit(database, *statements):
    with closing(sqlite3.connect(database)) as db, db:
        for statement in statements:
            assert db.execute(statement).rowcount


def cut(whole, random):
    return whole[: random.choice([random.randrange(len(whole)), random.randrange(0, len(whole), 4096)])]


def altered(whole, random):
    start, length = random.randrange(len(whole)), random.choice([1, 1, 1, 8, 512])
    length = min(length, len(whole) - start)
    patch = random.choice([random.randbytes(length), bytes(length), bytes(b ^ 1 for b in whole[start:][:length])])
    return whole[:start] + patch + whole[start + length :]


def altered_inside(whole, random):
    """As by an editor, which leaves the compression sound."""
    return gzip.compress(random.choice([cut, altered])(gzip.decompress(whole), random))


@pytest.fixture
async def saved(live, run, tmp_path):
    """A sound file of each kind, by name."""
    table = await live.table(name="El Halcón")
    await play_an_evening(table)
    return {
        "backup": Path(run("backup", tmp_path)),
        "export": Path(run("table", "export", table.id, tmp_path)),
        "released backup": RELEASED / DATABASE,
        "released export": RELEASED / "el-halcon.recamara",
    }


@pytest.mark.parametrize(
    ("kind", "mishap"),
    [
        ("backup", cut),
        ("backup", altered),
        ("export", cut),
        ("export", altered),
        ("export", altered_inside),
        # With no checksum, only the compression's own check can notice a changed figure.
        ("released backup", cut),
        ("released export", cut),
        ("released export", altered),
    ],
)
def test_a_file_cut_or_altered_anywhere_is_refused_or_comes_back_whole(saved, kind, mishap, tmp_path):
    def bring(content, data):
        create_table(data, "Bystander", "sombra")
        edit(data / DATABASE, "UPDATE tables SET created = '2026-01-01T00:00:00Z'")
        (file := data / "file").write_bytes(content)
        command, before = ["restore"] if "backup" in kind else ["table", "import"], contents(data)
        result = CliRunner().invoke(app, [*command, str(file), "--data", str(data)], catch_exceptions=False)
        if result.exit_code:
            assert (len(result.output.splitlines()), contents(data)) == (1, before)
            return None
        return contents(data)

    random, sound = Random(1929), saved[kind].read_bytes()
    whole = bring(sound, tmp_path / "sound")
    outcomes = [bring(mishap(sound, random), tmp_path / str(trial)) for trial in range(TRIALS)]
    assert whole and None in outcomes
    assert [trial for trial, outcome in enumerate(outcomes) if outcome not in (None, whole)] == []


@pytest.mark.parametrize("kind", ["backup", "released backup"])
async def test_a_backup_that_lacks_its_last_bytes_leaves_the_healthy_table_alone(live, run, saved, kind, tmp_path):
    before = contents(live.data)
    (file := tmp_path / "cut").write_bytes(saved[kind].read_bytes()[:-100])
    assert "is damaged" in run("restore", file, code=1)
    assert contents(live.data) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE objects SET body = CAST(replace(body, 'max_hp', 'max_hq') AS BLOB) WHERE id = 'sam'",
        "UPDATE objects SET body = x'00' WHERE id = 'sam'",
        "UPDATE objects SET id = 'samuel' WHERE id = 'sam'",
        "DELETE FROM objects WHERE id = 'thug'",
        "DELETE FROM entries WHERE seq = 5",
        "UPDATE entries SET record = substr(record, 1, 50) WHERE seq = 5",
        "UPDATE entries SET status = 'lave' WHERE seq = 5",
        "UPDATE entries SET at = 'yesterday' WHERE seq = 5",
        """UPDATE entries SET record = CAST(replace(record, '"names":{"sam"', '"names":{"sum"') AS BLOB)""",
        """UPDATE entries SET record = CAST(json_set(CAST(record AS TEXT), '$.before.characters.thug', NULL) AS BLOB)
        WHERE seq = 22""",
        "UPDATE tables SET game = 'chess'",
        "UPDATE tables SET users = '['",
        "UPDATE links SET role = 'king'",
    ],
)
async def test_a_released_backup_is_checked_record_by_record(live, run, saved, damage, tmp_path):
    before = contents(live.data)
    file = shutil.copyfile(saved["released backup"], tmp_path / "copy")
    edit(file, damage)
    (line,) = run("restore", file, code=1).splitlines()
    assert f"{file} is damaged" in line
    assert contents(live.data) == before


async def test_an_export_that_lacks_a_combatant_is_refused(live, run, saved, tmp_path):
    heading, *entries = gzip.decompress(saved["released export"].read_bytes()).splitlines()
    heading = json.loads(heading)
    del heading["state"]["characters"]["thug"]
    (file := tmp_path / "edited").write_bytes(gzip.compress(b"\n".join([json.dumps(heading).encode(), *entries])))
    assert "not an exported table" in run("table", "import", file, "--name", "Edited", code=1)
    assert "edited" not in run("table", "list")


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
def test_whatever_is_played_passes_the_checks(game, tmp_path):
    for seed in range(4):
        table, random = random_table(game), Random(seed)
        for _ in range(300):
            viewer, frame = Moves(table, random).make(random.choice(FAMILIES))
            with suppress(Refusal):
                table.send(frame, viewer)
        entries = [
            EntryRow(seq, now(), "gm:", str(seq), "", past.status, msgspec.json.encode(past.record))
            for seq, past in table.journal.items()
        ]
        with open_database(tmp_path) as db, transaction(db):
            write_entries(db, add_table(db, f"Table {seed}", table.state, now()).key, entries)
    played = contents(tmp_path)
    restore(tmp_path / "elsewhere", back_up(tmp_path))
    assert contents(tmp_path / "elsewhere") == played


async def test_a_backup_put_in_the_databases_place_and_played_on_can_be_restored(live, run, saved, tmp_path):
    table = Table(live, "el-halcon", run("table", "link", "el-halcon").split("=")[1])
    backup = run("backup", tmp_path)
    await live.stop()
    shutil.copyfile(backup, live.data / DATABASE)
    await live.start()
    await (await table.connect()).do("adjust_hp", character="sam", amount=-1)
    played = await snapshot(table)
    await live.stop()
    run("restore", shutil.copyfile(live.data / DATABASE, tmp_path / "by hand"))
    await live.start()
    assert await snapshot(table) == played


def huge(start, filler):
    """600 MB once it is unpacked."""
    return gzip.compress(start) + gzip.compress(filler * 10**7) * 60


def released_lines():
    return gzip.decompress((RELEASED / "el-halcon.recamara").read_bytes())


def endless_view(file):
    shutil.copyfile(RELEASED / DATABASE, file)
    with closing(sqlite3.connect(file)) as db:
        db.executescript(
            """DROP TABLE objects; CREATE VIEW objects AS WITH RECURSIVE each(n) AS (SELECT 1 UNION ALL
            SELECT n + 1 FROM each)
            SELECT n AS rowid, 1 AS table_key, 'clues' AS part, n AS id, '{}' AS body FROM each"""
        )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces these limits")
@pytest.mark.parametrize(
    ("command", "write"),
    [
        ("table import", lambda file: file.write_bytes(huge(b"", b"\0"))),
        ("table import", lambda file: file.write_bytes(huge(b'{"recamara_export":1,"name":"', b"a"))),
        ("table import", lambda file: file.write_bytes(huge(b'{"recamara_export":1,"state":', b"["))),
        ("table import", lambda file: file.write_bytes(huge(released_lines(), b"\n"))),
        ("restore", lambda file: subprocess.run(["truncate", "--size", "600M", file], check=True)),
        ("restore", endless_view),
    ],
    ids=["zeros", "an endless name", "endless nesting", "endless lines", "not a database", "an endless view"],
)
def test_a_huge_wrong_file_is_refused_with_little_memory_time_and_disk(command, write, tmp_path):
    write(file := tmp_path / "wrong")
    limits = ["prlimit", f"--as={500 * 2**20}", "--cpu=10", f"--fsize={10 * 2**20}"]
    program = [Path(sys.executable).with_name("recamara"), *command.split(), file, "--data", tmp_path / "data"]
    done = subprocess.run([*limits, *program], capture_output=True, text=True, env={"RECAMARA_LANG": "en"}, check=False)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith(f"{file} is ")) == (1, True), line
