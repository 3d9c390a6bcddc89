"""Foundry's combat tracker and world time, in step with the server."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, DOCK, THUG, token, token_js
from tests.browser.foundry.observer import tap


async def test_the_tracker_follows_the_server(dock):
    gm, ana = await dock.seat(ANA)
    await dock.server.do("start_encounter", characters=["lola", "sam"])
    await ana.sees_order("Sam", "Lola")
    await dock.server.do("join_encounter", characters=["thug"])
    await dock.server.do("next_turn")
    await ana.sees_turn(1, "Thug")
    await dock.server.do("reorder_encounter", order=["thug", "lola", "sam"])
    await ana.sees_order("Thug", "Lola", "Sam")
    await ana.sees_turn(1, "Thug")
    await dock.server.do("leave_encounter", character="lola")
    await ana.sees_order("Thug", "Sam")
    await dock.server.do("end_encounter")
    await expect(ana.tracker).to_be_empty()
    await dock.server.do("undo")
    await gm.sees_turn(1, "Thug")

    # The server wins against a write that got past the hooks.
    (combat,) = await gm.documents("combats")
    write = {"action": "update", "type": "Combat", "parent": None, "options": {}}
    dock.world.write(write | {"data": [{"_id": combat["_id"], "round": 7, "turn": 1}]}, None)
    await ana.page.evaluate("game.modules.get('recamara').api.ask({ type: 'ping' })")
    await ana.sees_turn(1, "Thug")


async def test_the_server_follows_the_tracker(dock):
    gm, ana = await dock.seat(ANA)
    await gm.hud("thug", "Surprised")
    await gm.sees_token("thug", "30/30", "recamara-surprised")
    await gm.fight("sam", "thug", "lola")
    await ana.sees_turn(1, "Sam")
    await ana.press("End Turn")
    await gm.sees_turn(1, "Lola")
    await gm.press("Next Turn")
    await gm.sees_turn(2, "Sam")
    await ana.sees_token("thug", "30/30")
    await gm.press("Next Round")
    await gm.sees_turn(3, "Sam")
    await gm.type("/rec undo")
    await gm.sees_turn(2, "Sam")
    await gm.press("Next Round")
    await gm.sees_turn(3, "Sam")

    await gm.combatant("Lola").get_by_label("Initiative").fill("25")
    await gm.page.keyboard.press("Tab")
    await ana.sees_order("Sam", "Lola", "Thug")
    await gm.combatant("Thug").get_by_label("Defeated").click()
    await ana.sees_token("thug", "30/30", *await gm.statuses("thug", 2))
    await gm.type("/rec undo")
    await ana.sees_token("thug", "30/30")
    await gm.combatant("Thug").get_by_label("Remove").click()
    await ana.sees_order("Sam", "Lola")
    encounter = (await dock.server.settle())["encounter"]
    assert (encounter["round"], encounter["order"], encounter["current"]) == (3, ["sam", "lola"], "sam")

    await dock.live.stop()
    await gm.has_status("server_down")
    await gm.press("Next Turn")
    await gm.is_told("does not answer")
    await gm.sees_turn(3, "Sam")


async def test_the_defeated_keep_foundry_s_mark_when_the_observer_hears_of_it_late(dock):
    gm, ana = await dock.seat(ANA)
    await tap(gm)
    await gm.fight("sam", "thug")
    await gm.sees_turn(1, "Sam")
    await gm.page.evaluate("window.late = []")
    await gm.combatant("Thug").get_by_label("Defeated").click()
    await dock.until(lambda state: state["characters"]["thug"]["condition"] == "dead")
    # Bars follow the GM's own socket, so by the second change every token has been written once.
    for bar in "29/30", "28/30":
        await dock.server.do("adjust_hp", character="sam", amount=-1)
        await ana.sees_token("sam", bar)
    await ana.sees_token("thug", "30/30", "dead")
    await gm.page.evaluate("const held = late; late = null; for (const arrive of held) arrive();")
    await ana.sees_token("thug", "30/30", "dead", "recamara-dead")


async def test_stepping_back_and_forth_repeats_nothing(dock):
    (gm,) = await dock.seat()
    await gm.fight("sam", "thug", "lola")
    await gm.sees_turn(1, "Sam")
    # The thug fails his Luck check, and so dies as round 2 ends.
    await dock.server.do("adjust_hp", character="thug", amount=-30, roll=[99])
    await gm.press("Next Round")
    await gm.sees_turn(2, "Sam")
    await gm.press("Next Round")
    await gm.sees_turn(3, "Sam")
    await gm.sees_token("thug", "30/30", "recamara-dead")
    await dock.server.do("shoot", character="sam", weapon="colt", roll=[91])

    for _ in range(2):
        await gm.press("Previous Turn")
        await gm.sees_turn(2, "Lola")
        await gm.press("Next Turn")
        await gm.sees_turn(3, "Sam")
    assert [roll["trait"] for roll in await dock.events("rolled")] == ["luck", "shooting"]
    assert [event["condition"] for event in await dock.events("condition_changed")] == ["dying", "dead"]
    assert dock.server.state["characters"]["sam"]["actions_left"] == {"total": 1, "complex": 0}


async def test_the_order_is_there_at_once_and_stays(dock):
    dock.world.seed("Token", token("able", "Able", THUG, 8, 8), parent=f"Scene.{DOCK}")
    gm, ana = await dock.seat(ANA)
    await gm.fight("lola", "thug", "able")
    # The two thugs tie, and go by who joined first: not by name, nor by id.
    await ana.sees_order("Thug", "Able", "Lola")
    await gm.press("Next Turn")
    await ana.sees_turn(1, "Able")
    await gm.hud("sam", "Toggle combat")
    await ana.sees_order("Sam", "Thug", "Able", "Lola")
    await ana.sees_turn(1, "Able")
    assert await dock.events("rolled") == []

    await dock.live.restart()
    await gm.reload()
    await gm.has_status("connected")
    await gm.press("Next Turn")
    await ana.sees_turn(1, "Lola")
    await ana.sees_order("Sam", "Thug", "Able", "Lola")


async def test_a_hidden_combatant_s_turn_is_nobody_s(dock):
    gm, ana = await dock.seat(ANA)
    await gm.hud("thug", "Toggle visibility")
    await dock.until(lambda state: state["characters"]["thug"]["hidden"])
    await gm.fight("sam", "thug", "lola")
    await ana.sees_turn(1, "Sam")
    await ana.sees_order("Sam", "Lola")
    await gm.press("Next Turn")
    await ana.sees_turn(1, None)
    assert (await dock.server.settle())["encounter"]["current"] == "thug"
    await gm.edit_bar("thug", "-20")
    await dock.has_hp("thug", 10)
    await gm.press("Next Turn")
    await ana.sees_turn(1, "Lola")
    assert await ana.statuses("thug", 0) == []
    assert not (await ana.everything()).has(character="thug")

    await gm.edit(token_js("thug"), {"hidden": False})
    await ana.sees_order("Sam", "Thug", "Lola")
    await ana.sees_token("thug", "30/30", "recamara-seriously_wounded")


async def test_world_time_moves_the_clock_forward_and_only_between_fights(dock):
    (gm,) = await dock.seat()

    async def advance(*steps):
        for seconds in steps:
            await gm.page.evaluate(f"game.time.advance({seconds})")

    async def marked(minutes):
        await gm.until(f"game.settings.get('recamara', 'timeMark').minutes === {minutes}")

    await marked(0)
    await advance(45, 45)
    await dock.until(lambda state: state["clock"] == 1)
    await advance(-600, 600, 3600)
    await dock.until(lambda state: state["clock"] == 61)

    await dock.server.do("start_encounter", characters=["sam"])
    await gm.sees_turn(1, "Sam")
    await advance(600)
    await marked(71)
    await gm.press("End Combat")
    await expect(gm.tracker).to_be_empty()

    # A calendar being set to the story's year is not time passing.
    await advance(1934 * 365 * 86400)
    await marked(71 + 1934 * 365 * 1440)
    await advance(120)
    await dock.until(lambda state: state["clock"] == 63)
    assert [event["minutes"] for event in await dock.events("clock_advanced")] == [1, 60, 2]


async def test_undoing_the_end_or_the_beginning_of_a_fight_leaves_the_tracker_as_it_was(dock):
    gm, ana = await dock.seat(ANA)
    await gm.hud("thug", "Toggle visibility")
    await dock.until(lambda state: state["characters"]["thug"]["hidden"])
    await gm.hud("lola", "Surprised")
    await gm.fight("sam", "thug", "lola")
    await ana.sees_turn(1, "Sam")
    await gm.press("End Combat")
    await expect(gm.tracker).to_be_empty()
    await ana.sees_token("lola", "30/30")
    await gm.reload()
    await gm.has_status("connected")

    await gm.type("/rec undo")
    await gm.sees_order("Sam", "Lola", "Thug")
    await ana.sees_order("Sam", "Lola")
    await ana.sees_token("lola", "30/30", "recamara-surprised")
    await gm.type("/rec undo")
    await expect(gm.tracker.locator(".round")).to_have_text("Not started")
    await expect(gm.tracker.locator(".combatant")).to_have_count(3)
    await gm.press("Begin Combat")
    await ana.sees_turn(1, "Sam")
    assert (await dock.server.settle())["encounter"]["surprised"] == ["lola"]


async def test_beginning_a_fight_is_one_entry_with_all_that_it_reveals(dock):
    (gm,) = await dock.seat()
    for begin in (lambda: gm.type("/rec Sam, Thug, Lola: fight"), lambda: gm.fight("sam", "thug", "lola")):
        for character in ("thug", "lola"):
            await dock.server.do("edit_character", character=character, changes={"hidden": True})
        await gm.until("standin.api.state.characters.lola.hidden")
        await begin()
        await gm.sees_turn(1, "Sam")
        await gm.sees_order("Sam", "Thug", "Lola")
        await dock.server.do("undo")
        state = await dock.server.settle()
        assert state["encounter"] is None
        assert state["characters"]["thug"]["hidden"] and state["characters"]["lola"]["hidden"]
        await expect(gm.tracker.locator(".active")).to_have_count(0)


async def test_one_hidden_only_in_the_tracker_can_be_shot_once_the_fight_is_over(dock):
    gm, ana = await dock.seat(ANA)
    await gm.fight("sam", "thug")
    await ana.sees_turn(1, "Sam")
    await gm.combatant("Thug").get_by_label("Hide").click()
    await ana.sees_order("Sam")
    await gm.edit_bar("thug", "-16")
    await gm.press("End Combat")
    await ana.sees_token("thug", "30/30", "recamara-seriously_wounded")
    await ana.target("thug")
    assert await ana.macro("shoot") is not None


async def test_a_fight_begun_in_the_chat_takes_the_surprised_marks_too(dock):
    gm, ana = await dock.seat(ANA)
    await gm.hud("lola", "Surprised")
    await gm.sees_token("lola", "30/30", "recamara-surprised")
    await gm.type("/rec Sam, Lola: fight")
    assert (await dock.until(lambda state: state["encounter"])).get("surprised") == ["lola"]
    await gm.type("/rec next")
    await ana.sees_turn(2, "Sam")
    await ana.sees_token("lola", "30/30")


async def test_one_who_delays_in_the_tracker_acts_last_and_nobody_is_skipped(dock):
    (gm,) = await dock.seat()
    await gm.fight("sam", "thug", "lola")
    await gm.sees_turn(1, "Sam")
    await gm.combatant("Sam").get_by_label("Initiative").fill("1")
    await gm.page.keyboard.press("Tab")
    await gm.sees_order("Thug", "Lola", "Sam")
    for name in ("Thug", "Lola", "Sam"):
        await gm.sees_turn(1, name)
        await gm.press("Next Turn")
    await gm.sees_turn(2, "Thug")
