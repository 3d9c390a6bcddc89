"""A dropped picture is used where it lands."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.scenes import saved
from tests.support.pictures import png

PICTURE = {"thug.png": png(30, 40)}


@pytest.mark.parametrize("place", ["panel", "cast", "casebook"])
async def test_on_a_portrait_it_becomes_the_portrait(gm, socket, place):
    await socket.do("write_case", case="widow", title="Widow", people=["thug"])
    await gm.take("Thug")
    if place == "casebook":
        await gm.go("casebook")
        await gm.page.locator(".rc-pages").get_by_role("button", name="People").click()
    around = {
        "panel": gm.panel.locator(".rc-header"),
        "cast": gm.row("Thug"),
        "casebook": gm.page.locator(".rc-suspect"),
    }
    assert await gm.drop(around[place].locator(".rc-face").first, PICTURE)
    await expect(around[place].locator("img").first).to_have_js_property("naturalWidth", 30)
    assert "portrait" in await saved(socket, "Thug")
    await expect(gm.dialog).to_have_count(0)


async def test_on_a_clue_it_joins_the_text_which_the_gm_then_saves(gm, socket):
    await socket.do("write_clue", clue="letter", markdown="A letter.")
    await gm.go("casebook")
    assert await gm.drop(gm.page.locator("[data-clue=letter]").get_by_text("A letter."), PICTURE)
    text = gm.page.locator("textarea[name=markdown]")
    await expect(text).to_have_value(re.compile(r"A letter\.\n\n!\[\]\(pic-\w+\)$"))
    assert await gm.drop(text, PICTURE)
    await expect(text).to_have_value(re.compile(r"A letter\.(\n\n!\[\]\(pic-\w+\)){2}$"))
    await gm.page.locator(".rc-casebook [type=submit]").first.click()
    await expect(gm.page.locator("[data-clue=letter] img")).to_have_count(2)


async def test_anywhere_else_the_gm_is_told_where_it_goes(gm):
    assert await gm.drop(gm.feed, PICTURE)
    await expect(gm.page.locator(".toast")).to_contain_text("Drop a picture on a portrait")
    await expect(gm.dialog).to_have_count(0)
