"""Whoever gains sight of something gets it as it now is, and whoever was given a clue by mistake loses it."""

from random import Random

import pytest

from recamara.table import as_logged
from tests.rules.harness import ANA, BEA, GM, OBSERVER, request, wire
from tests.table.moves import PLAYED, clue_sheet, random_table, sheet

PLAYERS = (ANA, BEA, OBSERVER)


def test_a_character_handed_over_comes_with_only_its_new_sheet(table):
    table.edit("thug", hidden=True, name="The killer", notes="He did it")
    entry = table.edit("thug", name="Bruno", notes="", max_hp=20, owners=["ana"])
    assert entry.to(ANA).events == []
    assert entry.to(ANA).changes == {"characters": {"thug": table.sheet("thug", ANA)}}
    assert {"field": "notes", "before": "He did it"} in entry.one("character_saved")["changes"]


def test_an_owner_who_stays_is_told_what_changed_and_one_who_joins_or_goes_is_not(table):
    table.edit("sam", notes="Owes money")
    joined = table.edit("sam", notes="", owners=["ana", "bea"])
    assert (joined.to(ANA).types, joined.to(BEA).types) == (["character_saved"], [])
    left = table.edit("sam", notes="Paid", owners=["bea"])
    assert (left.to(ANA).types, left.to(BEA).types) == ([], ["character_saved"])


def test_a_fall_in_the_command_that_reveals_a_character_is_not_told(table):
    table.edit("thug", hidden=True)
    entry = table.edit("thug", hidden=False, hp=0)
    assert "condition_changed" in entry.types
    assert (entry.to(ANA).events, entry.to(ANA).changes["characters"]["thug"]["condition"]) == ([], "dying")


def test_those_revealed_as_a_fight_starts_are_in_its_order_and_take_their_turn(table):
    table.edit("thug", hidden=True)
    told = table.do("start_encounter", characters=["thug"], reveal=["thug"]).to(ANA)
    assert (told.one("encounter_started")["order"], told.one("turn_started")["character"]) == (["thug"], "thug")
    assert told.story.names == {"thug": "Thug"}


def a_past(random, game):
    """A hidden character, different each time in all that the command which shows it will replace."""
    return sheet(
        game,
        "ghost",
        hidden=True,
        name=random.choice(["Ghost", "The killer", "Nobody"]),
        notes=random.choice(["", "He did it"]),
        max_hp=random.choice([16, 30, 90]),
        talents=random.sample(["Arte", "Química", "Derecho"], random.randint(0, 2)),
        attributes={"dexterity": random.randint(1, 20)},
        defence=random.choice([None, "dodge"]),
        **random.choice([{}, {"weapons": []}, {"skills": {}}]),
    )


@pytest.mark.parametrize("game", PLAYED)
@pytest.mark.parametrize("seed", range(15))
def test_twins_whose_character_differed_only_before_it_was_shown_send_the_same_frames(game, seed):
    random = Random(seed)
    sight = random.choice([{"owners": ["ana"], "hidden": True}, {"owners": ["ana", "bea"]}, {}])
    now = sheet(game, "ghost", hp=16, notes="", defence=None, **{"hidden": False, "owners": []} | sight)
    showing = random.choice(
        [
            request("put_character", now),
            request("edit_character", "ghost", changes={field: now[field] for field in now if field != "id"}),
        ]
    )
    evening = [
        showing,
        request("undo"),
        request("repeat", seq=len(random_table(game).journal) + 3),
        request("start_encounter", characters=["ghost", "sam"]),
        request("give_clue", "ghost", clue="casing"),
    ]

    def frames_after(past):
        table = random_table(game)
        table.do("put_character", past)
        table.do("adjust_hp", "ghost", amount=random.choice([0, -1, -3]))
        entries = [table.send(frame) for frame in evening]
        return [(wire(entry.to(each).story), entry.to(each).changes) for entry in entries for each in PLAYERS]

    first, second = frames_after(a_past(random, game)), frames_after(a_past(random, game))
    assert first == second
    assert "ghost" in first[0][1]["characters"]


