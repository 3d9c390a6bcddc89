"""Sombra's bursts: a roll for each bullet, a gun that may fail on the way, and the odds of it all."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.harness import ANA, BEA, GM, OBSERVER, wire
from tests.rules.sombra.squad import (
    EVERY_ROLL,
    HIT,
    MARKED_HIT,
    MARKED_MISS,
    MISS,
    begin,
    burst,
    fire,
    marks,
    penalties,
    squad,
    succeeds,
)

AT_THE_THUG = {"weapon": "smg", "target": "thug", "burst": "full"}


def with_marks(table, count, **more):
    table.do("set_counter", "sam", weapon="smg", marks=count, **more)
    return table


def test_s11_extra_bursts_rolls_for_each_bullet_in_one_entry():
    table = squad("bursts", coordination=3)
    entry = burst(table, [6, 3, 10], MISS, [4, 2, 4], HIT, by=ANA)
    bullet, hit = ["bullet_fired", "rolled"], ["wounded"]
    assert entry.to(OBSERVER).types == ["shot", *bullet, *hit, *bullet, *bullet, *hit]
    assert penalties(entry) == [0, 2, 7]
    assert [(wound["amount"], wound["location"]) for wound in entry.all("wounded")] == [(6, "head"), (4, "arms")]
    table.do("undo")
    assert table.sheet("thug")["hp"] == 1000


def test_s11_the_server_throws_for_the_bullets_that_have_no_typed_roll():
    entry = burst(squad("bursts"), HIT, dice=[*MISS, *HIT])
    assert [(roll["faces"], roll["supplied"]) for roll in entry.all("rolled")] == [
        (HIT, True),
        (MISS, False),
        (HIT, False),
    ]


def test_s11_typed_rolls_are_checked_and_need_the_tables_leave(table):
    sombra = squad("bursts")
    assert sombra.refusal("shoot", "sam", **AT_THE_THUG, rolls=[HIT, [4, 11, 2]]).cause == "bad_faces"
    assert sombra.refusal("shoot", "sam", **AT_THE_THUG, rolls=[HIT], roll=HIT).cause == "conflict"
    sombra.configure(player_dice=False)
    assert sombra.refused("shoot", "sam", by=ANA, **AT_THE_THUG, rolls=[HIT]) == "forbidden"
    assert table.refusal("shoot", "sam", weapon="colt", rolls=[[40]]).cause == "not_in_this_game"


def test_s11_a_gun_with_a_rate_of_fire_still_fires_single_shots():
    entry = burst(squad("bursts"), MISS, HIT, burst=None)
    assert (entry.types, entry.roll["faces"]) == (["shot", "rolled"], MISS)


def test_s11_typed_damage_dice_go_to_the_first_hit():
    entry = burst(squad("bursts", damage="1d6"), MISS, HIT, HIT, damage_roll=[5], dice=[2])
    assert [wound["amount"] for wound in entry.all("wounded")] == [5, 2]


def test_s11_bullets_and_attacks_share_one_count():
    table = begin(squad("bursts", "multiple_actions", coordination=3))
    entries = [fire(table), burst(table, HIT, HIT, HIT), fire(table)]
    assert [penalties(entry) for entry in entries] == [[0], [2, 7, 12], [17]]


@pytest.mark.parametrize(
    ("rate", "also", "targets", "expected"),
    [
        (4, ["vera"], "thug thug vera vera", [0, 1, 3 + 5, 8 + 5]),
        (5, ["vera"], "thug thug thug vera vera", [0, 1, 3, 8 + 5, 13 + 5]),
        (4, ["vera", "sentry"], "thug thug vera sentry", [0, 1, 3 + 5, 8 + 10]),
    ],
)
def test_s11_bullets_are_shared_in_order_and_each_further_target_adds_five(rate, also, targets, expected):
    table = squad("bursts", rate_of_fire=rate)
    table.do("put_character", {"id": "sentry", "name": "Sentry", "max_hp": 18})
    entry = burst(table, *[HIT] * rate, also=also, modifier=-20)
    assert [bullet["target"] for bullet in entry.all("bullet_fired")] == targets.split()
    assert [wound["character"] for wound in entry.all("wounded")] == targets.split()
    assert penalties(entry) == [penalty - 20 for penalty in expected]


def test_s11_each_target_has_its_own_situation_and_the_aim_is_at_the_first():
    table = squad("bursts", rate_of_fire=4)
    table.do("set_situation", "vera", presets=["cover_full"])
    table.do("aim", "sam", target="thug")
    assert penalties(burst(table, *[HIT] * 4, also=["vera"])) == [-5, -5 + 1, 10 + 5 + 3, 10 + 5 + 8]


@pytest.mark.parametrize(
    ("extras", "gun", "fields", "cause"),
    [
        ([], {}, {}, "extra_off"),
        (["bursts"], {"rate_of_fire": 1}, {}, "bad_choice"),
        (["bursts"], {}, {"burst": "short"}, "bad_choice"),
        (["bursts"], {"rate_of_fire": 2}, {"also": ["vera", "sam"]}, "too_large"),
        (["bursts"], {}, {"also": ["thug"]}, "conflict"),
        (["bursts"], {}, {"also": ["vera"], "burst": None}, "not_in_this_game"),
    ],
)
def test_s11_what_a_burst_needs(extras, gun, fields, cause):
    assert squad(*extras, **gun).refusal("shoot", "sam", **AT_THE_THUG | fields).cause == cause


def test_s11_every_roll_of_a_bullet_in_mid_burst_on_the_guns_last_mark():
    table = with_marks(squad("bursts"), 1)
    for faces in EVERY_ROLL:
        fork = table.fork()
        entry = burst(fork, MISS, faces, MISS).to(ANA)
        hit = succeeds(faces, 20 - 1)
        ending = [] if not marks(faces) else ["ran_dry"] if hit else ["clicked"]
        assert [kind for kind in entry.types if kind in ("ran_dry", "clicked")] == ending, faces
        assert (len(entry.all("rolled")), len(entry.all("wounded"))) == (2 if ending else 3, hit), faces
        status = "ready" if not ending else "out" if faces[0] == faces[1] else "empty"
        assert fork.ammo(weapon="smg", by=ANA)["status"] == status, faces


def test_s11_a_gun_that_runs_dry_on_a_last_bullet_that_misses_clicks_at_the_next_burst():
    table = squad("bursts")
    assert "clicked" not in burst(table, MARKED_HIT, MISS, MARKED_MISS).types
    assert table.ammo(weapon="smg", by=ANA) == {"status": "ready"}
    assert burst(table, HIT, HIT, HIT).types == ["clicked"]
    reloaded = burst(table, HIT, HIT, HIT)
    assert (reloaded.types[0], len(reloaded.all("rolled"))) == ("reloaded", 3)


def test_s11_a_burst_that_is_cut_short_counts_only_what_was_fired():
    table = begin(with_marks(squad("bursts", "multiple_actions", coordination=3), 1))
    burst(table, MARKED_HIT)
    assert penalties(fire(table)) == [2]


def test_s11_counted_rounds_go_one_a_bullet():
    table = squad("bursts", capacity=7)
    table.configure(ammo="counted")
    burst(table, MARKED_MISS, MARKED_MISS, MARKED_MISS)
    burst(table, MISS, MISS, MISS)
    assert table.ammo(weapon="smg")["rounds"] == 1
    assert table.refused("shoot", "sam", **AT_THE_THUG) == "not_enough_rounds"
    assert table.odds("shoot", "sam", **AT_THE_THUG)["success"] == sum(succeeds(f, 20) for f in EVERY_ROLL) / 1000
    assert burst(table, MISS, force=True).types == ["shot", "bullet_fired", "rolled", "ran_dry"]


def test_a_burst_is_repeated_with_the_same_dice_and_one_modifier_for_all():
    table = squad("bursts")
    first = burst(table, dice=[*HIT, *MISS, *HIT])
    assert len(table.preview()["rolls"]) == 1
    table.do("undo")
    again = table.do("repeat", seq=first.seq, modifiers={"sam": -10})
    assert [roll["faces"] for roll in again.all("rolled")] == [HIT, MISS, HIT]
    assert penalties(again) == [-10, -9, -7]


# Odds


def at_least_one(rooms, marks_left, wanted=succeeds, secret_pair=False):
    """Over every sequence of rolls, with those of the same kind taken together."""
    pairs = [(first, second) for first, second, shadow in EVERY_ROLL if shadow == 1]

    def kinds(room):
        if secret_pair:
            ways = Counter((wanted(faces, room), marks(pair)) for faces in EVERY_ROLL for pair in pairs)
        else:
            ways = Counter((wanted(faces, room), marks(faces)) for faces in EVERY_ROLL)
        return [(kind, Fraction(count, ways.total())) for kind, count in ways.items()]

    total = Fraction(0)
    for sequence in product(*map(kinds, rooms)):
        chance, found, taken = Fraction(1), False, 0
        for (is_wanted, marked), share in sequence:
            chance *= share
            found |= is_wanted and taken < marks_left
            taken += marked
        total += chance * found
    return pytest.approx(float(total), abs=1e-12)


def critical(faces, room):
    return succeeds(faces, room) and len(set(faces)) == 1


@pytest.mark.parametrize("modifier", [-15, 0, 8, 25])
@pytest.mark.parametrize("taken", [0, 1])
def test_s11_the_gms_odds_allow_for_running_dry_and_a_players_do_not(taken, modifier):
    table = with_marks(squad("bursts", rate_of_fire=4), taken)
    table.do("set_situation", "vera", presets=["cover_half"])
    rooms = [20 - modifier - penalty for penalty in (0, 1, 3 + 5 + 5, 8 + 5 + 5)]
    fields = AT_THE_THUG | {"also": ["vera"], "modifier": modifier}
    for viewer, marks_left in ((GM, 2 - taken), (ANA, 99)):
        odds = table.odds("shoot", "sam", by=viewer, **fields)
        assert odds["success"] == at_least_one(rooms, marks_left)
        assert odds["critical"] == at_least_one(rooms, marks_left, critical)
        own = [sum(succeeds(faces, room) for faces in EVERY_ROLL) / 1000 for room in rooms]
        assert [bullet["success"] for bullet in odds["bullets"]] == pytest.approx(own)
        assert ("runs_dry" in odds) == (viewer == GM)
    stays_loaded = 0.79**4 + (0 if taken else 4 * 0.21 * 0.79**3)
    assert table.odds("shoot", "sam", **fields)["runs_dry"] == pytest.approx(1 - stays_loaded)


def test_s11_odds_with_a_secret_pair_and_earlier_attacks():
    table = begin(with_marks(squad("bursts", "multiple_actions", rate_of_fire=2), 1))
    fire(table)
    table.configure(ammo_dice="secret")
    assert table.odds("shoot", "sam", **AT_THE_THUG)["success"] == at_least_one([19, 17], 1, secret_pair=True)


# Secrecy


def test_a_bullet_at_someone_hidden_tells_players_neither_who_nor_their_cover():
    table = squad("bursts", rate_of_fire=2)
    table.do("put_character", {"id": "spy", "name": "Spy", "max_hp": 18, "hidden": True})
    table.do("set_situation", "spy", presets=["cover_full"])
    assert table.refused("shoot", "sam", by=ANA, **AT_THE_THUG, also=["spy"]) == "unknown_character"
    assert table.odds("shoot", "sam", **AT_THE_THUG, also=["spy"])["reveals"] == ["spy"]
    told = burst(table, HIT, [1, 1, 2], also=["spy"]).to(ANA)
    assert [bullet.get("target") for bullet in told.all("bullet_fired")] == ["thug", None]
    assert not [secret for secret in ("spy", "Spy", "cover") if secret in str((wire(told.story), told.changes))]


@pytest.mark.parametrize("count", [{"count": 1}, {"count": 1, "last_magazine": True}, {"count": 2, "dry": True}])
def test_twin_tables_that_differ_in_a_guns_marks_tell_players_the_same_until_the_shooter_finds_out(count):
    plain, twin = (begin(squad("bursts", "multiple_actions", coordination=20)) for _ in range(2))
    with_marks(plain, 0), with_marks(twin, **count)
    assert plain.odds("shoot", "sam", by=ANA, **AT_THE_THUG) == twin.odds("shoot", "sam", by=ANA, **AT_THE_THUG)
    untold = 0
    for rolls in product([HIT, MISS, MARKED_HIT, MARKED_MISS], repeat=3):
        tables = plain.fork(), twin.fork()
        entries = [burst(table, *rolls, by=ANA) for table in tables]
        for viewer in (ANA, BEA, OBSERVER):
            usual, other = (entry.to(viewer) for entry in entries)
            if found_out := [place for place, kind in enumerate(other.types) if kind in ("clicked", "ran_dry")]:
                assert other.events[: found_out[0]] == usual.events[: found_out[0]]
                continue
            untold += 1
            assert (wire(usual.story), usual.changes) == (wire(other.story), other.changes)
            assert tables[0].view(viewer) == tables[1].view(viewer)
    # Eight bursts have no mark, and in four more the only one is on a last bullet that misses.
    assert untold == (0 if count.get("dry") else 3 * 12)
