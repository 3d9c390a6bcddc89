"""Our own game system: the actor is the character, and a double click opens its sheet."""

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, GM, SAM, SHEET, ident
from tests.support.sockets import until

# The faces of a miss whose quality dice make 15 or more, which empties a six-shooter.
LAST_SHOT = {"hardboiled": [78], "sombra": [9, 8, 6]}
COUNT_CLICKS = "clicks = 0; addEventListener('pointerdown', () => clicks++, true)"


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_from_an_empty_world_to_the_click_and_nothing_gave_it_away(stage, game, generation):
    await stage.set(generation, game, system=True)
    gm, ana = await stage.enter(GM), await stage.enter(ANA)
    await gm.paste(stage.table.link)
    await gm.has_status("connected")
    await gm.close(gm.table)
    await gm.page.evaluate("void Scene.create({ name: 'Dock', active: true })")
    await stage.server.do("configure", settings={"players_edit": True})

    await gm.create_actor("Thug", "npc")
    await gm.fill_in(gm.sheet("Thug"), max_hp="37", notes="He killed the widow")
    await gm.close(gm.sheet("Thug"))
    await gm.create_actor("Sam")
    await gm.close(gm.sheet("Sam"))
    await gm.edit_actor("Sam", {"ownership": {ANA: 3}})
    await gm.place("Sam", "sam", 2)
    await gm.place("Thug", "thug", 6)
    await ana.sees_token("sam", "10/10")
    await ana.sees_token("thug", "")
    await expect(ana.token("thug")).to_contain_text("Thug 1")

    await ana.token("sam").dblclick()
    sheet = ana.sheet("Sam")
    await ana.fill_in(sheet, gun="Colt")
    await ana.target("thug")
    if game == "hardboiled":
        await expect(sheet.locator("[name=distance]")).to_have_value("4")
    stage.live.dice.push(*LAST_SHOT[game])
    await sheet.locator("[data-do=shoot]:visible").click()
    await expect(gm.events("ammo_marked")).to_have_count(1)
    await expect(ana.events("rolled")).to_have_count(1)
    await stage.until(lambda _: stage.named("Sam")["weapons"][0]["ammo"]["counter"]["dry"])

    async def secrets_of(person):
        haul = await person.everything()
        found = {
            "the count": haul.has("counter") or haul.has(type="ammo_marked") or "rc-pips" in haul.text,
            "the thug's hit points": haul.has(max_hp=37) or haul.has(max=37),
            "the notes": "widow" in haul.text,
            "the template": stage.named("Thug")["id"] in haul.text,
            "the link": stage.table.token in haul.text,
        }
        return [secret for secret, known in found.items() if known]

    assert len(await secrets_of(gm)) == 5
    assert await secrets_of(ana) == []
    assert not (await ana.everything()).has(status="empty")
    await sheet.locator("[data-do=shoot]:visible").click()
    await expect(ana.events("clicked")).to_contain_text(["Click!"])
    assert await secrets_of(ana) == []
    systems = {actor["name"]: actor["system"] for actor in await ana.documents("actors")}
    assert systems == {"Thug": {"hp": {"value": 0, "max": 0}}, "Sam": {"hp": {"value": 10, "max": 10}}}


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_the_first_roll_takes_the_link_and_at_most_eight_clicks(stage, game):
    await stage.set(game=game, system=True)
    gm = await stage.enter(GM)
    await gm.page.evaluate(COUNT_CLICKS)
    await gm.table.locator("[name=link]").click()
    await gm.paste(stage.table.link)
    await gm.has_status("connected")
    await gm.create_actor("Sam")
    sheet = gm.sheet("Sam")
    await sheet.locator("[name^=attributes]").first.click()
    await gm.page.keyboard.type("8")
    await sheet.locator("[type=submit]").click()
    await sheet.locator("[data-trait]").first.click()
    await expect(gm.log.locator(".rc-die")).not_to_have_count(0)
    assert await gm.page.evaluate("clicks") <= 8


