"""Characters follow their actors and tokens, and the map follows an undo."""

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, DOCK, LOLA, SAM, THUG, actor_js, ident, token, token_js


async def template(stage, gm):
    """Give the unlinked Thug actor its character."""
    await gm.open_table()
    await gm.table.locator(".recamara-actors li", has_text="Thug").get_by_text("Create character").click()
    await stage.until(lambda _: stage.named("Thug"))
    await gm.settle()
    await gm.close(gm.table)


async def place_thug(stage, number):
    stage.world.seed("Token", token(f"thug{number}", "Thug", THUG, 6, 2 * number), parent=f"Scene.{DOCK}")


async def test_an_actor_s_name_means_its_token_and_never_the_template(stage):
    await stage.set()
    (gm,) = await stage.seat()
    await template(stage, gm)
    await gm.type("/rec Thug: fight")
    encounter = await stage.until(lambda state: state["encounter"])
    assert encounter["order"] == [stage.named("Thug 1")["id"]]
    assert stage.named("Thug")["hidden"]

    await place_thug(stage, 2)
    await stage.until(lambda _: stage.named("Thug 2"))
    await gm.settle()
    await gm.type("/rec Thug: hp -5")
    await gm.is_told("fits more than one: Thug 1 and Thug 2")

    # Nor when its tokens wait on a scene that is not the active one.
    await stage.server.do("end_encounter")
    dock_is_left = "standin.notified.length = 0; game.scenes.contents[0].update({ active: false })"
    stage.world.seed("Scene", {"_id": ident("street"), "name": "Street", "active": True})
    await gm.page.evaluate(dock_is_left)
    await expect(gm.tracker).to_be_empty()
    await gm.type("/rec Thug: fight")
    await gm.is_told("fits more than one")


async def test_a_token_has_one_name_on_the_map_in_the_tracker_and_on_its_cards(stage):
    await stage.set()
    gm, ana = await stage.seat(ANA)
    await template(stage, gm)
    await place_thug(stage, 2)
    await expect(ana.token("thug2")).to_contain_text("Thug 1")
    await gm.fight("thug", "thug2")
    await ana.sees_order("Thug 2", "Thug 1")
    await expect(ana.token("thug")).to_contain_text("Thug 2")

    stage.world.seed("Token", token("lurker", "Thug", THUG, 1, 1, hidden=True), parent=f"Scene.{DOCK}")
    await expect(gm.token("lurker")).to_contain_text("Thug 3")

    await gm.edit(token_js("thug"), {"name": "Scarface"})
    await ana.sees_order("Scarface", "Thug 1")
    await stage.until(lambda _: stage.named("Scarface"))


async def test_a_character_follows_its_actor_s_name_and_deletion(dock):
    await dock.server.do("put_clue", clue={"id": "shell", "text": "A spent shell"})
    await dock.server.do("give_clue", character="lola", clue="shell")
    gm, ana = await dock.seat(ANA)
    await gm.fight("sam", "thug", "lola")
    await ana.sees_turn(1, "Sam")
    await gm.edit(actor_js(SAM), {"name": "Samuel"})
    await dock.until(lambda _: dock.named("Samuel"))
    await ana.sees_order("Samuel", "Thug", "Lola")

    await gm.page.evaluate(f"{token_js('thug')}.delete()")
    await dock.until(lambda state: state["encounter"]["order"] == ["sam", "lola"])
    await gm.page.evaluate(f"{token_js('lola')}.delete()")
    await dock.until(lambda state: state["encounter"]["order"] == ["sam"])
    await gm.page.evaluate(f"{actor_js(LOLA)}.delete()")
    await dock.until(lambda state: list(state["characters"]) == ["sam"])
    await gm.is_told("Undo brings it back (/rec undo). It held clues")
    await gm.sees_order("Samuel")
    assert len(await gm.page.evaluate("standin.notified")) == 1

    await gm.until("id => game.settings.get('recamara', 'ledger').looks.every(([uuid]) => !uuid.endsWith(id))", LOLA)
    await dock.server.do("undo")
    await gm.reload()
    await gm.has_status("connected")
    await gm.macro("check", {"character": "Lola", "trait": "luck"})
    assert "lola" in (await dock.server.settle())["characters"]


async def test_a_table_moved_to_a_world_without_its_actors_loses_nobody(dock):
    await dock.server.do("edit_character", character="lola", changes={"actor_uuid": "Actor.elsewhere0000000"})
    (gm,) = await dock.seat()
    await gm.macro("check", {"character": "Sam", "trait": "luck"})
    assert set((await dock.server.settle())["characters"]) == {"sam", "lola", "thug"}


