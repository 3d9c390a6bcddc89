"""One character, exported and brought to another table."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recamara.rules.model.character import Character, Rewards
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
        ({"rewards": {"talents": -1}}, "damaged_file", "talents"),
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


def grant(table, **rewards):
    table.do("grant_improvement", characters=["sam"], **rewards)


def unspent(table):
    return table.state.characters["sam"].rewards


def test_unspent_improvement_arrives_and_the_same_file_gives_it_only_once(home):
    grant(home, skill_points=20, attribute_points=5, talents=1)
    file, away = exported(home, by=ANA), Table("hardboiled")
    away.do("import_actor", "sam", actor=file)
    assert unspent(away) == Rewards(20, 5, 1)
    away.do("improve", "sam", skills={"shooting": 15})
    away.do("import_actor", "sam", actor=file)
    assert unspent(away) == Rewards(5, 5, 1)


def test_points_spent_elsewhere_are_spent_on_coming_home_and_the_preview_says_so(home):
    grant(home, skill_points=20)
    away = Table("hardboiled")
    away.do("import_actor", "sam", actor=exported(home))
    away.do("improve", "sam", skills={"shooting": 20})
    changes = home.ask("preview_import", actor=exported(away))["changes"]
    assert {"field": "rewards", "part": "skill_points", "before": "20", "after": "0"} in changes
    home.do("import_actor", "sam", actor=exported(away))
    assert unspent(home) is None


def test_a_file_that_says_nothing_of_improvement_takes_none_away(home):
    file = {key: value for key, value in exported(home).items() if key != "rewards"}
    grant(home, talents=1)
    home.do("import_actor", "sam", actor=file)
    assert unspent(home) == Rewards(talents=1)


def test_a_game_with_no_improvement_names_it_as_left_out():
    table = sombra_table()
    entry = table.do("import_actor", "new", actor=exported(table, "thug") | {"rewards": {"talents": 1}})
    assert [each["name"] for each in entry.one("actor_imported")["left_out"]] == ["rewards"]
    assert table.state.characters["new"].rewards is None


OF_THE_TABLE = {
    "investigator",
    "id",
    "owners",
    "hidden",
    "actor_uuid",
    "imported",
    "portrait",
    "put_away",
    "archived",
    "former_alias",
}
OF_PLAY = {"hp", "wounds", "holds", "last_used", "part", "situation"}
names = st.text("Añé 7-'«", min_size=1, max_size=8).map(lambda name: f"N{name}")
texts = st.text("Añé \n*<", max_size=12)
counts = st.integers(0, 40)
weapons = st.fixed_dictionaries(
    {"name": names, "damage": st.sampled_from(["1d6", "2d10 − 1"])},
    optional={"trait": names, "capacity": counts, "range": st.floats(0, 99), "bursts": st.just({"full": 20})},
)
SHEET_FIELDS = {
    "attributes": st.dictionaries(st.sampled_from(["vigor", "luck"]), counts),
    "skills": st.dictionaries(st.sampled_from(["shooting", "Ganzúa"]), st.integers(-9, 99)),
    "talents": st.lists(names, max_size=2),
    "movement": counts,
    "weapons": st.lists(weapons, max_size=3),
    "notes": texts,
    "gm_notes": texts,
    "defence": st.sampled_from(["dodge", "parry", "none"]),
    "defence_trait": names,
    "dossier": st.fixed_dictionaries({}, optional={"biography": texts, "level": counts, "age": names}),
    "belongings": st.fixed_dictionaries({}, optional={"savings": counts, "carried": st.lists(names, max_size=2)}),
    "armour": counts,
    "armour_covers": st.lists(st.sampled_from(["head", "chest"]), unique=True),
    "alias": names,
}


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(
    game=st.sampled_from(["hardboiled", "sombra"]),
    sheet=st.fixed_dictionaries({"name": names, "max_hp": st.integers(1, 99)}, optional=SHEET_FIELDS),
    rewards=st.dictionaries(st.sampled_from(Rewards.__struct_fields__), st.integers(1, 40)),
)
def test_a_character_exported_and_imported_is_the_same_but_for_the_table_and_play(game, sheet, rewards):
    fields = {*Character.__struct_fields__} - OF_THE_TABLE - OF_PLAY
    assert fields == {"name", "max_hp", "rewards", *SHEET_FIELDS}, "a new field either travels or is listed as staying"
    home, away = Table(game, {"id": "sam"} | sheet), Table(game)
    if rewards and game == "hardboiled":
        grant(home, **rewards)
    away.do("import_actor", "sam", actor=json.dumps(exported(home)))
    sent, arrived = ({name: getattr(each.state.characters["sam"], name) for name in fields} for each in (home, away))
    assert arrived == sent
