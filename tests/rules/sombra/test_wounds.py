"""Blows and wounds (S13), and what a located wound does (S14)."""

import pytest

from tests.rules.harness import ANA, BEA, OBSERVER
from tests.rules.sombra.squad import EVERY_ROLL, succeeds
from tests.rules.sombra.ward import SHADOW, arm_thug, begin, end_rounds, fire, first_aid, hit, located, tallies, ward

PLACES = ["chest"] * 3 + ["arms"] * 2 + ["abdomen"] * 2 + ["legs"] * 2 + ["head"]
"""By the shadow die (S4)."""


@pytest.fixture
def table():
    return ward()


def hindrance(table, kind, **fields):
    return sum(modifier["value"] for modifier in table.odds(kind, "sam", **fields)["modifiers"])


def hindrances(table):
    """To a shot, a strike, swimming and chemistry."""
    return [
        hindrance(table, "shoot", weapon="colt"),
        hindrance(table, "strike", weapon="knife", target="thug"),
        hindrance(table, "check", trait="Nadar"),
        hindrance(table, "check", trait="Química"),
    ]


def test_extra_located_wounds_is_off_until_it_is_switched_on():
    table = ward(extras=())
    assert hit(table, 14, "head").types == ["shot", "rolled", "wounded"]
    table.do("advance_clock", minutes=60)
    assert (table.sheet("sam")["condition"], tallies(table), table.wounds("sam")) == ("fine", (14, 0), {})


def test_with_the_extra_off_again_wounds_lie_idle_until_it_comes_back(table):
    hit(table, 13, "chest")
    table.configure(extras=[])
    table.do("advance_clock", minutes=5)
    assert (table.wounds("sam"), hindrances(table), tallies(table)) == ({}, [0, 0, 0, 0], (13, 0))
    table.configure(extras=["located_wounds"])
    assert (len(located(table)), tallies(table)) == (1, (13, 13))


def test_s14_every_roll_of_a_shot_leaves_the_wound_that_the_rules_give(table):
    arm_thug(table, "high+low")
    for faces in EVERY_ROLL:
        trial = table.fork()
        fire(trial, faces)
        if not succeeds(faces, 18):
            assert (tallies(trial), located(trial)) == ((0, 0), [])
            continue
        points, place = 20 if len(set(faces)) == 1 else faces[0] + faces[1], PLACES[faces[2] - 1]
        severity, bleeds = ("serious", 5) if points > 12 else ("light", 16) if points > 6 else ("trivial", None)
        (wound,) = located(trial)
        assert tallies(trial) == (points, points)
        assert (wound["location"], wound["severity"], wound.get("bleeds_every")) == (place, severity, bleeds), faces
        assert (trial.sheet("sam")["condition"] == "down") == (place == "head" and severity == "serious")
        assert trial.weapon("sam", "colt").get("dropped", False) == (place == "arms" and severity == "serious")


def test_s13_on_every_roll_the_low_die_deals_only_blows(table):
    arm_thug(table, " MENOR ")
    for faces in EVERY_ROLL:
        trial = table.fork()
        fire(trial, faces)
        blows = (10 if len(set(faces)) == 1 else min(faces[:2])) if succeeds(faces, 18) else 0
        assert (tallies(trial), located(trial)) == ((blows, 0), [])


def test_s13_a_weapon_can_say_which_it_deals_and_bare_hands_deal_blows(table):
    hit(table, 14, "head", deals="blows")
    assert tallies(table) == (14, 0)
    hit(table, "low", "head", deals="wounds")
    assert tallies(table) == (16, 2)
    table.edit("sam", defence="none")
    table.do("strike", "thug", target="sam", trait="Pelea", roll=[4, 5, 1])
    assert (tallies(table), len(located(table))) == ((20, 2), 1)


