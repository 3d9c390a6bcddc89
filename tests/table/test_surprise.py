"""What someone who watches the table can foretell of a click."""

from itertools import product

import pytest

from recamara.table import new_state
from tests.rules.cast import SAM, THUG
from tests.rules.harness import ANA, OBSERVER, Table, wire

MISSES = range(76, 101)
PAIRS = list(product(range(1, 11), repeat=2))


def shot(table, face, pair):
    """Sam's shot, on a copy of the table, which throws `pair` next if it throws anything."""
    table = table.fork()
    table.dice.push(face, *pair)
    return table, table.send({"type": "shoot", "character": "sam", "weapon": "colt"}, ANA)


def test_in_hardboiled_every_miss_is_as_likely_to_be_followed_by_a_click():
    def then_clicks(face, pair):
        return shot(table, face, pair)[0].fork().shoot().types == ["clicked"]

    table = Table("hardboiled", SAM)
    clicks = {face: sum(then_clicks(face, pair) for pair in PAIRS) for face in MISSES}
    assert clicks == dict.fromkeys(MISSES, 21)


@pytest.mark.parametrize("viewer", [ANA, OBSERVER], ids=["shooter", "observer"])
def test_in_hardboiled_nothing_sent_after_a_miss_tells_whether_the_gun_is_dry(viewer):
    def learnt(table, entry):
        odds = viewer is ANA and table.odds("shoot", "sam", weapon="colt", target="thug", by=ANA)
        return wire(entry.to(viewer).story), entry.to(viewer).changes, table.view(viewer), odds

    table = Table("hardboiled", SAM, THUG)
    loaded, dry, last = (shot(table, 88, pair) for pair in [(1, 2), (9, 8), (9, 9)])
    assert [each.counter()["dry"] for each, _ in (loaded, dry, last)] == [False, True, True]
    assert learnt(*loaded) == learnt(*dry) == learnt(*last)


@pytest.mark.parametrize(("game", "dice"), [("hardboiled", "secret"), ("sombra", "roll")])
def test_a_client_is_told_each_games_own_default(game, dice):
    table = Table(game)
    assert table.view(OBSERVER)["settings"]["ammo_dice"] == dice
    assert table.ask("rulebook")["default_settings"] == wire(new_state(game).settings)


def test_configure_changes_only_what_it_is_given():
    table = Table("hardboiled")
    table.configure(ammo_visibility="table")
    assert table.view()["settings"]["ammo_dice"] == "secret"
