"""A sheet that was left open changes only what its author changed."""

import pytest

from tests.rules.cast import COLT, KNIFE
from tests.rules.harness import ANA, GM

LUGER = COLT | {"id": "luger", "name": "Luger"}


def opened(table, character="sam"):
    """A form: call it with what its author changed, to save it."""
    view = table.sheet(character)
    base = {field: view[field] for field in ("name", "max_hp", "attributes", "skills", "talents")}
    base["weapons"] = [
        {field: value for field, value in weapon.items() if field not in ("ammo", "ranged", "dropped")}
        for weapon in view["weapons"]
    ]

    def save(by=GM, **changed):
        return table.do("edit_character", character, changes=base | changed, base=base, by=by)

    save.base = base
    return save


def weapon_ids(table, character="sam"):
    return [weapon["id"] for weapon in table.sheet(character)["weapons"]]


def test_two_people_each_add_a_talent_and_one_removes_another(table):
    table.configure(players_edit=True)
    table.edit("sam", talents=["Química", "Derecho"])
    first, second = opened(table), opened(table)
    first(talents=["Química", "Derecho", "Balística"])
    second(talents=["Derecho", "Arte"], by=ANA)
    assert table.sheet("sam")["talents"] == ["Derecho", "Balística", "Arte"]


def test_skills_merge_by_key_however_they_are_spelled(table):
    table.edit("sam", skills={"shooting": 50, "fighting": 40, "driving": 30})
    first, second = opened(table), opened(table)
    first(name="Samuel", skills={"shooting": 55, "fighting": 40, "stealth": 20})
    second(skills={"Disparar": 50, "Pelear": 45, "driving": 30})
    sheet = table.sheet("sam")
    assert (sheet["name"], sheet["skills"]) == ("Samuel", {"shooting": 55, "fighting": 45, "stealth": 20})


def test_a_gun_handed_over_while_both_sheets_are_open_is_still_one_gun(table):
    giver, taker = opened(table), opened(table, "thug")
    table.do("move_weapon", "sam", weapon="colt", target="thug")
    giver(weapons=[COLT | {"damage": "9"}, KNIFE, LUGER])
    taker(weapons=[*taker.base["weapons"], {"name": "Colt", "damage": "1"}])
    assert (weapon_ids(table), weapon_ids(table, "thug")) == (["knife", "luger"], ["pistol", "colt", "colt-2"])
    assert table.weapon("thug", "colt")["damage"] == COLT["damage"]


def test_a_weapon_merges_field_by_field_and_keeps_its_count(table):
    first, second = opened(table), opened(table)
    table.shoot(78)
    first(weapons=[COLT | {"damage": "9"}, KNIFE])
    second(weapons=[KNIFE, COLT | {"name": "Old Colt"}])
    colt = table.weapon("sam", "colt")
    assert (colt["name"], colt["damage"], colt["ammo"]["counter"]["marks"]) == ("Old Colt", "9", 1)
    assert weapon_ids(table) == ["knife", "colt"]


def test_saving_an_untouched_form_changes_nothing(table):
    save = opened(table)
    table.edit("sam", name="Samuel", max_hp=60, skills={"driving": 10}, talents=[], weapons=[LUGER])
    state = table.state
    save()
    assert table.state == state


def test_hit_points_left_as_they_were_stay_under_a_new_maximum_with_the_wounds_since(table):
    table.do("adjust_hp", "sam", amount=-20)
    table.do("adjust_hp", "sam", amount=-2)
    table.do("edit_character", "sam", changes={"hp": 30, "max_hp": 40}, base={"hp": 30, "max_hp": 50})
    assert (table.sheet("sam")["hp"], table.sheet("sam")["max_hp"]) == (28, 40)


def test_a_field_with_no_base_is_replaced_whole(table):
    table.do("edit_character", "sam", changes={"skills": {"driving": 10}}, base={"name": "Sam"})
    assert table.sheet("sam")["skills"] == {"driving": 10}


@pytest.mark.parametrize("changes", [{"skills": {"Disparar": 1, "shooting": 2}}, {"weapons": [LUGER, LUGER]}])
def test_the_same_thing_twice_is_still_refused(table, changes):
    refusal = table.refusal("edit_character", "sam", changes=changes, base={"skills": {}, "weapons": []})
    assert refusal.cause == "duplicate"


def test_merging_cannot_pass_a_sheets_limits(table):
    table.edit("sam", talents=[f"Talent {n}" for n in range(200)])
    refusal = table.refusal("edit_character", "sam", changes={"talents": ["One more"]}, base={"talents": []})
    assert (refusal.code, refusal.field) == ("too_many", "talents")


@pytest.mark.parametrize("field", ["notes", "gm_notes"])
def test_two_people_each_add_a_line_to_the_notes(table, field):
    table.edit("sam", **{field: "Owes Gutman."})
    for line in "Is followed.", "Trusts Effie.":
        table.do("edit_character", "sam", changes={field: f"Owes Gutman.\n{line}"}, base={field: "Owes Gutman."})
    assert table.sheet("sam")[field] == "Owes Gutman.\nIs followed.\nTrusts Effie."


@pytest.mark.parametrize("part", ["description", "virtues", "vices", "contacts", "biography"])
def test_a_dossiers_passages_merge_by_line_and_its_labels_do_not(table, part):
    for word in "One", "Two":
        table.do("edit_character", "sam", changes={"dossier": {part: word, "age": word}}, base={"dossier": None})
    dossier = table.sheet("sam")["dossier"]
    assert (dossier[part], dossier["age"]) == ("One\nTwo", "Two")


def test_two_texts_that_are_too_long_together_are_refused(table):
    table.edit("sam", dossier={"vices": "a" * 600})
    refusal = table.refusal("edit_character", "sam", changes={"dossier": {"vices": "b" * 600}}, base={"dossier": None})
    assert (refusal.field, refusal.cause) == ("dossier.vices", "too_long_merged")
    assert table.sheet("sam")["dossier"]["vices"] == "a" * 600