def logged(entry, viewer, *, undone):
    story = as_logged(entry.played.record.stories, viewer, undone=undone)
    return [event["type"] for event in wire(story.events)], list(story.names)


def test_an_undone_clue_leaves_the_players_logs_and_stays_in_the_gms(table):
    table.do("put_clue", clue=clue_sheet("letter"))
    given, shared = table.do("give_clue", "sam", clue="letter"), table.do("share_clue", "sam", clue="letter")
    assert logged(given, ANA, undone=False) == logged(given, GM, undone=True) == (["clue_found"], ["sam"])
    assert logged(given, ANA, undone=True) == logged(shared, BEA, undone=True) == ([], [])


def test_the_roll_that_found_an_undone_clue_stays_in_the_log(table):
    table.do("put_clue", clue=clue_sheet("letter"))
    table.do("search", "sam", text="The alley")
    table.answer("search", "check", clue="letter", trait="luck")
    found = table.answer("roll", "roll", roll=[11])
    assert found.to(ANA).types == ["rolled", "clue_found"]
    assert logged(found, ANA, undone=True) == (["rolled"], ["sam"])


async def test_an_undone_clue_is_in_no_history_search_or_replay_of_a_players(live):
    table = await live.table()
    gm = await table.connect()
    await gm.do("put_character", character={"id": "sam", "name": "Sam", "max_hp": 9, "owners": ["ana"]})
    await gm.do("put_clue", clue={"id": "ash", "text": "Turkish tobacco"})
    await gm.do("give_clue", character="sam", clue="ash")
    ana = await table.connect(as_user="ana")
    assert "Turkish" in str(await ana.ask("history", text="tobacco"))

    await gm.do("undo")
    ana = await table.connect(as_user="ana", since=0)
    await ana.take("caught_up")
    assert (await ana.ask("history", text="tobacco"))["entries"] == []
    await ana.ask("history")
    assert "Turkish" not in str(ana.frames)
    assert "Turkish" in str(await gm.ask("history"))


def test_the_gm_is_warned_when_a_hidden_helper_or_target_will_show_in_a_players_roll(table):
    table.edit("thug", hidden=True)
    group = {"trait": "luck", "helpers": [{"character": "thug"}, {"character": "vera"}], "ask": False}
    shot = {"weapon": "colt", "target": "vera", "also": ["thug"]}
    assert table.odds("group_check", "sam", **group)["reveals"] == ["thug"]
    roll = table.do("group_check", "sam", **group).to(OBSERVER).all("rolled")[-1]
    assert "helpers" in [modifier["reason"] for modifier in roll["modifiers"]]
    # This one shows by what it lacks: a shot at Vera alone would have its numbers.
    assert table.odds("shoot", "sam", **shot)["reveals"] == ["thug"]
    assert table.do("shoot", "sam", **shot).to(OBSERVER).roll.keys().isdisjoint({"target", "modifiers"})


def test_the_gm_is_warned_again_before_finishing_a_group_that_waits_for_a_hidden_helper(table):
    table.edit("vera", hidden=True)
    table.do("group_check", "sam", trait="luck", helpers=[{"character": "vera"}])
    assert table.odds("answer", prompt=table.prompts("group")[0]["id"], choice="finish")["reveals"] == ["vera"]


def test_there_is_no_warning_where_nothing_hidden_will_show(table):
    table.edit("vera", hidden=True)
    assert "reveals" not in table.odds("shoot", "sam", weapon="colt", target="vera")
    assert "reveals" not in table.odds("group_check", "sam", trait="luck", helpers=[{"character": "thug"}])
    assert "reveals" not in table.odds("group_check", "thug", trait="luck", helpers=[{"character": "vera"}])
