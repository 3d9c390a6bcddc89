"""What the GM sees without touching anything."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.scenes import sample_fight, sheet

OVERFLOW = "element => element.scrollHeight - element.clientHeight"


@pytest.mark.parametrize(
    ("locale", "facts"),
    [
        (
            "en",
            {
                ".turn": "Sam Corrigan's turn",
                ".current": "1 simple action left",
                ".stamp.dry": "Empty, and they don't know",
                ".stamp.last": "Last magazine",
                ".character:nth-child(3)": "waiting for Bea (not connected)",
                ".character:nth-child(4)": "18/48",
                ".character:nth-child(6)": "Dies as round 3 ends without first aid",
                ".presence": "Here: Ana",
            },
        ),
        ("es", {".stamp.dry": "Vacía y no lo sabe", ".character:nth-child(6)": "asalto 3", ".presence": "Ana"}),
    ],
)
async def test_six_characters_fit_a_small_laptop_with_no_scrolling(live, visit, locale, facts):
    gm, socket, links = await sample_fight(live, visit, locale=locale)
    await visit(links["Ana"])
    live.dice.push(6, 99)
    await socket.do("adjust_hp", character=socket.state["encounter"]["order"][5], amount=-20)

    for selector, text in facts.items():
        await expect(gm.page.locator(selector)).to_contain_text(text)
        await expect(gm.page.locator(selector)).to_be_in_viewport(ratio=0.99)
    await expect(gm.page.locator(".character .rc-pips")).to_have_count(6)
    assert [await gm.page.locator(part).evaluate(OVERFLOW) for part in ("html", ".roster")] == [0, 0]


async def test_a_large_cast_is_paged_and_nobody_in_trouble_is_lost_in_it(gm, socket):
    for number in range(60):
        await socket.do("put_character", character=sheet(f"Docker {number}"))
    await socket.do("put_character", character=sheet("Zoë", hidden=True))
    await socket.do("set_counter", character="zoë", weapon="gun", marks=1, dry=True)
    await expect(gm.page.locator(".pager")).to_have_text("1–20 of 63")
    await expect(gm.names).to_have_count(20)

    alarm = gm.page.get_by_role("button", name="1 empty unnoticed")
    await alarm.click()
    await expect(gm.names).to_have_text(["Zoë"])
    await alarm.click()
    await gm.page.get_by_role("button", name="Next page").click()
    await expect(gm.page.locator(".pager")).to_have_text("21–40 of 63")
    await gm.fill(gm.page.locator(".cast"), find="  ZOE ")
    await expect(gm.names).to_have_text(["Zoë"])


async def test_a_new_turn_brings_its_character_into_view(gm, socket):
    await socket.do("copy_character", character="thug", count=20)
    await socket.do("start_encounter", characters=list(socket.state["characters"]))
    await expect(gm.page.locator(".current .place")).to_have_text("1")
    for _ in range(21):
        await socket.do("next_turn")
    await expect(gm.page.locator(".current .place")).to_have_text("22")
    await expect(gm.page.locator(".current")).to_be_in_viewport()


async def test_a_row_follows_what_changes_outside_its_character(gm, socket, table):
    sam = gm.row("Sam")
    await expect(sam.locator(".owner")).to_have_text("ana (not connected)")
    await table.connect(as_user="ana")
    await expect(sam.locator(".owner.online")).to_be_visible()
    await socket.do("ask_roll", characters=["sam"], trait="luck")
    await expect(sam.locator(".tags")).to_contain_text("waiting for ana")
    await gm.take("Thug")
    await expect(sam.locator(".name")).to_have_attribute("aria-pressed", "false")