async def test_undo_asks_before_taking_back_what_was_done_on_the_map_and_the_map_follows(dock):
    gm, ana = await dock.seat(ANA)
    await gm.fight("sam", "thug", "lola")
    await ana.sees_turn(1, "Sam")
    await gm.hud("thug", "Toggle visibility")
    await ana.sees_order("Sam", "Lola")
    await gm.type("/rec undo")
    await expect(gm.undo).to_contain_text("Thug")
    assert await dock.events("undone") == []

    await gm.confirm_undo()
    await ana.sees_order("Sam", "Thug", "Lola")
    await expect(ana.token("thug")).to_be_visible()


async def test_undoing_a_token_s_arrival_takes_it_off_the_map_and_leaves_the_shot_next(stage):
    await stage.set()
    (gm,) = await stage.seat()
    await template(stage, gm)
    await gm.macro("shoot", {"character": "Thug", "roll": [91]})
    await place_thug(stage, 2)
    await stage.until(lambda _: stage.named("Thug 2"))
    await gm.type("/rec undo")
    await expect(gm.undo).to_contain_text("Thug 2")
    await gm.confirm_undo()
    await expect(gm.token("thug2")).to_have_count(0)
    await gm.type("/rec undo")
    await expect(gm.log.locator(".rc-undone")).to_contain_text(["Thug 1"])
    await expect(gm.token("thug")).to_be_visible()


async def test_a_targeted_token_gets_its_character_as_soon_as_its_actor_has_one(stage):
    await stage.set()
    gm, ana = await stage.seat(ANA)
    await ana.target("thug")
    await gm.until(f"game.users.get('{ANA}').targets.size")
    await template(stage, gm)
    await stage.until(lambda _: stage.named("Thug 1"))


async def test_a_token_that_moves_to_another_scene_is_still_the_same_person(dock):
    (gm,) = await dock.seat()
    model = {"id": "model", "name": "Model", "max_hp": 30, "hidden": True, "actor_uuid": f"Actor.{THUG}"}
    await gm.macro("send", {"type": "put_character", "character": model})
    await dock.server.do("adjust_hp", character="thug", amount=-9)
    cellar = f"Scene.{ident('cellar')}"
    dock.world.seed("Scene", {"_id": ident("cellar"), "name": "Cellar"})
    dock.world.seed("Token", token("moved", "Thug", THUG, 1, 1), parent=cellar)
    await dock.until(lambda _: dock.named("Thug 1"))
    replacements = {ident("thug"): f"{cellar}.Token.{ident('moved')}"}
    await gm.page.evaluate(f"replacements => {token_js('thug')}.delete({{ replacements }})", replacements)
    await dock.until(lambda state: state["characters"]["thug"]["actor_uuid"].startswith(cellar))
    assert (dock.named("Thug")["hp"], dock.named("Thug 1")) == (21, None)


@pytest.mark.parametrize("play_between", [False, True])
async def test_tokens_that_foundry_puts_back_together_keep_their_wounds(stage, play_between):
    await stage.set()
    (gm,) = await stage.seat()
    await template(stage, gm)
    for number in (2, 3):
        await place_thug(stage, number)
    await expect(gm.token("thug3")).to_contain_text("Thug 2")
    await stage.server.settle()
    for name in ("Thug 1", "Thug 2"):
        await stage.server.do("adjust_hp", character=stage.named(name)["id"], amount=-4)
    tokens = await gm.page.evaluate("canvas.scene.tokens.contents.slice(-2).map(token => token.toObject())")
    await gm.page.evaluate("ids => canvas.scene.deleteEmbeddedDocuments('Token', ids)", [t["_id"] for t in tokens])
    await stage.until(lambda state: len(state["characters"]) == 1)
    if play_between:
        await stage.server.do("advance_clock", minutes=1)
    await gm.page.evaluate("all => void canvas.scene.createEmbeddedDocuments('Token', all, { keepId: true })", tokens)
    await stage.until(lambda state: len(state["characters"]) == 3)
    assert [stage.named(name)["hp"] for name in ("Thug 1", "Thug 2")] == [26, 26]


async def test_an_actor_that_foundry_cannot_read_has_not_been_deleted(dock):
    (gm,) = await dock.seat()
    await gm.until("game.settings.get('recamara', 'ledger').looks")
    await gm.page.evaluate(f"game.actors.invalidate('{LOLA}')")
    await gm.edit(actor_js(SAM), {"name": "Samuel"})
    await gm.until("game.settings.get('recamara', 'ledger').looks.some(([, { name }]) => name === 'Samuel')")
    assert "lola" in (await dock.server.settle())["characters"]


async def test_one_with_no_player_is_hidden_when_their_last_token_goes(dock):
    (gm,) = await dock.seat()
    await gm.edit(actor_js(LOLA), {"ownership": {BETO: 0}})
    await dock.until(lambda state: not state["characters"]["lola"]["owners"])
    await gm.page.evaluate(f"{token_js('lola')}.delete()")
    await dock.until(lambda state: state["characters"]["lola"]["hidden"])
