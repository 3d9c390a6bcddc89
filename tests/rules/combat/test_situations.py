"""Cover, posture and vehicles, which stay on a character (G1)."""

from itertools import cycle, product

import pytest

from recamara_protocol.errors import Refusal
from tests.rules.cast import COLT
from tests.rules.harness import ANA, BEA, OBSERVER

COVER = {"cover_some": -10, "cover_partial": -20, "cover_total": -30}
POSTURE = {
    "target_immobilised": 10,
    "target_running": -10,
    "target_on_all_fours": -10,
    "target_prone": -20,
    "target_in_melee": -10,
}
SPEED = {"slow": -10, "medium": -20, "fast": -30}
VEHICLE = {f"target_vehicle_{speed}": value for speed, value in SPEED.items()}
VALUES = COVER | POSTURE | VEHICLE
EVERY_SITUATION = [list(filter(None, each)) for each in product(*([None, *line] for line in (COVER, POSTURE, VEHICLE)))]
AT_THUG = {"weapon": "colt", "target": "thug"}


def situation(table, character, by=OBSERVER):
    return table.sheet(character, by).get("situation", [])


def attacks(*targets, kind="shoot", **fields):
    return [{"type": kind, "character": "sam", "target": target, **fields} for target in targets]


def test_g1_cover_is_set_once_for_every_shooter(table):
    table.edit("vera", weapons=[COLT], skills={"shooting": 71})
    entry = table.do("set_situation", "thug", presets=["Cover partial"])
    assert entry.to(OBSERVER).events == [{"type": "situation_set", "character": "thug", "presets": ["cover_partial"]}]
    assert table.odds("shoot", "vera", by=BEA, **AT_THUG)["success"] == 0.51
    assert table.shoot(1, target="thug").modifiers == {"cover_partial": -20}
    assert table.shoot(1, target="vera").modifiers == {}


def test_g1_odds_equal_enumeration_under_every_situation(table):
    """The shooter's own vehicle changes with a period of five, so that it meets each option of every line."""
    table.configure(ammo="off")
    for presets, own in zip(EVERY_SITUATION, cycle([None, None, *SPEED])):
        table.do("set_situation", "sam", presets=[f"target_vehicle_{own}"] if own else [])
        table.do("set_situation", "thug", presets=presets)
        hits = sum(table.fork().shoot(face, target="thug").roll["success"] for face in range(1, 101))
        assert hits == max(0, 75 + SPEED.get(own, 0) + sum(VALUES[each] for each in presets)), presets
        (listed,) = table.ask("target_odds", by=ANA, attacks=attacks("thug", weapon="colt"))["chances"]
        assert table.odds("shoot", "sam", by=ANA, **AT_THUG)["success"] == listed["hit"] == hits / 100


@pytest.mark.parametrize("cover", [{}, {"cover_half": 5}, {"cover_full": 10}])
@pytest.mark.parametrize(
    "posture", [{}, {"target_moving": 5}, {"target_in_melee": 5}, {"target_moving": 5, "target_in_melee": 5}]
)
def test_g1_odds_of_three_d10_equal_enumeration_under_every_situation(sombra, cover, posture):
    sombra.do("set_situation", "thug", presets=list(cover | posture))
    penalty = sum((cover | posture).values())
    throws = product(range(1, 11), repeat=3)
    hits = sum(dice == (1, 1, 1) or sum(dice) + penalty <= 18 for dice in throws)
    (listed,) = sombra.ask("target_odds", by=ANA, attacks=attacks("thug", weapon="colt"))["chances"]
    assert listed["hit"] == hits / 1000
    assert sombra.shoot(1, 2, 3, target="thug").modifiers == cover | posture


def test_g1_where_a_plus_is_a_penalty_a_shot_can_add_to_a_line_that_stacks(sombra):
    sombra.do("set_situation", "thug", presets=["target_moving", "cover_full"])
    entry = sombra.shoot(1, 2, 3, target="thug", presets=["target_in_melee", "cover_half"])
    assert entry.modifiers == {"target_moving": 5, "target_in_melee": 5, "cover_half": 5}


def test_g1_a_vehicle_also_hinders_its_own_passengers_shots_and_their_cover_does_not(table):
    table.do("set_situation", "sam", presets=["target_vehicle_fast", "cover_total", "target_prone"])
    assert table.shoot(1, target="thug").modifiers == table.shoot(1).modifiers == {"shooter_vehicle_fast": -30}


def test_g1_a_preset_named_in_the_shot_wins_on_its_line(table):
    table.do("set_situation", "thug", presets=["cover_total", "target_prone"])
    table.do("set_situation", "sam", presets=["target_vehicle_fast"])
    entry = table.shoot(1, target="thug", presets=["cover_some", "shooter_vehicle_slow"])
    assert entry.modifiers == {"cover_some": -10, "shooter_vehicle_slow": -10, "target_prone": -20}


@pytest.mark.parametrize(("first", "second"), [("thug", "vera"), ("vera", "thug")])
def test_g1_one_roll_at_several_takes_the_situation_of_the_hardest_to_hit(table, first, second):
    table.do("set_situation", "thug", presets=["cover_some"])
    table.do("set_situation", "vera", presets=["target_prone"])
    assert table.shoot(1, target=first, also=[second]).modifiers == {"target_prone": -20, "targets_two": -10}


def test_g1_a_blow_takes_no_situation(table):
    table.do("set_situation", "thug", presets=["cover_total"])
    assert table.odds("strike", "sam", target="thug")["modifiers"] == []


