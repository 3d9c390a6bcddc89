"""Section A, marks and running dry. Sam shoots at 75, so 69 is a hit with a mark and 78 a miss with one."""

from itertools import product

import pytest

from tests.rules.cast import COLT
from tests.rules.harness import ANA, BEA

CLEAN = {"marks": 0, "needed": 1, "dry": False, "last_magazine": False}


def with_capacity(table, capacity):
    table.edit("sam", weapons=[COLT | {"capacity": capacity}])


def test_a1_a8_every_sombra_roll(sombra):
    for first, second, shadow in product(range(1, 11), repeat=3):
        trial = sombra.fork()
        trial.shoot(first, second, shadow)
        marked = first + second >= 15
        expected = CLEAN | {"marks": int(marked), "dry": marked, "last_magazine": marked and first == second}
        assert trial.counter() == expected, (first, second, shadow)


def test_a13_every_d100_face(table):
    counters = {}
    for face in range(1, 101):
        trial = table.fork()
        trial.shoot(face)
        counters[face] = trial.counter()
    marking = {5, 6, 7, 8, 9, 50, 60, 69, 70, 78, 79, 80, 87, 88, 89, 90, 96, 97, 98, 99, 100}
    assert {face for face, counter in counters.items() if counter["marks"]} == marking
    assert {face for face, counter in counters.items() if counter["last_magazine"]} == {88, 99, 100}


@pytest.mark.parametrize("modifier", [-30, 30])
def test_a1_modifiers_never_count(table, modifier):
    assert "ammo_marked" not in table.shoot(77, modifier=modifier).types
    assert "ammo_marked" in table.shoot(78, modifier=modifier).types


def test_a1_striking_with_a_gun_earns_no_mark(table):
    table.do("strike", "sam", target="thug", weapon="colt", roll=[9])
    assert table.answer("defence", "none").one("struck")["hit"]
    assert table.counter() == CLEAN


@pytest.mark.parametrize(("capacity", "needed"), [(1, 1), (15, 1), (16, 2), (50, 2), (51, 3), (1000, 3)])
def test_a2_capacity_edges(table, capacity, needed):
    with_capacity(table, capacity)
    for marks in range(1, needed + 1):
        table.shoot(78)
        assert table.counter() == CLEAN | {"marks": marks, "needed": needed, "dry": marks == needed}


def test_a3_marks_outlast_magazines_fights_and_nights(table):
    with_capacity(table, 30)
    table.shoot(78)
    table.do("reload", "sam", weapon="colt")
    table.do("start_encounter", characters=["sam"])
    table.do("end_encounter")
    table.do("advance_clock", minutes=7 * 24 * 60)
    assert table.counter()["marks"] == 1


def test_a4_the_last_mark_on_a_hit_lands_and_is_noticed(table):
    assert "ran_dry" in table.shoot(69, target="thug").to(ANA).types
    assert table.sheet("thug")["hp"] == 23
    assert table.ammo(by=ANA) == {"status": "empty"}


def test_a5_the_last_mark_on_a_miss_goes_unnoticed_until_the_click(table):
    miss = table.shoot(78).to(ANA)
    assert (miss.types, miss.changes) == (["shot", "rolled"], {})
    assert table.ammo(by=ANA) == {"status": "ready"}
    assert table.shoot().types == ["clicked"]
    assert table.ammo(by=ANA) == {"status": "empty"}


def test_a6_a_click_passes_the_checks_rolls_nothing_and_costs_the_action(table):
    table.shoot(78)
    assert table.refused("shoot", "sam", weapon="colt", distance=81) == "out_of_range"
    assert table.refused("shoot", "sam", weapon="colt", in_sight=False) == "no_line_of_sight"
    assert table.refused("shoot", "sam", weapon="colt", roll=[1, 2]) == "invalid"
    table.do("start_encounter", characters=["sam", "thug"])
    click = table.shoot(11, target="thug")
    assert (click.types, click.played.record.tape) == (["clicked"], {})
    assert table.sheet("thug")["hp"] == 30
    assert table.sheet("sam")["actions_left"] == {"total": 1, "complex": 0}


def test_a7_shooting_a_gun_known_to_be_empty_reloads_and_fires(table):
    table.shoot(69)
    table.do("start_encounter", characters=["sam"])
    assert table.shoot(11).types == ["reloaded", "shot", "rolled"]
    assert table.sheet("sam")["actions_left"] == {"total": 0, "complex": 0}


def test_a7_is_refused_whole_unless_both_actions_are_left(table):
    table.shoot(69)
    table.do("start_encounter", characters=["sam"])
    table.do("act", "sam", action="move")
    assert table.refused("shoot", "sam", weapon="colt", by=ANA) == "no_actions_left"
    assert table.ammo()["status"] == "empty"


def test_a7_costs_nothing_in_sombra(sombra):
    sombra.do("start_encounter", characters=["sam"])
    sombra.shoot(7, 8, 1)
    assert sombra.shoot(2, 3, 4).types == ["reloaded", "shot", "rolled"]


