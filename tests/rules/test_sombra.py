"""Section S. Everyone has Pistola 18 and Pelea 15."""

from itertools import product

import pytest

from tests.rules.cast import COLT
from tests.rules.harness import ANA, BEA

# Rolls against Pistola 18, best first.
LADDER = [[2, 2, 2], [7, 8, 1], [5, 6, 7], [1, 2, 9], [1, 3, 10], [6, 7, 9], [9, 8, 7], [9, 9, 9]]


def arm(sombra, damage):
    sombra.edit("sam", weapons=[COLT | {"trait": "Pistola", "damage": damage, "capacity": None}])


def contest(sombra, mine, theirs, **fields):
    entry = sombra.do(
        "opposed_check", "sam", trait="Pistola", opponent="thug", roll=mine, opponent_roll=theirs, **fields
    )
    return entry.one("opposed")["winner"]


@pytest.mark.parametrize("modifier", [-20, 0, 5, 20])
def test_s1_s2_every_roll(sombra, modifier):
    for faces in product(range(1, 11), repeat=3):
        pair, total = faces[0] + faces[1], sum(faces) + modifier
        success = faces == (1, 1, 1) or (total <= 18 and faces != (10, 10, 10))
        grade = "high" if pair >= 15 else "low" if pair <= 4 else "normal"
        if len(set(faces)) == 1:
            grade = "critical" if success else "fumble"
        roll = sombra.do("check", "sam", trait="Pistola", modifier=modifier, roll=faces).roll
        assert (roll["success"], roll["grade"], roll["total"], roll["target"]) == (success, grade, total, 18), faces


def test_s1_zero_is_ten_and_a_roll_is_three_d10(sombra):
    assert sombra.do("check", "sam", trait="Pelea", roll=[0, 1, 0]).roll["faces"] == [10, 1, 10]
    assert sombra.do("check", "sam", trait="Pelea", dice=[4, 5, 6]).roll["faces"] == [4, 5, 6]
    for faces in ([1, 2], [11, 1, 1], [47]):
        assert sombra.refusal("check", "sam", trait="Pelea", roll=faces).cause == "bad_faces"


def test_s1_skills_have_free_names_and_a_weapon_names_its_own(sombra):
    assert sombra.shoot(1, 2, 3).roll["trait"] == "Pistola"
    assert sombra.shoot(1, 2, 3, trait="pelea").roll["target"] == 15
    assert sombra.refused("check", "sam", trait="Nadar") == "unknown_trait"
    assert sombra.ask("rulebook")["difficulties"] == [-10, -5, 0, 5, 10]


def test_s2_a_triple_still_earns_its_mark(sombra):
    shot = sombra.shoot(8, 8, 8)
    assert (shot.roll["grade"], shot.one("ammo_marked")["last_magazine"]) == ("fumble", True)


def test_s3_the_better_grade_wins(sombra):
    for (mine, my_roll), (theirs, their_roll) in product(enumerate(LADDER), repeat=2):
        # A low roll cannot fail against 18 without a modifier.
        modifiers = {"modifier": 10 * (mine == 4), "opponent_modifier": 10 * (theirs == 4)}
        expected = None if mine == theirs else "sam" if mine < theirs else "thug"
        assert contest(sombra, my_roll, their_roll, **modifiers) == expected, (my_roll, their_roll)


def test_s3_equal_grades_go_to_the_total_nearer_its_own_skill(sombra):
    assert contest(sombra, [5, 6, 5], [5, 6, 3], opponent_trait="Pelea") == "thug"
    assert contest(sombra, [5, 6, 6], [5, 6, 3], opponent_trait="Pelea") is None
    assert contest(sombra, [6, 7, 6], [6, 7, 8]) == "sam"


def test_s3_an_attack_must_also_be_a_success(sombra):
    sombra.do("strike", "sam", target="thug", trait="Pelea", roll=[6, 7, 3])
    assert not sombra.answer("defence", "parry", trait="Pelea", roll=[10, 10, 10]).one("struck")["hit"]


def test_s3_melee_uses_pelear_and_esquivar_unless_told_otherwise(sombra):
    sombra.edit("sam", skills={"Pelear": 16})
    sombra.edit("thug", skills={"Pelear": 14, "Esquivar": 12})
    sombra.do("strike", "sam", target="thug")
    for choice, target in (("dodge", 12), ("parry", 14)):
        assert [roll["target"] for roll in sombra.fork().answer("defence", choice).all("rolled")] == [16, target]


def test_s4_the_shadow_die_places_the_hit(sombra):
    places = [sombra.fork().shoot(2, 3, shadow, target="thug").one("wounded")["location"] for shadow in range(1, 11)]
    assert places == ["chest"] * 3 + ["arms"] * 2 + ["abdomen"] * 2 + ["legs"] * 2 + ["head"]


@pytest.mark.parametrize(
    ("damage", "usual", "critical"), [("low", 3, 10), ("high", 8, 10), ("shadow", 5, 10), ("high + 2*low - 1", 13, 29)]
)
def test_s5_damage_is_read_from_the_attacks_dice(sombra, damage, usual, critical):
    arm(sombra, damage)
    assert sombra.shoot(8, 3, 5, target="thug").one("wounded")["amount"] == usual
    assert sombra.shoot(2, 2, 2, target="vera").one("wounded")["amount"] == critical


def test_s5_unarmed_is_blunt(sombra):
    sombra.do("strike", "sam", target="thug", trait="Pelea", roll=[7, 3, 4])
    assert sombra.answer("defence", "none").one("wounded")["amount"] == 3


def test_s6_order_is_by_initiative_then_agility(sombra):
    start = sombra.do("start_encounter", characters=["thug", "vera", "sam"])
    assert start.one("encounter_started")["order"] == ["sam", "vera", "thug"]
    assert start.played.record.tape == {}


def test_s6_there_is_no_budget_and_range_is_the_gms(sombra):
    sombra.configure(player_dice=True)
    sombra.do("start_encounter", characters=["sam", "vera"])
    for _ in range(3):
        assert sombra.shoot(1, 2, 3, distance=500, by=ANA).modifiers == {}
    assert "actions_left" not in sombra.sheet("sam")
    assert sombra.refused("strike", "vera", target="sam", trait="Pelea", by=BEA) == "not_your_turn"


def test_s7_one_pool_and_the_rest_is_the_gms(sombra):
    sombra.do("adjust_hp", "vera", amount=-39)
    assert sombra.sheet("vera")["condition"] == "fine"
    assert sombra.do("check", "vera", trait="Pelea", by=BEA).modifiers == {}
    assert "rolled" not in sombra.do("adjust_hp", "vera", amount=-1).types
    sombra.do("advance_clock", minutes=10_000)
    assert (sombra.sheet("vera")["condition"], sombra.prompts()) == ("down", [])
    sombra.do("set_wounds", "vera", dead=True)
    assert sombra.sheet("vera")["condition"] == "dead"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("group_check", {"trait": "Pelea", "helpers": []}),
    ],
)
def test_hardboileds_own_commands_are_refused(sombra, kind, fields):
    assert sombra.refusal(kind, "sam", **fields).cause == "not_in_this_game"
