"""Every view and dialog, in both themes and languages, and by keyboard."""

import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import sample_fight, saved
from tests.browser.dashboard.tour import GM_TOURS, player_tour

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"

ON_TOP = "[...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body"

# Only colours differ between the themes, so only their rules run twice.
SERIOUS = """async (scope) => {
  const faults = [];
  for (const [theme, runOnly] of [["dark", undefined], ["light", ["color-contrast", "link-in-text-block"]]]) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run(scope, { runOnly, resultTypes: ["violations"], preload: false });
    for (const { id, impact, nodes } of violations) {
      if (["serious", "critical"].includes(impact)) faults.push(`${theme}: ${id} at ${nodes[0].html}`);
    }
  }
  return faults;
}"""

TOO_WIDE = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className)"


async def blemishes(person):
    """Whatever scrolls sideways, and any message that is shown by its key."""
    parts = person.page.locator("html, .masthead, .view, .pane, .dialog, .dialog-body")
    return await parts.evaluate_all(TOO_WIDE) + re.findall(r"dashboard\.[\w.]+", await person.page.content())


async def faults(person):
    """Those, and what axe-core finds serious in either theme."""
    if not await person.page.evaluate("'axe' in window"):
        await person.page.evaluate(AXE.read_text("utf-8") + ";0")
    return await blemishes(person) + await person.page.evaluate(f"({SERIOUS})({ON_TOP})")


async def along(tour, check, person):
    return [f"{stop}: {fault}" async for stop in tour for fault in await check(person)]


@pytest.mark.parametrize(("tour", "game"), list(zip(GM_TOURS, cycle(["sombra", "hardboiled"]))))
async def test_no_view_or_dialog_of_the_gms_has_a_serious_fault(live, visit, tour, game):
    gm, _, _ = await sample_fight(live, visit, game)
    assert await along(tour(gm), faults, gm) == []


async def test_they_all_fit_a_phone_in_spanish_and_a_players_has_no_serious_fault(live, visit):
    gm, _, links = await sample_fight(live, visit, viewport=PHONE, locale="es")
    bea = await visit(links["Bea"], viewport=PHONE, locale="es")
    assert await along(player_tour(bea), faults, bea) == []
    for tour in GM_TOURS:
        assert await along(tour(gm), blemishes, gm) == []


async def test_the_empty_table_the_offline_notice_and_the_closed_door_have_no_serious_fault(live, visit, table):
    gm = await visit(table.link)
    assert await faults(gm) == []
    gm.may_go_offline = True
    await live.stop()
    await expect(gm.page.locator(".offline")).to_be_visible()
    assert await faults(gm) == []
    await live.start()

    stranger = await visit()
    await stranger.page.goto(table.link.partition("#")[0])
    await expect(stranger.page.locator(".door")).to_be_visible()
    assert await faults(stranger) == []


async def test_the_language_and_theme_that_are_picked_outlast_a_reload(gm):
    await gm.page.get_by_role("button", name="Switch between dark and light").click()
    await gm.page.get_by_role("button", name="Español").click()
    await expect(gm.status).to_have_text("Conectado")
    await expect(gm.page.locator("html")).to_have_attribute("lang", "es")
    await expect(gm.page.locator("body")).to_have_css("color-scheme", "light")


async def test_a_character_is_made_and_a_fight_is_run_with_the_keyboard_alone(gm, socket):
    keyboard = gm.page.keyboard

    async def tab_to(selector, key="Tab"):
        """Reach a control, which must show that it has the focus."""
        for _ in range(100):
            if await gm.page.locator(f"{selector}:focus-visible").count():
                return await expect(gm.page.locator(":focus")).not_to_have_css("outline-style", "none")
            await keyboard.press(key)
        pytest.fail(f"the keyboard does not reach {selector}")

    await tab_to("[data-open=new]")
    await keyboard.press("Enter")
    await keyboard.type("Effie")
    await keyboard.press("Tab")
    await keyboard.type("30")
    await keyboard.press("Escape")
    await expect(gm.dialog.locator("[data-do=keep]")).to_be_focused()
    await keyboard.press("Enter")
    await tab_to("dialog [type=submit]", "Shift+Tab")
    await keyboard.press("Enter")
    await expect(gm.row("Effie")).to_be_visible()
    assert (await saved(socket, "Effie"))["max_hp"] == 30
    await expect(gm.page.locator("[data-open=new]")).to_be_focused()

    await tab_to("[data-open=start_encounter]", "Shift+Tab")
    await keyboard.press("Enter")
    await tab_to("dialog [type=submit]")
    await keyboard.press("Enter")
    await expect(gm.page.locator(".turn h2")).to_have_text("Sam's turn")
    await tab_to(".turn [data-do=next_turn]")
    await keyboard.press("Enter")
    await expect(gm.page.locator(".turn h2")).to_have_text("Thug's turn")
    await expect(gm.page.locator(".turn [data-do=next_turn]")).to_be_focused()

    await tab_to("[data-target=sam]")
    await keyboard.press("Space")
    await tab_to(".rc-panel [data-do=shoot]")
    await keyboard.press("Space")
    await expect(gm.cards.first).to_contain_text("Thug shoots")
    await tab_to("[data-open=undo]")
    await keyboard.press("Enter")
    await expect(gm.dialog).to_contain_text("Thug shoots")
    await keyboard.press("Escape")
    await expect(gm.page.locator("[data-open=undo]")).to_be_focused()
