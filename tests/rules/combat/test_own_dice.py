"""The dice that matter belong to the player: the Luck check at 0 hit points (H28), and damage thrown by hand."""

import pytest

from tests.rules.cast import COLT, KNIFE
from tests.rules.harness import ANA, BEA


@pytest.fixture
def asking(table):
    table.configure(ask_luck=True)
    return table


def fell(table, character="sam", **fields):
    """The one die is the minutes of unconsciousness."""
    return table.do("adjust_hp", character, **{"amount": -50, "dice": [10]} | fields)


def fight(table):
    table.do("start_encounter", characters=["sam", "vera", "thug"])


def test_h28_is_off_until_it_is_switched_on(table):
    assert fell(table, dice=[10, 50]).roll["purpose"] == "luck"
    assert table.prompts() == []


def test_h28_the_player_rolls_and_is_dying_meanwhile(asking):
    assert "rolled" not in fell(asking).types
    (prompt,) = asking.prompts("luck", ANA)
    assert (asking.sheet("sam")["condition"], prompt["options"], asking.prompts(by=BEA)) == ("dying", ["roll"], [])
    assert asking.odds("answer", by=ANA, prompt=prompt["id"], choice="roll")["success"] == 0.5
    for face in range(1, 101):
        trial = asking.fork()
        assert trial.answer("luck", "roll", by=ANA, dice=[face]).to(BEA).roll["success"] == (face <= 50)
        assert trial.wounds("sam").get("needs_first_aid", False) == (face > 50)


def test_h28_asks_only_a_player_and_only_if_no_dice_were_given(asking):
    assert fell(asking, "thug", dice=[10, 5]).roll["purpose"] == "luck"
    assert fell(asking, roll=[5]).roll["supplied"]
    assert asking.prompts() == []


def test_h28_physical_dice_need_the_tables_leave(asking):
    fell(asking)
    (prompt,) = asking.prompts()
    assert asking.refused("answer", by=ANA, prompt=prompt["id"], choice="roll", roll=[1]) == "forbidden"
    asking.configure(player_dice=True)
    assert asking.answer("luck", "roll", by=ANA, roll=[1]).roll["supplied"]


def test_h28_the_deadline_counts_from_the_fall_and_not_from_the_answer(asking):
    fight(asking)
    fell(asking)
    asking.skip_to(2, "vera")
    asking.answer("luck", "roll", roll=[99])
    assert (asking.wounds("sam")["dies_after_round"], asking.prompts()) == (2, [])
    asking.skip_to(3, "vera")
    assert len(asking.prompts("death")) == 1


@pytest.mark.parametrize("in_a_fight", [True, False])
@pytest.mark.parametrize(("face", "asked"), [(50, []), (51, ["death"])])
def test_h28_a_late_failure_goes_straight_to_the_gm_whatever_aid_came_late(asking, in_a_fight, face, asked):
    if in_a_fight:
        fight(asking)
    fell(asking)
    if in_a_fight:
        asking.skip_to(3, "vera")
    else:
        asking.do("advance_clock", minutes=1)
    assert "saved" not in asking.do("first_aid", "vera", target="sam", roll=[1]).one("aided")
    asking.answer("luck", "roll", roll=[face])
    assert ([prompt["kind"] for prompt in asking.prompts()], asking.sheet("sam")["condition"]) == (asked, "dying")


def test_h28_after_the_encounter_first_aid_is_in_time_until_the_clock_moves(asking):
    fight(asking)
    fell(asking)
    asking.do("end_encounter")
    asking.answer("luck", "roll", roll=[99])
    assert ("dies_after_round" in asking.wounds("sam"), asking.prompts()) == (False, [])
    asking.do("advance_clock", minutes=1)
    assert len(asking.prompts("death")) == 1


