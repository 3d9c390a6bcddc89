"""Giving actors their characters."""

import json

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, LOLA, SAM, actor_js, ident, token_js
from tests.formats.actors.actors import detective, field, gun, item, soldier, thing


def row(gm, name):
    return gm.table.locator(".recamara-actors li", has_text=name)


async def choose_file(gm, name, content):
    async with gm.page.expect_file_chooser() as chooser:
        await row(gm, name).get_by_text("From a file…").click()
    await (await chooser.value).set_files({"name": "actor.json", "mimeType": "application/json", "buffer": content})


async def test_a_hardboiled_actor_is_read_live_and_again_with_its_wounds_and_count_kept(stage):
    await stage.set()
    ines = detective(gun(), item("skill", "DISPARAR", value="65"), item("vehicle", "Packard"))
    stage.world.seed(
        "Actor", ines | {"_id": ident("ines"), "ownership": {ANA: 3}, "prototypeToken": {"actorLink": True}}
    )
    gm, ana = await stage.seat(ANA)
    await gm.open_table()
    await row(gm, "Inés").get_by_text("Create character").dblclick()
    await expect(gm.events("actor_imported")).to_contain_text(["Packard"])
    await ana.open_panel()
    await expect(ana.panel.locator("[data-trait=shooting]")).to_contain_text("65")
    (id,) = (await stage.server.settle())["characters"]

    await stage.server.do("adjust_hp", character=id, amount=-5)
    await gm.macro("shoot", {"character": "ines", "roll": [78]})
    await gm.edit(actor_js(ident("ines")), {"system.characteristics.luck.value": 70})
    await row(gm, "Inés").get_by_text("Import again").click()
    await expect(gm.importing).to_contain_text("→ 70")
    await gm.importing.locator("[type=submit]").click()
    await expect(ana.panel.locator("[data-trait=luck]")).to_contain_text("70")
    character = (await stage.server.settle())["characters"][id]
    assert (character["hp"], character["weapons"][0]["ammo"]["counter"]["marks"]) == (25, 1)


async def test_an_exported_file_gives_an_actor_its_sheet(stage):
    await stage.set(game="sombra")
    gm, ana = await stage.seat(ANA)
    await gm.open_table()
    for content, reason in [(b"\x89PNG", "nor an actor"), (json.dumps(detective()).encode(), "another game")]:
        await choose_file(gm, "Sam", content)
        await expect(gm.importing).to_contain_text(reason)
        await gm.close(gm.importing)
    assert (await stage.server.settle())["characters"] == {}

    rifle = thing("Máuser", dano=field("high+4", "Daño", "String"), cargador=field("5", "Cargador"))
    exported = json.dumps(soldier(rifle, fusil=field("17", "Fusil")), ensure_ascii=False, indent=2)
    await choose_file(gm, "Sam", exported.replace("\n", "\r\n").encode("utf-8-sig"))
    await gm.importing.get_by_label("Máuser").select_option(label="Fusil")
    await gm.importing.locator("[type=submit]").click()
    await ana.sees_token("sam", "15/19")
    character = await stage.until(lambda _: stage.named("Cabo Núñez"))
    assert (character["owners"], character["actor_uuid"]) == ([ANA], f"Actor.{SAM}")
    assert character["weapons"][0]["capacity"] == 5


async def test_an_actor_of_an_unknown_system_starts_blank(stage):
    await stage.set()
    stage.world.seed("Actor", {"_id": ident("pawn"), "name": "Pawn", "type": "chess", "system": {"piece": "pawn"}})
    (gm,) = await stage.seat()
    await gm.open_table()
    await row(gm, "Pawn").get_by_text("Create character").click()
    await gm.is_told("Pawn starts blank")
    assert (await stage.until(lambda _: stage.named("Pawn")))["hidden"]


async def test_a_character_from_the_dashboard_is_linked_and_follows_foundry_s_ownership(stage):
    await stage.set()
    await stage.server.do("put_character", character={"id": "l", "name": "Dolores", "max_hp": 22, "owners": ["phone"]})
    gm, ana, beto = await stage.seat(ANA, BETO)
    await beto.hud("lola", "Recámara sheet")
    await beto.is_told("Lola has no character")
    await gm.hud("lola", "Create character")
    await gm.page.locator("#recamara-characters select").select_option(label="Dolores")
    await expect(gm.panel).to_contain_text("Dolores")
    await beto.sees_token("lola", "22/22")
    assert (await stage.server.settle())["characters"]["l"]["owners"] == [BETO, "phone"]

    for player in (ana, beto):
        await player.open_panel()
    await gm.edit(actor_js(LOLA), {"ownership": {ANA: 3, BETO: 2}})
    await expect(ana.panel).to_contain_text("Dolores")
    await expect(beto.panel).to_contain_text("You have no character yet")

    await gm.edit(token_js("lola"), {"hidden": True})
    await beto.until("!game.modules.get('recamara').api.state.characters.l")
    await gm.edit(token_js("lola"), {"hidden": False})
    await beto.until("game.modules.get('recamara').api.state.characters.l")

    await gm.open_table()
    await row(gm, "Lola").get_by_text("Unlink").click()
    await stage.until(lambda state: "actor_uuid" not in state["characters"]["l"])


async def test_a_character_hidden_from_the_dashboard_stays_so_when_foundry_reconnects(dock):
    await dock.server.do("edit_character", character="thug", changes={"hidden": True})
    _, ana = await dock.seat(ANA)
    await ana.macro("check", {"trait": "luck"})
    await expect(ana.cards).to_have_count(1)
    assert (await dock.server.settle())["characters"]["thug"]["hidden"]
