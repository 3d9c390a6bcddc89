"""The table commands, beside a running server."""

import json
from base64 import b64decode

import pytest
from click.testing import CliRunner

from recamara.cli import app
from tests.support.evening import play_an_evening, snapshot
from tests.support.live import Table
from tests.support.processes import recamara


@pytest.fixture
def run(live):
    def run(*arguments, typed=None, code=0):
        env = {"RECAMARA_DATA": str(live.data), "RECAMARA_LANG": "en"}
        result = CliRunner().invoke(app, list(map(str, arguments)), input=typed, env=env, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output.strip()

    return run


async def test_create_prints_one_object_and_the_server_takes_it_at_once(live, run):
    made = json.loads(run("table", "create", "El Halcón", "--game", "sombra", "--json"))
    assert made == {"table": "el-halcon", "token": made["token"]}
    assert (await Table(live, *made.values()).connect()).state["game"] == "sombra"
    assert "already a table" in run("table", "create", "el halcon", "--game", "hardboiled", code=1)
    (listed,) = json.loads(run("table", "list", "--json"))
    assert (listed["name"], listed["game"], listed["entries"]) == ("El Halcón", "sombra", 0)


async def test_links_are_made_listed_and_revoked(live, run):
    table = await live.table(name="El Halcón")
    url = run("table", "link", " EL HALCON ", "--user", "ana", "--public-url", "https://mesa.example/")
    assert url.startswith("https://mesa.example/t/el-halcon/#token=")
    ana, gm = await table.connect(url.split("=")[1]), await table.connect(run("table", "link", table.id).split("=")[1])
    assert (ana.welcome["user"], gm.welcome["role"]) == ("ana", "gm")
    (line,) = [line for line in run("table", "links", table.id).splitlines() if "ana" in line]
    run("table", "revoke", table.id, line.split()[0])
    assert (await ana.closed(), ana.frames[-1]["code"]) == (1008, "unauthorized")
    assert await gm.do("advance_clock", minutes=1)


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["table", "link", "nowhere"], "no table called “nowhere”"),
        (["table", "link", "noir", "--role", "player"], "--user"),
        (["table", "link", "noir", "--user", ""], "--user"),
        (["table", "link", "noir", "--role", "gm", "--user", "ana"], "--user"),
        (["table", "create", "Halc\udcf3n", "--game", "sombra"], "encoding"),
        (["table", "revoke", "noir", "abc"], "no link “abc”"),
        (["table", "import", "absent.recamara"], "absent.recamara"),
        (["table", "import", __file__], "not an exported table"),
        (["restore", __file__], "not a Recámara database"),
        (["backup", "--data", "no-such-folder"], "no-such-folder"),
    ],
)
async def test_a_mistake_gets_one_line(live, run, arguments, line):
    await live.table(name="Noir")
    (printed,) = run(*arguments, code=1).splitlines()
    assert line in printed


async def test_deleting_asks_first_and_can_be_taken_back(live, run):
    table = await live.table(name="Noir")
    gm = await play_an_evening(table)
    saved = await snapshot(table)
    run("table", "delete", "noir", typed="n\n", code=1)
    assert "noir" in run("table", "list")
    backup = run("table", "delete", "noir", typed="Sí\n").split('"')[1]
    assert await gm.closed() == 1008
    assert run("table", "list") == "There are no tables yet."
    run("restore", backup, "--table", "noir")
    assert await snapshot(table) == saved


async def test_import_reads_the_commands_export_and_the_dashboards(live, run, tmp_path):
    table = await live.table()
    gm = await play_an_evening(table)
    (tmp_path / "download").write_bytes(b64decode((await gm.ask("export_table"))["data"]))
    for name, file in [("a", tmp_path / "download"), ("b", run("table", "export", table.id, tmp_path))]:
        made = json.loads(run("table", "import", file, "--name", name, "--json"))
        assert await snapshot(Table(live, *made.values())) == await snapshot(table)


async def test_importing_a_table_whose_name_is_taken_says_how_to_give_another(live, run, tmp_path):
    table = await live.table(name="Noir")
    printed = run("table", "import", run("table", "export", table.id, tmp_path), code=1)
    assert "“noir”" in printed
    assert "--name" in printed


async def test_no_file_is_overwritten(live, run, tmp_path):
    table = await live.table()
    (precious := tmp_path / "notes.txt").write_text("mine")
    for command in (["backup"], ["table", "export", table.id]):
        assert "notes.txt" in run(*command, precious, code=1)
    assert precious.read_text() == "mine"
    assert run("backup", tmp_path).startswith(str(tmp_path / "recamara-"))


async def test_names_stay_text_even_in_a_console_that_is_not_utf_8(live):
    await live.table(name="[bold]夜\x1b[2J <img src=x>")
    code, out, _ = await recamara("table", "list", "--data", live.data, PYTHONIOENCODING="cp850")
    assert (code, out.split("entries")[1].strip()) == (0, r"[bold]?\x1b[2J <img src=x>")