async def test_sheets_open_side_by_side_and_another_s_shows_a_name_and_a_picture(agency):
    gm, ana = await agency.seat(ANA)
    await gm.edit(f"game.users.get('{ANA}')", {"role": 2})
    await ana.until("game.user.can('FILES_BROWSE')")
    await gm.edit_actor("Lola", {"ownership": {ANA: 2}})
    await ana.token("lola").dblclick()
    await expect(ana.sheet("Lola").locator(".window-content")).to_have_text("Lola")
    await expect(ana.sheet("Lola").locator("img")).to_be_visible()

    await ana.token("sam").dblclick()
    await ana.sheet("Sam").locator("[data-trait=luck]").click()
    await expect(gm.events("rolled")).to_contain_text(["Sam"])
    await ana.sheet("Sam").get_by_label("Change the picture").click()
    await expect(ana.sheet("Sam").locator("img")).to_have_attribute("src", "/standin/portrait.svg?picked")
    await ana.sheet("Sam").dispatch_event("drop")
    await expect(ana.page.locator(".recamara-sheet")).to_have_count(2)

    await gm.edit_actor("Lola", {"ownership": {ANA: 3}})
    await expect(ana.sheet("Lola").locator("[data-trait=luck]")).to_have_count(1)
    assert [actor["items"] for actor in await ana.documents("actors")] == [[], []]


async def test_a_half_written_sheet_is_as_it_was_when_its_window_is_opened_again(agency):
    (gm,) = await agency.seat()
    await gm.create_actor("Doc")
    sheet = gm.sheet("Doc")
    await sheet.locator("[name=max_hp]").fill("44")
    await gm.close(sheet)
    await expect(sheet).to_have_count(0)
    await gm.page.evaluate("void game.actors.find(actor => actor.name === 'Doc').sheet.render({ force: true })")
    await expect(sheet.locator("[name=max_hp]")).to_have_value("44")


async def test_names_and_owners_follow_both_ways_but_a_hidden_name_stays_off_the_actor(agency):
    gm, ana = await agency.seat(ANA)
    await gm.token("sam").dblclick()
    await gm.sheet("Sam").get_by_label("Name", exact=True).fill("Samuel")
    await gm.page.keyboard.press("Tab")
    await agency.until(lambda _: agency.named("Samuel"))
    await expect(ana.token("sam")).to_contain_text("Samuel")

    await agency.server.do("edit_character", character="lola", changes={"name": "Dolores", "owners": [ANA]})
    await expect(ana.token("lola")).to_contain_text("Dolores")
    await ana.until(f"game.actors.get('{ident('lola')}').isOwner")

    await gm.create_actor("A man", "npc")
    man = await agency.until(lambda _: agency.named("A man"))
    await agency.server.do("edit_character", character=man["id"], changes={"name": "Moretti"})
    await expect(gm.sheet("A man")).to_contain_text("Moretti")
    await gm.reload()
    await gm.has_status("connected")
    await ana.has_status("connected")
    await ana.macro("check", {"character": "Samuel", "trait": "luck"})
    await expect(ana.cards).to_have_count(1)
    assert "Moretti" not in (await ana.everything()).text
    assert agency.named("Moretti")


async def test_a_player_renames_their_character_only_if_they_may_edit_it(agency):
    gm, ana = await agency.seat(ANA)
    await ana.token("sam").dblclick()
    await expect(ana.sheet("Sam").locator(".recamara-actor-name")).to_be_visible()
    assert await ana.sheet("Sam").locator("input.recamara-actor-name").count() == 0
    await ana.edit_actor("Sam", {"name": "Samuel"})
    await ana.is_told("Only the GM renames")

    # As from a page that runs none of our hooks.
    agency.world.write(
        {"action": "update", "type": "Actor", "data": [{"_id": SAM, "name": "Spade"}], "options": {}}, ANA
    )
    await until(lambda: any(write.get("data") == [{"name": "Sam", "_id": SAM}] for write in agency.world.writes))
    await gm.edit_actor("Lola", {"name": "Dolores"})
    await agency.until(lambda _: agency.named("Dolores"))
    assert agency.named("Sam")

    await agency.server.do("configure", settings={"players_edit": True})
    await ana.sheet("Sam").get_by_label("Name", exact=True).fill("Samuel")
    await ana.page.keyboard.press("Tab")
    await agency.until(lambda _: agency.named("Samuel"))


async def test_what_was_done_while_the_server_was_down_is_followed_when_it_returns(agency):
    (gm,) = await agency.seat()
    await gm.until("game.settings.get('recamara', 'ledger').looks")
    await agency.live.stop()
    await gm.has_status("server_down")
    await gm.create_actor("Doc")
    await expect(gm.sheet("Doc")).to_contain_text("does not answer")
    await gm.edit_actor("Sam", {"name": "Samuel"})
    await gm.page.evaluate(f"game.actors.get('{ident('lola')}').delete()")
    await agency.live.start()
    names = "Object.values(standin.api.state.characters).map(each => each.name).sort().join()"
    await gm.until(f"{names} === 'Doc,Samuel'")
    await expect(gm.sheet("Doc").locator(".rc-editor")).to_be_visible()


