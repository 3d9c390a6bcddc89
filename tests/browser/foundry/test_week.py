"""The week without the GM: what a player writes waits in their browser, and is sent once."""

import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.corkboard import Corkboard
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.people import Person as Visitor
from tests.browser.dashboard.scenes import link_for
from tests.browser.foundry.cast import ANA, BETO, SHEET
from tests.browser.foundry.conftest import Stage
from tests.support.pictures import png, upload
from tests.support.processes import ServerProcess

LOSE_ANSWERS = """() => {
  const dispatch = EventTarget.prototype.dispatchEvent;
  EventTarget.prototype.dispatchEvent = function (event) {
    return event.data?.startsWith?.('{"type":"ok"') || dispatch.call(this, event);
  };
}"""
STORED = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const stored = { ...localStorage };
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const store = database.transaction("shelf").objectStore("shelf");
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    keys.forEach((key, index) => (stored[key] = JSON.stringify(values[index].size ?? values[index])));
    database.close();
  }
  return stored;
}"""


async def stored(person, ready=lambda _: True):
    """All that their browser keeps, by key, once it is `ready`."""
    for _ in range(300):
        if ready(kept := await person.page.evaluate(STORED)):
            return kept
        await person.page.wait_for_timeout(100)
    pytest.fail(f"the browser keeps {list(kept)}")


def pictures_in(kept):
    return {key for key in kept if key.startswith("pic-")}


def unsent(person, group):
    return person.page.locator(f".rc-outbox [data-fold={group}]")


async def write_note(panel, about, text):
    exhibit = panel.locator(about)
    await exhibit.locator("[data-do=note]").click()
    await exhibit.locator("textarea").fill(text)
    await exhibit.locator("[data-do=write_note]").click()
    await expect(exhibit.locator("textarea")).to_have_count(0)


async def deal(gm, name="Doyle"):
    """Two shared clues, one of Sam's own, and someone met under an alias."""
    await gm.do("put_character", character=SHEET | {"id": "cop", "name": name, "alias": "The cop"})
    for clue in "Match", "Ledger", "Receipt":
        await gm.do("write_clue", clue=clue.lower(), title=clue, markdown="Found at the pier")
    await gm.do("give_clue", character="sam", clue="ledger")
    for clue in "match", "receipt":
        await gm.do("reveal_clue", clue=clue)


class Hands(Corkboard):
    """On the board's list, by pointer."""

    async def arrive(self):
        await self.press(self.page.locator("[data-open=board], [data-turn=board]"))

    async def press(self, locator):
        await locator.click()

    async def type(self, text):
        await self.side.locator("textarea").fill(text)

    async def pick(self, select, label):
        await select.select_option(label=label)

    async def do(self, name):
        await self.press(self.element.locator(f"[data-do={name}]:visible").first)

    async def submit(self, text=None):
        if text is not None:
            await self.type(text)
        await self.press(self.side.locator("[type=submit]"))
        await expect(self.side.locator("form")).to_have_count(0)

    async def open(self, text):
        if await self.side.is_visible():
            await self.do("close")
        await self.press(self.rows.filter(has_text=text))

    async def join(self, one, other, words):
        await self.open(one)
        await self.pick(self.side.locator("[name=other]"), other)
        await self.do("tie")
        await self.submit(words)
        await self.do("close")

    @property
    def rows(self):
        return self.element.locator("[data-row] > button")


class Keys(Hands):
    async def arrive(self):
        in_foundry = await self.page.locator(".recamara-badge").count()
        await (self.page.keyboard.press("b") if in_foundry else super().arrive())

    async def reach(self, locator):
        target = await locator.element_handle()
        behind = "target => document.activeElement.compareDocumentPosition(target)"
        for _ in range(60):
            if not (position := await target.evaluate(behind)):
                return
            await self.page.keyboard.press("Shift+Tab" if position & 2 else "Tab")
        pytest.fail(f"Tab never reaches {locator}")

    async def press(self, locator):
        await self.reach(locator)
        await self.page.keyboard.press("Enter")

    async def type(self, text):
        await self.reach(self.side.locator("textarea"))
        await self.page.keyboard.press("Control+A")
        await self.page.keyboard.type(text)

    async def pick(self, select, label):
        await self.reach(select)
        await self.page.keyboard.press("Home")
        for _ in range((await select.locator("option").all_text_contents()).index(label)):
            await self.page.keyboard.press("ArrowDown")


async def at_board(person, hands):
    board = hands(person.page)
    await board.arrive()
    await board.do("turn_over")
    return board


