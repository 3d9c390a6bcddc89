"""Choosing who keeps the ammunition count, and with which dice."""

from playwright.async_api import expect

from recamara.storage import create_table
from tests.support.live import Table


async def first_steps(live, visit, game):
    table = Table(live, *create_table(live.data, "New", game))
    socket, gm = await table.connect(), await visit(table.link)

    async def choose(selector):
        await gm.page.locator(f".first-steps {selector}").click()
        await socket.take("entry")
        return socket.state["settings"]["ammo_visibility"], socket.state["settings"]["ammo_dice"]

    return gm.page.locator(".first-steps"), choose


async def test_in_hardboiled_the_dice_follow_the_count_both_ways(live, visit):
    steps, choose = await first_steps(live, visit, "hardboiled")
    await expect(steps).to_contain_text("two secret dice")
    assert await choose("[value=owner]") == ("owner", "roll")
    assert await choose("[value=gm]") == ("gm", "secret")


async def test_sombra_stays_by_the_book_says_what_that_gives_away_and_offers_the_secret_pair(live, visit):
    steps, choose = await first_steps(live, visit, "sombra")
    await expect(steps).to_contain_text("an attentive player can work out")
    assert await choose("[data-do=secret_pair]") == ("gm", "secret")
    await expect(steps).not_to_contain_text("an attentive player can work out")
    assert await choose("[value=table]") == ("table", "roll")
    assert await choose("[value=gm]") == ("gm", "roll")
