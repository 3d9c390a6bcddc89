"""What is typed in Foundry outlasts a second writer, a reload, and the reload of the GM who carries the link."""

from playwright.async_api import expect

from tests.browser.dashboard.test_drafts import KEPT, resume, save
from tests.browser.foundry.cast import ANA


async def write_notes(person, text):
    await person.token("sam").dblclick()
    await person.sheet("Sam").locator("[data-edit=notes]").click()
    await person.sheet("Sam").locator("[name=notes]").fill(text)


async def test_two_sheets_open_at_once_both_add_their_lines(agency):
    gm, ana = await agency.seat(ANA)
    await write_notes(gm, "Is followed.")
    await write_notes(ana, "Trusts Effie.")
    await save(gm.sheet("Sam"))
    await ana.until("standin.api.state.characters.sam.notes")
    await save(ana.sheet("Sam"))
    assert (await agency.server.settle())["characters"]["sam"]["notes"] == "Is followed.\nTrusts Effie."


async def test_a_player_types_on_through_the_gms_reload_and_then_her_own(agency):
    gm, ana = await agency.seat(ANA)
    await write_notes(ana, "Trusts")
    await gm.leave()
    await ana.has_status("no_gm")
    await ana.page.keyboard.type(" Effie.")
    await expect(ana.sheet("Sam").locator("[name=notes]")).to_have_value("Trusts Effie.")
    await agency.seat()
    await ana.reload()
    await resume(ana)
    await save(ana.page)
    assert (await agency.server.settle())["characters"]["sam"]["notes"] == "Trusts Effie."
    assert await ana.page.evaluate(KEPT) == ""


async def test_a_clue_outlasts_a_reload_and_a_closed_window_until_the_world_is_disconnected(agency):
    (gm,) = await agency.seat()
    await gm.page.locator("[data-open=casebook]").click()
    await gm.page.locator("[data-do=new_clue]").click()
    await gm.page.locator("[name=markdown]").fill("A brass key.")
    await gm.reload()
    await expect(gm.page.locator(".rc-drafts")).to_be_visible()
    await resume(gm)
    await expect(gm.page.locator("[name=markdown]")).to_have_value("A brass key.")
    await gm.close(gm.page.locator("#recamara-draft"))
    await expect(gm.page.locator(".rc-drafts")).to_be_visible()

    await gm.open_table()
    await gm.table.get_by_text("Change the link").click()
    await gm.table.get_by_text("Disconnect this world").click()
    await expect(gm.table.get_by_role("alert")).to_contain_text("1 unsaved draft")
    assert "brass" in await gm.page.evaluate(KEPT)
    await gm.table.get_by_text("Disconnect this world").click()
    await gm.has_status("unlinked")
    assert await gm.page.evaluate(KEPT) == ""
