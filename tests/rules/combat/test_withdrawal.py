"""A prompt whose cause is gone is withdrawn."""

import pytest

from tests.rules.harness import ANA, BEA


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("set_wounds", {"character": "sam", "dead": True}),
        ("set_wounds", {"character": "sam", "unconscious": True}),
        ("adjust_hp", {"character": "sam", "amount": -50}),
        ("set_wounds", {"character": "vera", "dead": True}),
        ("delete_character", {"character": "sam"}),
        ("leave_encounter", {"character": "sam"}),
        ("end_encounter", {}),
        ("start_encounter", {"characters": ["sam", "vera"], "force": True}),
    ],
)
def test_a_blow_that_can_no_longer_land_is_withdrawn_until_that_is_undone(fight, kind, fields):
    fight.do("strike", "sam", target="vera")
    entry = fight.do(kind, **fields)
    assert fight.prompts("defence") == []
    told = entry.to(BEA).one("prompt_dismissed")
    assert (told["character"], told["kind"], told["withdrawn"]) == ("vera", "defence", True)
    fight.do("undo")
    assert len(fight.prompts("defence")) == 1


def test_a_blow_is_withdrawn_when_the_attacker_goes_down_in_any_game(sombra):
    sombra.do("strike", "sam", target="vera", weapon="knife")
    sombra.do("adjust_hp", "sam", amount=-50)
    assert sombra.prompts() == []


def test_a_blow_outside_a_fight_outlasts_it(table):
    table.do("start_encounter", characters=["thug"])
    table.do("strike", "sam", target="vera")
    table.do("end_encounter")
    assert len(table.prompts("defence")) == 1


def test_a_blow_that_the_gm_forced_from_the_unconscious_stands(table):
    table.do("set_wounds", "sam", unconscious=True)
    table.do("strike", "sam", target="vera", force=True)
    table.do("adjust_hp", "sam", amount=-1)
    assert len(table.prompts("defence")) == 1


def test_a_challenge_falls_with_the_challenger(table):
    table.do("opposed_check", "sam", trait="persuasion", opponent="vera", by=ANA)
    table.do("set_wounds", "sam", unconscious=True)
    assert table.prompts() == []


def test_the_dead_are_asked_nothing(table):
    table.do("ask_roll", characters=["sam", "vera"], trait="luck")
    table.do("search", "sam", text="The desk")
    table.do("set_wounds", "sam", dead=True)
    assert [prompt["character"] for prompt in table.prompts()] == ["vera"]


def test_a_group_check_falls_with_its_leader(table):
    table.do("group_check", "sam", trait="persuasion", helpers=[{"character": "vera"}])
    entry = table.do("set_wounds", "sam", unconscious=True)
    assert (table.prompts(), entry.all("rolled")) == ([], [])
    assert entry.to(BEA).one("prompt_dismissed")["withdrawn"]


def test_a_leader_does_not_wait_for_a_dead_helper(table):
    table.do("group_check", "sam", trait="persuasion", helpers=[{"character": "vera"}])
    table.do("set_wounds", "vera", dead=True)
    assert table.answer("roll", "roll").roll["purpose"] == "group"


def test_a_bullet_flies_on_when_its_shooter_dies_but_not_when_nobody_is_left_in_its_way(table):
    table.shoot(76, target="vera", bystanders=["thug"])
    table.do("set_wounds", "sam", dead=True)
    assert len(table.prompts("stray")) == 1
    table.do("delete_character", "thug")
    assert table.prompts() == []