@pytest.mark.parametrize("hands", [Hands, Keys])
async def test_a_phone_and_foundry_build_a_theory_through_a_week_and_a_crash(browser, tmp_path, hands):
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(ServerProcess(tmp_path, "serve"))
        agency = await (await Stage(browser, server, stack).set(system=True)).staff()
        await deal(agency.server)
        gm, foundry = await agency.seat(ANA)
        phone = await Visitor.arrive(browser, viewport=PHONE)
        stack.push_async_callback(phone.page.context.close)
        await phone.follow(await link_for(agency.server, "player", BETO))
        ana, beto = await at_board(foundry, hands), await at_board(phone, hands)

        await beto.press(beto.element.locator("[data-clue=match]"))
        await ana.press(ana.element.locator("[data-person=cop]"))
        await beto.write("He was paid")
        await expect(ana.rows).to_have_count(3)

        await gm.leave()
        await foundry.reload()
        ana = await at_board(foundry, hands)
        for each in ana, beto:
            await each.open("He was paid")
            await each.do("edit")
        await ana.submit("He was paid\nin cash")
        await beto.submit("He was paid\nby Kessler")
        await ana.press(ana.element.locator("[data-clue=ledger]"))
        await ana.submit()
        await ana.write("Who else knew?")
        await ana.join("Ledger", "The cop", "names him")
        await expect(ana.rows.filter(has_text="Waiting")).to_have_count(3)
        await expect(unsent(foundry, "waiting")).to_contain_text("6 changes waiting")
        await beto.join("Match", "The cop", "dropped by")
        await expect(beto.rows).to_have_count(3)

        # The first of Ana's is done, but she never hears so. Then the server dies, and her page with it.
        seq = (await agency.table.connect()).welcome["seq"]
        await foundry.page.evaluate(LOSE_ANSWERS)
        await agency.seat()
        await expect(beto.rows.filter(has_text="in cash")).to_have_count(1)
        phone.may_go_offline = True
        await server.kill()
        await foundry.reload()
        tab = await agency.enter(ANA, beside=foundry)
        await expect(unsent(tab, "waiting")).to_contain_text("6 changes waiting")
        await beto.open("Match")
        await beto.pick(beto.side.locator("[name=other]"), "He was paid by Kessler in cash")
        await beto.do("beside")
        await beto.do("close")
        await expect(unsent(phone, "waiting")).to_contain_text("1 change waiting")
        await server.start()

        for person in foundry, tab, phone:
            await expect(person.page.locator(".rc-outbox")).to_have_count(0)
        for board in await at_board(foundry, hands), beto:
            await expect(board.rows).to_have_text(
                [
                    "He was paid by Kessler in cash",
                    "Who else knew?",
                    "The cop",
                    re.compile("^Match"),
                    re.compile("^Ledger"),
                ]
            )
        after = await agency.table.connect()
        assert after.welcome["seq"] == seq + 7
        assert sorted(string["text"] for string in after.state["strings"].values()) == ["dropped by", "names him"]
        for person in foundry, tab:
            await person.check()
        assert phone.errors == []


async def test_mondays_note_keeps_wednesdays_and_one_that_cannot_be_written_is_shown(agency):
    await deal(agency.server)
    note = {"character": "sam", "clue": "match"}
    await agency.server.do("write_note", **note, text="Wet")
    gm, ana = await agency.seat(ANA)
    await gm.leave()
    await ana.reload()
    await ana.open_panel("clues")
    await write_note(ana.panel, "[data-clue=match]", "Wet\nMonday")
    await write_note(ana.panel, "[data-clue=receipt]", "<b>Signed</b> by K.")
    await write_note(ana.panel, "[data-person=cop]", "Nervous")
    await expect(ana.panel.locator("[data-note]", has_text="Waiting")).to_have_count(3)
    assert "Monday" not in (await stored(ana))[f"recamara.copy.dock/{ANA}"]

    await agency.server.do("write_note", **note, text="Wet\nWednesday")
    await agency.server.do("delete_clue", clue="receipt")
    await ana.panel.locator("[data-clue=ledger] [data-do=note]").click()
    await ana.page.keyboard.type("Half a")
    await agency.seat()
    refused = unsent(ana, "refused")
    await expect(unsent(ana, "waiting")).to_have_count(0)
    await expect(refused.locator(".rc-typed")).to_have_text("<b>Signed</b> by K.")
    await expect(ana.panel.locator("[data-note] .rc-typed")).to_have_text(["Wet\nWednesday\nMonday", "Nervous"])
    await ana.page.keyboard.type(" thought")
    await expect(ana.panel.locator("textarea")).to_have_value("Half a thought")

    await ana.reload()
    await refused.locator("[data-do=doom]").click()
    await expect(refused).to_contain_text("Signed")
    await refused.locator("[data-do=discard_work]").click()
    assert not [key for key in await stored(ana) if ".outbox." in key]


