"""The scene beside the log: when it is on show, how full it is, and writing who is where."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.scenes import saved

CONTROLS_IN_SIGHT = """() => [...document.querySelectorAll("button, input, select, summary, a")].filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const there = width > 0 && document.elementFromPoint(x + width / 2, y + height / 2);
  return there && (control.contains(there) || there === control.parentNode);
}).length"""


@pytest.fixture
async def workshop(gm, socket):
    """The GM has opened the sample case, and begun."""
    await socket.do("import_case", text=(await socket.ask("sample_case", language="en"))["text"])
    await gm.go("casebook")
    await gm.do("begin")
    scene = gm.page.locator(".rc-here")
    await expect(scene.locator(".rc-setting h2")).to_have_text("Roth's workshop")
    return scene


async def test_the_scene_is_no_busier_than_the_cast(gm, workshop):
    at_the_scene = await gm.page.evaluate(CONTROLS_IN_SIGHT)
    await gm.page.locator("button[data-desk=cast]").click()
    await expect(workshop).to_be_hidden()
    assert 20 < at_the_scene <= await gm.page.evaluate(CONTROLS_IN_SIGHT)


async def test_a_fight_brings_up_the_cast_with_what_waits_and_its_end_the_scene(gm, socket, workshop):
    await socket.do("search", character="sam", text="The drawers")
    await expect(workshop.locator(".rc-prompt")).to_be_visible()
    await socket.do("start_encounter", characters=["sam", "thug"])
    await expect(gm.page.locator(".play .rc-prompt")).to_be_visible()
    await socket.do("end_encounter")
    await expect(workshop).to_be_visible()
    await gm.page.reload()
    await expect(workshop).to_be_visible()
    await socket.do("close_case", case=next(iter(socket.state["cases"])))
    await expect(gm.row("Sam")).to_be_visible()


async def test_people_links_and_a_table_are_written_where_they_are_read(gm, socket, workshop):
    await socket.do("write_case", case="old", title="Old")
    await socket.do("write_clue", clue="glove", case="old", title="The glove", markdown="Left-handed.")
    await socket.do("close_case", case="old")
    await gm.do("edit_place", workshop)
    await gm.fill(workshop, people="Dolly Vance", gm_notes="| Ask | About |\n|-|-|\n| [[Nobody]] | [[the GLOVE|it]] |")
    await workshop.locator("[type=submit]").click()
    await expect(workshop.locator(".rc-present strong")).to_have_text(["Nora Roth", "Vince Carbone", "Dolly Vance"])
    await workshop.locator("td").get_by_text("Nobody").click()
    await expect(workshop.get_by_role("status")).to_contain_text("No person, place or clue is called “Nobody”")
    await workshop.locator("td").get_by_text("it", exact=True).click()
    await expect(workshop.locator(".rc-opened")).to_contain_text("Left-handed.")
    await gm.page.keyboard.press("Escape")

    await gm.do("edit_clue", workshop.locator("[data-clue]", has_text="The diary"))
    await gm.fill(workshop, known_by="Dolly Vance")
    await workshop.locator("[type=submit]").click()
    await workshop.locator(f".rc-present [data-person='{(await saved(socket, 'Dolly Vance'))['id']}']").click()
    await expect(workshop.locator(".rc-opened h4")).to_have_text(["The diary", "The napkin"])


async def test_a_clue_half_made_up_outlasts_its_search(gm, socket, workshop):
    await socket.do("search", character="sam", text="The drawers")
    await workshop.locator("[data-fold=improvise] summary").click()
    await gm.fill(workshop, title="A pawn ticket", text="Number 44.")
    await socket.do("answer", prompt=next(iter(socket.state["prompts"])), choice="nothing")
    await gm.do("resume")
    await expect(gm.dialog.locator("textarea")).to_have_value("A pawn ticket\nNumber 44.")
