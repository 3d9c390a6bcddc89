"""The scene beside the log: when it is on show, how full it is, and writing who is where."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.scenes import saved
from tests.browser.slow_link import unanswered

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


@pytest.mark.parametrize(
    ("presses", "moves"), [([1, 0], [1, 0]), ([1, 2, 1], [1, 2, 1]), ([1, 1], [1]), ([0, 0], [None])]
)
async def test_the_last_place_pressed_wins_and_a_double_click_is_one_move(gm, socket, workshop, presses, moves):
    (case,) = (await socket.settle())["cases"].values()
    places, before = case["places"], len(socket.events("scene_set"))
    async with unanswered(gm.page):
        for each in presses:
            await workshop.locator(f".rc-places [data-place='{places[each]}']").click()
        await expect(workshop.locator(".rc-sending")).to_have_count(1)
    await expect(workshop.locator(".rc-sending")).to_have_count(0)
    await socket.settle()
    went = [event.get("place") for event in socket.events("scene_set")[before:]]
    assert went == [None if each is None else places[each] for each in moves]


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


async def test_a_waiting_search_leaves_room_for_a_witness_and_for_a_form(gm, socket, workshop):
    await socket.do("search", character="sam", text="The drawers")
    await expect(workshop.locator(".rc-prompt")).to_be_visible()
    await workshop.locator(".rc-present [data-person]", has_text="Nora Roth").click()
    await expect(workshop.locator(".rc-opened [data-do=meet]")).to_be_in_viewport(ratio=0.9999)
    await gm.do("close_opened")
    await gm.do("make_up")
    await expect(workshop.locator(".rc-finds [type=submit]")).to_be_in_viewport(ratio=0.9999)


async def test_a_searchs_refusal_is_in_sight_however_many_leads_it_has(gm, socket, workshop):
    await socket.do("search", character="sam", text="The drawers")
    first = workshop.locator(".rc-prompt [data-clue]").first
    await expect(first).to_contain_text("father")
    await first.locator("[data-choice=check]").click()
    await expect(workshop.locator(".rc-prompt [role=alert]")).to_be_in_viewport(ratio=0.9)


async def test_news_goes_once_the_table_has_moved_on(gm, socket, workshop):
    await gm.do("ask_roll", workshop.locator(".rc-finds"))
    await expect(workshop.get_by_role("status")).to_contain_text("Perception")
    await socket.do("answer", prompt=next(iter((await socket.settle())["prompts"])), choice="roll")
    await expect(workshop.get_by_role("status")).to_have_count(0)


async def test_only_a_clue_whose_talents_nobody_has_is_marked_as_taking_a_roll(socket, workshop):
    at_the_scene = {"place": "Roth's workshop", "case": next(iter((await socket.settle())["cases"]))}
    await socket.do("write_clue", clue="plain", title="A plain one", **at_the_scene)
    await socket.do("write_clue", clue="rare", title="A rare one", talents=["Heraldry"], **at_the_scene)
    await expect(workshop.locator("[data-clue=rare]")).to_contain_text("Takes a roll")
    await expect(workshop.locator("[data-clue=plain]")).not_to_contain_text("Takes a roll")


async def test_a_fight_starts_from_the_scene_and_all_of_it_leaves_out_who_is_hidden_elsewhere(gm, socket, workshop):
    await expect(workshop.locator("[data-open=start_encounter]")).to_be_visible()
    await gm.open("start_encounter")
    await gm.do("pick_all")
    await gm.dialog.locator("[data-fold=elsewhere] summary").click()
    await gm.submit(characters=["Dolly Vance"])
    state = await socket.settle()
    fighting = {state["characters"][id]["name"] for id in state["encounter"]["order"]}
    assert {"Sam", "Nora Roth", "Vince Carbone", "Dolly Vance"} <= fighting
    assert (await saved(socket, "Lorraine Kessler"))["hidden"]


async def test_a_chase_offers_the_scenes_people_before_the_rest_of_the_case(gm, workshop):
    await gm.open("contest")
    await expect(gm.dialog.locator("[name=opponent] option")).to_contain_text(["Vince Carbone", "Abel Roth"])
