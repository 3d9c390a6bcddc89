"""A shot at several targets, each at a distance of its own (H14, S11)."""

from random import Random

import pytest

from tests.rules.cast import THUG, hardboiled_table
from tests.rules.harness import ANA, OBSERVER
from tests.rules.sombra.squad import EVERY_ROLL, HIT, burst, squad, succeeds

EDGES = [5, 15, 40, 80, 120]
OTHERS = ["vera", "leo", "max"]


def crowded(table):
    for name in OTHERS[1:]:
        table.do("put_character", THUG | {"id": name, "attributes": {}, "skills": {}, "weapons": []})
    return table


@pytest.fixture
def gunner():
    return squad("bursts", range_edges=EDGES, rate_of_fire=2)


def ranges(roll):
    return [(each["reason"], each["value"]) for each in roll["modifiers"] if each["reason"].startswith("range_")]


def test_s11_each_bullet_is_at_its_own_targets_range(gunner):
    shared = {"also": ["vera"], "distance": 10, "distances": {"vera": 100}}
    expected = [[("range_easy", -5)], [("range_very_hard", 10)]]
    odds = gunner.odds("shoot", "sam", weapon="smg", target="thug", burst="full", **shared)
    assert [ranges(bullet) for bullet in odds["bullets"]] == expected
    assert [ranges(roll) for roll in burst(gunner, HIT, HIT, **shared).all("rolled")] == expected


def test_s11_a_range_that_the_burst_names_is_not_that_of_a_target_with_a_distance(gunner):
    entry = burst(gunner, HIT, HIT, also=["vera"], presets=["range_easy"], distances={"vera": 100})
    assert [ranges(roll) for roll in entry.all("rolled")] == [[("range_easy", -5)], [("range_very_hard", 10)]]


def test_s11_no_bullet_goes_beyond_the_guns_reach(gunner):
    shot = {"weapon": "smg", "target": "thug", "burst": "full", "also": ["vera"], "distance": 10}
    assert gunner.refused("shoot", "sam", **shot, distances={"vera": 150}) == "out_of_range"


@pytest.mark.parametrize(
    ("first", "distances", "expected"),
    [
        ({"distance": 10}, {"vera": 50}, [("range_triple", -20)]),
        ({"distance": 50}, {"vera": 2}, [("range_triple", -20)]),
        ({"distance": 2}, {}, [("range_point_blank", 10)]),
        ({"band": "point_blank"}, {"vera": 30}, [("range_double", -10)]),
        ({}, {"vera": 2}, []),
    ],
)
def test_h14_one_roll_at_several_targets_is_at_the_hardest_range(table, first, distances, expected):
    assert ranges(table.shoot(1, target="thug", also=["vera"], distances=distances, **first).roll) == expected


def test_h14_a_further_target_must_be_in_reach(table):
    shot = {"weapon": "colt", "target": "thug", "also": ["vera"], "distance": 10}
    assert table.refused("shoot", "sam", **shot, distances={"vera": 100}) == "out_of_range"


def test_a_distance_is_for_one_of_the_further_targets(table, gunner):
    for each, shot in ((table, {"weapon": "colt"}), (gunner, {"weapon": "smg", "burst": "full"})):
        refusal = each.refusal("shoot", "sam", target="thug", also=["vera"], distances={"thug": 5}, **shot)
        assert (refusal.field, refusal.cause) == ("distances", "conflict")


def test_a_shot_at_several_that_is_out_of_sight_blames_none_of_them(table, gunner):
    for each, shot in ((table, {"weapon": "colt"}), (gunner, {"weapon": "smg", "burst": "full"})):
        refusal = each.refusal("shoot", "sam", target="thug", also=["vera"], in_sight=False, **shot)
        assert (refusal.code, refusal.value) == ("no_line_of_sight", None)


def test_a_repeat_keeps_each_distance_or_corrects_it(table):
    seq = table.shoot(1, target="thug", also=["vera"], distance=10, distances={"vera": 50}).seq
    assert "distances" in table.preview()["adjustable"]
    table.do("undo")
    assert ranges(table.fork().do("repeat", seq=seq, distance=2).roll) == [("range_triple", -20)]
    assert ranges(table.do("repeat", seq=seq, distances={"vera": 30}).roll) == [("range_double", -10)]


def test_no_player_learns_how_far_off_a_hidden_target_is(table):
    crowded(table).edit("leo", hidden=True)
    entry = table.fork().shoot(1, target="thug", also=["vera", "leo"], distance=10, distances={"vera": 12, "leo": 77})
    assert entry.one("shot")["distances"] == {"vera": 12, "leo": 77}
    for viewer in (ANA, OBSERVER):
        assert entry.to(viewer).one("shot")["distances"] == {"vera": 12}
        assert "modifiers" not in entry.to(viewer).roll
    for name in ("leo", "nobody"):
        shot = {"weapon": "colt", "target": "thug", "distances": {name: 5}}
        assert table.refused("shoot", "sam", by=ANA, **shot) == "unknown_character"


def test_no_player_learns_a_hidden_targets_band(table):
    table.edit("thug", hidden=True)
    assert "band" not in table.shoot(1, target="thug", band="triple").to(ANA).one("shot")


def scattered(random, reach):
    """A shot's fields, and how far each of its targets is. Some further ones are left at the first's distance."""
    also, first = OTHERS[: random.randint(1, 3)], random.randint(0, reach)
    distances = {each: random.randint(0, reach) for each in also if random.random() < 0.8}
    apart = {"thug": first} | {each: distances.get(each, first) for each in also}
    return {"target": "thug", "also": also, "distance": first, "distances": distances}, apart


@pytest.mark.parametrize("seed", range(15))
def test_s11_each_target_has_the_range_of_a_shot_at_it_alone_and_the_odds_count_every_roll(seed):
    table = crowded(squad("bursts", range_edges=EDGES, rate_of_fire=4))
    table.configure(ammo="off")
    shot, apart = scattered(Random(seed), 135)
    alone = {each: table.odds("shoot", "sam", weapon="smg", target=each, distance=apart[each]) for each in apart}
    odds = table.odds("shoot", "sam", weapon="smg", burst="full", **shot)
    assert ("refusal" in odds) == any("refusal" in each for each in alone.values())
    all_miss = 1
    for bullet, roll in zip(odds["bullets"], burst(table, *[HIT] * 4, force=True, **shot).all("rolled"), strict=True):
        assert ranges(roll) == ranges(bullet) == ranges(alone[bullet["target"]])
        room = 20 - sum(each["value"] for each in roll["modifiers"])
        hits = sum(succeeds(faces, room) for faces in EVERY_ROLL) / len(EVERY_ROLL)
        assert bullet["success"] == pytest.approx(hits)
        all_miss *= 1 - hits
    assert odds["success"] == pytest.approx(1 - all_miss)


@pytest.mark.parametrize("seed", range(10))
def test_h14_the_range_is_the_hardest_of_the_shots_at_each_alone_and_the_odds_count_every_roll(seed):
    table = crowded(hardboiled_table())
    shot, apart = scattered(Random(seed), 90)
    alone = [table.odds("shoot", "sam", weapon="colt", target=each, distance=apart[each]) for each in apart]
    odds = table.odds("shoot", "sam", weapon="colt", **shot)
    assert ranges(odds) == ranges(min(alone, key=lambda each: each["target"]))
    assert ("refusal" in odds) == any("refusal" in each for each in alone)
    rolls = [table.fork().shoot(face, force=True, **shot).roll for face in range(1, 101)]
    assert odds["success"] == pytest.approx(sum(roll["success"] for roll in rolls) / 100)
