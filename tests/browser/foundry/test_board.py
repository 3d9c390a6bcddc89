"""The corkboard in Foundry."""

from playwright.async_api import expect

from tests.browser.dashboard.corkboard import Corkboard
from tests.browser.foundry.cast import ANA


async def test_a_player_works_on_the_board_the_gm_watches_and_no_document_has_it(agency):
    await agency.server.do("write_clue", clue="match", title="A match")
    await agency.server.do("reveal_clue", clue="match")
    gm, player = await agency.seat(ANA)
    for person in gm, player:
        await person.page.locator("[data-open=board]").click()
    watched, ana = Corkboard(gm.page), Corkboard(player.page)
    await ana.element.locator("[data-clue=match]").click()
    await ana.write("Kessler did it")
    await ana.tie("A match", "Kessler", "dropped by")
    await expect(watched.labels).to_have_text(["dropped by"])
    await expect(watched.card("Kessler did it")).to_be_in_viewport(ratio=0.9999)

    await ana.card("A match").click()
    await ana.page.keyboard.press("Escape")
    await expect(ana.side).to_be_hidden()
    await expect(ana.element).to_be_visible()
    chat = await gm.page.evaluate("JSON.stringify(game.messages.map((message) => message.toObject()))")
    assert "Kessler" not in chat