def test_s13_harm_and_adjustments_move_both_tallies_and_are_not_located(table):
    hit(table, 10, "chest", deals="blows")
    table.do("harm", characters=["sam"], damage="13")
    table.do("adjust_hp", "sam", amount=-2)
    assert (tallies(table), located(table)) == ((25, 15), [])
    table.do("adjust_hp", "sam", amount=5)
    assert tallies(table) == (20, 10)
    table.do("adjust_hp", "sam", amount=14)
    assert tallies(table) == (6, 0)


def test_s13_correcting_the_maximum_is_no_wound(table):
    table.do("adjust_hp", "sam", amount=-10)
    table.edit("sam", max_hp=40)
    assert tallies(table) == (10, 10)
    table.configure(players_edit=True)
    table.edit("sam", by=ANA, max_hp=45)
    assert tallies(table) == (15, 10)


def test_s13_blows_alone_put_a_character_down_and_never_kill(table):
    hit(table, 80, "chest", deals="blows")
    assert (table.sheet("sam")["condition"], table.prompts()) == ("down", [])


@pytest.mark.parametrize(("victim", "most"), [("sam", 50), ("vera", 40), ("thug", 30)])
def test_s13_when_the_wounds_reach_the_maximum_the_gm_is_asked_once(table, victim, most):
    table.do("adjust_hp", victim, amount=1 - most)
    assert table.prompts() == []
    table.do("adjust_hp", victim, amount=-1)
    table.do("adjust_hp", victim, amount=-5)
    assert (len(table.prompts("death")), table.sheet(victim)["condition"]) == (1, "down")
    assert table.answer("death", "dies").one("condition_changed")["peril"] == "wounds"
    assert table.sheet(victim)["condition"] == "dead"


def test_s13_the_question_is_the_gms_and_ends_with_sparing_or_healing(table):
    hit(table, 50, "legs")
    (prompt,) = table.prompts(by=ANA)
    assert table.refused("answer", by=ANA, prompt=prompt["id"], choice="spared") == "forbidden"
    healed = table.fork()
    healed.do("adjust_hp", "sam", amount=1)
    assert healed.prompts() == []

    table.do("cancel_prompt", prompt=prompt["id"])
    table.do("adjust_hp", "sam", amount=1)
    table.do("advance_clock", minutes=600)
    assert (table.prompts(), tallies(table)) == ([], (49, 49))
    table.do("adjust_hp", "sam", amount=-1)
    assert len(table.prompts("death")) == 1


@pytest.mark.parametrize(("points", "severity"), [(6, "trivial"), (7, "light"), (12, "light"), (13, "serious")])
def test_s14_severity_goes_by_resistencia_or_else_a_third_of_the_maximum(table, points, severity):
    table.edit("vera", max_hp=18)
    assert [hit(table, points, "legs", each).one("wound_taken")["severity"] for each in ("sam", "vera")] == [
        severity
    ] * 2


def test_s14_the_multiples_are_settings(table):
    table.configure(light_wound=2, serious_wound=3)
    severities = [hit(table.fork(), points, "legs").one("wound_taken")["severity"] for points in (12, 13, 18, 19)]
    assert severities == ["trivial", "light", "light", "serious"]


def test_s14_a_wound_is_what_gets_through_the_armour():
    table = ward(extras=("located_wounds", "armour"))
    table.edit("sam", armour=4)
    hit(table, 4, "head")
    hit(table, 14, "head")
    assert [(wound["points"], wound["severity"]) for wound in located(table)] == [(10, "light")]


@pytest.mark.parametrize("points", [7, 13])
@pytest.mark.parametrize(
    ("place", "penalties"),
    [("head", [5, 5, 5, 5]), ("chest", [5, 5, 5, 0]), ("arms", [5, 5, 0, 0]), ("abdomen", [0] * 4), ("legs", [0] * 4)],
)
def test_s14_each_place_hinders_what_the_rules_say_and_two_wounds_no_more_than_one(table, place, penalties, points):
    hit(table, 6, place)
    assert hindrances(table) == [0, 0, 0, 0]
    hit(table, points, place)
    assert hindrances(table) == penalties
    hit(table, 7, place)
    assert hindrances(table) == penalties


