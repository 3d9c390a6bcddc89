"""H6: a player who leads a group check is asked for the deciding roll."""

import pytest

from tests.rules.harness import ANA, BEA


@pytest.fixture
def waiting(table):
    """Sam leads at -5, and Vera has been asked to help."""
    table.configure(player_dice=True)
    table.do("group_check", "sam", trait="persuasion", modifier=-5, helpers=[{"character": "vera"}])
    return table


def purposes(entry):
    return [roll["purpose"] for roll in entry.all("rolled")]


def test_h6_a_leading_player_is_asked_after_the_helpers(waiting):
    assert waiting.prompts("roll") == []
    assert purposes(waiting.answer("help", "roll", by=BEA, roll=[1])) == ["help"]
    (asked,) = waiting.prompts(by=ANA)
    assert (asked["kind"], asked["modifier"], asked["may_type_dice"]) == ("roll", 5, True)
    assert waiting.odds("answer", by=ANA, prompt=asked["id"], choice="roll")["success"] == 0.5
    entry = waiting.answer("roll", "roll", by=ANA, roll=[50])
    assert (purposes(entry), entry.roll["faces"], entry.roll["success"]) == (["group"], [50], True)
    assert (entry.modifiers, waiting.prompts()) == ({"modifier": -5, "helpers": 10}, [])


def test_h6_rolling_for_the_absent_helpers_leaves_the_leader_their_roll(waiting):
    (group,) = waiting.prompts("group")
    assert purposes(waiting.answer("group", "finish", modifier=20, dice=[99])) == ["help"]
    assert waiting.refused("answer", prompt=group["id"], choice="finish") == "unknown_prompt"
    assert waiting.answer("roll", "roll", by=ANA).roll["target"] == 45 - 5 + 20 - 10


def test_h6_a_leader_is_asked_though_no_helper_is(table):
    entry = table.do("group_check", "sam", trait="persuasion", helpers=[{"character": "thug"}], dice=[1])
    assert purposes(entry) == ["help"]
    assert table.answer("roll", "roll", by=ANA).roll["target"] == 55


def test_h6_nobody_is_asked_for_a_die_that_the_gm_has_given(table):
    for leader in "sam", "thug":
        table.do("group_check", leader, trait="persuasion", helpers=[{"character": "vera"}], roll=[33])
        assert table.answer("help", "decline", by=BEA).roll["faces"] == [33]
        assert table.prompts() == []


def test_h6_the_last_helpers_answer_leaves_the_gm_the_roll_of_a_leader_with_no_player(table):
    table.do("group_check", "thug", trait="persuasion", helpers=[{"character": "vera"}])
    (group,) = table.prompts("group")
    assert purposes(table.answer("help", "roll", by=BEA, dice=[1])) == ["help"]
    (asked,) = table.prompts()
    assert (asked["character"], asked["follows"], table.prompts(by=BEA)) == ("thug", group["id"], [])
    entry = table.answer("roll", "roll", roll=[61])
    assert (entry.roll["faces"], entry.modifiers) == ([61], {"helpers": 10})


def test_h6_a_gm_who_rolls_for_the_absent_helpers_rolls_for_a_leader_with_no_player_too(table):
    table.do("group_check", "thug", trait="persuasion", helpers=[{"character": "vera"}])
    assert purposes(table.answer("group", "finish", dice=[1, 2])) == ["help", "group"]


def test_h6_the_deciding_roll_falls_with_its_leader_and_is_undone_and_repeated_like_any(waiting):
    waiting.answer("help", "decline", by=BEA)
    fallen = waiting.fork()
    fallen.do("set_wounds", "sam", unconscious=True)
    assert fallen.prompts() == []
    seq = waiting.answer("roll", "roll", by=ANA, dice=[44]).seq
    waiting.do("undo")
    again = waiting.do("repeat", seq=seq, modifiers={"sam": 10}).roll
    assert (again["faces"], again["target"]) == ([44], 55)
