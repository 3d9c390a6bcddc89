"""H27: a rest lasts its days whatever is asked on the way, and its preview allows for the healing."""

from itertools import product
from random import Random

import pytest

from tests.rules.cast import COLT, attributes, hardboiled_table
from tests.rules.harness import ANA, BEA
from tests.rules.sombra.ward import hit, ward

DAY = 24 * 60


def hp(table, who="sam"):
    return table.state.characters[who].hp


def at_risk(table, days, healing, characters=("sam",)):
    risks = table.ask("preview_rest", days=days, characters=characters, healing=healing)["at_risk"]
    return {risk["character"]: risk["chance"] for risk in risks}


@pytest.fixture
def stopped(table):
    """Sam is at 20 of 50, and three days' rest have stopped at his first Luck check."""
    table.do("adjust_hp", "sam", amount=-30)
    table.do("rest", characters=["sam"], days=3, healing="1")
    assert (table.state.clock, hp(table)) == (25 * 60, 21)
    return table


def test_h27_a_rest_goes_on_after_the_answer(stopped):
    entry = stopped.answer("deadline", "treated")
    assert (stopped.state.clock, hp(stopped)) == (3 * DAY, 23)
    assert (entry.one("clock_advanced")["minutes"], entry.one("rested")["daily"]) == (47 * 60, [1, 1])
    stopped.do("undo")
    assert (stopped.state.clock, hp(stopped)) == (25 * 60, 21)
    stopped.do("repeat", seq=entry.seq)
    assert (stopped.state.clock, hp(stopped)) == (3 * DAY, 23)


def test_h27_minutes_added_meanwhile_pass_after_the_rest(stopped):
    assert stopped.do("advance_clock", minutes=DAY).one("clock_advanced")["waiting"] == 71 * 60
    stopped.do("treat", "sam")
    assert (stopped.state.clock, hp(stopped)) == (4 * DAY, 23)


def test_h27_one_rest_ends_before_another_begins(stopped):
    assert stopped.refused("rest", characters=["sam"], days=2, healing="1") == "rest_under_way"


def test_h27_the_others_rest_on_when_the_one_asked_about_is_deleted(table):
    table.do("adjust_hp", "sam", amount=-30)
    table.do("adjust_hp", "vera", amount=-10)
    table.do("rest", characters=["sam", "vera"], days=3, healing="1")
    table.do("delete_character", "sam")
    assert (table.state.clock, hp(table, "vera")) == (3 * DAY, 33)


def test_h27_a_rest_goes_on_after_someone_bleeds_to_the_maximum():
    table = ward()
    hit(table, 13, "legs")
    table.do("rest", characters=["sam"], days=3, healing="5")
    table.answer("death", "spared")
    assert (table.state.clock, hp(table)) == (3 * DAY, 15)


@pytest.mark.parametrize("choice", ["dies", "spared"])
def test_h27_a_rest_waits_for_one_of_the_gms_own_who_bleeds_to_the_maximum_in_it(choice):
    table = ward()
    hit(table, 13, "legs", "thug")
    assert at_risk(table, 3, "5", ["thug"]) == {"thug": 1}
    table.do("rest", characters=["thug"], days=3, healing="5")
    assert [prompt["character"] for prompt in table.prompts("death")] == ["thug"]
    table.answer("death", choice)
    assert (table.state.clock, hp(table, "thug")) == (3 * DAY, 15 if choice == "spared" else 0)


def test_h27_the_clock_does_not_give_away_someone_hidden_and_the_gm_is_still_asked():
    table = ward()
    hit(table, 13, "legs", "thug")
    table.edit("thug", hidden=True)
    entry = table.do("rest", characters=["thug"], days=3, healing="5")
    assert entry.to(ANA).events == [{"type": "clock_advanced", "minutes": 3 * DAY, "clock": 3 * DAY}]
    assert [prompt["character"] for prompt in table.prompts("death")] == ["thug"]


def test_h27_the_preview_allows_for_the_healing_of_those_who_rest(table):
    table.do("adjust_hp", "sam", amount=-30)
    assert at_risk(table, 3, "10") == {}
    assert at_risk(table, 3, "10", ["vera"]).keys() == {"sam"}


def test_h27_the_preview_leaves_out_one_whose_luck_cannot_fail(table):
    table.edit("sam", attributes=attributes(luck=100))
    table.do("adjust_hp", "sam", amount=-30)
    assert table.ask("preview_rest", days=3)["at_risk"] == []