def test_s14_a_wounded_roll_is_five_harder_on_every_throw_and_the_odds_agree(table):
    hit(table, 7, "chest")
    hit(table, 7, "arms")
    rolled = [table.fork().shoot(*faces).roll["success"] for faces in EVERY_ROLL]
    assert rolled == [succeeds(faces, 18 - 10) for faces in EVERY_ROLL]
    assert table.odds("shoot", "sam", by=ANA, weapon="colt")["success"] == sum(rolled) / 1000


def test_s14_a_check_can_say_whether_it_is_physical(table):
    hit(table, 7, "chest")
    traits = ("Fuerza", "Esquivar", "Memoria", "Resistencia")
    assert [hindrance(table, "check", trait=trait) for trait in traits] == [5, 5, 0, 0]
    assert hindrance(table, "check", trait="Química", physical=True) == 5
    assert hindrance(table, "check", trait="Nadar", physical=False) == 0


@pytest.mark.parametrize(("turn", "stunned_in"), [("sam", [1, 2]), ("thug", [2, 3])])
def test_s14_a_stun_lasts_two_of_the_victims_turns(table, turn, stunned_in):
    begin(table).skip_to(1, turn)
    hit(table, 7, "head")
    turns = []
    for number in range(1 if turn == "sam" else 2, 6):
        table.skip_to(number, "sam")
        turns += [number] if hindrance(table, "check", trait="Química") else []
    assert turns == stunned_in


def test_s14_a_minute_ends_a_stun(table):
    hit(table, 7, "head")
    table.do("advance_clock", minutes=1)
    assert hindrances(table) == [0, 0, 0, 0]


def test_s14_a_serious_wound_to_the_head_knocks_out_for_an_hour_a_point(table):
    assert hit(table, 14, "head").to(OBSERVER).one("condition_changed")["condition"] == "down"
    first_aid(table)
    assert table.refused("check", "sam", trait="Química") == "incapacitated"
    table.do("advance_clock", minutes=14 * 60 - 1)
    assert table.sheet("sam")["condition"] == "down"
    assert "woke" in table.do("advance_clock", minutes=1).to(BEA).types
    assert table.sheet("sam")["condition"] == "fine"


def test_s14_sixteen_rounds_take_a_minute_off_a_knock_out_and_the_gm_can_end_it(table):
    hit(begin(table), 13, "head")
    end_rounds(table, 15)
    assert (table.wounds("sam")["wakes_at"], table.turn()) == (13 * 60, (16, "vera"))
    end_rounds(table, 1)
    assert table.wounds("sam")["wakes_at"] == 13 * 60 - 1
    table.do("set_wounds", "sam", unconscious=False)
    assert (table.sheet("sam")["condition"], "wakes_at" in table.wounds("sam")) == ("fine", False)


