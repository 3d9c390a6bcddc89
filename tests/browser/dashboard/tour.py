"""A walk past every view and dialog. Each generator stops at each of them, and yields its name."""

import json

from playwright.async_api import expect

from tests.importing.actors import detective, gun, item

CLUES = [
    {"id": "ash", "place": "Pier 13", "text": "Cigar ash, still warm.", "talents": ["Química"], "skill": "perception"},
    {"id": "ledger", "place": "Pier 13", "text": "A ledger with March torn out.", "talents": ["Contabilidad Forense"]},
    {"id": "ticket", "place": "The Blue Parrot", "text": "A cloakroom ticket, number 44.", "skill": "surveillance"},
]


async def gm_tour(person, socket):
    """From the dockside fight, on a page of any width."""
    for clue in CLUES:
        await socket.do("put_clue", clue=clue)
    sam = next(iter(socket.state["characters"]))
    await socket.do("give_clue", character=sam, clue="ash")
    for part in _cast, _play, _feed, _other_views:
        async for name in part(person):
            yield name


async def player_tour(person):
    for pane in "cast", "feed", "play":
        await person.turn_to(pane)
        yield pane
    for tab in "sheet", "combat", "actions", "clues":
        await person.panel.locator(f"[data-tab={tab}]").click()
        yield f"panel-{tab}"


async def _dialogs(person, **openers):
    for name, selector in openers.items():
        await person.page.locator(f"{selector}:visible").first.click()
        await expect(person.dialog).to_be_visible()
        yield name
        await person.dismiss()


async def _cast(person):
    yield "cast"
    openers = {"clock": "[data-open=clock]", "weapon": "button.gun-name", "new-sheet": "[data-open=new]"}
    async for name in _dialogs(person, **openers):
        yield name

    await person.open("order")
    yield "order"
    await person.open("join_encounter")
    yield "line-up"
    await person.dismiss()
    await person.dismiss()

    await person.open("import")
    actor = json.dumps(detective(gun(), item("equipment", "Gabardina")))
    await person.drop(person.dialog, {"ines.json": actor.encode(), "notes.txt": b"Buy more dice."})
    await expect(person.dialog.locator(".reports > li")).to_have_count(2)
    yield "import"
    await person.dismiss()


async def _play(person):
    await person.take("Sam Corrigan")
    await person.page.locator(".waiting summary").first.click()
    yield "play"
    rolls = {name: f"[data-open={name}]" for name in ("ask_roll", "opposed_check", "group_check")}
    tools = {name: f"[data-tool={name}]" for name in ("copy", "wounds", "delete")}
    async for name in _dialogs(person, **rolls, **tools):
        yield name

    await person.panel.locator("[data-do=edit]").click()
    yield "sheet"
    await person.fill(damage="2d")
    await person.dialog.locator("[type=submit]").click()
    await expect(person.dialog.get_by_role("alert")).to_be_visible()
    yield "sheet-refused"
    await person.dismiss()

    await person.panel.locator("[data-tab=combat]").click()
    await person.panel.locator("[data-fold=attack] summary").click()
    await person.fill(person.panel, distance="9")
    await person.panel.locator("[data-tab=sheet]").click()
    await person.panel.locator("[data-trait=perception]").click()


async def _feed(person):
    await person.turn_to("feed")
    await expect(person.cards.first.locator(".rc-die")).to_be_visible()
    yield "feed"
    await person.open("undo")
    await expect(person.dialog).to_be_visible()
    yield "undo"
    await person.dialog.locator("[data-do=undo_and_repeat]").click()
    await expect(person.dialog.locator("[name=modifier]")).to_be_visible()
    yield "repeat"
    await person.dismiss()


async def _other_views(person):
    await person.go("casebook")
    yield "casebook"
    async for name in _dialogs(person, clue=".clue [data-do=edit]", give="[data-do=give_clue]"):
        yield name

    await person.go("charts")
    await expect(person.page.locator(".forecasts")).to_be_visible()
    yield "charts"
    await person.go("settings")
    yield "settings"

    await person.go("access")
    await expect(person.page.locator(".links li").first).to_be_visible()
    yield "access"
    async for name in _dialogs(person, foundry="[data-open=foundry]", revoke="[data-open=revoke]"):
        yield name
    await person.open("link_player")
    yield "invite"
    await person.submit(label="Íñigo")
    yield "link"
    await person.dismiss()
    for name in "view_as", "view_as_observer":
        await person.page.locator(f"[data-open={name}]").first.click()
        await expect(person.dialog.locator(".entries .rc-card").first).to_be_attached()
        yield name
        await person.dismiss()
