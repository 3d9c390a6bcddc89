"""The casebook on the dashboard, and the case file on a player's phone."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_sombra, link_for, sheet
from tests.support.pictures import png, upload


@pytest.fixture
async def case(socket):
    """Two investigators, a suspect and three clues in the office."""
    await socket.do("edit_character", character="sam", changes={"talents": ["Balística"]})
    await socket.do("put_character", character=sheet("Vera", owners=["bea"], talents=["Ballistics", "Medicina"]))
    await socket.do("edit_character", character="thug", changes={"alias": "The man in the hat"})
    await socket.do("write_case", case="widow", title="The widow's letter", people=["thug"])
    clues = {
        "casing": {"talents": ["balistica"]},
        "wound": {"talents": ["Medicina"]},
        "letter": {"talents": ["Grafología"], "skill": "perception"},
    }
    for clue, fields in clues.items():
        written = {"title": clue.title(), "markdown": f"A **{clue}**", "gm_notes": "Moretti did it"}
        await socket.do("write_clue", clue=clue, case="widow", place="Office", **written, **fields)


@pytest.fixture
async def book(visit, table, socket):
    return await open_casebook(await visit(table.link))


async def open_casebook(gm):
    await gm.go("casebook")
    gm.book = gm.page.locator(".rc-casebook")
    return gm


async def phone(visit, socket, user):
    player = await visit(await link_for(socket, "player", user), viewport=PHONE)
    await player.tab("clues")
    return player


async def write(gm, opener, button="[type=submit]", within=None, **fields):
    """Fill in a form where it opens, and save it."""
    if opener:
        await gm.do(opener, within or gm.book)
    form = await gm.book.locator("form").element_handle()
    await gm.fill(gm.book.locator("form"), **fields)
    await gm.book.locator(f"form {button}").click()
    await form.wait_for_element_state("hidden")


@in_sombra
async def test_a_case_is_written_in_place_with_no_dialog(book, socket):
    gm, clues = book, book.book.locator("[data-clue]")
    await write(gm, "new_case", title="Pier 13", gm_notes="The *butler* did it")
    await expect(gm.book.locator(".rc-margin-note em")).to_have_text("butler")
    await write(gm, "new_place", "[data-do=another]", title="Almacén")
    await write(gm, None, title="Pier")
    await gm.do("up", gm.book.locator("[data-place=Pier]"))
    await expect(gm.book.locator("h3")).to_have_text(["Pier", "Almacén"])

    store = gm.book.locator("[data-place=Almacén]")
    await write(gm, "add_clue", "[data-do=another]", store, title="Key", markdown="A key.", skill="buscar")
    await expect(gm.book.locator("[name=title]")).to_be_focused()
    await gm.page.keyboard.type("Pho")
    await socket.do("adjust_hp", character="sam", amount=-1)
    await gm.book.locator("[data-page=people]").click()
    await gm.book.locator("[name=person]").select_option(label="Thug")
    await expect(gm.book.locator("[data-person]")).to_contain_text(["Thug"])
    await gm.book.locator("[data-page=clues]").click()
    await expect(gm.book.locator("[name=title]")).to_have_value("Pho")
    picture = {"name": "a.png", "mimeType": "image/png", "buffer": png()}
    await gm.book.locator("[data-prose=markdown] [type=file]").set_input_files(picture)
    await expect(gm.book.locator("[name=markdown]")).not_to_have_value("")
    await write(gm, None, title="Photo")
    await expect(store.locator("h4")).to_have_text(["Key", "Photo"])
    await expect(store.locator("rc-picture img")).to_have_js_property("naturalWidth", 8)

    await gm.fill(gm.book, find="A KÉY")
    await expect(clues).to_have_count(1)
    await gm.do("edit_clue", clues)
    (key,) = (clue["id"] for clue in (await socket.settle())["clues"].values() if clue["title"] == "Key")
    await socket.do("write_clue", clue=key, talents=["Cerrajería"])
    await write(gm, None, markdown="A key, of brass.", place="pier")
    await expect(gm.book.locator("[data-place=Pier] [data-clue]")).to_contain_text("A key, of brass.Locksmith")
    await gm.do("reveal_clue")
    await expect(clues).to_contain_text("The whole table has it")
    await gm.do("edit_clue", clues)
    await gm.do("delete", gm.book)
    await expect(gm.book.get_by_role("alert")).to_contain_text("The players will lose it too")
    await gm.do("delete_clue")
    await expect(gm.book).to_contain_text("No clue says that")
    await expect(gm.page.locator("dialog")).to_have_count(0)


@pytest.mark.usefixtures("case")
async def test_clues_are_given_and_shown_by_voice(book, visit, socket):
    gm, ana = book, await phone(visit, socket, "ana")
    casing, wound, letter = (gm.book.locator(f"[data-clue={clue}]") for clue in ("casing", "wound", "letter"))
    finders = ["Give to Sam Ballistics", "Give to Vera Ballistics", "Give to these 2"]
    await expect(casing.locator("[data-do=give_clue]")).to_have_text(finders)
    await expect(letter).to_contain_text("Check: Perception Takes a roll")
    await gm.book.locator("[data-page=talents]").click()
    await expect(gm.book.locator("[data-out-of-reach] li")).to_have_text(["Letter · Office · Check: Perception"])
    await expect(gm.book.locator("tbody tr").last.locator("> *")).to_have_text(["Medicine", "", "✕", "Wound"])
    await socket.do("edit_character", character="sam", changes={"talents": ["Balística", "grafologia"]})
    await expect(gm.book).to_contain_text("someone has the talent")

    await gm.book.locator("[data-page=clues]").click()
    await casing.get_by_text("Give to these 2").click()
    await expect(casing).to_contain_text("Held by Sam and Vera")
    await gm.do("choose", wound)
    await gm.fill(wound, receivers=["Vera"])
    await gm.do("show_chosen", wound)
    await expect(wound).to_contain_text("Held by Vera")
    await gm.do("show_clue", letter)
    await expect(ana.page.locator("dialog[open] [data-handout]")).to_contain_text(["OfficeLetterA letter"])
    await expect(ana.panel.locator("[data-place=Office] [data-clue] .rc-prose")).to_have_text(["A casing", "A letter"])
    await socket.do("undo")
    await expect(ana.page.locator("dialog")).to_have_count(0)
    await expect(ana.page.locator("body")).not_to_contain_text("A letter")
    page = await ana.page.content()
    assert [secret for secret in ("Moretti", "widow", "Thug") if secret in page] == []


@pytest.mark.usefixtures("case")
async def test_players_keep_notes_which_outlast_the_case_in_their_archive(book, visit, socket):
    await socket.do("reveal_clue", clue="casing")
    gm, ana, bea = book, await phone(visit, socket, "ana"), await phone(visit, socket, "bea")
    suspect, casing = (ana.panel.locator(selector) for selector in ("[data-person]", "[data-clue]"))
    await expect(suspect).to_contain_text("The man in the hat")
    await ana.do("note", casing)
    await expect(casing).to_contain_text("The other players will not see it. The GM can read it.")
    await ana.fill(casing, text="Vera carries a <b>.38</b>")
    await ana.do("write_note", casing)
    await expect(gm.book.locator("[data-note] p")).to_have_text(["Vera carries a <b>.38</b>"])
    await ana.do("note", suspect)
    await ana.fill(suspect, text="He limps.", shared=True)
    await ana.do("write_note", suspect)
    await expect(bea.panel.locator("[data-note]")).to_have_text(["SamSharedHe limps."])

    await gm.do("close_case")
    await expect(ana.names).to_have_text(["Sam", "Vera"])
    await ana.panel.locator("[data-fold=archive] summary").click()
    await expect(ana.panel.locator("[data-fold=archive] [data-note]")).to_have_count(2)
    await ana.tab("combat")
    await expect(ana.panel.locator("[name=target]")).not_to_contain_text("hat")
    await gm.book.locator("[data-folder=archive]").click()
    await gm.do("reopen_case")
    await expect(ana.names).to_have_count(3)

    await socket.do("set_wounds", character="thug", dead=True)
    await gm.go("table")
    await gm.do("put_away")
    await expect(gm.names).to_have_text(["Sam", "Vera"])
    await gm.go("casebook")
    await gm.book.locator("[data-page=people]").click()
    await gm.book.get_by_text("Bring back").click()
    await gm.do("play")
    await expect(gm.panel.locator(".rc-name")).to_contain_text("Thug")


@pytest.mark.usefixtures("case")
async def test_a_phone_that_was_asleep_opens_the_last_handout_that_was_not_taken_back(visit, socket):
    ana, lines = await visit(viewport=PHONE), asyncio.Queue()
    await ana.page.route_web_socket("**/ws", lambda line: lines.put_nowait(line))
    await ana.page.goto(await link_for(socket, "player", "ana"))
    line = await lines.get()
    line.connect_to_server()
    await ana.connected()
    await line.close()
    for clue in "casing", "wound", "letter":
        await socket.do("show_clue", clue=clue)
    await socket.do("undo")
    (await lines.get()).connect_to_server()
    await expect(ana.page.locator("[data-handout] h3")).to_have_text(["Wound"])


async def test_a_markdown_link_in_the_notes_reads_as_its_words_and_keeps_its_address(case, book, socket):
    address = "https://maps.invalid/Pier_(9)"
    await socket.do("write_case", case="widow", gm_notes=f"See [the pier]({address}) and [him](People/Nobody.md).")
    passage = book.book.locator(".rc-prose > p", has_text="See the pier and him.")
    link = passage.get_by_role("link", name="the pier")
    for name, value in {"href": address, "target": "_blank", "rel": "noreferrer"}.items():
        await expect(link).to_have_attribute(name, value)
    await passage.get_by_role("button", name="him").click()
    await expect(book.book.get_by_role("status")).to_contain_text("People/Nobody.md")


INERT = [
    "<script>window.ran = true</script>",
    '<img src="x" onerror="window.ran = true">',
    '<b onclick="window.ran = true">bold</b>',
    '<a href="javascript:alert(1)">link</a>',
    "![spy](https://pictures.invalid/spy.png)",
    "[link](javascript:alert(1))",
    "<https://pictures.invalid>",
    "@UUID[Actor.abc]{Sal}",
    "[[/r 2*3*4]]",
]


async def test_markdown_draws_only_our_own_elements(book, visit, socket):
    gm, ana = book, await phone(visit, socket, "ana")
    picture = await upload(socket, png())
    ours = f"# Head\n\n**a** *b* ~~c~~ `d`\ne\n\n> f\n\n- g\n\n3. h\n\n---\n\n```\n<i>\n```\n\n![A seal]({picture})"
    no_asides = [re.sub(r"[^\w ]", r"\\\g<0>", line) for line in INERT]
    markdown, gm_notes = ("\n\n".join([ours, *lines]) for lines in (no_asides, INERT))
    await socket.do("write_clue", clue="all", markdown=markdown, gm_notes=gm_notes)
    await socket.do("show_clue", clue="all")
    await expect(ana.dialog.get_by_alt_text("A seal")).to_have_js_property("naturalWidth", 8)
    for person in gm, ana:
        texts = person.page.locator(".rc-prose")
        await expect(texts).to_have_count(2)
        for prose in await texts.all():
            await expect(prose.locator("> p")).to_have_text(["Head", "a b c de", "", *INERT])
            drawn = await prose.evaluate(
                """root => [...root.querySelectorAll(":not([data-do=send_line])")]
                  .flatMap(each => [each.localName, ...each.getAttributeNames()])"""
            )
            assert set(drawn) == {
                *("p", "strong", "em", "s", "code", "br", "blockquote", "ul", "ol", "li", "hr", "pre", "rc-picture"),
                *("class", "start", "data-picture", "data-alt"),
            }
        assert not await person.page.evaluate("window.ran")
