"""With no GM online a player reads their own sheet and clues, from a copy in their own browser."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, GM
from tests.browser.foundry.people import Haul

COPIES = "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.includes('.copy.')))"


async def copies(person):
    return await person.page.evaluate(COPIES)


async def test_the_copy_is_marked_up_to_date_and_has_no_rolls(agency):
    gm, ana = await agency.seat(ANA)
    for clue, text in [("shell", "A .45 shell"), ("mistake", "Given by mistake")]:
        await agency.server.do("put_clue", clue={"id": clue, "text": text})
        await agency.server.do("give_clue", character="sam", clue=clue)
    await ana.until("standin.api.state.clues.mistake")
    await agency.server.do("undo")
    await agency.server.do("adjust_hp", character="sam", amount=-3)
    await ana.sees_token("sam", "27/30")
    assert await copies(gm) == {}
    await gm.leave()
    await ana.reload()

    await ana.token("sam").dblclick()
    sheet = ana.sheet("Sam")
    await expect(sheet.locator("[data-copy]")).to_contain_text("You can write notes")
    await expect(sheet).to_contain_text("27/30")
    await expect(sheet.locator("[data-trait=luck]")).to_contain_text("40")
    await expect(sheet.locator(".rc-panel button:not([role=tab])")).to_have_text(["What each is for", "Print"])
    await sheet.locator("[data-tab=clues]").click()
    await expect(sheet.locator("[data-clue]")).to_contain_text(["A .45 shell"])
    ((key, text),) = (await copies(ana)).items()
    assert key == f"recamara.copy.dock/{ANA}"
    assert "mistake" not in text and not Haul([text]).has(id="lola")

    # Another player at the same browser has none of it.
    beto = await agency.enter(BETO, beside=ana)
    await beto.open_panel()
    await expect(beto.panel).to_contain_text("no GM is online")
    await expect(beto.panel.locator(".rc-panel")).to_have_count(0)

    await agency.seat()
    await expect(sheet.locator("[data-copy]")).to_have_count(0)
    await sheet.locator("[data-trait=luck]").click()
    await expect(ana.events("rolled")).to_have_count(1)


async def test_a_character_taken_away_while_the_server_was_down_is_not_shown(agency):
    gm, ana = await agency.seat(ANA)
    await ana.open_panel()
    await agency.live.stop()
    await expect(ana.panel.locator("[data-copy]")).to_be_visible()
    await gm.edit_actor("Sam", {"ownership": {ANA: 0}})
    await ana.reload()
    await ana.open_panel()
    await expect(ana.panel).to_contain_text("You have no character yet")


async def test_the_copy_is_erased_when_its_player_is_refused_or_the_world_leaves_the_table(agency):
    link = await agency.server.ask("create_link", role="gm")
    gm = await agency.enter(GM, link=link["url"])
    ana = await agency.enter(ANA)
    await ana.until(f"Object.keys({COPIES}).length")
    await agency.server.ask("revoke_link", link=link["link"]["id"])
    await ana.until(f"!Object.keys({COPIES}).length")

    await gm.open_table()
    await gm.paste(agency.table.link)
    await ana.until(f"Object.keys({COPIES}).length")
    await gm.table.get_by_text("Change the link").click()
    await gm.table.get_by_text("Disconnect this world").click()
    await ana.until(f"!Object.keys({COPIES}).length")


async def test_a_player_who_is_made_a_gm_keeps_no_copy(agency):
    gm, ana = await agency.seat(ANA)
    assert await copies(ana)
    await gm.edit(f"game.users.get('{ANA}')", {"role": 4})
    await ana.reload()
    assert await copies(ana) == {}
