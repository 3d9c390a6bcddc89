"""A table in which an earlier version sent asides to players. Each aside in it says "Doyle" and a letter."""

import gzip
import json
import re
import shutil

import pytest

from recamara.storage.database import DATABASE
from recamara.storage.exports import import_table
from tests.storage.write_asides_fixture import FILE
from tests.storage.write_fixtures import FIXTURES, TOKEN
from tests.support.live import Live, Table

STORED = FIXTURES / "asides-format-3"
EXPORT = STORED / "la-viuda.recamara"


def secrets(value):
    return "".join(sorted(re.findall(r"Doyle ([A-Z])", json.dumps(value))))


def seqs_of(kind):
    lines = map(json.loads, gzip.decompress(EXPORT.read_bytes()).splitlines())
    return [line["seq"] for line in lines if "record" in line and line["record"]["command"]["type"] == kind]


def gms_notes(state):
    return [each.get("gm_notes") for part in ("clue_pages", "places", "characters") for each in state[part].values()]


@pytest.fixture(params=["opened", "imported"])
async def old(request, tmp_path):
    if request.param == "opened":
        shutil.copyfile(STORED / DATABASE, tmp_path / DATABASE)
    table_id, token = ("la-viuda", TOKEN) if request.param == "opened" else import_table(tmp_path, EXPORT)
    async with Live(tmp_path) as live:
        yield Table(live, table_id, token)


async def test_players_get_none_in_the_state_the_log_a_search_or_a_recap(old):
    ana = await old.connect(as_user="ana")
    assert not (await ana.ask("history", text="Doyle"))["entries"]
    assert (await ana.ask("history", text="viuda"))["entries"]
    await ana.ask("history", limit=500)
    recap = await ana.ask("recap", seq=seqs_of("end_evening")[0])
    assert secrets(ana.frames) == ""
    assert [(clue["title"], clue["place"], clue["text"]) for clue in recap["clues"]] == [
        ("La carta", "La oficina", "Firma la viuda."),
        ("El libro", "La oficina", "Pagos semanales.\n\nFalta una hoja."),
        *[("", "Muelle", "Un objeto.")] * 3,
        ("", "", "Una foto."),
    ]
    assert not ana.state.get("clue_pages")


async def test_what_players_wrote_stays(old):
    ana = await old.connect(as_user="ana")
    notes = {each["name"]: each.get("notes", "").strip() for each in ana.state["characters"].values()}
    assert (notes["Inés"], notes["Julio"]) == ("Debe dinero al Patrón.\n%%mine%%", "Fue #cabo.")
    assert "El cajón %%mine%%" in json.dumps(await ana.ask("history", text="cajón"), ensure_ascii=False)


async def test_the_gm_has_each_in_the_notes_and_the_same_file_adds_none_again(old):
    gm = await old.connect()
    assert secrets(gms_notes(gm.state)) == "ABCDEFGHIJMNNOOQ"
    await gm.do("import_case", text=FILE, tell=True)
    assert secrets(gms_notes(gm.state)) == "ABCDEFGHIJKLMNNOOQ"
    assert (len(gm.state["places"]), len(gm.state["clues"])) == (1, 5)


async def test_neither_repeating_an_old_entry_nor_undoing_to_the_first_brings_one_back(old):
    gm, ana = await old.connect(), await old.connect(as_user="ana")
    for kind in "edit_character", "write_clue":
        await gm.do("repeat", seq=seqs_of(kind)[-1])
    assert "R" in secrets(gms_notes(gm.state))
    kept = set()
    while (await gm.request("undo"))["type"] == "ok":
        assert gm.state.get("clue_pages", {}).keys() <= gm.state["clues"].keys()
        kept |= set(secrets(gm.state.get("clue_pages")))
    await ana.settle()
    assert all(words in json.dumps(ana.frames) for words in ("Otra firma.", "Y a m"))
    assert (secrets(ana.frames), kept >= set("KLP"), gm.state["clues"]) == ("", True, {})
