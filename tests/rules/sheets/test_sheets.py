"""Making, editing, copying and deleting characters."""

import pytest

from recamara.games import GAMES
from tests.rules.cast import COLT, KNIFE, SAM, THUG
from tests.rules.harness import ANA, BEA, Table


def test_a_name_and_hit_points_are_enough(table):
    table.do("put_character", {"id": "leo", "name": " Leo  Roca ", "max_hp": 20})
    sheet = table.sheet("leo")
    assert (sheet["name"], sheet["hp"], sheet["condition"], sheet["hidden"]) == ("Leo Roca", 20, "fine", False)


def test_replacing_a_sheet_keeps_the_damage_taken_and_the_ammunition(table):
    table.do("adjust_hp", "sam", amount=-10)
    table.shoot(78)
    table.do("put_character", {"id": "sam", "name": "Sam", "max_hp": 60, "weapons": [COLT]})
    sheet = table.sheet("sam")
    assert (sheet["hp"], sheet["skills"], table.counter()["dry"]) == (50, {}, True)


def test_an_edit_changes_only_the_fields_named(table):
    before = table.sheet("sam")
    table.edit("sam", notes="Owes money")
    assert table.sheet("sam") == before | {"notes": "Owes money"}


def test_hit_points_never_pass_the_maximum(table):
    table.do("adjust_hp", "sam", amount=5)
    table.edit("vera", hp=99)
    assert (table.sheet("sam")["hp"], table.sheet("vera")["hp"]) == (50, 40)


def test_weapons_without_an_id_get_one_from_their_name(table):
    table.edit("sam", weapons=[{"name": "Revólver .38", "damage": "7"}] * 2)
    assert [weapon["id"] for weapon in table.sheet("sam")["weapons"]] == ["revolver-38", "revolver-38-2"]


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"name": "  "}, "name", "blank"),
        ({"attributes": {"Fuerza": 50}}, "attributes", "unknown_name"),
        ({"skills": {"Suerte": 50}}, "skills", "duplicate"),
        ({"weapons": [COLT, COLT]}, "weapons[1].id", "duplicate"),
        ({"weapons": [KNIFE, COLT | {"point_blank": 21}]}, "weapons[1].point_blank", "conflict"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused_by_field(table, changes, field, cause):
    refusal = table.refusal("edit_character", "sam", changes=changes)
    assert (refusal.code, refusal.field, refusal.cause) == ("invalid", field, cause)


def test_setting_players_edit_lets_owners_edit_and_the_gm_sees_each_change(table):
    better = {"skills": SAM["skills"] | {"shooting": 99}}
    assert table.refused("edit_character", "sam", changes=better, by=ANA) == "forbidden"
    table.configure(players_edit=True)
    assert table.refused("edit_character", "sam", changes=better, by=BEA) == "forbidden"
    saved = table.edit("sam", by=ANA, **better).one("character_saved")
    assert saved["by_player"]
    assert saved["changes"] == [{"field": "skills", "key": "shooting", "before": "75", "after": "99"}]
    for changes in ({"hp": 50}, {"owners": ["bea"]}, {"hidden": True}, {"actor_uuid": "Actor.x"}):
        assert table.refused("edit_character", "sam", changes=changes, by=ANA) == "forbidden"


def test_copies_are_unhurt_loaded_hidden_and_on_their_own(table):
    table.do("adjust_hp", "thug", amount=-20)
    table.do("shoot", "thug", weapon="pistol", roll=[78])
    copies = [saved["character"] for saved in table.do("copy_character", "thug", count=2).all("character_saved")]
    table.do("adjust_hp", copies[1], amount=-1)
    sheets = [table.sheet(copy) for copy in copies]
    assert [(sheet["name"], sheet["hp"], sheet["hidden"]) for sheet in sheets] == [
        ("Thug 2", 30, True),
        ("Thug 3", 29, True),
    ]
    assert [table.counter(copy, "pistol")["marks"] for copy in ("thug", *copies)] == [1, 0, 0]


def test_an_actor_is_one_character_at_a_time(table):
    table.edit("sam", actor_uuid="Actor.x")
    table.do("put_character", THUG | {"actor_uuid": "Actor.x"})
    assert [key for key, sheet in table.view()["characters"].items() if "actor_uuid" in sheet] == ["thug"]


def test_a_deleted_character_leaves_nothing_pointing_at_them(table):
    table.do("strike", "thug", target="vera", manoeuvre="grapple", roll=[1])
    table.answer("defence", "none")
    table.do("strike", "thug", target="vera")
    table.shoot(76, target="vera", bystanders=["thug"])
    table.do("aim", "sam", target="thug")
    table.do("put_clue", clue={"id": "key", "text": "A key"})
    table.do("give_clue", "thug", clue="key")
    table.do("start_encounter", characters=["sam", "thug"], surprised=["thug"])
    table.do("delete_character", "thug")
    table.do("forget_person", person="thug")
    assert "thug" not in repr(table.state)


@pytest.mark.parametrize(("hp", "max_hp"), [(10, 40), (10, 200), (50, 60), (40, 40)])
def test_a_players_new_maximum_leaves_their_hit_points_as_they_are(table, hp, max_hp):
    table.configure(players_edit=True)
    table.edit("sam", hp=hp)
    assert table.edit("sam", by=ANA, max_hp=max_hp).types == ["character_saved"]
    assert (table.sheet("sam")["hp"], table.sheet("sam")["max_hp"]) == (hp, max_hp)


@pytest.mark.parametrize(("hp", "max_hp"), [(10, 15), (30, 70), (50, 40)], ids=["heals", "wounds", "cuts the points"])
def test_a_player_cannot_change_their_condition_through_the_maximum(table, hp, max_hp):
    table.configure(players_edit=True)
    table.edit("sam", hp=hp)
    refusal = table.refusal("edit_character", "sam", changes={"max_hp": max_hp}, by=ANA)
    assert (refusal.field, refusal.cause) == ("max_hp", "changes_condition")


def test_a_player_who_fills_in_a_blank_sheet_starts_unhurt(table):
    table.configure(players_edit=True)
    table.do("put_character", {"id": "new", "name": "New", "max_hp": 10, "owners": ["ana"]})
    table.edit("new", by=ANA, max_hp=55, attributes=SAM["attributes"])
    assert table.sheet("new")["hp"] == 55


def test_a_change_to_a_weapon_is_told_part_by_part(table):
    changes = table.edit("sam", weapons=[COLT | {"trait": "Pelear", "range": 25}]).one("character_saved")["changes"]
    colt = {"field": "weapons", "key": "colt", "name": "Colt"}
    assert changes == [
        colt | {"part": "trait", "after": "fighting"},
        colt | {"part": "range", "before": "20", "after": "25"},
        {"field": "weapons", "key": "knife", "name": "Knife", "before": "Knife"},
    ]


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("game", GAMES)
def test_the_sample_cast_is_one_entry_with_nothing_amiss(game, language):
    table = Table(game)
    saved = table.do("add_samples", language=language).all("character_saved")
    assert len(saved) == len(table.view()["characters"]) == table.ask("rulebook")["samples"] == 6
    assert len(table.view(ANA)["characters"]) == 3
    assert [each for each in saved if "warnings" in each] == []
    table.do("undo")
    assert table.view()["characters"] == {}


def test_the_sample_investigators_are_told_from_their_foes_though_nobody_plays_them(table):
    saved = [each["character"] for each in table.do("add_samples", language="en").all("character_saved")]
    for character in saved:
        table.edit(character, hidden=False)
    assert [table.view()["characters"][each].get("investigator", False) for each in saved] == [True] * 3 + [False] * 3
