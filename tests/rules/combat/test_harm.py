"""Harm from anything but an attack (G2), and wounding and healing by a formula."""

import pytest

from tests.rules.harness import ANA, BEA, OBSERVER


def hit_points(table, *characters):
    return [table.sheet(each)["hp"] for each in characters]


def test_g2_the_formula_is_rolled_for_each_character_once(table):
    entry = table.do("harm", characters=["sam", "thug", "sam"], damage="2d6+1", text="The car", dice=[1, 2, 6, 6])
    assert hit_points(table, "sam", "vera", "thug") == [46, 40, 17]
    assert entry.types == ["harmed", "wounded", "wounded"]
    assert entry.one("harmed").items() >= {"characters": ["sam", "thug"], "text": "The car"}.items()


def test_g2_those_who_pass_take_the_lesser_formula_on_every_face_of_the_d100(table):
    """Sam's Luck is 50."""
    for face in range(1, 101):
        trial = table.fork()
        trial.do("harm", characters=["sam"], damage="12", resist="Suerte", resisted_damage="5", dice=[face])
        assert hit_points(trial, "sam") == [45 if face <= 50 else 38]


def test_g2_passing_with_no_lesser_formula_is_no_harm_on_every_throw_of_3d10(sombra):
    for faces in ([a, b, c] for a in range(1, 11) for b in range(1, 11) for c in range(1, 11)):
        trial = sombra.fork()
        trial.do("harm", characters=["sam"], damage="4", resist="Pelea", modifier=5, rolls={"sam": faces})
        assert hit_points(trial, "sam") == [50 if sum(faces) + 5 <= 15 else 46]


def test_g2_players_resist_at_once_and_the_unconscious_too(table):
    table.do("set_wounds", "vera", unconscious=True)
    entry = table.do("harm", characters=["sam", "vera"], damage="3", resist="vigor", dice=[55, 43])
    assert [(roll["purpose"], roll["success"]) for roll in entry.all("rolled")] == [("resist", True), ("resist", False)]
    assert (hit_points(table, "sam", "vera"), table.prompts()) == ([50, 37], [])


def test_g2_harm_goes_through_the_wound_rules(table):
    entry = table.do("harm", characters=["sam", "thug"], damage="30", dice=[4, 99])
    assert [table.sheet(each)["condition"] for each in ("sam", "thug")] == ["seriously_wounded", "dying"]
    assert (entry.roll["purpose"], table.wounds("thug")["needs_first_aid"]) == ("luck", True)


def test_g2_harm_never_heals_nor_healing_harms(table):
    table.do("adjust_hp", "sam", amount=-10)
    table.do("harm", characters=["sam"], damage="1d6-4", dice=[1])
    table.do("adjust_hp", "sam", damage="1d6-4", dice=[1])
    table.do("adjust_hp", "sam", healing="1d6-4", dice=[1])
    assert hit_points(table, "sam") == [40]


def test_players_are_told_of_harm_to_those_they_see_and_not_its_formula(table):
    table.edit("thug", hidden=True)
    entry = table.do("harm", characters=["thug", "sam"], damage="1d6+2", text="Gas", dice=[3, 4])
    assert entry.to(BEA).events == [
        {"type": "harmed", "characters": ["sam"], "text": "Gas"},
        {"type": "wounded", "character": "sam", "amount": 6, "dice": [{"sides": 6, "faces": [4]}]},
    ]
    assert entry.to(ANA).one("wounded")["hp"] == 44
    assert table.do("harm", characters=["thug"], damage="1", text="Gas").to(OBSERVER).events == []


def test_harm_is_undone_whole_and_repeated_with_the_same_dice(table):
    entry = table.do("harm", characters=["sam", "vera"], damage="1d10", resist="luck", dice=[55, 7, 90, 2])
    table.do("undo")
    assert hit_points(table, "sam", "vera") == [50, 40]
    table.do("repeat", seq=entry.seq, modifiers={"sam": 10})
    assert hit_points(table, "sam", "vera") == [50, 38]


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"damage": "3d"}, "damage", "bad_formula"),
        ({"damage": "high+2"}, "damage", "bad_formula"),
        ({"resist": "luck", "resisted_damage": "half"}, "resisted_damage", "bad_formula"),
        ({"resisted_damage": "1"}, "resist", "blank"),
        ({"resist": "luck", "rolls": {"vera": [5]}}, "rolls", "conflict"),
        ({"resist": "luck", "rolls": {"sam": [5, 5]}}, "roll", "bad_faces"),
    ],
)
def test_harm_that_makes_no_sense_is_refused_with_its_cause(table, fields, field, cause):
    refusal = table.refusal("harm", **{"characters": ["sam"], "damage": "5"} | fields)
    assert (refusal.field, refusal.cause) == (field, cause)


def test_harm_names_whoever_lacks_the_trait_that_resists_it(sombra):
    refusal = sombra.refusal("harm", characters=["vera"], damage="5", resist="Nadar")
    assert (refusal.code, refusal.character) == ("unknown_trait", "vera")


def test_wound_and_heal_take_a_formula_as_people_type_it(table):
    wound = table.do("adjust_hp", "sam", damage=" 2D6 + 3 ", dice=[5, 6]).to(ANA).one("hp_adjusted")
    assert (wound["amount"], wound["hp"], wound["dice"]) == (-14, 36, [{"sides": 6, "faces": [5, 6]}])
    assert table.do("adjust_hp", "sam", healing="d10x2", dice=[9]).one("hp_adjusted")["amount"] == 14


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "blank"),
        ({"amount": 1, "healing": "1"}, "conflict"),
        ({"damage": "1", "healing": "1"}, "conflict"),
        ({"healing": "a lot"}, "bad_formula"),
    ],
)
def test_an_adjustment_is_one_amount_or_one_formula(table, fields, cause):
    assert table.refusal("adjust_hp", "sam", **fields).cause == cause