def test_a8_an_early_double_makes_the_last_mark_final(table):
    with_capacity(table, 30)
    table.shoot(88)
    assert table.ammo(by=ANA) == {"status": "ready"}
    assert table.shoot(69).one("ran_dry")["out"]
    assert table.ammo(by=ANA) == {"status": "out"}
    assert table.refused("reload", "sam", weapon="colt") == "no_magazines"
    assert table.refused("shoot", "sam", weapon="colt") == "no_magazines"


def test_a8_a_click_on_the_last_magazine_leaves_the_gun_out(table):
    table.shoot(99)
    assert table.shoot().one("clicked")["out"]
    assert table.ammo()["status"] == "out"


def test_a8_the_gm_may_announce_it(table):
    assert table.do("announce_last_magazine", "sam", weapon="colt").to(BEA).types == ["last_magazine"]
    assert table.ammo(by=ANA) == {"status": "ready", "announced": True}
    table.shoot(69)
    assert table.ammo()["status"] == "out"


def test_a9_reloading_a_dry_gun_clears_its_marks(table):
    table.shoot(69)
    assert table.do("reload", "sam", weapon="colt").types == ["reloaded"]
    assert table.ammo() == {"status": "ready", "counter": CLEAN}


@pytest.mark.parametrize("shots", [[], [78], [69], [88], [88, 11]])
def test_a9_resupply_clears_everything(table, shots):
    for face in shots:
        table.shoot(face)
    table.do("announce_last_magazine", "sam", weapon="colt")
    table.do("resupply", "sam", weapon="colt")
    assert table.ammo() == {"status": "ready", "counter": CLEAN}


def test_a10_reloading_early_spends_the_action_and_keeps_the_count(table):
    with_capacity(table, 30)
    table.shoot(88)
    table.do("start_encounter", characters=["sam"])
    assert table.do("reload", "sam", weapon="colt").types == ["reloaded"]
    assert table.counter() == {"marks": 1, "needed": 2, "dry": False, "last_magazine": True}
    assert table.sheet("sam")["actions_left"] == {"total": 1, "complex": 1}


@pytest.mark.parametrize(("face", "told", "status"), [(78, ["ran_dry", "reloaded"], "ready"), (88, ["ran_dry"], "out")])
def test_a10_reloading_a_gun_that_is_dry_unnoticed(table, face, told, status):
    table.shoot(face)
    assert table.do("reload", "sam", weapon="colt", by=ANA).to(ANA).types == told
    assert table.ammo()["status"] == status


def test_a15_the_gun_taken_from_a_corpse_clicks(table):
    table.do("shoot", "thug", weapon="pistol", roll=[78])
    table.do("set_wounds", "thug", dead=True)
    table.do("move_weapon", "thug", weapon="pistol", target="vera")
    assert table.ammo("vera", "pistol", by=BEA) == {"status": "ready"}
    assert table.do("shoot", "vera", weapon="pistol", by=BEA).types == ["clicked"]


def test_a15_a_dropped_gun_keeps_its_count(table):
    table.shoot(78)
    table.do("drop_weapon", "sam", weapon="colt", by=ANA)
    assert table.refused("shoot", "sam", weapon="colt") == "weapon_dropped"
    table.do("pick_up_weapon", "sam", weapon="colt", by=ANA)
    assert table.shoot().types == ["clicked"]


def test_a15_a_gun_given_to_someone_with_its_twin_keeps_its_own_count(table):
    table.edit("vera", weapons=[COLT])
    table.shoot(78)
    table.do("move_weapon", "sam", weapon="colt", target="vera", by=ANA)
    guns = table.sheet("vera")["weapons"]
    assert len({gun["id"] for gun in guns}) == 2
    assert [gun["ammo"]["counter"]["dry"] for gun in guns] == [False, True]


@pytest.mark.parametrize("capacity", [None, 0])
def test_a15_a_weapon_with_no_capacity_is_not_tracked(table, capacity):
    with_capacity(table, capacity)
    assert table.shoot(88).types == ["shot", "rolled"]
    assert table.ammo() is None


def test_a15_an_edit_keeps_the_count_and_the_next_mark_runs_it_dry(table):
    with_capacity(table, 100)
    table.shoot(78)
    table.shoot(78)
    with_capacity(table, 6)
    assert table.counter() == CLEAN | {"marks": 2}
    assert "rolled" in table.shoot(11).types
    assert "ran_dry" in table.shoot(69).types


def test_the_gm_corrects_a_counter(table):
    table.do("set_counter", "sam", weapon="colt", marks=1)
    assert table.ammo() == {"status": "ready", "counter": CLEAN | {"marks": 1, "dry": True}}
    table.shoot()
    table.do("set_counter", "sam", weapon="colt", marks=0)
    assert table.ammo() == {"status": "ready", "counter": CLEAN}
    assert table.refusal("set_counter", "sam", weapon="knife", marks=1).cause == "untracked_weapon"
