"""After an outage, a reload, an undo or a move, the map and the server agree again by themselves."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import (
    ANA,
    DOCK,
    GM,
    LOLA,
    SAM,
    SHEET,
    THUG,
    actor_js,
    empty_world,
    ident,
    token,
    token_js,
)
from tests.browser.foundry.test_map import CELLAR, OURS, drag, has_followed, is_tied, prepare

LOOKS = "({ disposition, displayBars, sight }) => [disposition, displayBars, sight.enabled]"


async def reload(gm):
    await has_followed(gm)
    await gm.reload()
    await gm.has_status("connected")


@asynccontextmanager
async def outage(stage, gm):
    await has_followed(gm)
    await stage.live.stop()
    await gm.has_status("server_down")
    yield
    await stage.live.start()
    stage.server = await stage.table.connect()
    await gm.reload()
    await gm.has_status("connected")


async def undo(stage, gm, how):
    """Undo from the dashboard, with the GM's Foundry reloaded before it or closed during it."""
    await reload(gm)
    if how == "closed":
        address = gm.page.url
        await gm.page.goto("about:blank")
    await stage.server.do("undo")
    if how == "closed":
        await gm.enter(address)


WHENEVER = pytest.mark.parametrize("how", ["reloaded", "closed"])


async def test_a_hidden_fighter_whose_death_is_undone_is_alive_when_revealed(dock):
    gm, ana = await dock.seat(ANA)
    await gm.hud("thug", "Toggle visibility")
    await dock.until(lambda state: state["characters"]["thug"]["hidden"])
    await gm.fight("sam", "thug")
    await gm.sees_turn(1, "Sam")
    await gm.combatant("Thug").get_by_label("Defeated").click()
    await dock.until(lambda state: state["characters"]["thug"]["condition"] == "dead")
    await dock.server.do("undo")
    await gm.hud("thug", "Toggle visibility")
    await ana.sees_order("Sam", "Thug")
    await ana.sees_token("thug", "30/30")


async def test_what_is_done_to_tokens_while_the_server_is_down_is_followed_when_it_returns(agency):
    for id in ("shy", "spy"):
        agency.world.seed("Actor", {"_id": ident(id), "name": id, "type": "npc"})
        agency.world.seed("Token", token(id, id, ident(id), 4, 4, hidden=id == "shy"), parent=f"Scene.{DOCK}")
    (gm,) = await agency.seat()
    await gm.create_actor("Thug", "npc")
    await gm.place("Thug", "first", 8)
    await agency.until(lambda _: agency.named("Thug 1"))
    await agency.server.do("edit_character", character=agency.named("spy")["id"], changes={"hidden": True})
    async with outage(agency, gm):
        await gm.edit(token_js("shy"), {"hidden": False})
        await gm.place("Thug", "second", 9)
        await gm.page.evaluate(f"{token_js('first')}.delete()")
    second = f"Scene.{DOCK}.Token.{ident('second')}"
    await agency.until(lambda _: not agency.named("shy")["hidden"])
    await has_followed(gm)
    cast = (await agency.server.settle())["characters"].values()
    assert [(each["actor_uuid"][: len(second)], each["hidden"]) for each in cast if "Thug " in each["name"]] == [
        (second, False)
    ]
    assert agency.named("spy")["hidden"], "Hidden from the dashboard, and nobody has touched his token"


async def test_a_token_that_changes_scene_while_the_server_is_down_keeps_its_wounds(dock):
    dock.world.seed("Scene", {"_id": CELLAR, "name": "Cellar"})
    await dock.server.do("adjust_hp", character="thug", amount=-9)
    (gm,) = await dock.seat()
    async with outage(dock, gm):
        dock.world.seed("Token", token("moved", "Thug", THUG, 1, 1), parent=f"Scene.{CELLAR}")
        replacements = {ident("thug"): f"Scene.{CELLAR}.Token.{ident('moved')}"}
        await gm.page.evaluate(f"replacements => {token_js('thug')}.delete({{ replacements }})", replacements)
    await dock.until(lambda state: CELLAR in state["characters"]["thug"]["actor_uuid"])
    assert dock.named("Thug")["hp"] == 21


async def test_a_table_that_goes_to_another_world_and_back_has_the_same_people_in_sight(dock):
    (gm,) = await dock.seat()
    dock.worlds["other"] = empty_world("other", 14)
    away = await dock.enter(GM, world="other")
    await away.paste(dock.table.link)
    for here, there in (away, gm), (gm, away):
        if here is gm:
            await gm.open_table()
        await here.table.get_by_role("button", name="Move the table").click()
        await here.has_status("connected")
        await there.has_status("wrong_world")
        await here.macro("check", {"character": "Sam", "trait": "luck"})
        await has_followed(here)
    assert not (await dock.server.settle())["characters"]["thug"]["hidden"]


async def test_with_no_scene_active_the_scenes_in_preparation_reveal_nobody(agency):
    await prepare(agency)
    (gm,) = await agency.seat()
    await gm.page.evaluate(f"standin.viewScene('{CELLAR}')")
    await drag(gm, "Doyle")
    await is_tied(agency, "Doyle")
    await gm.page.evaluate(f"game.scenes.get('{DOCK}').delete()")
    await has_followed(gm)
    await agency.server.settle()
    assert agency.named("Doyle")["hidden"]


