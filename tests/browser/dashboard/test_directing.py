"""A clue's roll, a secret roll, the GM's line and a chase, with a player on a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_both_games, link_for


@pytest.fixture
async def ana(visit, socket):
    return await visit(await link_for(socket, "player", "ana"), viewport=PHONE, locale="es")


async def test_one_click_asks_for_a_clues_roll_and_two_roll_in_secret(live, gm, socket, ana):
    await gm.open("secret_roll")
    live.dice.push(73)
    await gm.dialog.locator("[data-trait=perception]").click()
    await expect(gm.cards.first.locator(".rc-die")).to_have_text("73")

    await socket.do("write_clue", clue="ash", markdown="Cigar ash", skill="Percepción")
    await gm.go("casebook")
    await gm.do("ask_roll")
    live.dice.push(20)
    await ana.answer("roll", "roll")
    await expect(ana.latest).to_contain_text("Cigar ash")
    await expect(ana.cards.locator(".rc-die")).to_have_text(["20"])
    await expect(gm.page.locator(".rc-casebook [data-do=ask_roll]")).to_have_count(0)


async def test_a_line_outlasts_a_reload_and_a_recap_is_added_to(gm, socket, ana):
    await gm.open("narrate")
    await gm.fill(text="Doyle <b>escaped</b> %%to Cuba%%", characters=["Sam"])
    await gm.page.reload()
    await gm.do("resume")
    await gm.submit()
    await expect(ana.latest.locator(".rc-quote")).to_have_text("Doyle escaped")
    await expect(gm.cards.first).to_contain_text("The GM narrates to Sam")

    await socket.do("end_evening")
    await gm.go("casebook")
    await gm.page.locator("[data-folder=evenings]").click()
    await gm.do("add_line")
    await gm.fill(gm.page.locator(".rc-evenings"), text="It rained")
    await gm.page.get_by_role("button", name="Add to the recap").click()
    lines = gm.page.locator("[data-section=lines] li")
    await expect(lines).to_have_text(["It rained"])
    await gm.fill(gm.page.locator(".rc-evenings"), audience="Sam")
    await expect(lines).to_have_text(["Doyle escaped", "It rained"])


@in_both_games
async def test_a_chase_takes_a_click_a_round_and_shows_once_its_quarry_does(live, gm, socket, ana, game):
    trait, closer = ("Perception", [20, 90]) if game == "hardboiled" else ("Pelear", [3, 4, 5, 9, 9, 8])
    await socket.do("edit_character", character="thug", changes={"hidden": True})
    await gm.open("contest")
    await gm.fill(character="Sam", opponent="Thug", trait=trait)
    await gm.submit()
    mine, hers = (person.page.locator(".rc-contest") for person in (gm, ana))
    live.dice.push(*closer)
    await gm.do("roll_contest")
    await expect(mine).to_have_attribute("data-gap", "1")
    await expect(hers).to_have_count(0)

    await gm.do("reveal", mine)
    await ana.page.reload()
    await expect(hers.get_by_role("img", name="Ventaja: 1 de 4")).to_be_visible()
    live.dice.push(*closer)
    await gm.do("roll_contest")
    await expect(hers).to_contain_text("Gana Sam")
    await gm.do("end_contest")
    await expect(hers).to_have_count(0)
    await socket.do("undo")
    await expect(hers).to_have_count(1)
    await socket.do("delete_character", character="thug")
    await expect(mine).to_have_count(0)
