"""G3: however the order changes, nobody loses a turn or has two."""

from collections import Counter
from random import Random

import pytest

from tests.rules.cast import THUG, attributes, hardboiled_table, sombra_table
from tests.rules.harness import ANA


def turns(table, count):
    """This turn and those that follow it."""
    taken = [table.turn()]
    for _ in range(count - 1):
        table.do("next_turn")
        taken.append(table.turn())
    return taken


@pytest.fixture(params=[hardboiled_table, sombra_table])
def any_fight(request):
    table = request.param()
    table.do("start_encounter", characters=["sam", "vera", "thug"])
    return table


def test_g3_whoever_is_moved_last_on_their_turn_acts_after_the_rest(any_fight):
    entry = any_fight.do("reorder_encounter", order=["vera", "thug", "sam"])
    assert turns(any_fight, 4) == [(1, "vera"), (1, "thug"), (1, "sam"), (2, "vera")]
    assert entry.to(ANA).one("turn_started")["character"] == "vera"


def test_g3_one_who_has_acted_gets_no_second_turn_by_being_moved_down(any_fight):
    any_fight.do("next_turn")
    assert "turn_started" not in any_fight.do("reorder_encounter", order=["vera", "sam", "thug"]).types
    assert turns(any_fight, 3) == [(1, "vera"), (1, "thug"), (2, "vera")]


def test_g3_one_who_is_interrupted_goes_on_with_the_actions_that_they_had_left(fight):
    fight.do("act", "sam", action="disengage")
    fight.do("reorder_encounter", order=["thug", "sam", "vera"])
    assert turns(fight, 2) == [(1, "thug"), (1, "sam")]
    assert fight.sheet("sam")["actions_left"] == {"total": 1, "complex": 0}


def test_g3_the_surprised_and_the_unconscious_are_still_passed_over(table):
    table.do("start_encounter", characters=["sam", "vera", "thug"], surprised=["thug"])
    table.do("set_wounds", "vera", unconscious=True)
    table.do("reorder_encounter", order=["thug", "vera", "sam"])
    assert turns(table, 2) == [(1, "sam"), (2, "thug")]


def test_g3_leaving_and_joining_again_gives_no_second_turn(fight):
    fight.do("reorder_encounter", order=["thug", "sam", "vera"])
    fight.do("leave_encounter", "thug")
    fight.do("join_encounter", characters=["thug"])
    assert turns(fight, 3) == [(1, "sam"), (1, "vera"), (2, "sam")]


def test_g3_stepping_back_goes_to_whoever_really_acted_last(fight):
    fight.do("next_turn")
    fight.do("reorder_encounter", order=["vera", "thug", "sam"])
    fight.do("previous_turn")
    assert turns(fight, 4) == [(1, "sam"), (1, "vera"), (1, "thug"), (2, "vera")]


def test_g3_undoing_a_reordering_gives_the_turn_back(fight):
    fight.do("reorder_encounter", order=["vera", "thug", "sam"])
    fight.do("undo")
    assert turns(fight, 4) == [(1, "sam"), (1, "vera"), (1, "thug"), (2, "sam")]


@pytest.mark.parametrize("seed", range(25))
def test_g3_everyone_able_to_act_since_the_round_began_has_one_turn_in_it(seed):
    random, table = Random(seed), hardboiled_table()
    for n in range(3):
        table.do(
            "put_character", THUG | {"id": f"extra-{n}", "attributes": attributes(dexterity=random.randint(1, 99))}
        )
    cast = sorted(table.state.characters)
    table.do("start_encounter", characters=cast)
    number, owed, had, asleep = 1, set(cast), Counter(), set()
    while number < 6:
        order, current = list(table.state.encounter.order), table.state.encounter.current
        someone = random.choice(cast)
        match random.choice(["next", "next", "reorder", "reorder", "come or go", "sleep or wake"]):
            case "next":
                had.update([current] if current else [])
                table.do("next_turn")
            case "reorder":
                table.do("reorder_encounter", order=random.sample(order, len(order)))
            case "come or go" if someone in order:
                had.update([current] if current == someone else [])
                owed.discard(someone)
                table.do("leave_encounter", someone)
            case "come or go":
                table.do("join_encounter", characters=[someone])
            case _:
                asleep ^= {someone}
                owed.discard(someone)
                table.do("set_wounds", someone, unconscious=someone in asleep)
        if table.turn()[0] > number:
            assert owed <= had.keys(), "someone lost a turn"
            assert max(had.values(), default=1) == 1, "someone had two"
            number, owed, had = table.turn()[0], set(table.state.encounter.order) - asleep, Counter()


def test_changing_the_round_is_one_entry_that_does_what_ending_each_turn_would(fight):
    fight.do("aim", "sam", target="thug")
    fight.do("adjust_hp", "vera", amount=-25)
    for number in (1, 2):
        by_turns = fight.fork()
        by_turns.skip_to(number + 1, "sam")
        assert fight.do("change_round", round=number).types == ["round_started", "turn_started"]
        assert fight.state == by_turns.state
    assert fight.refused("change_round", round=2) == "stale"
    fight.do("undo")
    assert fight.turn() == (2, "sam")


def test_changing_the_round_back_stops_at_the_last_turn_before_it_or_at_the_very_first(fight):
    fight.skip_to(2, "thug")
    assert fight.do("change_round", round=2, back=True).one("turn_started")["rewound"]
    assert fight.turn() == (1, "thug")
    fight.do("change_round", round=1, back=True)
    assert fight.turn() == (1, "sam")
    assert fight.refused("change_round", round=1, back=True) == "stale"


@pytest.mark.parametrize("missed", ["late", "asleep"])
def test_g3_a_reordering_does_not_hand_the_turn_to_one_whose_place_has_gone_by(table, missed):
    for name, dexterity in (("quick", 99), ("slow", 1)):
        table.do("put_character", THUG | {"id": name, "attributes": attributes(dexterity=dexterity)})
    table.do("set_wounds", "quick", unconscious=missed == "asleep")
    table.do("start_encounter", characters=["sam", "vera", "thug", "slow"] + ["quick"] * (missed == "asleep"))
    table.do("next_turn")
    table.do("join_encounter", characters=["quick"])
    table.do("set_wounds", "quick", unconscious=False)
    moved_down = table.fork()
    assert "turn_started" not in table.do("reorder_encounter", order=["quick", "sam", "vera", "slow", "thug"]).types
    assert turns(table, 4) == [(1, "vera"), (1, "slow"), (1, "thug"), (2, "quick")]
    moved_down.do("reorder_encounter", order=["sam", "vera", "quick", "thug", "slow"])
    assert turns(moved_down, 2) == [(1, "vera"), (1, "quick")]
