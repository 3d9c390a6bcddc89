"""Section A, the ways in which a table can keep the count."""

import pytest

from tests.rules.cast import COLT
from tests.rules.harness import ANA, BEA, EVERYONE, GM, OBSERVER, Table


def sees_counter(table, viewer, character):
    return any("counter" in gun.get("ammo", {}) for gun in table.sheet(character, viewer).get("weapons", []))


@pytest.mark.parametrize(("visibility", "keepers"), [("gm", [GM]), ("owner", [GM, ANA]), ("table", list(EVERYONE))])
def test_a11_who_sees_the_count(table, visibility, keepers):
    table.configure(ammo_visibility=visibility)
    miss = table.shoot(78)
    assert [viewer for viewer in EVERYONE if "ammo_marked" in miss.to(viewer).types] == keepers
    assert [viewer for viewer in EVERYONE if sees_counter(table, viewer, "sam")] == keepers
    assert [viewer for viewer in EVERYONE if sees_counter(table, viewer, "thug")] == [GM]
    assert table.shoot(by=ANA).types == ["clicked"]


def test_a12_one_threshold_for_marks_and_high_results(sombra):
    sombra.configure(high_threshold=17)
    below, reached = sombra.shoot(8, 8, 1), sombra.shoot(8, 9, 1)
    assert (below.roll["grade"], "ammo_marked" in below.types) == ("normal", False)
    assert (reached.roll["grade"], "ammo_marked" in reached.types) == ("high", True)


def test_a12_a_lower_threshold_makes_more_doubles_the_last_magazine(table):
    table.configure(high_threshold=14)
    assert table.shoot(77).one("ammo_marked")["last_magazine"]


def test_a14_a_secret_pair_decides_and_only_the_gm_sees_it(table):
    table.configure(ammo_dice="secret", ammo_visibility="table")
    assert "ammo_marked" not in table.shoot(88, dice=[7, 7]).types
    shot = table.shoot(11, dice=[9, 9])
    assert shot.one("ammo_rolled")["faces"] == [9, 9]
    assert table.ammo()["status"] == "out"
    assert all("ammo_rolled" not in shot.to(viewer).types for viewer in (ANA, BEA, OBSERVER))


def test_a16_counted_rounds(table):
    table.configure(ammo="counted")
    for left in range(6, 0, -1):
        assert table.shoot(88).types == ["shot", "rolled"]
        assert table.ammo(by=ANA) == {"status": "ready", "rounds": left}
    table.shoot(88)
    assert table.ammo(by=ANA) == {"status": "empty", "rounds": 0}
    assert table.shoot(11).types == ["reloaded", "shot", "rolled"]
    table.do("reload", "sam", weapon="colt")
    assert table.ammo(by=ANA) == {"status": "ready", "rounds": 7}
    assert "weapons" not in table.sheet("sam", BEA)


def test_a16_a_burst_spends_its_rounds(table):
    table.configure(ammo="counted", extras=["bursts"])
    table.edit("sam", weapons=[COLT | {"bursts": {"short": 3}}])
    table.shoot(11, burst="short")
    table.shoot(11, burst="short")
    assert table.ammo()["rounds"] == 1
    assert table.refused("shoot", "sam", weapon="colt", burst="short") == "not_enough_rounds"


@pytest.mark.parametrize("capacity", [7, 30])
def test_a17_the_call_is_made_as_it_is_rolled(table, capacity):
    table.configure(announce_last_magazine=True)
    table.edit("sam", weapons=[COLT | {"capacity": capacity}])
    assert table.shoot(88).to(OBSERVER).types == ["shot", "rolled", "last_magazine"]
    assert table.ammo(by=ANA) == {"status": "ready", "announced": True}


def test_a17_is_off_by_default(table):
    assert "last_magazine" not in table.shoot(88).types


def test_setting_ammo_off_tracks_nothing_and_forgets_nothing(table):
    table.shoot(78)
    table.configure(ammo="off")
    assert table.shoot(88).types == ["shot", "rolled"]
    assert table.ammo() is None
    table.configure(ammo="narrative")
    assert table.shoot().types == ["clicked"]


def test_settings_start_at_their_defaults_and_are_public():
    assert Table("hardboiled").view(OBSERVER)["settings"] == {
        "ammo": "narrative",
        "ammo_visibility": "gm",
        "ammo_dice": "secret",
        "high_threshold": 15,
        "announce_last_magazine": False,
        "critical_width": 5,
        "physical_skills": ["fighting", "shooting", "riding", "stealth"],
        "extras": [],
        "skill_list": {},
        "enforce": "strict",
        "player_dice": False,
        "players_edit": False,
        "ask_luck": False,
        "light_wound": 1,
        "serious_wound": 2,
        "calendar": None,
    }
