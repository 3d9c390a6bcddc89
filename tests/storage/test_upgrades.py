"""A step that is added to the upgrade path reaches every stored object, whichever way the data comes in."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_origin

import pytest
from msgspec.structs import fields

from recamara.storage import upgrades
from recamara.storage.backups import restore
from recamara.storage.database import DATABASE
from recamara.storage.exports import import_table
from recamara.storage.upgrades import format_4
from recamara.storage.upgrades.steps import each_object
from recamara.table import State
from tests.support.live import Live, Table

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"


def signed(character, game):
    return character | {"name": f"{character['name']} of {game}"}


def opened(data):
    shutil.copyfile(RELEASED / DATABASE, data / DATABASE)
    return "fixture-token"


def restored(data):
    restore(data, RELEASED / DATABASE)
    return "fixture-token"


def imported(data):
    return import_table(data, RELEASED / "el-halcon.recamara")[1]


@pytest.mark.parametrize("bring", [opened, restored, imported])
async def test_the_state_and_all_that_undo_brings_back_are_upgraded_once(bring, tmp_path, monkeypatch):
    monkeypatch.setitem(upgrades.STEPS, 1.5, [each_object("characters", signed)])
    token = bring(tmp_path)
    async with Live(tmp_path) as live:
        await live.restart()
        gm, names = await Table(live, "el-halcon", token).connect(), set()
        while gm.state["characters"]:
            names |= {character["name"] for character in gm.state["characters"].values()}
            await gm.do("undo")
    assert [name.count(" of hardboiled") for name in names] == [1] * 4


async def test_an_entry_that_was_already_damaged_does_not_stop_the_upgrade(tmp_path):
    token = opened(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute("UPDATE entries SET record = substr(record, 1, 50) WHERE seq = 1")
    async with Live(tmp_path) as live:
        assert await (await Table(live, "el-halcon", token).connect()).do("undo")


async def test_a_step_reaches_each_object_of_a_later_collection_and_not_the_collection(tmp_path, monkeypatch):
    def retitled(case, game):
        return case | {"title": case["title"].upper()}

    monkeypatch.setitem(upgrades.STEPS, 3.5, [each_object("cases", retitled)])
    table_id, token = import_table(tmp_path, RELEASED.with_name("format-3") / "el-caso.recamara")
    async with Live(tmp_path) as live:
        assert (await Table(live, table_id, token).connect()).state["cases"]["sample"]["title"].isupper()


@pytest.mark.parametrize("part", [field for field in fields(State) if field.name != "game"], ids=lambda part: part.name)
def test_an_upgrade_knows_the_shape_of_every_part_of_the_state(part):
    def holding(body):
        return {"ash": body, "gone": None} if get_origin(part.type) is dict else body

    state = {"game": "sombra", part.name: holding({"was": 1})}
    entry = {"record": {"before": {part.name: holding({"was": 2})}}}
    each_object(part.name, lambda body, game: {game: body["was"]})(state)(entry)
    assert state[part.name] == holding({"sombra": 1})
    assert entry["record"]["before"][part.name] == holding({"sombra": 2})


def test_only_later_steps_run_in_order_and_each_goes_back_through_the_journal(tmp_path, monkeypatch):
    seen = []

    def step(mark):
        return [lambda state: lambda entry: seen.append((mark, entry["record"]["command"]))]

    monkeypatch.setattr(upgrades, "STEPS", {5: step("c"), 3: step("a"), 4: step("b")})
    export = RELEASED.with_name("format-3") / "la-sombra.recamara"
    heading, *lines = map(json.loads, gzip.decompress(export.read_bytes()).splitlines())
    import_table(tmp_path, export)
    newest_first = [line["record"]["command"] for line in lines[: heading["entries"]]][::-1]
    assert seen == [(mark, command) for mark in "bc" for command in newest_first]


def test_stored_notes_gain_their_links_and_tables_also_where_undo_keeps_them():
    def place():
        text = "| [[Sal]] |\n|---|"
        stored = {"markdown": text, "elements": [{"kind": "paragraph", "children": [{"kind": "text", "text": text}]}]}
        return {"places": {"pier": {"id": "pier", "case": "a", "title": "Pier", "notes": stored}}}

    state = {"game": "hardboiled", **place()}
    record = {"command": {"type": "write_place"}, "stories": {"gm": {}, "public": {}}, "before": place()}
    for change in [upgrade(state) for upgrade in format_4.STEP]:
        change({"status": "live", "record": record})
    for parts in state, record["before"]:
        (table,) = parts["places"]["pier"]["notes"]["elements"]
        assert table["children"][0]["children"][0]["children"][0]["name"] == "Sal"
