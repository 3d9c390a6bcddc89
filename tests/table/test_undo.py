"""Seeing what would go, taking it back, and playing it again with the same dice."""

import pytest

from recamara_protocol.errors import Refusal
from tests.rules.cast import COLT
from tests.rules.harness import ANA, BEA, EVERYONE, GM, Table


@pytest.fixture
def armed(table):
    table.edit("sam", weapons=[COLT | {"damage": "2d10"}])
    return table


def test_undo_goes_back_step_by_step_hidden_effects_included(fight):
    states = []
    for step in (
        lambda: fight.shoot(88),
        lambda: fight.do("adjust_hp", "thug", amount=-30, dice=[5, 99]),
        lambda: fight.do("next_turn"),
        lambda: fight.do("strike", "vera", target="sam"),
        lambda: fight.do("end_encounter"),
        lambda: fight.do("advance_clock", minutes=1),
        lambda: fight.do("delete_character", "vera"),
    ):
        states.append(fight.state)
        step()
    for state in reversed(states):
        fight.do("undo")
        assert fight.state == state


def test_an_undo_cannot_itself_be_undone():
    table = Table("sombra")
    table.do("advance_clock", minutes=1)
    table.do("undo")
    assert table.refused("undo") == "nothing_to_undo"
    with pytest.raises(Refusal, match="nothing_to_undo"):
        table.preview()


def test_undo_is_stale_unless_it_names_the_latest(table):
    first, second = table.shoot(11), table.shoot(12)
    assert table.refused("undo", seq=first.seq) == "stale"
    assert table.do("undo", seq=second.seq).events == [{"type": "undone", "seq": second.seq}]
    assert table.refused("undo", seq=second.seq) == "stale"


@pytest.mark.parametrize(("visibility", "told"), [("public", list(EVERYONE)), ("gm", [GM, ANA]), ("blind", [GM])])
def test_undone_reaches_those_who_saw_the_entry(table, visibility, told):
    table.do("check", "sam", trait="luck", visibility=visibility)
    undo = table.do("undo")
    assert [viewer for viewer in EVERYONE if undo.to(viewer).types == ["undone"]] == told


def test_those_who_saw_no_event_get_only_their_changes(table):
    table.edit("thug", name="Bruno")
    undo = table.do("undo").to(BEA)
    assert (undo.events, undo.changes["characters"]["thug"]["name"]) == ([], "Thug")


def test_the_preview_shows_what_would_go_and_what_can_be_adjusted(table):
    shot = table.shoot(78, target="thug")
    preview = table.preview()
    assert (preview["entry"]["seq"], preview["entry"]["events"]) == (shot.seq, shot.events)
    assert preview["command"] == {"type": "shoot", "character": "sam", "weapon": "colt", "target": "thug", "roll": [78]}
    assert (preview["repeatable"], preview["adjustable"]) == (
        True,
        ["modifier", "presets", "distance", "band", "ignoring"],
    )
    table.do("undo")
    assert table.preview()["entry"]["seq"] == shot.seq - 1
    assert (table.preview(shot.seq)["entry"]["undone"], table.preview(shot.seq)["repeatable"]) == (True, True)
    table.do("repeat", seq=shot.seq)
    assert not table.preview(shot.seq)["repeatable"]


def test_forgotten_cover_keeps_the_roll_and_the_damage(armed):
    shot = armed.shoot(target="thug", dice=[41, 3, 9], by=ANA)
    armed.do("undo")
    again = armed.do("repeat", seq=shot.seq, presets=["cover_partial"]).to(BEA)
    assert again.types == ["repeated", "shot", "rolled", "wounded"]
    assert (again.roll["faces"], again.roll["target"], again.roll["supplied"]) == ([41], 55, False)
    assert (again.one("wounded")["dice"], armed.sheet("thug")["hp"]) == ([{"sides": 10, "faces": [3, 9]}], 18)


def test_the_damage_dice_outlast_a_repeat_that_misses(armed):
    shot = armed.shoot(target="thug", dice=[41, 3, 9])
    armed.do("undo")
    missed = armed.do("repeat", seq=shot.seq, modifier=-40)
    assert armed.sheet("thug")["hp"] == 30
    armed.do("undo")
    assert armed.do("repeat", seq=missed.seq, modifier=0).one("wounded")["amount"] == 12


def test_a_hit_that_becomes_a_miss_leaves_the_gun_dry_unnoticed(table):
    table.configure(ammo_dice="secret")
    shot = table.shoot(target="thug", dice=[70, 7, 8])
    table.do("undo")
    assert table.do("repeat", seq=shot.seq, distance=30).one("ammo_rolled")["faces"] == [7, 8]
    assert (table.ammo()["status"], table.counter()["dry"]) == ("ready", True)


def test_a_band_replaces_a_distance(table):
    shot = table.shoot(11, distance=30)
    table.do("undo")
    assert table.do("repeat", seq=shot.seq, band="point_blank").modifiers == {"range_point_blank": 10}


