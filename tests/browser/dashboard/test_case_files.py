"""A case's file, on its way in and out of the dashboard."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.async_api import expect

from tests.browser.dashboard.scenes import in_sombra
from tests.formats.case_file.files import WIDOW
from tests.support.pictures import png

FILES = {"viuda.md": WIDOW.encode(), "sal.jpg": png(40, 40), "carta.png": png(60, 30)}


def zipped(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def titled(state, title):
    return next(clue for clue in state["clues"].values() if clue["title"] == title)


async def test_a_case_is_dropped_mended_imported_exported_and_dropped_again(gm, socket):
    assert await gm.drop(gm.feed, {"viuda.md": FILES["viuda.md"]})
    problems = gm.dialog.locator("[data-problem]")
    await expect(problems).to_have_text([re.compile(each) for each in ("13.*sal.jpg", "19.*Revólver", "34.*carta.png")])
    await expect(gm.dialog.locator("[data-part=person]")).to_have_count(4)
    await expect(gm.dialog.locator("blockquote").first).to_have_text("Un casquillo del 45 bajo el radiador.")
    await gm.drop(gm.dialog.locator("form"), {name: FILES[name] for name in ("sal.jpg", "carta.png")})
    await expect(problems).to_have_count(1)
    assert not (await socket.settle()).get("cases")
    await gm.submit()
    await expect(gm.page.get_by_role("heading", name="La carta de la viuda")).to_be_visible()
    await socket.settle()
    await socket.do("give_clue", character="sam", clue=titled(socket.state, "La carta")["id"])

    download = await gm.download("[data-do=export_case]")
    with ZipFile(await download.path()) as archive:
        assert (download.suggested_filename, archive.testzip()) == ("la-carta-de-la-viuda.zip", None)
        exported = {name: archive.read(name) for name in archive.namelist()}
    assert exported.keys() == {"la-carta-de-la-viuda.md", "sal.webp", "carta.webp"}

    edited = {f"Caso/{name}": data.replace(b"muelle 9", b"muelle 7") for name, data in exported.items()}
    casebook = gm.page.locator(".rc-casebook")
    await gm.drop(casebook, {"caso.zip": zipped(edited | {"__MACOSX/Caso/._viuda.md": b"\0" * 5_000})})
    await expect(casebook.locator("[data-group=told] blockquote")).to_contain_text(["muelle 9", "muelle 7"])
    await casebook.locator("[name=tell]").check()
    await casebook.locator("[type=submit]").click()
    await expect(casebook.locator("[data-part]")).to_have_count(0)
    letter = titled(await socket.settle(), "La carta")
    assert (letter["text"], letter["found_by"], len(socket.state["cases"])) == ("Sé lo del muelle 7.", ["sam"], 1)


async def test_the_gm_ticks_what_players_are_told_and_says_which_clue_is_which(gm, socket):
    await gm.drop(gm.feed, FILES)
    await expect(gm.dialog.locator("[data-part=clue]")).to_have_count(2)
    await gm.submit()
    await expect(gm.page.get_by_role("heading", name="La carta de la viuda")).to_be_visible()
    state = await socket.settle()
    casing, letter = (titled(state, title)["id"] for title in ("El casquillo", "La carta"))
    sal = next(each["id"] for each in state["characters"].values() if each["name"] == "Sal Moretti")
    for clue in casing, letter:
        await socket.do("give_clue", character="sam", clue=clue)
    notes = "He did it, and he will deny it.\nHe limps."
    await socket.do("edit_character", character=sal, changes={"hidden": False, "gm_notes": notes})

    edits = {"del sombrero": "del clavel", "deny": "admit", "El casquillo": "La vaina", "radiador": "sofá"}
    edited = re.sub("|".join(edits), lambda found: edits[found[0]], WIDOW)
    casebook = gm.page.locator(".rc-casebook")
    await gm.drop(casebook, FILES | {"viuda.md": edited.encode()})
    told = casebook.locator(".rc-file-told")
    # The pictures came again, and are not taken for new ones.
    await expect(told).to_have_text([re.compile(r"Sal Moretti.*del sombrero → El hombre del clavel$")])
    lines = casebook.locator("[data-part=person] dd")
    await expect(lines).to_have_text([re.compile("deny"), re.compile("admit"), "He limps."])
    await casebook.locator("[data-part=clue]", has_text="La vaina").locator("select").select_option(casing)
    await expect(told).to_have_count(2)
    await told.filter(has_text="La vaina").locator("input").check()
    await casebook.locator("[type=submit]").click()
    await expect(told).to_have_count(0)
    state = await socket.settle()
    assert (state["clues"][casing]["title"], len(state["clues"])) == ("La vaina", 2)
    assert state["characters"][sal]["alias"] == "El hombre del sombrero"


async def test_a_file_that_cannot_be_used_says_why_and_saves_nothing(gm, socket):
    before = await socket.settle()
    await gm.drop(gm.feed, {"caso.zip": b"Not a ZIP at all, whatever its name"})
    form = gm.dialog.locator("form")
    await expect(form).to_contain_text("That ZIP cannot be opened")
    for files, message in [
        ({"caso.zip": zipped({"carta.png": png()})}, "There is no case among those files"),
        ({"caso.md": b"a" * 800_001}, "at most 800,000 letters"),
        ({"caso.md": WIDOW.encode("cp1252")}, "Line 11. This is not UTF-8 text"),
    ]:
        await gm.drop(form, files)
        await expect(form).to_contain_text(message)
    await form.locator("[type=submit]").click()
    await gm.drop(form, FILES | {"carta.png": b"Dear diary"})
    await expect(form.locator("[data-part=clue]")).to_have_count(2)
    await expect(await gm.refusal()).to_contain_text("carta.png")
    assert await socket.settle() == before


async def test_a_newcomer_has_the_sample_case_in_one_click_and_one_undo_takes_it_back(visit, table):
    gm, socket = await visit(table.link, locale="es"), await table.connect()
    await gm.do("sample")
    await expect(gm.page.get_by_role("heading", name="Un piano desafinado")).to_be_visible()
    state = await socket.settle()
    assert (len(state["characters"]), len(state["clues"])) == (13, 15)
    (napkin,) = re.findall(r"pic-\w+", state["clue_pages"][titled(state, "La servilleta")["id"]]["markdown"])
    assert (await socket.ask("get_picture", picture=napkin))["size"] > 0
    await socket.do("undo")
    assert socket.state["characters"] == {}


PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


async def test_one_persons_lines_pasted_into_the_editor_make_a_character(gm, socket):
    await gm.open("new")
    await gm.fill(name="Someone")
    lines = WIDOW[WIDOW.index("### Sal") : WIDOW.index("### Matón")]
    await gm.dialog.locator("[name=name]").first.evaluate(PASTE, lines)
    await expect(gm.dialog.locator("[name=name]").first).to_have_value("Sal Moretti")
    await expect(gm.dialog.locator("[data-problem]")).to_contain_text("sal.jpg")
    await gm.submit(max_hp=60)
    sal = next(each for each in (await socket.settle())["characters"].values() if each["name"] == "Sal Moretti")
    assert (sal["alias"], sal["hp"], sal["skills"]) == ("El hombre del sombrero", 60, {"shooting": 65, "fighting": 50})
    assert (sal["weapons"][0]["capacity"], sal["talents"], sal["hidden"]) == (7, ["Callejeo", "Intimidación"], True)


@in_sombra
async def test_lines_pasted_over_a_character_add_to_it(gm, socket):
    await socket.do("adjust_hp", character="thug", amount=-2)
    before = socket.state["characters"]["thug"]
    await gm.page.evaluate("location.hash = 'character=thug'")
    await gm.dialog.get_by_text("Paste lines").click()
    await gm.fill(pasted="Fuerza 8, Subfusil 16, PV 30\nArma: Cuchillo, daño mayor, habilidad Subfusil")
    await expect(gm.dialog.locator("[name=max_hp]")).to_have_value("30")
    await gm.submit()
    thug = (await socket.settle())["characters"]["thug"]
    assert (thug["name"], thug["hp"], len(thug["weapons"])) == ("Thug", 28, len(before["weapons"]) + 1)
    assert sorted(thug["skills"].values()) == sorted([*before["skills"].values(), 16])
    assert sorted(thug["attributes"].values()) == sorted([*before["attributes"].values(), 8])


async def test_an_export_that_is_too_large_to_import_is_made_and_says_so(gm, socket):
    await socket.do("write_case", case="case", title="Long")
    for number in range(27):
        await socket.do("write_place", place=f"p{number}", case="case", title=f"P{number}", gm_notes="ñ" * 20_000)
    await gm.go("casebook")
    assert (await gm.download("[data-do=export_case]")).suggested_filename == "long.md"
    await expect(gm.page.locator(".rc-casebook .rc-notice")).to_contain_text("too large to import")
    await expect(gm.page.locator(".rc-casebook .rc-notice")).to_be_in_viewport()
