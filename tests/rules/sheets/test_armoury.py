"""Stocking the armoury, by form and with the starter set."""

import pytest

from recamara.games import GAMES
from recamara_protocol.commands import MAX_STOCKED
from tests.rules.cast import hardboiled_table
from tests.rules.harness import ANA, GM, OBSERVER, Table

COLT = {"name": "Colt .45", "damage": "2d10", "capacity": 7, "point_blank": 3, "range": 20}
COSH = {"name": "Porra", "damage": "1d6"}


@pytest.fixture
def table():
    return hardboiled_table()


def typed(weapon):
    return {field: value for field, value in weapon.items() if value}


def stock(table, viewer=GM):
    return {each["weapon"]["name"]: each for each in table.view(viewer).get("armoury", {}).values()}


def test_a_weapon_replaces_the_one_of_its_name_however_that_is_typed(table):
    table.do("stock_weapons", weapons=[COLT, COSH])
    entry = table.do("stock_weapons", weapons=[COLT | {"name": " colt  45", "range": "50 ft"}])
    assert (entry.one("armoury_changed")["replaced"], len(entry.changes["armoury"])) == (1, 1)
    assert [*stock(table)] == ["colt 45", "Porra"]
    table.do("undo")
    assert typed(stock(table)["Colt .45"]["weapon"]) == COLT


@pytest.mark.parametrize(
    ("weapons", "field", "cause"),
    [
        ([COSH, COLT | {"name": "Star", "damage": "2d"}], "weapons[1].damage", "bad_formula"),
        ([COSH, COSH | {"name": "PORRA"}], "weapons[1].name", "duplicate"),
        ([COLT | {"id": "another"}], "weapons[0].name", "duplicate"),
    ],
)
def test_a_weapon_that_makes_no_sense_is_refused_by_field(table, weapons, field, cause):
    table.do("stock_weapons", weapons=[COLT])
    refusal = table.refusal("stock_weapons", weapons=weapons)
    assert (refusal.field, refusal.cause) == (field, cause)


def test_it_holds_so_many(table):
    table.do("stock_weapons", weapons=[COSH | {"name": f"Porra {number}"} for number in range(MAX_STOCKED)])
    assert table.refused("stock_weapons", weapons=[COLT]) == "too_many"
    assert table.do("stock_weapons", weapons=[COLT | {"name": "Porra 7"}]).one("armoury_changed")["replaced"] == 1


def test_players_see_the_catalogue_but_for_what_the_gm_hides(table):
    table.do("stock_weapons", weapons=[COSH])
    for entry in table.do("stock_weapons", weapons=[COLT], hidden=True), table.do("stock_weapons", weapons=[COLT]):
        assert (entry.to(ANA).events, entry.to(ANA).changes) == ([], {})
    assert [*stock(table, ANA)] == [*stock(table, OBSERVER)] == ["Porra"]
    table.do("stock_weapons", weapons=[COLT], hidden=False)
    assert [*stock(table, ANA)] == ["Porra", "Colt .45"]


def test_taking_a_weapon_out_leaves_the_sheets_alone(table):
    table.do("stock_weapons", weapons=[COLT])
    stocked = stock(table)["Colt .45"]
    table.edit("sam", weapons=[stocked["weapon"]])
    assert table.do("unstock_weapons", stocked=[stocked["id"]]).changes == {"armoury": {stocked["id"]: None}}
    assert table.weapon("sam", "colt-45")["capacity"] == 7
    assert table.refusal("unstock_weapons", stocked=[stocked["id"]]).cause == "unknown_name"


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_set_is_marked_as_made_up_until_its_figures_are_changed(game):
    table = Table(game)
    table.do("stock_weapons", weapons=[COSH])
    table.do("stock_samples", language="es")
    assert [name for name, each in stock(table).items() if not each.get("made_up")] == ["Porra"]
    assert table.do("stock_samples", language="en").changes == {}
    renamed, retyped = [*stock(table).values()][1:3]
    changed = [renamed["weapon"] | {"id": renamed["id"], "name": "Otra"}, retyped["weapon"] | {"damage": "9"}]
    table.do("stock_weapons", weapons=changed)
    assert [each.get("made_up", False) for each in stock(table).values()][:3] == [False, True, False]