@pytest.mark.parametrize("made", ["from a case", "in Foundry"])
async def test_whoever_is_given_to_a_player_gets_a_player_s_token(agency, made):
    gm, ana = await agency.seat(ANA)
    if made == "from a case":
        await agency.server.do("import_case", text="# The pier\n## Investigators\n### Doc\nHP 20\n")
        await gm.until("Object.values(standin.api.state.characters).some(({ name }) => name === 'Doc')")
        await gm.give_actor(agency.named("Doc")["id"])
    else:
        await gm.create_actor("Doc", "npc")
    await agency.until(lambda _: (agency.named("Doc") or {}).get("actor_uuid"))
    actor = "game.actors.contents.at(-1)"
    await gm.page.evaluate(f"{actor}.place({{ _id: '{ident('doc')}', x: 400, y: 100, actorLink: true }})")
    await gm.edit(actor, {"ownership": {ANA: 3}})
    await ana.until(f"[{token_js('doc')}, {actor}.prototypeToken].map({LOOKS}).join() === '1,50,true,1,50,true'")
    assert await ana.page.evaluate(f"{actor}.type") == ("character" if made == "from a case" else "npc")


@WHENEVER
async def test_undoing_a_token_s_deletion_puts_it_back_in_its_place_in_the_fight(dock, how):
    (gm,) = await dock.seat()
    await gm.fight("sam", "thug", "lola")
    await gm.sees_turn(1, "Sam")
    await gm.edit(token_js("thug"), {"x": 450})
    for key, left in ("thug", ["Sam", "Lola"]), ("lola", ["Sam", "Thug"]):
        await gm.page.evaluate(f"{token_js(key)}.delete()")
        await gm.sees_order(*left)
        await undo(dock, gm, how)
        await gm.sees_order("Sam", "Thug", "Lola")
        await gm.until(f"game.combats.contents[0].turns.some(({{ token }}) => token && token === {token_js(key)})")
    await expect(gm.token("thug")).to_have_css("left", "450px")


@WHENEVER
async def test_undoing_a_player_s_actor_s_deletion_brings_it_back_to_her(agency, how):
    gm, ana = await agency.seat(ANA)
    await gm.edit(actor_js(SAM), {"img": "/standin/portrait.svg?sam"})
    await gm.page.evaluate(f"{actor_js(SAM)}.delete()")
    await agency.until(lambda state: "sam" not in state["characters"])
    await undo(agency, gm, how)
    await ana.until(f"{actor_js(SAM)}?.isOwner && {actor_js(SAM)}.img.endsWith('?sam')")
    await ana.sees_token("sam", "30/30")
    await has_followed(gm)
    assert set((await agency.server.settle())["characters"]) == {"sam", "lola"}


@WHENEVER
async def test_undoing_the_making_of_an_actor_takes_it_away(agency, how):
    await agency.server.do("put_character", character=SHEET | {"id": "doc", "name": "Doc"})
    (gm,) = await agency.seat()
    await gm.give_actor("doc")
    await is_tied(agency, "Doc")
    await gm.create_actor("Nora")
    await gm.until("game.settings.get('recamara', 'ledger').looks.some(([, { name }]) => name === 'Nora')")
    for left in (3, 2):
        await undo(agency, gm, how)
        await gm.until(f"game.actors.size === {left}")
    assert await gm.page.evaluate(f"{OURS}.length") == 0


async def test_undoing_the_first_connection_deletes_no_actor_that_the_world_had(stage):
    await stage.set(system=True)
    stage.world.seed("Actor", {"_id": SAM, "name": "Sam"})
    (gm,) = await stage.seat()
    await stage.until(lambda _: stage.named("Sam"))
    await undo(stage, gm, "reloaded")
    await gm.create_actor("Nora")
    await stage.until(lambda _: stage.named("Nora"))
    assert [actor["name"] for actor in await gm.documents("actors")] == ["Sam", "Nora"]


async def test_clearing_a_scene_s_tokens_at_once_is_followed_but_one_that_cannot_be_read_has_not_gone(dock):
    (gm,) = await dock.seat()
    await gm.fight("sam", "thug", "lola")
    await gm.sees_turn(1, "Sam")
    await gm.page.evaluate(f"canvas.scene.tokens.invalidate('{ident('thug')}')")
    await gm.page.evaluate("canvas.scene.deleteEmbeddedDocuments('Token', [], { deleteAll: true })")
    await dock.until(lambda state: state["encounter"]["order"] == ["thug"])
    await gm.edit(actor_js(LOLA), {"name": "Dolores"})
    await dock.until(lambda _: dock.named("Dolores"))
    assert not dock.named("Thug")["hidden"]


async def test_the_fighters_of_a_deleted_scene_leave_the_tracker(dock):
    (gm,) = await dock.seat()
    await dock.server.do("put_character", character=SHEET | {"id": "doc", "name": "Doc"})
    await dock.server.do("start_encounter", characters=["sam", "thug", "doc"])
    await expect(gm.tracker.locator(".combatant")).to_have_count(3)
    await gm.page.evaluate("canvas.scene.delete()")
    await gm.sees_order("Doc")


async def test_rolling_resetting_or_linking_the_tracker_in_mid_fight_leaves_the_order(dock):
    dock.world.seed("Scene", {"_id": CELLAR, "name": "Cellar"})
    gm, ana = await dock.seat(ANA)
    await gm.hud("thug", "Toggle visibility")
    await dock.until(lambda state: state["characters"]["thug"]["hidden"])
    await gm.fight("sam", "thug", "lola")
    await gm.sees_order("Sam", "Lola", "Thug")
    await gm.press("Roll All")
    await gm.combatant("Sam").get_by_label("Re-roll").click()
    await gm.press("Reset Initiative")
    await gm.press("Link to Scene")
    await ana.page.evaluate(f"standin.viewScene('{CELLAR}')")
    await gm.press("Next Turn")
    await ana.sees_turn(1, None)
    assert (await dock.server.settle())["encounter"]["order"] == ["sam", "thug", "lola"]
    await gm.sees_order("Sam", "Lola", "Thug")
    await gm.is_told("Nobody rolls initiative")
    assert "rolls for Initiative" not in (await ana.everything()).text
