"""Whom the players of an older table have met, going by its state and its journal."""

from recamara.storage.exports import import_table
from recamara.storage.upgrades.people import list_the_met
from tests.storage.write_fixtures import FIXTURES
from tests.support.live import Table


def character(key, **fields):
    return {"id": key, "name": key.title(), "max_hp": 9, "hp": 9, **fields}


def upgraded(cast, *befores, noted=()):
    """`befores` are those whom each entry replaced, oldest first. Gives `people` before and after each undo."""
    state = {"characters": {each["id"]: each for each in cast}, "notes": {key: {"person": key} for key in noted}}
    entries = [{"status": "live", "record": {"before": {"characters": before}}} for before in reversed(befores)]
    go_back = list_the_met(state)
    for entry in entries:
        go_back(entry)
    stages = [state["people"]]
    for entry in entries:
        stages.append(stages[-1] | entry["record"]["before"].get("people", {}))
    return [{key: person["name"] for key, person in people.items() if person} for people in stages]


def test_those_in_sight_are_met_but_for_the_party_and_unnoted_extras():
    extras = [character(key, name=f"Thug {number}") for number, key in enumerate("ab")]
    cast = [character("sam", owners=["ana"]), character("sal", alias="The hat"), character("spy", hidden=True), *extras]
    assert upgraded(cast, noted=["sam", "b"]) == [{"sal": "The hat", "b": "Thug 1"}]


def test_someone_noted_and_then_hidden_is_as_last_seen_and_undo_goes_back_to_before_the_meeting():
    seen = character("sal", alias="The hat")
    hidden = seen | {"hidden": True}
    befores = [{"sal": each} for each in (None, hidden, seen, hidden)]
    stages = upgraded([hidden | {"alias": "A tramp"}], *befores, noted=["sal"])
    assert stages == [{"sal": "The hat"}] * 3 + [{}] * 2


async def test_an_older_tables_note_outlasts_every_undo_and_its_people_follow_them(live):
    table = Table(live, *import_table(live.data, FIXTURES / "format-3" / "el-caso.recamara"))
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    names, notes = [], []
    while "thug" in gm.state["characters"]:
        await ana.settle()
        names.append(ana.state["people"]["thug"]["name"])
        notes.append([note["text"] for note in ana.state["notes"].values()])
        await gm.do("undo")
    assert list(dict.fromkeys(names)) == ["El del sombrero", "Thug"]
    assert notes == [["Miente."]] * len(notes)
    assert not gm.state.get("people")
