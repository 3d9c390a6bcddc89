"""An adventure that was never written for Recámara, brought in by pointing."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.slow_link import choose_in_turn, unanswered
from tests.formats.case_file.notes import EDITED, HTML, NOTES

COUNT = """() => {
  window.did = { click: 0, keydown: 0, input: 0 };
  for (const type in did) addEventListener(type, (event) => { did[type] += event.isTrusted; }, true);
}"""
PASTE = """(box, flavours) => {
  const clipboardData = new DataTransfer();
  for (const type in flavours) clipboardData.setData(type, flavours[type]);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
SELECT = """(passage, words) => {
  const text = [...passage.childNodes].find((node) => node.data?.includes(words));
  const start = text.data.indexOf(words);
  getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""
CLUES = {
    "Un botón de latón": ("Escena 1: Las cocheras", "Entre dos asientos.", ["Recogida de Pruebas"]),
    "El freno forzado": ("Escena 1: Las cocheras", "Alguien lo untó de sebo.", ["Química"]),
    "La libreta": ("Escena 2: La pensión", "Diez pagos a «Q.», firmados por el Casero.", ["Análisis de Documentos"]),
}


@pytest.fixture
async def book(gm):
    await gm.go("casebook")
    await gm.page.evaluate(COUNT)
    return gm.page.locator(".rc-casebook")


async def say(book, heading, kind):
    row = book.locator(f'[data-heading="{heading}"] > .rc-outline-line, [data-all-under="{heading[:-2]}"]')
    await row.locator(f"[data-kind={kind}]").click()
    await expect(row.locator(f"[data-kind={kind}]")).to_have_attribute("aria-pressed", "true")


async def submit(book):
    await book.locator("[type=submit]").click()
    await expect(book.locator("[type=submit]")).to_have_count(0)


async def make(book, what, words):
    await book.locator(".rc-margin-note :is(li, tr, .rc-prose > blockquote)", has_text=words).hover()
    button = await book.locator(f"[data-do=make_{what}]").bounding_box()
    # A hand takes the pointer there through whatever lies between.
    await book.page.mouse.move(button["x"] + 9, button["y"] + button["height"] / 2, steps=12)
    await book.page.mouse.down()
    await book.page.mouse.up()
    return book.locator("[data-players-read]")


async def paste(book, html):
    await book.locator("[data-do=import_case]").click()
    await expect(book.locator("[name=pasted]")).to_be_focused()
    await book.locator("[name=pasted]").evaluate(PASTE, {"text/html": html, "text/plain": "El último tranvía"})


async def outcome(socket):
    state = await socket.settle()
    (case,) = state["cases"].values()
    people = [state["characters"][each] for each in case["people"]]
    clues = [state["clues"][each] for each in case["clues"]]
    assert len(clues) == len({each.get("title") for each in clues})
    return (
        [(each["name"], each["max_hp"], each["skills"].get("fighting"), each["hidden"]) for each in people],
        {each.get("title", ""): (each["place"], each["text"], each.get("talents", [])) for each in clues},
    )


def cast(fighting):
    return [("Sargento Quiroga", 60, fighting, True), ("Nieves Ibarra", 32, None, True)]


async def clicks(gm):
    did = await gm.page.evaluate("({ ...did, ...void (did.click = 0) })")
    assert (did["keydown"], did["input"]) == (0, 0)
    return did["click"]


async def test_notes_become_two_people_and_three_clues_in_eight_clicks_and_the_next_drop_takes_one(gm, book, socket):
    await gm.drop(book, {"tranvía.md": NOTES.encode()})
    for heading, kind in ("Resumen", "notes"), ("Horario", "notes"), ("Escena 1: Las cocheras/*", "notes"):
        await say(book, heading, kind)
    await expect(book.locator("[data-summary] strong")).to_have_text("2 characters · 2 places · 1 clue")
    await submit(book)
    for title in "Un botón de latón", "El freno forzado":
        place, text, _ = CLUES[title]
        await expect(await make(book, "clue", title)).to_have_text(place + title + text)
        await submit(book)
    assert (await outcome(socket), await clicks(gm)) == ((cast(65), CLUES), 8)

    await gm.drop(book, {"tranvía.md": EDITED.encode()})
    await expect(book.locator("[data-part=person]")).to_have_count(1)
    await submit(book)
    assert (await outcome(socket), await clicks(gm)) == ((cast(75), CLUES), 1)
    assert len(socket.state["places"]) == 2


async def test_the_same_from_a_paste_where_players_get_only_what_is_picked(gm, book, socket):
    await paste(book, HTML)
    await say(book, "Resumen", "notes")
    await submit(book)
    assert [text for _, text, _ in (await outcome(socket))[1].values()] == [""]
    for title, words in zip(CLUES, ["Un botón", "El freno", "Diez pagos"], strict=True):
        place, text, _ = CLUES[title]
        await expect(await make(book, "clue", words)).to_have_text(place + title + text)
        await submit(book)
    assert (await outcome(socket), await clicks(gm)) == ((cast(65), CLUES), 9)
    assert "%%Un borrador oculto.%%" in next(iter(socket.state["cases"].values()))["gm_notes"]

    await paste(book, HTML.replace("Pelear 65%", "Pelear 75%"))
    await expect(book.locator("[data-part=person]")).to_have_count(1)
    await submit(book)
    assert (await outcome(socket), await clicks(gm)) == ((cast(75), CLUES), 2)


async def test_a_row_makes_a_person_and_a_selection_a_clue_that_is_shown_as_it_is_edited(gm, book, socket):
    table = "| Huésped | PV | Secreto |\n|---|---|---|\n| **Kara** | 34 | Lleva reliquias |"
    await socket.do("write_case", case="case", title="La posada")
    notes = f"Hay huellas en el barro. Son de Aldric.\n\n{table}"
    await socket.do("write_place", place="inn", case="case", title="La posada", gm_notes=notes)
    await expect(await make(book, "person", "Kara")).to_contain_text("only “Kara”")
    await submit(book)
    state = await socket.settle()
    (kara,) = (state["characters"][each] for each in state["places"]["inn"]["people"])
    assert (kara["max_hp"], kara["hidden"], kara["gm_notes"]) == (34, True, "Secreto: Lleva reliquias")

    await book.locator(".rc-prose p", has_text="huellas").evaluate(SELECT, "Hay huellas en el barro.")
    await book.locator("[data-do=make_clue]").click()
    read = book.locator("[data-players-read] .rc-prose")
    await expect(read).to_have_text("Hay huellas en el barro.")
    await book.locator("[name=markdown]").fill("Huellas de botas %%de Aldric%%")
    await expect(read).to_have_text("Huellas de botas")
    await submit(book)
    assert (await outcome(socket))[1] == {"": ("La posada", "Huellas de botas", [])}


async def test_one_undo_takes_back_a_person_who_was_made(gm, book, socket):
    await socket.do("write_case", case="case", title="La posada")
    await socket.do("write_place", place="inn", case="case", title="La sala", gm_notes="- **Kara**: PV 34")
    before = await socket.settle()
    before = [list(before["characters"]), list(before["cases"]["case"]["people"])]
    await make(book, "person", "Kara")
    await submit(book)
    await socket.do("undo")
    state = await socket.settle()
    assert [list(state["characters"]), state["cases"]["case"]["people"]] == before


async def test_what_was_pasted_and_pointed_at_outlasts_a_reload(gm, book, socket):
    await paste(book, HTML)
    await say(book, "Resumen", "notes")
    await gm.page.reload()
    await gm.page.locator("[data-do=resume]:visible", has_text="El último tranvía").click()
    await expect(gm.dialog.locator("[data-heading=Resumen]")).to_have_attribute("data-is", "notes")
    await gm.submit()
    assert ((await outcome(socket))[0], len(socket.state["places"])) == (cast(65), 2)
    await expect(gm.page.locator("[data-do=resume]")).to_have_count(0)


async def test_what_was_said_of_one_adventure_does_not_go_for_the_next(gm, book):
    await gm.drop(book, {"a.md": b"# Uno\n## Sal\n## Rita"})
    await say(book, "Uno/*", "person")
    await gm.drop(book.locator("form"), {"b.md": b"# Dos\n## Puerto"})
    await expect(book.locator("[data-heading=Puerto]")).to_have_attribute("data-is", "place")


async def test_a_preview_follows_what_another_tab_does(gm, book, socket):
    text = "# Uno\n## Bar\n### Vaso\n> Roto."
    await gm.drop(book, {"a.md": text.replace("Roto", "Sucio").encode()})
    await book.locator("[data-summary]").wait_for()
    await socket.do("import_case", text=text, case="first")
    await expect(book.locator("form [name=case]")).to_have_value("first")
    (clue,) = (await socket.settle())["clues"]
    await socket.do("give_clue", character="sam", clue=clue)
    await book.locator("[name=tell]").check()
    await socket.do("write_case", case="other", title="Dos")
    await expect(book.locator("form [name=case] option")).to_have_count(3)
    await submit(book)
    state = await socket.settle()
    assert (list(state["cases"]), state["clues"][clue]["text"]) == (["first", "other"], "Sucio.")


async def test_the_buttons_for_a_short_bullet_cover_no_other(gm, book, socket):
    await socket.do("write_case", case="case", title="La posada", gm_notes="- Una llave\n- Un vaso")
    bullet = book.locator(".rc-prose li").last
    await bullet.hover()
    own, button = await bullet.bounding_box(), await book.locator("[data-do=make_clue]").bounding_box()
    assert button["y"] + button["height"] / 2 > own["y"]


async def test_a_word_in_a_narrow_column_is_not_broken(gm, book, socket):
    notes = f"| Alucinaciones | Sala |\n|---|---|\n| No | {'Mucho humo. ' * 60} |"
    await socket.do("write_case", case="case", title="La posada", gm_notes=notes)
    lines = "(th) => { const all = new Range(); all.selectNodeContents(th); return all.getClientRects().length; }"
    assert await book.locator("th", has_text="Alucinaciones").evaluate(lines) == 1


async def test_a_folder_is_picked_whole_and_one_mended_file_replaces_only_itself(gm, book, socket, tmp_path):
    (tmp_path / "Tranvía" / "PNJs").mkdir(parents=True)
    (tmp_path / "Tranvía" / "Cocheras.md").write_text("Huele a grasa.", encoding="utf-8")
    (tmp_path / "Tranvía" / "PNJs" / "Quiroga.md").write_text("PV 60\nVigor 7O", encoding="utf-8")
    await book.locator("[data-do=import_case]").click()
    await book.locator("[name=folder]").set_input_files(tmp_path / "Tranvía")
    problem = book.locator("[data-heading=Quiroga] [data-problem]")
    await expect(problem).to_have_text(re.compile("Tranvía/PNJs/Quiroga.md, line 2"))
    await gm.drop(book.locator("form"), {"Quiroga.md": b"PV 60\nVigor 70"})
    await expect(problem).to_have_count(0)
    await submit(book)
    assert (await outcome(socket))[0] == [("Quiroga", 60, None, True)]
    assert [each["title"] for kind in ("cases", "places") for each in socket.state[kind].values()] == [
        "Tranvía",
        "Cocheras",
    ]


async def test_a_folder_is_dropped_whole(gm, book, tmp_path):
    (tmp_path / "Tranvía" / "PNJs").mkdir(parents=True)
    for name in "Cocheras.md", "PNJs/Quiroga.md", ".borrador.md":
        (tmp_path / "Tranvía" / name).write_text("Llueve.", encoding="utf-8")
    browser, box = await gm.page.context.new_cdp_session(gm.page), await book.bounding_box()
    data = {"items": [], "files": [str(tmp_path / "Tranvía")], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        await browser.send(
            "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data}
        )
    await expect(book.locator(".rc-outline-title")).to_have_text(["Cocheras", "PNJs", "Quiroga"])


async def test_a_word_file_is_told_how_to_be_pasted(gm):
    assert await gm.drop(gm.feed, {"Tranvía.docx": b"PK"})
    await expect(gm.dialog.locator(".rc-problem")).to_contain_text("“Tranvía.docx”, open it, select all")


async def test_the_last_word_on_who_a_heading_is_wins_however_slow_the_server(book, socket):
    text = "# Case\n## People\n### Sal\nHP 9"
    await socket.do("import_case", text=text, case="case")
    (sal,) = (await socket.settle())["cases"]["case"]["people"]
    await socket.do("meet", characters=[sal])
    await socket.do("delete_character", character=sal)
    await book.locator("[data-do=import_case]").click()
    await book.locator("[name=pasted]").evaluate(PASTE, {"text/plain": text})
    which = book.locator("[name='person 1']")
    await expect(which.locator("option:checked")).to_have_text("The same as “Sal”")
    async with unanswered(book.page):
        await choose_in_turn(which, "", sal, "")
    await expect(book.locator("[data-part=person]")).to_have_attribute("data-change", "new")
    await submit(book)
    (person,) = (await socket.settle())["cases"]["case"]["people"]
    assert person != sal
