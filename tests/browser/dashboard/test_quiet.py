"""What matters is in sight, and the rest is a click away."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.gunfight import four_against_six
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_both_games, link_for, sheet

UNCOVERED = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
CUT_HINTS = """(boxes) => boxes.filter((box) => {
  const pen = document.createElement("canvas").getContext("2d");
  const [hint, own] = [getComputedStyle(box, "::placeholder"), getComputedStyle(box)];
  pen.font = `${hint.fontSize} ${hint.fontFamily}`;
  return pen.measureText(box.placeholder).width > box.clientWidth - 2 * parseFloat(own.paddingLeft);
}).map((box) => box.placeholder)"""


async def small_phone(visit, link, width=390, **options):
    person = await visit(link, viewport=PHONE, **options)
    await person.page.set_viewport_size({"width": width, "height": 664})
    return person


async def covered(person, *selectors):
    return [each for each in selectors if not await person.panel.locator(each).first.evaluate(UNCOVERED)]


async def test_a_phone_shows_the_weapon_the_odds_and_a_question_without_scrolling(visit, table):
    socket = await table.connect()
    await four_against_six(socket, player_dice=True)
    ana = await small_phone(visit, await link_for(socket, "player", "Ana"))
    await ana.panel.locator("[data-target=lefty]").tap()
    await expect(ana.panel.locator(".rc-attack")).to_contain_text("60%")
    assert await covered(ana, ".rc-turn", "[data-wield=gun]", ".rc-attack .rc-odds") == []
    await expect(ana.panel.locator("[name=distance]")).to_be_hidden()

    await socket.do("strike", character="lefty", target="sam", roll=[20], force=True)
    await expect(ana.panel.locator("[data-choice=dodge]")).to_contain_text("%")
    assert await covered(ana, ".rc-prompt-title", "[data-choice=dodge]", "[data-choice=none]", "[data-do=shoot]") == []


async def test_someone_who_cannot_act_has_no_attack_bar(visit, socket):
    await socket.do("start_encounter", characters=["sam", "thug"])
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await expect(ana.panel.locator(".rc-attack")).to_be_visible()
    await socket.do("set_wounds", character="sam", unconscious=True)
    await expect(ana.panel.locator(".rc-attack")).to_have_count(0)


@in_both_games
@pytest.mark.parametrize("width", [320, 390])
async def test_a_narrow_page_has_room_for_a_date_and_for_the_dice_hints(visit, table, socket, width):
    await socket.do("configure", settings={"player_dice": True})
    await socket.do("set_date", date="1934-09-28")
    await socket.do("start_encounter", characters=["sam", "thug"])
    for link in table.link, await link_for(socket, "player", "ana"):
        person = await small_phone(visit, link, width, locale="es")
        await person.page.locator(".switcher [data-pane=play]").click()
        await expect(person.page.locator(".clock")).to_contain_text("1934")
        await expect(person.panel.locator(".rc-attack [name=roll]")).to_be_visible()
        cut = await person.panel.locator("input[placeholder]:visible").evaluate_all(CUT_HINTS)
        assert (await person.page.evaluate("document.documentElement.scrollWidth"), cut) == (width, [])


async def test_the_casebook_answers_where_the_gm_is_looking(gm, socket):
    for number in range(20):
        await socket.do("put_clue", clue={"id": f"clue{number}", "text": f"Clue {number}"})
    await socket.do("reveal_clue", clue="clue0")
    await gm.go("casebook")
    button, notice = gm.page.locator("[data-do=show_clue]").first, gm.page.locator(".rc-casebook [role=status]")
    await button.click()
    await expect(notice).to_be_in_viewport(ratio=0.9999)
    assert 0 < (await notice.bounding_box())["y"] - (await button.bounding_box())["y"] < 60


async def test_hidden_people_fold_under_their_case_until_they_are_wanted(gm, socket):
    suspects = [f"Suspect{number}" for number in range(12)]
    for name in suspects:
        await socket.do("put_character", character=sheet(name, hidden=True))
    await socket.do("write_case", case="pier", title="Pier 13", people=[name.lower() for name in suspects])
    await expect(gm.names).to_have_text(["Sam", "Thug"])
    fold = gm.page.locator(".roster summary", has_text="Pier 13")
    await expect(fold).to_contain_text("12 hidden")

    await gm.page.locator(".cast [name=find]").fill("suspect7")
    await expect(gm.names).to_have_text(["Suspect7"])
    await gm.page.locator(".cast [name=find]").fill("")
    await socket.do("start_encounter", characters=["suspect3"])
    await expect(gm.names).to_have_text(["Suspect3", "Sam", "Thug"])
    await fold.click()
    await expect(gm.names).to_have_count(14)


async def test_hide_copy_and_delete_are_in_a_menu_that_closes_by_itself(gm):
    delete = gm.page.locator("[data-tool=delete]")
    await expect(delete).to_be_attached()
    await expect(delete).to_be_hidden()
    for leave in lambda: gm.page.keyboard.press("Escape"), lambda: gm.page.mouse.click(5, 5):
        await gm.panel.locator(".rc-menu summary").click()
        await expect(delete).to_be_in_viewport(ratio=0.9999)
        await leave()
        await expect(delete).to_be_hidden()


async def test_a_character_shows_their_gravest_state_and_the_rest_on_a_click(live, gm, socket):
    await socket.do("start_encounter", characters=["sam", "thug"], surprised=["sam"])
    live.dice.push(1, 1, 1)
    await socket.do("adjust_hp", character="sam", amount=-25)
    await socket.do("set_wounds", character="sam", unconscious=True)
    await gm.take("Sam")
    for place in gm.row("Sam"), gm.panel.locator(".rc-header"):
        await expect(place.locator(".rc-tag:visible")).to_have_text(["Unconscious"])
        await place.locator(".rc-status summary").click()
        await expect(place.get_by_text("Surprised")).to_be_visible()


async def test_the_dice_statistics_open_from_the_log_and_have_no_tab(gm):
    await expect(gm.page.locator(".masthead nav a")).to_have_text(
        ["Table", "Casebook", "Board", "Armoury", "Access", "Settings"]
    )
    await gm.go("charts")


async def test_hidden_people_in_no_case_fold_once_they_are_many(gm, socket):
    await socket.do("put_character", character=sheet("Guard", hidden=True))
    await socket.do("copy_character", character="guard", count=3)
    await expect(gm.names).to_have_count(6)
    await socket.do("copy_character", character="guard", count=1)
    await expect(gm.names).to_have_text(["Sam", "Thug"])
    await gm.page.locator(".roster summary", has_text="In no case 5 hidden").click()
    await expect(gm.names).to_have_count(7)


async def test_a_phone_says_whose_turn_it_is_once(visit, socket):
    await socket.do("start_encounter", characters=["sam", "thug"])
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await socket.do("check", character="sam", trait="luck")
    await expect(ana.latest).to_contain_text("Luck")
    await socket.do("next_turn")
    await expect(ana.panel.locator(".rc-turn")).to_contain_text("Thug")
    await expect(ana.latest).to_be_empty()