@pytest.mark.parametrize("place", SHADOW)
@pytest.mark.parametrize(("points", "every"), [(6, 1_000), (7, 16), (13, 5)])
def test_s14_a_wound_bleeds_by_rounds_and_by_the_clock_alike(table, place, points, every):
    hit(begin(table), points, place)
    for rounds in range(1, 18):
        end_rounds(table, 1)
        assert tallies(table) == (points + rounds // every,) * 2
    table.do("end_encounter")
    for minutes in (1, 2, 3):
        table.do("advance_clock", minutes=1)
        assert tallies(table) == (points + (17 + 16 * minutes) // every,) * 2


def test_s14_stepping_back_counts_no_round_twice_and_a_new_fight_counts_from_its_first(table):
    hit(begin(table), 13, "legs")
    end_rounds(table, 4)
    table.do("previous_turn")
    table.do("next_turn")
    table.do("end_encounter")
    assert tallies(table) == (13, 13)
    end_rounds(begin(table), 1)
    assert tallies(table) == (14, 14)


def test_s14_nobody_bleeds_to_death_unasked_and_the_gm_is_warned_before_a_rest(table):
    hit(table, 7, "legs")
    assert table.ask("preview_rest", days=1)["at_risk"] == [{"character": "sam", "peril": "wounds", "chance": 1}]
    table.do("advance_clock", minutes=366 * 24 * 60)
    assert (tallies(table), table.sheet("sam")["condition"], len(table.prompts("death"))) == ((50, 50), "down", 1)


def test_s14_the_clock_waits_for_the_gm_when_a_players_character_bleeds_to_the_maximum(table):
    hit(table, 7, "legs")
    hit(table, 11, "legs", "thug")
    stopped = table.do("advance_clock", minutes=60)
    assert (stopped.one("clock_advanced")["waiting"], table.view()["clock"]) == (17, 43)
    assert "waiting" not in stopped.to(ANA).one("clock_advanced")
    assert table.do("advance_clock", minutes=5).one("clock_advanced")["waiting"] == 22
    table.answer("death", "spared", about="sam")
    assert (table.view()["clock"], [prompt["character"] for prompt in table.prompts()]) == (65, ["thug"])


def test_s14_a_rest_stops_with_the_clock(table):
    hit(table, 7, "legs")
    table.do("rest", characters=["sam"], days=3, healing="5")
    assert (table.view()["clock"], tallies(table), len(table.prompts("death"))) == (43, (50, 50), 1)


def test_s14_first_aid_stops_one_wound_bleeding_on_just_the_rolls_that_succeed(table):
    hit(table, 7, "legs")
    hit(table, 13, "abdomen")
    for faces in EVERY_ROLL:
        trial = table.fork()
        first_aid(trial, faces)
        assert [wound.get("bleeds_every") for wound in located(trial)] == [16, None if succeeds(faces, 16) else 5]
    assert [first_aid(table).to(OBSERVER).one("aided").get("stanched") for _ in range(3)] == [True, True, None]
    table.do("advance_clock", minutes=60)
    assert tallies(table) == (20, 20)


def test_s14_the_gm_stanches_or_removes_a_wound_and_no_points_come_back(table):
    hit(table, 7, "chest")
    hit(table, 13, "head")
    chest, head = (wound["id"] for wound in located(table))
    table.do("treat_wound", "sam", wound=chest)
    assert table.refused("treat_wound", "sam", wound=chest) == "stale"
    assert "woke" in table.do("treat_wound", "sam", wound=head, remove=True).types
    assert hindrances(table) == [5, 5, 5, 0]
    table.do("treat_wound", "sam", wound=chest, remove=True)
    hit(table, 1, "chest")
    assert table.refused("treat_wound", "sam", wound=chest, remove=True) == "stale"
    assert (hindrances(table), tallies(table)) == ([0, 0, 0, 0], (21, 21))


def test_the_dead_do_not_bleed_and_a_copy_is_unhurt(table):
    hit(table, 13, "head")
    copy = table.do("copy_character", "sam").one("character_saved")["character"]
    table.do("set_wounds", "sam", dead=True)
    table.do("advance_clock", minutes=24 * 60)
    assert (tallies(table), table.sheet("sam")["condition"], table.wounds(copy)) == ((13, 13), "dead", {})


def test_a_body_keeps_thirty_wounds_and_forgets_the_slightest():
    table = ward(max_hp=500)
    hit(table, 7, "legs")
    for _ in range(35):
        hit(table, 1, "arms")
    assert (len(located(table)), located(table)[0]["severity"], tallies(table)) == (30, "light", (42, 42))


def test_a_wound_and_its_bleeding_are_told_to_its_player_and_no_other(table):
    entries = [hit(table, 13, "chest"), table.do("advance_clock", minutes=1)]
    assert [entry.to(ANA).types[-1] for entry in entries] == ["wound_taken", "bled"]
    assert [entry.to(BEA).types[-1] for entry in entries] == ["wounded", "clock_advanced"]
    assert (table.wounds("sam", ANA), table.wounds("sam", BEA)) == (table.wounds("sam"), {})