async def test_a_gms_arrival_leaves_a_half_written_card_open(agency):
    gm, foundry = await agency.seat(ANA)
    await gm.leave()
    await foundry.reload()
    ana = await at_board(foundry, Keys)
    await ana.do("write")
    await ana.type("He was")
    await agency.seat()
    await foundry.has_status("connected")
    await ana.page.keyboard.type(" paid")
    await ana.submit()
    await agency.server.do("pin", character="lola", pin="other", x=0, y=0, text="By whom?")
    await expect(ana.rows).to_have_count(2)
    await expect(ana.rows.get_by_text("He was paid", exact=True)).to_be_visible()
    await expect(ana.element.locator(":focus")).to_have_count(1)


async def test_what_waits_is_only_its_authors_and_outlasts_the_copy(agency):
    await deal(agency.server)
    gm, ana = await agency.seat(ANA)
    await agency.live.stop()
    await ana.reload()
    await ana.open_panel("clues")
    await write_note(ana.panel, "[data-clue=match]", "Mine")
    beto = await agency.enter(BETO, beside=ana)
    await beto.has_status("no_bridge")
    await expect(beto.page.locator(".rc-outbox")).to_have_count(0)

    await gm.open_table()
    await gm.table.get_by_text("Disconnect this world").click()
    await stored(ana, lambda kept: not any(".copy." in key for key in kept))
    await ana.reload()
    await unsent(ana, "stranded").locator("summary").click()
    await expect(unsent(ana, "stranded").get_by_text("Mine")).to_be_visible()


async def test_the_copy_has_recaps_signed_notes_and_the_pictures_that_are_still_theirs(agency):
    gm = agency.server
    await deal(gm)
    face, letter, slip, theirs = [await upload(gm, png(width, 20)) for width in (30, 40, 50, 60)]
    await gm.do("edit_character", character="cop", changes={"portrait": face})
    await gm.do("write_note", character="lola", clue="match", text="Smells of fish", shared=True)
    foundry, ana = await agency.seat(ANA)
    await gm.do("end_evening")
    for clue, picture, holder in ("letter", letter, "sam"), ("theirs", theirs, "lola"), ("slip", slip, "sam"):
        await gm.do("write_clue", clue=clue, markdown=f"![{clue}]({picture})")
        await gm.do("give_clue", character=holder, clue=clue)
    await stored(ana, lambda kept: pictures_in(kept) == {face, letter, slip} and "Ledger" in kept["evenings"])
    await gm.do("undo")
    await stored(ana, lambda kept: pictures_in(kept) == {face, letter})

    await foundry.leave()
    await ana.reload()
    await ana.open_panel("clues")
    await expect(ana.panel.get_by_alt_text("letter")).to_have_js_property("naturalWidth", 40)
    await expect(ana.panel.locator("[data-person=cop] img")).to_have_js_property("naturalWidth", 30)
    await expect(ana.panel.locator("[data-note] strong")).to_have_text("Lola")
    await ana.panel.locator("[data-fold=evenings] > summary").click()
    await expect(ana.panel.locator(".rc-recap")).to_contain_text("Ledger")

    await ana.page.evaluate(
        "async (name) => { const asked = indexedDB.open(name); await new Promise((done) => (asked.onsuccess = done));"
        "const emptying = asked.result.transaction('shelf', 'readwrite'); emptying.objectStore('shelf').clear();"
        "await new Promise((done) => (emptying.oncomplete = done)); }",
        f"recamara.copy.dock/{ANA}",
    )
    await ana.reload()
    await ana.open_panel("clues")
    await expect(ana.panel.locator("[data-clue=letter]")).to_contain_text("This picture is not in this browser")

    foundry, *_ = await agency.seat()
    await stored(ana, lambda kept: pictures_in(kept) == {face, letter})
    await foundry.open_table()
    await foundry.table.get_by_text("Change the link").click()
    await foundry.table.get_by_text("Disconnect this world").click()
    await stored(ana, lambda kept: not pictures_in(kept) and "evenings" not in kept)