def test_h27_the_previews_chance_counts_every_roll_of_the_healing(table):
    table.edit("sam", attributes=attributes(luck=99))
    table.do("adjust_hp", "sam", amount=-30)
    deaths = []
    for faces in product(range(1, 5), repeat=4):
        daily = [max(0, 2 * face - 3) for face in faces]
        days_in_danger = next((day for day in range(1, 5) if sum(daily[:day]) >= 6), 4)
        deaths.append(1 - 0.99 ** (24 * (days_in_danger - 1)))
    assert at_risk(table, 4, "2*1d4-3") == {"sam": pytest.approx(sum(deaths) / len(deaths))}


def test_h27_a_formula_with_too_many_results_to_count_is_previewed_at_its_least(table):
    table.do("adjust_hp", "sam", amount=-30)
    assert at_risk(table, 3, "6d1000") == {}
    assert at_risk(table, 3, "5d1000") == at_risk(table, 3, "5") != {}


@pytest.mark.parametrize("seed", range(40))
def test_h27_however_its_questions_are_answered_a_rest_lasts_and_heals_as_its_days_call_for(seed):
    random, table = Random(seed), hardboiled_table()
    cast = ["sam", "vera", "thug"]
    for who in cast:
        table.edit(who, attributes=attributes(luck=random.choice([50, 97, 100])))
        table.do("adjust_hp", who, amount=-random.randint(1, hp(table, who) + 2))
    if random.random() < 0.5:
        table.do("advance_clock", minutes=random.choice([30, 23 * 60]))
        while table.prompts():
            table.do("cancel_prompt", prompt=table.prompts()[0]["id"])
    before, days, points = table.state, random.randint(1, 4), random.choice([0, 1, 4, 12])
    resting = random.sample(cast, random.randint(1, 3))
    named, ends = at_risk(table, days, str(points), resting), before.clock + days * DAY

    # With every Luck check failed, just those whom the preview names die.
    unlucky = table.fork()
    unlucky.dice = lambda sides: sides if sides == 100 else random.randint(1, sides)
    unlucky.send({"type": "rest", "characters": resting, "days": days, "healing": str(points)})
    while asked := unlucky.prompts():
        unlucky.send({"type": "answer", "prompt": asked[0]["id"], "choice": asked[0]["options"][0]})
    died = {who for who in cast if unlucky.state.characters[who].wounds.dead > before.characters[who].wounds.dead}
    assert named.keys() == died

    table.do("rest", characters=resting, days=days, healing=str(points))
    while table.prompts():
        prompt = random.choice(table.prompts())
        if random.random() < 0.1:
            ends += table.do("advance_clock", minutes=90).played.record.command.minutes
        choice = random.choice(prompt["options"] + ["roll"] * 6 * ("roll" in prompt["options"]))
        table.do("answer", prompt=prompt["id"], choice=choice, **random.choice([{}, {"roll": [1]}]))
    assert table.state.clock == ends
    for who, now in table.state.characters.items():
        if not now.wounds.dead:
            assert now.hp == min(now.max_hp, before.characters[who].hp + days * points * (who in resting))


def test_a3_a_rest_loads_the_guns_known_to_be_empty_and_leaves_every_other_as_it_is(table):
    guns = ["empty", "out", "unnoticed", "marked"]
    table.edit("sam", weapons=[COLT | {"id": gun, "name": gun, "capacity": 30} for gun in guns])
    for gun in guns[:3]:
        table.do("set_counter", "sam", weapon=gun, marks=2, last_magazine=gun == "out")
    table.do("set_counter", "sam", weapon="marked", marks=1)
    for gun in guns[:2]:
        table.do("shoot", "sam", weapon=gun)
    before = table.state.characters["sam"].weapons

    table.do("rest", characters=["sam"], days=1, healing="1")
    assert table.state.characters["sam"].weapons == before
    entry = table.do("rest", characters=["sam"], days=1, healing="1", reload=True)
    assert (entry.to(ANA).one("reloaded")["weapon"], entry.to(ANA).one("resupplied")["weapon"]) == ("empty", "out")
    assert "resupplied" not in entry.to(BEA).types
    after = table.state.characters["sam"].weapons
    assert [(gun.ammo.status, gun.ammo.dry) for gun in after[:2]] == [("ready", False)] * 2
    assert after[2:] == before[2:]