def test_g1_it_lasts_until_it_is_changed_or_its_own_fight_ends(table):
    table.do("set_situation", "sam", also=["vera", "thug"], presets=["cover_some"])
    table.do("start_encounter", characters=["sam", "thug"])
    table.skip_to(3, "sam")
    table.edit("thug", name="Mugs")
    assert [situation(table, each) for each in ("sam", "vera", "thug")] == [["cover_some"]] * 3
    table.do("leave_encounter", "thug")
    assert [situation(table, each) for each in ("sam", "thug")] == [["cover_some"], []]
    table.do("end_encounter")
    assert [situation(table, each) for each in ("sam", "vera")] == [[], ["cover_some"]]
    table.do("undo")
    assert situation(table, "sam") == ["cover_some"]
    table.do("set_situation", "sam", presets=[])
    assert situation(table, "sam") == []


def test_g1_a_car_changes_speed_for_all_in_it_and_leaves_the_rest_as_it_was(table):
    table.do("set_situation", "vera", presets=["target_vehicle_slow", "target_prone"])
    car = {"also": ["vera"], "lines": ["target_vehicle"]}
    table.do("set_situation", "sam", presets=["target_vehicle_fast"], **car)
    assert situation(table, "sam") == ["target_vehicle_fast"]
    assert situation(table, "vera") == ["target_prone", "target_vehicle_fast"]
    table.do("set_situation", "sam", presets=[], **car)
    assert (situation(table, "sam"), situation(table, "vera")) == ([], ["target_prone"])


def test_g1_an_owner_sets_their_own_at_any_time_and_nobody_elses(fight):
    fight.do("set_situation", "vera", by=BEA, presets=["cover_some"])
    fight.do("set_situation", "sam", by=ANA, presets=["cover_some"])
    assert fight.sheet("sam")["actions_left"] == {"total": 2, "complex": 1}
    assert fight.refused("set_situation", "thug", by=ANA, presets=[]) == "forbidden"
    assert fight.refused("set_situation", "sam", by=ANA, also=["vera"], presets=[]) == "forbidden"


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"presets": ["crates"]}, "presets", "unknown_name"),
        ({"presets": ["cover_some", "cover_total"]}, "presets", "conflict"),
        ({"presets": ["shooter_called_shot"]}, "presets", "bad_choice"),
        ({"presets": ["shooter_vehicle_fast"]}, "presets", "bad_choice"),
        ({"presets": [], "lines": ["targets"]}, "lines", "unknown_name"),
    ],
)
def test_what_is_no_situation_is_refused_with_its_cause(table, fields, field, cause):
    refusal = table.refusal("set_situation", "thug", **fields)
    assert (refusal.code, refusal.field, refusal.cause) == ("invalid", field, cause)


def heard(table, presets):
    """All that players get while the hidden thug takes a situation, shoots, is shot at and sees the fight end."""
    table.edit("thug", hidden=True)
    table.do("start_encounter", characters=["sam", "thug"])
    steps = [
        lambda: table.do("set_situation", "thug", presets=presets),
        lambda: table.do("shoot", "thug", weapon="pistol", target="sam", roll=[99], force=True),
        lambda: table.shoot(2, target="thug"),
        lambda: table.shoot(2, target="vera", also=["thug"], force=True),
        lambda: table.do("end_encounter"),
        lambda: table.do("undo"),
    ]
    told = []
    for step in steps:
        entry = step()
        told += [(entry.to(each).events, entry.to(each).changes, table.view(each)) for each in (ANA, BEA, OBSERVER)]
    return told


def test_g1_a_hidden_characters_situation_reaches_no_player(table):
    twin = table.fork()
    table.dice = twin.fork().dice
    twin.dice = twin.fork().dice
    assert heard(table, []) == heard(twin, ["cover_partial", "target_vehicle_slow"])
    assert twin.shoot(2, target="thug", force=True).modifiers == {"cover_partial": -20, "target_vehicle_slow": -10}


def test_a_player_cannot_find_a_hidden_character_by_odds_or_as_a_passenger(table):
    table.edit("thug", hidden=True)
    for name in ("thug", "nobody"):
        assert table.refused("set_situation", "sam", by=ANA, also=[name], presets=[]) == "unknown_character"
        with pytest.raises(Refusal, match=f"there is no character '{name}'"):
            table.ask("target_odds", by=ANA, attacks=attacks("vera", name, weapon="colt"))


def test_one_query_gives_the_chance_of_hitting_each_target(table):
    table.do("set_situation", "thug", presets=["cover_partial"])
    shots = attacks("thug", "vera", weapon="colt") + attacks("vera", weapon="colt", distance=81)
    assert table.ask("target_odds", by=ANA, attacks=shots)["chances"] == [
        {"hit": 0.55},
        {"hit": 0.75},
        {"hit": 0.45, "refusal": "out_of_range"},
    ]


def test_only_the_gm_has_a_standing_defence_counted_in_the_chance_of_a_blow(table):
    table.edit("thug", defence="dodge")
    blow = attacks("thug", kind="strike")
    assert table.ask("target_odds", by=ANA, attacks=blow)["chances"] == [{"hit": 0.6}]
    # Sam's 1 to 60 lands unless the thug, on 40, rolls from that number up to 40.
    lands = sum(1 for mine in range(1, 61) for his in range(1, 101) if not mine <= his <= 40) / 100**2
    assert table.ask("target_odds", attacks=blow)["chances"] == [{"hit": pytest.approx(lands)}]


def test_g1_a_repeat_can_take_away_what_a_situation_added_and_leaves_the_situation(table):
    table.do("set_situation", "thug", presets=["cover_some", "target_prone"])
    first = table.shoot(1, target="thug")
    table.do("undo")
    again = table.do("repeat", seq=first.seq, ignoring=["cover_some"])
    assert first.modifiers.keys() - again.modifiers.keys() == {"cover_some"}
    assert table.shoot(1, target="thug").modifiers == first.modifiers
