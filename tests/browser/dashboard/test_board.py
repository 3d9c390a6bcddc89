"""The corkboard, by mouse, by touch and by keyboard."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.corkboard import Corkboard, middle
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for, sheet

SAM = {"character": "sam"}


@pytest.fixture
async def seat(visit, socket):
    """At a table that has a shared clue, one of Sam's own, an unfound one, and someone met under an alias."""
    await socket.do("put_character", character=sheet("Vera", owners=["bea"]))
    await socket.do("edit_character", character="thug", changes={"alias": "The cop"})
    for clue in "Match", "Ledger", "Unfound":
        await socket.do("write_clue", clue=clue.lower(), title=clue, markdown="Found at the **pier**")
    await socket.do("give_clue", **SAM, clue="ledger")
    await socket.do("reveal_clue", clue="match")

    async def seat(user=None, **options):
        person = await visit(await link_for(socket, "player" if user else "observer", user), **options)
        await person.page.locator("[data-turn=board]").click()
        return Corkboard(person.page)

    return seat


async def stored(socket, part="pins"):
    return (await socket.settle()).get(part, {})


async def test_two_players_build_a_theory_while_a_television_follows(seat, socket):
    ana, bea, television = await seat("ana"), await seat("bea", viewport=PHONE), await seat()
    await expect(bea.element.locator(".rc-tray-name")).to_have_text(["Match", "The cop"])
    await bea.element.locator("[data-clue=match]").tap()
    await ana.element.locator("[data-person=thug]").click()
    await ana.element.locator("[data-clue=ledger]").click()
    await expect(ana.side).to_contain_text("the whole table can read it")
    assert not (await stored(socket, "clues"))["ledger"]["shared"]
    await ana.submit()
    await bea.write("<b>He</b> was paid")
    await ana.tie("The cop", "was paid", "by whom?")
    await expect(television.labels).to_have_text(["by whom?"])
    await expect(television.cards).to_have_count(4)
    await expect(television.card("<b>He</b> was paid")).to_be_in_viewport(ratio=0.9999)
    await expect(television.element.locator("[data-do=write], .rc-tray-item")).to_have_count(0)

    await socket.do("edit_character", character="thug", changes={"alias": None})
    await expect(television.card("Thug")).to_be_visible()
    await ana.card("Thug").click()
    await ana.do("unpin")
    await expect(television.labels).to_have_count(0)
    await ana.do("way_back")
    await expect(television.labels).to_have_text(["by whom?"])

    await bea.do("start_board")
    await bea.submit()
    await expect(television.cards).to_have_count(0)
    await ana.element.locator("[name=board]").select_option("1")
    await expect(ana.cards).to_have_count(4)


async def test_a_drag_is_one_entry_and_redraws_nothing_outside_the_board(seat, socket):
    await socket.do("pin", **SAM, pin="a", x=0, y=0, text="Why?")
    ana, bea = await seat("ana"), await seat("bea")
    await expect(bea.card("Why?")).to_be_visible()
    await bea.do("zoom_out")
    await bea.page.evaluate("""() => {
      const make = document.createElement.bind(document);
      window.made = [];
      document.createElement = (tag) => (made.push(tag), make(tag));
    }""")
    before = len(socket.entries)
    x, y = await middle(ana.card("Why?"))
    await ana.drag((x, y), (x + 115, y - 46))
    await expect(bea.cards).to_have_css("left", "100px")
    await socket.settle()
    assert len(socket.entries) == before + 1
    made = await bea.page.evaluate("made")
    assert "p" in made
    assert "h1" not in made


async def test_fingers_drag_pan_pinch_and_tap(seat, socket):
    await socket.do("pin", **SAM, pin="a", x=0, y=0, text="Why?")
    bea = await seat("bea", viewport=PHONE)
    screen, card = await bea.page.context.new_cdp_session(bea.page), bea.card("Why?")

    async def swipe(start, end):
        for kind, points in ("touchStart", start), ("touchMove", end), ("touchEnd", []):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    await expect(card).to_be_in_viewport(ratio=0.9999)
    x, y = await middle(card)
    await swipe([(x, y)], [(x, y + 46)])
    await expect(bea.element.locator(".rc-held")).to_have_count(0)
    assert (await stored(socket))["a"]["y"] == 40
    await swipe([(30, y)], [(60, y)])
    assert await middle(card) == pytest.approx((x + 30, y + 46), abs=1)
    width = (await card.bounding_box())["width"]
    await swipe([(x - 100, y), (x + 100, y)], [(x - 50, y), (x + 50, y)])
    assert (await card.bounding_box())["width"] == pytest.approx(width / 2, abs=2)
    await card.tap()
    await expect(bea.side).to_contain_text("Why?")
    assert (await stored(socket))["a"]["y"] == 40