def test_a_melee_is_repeated_blow_and_answer(table):
    strike = table.do("strike", "sam", target="thug", weapon="knife", by=ANA)
    answer = table.answer("defence", "dodge", dice=[45, 90, 5])
    table.do("undo")
    table.do("undo")
    table.do("repeat", seq=strike.seq, modifier=-10)
    again = table.do("repeat", seq=answer.seq)
    assert [(roll["faces"], roll["target"]) for roll in again.all("rolled")] == [([45], 50), ([90], 40)]
    assert again.one("wounded") == answer.one("wounded")


def test_a_repeat_of_a_blind_roll_stays_blind(table):
    check = table.do("check", "sam", trait="luck", visibility="blind", by=ANA)
    table.do("undo")
    assert table.do("repeat", seq=check.seq).to(ANA).events == []


def test_only_an_undone_entry_is_repeated_and_only_once(table):
    check = table.do("check", "sam", trait="luck")
    assert table.refused("repeat", seq=check.seq) == "stale"
    undo = table.do("undo")
    assert (table.refused("repeat", seq=undo.seq), table.refused("repeat", seq=99)) == ("stale", "stale")
    assert table.refusal("repeat", seq=check.seq, distance=3).field == "distance"
    table.do("repeat", seq=check.seq)
    assert table.refused("repeat", seq=check.seq) == "stale"


def test_a_repeat_answers_to_the_rules_as_the_table_now_stands(fight):
    shot = fight.shoot(11)
    fight.do("undo")
    fight.do("next_turn")
    assert fight.refused("repeat", seq=shot.seq) == "not_your_turn"
    assert fight.do("repeat", seq=shot.seq, force=True).roll["forced"]


def free_modifiers(entry):
    return {
        roll["character"]: sum(each["value"] for each in roll["modifiers"] if each["reason"] == "modifier")
        for roll in entry.all("rolled")
    }


def repeated(table, entry, **fields):
    table.do("undo")
    return table.do("repeat", seq=entry.seq, **fields)


@pytest.mark.parametrize("game", ["table", "sombra"])
def test_a_repeated_melee_takes_a_modifier_for_either_side(request, game):
    table = request.getfixturevalue(game)
    for fighter in ("sam", "thug"):
        table.edit(fighter, skills={"fighting": 15})
    table.do("strike", "sam", target="thug", modifier=-1)
    answer = table.answer("defence", "parry", modifier=2)
    again = repeated(table, answer, modifiers={"sam": 3})
    assert free_modifiers(again) == {"sam": 3, "thug": 2}
    assert [roll["faces"] for roll in again.all("rolled")] == [roll["faces"] for roll in answer.all("rolled")]
    assert free_modifiers(repeated(table, again, modifiers={"thug": 0})) == {"sam": 3, "thug": 0}


@pytest.mark.parametrize("adjustment", [{"modifiers": {"sam": 30}}, {"modifier": 30}])
def test_with_no_defence_a_repeats_modifier_goes_to_the_attacker(table, adjustment):
    table.do("strike", "sam", target="thug", roll=[75])
    missed = table.answer("defence", "none")
    assert (missed.one("struck")["hit"], repeated(table, missed, **adjustment).one("struck")["hit"]) == (False, True)


def test_a_standing_defence_and_an_opponent_each_take_a_modifier_of_their_own(table):
    opposed = table.do("opposed_check", "sam", trait="luck", opponent="thug", modifier=5, opponent_modifier=-5)
    assert free_modifiers(repeated(table, opposed, modifiers={"thug": 20})) == {"sam": 5, "thug": 20}
    table.edit("thug", defence="dodge")
    strike = table.do("strike", "sam", target="thug", roll=[99])
    assert free_modifiers(repeated(table, strike, modifiers={"thug": 20})) == {"sam": 0, "thug": 20}


def test_a_repeats_modifier_leaves_the_luck_check_that_follows_alone(table):
    table.do("adjust_hp", "thug", amount=-29)
    table.do("strike", "sam", target="thug", weapon="knife", roll=[11])
    again = repeated(table, table.answer("defence", "parry", roll=[99]), modifiers={"thug": -10})
    modifiers = {roll["purpose"]: [each["reason"] for each in roll["modifiers"]] for roll in again.all("rolled")}
    assert ("modifier" in modifiers["defence"], "modifier" in modifiers["luck"]) == (True, False)


def test_a_modifier_for_someone_who_did_not_roll_is_refused(table):
    check = table.do("check", "sam", trait="luck")
    table.do("undo")
    refusal = table.refusal("repeat", seq=check.seq, modifiers={"thug": 10})
    assert (refusal.field, refusal.cause) == ("modifiers", "bad_choice")


@pytest.mark.parametrize(("choice", "defender"), [("dodge", [("thug", "defence", -5)]), ("none", [])])
def test_the_preview_says_whose_roll_each_modifier_is_for(table, choice, defender):
    table.do("strike", "sam", target="thug", modifier=10, roll=[99])
    assert "rolls" not in table.preview()
    table.answer("defence", choice, modifier=-5)
    rolls = table.preview()["rolls"]
    assert [(roll["character"], roll["purpose"], roll["modifier"]) for roll in rolls] == [
        ("sam", "strike", 10),
        *defender,
    ]
    assert rolls[0]["trait"] == "fighting"
