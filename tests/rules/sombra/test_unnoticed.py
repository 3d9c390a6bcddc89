"""Apparent hit points (S15)."""

import pytest

from tests.rules.cast import hardboiled_table
from tests.rules.harness import ANA, BEA, OBSERVER
from tests.rules.sombra.squad import EVERY_ROLL, succeeds
from tests.rules.sombra.ward import first_aid, hit, located, tallies, ward

PLAYERS = (ANA, BEA, OBSERVER)


@pytest.fixture(params=[(), ("located_wounds",)], ids=["one pool", "located wounds"])
def table(request):
    return ward(extras=request.param)


def poison(table, points):
    return table.do("adjust_hp", "sam", amount=-points, unnoticed=True)


def figures(table):
    """Apparent and true."""
    apparent = table.sheet("sam", ANA)["hp"]
    return apparent, table.wounds("sam").get("true_hp", apparent)


def is_secret(entry):
    return all((entry.to(each).events, entry.to(each).changes) == ([], {}) for each in PLAYERS)


def test_s15_unnoticed_harm_is_points_only_and_the_gm_alone_sees_both_figures(table):
    views = [table.view(each) for each in PLAYERS]
    entry = poison(table, 30)
    assert is_secret(entry)
    assert [table.view(each) for each in PLAYERS] == views
    table.do("advance_clock", minutes=600)
    assert (figures(table), table.wounds("sam"), entry.one("hp_unnoticed")["amount"]) == (
        (50, 20),
        {"true_hp": 20},
        -30,
    )


def test_s15_the_roll_to_resist_it_is_blind_whatever_it_throws(table):
    for faces in EVERY_ROLL:
        trial = table.fork()
        fields = {"damage": "9", "resist": "Nadar", "resisted_damage": "2", "text": "Venom", "unnoticed": True}
        assert is_secret(trial.do("harm", characters=["sam"], dice=faces, **fields))
        assert figures(trial) == (50, 48 if succeeds(faces, 15) else 41)


def test_s15_first_aid_finds_it_on_just_the_rolls_that_succeed(table):
    poison(table, 8)
    for faces in EVERY_ROLL:
        trial = table.fork()
        told = first_aid(trial, faces).to(BEA).events[-1]
        assert figures(trial) == ((42, 42) if succeeds(faces, 16) else (50, 42))
        assert told["type"] == ("harm_noticed" if succeeds(faces, 16) else "aided")


def test_s15_the_gm_reveals_it_and_then_it_is_harm_like_any_other():
    table = ward()
    assert table.refused("reveal_harm", "sam") == "stale"
    poison(table, 20)
    assert tallies(table) == (0, 0)
    entry = table.do("reveal_harm", "sam")
    assert entry.to(BEA).events == [{"type": "harm_noticed", "character": "sam", "amount": 20}]
    assert (entry.to(ANA).one("harm_noticed")["hp"], tallies(table), located(table)) == (30, (20, 20), [])


@pytest.mark.parametrize(
    "last_point",
    [
        lambda table: poison(table, 1),
        lambda table: table.do("adjust_hp", "sam", amount=-1),
        lambda table: table.do("harm", characters=["sam"], damage="1"),
        lambda table: hit(table, 1, "legs"),
        lambda table: hit(table, 1, "legs", deals="blows"),
        lambda table: table.edit("sam", hp=49),
        lambda table: table.edit("sam", max_hp=49),
    ],
)
def test_s15_it_shows_when_the_true_figure_puts_them_down(table, last_point):
    assert is_secret(poison(table, 49))
    assert "harm_noticed" in last_point(table).to(ANA).types
    assert (figures(table), table.sheet("sam", BEA)["condition"]) == ((0, 0), "down")


def test_s15_bleeding_can_be_what_puts_them_down():
    table = ward()
    hit(table, 7, "legs")
    poison(table, 41)
    assert "harm_noticed" not in table.do("advance_clock", minutes=1).types
    assert "harm_noticed" in table.do("advance_clock", minutes=1).types
    assert (tallies(table), len(table.prompts("death"))) == ((50, 50), 1)


def test_s15_one_who_is_down_already_finds_out_when_it_keeps_them_down(table):
    hit(table, 50, "legs", deals="blows")
    assert is_secret(poison(table, 60))
    assert table.prompts() == []
    table.do("adjust_hp", "sam", amount=5)
    assert (figures(table), table.sheet("sam")["condition"]) == ((-55, -55), "down")


def test_s15_healing_mends_noticed_harm_only(table):
    table.do("adjust_hp", "sam", amount=-4)
    poison(table, 10)
    assert table.do("adjust_hp", "sam", amount=12).to(ANA).one("hp_adjusted")["amount"] == 4
    assert figures(table) == (50, 40)


def test_s15_unnoticed_healing_takes_back_unnoticed_harm_only(table):
    table.do("adjust_hp", "sam", amount=-4)
    poison(table, 10)
    assert is_secret(table.do("adjust_hp", "sam", healing="1d20", unnoticed=True, dice=[20]))
    assert figures(table) == (46, 46)


def test_s15_a_sheet_is_edited_as_the_apparent_figure(table):
    poison(table, 10)
    (change,) = table.edit("sam", hp=45).to(ANA).one("character_saved")["changes"]
    assert (change, figures(table)) == ({"field": "hp", "before": "50", "after": "45"}, (45, 35))
    copy = table.do("copy_character", "sam").one("character_saved")["character"]
    assert table.wounds(copy) == {}


def test_s15_undoing_and_repeating_it_are_as_secret(table):
    entry = table.do("harm", characters=["sam"], damage="1d6", resist="Nadar", unnoticed=True, dice=[9, 9, 8, 4])
    assert is_secret(table.do("undo"))
    assert figures(table) == (50, 50)
    assert is_secret(table.do("repeat", seq=entry.seq))
    assert figures(table) == (50, 46)


def test_s15_harm_that_fells_one_tells_nothing_of_the_others(table):
    entry = table.do("harm", characters=["sam", "vera"], damage="40", text="Gas", unnoticed=True)
    assert {event["character"] for event in entry.to(ANA).events} == {"vera"}
    assert (figures(table), table.sheet("vera", ANA)["condition"]) == ((50, 10), "down")


def test_a_game_without_apparent_hit_points_refuses_them():
    table = hardboiled_table()
    refusals = [
        table.refusal("adjust_hp", "sam", amount=-1, unnoticed=True),
        table.refusal("harm", characters=["sam"], damage="1", unnoticed=True),
        table.refusal("reveal_harm", "sam"),
        table.refusal("treat_wound", "sam", wound=1),
    ]
    assert {refusal.cause for refusal in refusals} == {"not_in_this_game"}
