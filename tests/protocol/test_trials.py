"""Faults that users of similar tools have reported, tried over real sockets."""

import json

import pytest

GAMES = ["hardboiled", "sombra"]
GOOD = {"hardboiled": [37], "sombra": [7, 4, 3]}
BAD = {"hardboiled": [92], "sombra": [9, 4, 8]}


def sheet(game, id, owner=None, speed=(5, 5), **more):
    if game == "hardboiled":
        attributes, skill = {"dexterity": speed[0] * 10, "insight": speed[1] * 10, "vigor": 40}, 60
    else:
        attributes, skill = {"initiative": speed[0], "agility": speed[1]}, 15
    skills = {"fighting": skill, "perception": skill}
    owners = [owner] if owner else []
    return {
        "id": id,
        "name": id.title(),
        "max_hp": 40,
        "owners": owners,
        "attributes": attributes,
        "skills": skills,
    } | more


async def seat(live, game, *sheets):
    table = await live.table(game)
    gm = await table.connect()
    for each in sheets:
        await gm.do("put_character", character=each)
    return table, gm


def of_type(type, entry):
    return [event for event in entry["events"] if event["type"] == type]


def turn(socket):
    encounter = socket.state["encounter"]
    return encounter["round"], encounter["order"], encounter["current"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("who", "choice"), [("player", "parry"), ("player", "none"), ("gm", "parry")])
async def test_the_defender_chooses_blind_and_the_prompt_outlasts_a_restart(live, game, who, choice):
    table, gm = await seat(live, game, sheet(game, "sam", "ana"), sheet(game, "thug"))
    ana = await table.connect(as_user="ana")
    await gm.do("strike", character="thug", target="sam", roll=GOOD[game])
    (prompt,) = (await ana.settle())["prompts"].values()
    assert (prompt["kind"], prompt["options"]) == ("defence", ["dodge", "parry", "none"])

    await live.restart()
    gm, back, beto = (
        await table.connect(),
        await table.connect(as_user="ana", since=0),
        await table.connect(as_user="b"),
    )
    await back.ask("history")
    assert back.state["prompts"] == {prompt["id"]: prompt}
    everything = json.dumps(ana.frames + back.frames)
    assert not [tell for tell in ['"faces"', '"rolled"', json.dumps(GOOD[game])] if tell in everything]
    await beto.refused("answer", prompt=prompt["id"], choice="none")

    live.dice.push(*BAD[game])
    entry = await (back if who == "player" else gm).do("answer", prompt=prompt["id"], choice=choice)
    rolls = {event["character"]: event["faces"] for event in of_type("rolled", entry)}
    assert rolls == {"thug": GOOD[game]} | ({"sam": BAD[game]} if choice == "parry" else {})
    assert [(event["defence"], event["hit"]) for event in of_type("struck", entry)] == [(choice, True)]
    state = await back.settle()
    assert (state["prompts"], state["characters"]["sam"]["hp"]) == ({}, 36)
    await back.refused("answer", prompt=prompt["id"], choice=choice)


@pytest.mark.parametrize("game", GAMES)
async def test_the_order_is_there_at_once_and_stays(live, game):
    speeds = {"abel": (5, 5), "zoe": (5, 5), "mia": (5, 5), "sharp": (5, 6), "quick": (7, 1), "late": (6, 1)}
    table, gm = await seat(live, game, *(sheet(game, id, speed=speed) for id, speed in speeds.items()))
    entry = await gm.do("start_encounter", characters=["zoe", "abel", "sharp", "quick"])
    assert not of_type("rolled", entry)
    assert turn(gm) == (1, ["quick", "sharp", "zoe", "abel"], "quick")
    await gm.do("next_turn")

    await live.restart()
    gm = await table.connect()
    assert turn(gm) == (1, ["quick", "sharp", "zoe", "abel"], "sharp")
    await gm.do("join_encounter", characters=["mia", "late"])

    await live.restart()
    order = ["quick", "late", "sharp", "zoe", "abel", "mia"]
    for socket in (await table.connect(), await table.connect(as_role="observer")):
        assert turn(socket) == (1, order, "sharp")


async def test_a_group_check_adds_itself_up_and_the_gm_finishes_for_the_absent(live):
    helpers = ["bea", "cruz", "dani"]
    table, gm = await seat(live, "hardboiled", *(sheet("hardboiled", id, id) for id in ["ana", *helpers]))
    await gm.do("group_check", character="ana", trait="perception", helpers=[{"character": id} for id in helpers])
    for user, face in [("bea", 20), ("cruz", 61)]:
        helper = await table.connect(as_user=user)
        (prompt,) = helper.state["prompts"].values()
        live.dice.push(face)
        await helper.do("answer", prompt=prompt["id"], choice="roll")
        await live.restart()

    gm, ana = await table.connect(), await table.connect(as_user="ana", since=0)
    (group,) = [prompt for prompt in gm.state["prompts"].values() if prompt["kind"] == "group"]
    assert group["candidates"] == ["dani"]
    live.dice.push(33, 64)
    await gm.do("answer", prompt=group["id"], choice="finish")

    await ana.settle()
    (deciding,) = ana.state["prompts"].values()
    await ana.do("answer", prompt=deciding["id"], choice="roll")
    await ana.settle()
    rolls = ana.events("rolled")
    outcomes = [(roll["character"], roll["success"]) for roll in rolls]
    assert outcomes == [("bea", True), ("cruz", False), ("dani", True), ("ana", True)]
    assert (rolls[-1]["target"], rolls[-1]["modifiers"]) == (70, [{"reason": "helpers", "value": 10}])
    assert (await gm.settle())["prompts"] == {}


@pytest.mark.parametrize("game", GAMES)
async def test_supplied_forced_and_undone_rolls_are_labelled_for_all_who_saw_them(live, game):
    gun = {"id": "gun", "name": "Gun", "damage": "3", "trait": "fighting"}
    table, gm = await seat(live, game, sheet(game, "sam", "ana", weapons=[gun]), sheet(game, "thug", speed=(9, 9)))
    await gm.do("start_encounter", characters=["sam", "thug"])
    hellos = [{}, {"as_user": "ana"}, {"as_user": "beto"}, {"as_role": "observer"}]
    onlookers = [await table.connect(**hello) for hello in hellos]
    start, shot = onlookers[0].welcome["seq"], {"character": "sam", "weapon": "gun", "target": "thug"}

    await gm.do("check", character="sam", trait="perception")
    await gm.do("check", character="sam", trait="perception", roll=GOOD[game])
    assert (await gm.refused("shoot", **shot))["code"] == "not_your_turn"
    forced = (await gm.do("shoot", **shot, force=True))["seq"]
    await gm.do("undo")
    await gm.do("repeat", seq=forced, modifier=5)
    private = (await gm.do("check", character="sam", trait="perception", visibility="gm"))["seq"]
    await gm.do("undo")
    for socket in onlookers:
        await socket.settle()

    await live.restart()
    for hello, at_the_time in zip(hellos, onlookers, strict=True):
        later = await table.connect(**hello, since=start)
        await later.take("caught_up")
        undone = [forced, private] if hello in hellos[:2] else [forced]
        assert [entry["seq"] for entry in later.entries if entry.get("undone")] == undone
        for socket in (at_the_time, later):
            labels = [(roll["supplied"], roll.get("forced", False)) for roll in socket.events("rolled")]
            assert labels[:4] == [(False, False), (True, False), (False, True), (False, True)]
            assert [event["seq"] for event in socket.events("undone")] == undone
            assert [event["seq"] for event in socket.events("repeated")] == [forced]
