"""A character that is handed in: the weapons picked for it, its place in the GM's panel, and its discarding."""

from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import GUN, link_for, saved
from tests.browser.dashboard.test_accessibility import faults
from tests.browser.making import Wizard


async def hand_in(socket):
    await socket.do("start_creation", user="bea", method="random")
    await socket.do("submit_creation", user="bea", sheet={"name": "Nora"})


async def test_a_player_picks_weapons_from_the_armoury_and_the_gm_approves_them(visit, gm, socket):
    await socket.do("stock_weapons", weapons=[GUN, {"name": "Knife", "damage": "1d4"}, {"name": "Cosh", "damage": "2"}])
    await socket.do("stock_weapons", weapons=[{"name": "Bazooka", "damage": "9d6"}], hidden=True)
    bea = await visit(await link_for(socket, "player", "bea"), viewport=PHONE)
    wizard = Wizard(bea.panel)
    await wizard.begin("random")
    await expect(wizard.root.locator("label:has([name=weapons]) strong")).to_have_text(["Cosh", "Knife", "Revolver"])
    await bea.fill(wizard.root, name="Nora", weapons=["Revolver", "Knife"])
    assert await faults(bea) == []
    await wizard.go_on("submitted")
    await expect(gm.panel.locator(".rc-approval .rc-ledger tbody th")).to_have_text(["Knife", "Revolver"])

    await gm.do("return_creation")
    await wizard.root.get_by_label("Knife").uncheck()
    await wizard.go_on("submitted")
    await gm.do("approve_creation")
    await expect(bea.panel.locator(".rc-header")).to_contain_text("Nora")
    (gun,) = (await saved(socket, "Nora"))["weapons"]
    assert (gun["name"], gun["capacity"], gun["range"]) == ("Revolver", 6, 15)


async def test_choosing_someone_shows_them_and_not_the_applicant(gm, socket):
    await hand_in(socket)
    await expect(gm.panel.locator("[data-do=approve_creation]")).to_be_visible()
    await gm.take("Thug")
    await expect(gm.panel.locator(".rc-identity")).to_be_in_viewport()
    await expect(gm.panel.locator("[data-do=approve_creation]")).to_be_hidden()
    await gm.panel.locator(".rc-approval > summary").click()
    await expect(gm.panel.locator("[data-do=approve_creation]")).to_be_visible()


async def test_discarding_asks_first_and_the_player_is_told_even_if_they_were_away(visit, gm, socket):
    await hand_in(socket)
    link = await link_for(socket, "player", "bea")
    bea, away = await visit(link), await visit(link)
    await Wizard(away.panel).is_at("submitted")
    await away.page.goto("about:blank")

    await gm.panel.get_by_role("button", name="Discard").click()
    await expect(gm.panel.get_by_role("alert")).to_contain_text("Discard the character that bea is making?")
    await gm.panel.get_by_role("button", name="Keep it").click()
    assert "bea" in (await socket.settle())["creations"]
    await gm.panel.get_by_role("button", name="Discard").click()
    await gm.do("discard_creation")
    for person in bea, await away.follow(link):
        await expect(person.panel).to_contain_text("The GM has discarded the character")
    await Wizard(bea.panel).begin("steps")
    await expect(bea.panel).not_to_contain_text("discarded")