async def test_a_character_from_the_dashboard_gets_an_actor_from_its_menu(agency):
    for sheet in [{"id": "doc", "name": "Doc", "owners": [BETO]}, {"id": "boss", "name": "Moretti", "hidden": True}]:
        await agency.server.do("put_character", character=sheet | {"max_hp": 20})
    gm, beto = await agency.seat(BETO)
    for id in ("doc", "boss"):
        await gm.give_actor(id)
        await expect(gm.panel.locator("[data-tool=create_actor]")).to_have_count(0)
    await beto.until("game.actors.map(({ name }) => name).join() === 'Sam,Lola,Doc,Someone 2'")

    await beto.page.locator("#actors").get_by_text("Doc").click()
    await expect(beto.sheet("Doc")).to_contain_text("20/20")
    assert set((await agency.server.settle())["characters"]) == {"sam", "lola", "doc", "boss"}
    assert "Moretti" not in (await beto.everything()).text
    await gm.edit_actor("Doc", {"name": "Holliday"})
    await agency.until(lambda _: agency.named("Holliday"))


async def test_a_player_s_actor_that_claims_to_be_a_duplicate_gets_nothing_hidden(agency):
    gm, ana = await agency.seat(ANA)
    await gm.create_actor("Boss", "npc")
    boss = await agency.until(lambda _: agency.named("Boss"))
    await agency.server.do("edit_character", character=boss["id"], changes={"notes": "He did it"})
    claim = {"name": "Mine", "ownership": {ANA: 3}, "_stats": {"duplicateSource": boss["actor_uuid"]}}
    await ana.page.evaluate("data => void Actor.create(data)", claim)
    await ana.until("Object.values(standin.api.state.characters).some(each => each.name === 'Mine')")
    assert "He did it" not in (await ana.everything()).text


async def test_copies_get_the_sheet_whether_made_before_it_is_filled_in_or_after(agency):
    (gm,) = await agency.seat()
    await gm.create_actor("Thug", "npc")
    await gm.place("Thug", "early", 8)
    await agency.until(lambda _: agency.named("Thug 1"))
    await agency.server.do("edit_character", character=agency.named("Thug 1")["id"], changes={"max_hp": 44})
    await agency.server.do("edit_character", character=agency.named("Thug")["id"], changes=SHEET)
    await gm.settle()
    await gm.place("Thug", "late", 9)
    duplicate = {"name": "Big thug", "type": "npc", "_stats": {"duplicateSource": agency.named("Thug")["actor_uuid"]}}
    await gm.page.evaluate("data => void Actor.create(data)", duplicate)
    for name in ("Thug 1", "Thug 2", "Big thug"):
        await agency.until(lambda _, name=name: (agency.named(name) or {}).get("skills") == SHEET["skills"])
    assert [agency.named(name)["max_hp"] for name in ("Thug 1", "Thug 2")] == [44, 30]


async def test_the_module_stands_aside_in_a_world_that_runs_the_system(stage):
    await stage.set(system=True, installed={"system": None, "module": None})
    (gm,) = await stage.seat()
    await gm.create_actor("Sam")
    await stage.until(lambda _: stage.named("Sam"))
    await expect(gm.badge).to_have_count(1)
    assert gm.sockets.count(stage.table.socket_url) == 2, "The GM's own, and the observer's"
    assert not await gm.page.evaluate("'api' in game.modules.get('recamara')")


async def test_under_another_system_our_sheet_is_a_choice(dock):
    gm, ana = await dock.seat(ANA)
    offered = await gm.page.evaluate(
        "[...standin.sheets].map(([id, { label, makeDefault }]) => [id, label, makeDefault])"
    )
    assert offered == [["recamara.RecamaraSheet", "Recámara sheet", False]]
    await gm.edit_actor("Sam", {"flags.core.sheetClass": "recamara.RecamaraSheet"})
    await ana.until("game.actors.contents[0].flags.core")
    await ana.token("sam").dblclick()
    await ana.sheet("Sam").locator("[data-trait=luck]").click()
    await expect(gm.cards).to_have_count(1)
