"""One roll for the whole party: for a clue, or in secret."""

import pytest

from tests.rules.cast import hardboiled_table, sombra_table
from tests.rules.harness import ANA, BEA, OBSERVER, wire

PLAYERS = (ANA, BEA, OBSERVER)
PARTY = {"characters": ["sam", "vera"], "trait": "persuasion"}


def with_a_clue(table):
    table.do("write_clue", clue="napkin", title="The napkin", markdown="Pier 9")
    return table


@pytest.fixture
def table():
    return with_a_clue(hardboiled_table())


def passed_over(entry):
    return {event["character"]: event["reason"] for event in entry.all("passed_over")}


def test_h7_whoever_passes_gets_the_clue_and_nobody_else_hears_of_it(table):
    table.do("ask_roll", **PARTY, clue="napkin")
    assert table.answer("roll", "roll", about="sam", by=ANA, dice=[90]).types == ["rolled"]
    passed = table.answer("roll", "roll", about="vera", by=BEA, dice=[10])
    assert passed.to(BEA).one("clue_found")["text"] == "Pier 9"
    assert passed.to(ANA).types == ["rolled"]
    assert table.state.clues["napkin"].found_by == ["vera"]


@pytest.mark.parametrize("whoever_can", [False, True])
@pytest.mark.parametrize(
    ("make", "trait", "failure"), [(hardboiled_table, "persuasion", [99]), (sombra_table, "Pelea", [9, 9, 8])]
)
def test_twin_tables_tell_a_failed_roll_alike_with_and_without_a_clue(make, trait, failure, whoever_can):
    def told(table, **behind):
        entries = [table.do("ask_roll", characters=["sam", "vera"], trait=trait, whoever_can=whoever_can, **behind)]
        seen = [table.view(player) for player in PLAYERS]
        odds = table.odds("answer", by=ANA, prompt=table.prompts(by=ANA)[0]["id"], choice="roll")
        entries.append(table.answer("roll", "roll", about="sam", by=ANA, dice=failure))
        entries.append(table.do("cancel_prompt", prompt=table.prompts()[0]["id"]))
        entries.append(table.do("undo"))
        assert not entries[1].roll["success"]
        return seen, odds, [(wire(each.to(who).story), each.to(who).changes) for each in entries for who in PLAYERS]

    table = with_a_clue(make())
    assert told(table.fork(), clue="napkin") == told(table.fork())


def test_nobody_is_asked_for_a_clue_that_they_hold_or_are_already_rolling_for(table):
    table.do("give_clue", "sam", clue="napkin")
    asked = table.do("ask_roll", **PARTY, clue="napkin")
    assert (passed_over(asked), asked.to(ANA).types) == ({"sam": "holds_clue"}, [])
    assert table.refusal("ask_roll", **PARTY, clue="napkin").cause == "all_asked"
    assert [prompt["character"] for prompt in table.prompts()] == ["vera"]
    assert table.refused("ask_roll", **PARTY, clue="none") == "unknown_clue"


@pytest.mark.parametrize("meanwhile", ["reveal_clue", "delete_clue"])
def test_a_clue_that_was_shared_or_deleted_meanwhile_leaves_a_plain_roll(table, meanwhile):
    table.do("ask_roll", **PARTY, clue="napkin")
    table.do(meanwhile, clue="napkin")
    assert table.answer("roll", "roll", about="sam", by=ANA, dice=[10]).types == ["rolled"]


def test_whoever_can_asks_the_untrained_and_passes_over_the_fallen(table):
    table.do("set_wounds", "thug", dead=True)
    asked = table.do("ask_roll", characters=["sam", "vera", "thug"], trait="perception", whoever_can=True)
    assert passed_over(asked) == {"thug": "incapacitated"}
    assert table.answer("roll", "roll", about="sam", by=ANA, dice=[50]).roll["untrained"] == "dexterity"


def test_whoever_lacks_a_sombra_skill_is_passed_over():
    table = sombra_table()
    table.edit("vera", skills={"Buscar": 14})
    entry = table.do("secret_roll", characters=["sam", "vera"], trait="buscar", dice=[1, 2, 3])
    assert (passed_over(entry), entry.roll["character"]) == ({"sam": "unknown_trait"}, "vera")
    assert table.refusal("secret_roll", characters=["sam"], trait="buscar").cause == "none_able"


def test_a_secret_roll_tells_the_players_nothing_even_when_undone_and_repeated(table):
    before = table.state
    rolled = table.do("secret_roll", characters=["sam", "vera", "thug"], trait="perception", dice=[5, 60, 1])
    assert [roll["success"] for roll in rolled.all("rolled")] == [True, False, True]
    for entry in rolled, table.do("undo"), table.do("repeat", seq=rolled.seq, modifier=10):
        assert [(entry.to(each).events, entry.to(each).changes) for each in PLAYERS] == [([], {})] * 3
    assert table.state == before