async def test_twin_tables_store_the_same_in_a_players_browser(stage):
    async def week(secret, colour):
        await (await stage.set(system=True)).staff()
        gm = stage.server
        await deal(gm, name=secret)
        face, picture = await upload(gm, png()), await upload(gm, png(colour=colour))
        await gm.do("edit_character", character="cop", changes={"portrait": face})
        await gm.do("write_clue", clue=secret, title=secret, markdown=f"![]({picture})")
        await gm.do("give_clue", character="lola", clue=secret)
        await gm.do("write_note", character="lola", clue=secret, text=secret, shared=True)
        unmet = {"id": f"{secret}-boss", "name": f"{secret} Sr.", "hidden": True, "portrait": picture}
        await gm.do("put_character", character=SHEET | unmet)
        await gm.do("pin", character="lola", pin="cop", person="cop", x=0, y=0)
        await gm.do("end_evening")
        foundry, ana = await stage.seat(ANA)
        await stored(ana, lambda kept: face in kept)
        await foundry.leave()
        board = await at_board(ana, Hands)
        await board.press(board.element.locator("[data-clue=receipt]"))
        await gm.do("delete_clue", clue="receipt")
        foundry, *_ = await stage.seat()
        await expect(unsent(ana, "refused")).to_be_visible()
        await foundry.leave()
        await ana.has_status("no_gm")
        await board.write("He was paid")
        text = "\n".join(f"{key} {value}" for key, value in (await stored(ana)).items())
        await ana.leave()
        for own in stage.table.id, gm.welcome["table"], gm.welcome["epoch"]:
            text = text.replace(own, "")
        text = re.sub(r'\b[\da-f]{24}\b|"(at|began|ended)": ?("[^"]*"|[\d.]+)', "", text)
        return sorted(text.splitlines())

    one, other = await week("Doyle", (1, 2, 3)), await week("Kessler", (4, 5, 6))
    assert one == other
    assert all(each in str(one) for each in ("The cop", "He was paid", "unknown_clue", "evening_ended"))


async def test_what_waits_or_was_refused_is_in_sight_with_the_board_open_and_closed(agency):
    await deal(agency.server)
    gm, foundry = await agency.seat(ANA)
    await gm.leave()
    await foundry.has_status("no_gm")
    ana = await at_board(foundry, Hands)
    await ana.press(ana.element.locator("[data-clue=receipt]"))
    await agency.server.do("delete_clue", clue="receipt")
    await agency.seat()
    window = foundry.page.locator("#recamara-board")
    await expect(window.locator("[data-fold=refused] .rc-problem")).to_be_in_viewport(ratio=0.9999)
    await foundry.close(window)
    await expect(foundry.badge.locator("[data-fold=refused]")).to_be_visible()


async def test_mondays_work_undoes_nothing_of_wednesdays(agency):
    server, lola = agency.server, {"character": "lola"}
    await deal(server)
    await server.do("write_note", character="sam", clue="match", text="Wet", shared=True)
    for x, text in (0, "Why?"), (300, "Where?"):
        await server.do("pin", **lola, pin=text, x=x, y=0, text=text)
    gm, foundry = await agency.seat(ANA)
    await gm.leave()
    await foundry.reload()
    ana = await at_board(foundry, Hands)
    await ana.press(ana.element.locator("[data-clue=match]"))
    for _ in range(2):
        await ana.open("Why?")
        await ana.pick(ana.side.locator("[name=other]"), "Match")
        await ana.do("beside")
    await ana.open("Where?")
    await ana.do("unpin")
    await foundry.close(foundry.page.locator("#recamara-board"))
    await foundry.open_panel("clues")
    await write_note(foundry.panel, "[data-clue=match]", "Wet\nMonday")

    await server.do("pin", **lola, pin="1:clue:match", clue="match", x=900, y=900)
    await server.do("pin", **lola, pin="Why?", x=-900, y=-900)
    await server.do("edit_pin", **lola, pin="Where?", text="At the pier")
    await server.do("write_note", character="sam", clue="match", text="Wet\nWednesday", shared=False)
    wednesday = (await server.settle())["pins"]
    await agency.seat()
    await expect(unsent(foundry, "waiting")).to_have_count(0)
    friday = await server.settle()
    assert friday["pins"] == wednesday
    (note,) = friday["notes"].values()
    assert (note["text"], note.get("shared")) == ("Wet\nWednesday\nMonday", None)
    await expect(unsent(foundry, "refused").locator("li")).to_contain_text("written on that card")