def test_h28_first_aid_in_time_healing_or_death_leave_nothing_to_roll_for(asking):
    fell(asking)
    assert "saved" not in asking.do("first_aid", "vera", target="sam", roll=[99]).one("aided")
    assert len(asking.prompts("luck")) == 1
    aided, healed, dead = asking.fork(), asking.fork(), asking.fork()
    assert aided.do("first_aid", "vera", target="sam", roll=[1]).one("aided")["saved"]
    healed.do("adjust_hp", "sam", amount=1)
    dead.do("set_wounds", "sam", dead=True)
    assert [each.prompts() for each in (aided, healed, dead)] == [[], [], []]


def test_h28_a_rest_warns_of_the_open_check_and_does_not_heal_it_away(asking):
    fell(asking)
    assert asking.ask("preview_rest", days=1)["at_risk"] == [
        {"character": "sam", "peril": "no_first_aid", "chance": 0.5}
    ]
    asking.do("rest", characters=["sam"], days=1, healing="30")
    asking.answer("luck", "roll", roll=[99])
    asking.answer("death", "spared")
    assert (asking.sheet("sam")["condition"], asking.wounds("sam"), asking.prompts()) == ("fine", {}, [])


@pytest.fixture
def armed(table):
    table.edit("sam", weapons=[COLT | {"damage": "2d6+1d10+1"}, KNIFE])
    table.configure(player_dice=True)
    return table


def test_damage_dice_are_typed_with_the_shot_in_the_formulas_order_and_a_zero_is_the_highest(armed):
    wound = armed.shoot(10, by=ANA, target="vera", damage_roll=[2, 5, 0]).to(BEA).one("wounded")
    assert (wound["amount"], wound["supplied"]) == (18, True)
    assert wound["dice"] == [{"sides": 6, "faces": [2, 5]}, {"sides": 10, "faces": [10]}]


def test_damage_dice_typed_with_a_strike_stay_sealed_until_the_defence(armed):
    declared = armed.do("strike", "sam", by=ANA, target="vera", weapon="knife", roll=[10], damage_roll=[4])
    assert "damage_roll" not in str([declared.to(BEA).events, armed.view(BEA)])
    assert armed.answer("defence", "none", by=BEA).one("wounded")["amount"] == 4 + 6


@pytest.mark.parametrize("faces", [[2, 5], [2, 5, 3, 3], [7, 5, 3]])
@pytest.mark.parametrize("dry", [False, True])
def test_the_wrong_damage_dice_are_refused_alike_before_a_hit_a_miss_or_a_click(armed, faces, dry):
    armed.do("set_counter", "sam", weapon="colt", dry=dry)
    for roll in ([10], [99]):
        refusal = armed.refusal("shoot", "sam", by=ANA, weapon="colt", target="thug", roll=roll, damage_roll=faces)
        assert (refusal.field, refusal.cause) == ("damage_roll", "bad_faces")


def test_a_player_types_damage_only_at_a_table_with_physical_dice(table):
    assert table.refused("strike", "sam", by=ANA, target="thug", weapon="knife", damage_roll=[6]) == "forbidden"


def test_of_several_victims_the_first_takes_the_shots_dice_and_the_gm_types_or_rolls_the_rest(armed):
    targets = ["thug", "vera", armed.do("copy_character", "thug").one("character_saved")["character"]]
    armed.shoot(10, target="thug", also=targets[1:], damage_roll=[1, 1, 1])
    (prompt,) = armed.prompts()
    wrong = armed.refusal("answer", prompt=prompt["id"], choice="hit", targets=targets, damage_rolls={"vera": [1]})
    assert (wrong.field, wrong.cause) == ("damage_rolls", "bad_faces")
    entry = armed.answer("spread", "hit", targets=targets, damage_rolls={"vera": [2, 2, 2]}, dice=[3, 3, 3])
    assert [(wound["amount"], "supplied" in wound) for wound in entry.all("wounded")] == [
        (4, True),
        (7, True),
        (10, False),
    ]
