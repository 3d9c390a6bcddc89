"""One character, exported and brought to another table."""

import json

import pytest

from recamara_protocol.errors import Refusal
from tests.rules.cast import sombra_table
from tests.rules.harness import ANA, BEA, GM, OBSERVER, Table
from tests.support.dossier import SAM


@pytest.fixture
def home():
    return Table("hardboiled", SAM | {"defence": "dodge", "alias": "The man in the hat", "actor_uuid": "Actor.sam"})


def exported(table, character="sam", by=GM):
    return table.ask("export_character", character=character, by=by)["file"]


def test_the_whole_sheet_arrives_and_nothing_of_the_table_or_of_play(home):
    fresh = home.sheet("sam")
    home.do("adjust_hp", "sam", amount=-30)
    home.do("set_counter", "sam", weapon="colt", dry=True)
    away = Table("hardboiled")
    entry = away.do("import_actor", "visitor", actor=json.dumps(exported(home, by=ANA)))
    del fresh["gm_notes"], fresh["actor_uuid"]
    assert away.sheet("visitor") == fresh | {"id": "visitor", "owners": []}
    assert not entry.one("actor_imported").get("left_out")


def test_a_file_retyped_by_hand_is_the_same_character(home):
    file = exported(home)
    retyped = {"recamara_character": "1", "game": " Hardboiled", "sheet": file["sheet"] | {"max_hp": 52.0}}
    assert home.ask("preview_import", actor=f"\ufeff{json.dumps(retyped)}") == home.ask("preview_import", actor=file)


def test_armour_and_range_edges_travel_too():
    home, away = sombra_table(), Table("sombra")
    sten = {"name": "Sten", "damage": "high", "rate_of_fire": 3, "range_edges": [1, 2, 3, 4, 5], "deals": "blows"}
    home.edit("thug", armour=2, armour_covers=["chest"], weapons=[sten])
    away.do("import_actor", "thug", actor=exported(home, "thug"))
    assert away.sheet("thug") == home.sheet("thug")


def test_the_gms_notes_go_only_with_a_character_that_nobody_plays(home):
    assert exported(home) == exported(home, by=ANA)
    assert "gm_notes" not in exported(home)["sheet"]
    home.edit("sam", owners=[])
    assert exported(home)["sheet"]["gm_notes"] == SAM["gm_notes"]


@pytest.mark.parametrize(("hidden", "code"), [(False, "forbidden"), (True, "unknown_character")])
@pytest.mark.parametrize("viewer", [BEA, OBSERVER])
def test_nobody_exports_a_sheet_that_they_cannot_read(home, viewer, hidden, code):
    home.edit("sam", hidden=hidden)
    with pytest.raises(Refusal, match=code):
        exported(home, by=viewer)


def test_coming_home_updates_the_sheet_and_keeps_the_gms_notes_and_the_wounds(home):
    file = exported(home, by=ANA)
    file["sheet"]["skills"]["shooting"] = 70
    home.do("adjust_hp", "sam", amount=-2)
    preview = home.ask("preview_import", actor=file)
    assert (preview["character"], [change["key"] for change in preview["changes"]]) == ("sam", ["shooting"])
    home.do("import_actor", "sam", actor=file)
    sam = home.sheet("sam")
    assert (sam["skills"]["shooting"], sam["gm_notes"], sam["hp"], sam["owners"]) == (70, SAM["gm_notes"], 50, ["ana"])


def test_a_file_cannot_name_its_owners_and_a_field_from_a_later_version_is_reported(home):
    file, away = exported(home), Table("hardboiled")
    file["sheet"] |= {"owners": ["bea"], "actor_uuid": "Actor.other", "horoscope": "Leo"}
    entry = away.do("import_actor", "sam", actor=file)
    assert entry.one("actor_imported")["left_out"] == [{"name": "horoscope", "reason": "no_place", "value": "Leo"}]
    assert (away.sheet("sam")["owners"], away.sheet("sam").get("actor_uuid")) == ([], None)


@pytest.mark.parametrize(
    ("changed", "cause", "value"),
    [
        ({"game": "sombra"}, "wrong_game", "sombra"),
        ({"recamara_character": 2}, "newer_file", None),
        ({"sheet": None}, "damaged_file", None),
        ({"sheet": {"name": "Sam", "max_hp": "many"}}, "damaged_file", "max_hp"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(home, changed, cause, value):
    refusal = home.refusal("import_actor", "new", actor=exported(home) | changed)
    assert (refusal.cause, refusal.value) == (cause, value)


@pytest.mark.parametrize("alias", [None, ""])
def test_a_file_takes_no_alias_away_and_erases_nothing_typed(alias):
    def file(**fields):
        return {"recamara_character": 1, "game": "hardboiled", "sheet": {"name": "Sal", "max_hp": 9, **fields}}

    def texts(line):
        return {"notes": line, "gm_notes": line, "dossier": {"biography": line, "contacts": line}}

    table = Table("hardboiled", {"id": "sal", "name": "Sal", "max_hp": 9, "alias": "The hat", **texts("Typed")})
    for line in "First", "Second":
        entry = table.do("import_actor", "sal", actor=file(alias=alias, **texts(line)))
        sal = table.sheet("sal")
        assert (sal.get("alias"), entry.all("unmasked")) == ("The hat", [])
        kept = [sal["notes"], sal["gm_notes"], sal["dossier"]["biography"], sal["dossier"]["contacts"]]
        assert kept == [f"Typed\n{line}"] * 4
