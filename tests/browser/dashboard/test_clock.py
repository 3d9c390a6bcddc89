"""The clock's dialog: the date, and rest."""

from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for


async def turn_to(gm, page):
    await gm.open("clock")
    await gm.dialog.locator(f"[data-page={page}]").click()


async def test_the_clock_is_given_a_date_that_everyone_reads_in_their_language(gm, socket, visit):
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE, locale="es")
    await turn_to(gm, "date")
    await gm.submit(date="1931-03-14", minute="23:30")
    await gm.open("clock")
    await gm.dialog.locator("[data-minutes='60']").click()
    await expect(gm.page.locator(".clock")).to_have_text("Mar 15, 1931, 00:30")
    await expect(gm.cards.first).to_contain_text("Mar 15, 1931, 00:30")
    await expect(ana.page.locator(".clock")).to_have_text("15 mar 1931, 00:30")

    await turn_to(gm, "date")
    await expect(gm.dialog.locator("[name=date]")).to_have_value("1931-03-15")
    await gm.do("drop_date")
    await expect(gm.page.locator(".clock")).to_have_text("Day 1, 01:00")


async def test_before_a_rest_the_gm_is_shown_who_would_die(live, gm, socket):
    await socket.do("adjust_hp", character="sam", amount=-9)
    await socket.do("adjust_hp", character="thug", amount=-40, roll=[100])
    await turn_to(gm, "rest")
    for typed in {}, {"days": "2", "healing": "mucho"}:
        await gm.fill(**typed)
        await expect(gm.dialog.locator(".rc-rest-risks")).to_have_text(
            "Thug would die unless treated first. No first aid in time."
        )
    await expect(await gm.refusal()).to_contain_text("mucho")
    await socket.do("set_wounds", character="thug", needs_first_aid=False, luck_check_in=None)
    await expect(gm.dialog.get_by_role("status")).to_have_text("Nobody's life is at risk meanwhile.")

    live.dice.push(3, 2)
    await gm.submit(healing="1D4")
    await expect(gm.cards.first).to_contain_text("Sam rests for 2 days")
    await expect(gm.row("Sam")).to_contain_text("36/40")
    await expect(gm.page.locator(".clock")).to_have_text("Day 3, 00:00")


async def test_a_rests_preview_follows_its_healing_and_it_offers_to_reload_the_empty_guns(gm, socket):
    gun = {"character": "sam", "weapon": socket.state["characters"]["sam"]["weapons"][0]["id"]}
    await socket.do("set_counter", **gun, dry=True, last_magazine=True)
    await socket.do("adjust_hp", character="sam", amount=-22)
    await turn_to(gm, "rest")
    await gm.fill(gm.dialog, days="3", healing="1")
    await expect(gm.dialog.locator(".rc-rest-risks")).to_contain_text("Sam may die")
    await expect(gm.dialog.locator("[name=reload]")).to_have_count(0)
    await socket.do("shoot", **gun)
    await gm.fill(gm.dialog, healing="10")
    await expect(gm.dialog.get_by_role("status")).to_have_text("Nobody's life is at risk meanwhile.")
    await expect(gm.dialog.get_by_label("Reload and resupply the empty guns")).to_be_checked()
    await gm.submit()
    await expect(gm.cards.first.locator("[data-event=resupplied]")).to_be_visible()
