"""A single Sombra attack: presets, range, aim, and its place among the turn's attacks."""

import pytest

from tests.rules.harness import ANA
from tests.rules.sombra.squad import EVERY_ROLL, HIT, MARKED_HIT, MARKED_MISS, begin, fire, penalties, squad, succeeds

PRESETS = {
    **{"range_very_easy": -10, "range_easy": -5, "range_normal": 0, "range_hard": 5, "range_very_hard": 10},
    **{"cover_half": 5, "cover_full": 10, "sight_poor": 5, "sight_very_poor": 10},
    **{"target_moving": 5, "target_in_melee": 5},
    **{"shooter_off_hand": 5, "shooter_moving": 5, "shooter_called_shot": 10},
}
EDGES = [5, 15, 30, 60, 120]


def aim(table, target="thug"):
    return table.do("aim", "sam", target=target, by=ANA)


def aimed(table, **fields):
    return fire(table.fork(), **fields).modifiers.get("aim")


def test_s9_each_preset_moves_the_roll_and_its_odds():
    table = squad()
    assert {preset["id"]: preset["value"] for preset in table.ask("rulebook")["presets"]} == PRESETS
    for preset, value in PRESETS.items():
        assert fire(table, presets=[preset]).roll["total"] == sum(HIT) + value
        odds = table.odds("shoot", "sam", by=ANA, weapon="smg", presets=[preset])
        assert odds["success"] == sum(succeeds(faces, 20 - value) for faces in EVERY_ROLL) / 1000


def test_s9_a_hard_range_half_cover_and_a_moving_target_are_fifteen():
    table = squad(capacity=None)
    for faces in EVERY_ROLL:
        roll = fire(table, faces, presets=["range_hard", "cover_half", "target_moving"]).roll
        assert (roll["total"], roll["success"]) == (sum(faces) + 15, succeeds(faces, 5)), faces


def test_s9_a_shot_has_one_cover_but_a_shooter_may_have_several_troubles():
    table = squad()
    assert penalties(fire(table, presets=["shooter_moving", "shooter_off_hand", "shooter_called_shot"])) == [20]
    assert table.refusal("shoot", "sam", weapon="smg", presets=["cover_half", "cover_full"]).cause == "conflict"


def test_s9_a_distance_picks_its_range_unless_one_is_named():
    table = squad(range_edges=EDGES)
    by_distance = {0: -10, 5: -10, 5.1: -5, 15: -5, 16: 0, 30: 0, 31: 5, 60: 5, 61: 10, 120: 10}
    assert {metres: penalties(fire(table, distance=metres))[0] for metres in by_distance} == by_distance
    assert fire(table, distance=100, presets=["range_easy"]).modifiers == {"range_easy": -5}
    assert fire(table, distance=100, presets=["range_normal"]).modifiers == {}
    assert table.refused("shoot", "sam", weapon="smg", distance=121) == "out_of_range"
    assert fire(table, distance=121, force=True).modifiers == {"range_very_hard": 10}


def test_s9_a_situation_goes_into_every_shot_at_that_character():
    table = squad()
    table.do("set_situation", "thug", presets=["cover_half", "target_moving"])
    assert fire(table).modifiers == {"cover_half": 5, "target_moving": 5}
    assert fire(table, presets=["cover_full"]).modifiers == {"cover_full": 10, "target_moving": 5}
    odds = table.odds("shoot", "sam", by=ANA, weapon="smg", target="thug")
    assert odds["success"] == sum(succeeds(faces, 10) for faces in EVERY_ROLL) / 1000


def test_s9_aiming_takes_a_round_and_two_against_a_moving_target():
    table = begin(squad())
    aim(table)
    assert (aimed(table), table.sheet("sam", ANA)["aiming_at"]) == (None, "thug")
    assert table.refused("aim", "sam", target="thug") == "already_aiming"
    table.skip_to(2, "sam")
    assert (aimed(table), aimed(table, presets=["target_moving"]), aimed(table, target="vera")) == (-5, None, None)
    aim(table)
    table.do("set_situation", "thug", presets=["target_moving"])
    assert aimed(table) is None
    table.skip_to(3, "sam")
    assert aimed(table) == -5
    assert table.refused("aim", "sam", target="thug") == "already_aiming"


def test_s9_outside_a_fight_each_aim_is_a_round_and_another_target_starts_afresh():
    table = squad()
    aim(table, "vera")
    aim(table)
    assert (aimed(table), aimed(table, presets=["target_moving"])) == (-5, None)
    aim(table)
    assert aimed(table, presets=["target_moving"]) == -5


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("shoot", {"weapon": "smg", "roll": HIT}), ("reload", {"weapon": "smg"}), ("act", {"action": "correr"})],
)
def test_s9_any_action_loses_the_aim(kind, fields):
    table = squad()
    aim(table)
    table.do(kind, "sam", **fields)
    assert aimed(table) is None


def test_s9_the_reload_of_an_empty_gun_loses_the_aim():
    table = squad(capacity=6)
    fire(table, MARKED_HIT)
    aim(table)
    assert aimed(table) is None


def test_s9_an_aim_outlives_its_fight_but_not_its_target():
    table = begin(squad())
    table.skip_to(3, "sam")
    aim(table)
    table.do("end_encounter")
    assert aimed(begin(table)) == -5
    table.do("delete_character", "thug")
    assert "aiming_at" not in table.sheet("sam")


@pytest.mark.parametrize(
    ("coordination", "expected"), [(3, [0, 2, 7]), (7, [0, 1, 3]), (12, [0, 1, 1]), (None, [0, 5, 10])]
)
def test_s10_extra_multiple_actions_makes_each_attack_harder(coordination, expected):
    table = begin(squad("multiple_actions", coordination=coordination))
    for penalty in expected:
        odds = table.odds("shoot", "sam", by=ANA, weapon="smg", target="thug")
        assert odds["success"] == sum(succeeds(faces, 20 - penalty) for faces in EVERY_ROLL) / 1000
        assert penalties(fire(table, by=ANA)) == [penalty]
    table.skip_to(2, "sam")
    assert penalties(fire(table)) == [0]


def test_s10_a_third_attack_over_every_roll():
    table = begin(squad("multiple_actions", coordination=3, capacity=None))
    fire(table)
    fire(table)
    for faces in EVERY_ROLL:
        assert fire(table.fork(), faces).roll["success"] == succeeds(faces, 20 - 7), faces


def test_s10_blows_and_clicks_are_attacks_and_reloads_and_checks_are_not():
    table = begin(squad("multiple_actions", coordination=3, capacity=6))
    fire(table, MARKED_MISS)
    assert fire(table).types == ["clicked"]
    table.do("reload", "sam", weapon="smg")
    assert penalties(table.do("check", "sam", trait="Pelear")) == [0]
    assert penalties(table.do("strike", "sam", target="thug")) == [7]
    assert penalties(fire(table)) == [12]


def test_s10_attacks_are_counted_only_in_an_encounter_and_with_the_extra():
    bystander = squad("multiple_actions")
    bystander.do("start_encounter", characters=["vera", "thug"])
    for table in (begin(squad()), squad("multiple_actions"), bystander):
        assert [penalties(fire(table)) for _ in range(3)] == [[0]] * 3


def test_s10_the_count_goes_back_with_an_undo_and_ends_with_the_fight():
    table = begin(squad("multiple_actions", coordination=3))
    fire(table)
    fire(table)
    table.do("undo")
    assert penalties(fire(table)) == [2]
    table.do("end_encounter")
    assert penalties(fire(begin(table))) == [0]
