"""Walks past every view and dialog of the sample fight, in either game. A tour stops at each, and yields its name."""

import json

from playwright.async_api import expect

from tests.formats.actors.actors import detective, gun, item

TABS = "sheet", "combat", "actions", "clues"
CASE_FILE = "# Caso\n## Personajes\n### Inés\nVigor 6O\nArma: Astra\n## Muelle\n### Astra\n> Astra\n### Gabardina"


async def _panel_tabs(person):
    for tab in TABS:
        await person.tab(tab)
        await person.unfold(person.panel)
        yield f"panel-{tab}"


async def player_tour(person):
    for pane in "cast", "feed", "play":
        await person.turn_to(pane)
        yield pane
    async for name in _panel_tabs(person):
        yield name


async def _dialogs(person, **openers):
    for name, selector in openers.items():
        await person.page.locator(f"{selector}:visible").first.click()
        await expect(person.dialog).to_be_visible()
        yield name
        await person.dismiss()


async def cast_tour(person):
    await person.turn_to("cast")
    yield "cast"
    async for name in _dialogs(
        person, clock="[data-open=clock]", new_sheet="[data-open=new]", situation="[data-do=situation]"
    ):
        yield name

    await person.open("import")
    yield "import"
    actor = json.dumps(detective(gun(), item("equipment", "Gabardina")))
    await person.drop(person.dialog, {"ines.json": actor.encode()})
    await expect(person.dialog.locator(".rc-question, .rc-problem").first).to_be_visible()
    await person.unfold(person.dialog)
    yield "import-preview"
    while await person.page.locator("dialog[open]").count():
        await person.dismiss()

    await person.open("order")
    yield "order"
    await person.open("join_encounter")
    yield "line-up"
    await person.dismiss()
    await person.dismiss()


async def play_tour(person):
    await person.turn_to("cast")
    await person.names.first.click()
    await person.page.locator(".waiting summary").first.click()
    yield "play"
    async for name in _panel_tabs(person):
        yield name
    for name in "copy", "delete":
        await person.tool(name)
        yield name
        await person.do("cancel", person.panel)
    async for name in _dialogs(person, ask_roll="[data-open=ask_roll]", harm="[data-open=harm]"):
        yield name

    await person.do("edit", person.panel)
    yield "sheet"
    await person.fill(person.panel, damage="2d")
    await person.panel.locator(".rc-editor [type=submit]").click()
    await expect(person.panel.get_by_role("alert")).to_be_visible()
    yield "sheet-refused"
    await person.do("cancel", person.panel)
    await person.do("discard", person.panel)


async def feed_tour(person):
    await person.turn_to("feed")
    await expect(person.cards.first).to_be_visible()
    yield "feed"
    await person.open("undo")
    await expect(person.dialog).to_be_visible()
    yield "undo"
    await person.do("undo_and_repeat", person.dialog)
    await expect(person.dialog.locator("[name^=modifier]")).to_be_visible()
    yield "repeat"
    await person.dismiss()


async def views_tour(person):
    await person.go("casebook")
    book = person.page.locator(".rc-casebook")
    await person.do("choose", book)
    yield "casebook"
    await person.do("edit_clue", book)
    yield "clue"
    for page in "people", "talents":
        await book.locator(f"[data-page={page}]").click()
        yield page

    await person.do("import_case", book)
    await person.drop(book.locator("form:has([name=files])"), {"caso.md": CASE_FILE.encode()})
    await expect(book.locator("[data-problem]").first).to_be_visible()
    yield "case-file"

    await person.go("armoury")
    await person.do("add_samples")
    await expect(person.page.locator("[data-stocked]").first).to_be_visible()
    yield "armoury"
    await person.do("paste")
    await person.fill(person.page.locator(".rc-armoury"), text="Astra;1d6\nAstra;2d")
    await expect(person.page.locator(".rc-armoury .rc-doubt")).to_be_visible()
    yield "paste"

    await person.go("charts")
    await expect(person.page.locator(".forecasts")).to_be_visible()
    yield "charts"
    await person.go("settings")
    yield "settings"


async def access_tour(person):
    await person.go("access")
    await expect(person.page.locator(".links li").first).to_be_visible()
    await person.unfold(person.page.locator(".view-access"))
    await person.do("foundry_link")
    yield "access"
    async for name in _dialogs(person, revoke="[data-open=revoke]"):
        yield name
    await person.open("link_player")
    yield "invite"
    await person.submit(user="Ana")
    yield "link"
    await person.dismiss()
    for name in "view_as", "view_as_observer":
        await person.page.locator(f"[data-open={name}]").first.click()
        await expect(person.dialog.locator(".entries .rc-card").first).to_be_attached()
        yield name
        await person.dismiss()


GM_TOURS = [feed_tour, cast_tour, play_tour, views_tour, access_tour]