async def test_two_who_edit_one_card_keep_their_lines_and_a_draft_outlasts_a_reload(seat, socket):
    await socket.do("pin", **SAM, pin="a", x=0, y=0, text="Why?")
    ana = await seat("ana")
    await ana.card("Why?").click()
    await ana.do("edit")
    await ana.side.locator("[name=text]").fill("Why?\nMoney")
    await socket.do("edit_pin", character="vera", pin="a", text="Why?\nLove", base="Why?", kind="question")
    await ana.page.reload()
    await ana.page.locator("[data-do=resume]").click()
    await ana.page.locator("dialog [type=submit]").click()
    await expect(ana.card("Why?").locator("p")).to_have_text("Why? Love Money")
    assert (await stored(socket))["a"]["kind"] == "question"


async def test_it_is_all_done_by_keyboard_alone(seat, socket):
    ana = await seat("ana")
    keyboard, focused = ana.page.keyboard, ana.page.locator(":focus")

    async def reach(selector):
        for _ in range(40):
            if await ana.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            await keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    async def press(selector, then):
        """`then` is where the focus must go next."""
        await reach(selector)
        await keyboard.press("Enter")
        await expect(focused.and_(ana.element.locator(then))).to_be_visible()

    await press("[data-do=turn_over]", "[data-do=turn_over]")
    await press(".rc-board [data-person=thug]", ".rc-tray-item:not([data-person])")
    await press("[data-do=write]", "textarea")
    await keyboard.type("He was paid")
    await press(".rc-board [type=submit]", "[data-row] > button")
    await press("[data-kind=theory] > button", "h3")
    await press("[data-do=tie]", "textarea")
    await keyboard.type("in cash")
    await press(".rc-board textarea", "h3")
    await expect(ana.element.locator("[data-row][data-kind=person] li")).to_have_text("He was paid in cash")
    await press("[data-do=tick]", "[data-do=tick]:text('Reopen')")
    await press("[data-do=beside]", "[data-do=beside]")
    await press("[data-do=untie]", "[data-do=way_back]")
    assert await stored(socket, "strings") == {}
    await press("[data-do=way_back]", "h3")
    await press("[data-do=unpin]", "[data-do=way_back]")
    await press("[data-do=way_back]", "h3")
    await keyboard.press("Escape")
    await expect(focused).to_have_text("He was paidDone")
    assert [string["text"] for string in (await stored(socket, "strings")).values()] == ["in cash"]


async def test_the_gm_watches_with_no_secret_on_the_screen_and_deletes_an_old_board(seat, socket, gm):
    await socket.do("pin", **SAM, pin="a", x=0, y=0, person="thug")
    await socket.do("start_board", **SAM)
    await gm.go("board")
    board = Corkboard(gm.page)
    await board.element.locator("[name=board]").select_option("1")
    await board.card("The cop").click()
    await expect(board.side).to_contain_text("The cop")
    assert [each for each in ("Thug", "Ledger", "Unfound") if each in await board.element.text_content()] == []
    await board.do("delete_board")
    await board.submit()
    assert await stored(socket) == {}


async def test_cards_that_two_people_put_in_one_place_can_both_be_reached(seat, socket):
    for text in "Why?", "Who?", "How?":
        await socket.do("pin", **SAM, pin=text, x=0, y=0, text=text)
    ana = await seat("ana")
    await expect(ana.cards).to_have_count(3)
    tops = sorted([(await card.bounding_box())["y"] for card in await ana.cards.all()])
    assert min(tops[1] - tops[0], tops[2] - tops[1]) > 40


async def test_whoever_was_writing_when_a_fresh_board_began_follows_their_card_to_the_old_one(seat, socket):
    await socket.do("pin", **SAM, pin="a", x=0, y=0, text="Why?")
    ana = await seat("ana")
    await ana.do("write")
    await socket.do("start_board", character="vera")
    await expect(ana.element.locator("[name=board]")).to_be_visible()
    await ana.submit("For money")
    await expect(ana.element.locator("[name=board]")).to_have_value("1")
    await expect(ana.card("For money")).to_be_in_viewport()


async def test_the_offer_to_put_a_card_back_goes_when_another_has(seat, socket):
    await socket.do("pin", **SAM, pin="a", x=0, y=0, text="Why?")
    ana = await seat("ana")
    await ana.card("Why?").click()
    await ana.do("unpin")
    await expect(ana.element.locator("[data-do=way_back]")).to_be_visible()
    await socket.do("unpin", character="vera", pin="a", back=True)
    await expect(ana.cards).to_have_count(1)
    assert await ana.element.locator("[data-do=way_back]").count() == 0
