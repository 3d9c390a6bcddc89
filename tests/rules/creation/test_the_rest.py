"""Leaving the rest to the dice, with a step half taken."""

import random

import pytest

from recamara.games.hardboiled.book import BOOK
from recamara.testing import ScriptedDice
from tests.rules.creation.maker import Maker


def qualified(seed=0):
    maker = Maker()
    maker.table.dice = ScriptedDice(seed=seed)
    return maker.start().set_attributes(**dict.fromkeys(BOOK.attributes, 90))


def some(mapping, chance):
    return {key: value for key, value in mapping.items() if chance.random() < 0.5}


@pytest.mark.parametrize("profession", BOOK.professions)
def test_any_part_of_any_step_is_kept_and_the_rest_is_filled_in(profession):
    chance = random.Random(profession)
    maker = qualified(chance.randrange(1000))
    started = maker.table.state
    assert maker.do("complete_creation", profession=profession).table.state.creations["ana"].profession == profession

    maker.table.state = started
    chosen = maker.choose(profession).table.state
    skills = some(maker.placing(), chance)
    whole = maker.do("complete_creation", skills=skills).view
    assert whole["placed"].items() >= skills.items()

    maker.table.state = chosen
    placed = maker.do("place_skills", skills=whole["placed"]).table.state
    points = {"insight": {"riding": 1}, "charisma": some(whole["spent"]["charisma"], chance)}
    points["charisma"].pop("riding", None)
    spent = maker.do("complete_creation", points=points).view["spent"]
    assert all(spent[pool][skill] >= share for pool in points for skill, share in points[pool].items())
    assert [sum(spent[pool["id"]].values()) for pool in maker.offer["pools"]] == [
        pool["points"] for pool in maker.offer["pools"]
    ]

    maker.table.state = placed
    talents = [talent for talent in whole["picked"] if chance.random() < 0.5]
    maker.do("spend_points", points=whole["spent"]).do("complete_creation", talents=talents)
    assert maker.view["picked"][: len(talents)] == talents
    assert (len(maker.view["picked"]), maker.view["spent"]) == (len(whole["picked"]), whole["spent"])


def test_an_earlier_step_may_be_changed_on_the_way():
    maker = qualified().choose("lawyer", [10, 40, 60, 95]).place().spend(insight={"riding": 5})
    maker.do("complete_creation", skills={"Presencia": 55}, points={"insight": {"riding": 5}}, talents=["Derecho"])
    assert (maker.view["placed"]["presence"], maker.view["picked"][0]) == (55, "law")
    assert maker.view["spent"]["insight"]["riding"] >= 5


@pytest.mark.parametrize(
    ("chosen", "refusal"),
    [
        ({"skills": {"presence": 99}}, ("skills", "not_as_rolled")),
        ({"skills": {"presence": 55, "academics": 55}}, ("skills", "not_as_rolled")),
        ({"skills": {"riding": 55}}, ("skills", "not_offered")),
        ({"points": {"insight": {"riding": 999}}}, ("points", "overspent")),
        ({"points": {"vigor": {"riding": 1}}}, ("points", "not_offered")),
        ({"talents": ["ballistics"]}, ("talents", "not_offered")),
    ],
)
def test_an_illegal_choice_is_refused_as_at_its_own_step(chosen, refusal):
    maker = qualified().choose("lawyer", [10, 40, 60, 95]).place().spend()
    assert maker.refused("complete_creation", **chosen)[:2] == refusal


def test_a_refusal_cannot_be_used_to_roll_until_the_dice_are_good():
    maker = qualified()
    early = maker.refused("place_skills", skills={})
    maker.table.dice.push(95, 95, 95, 95)
    assert maker.refused("complete_creation", profession="lawyer", skills={"presence": 95}) == early
    assert maker.choose("lawyer").refused("complete_creation", profession="lawyer") == early
