"""The clues tab, and the GM's side of a search."""

import pytest
from playwright.async_api import expect

SHELL = {"id": "shell", "place": "Despacho", "text": "A .45 shell.", "talents": ["Balística"]}
KEY = {"id": "key", "place": "Hotel", "text": "A locker key.", "skill": "perception"}


@pytest.fixture
async def screens(stage):
    await stage.set()
    for clue in (SHELL, KEY):
        await stage.gm.do("put_clue", clue=clue)
    ana = await stage.open("ana")
    await ana.tab("clues")
    return ana, await stage.open()


async def search(screen, text):
    await screen.field("text").fill(text)
    await screen.field("text").press("Enter")
    await expect(screen.prompt("search")).to_contain_text("Waiting for the GM")


async def test_a_talent_finds_a_clue_in_one_click_and_the_finder_shares_it(stage, screens):
    ana, gm = screens
    await search(ana, "bajo la mesa del DESPACHO")
    await expect(gm.prompt("search").locator("[data-clue]:visible")).to_contain_text(["No roll, with Ballistics"])
    assert SHELL["text"] not in await ana.page.content()
    await gm.choice("search", "give").click()
    beto = await stage.open("beto")
    await beto.tab("clues")
    await expect(beto.panel).to_contain_text("None yet.")
    await ana.button("share_clue").click()
    await expect(beto.panel.locator("[data-clue]")).to_contain_text([SHELL["text"]])


async def test_without_the_talent_it_takes_a_check(stage, screens):
    ana, gm = screens
    await search(ana, "the hotel room")
    await gm.prompt("search").get_by_role("button", name="Call for Perception").click()
    stage.dice.push(20)
    await ana.choice("roll", "roll").click()
    await expect(ana.panel.locator("[data-clue]")).to_contain_text([KEY["text"]])


async def test_the_gm_improvises_or_says_that_there_is_nothing(stage, screens):
    ana, gm = screens
    await search(ana, "the car")
    await gm.unfold("improvise")
    improvise = gm.panel.locator("[data-fold=improvise]")
    await improvise.locator("[data-choice=give]").click()
    await expect(gm.alert).to_contain_text("cannot be left blank")
    await gm.field("text").fill("A parking ticket.")
    await improvise.locator("[data-choice=give]").click()
    await expect(ana.panel.locator("[data-clue]")).to_contain_text(["A parking ticket."])
    await search(ana, "the boot")
    await expect(gm.prompt("search")).to_contain_text("the boot")
    await gm.choice("search", "nothing").click()
    await expect(ana.card("found_nothing")).to_be_visible()


async def test_one_click_gives_all_that_the_talents_find_there_and_whatever_else_is_ticked(stage, screens):
    ana, gm = screens
    await stage.gm.do("put_clue", clue=SHELL | {"id": "hole", "text": "A bullet hole."})
    await search(ana, "el despacho")
    await expect(gm.prompt("search").get_by_role("button", name="Give these 2")).to_be_visible()
    await gm.unfold("leads")
    await gm.prompt("search").get_by_label("Hotel").check()
    await gm.prompt("search").get_by_role("button", name="Give these 3").click()
    await expect(ana.panel.locator("[data-clue]")).to_contain_text([SHELL["text"], "A bullet hole.", KEY["text"]])


async def test_tracks_are_covered(stage, screens):
    ana, gm = screens
    await ana.unfold("tracks")
    await ana.field("how").fill("Picks up the shells.")
    await ana.button("cover_tracks").click()
    await expect(gm.card("tracks_covered")).to_contain_text(
        "Sam covers their tracks with BallisticsPicks up the shells."
    )
