"""H29: a tail or a chase."""

import pytest

from tests.rules.cast import hardboiled_table, sombra_table
from tests.rules.harness import ANA, BEA, GM, OBSERVER, wire

PLAYERS = (ANA, BEA, OBSERVER)
CLOSER, FURTHER, LEVEL = [30, 99], [99, 30], [99, 99]


@pytest.fixture
def table():
    return hardboiled_table()


def start(table, pursuer="sam", quarry="thug", trait="dexterity", **fields):
    return next(iter(table.do("start_contest", pursuer, opponent=quarry, trait=trait, **fields).changes["contests"]))


def standing(table, by=GM):
    return [(each["gap"], each["rounds"], each.get("winner")) for each in table.view(by).get("contests", {}).values()]


@pytest.mark.parametrize(("dice", "gaps", "winner"), [(CLOSER, [1, 0], "sam"), (FURTHER, [3, 4], "thug")])
def test_h29_each_round_moves_the_gap_until_an_end_says_who_won(table, dice, gaps, winner):
    contest, sheets = start(table), table.state.characters
    assert table.do("roll_contest", contest=contest, dice=LEVEL).one("contest_moved")["step"] == 0
    first, last = (table.do("roll_contest", contest=contest, dice=dice).to(OBSERVER) for _ in gaps)
    assert first.types == ["rolled", "rolled", "contest_moved"]
    assert [each.one("contest_moved")["gap"] for each in (first, last)] == gaps
    assert last.one("contest_ended")["winner"] == winner
    assert standing(table, OBSERVER) == [(gaps[-1], 3, winner)]
    assert (table.state.characters, table.state.clock) == (sheets, 0)
    assert table.refused("roll_contest", contest=contest) == "stale"
    assert table.do("end_contest", contest=contest).to(ANA).types == []
    assert standing(table, ANA) == []


def test_h29_sombra_goes_by_its_own_grades_and_takes_dice_from_the_table():
    table = sombra_table()
    contest = start(table, trait="pelea", opponent_trait="PISTOLA", length=6, gap=1)
    entry = table.do("roll_contest", contest=contest, roll=[3, 4, 5], opponent_roll=[9, 9, 8])
    assert [roll["trait"] for roll in entry.all("rolled")] == ["Pelea", "Pistola"]
    assert standing(table) == [(0, 1, "sam")]
    assert table.refusal("roll_contest", contest=contest, opponent_roll=[50]).cause == "bad_faces"


def test_h29_someone_untrained_rolls_from_their_best_attribute(table):
    entry = table.do("roll_contest", contest=start(table, "vera", "sam", "perception"), dice=LEVEL)
    assert [(roll["target"], roll.get("untrained")) for roll in entry.all("rolled")] == [(55, None), (7, "dexterity")]


def test_a_round_is_undone_and_repeated_with_the_same_dice(table):
    contest = start(table)
    rolled = table.do("roll_contest", contest=contest, dice=[75, 99])
    table.do("undo")
    assert standing(table, ANA) == [(2, 0, None)]
    table.do("repeat", seq=rolled.seq, modifiers={"sam": 10})
    assert standing(table, ANA) == [(1, 1, None)]


@pytest.mark.parametrize("side", ["sam", "thug"])
def test_a_contest_goes_with_a_deleted_side_and_comes_back_with_them(table, side):
    contest = start(table)
    assert "winner" not in table.do("delete_character", side).to(BEA).one("contest_ended")
    assert (standing(table), table.refused("roll_contest", contest=contest)) == ([], "stale")
    table.do("undo")
    assert standing(table, BEA) == [(2, 0, None)]


def test_what_could_not_be_played_is_refused_at_the_start(table):
    chase = {"opponent": "thug", "trait": "dexterity"}
    assert table.refusal("start_contest", "thug", **chase).field == "opponent"
    assert table.refusal("start_contest", "sam", **chase, gap=4).field == "gap"
    assert table.refusal("start_contest", "sam", **chase, opponent_trait="Juggling").character == "thug"
    for _ in range(10):
        contest = start(table)
    assert table.refused("start_contest", "sam", **chase) == "too_many"
    table.do("set_wounds", "thug", dead=True)
    assert table.refused("roll_contest", contest=contest) == "incapacitated"


@pytest.mark.parametrize("sides", [("sam", "thug"), ("thug", "sam")])
@pytest.mark.parametrize(("make", "trait"), [(hardboiled_table, "dexterity"), (sombra_table, "Pelea")])
def test_twin_tables_with_and_without_a_hidden_sides_contest_tell_players_the_same(make, trait, sides):
    plain = make()
    plain.edit("thug", hidden=True)
    twin = plain.fork()

    def unnoticed(entry):
        for player in PLAYERS:
            assert (wire(entry.to(player).story), entry.to(player).changes) == ({}, {})
            assert twin.view(player) == plain.view(player)

    unnoticed(twin.do("start_contest", sides[0], opponent=sides[1], trait=trait))
    (contest,) = twin.state.contests
    while not twin.state.contests[contest].winner:
        unnoticed(twin.do("roll_contest", contest=contest))
    for kind, fields in ("undo", {}), ("end_contest", {"contest": contest}), ("undo", {}):
        unnoticed(twin.do(kind, **fields))
    unnoticed(twin.do("delete_character", "thug"))


def test_the_track_comes_into_sight_with_its_hidden_side(table):
    table.edit("thug", hidden=True)
    contest = start(table)
    table.do("roll_contest", contest=contest, dice=CLOSER)
    assert table.edit("thug", hidden=False).to(ANA).changes["contests"][contest]["gap"] == 1
    assert table.edit("thug", hidden=True).to(ANA).changes["contests"] == {contest: None}
