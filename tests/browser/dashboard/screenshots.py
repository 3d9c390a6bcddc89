"""Takes the pictures in docs/images again: `python -m tests.browser.dashboard.screenshots`."""

import asyncio
import shutil
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright, expect

from tests.browser.dashboard.corkboard import solved_sample
from tests.browser.dashboard.people import PHONE, Person
from tests.browser.dashboard.scenes import link_for, sample_fight
from tests.support.dossier import SAM
from tests.support.live import Live
from tests.support.pictures import upload

IMAGES = Path(__file__).parents[3] / "docs/images"


async def sheet(live, visit):
    table = await live.table("hardboiled")
    socket = await table.connect()
    await socket.do("put_character", character=SAM)
    link = await link_for(socket, "player", "ana")
    ana = await visit(link, theme="light", viewport={"width": 760, "height": 1280}, device_scale_factor=1.5)
    end = await ana.panel.locator("[data-part=belongings]").bounding_box()
    area = await ana.panel.bounding_box()
    height = end["y"] + end["height"] + 10 - area["y"]
    await ana.page.screenshot(path=IMAGES / "sheet.png", clip=area | {"height": height})


async def board(live, visit):
    link = await solved_sample(live)
    ana = await visit(f"{link}&view=board", viewport={"width": 1440, "height": 860}, device_scale_factor=1.25)
    await expect(ana.page.locator(".rc-paper img")).to_be_visible()
    await ana.page.screenshot(path=IMAGES / "board.jpg", quality=82)


async def scene(live, visit, language, name, picture):
    """The sample case, a few minutes in."""
    table = await live.table("hardboiled", name)
    socket = await table.connect()
    sample = await socket.ask("sample_case", language=language)
    pictures = {name: await upload(socket, b64decode(data)) for name, data in sample["pictures"].items()}
    await socket.do("import_case", text=sample["text"], pictures=pictures)
    state = socket.state
    investigators = [key for key, each in state["characters"].items() if each.get("investigator")]
    for character, user in zip(investigators, ["Ana", "Bea", "Iker"], strict=True):
        await socket.do("edit_character", character=character, changes={"owners": [user]})
    gm = await visit(table.link, locale=language, viewport={"width": 1440, "height": 810})
    await gm.go("casebook")
    await gm.do("begin")
    await expect(gm.page.locator(".rc-setting h2")).to_contain_text("Roth")
    state = await socket.settle()
    job, diary, *_ = (key for key, clue in state["clues"].items() if clue.get("place_id") == state["scene"])
    await socket.do("meet", characters=state["places"][state["scene"]]["people"][:1])
    await socket.do("reveal_clue", clue=job)
    await socket.do("give_clue", character=investigators[0], clue=diary)
    await expect(gm.cards.first).to_contain_text(state["clues"][diary]["title"])
    await gm.page.locator("h1").click()
    await gm.page.screenshot(path=IMAGES / picture)


async def main(data):
    async with async_playwright() as playwright, Live(data) as live:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))

        async def visit(link, **options):
            return await (await Person.arrive(browser, **options)).follow(link)

        await sheet(live, visit)
        await board(live, visit)
        await scene(live, visit, "en", "Harbour Nights", "scene.png")
        await scene(live, visit, "es", "Noches del puerto", "scene.es.png")
        gm, socket, links = await sample_fight(live, visit, device_scale_factor=1.125)
        ana = await visit(links["Ana"], viewport=PHONE, device_scale_factor=1.5)
        for user in "Bea", "Iker":
            await visit(links[user])
        _, vera, *_ = socket.state["characters"]
        await socket.do("set_situation", character=vera, presets=["cover_partial"])
        await socket.do("next_turn")
        await expect(gm.page.locator(".current .name")).to_have_text("Lefty")
        await gm.row("Vera Quintana").locator("[data-target]").click()
        await expect(gm.panel.locator(".rc-attack")).to_contain_text("Partial cover")
        await gm.page.locator("h1").click()
        await gm.page.screenshot(path=IMAGES / "dashboard.png")

        for _ in socket.state["encounter"]["order"][1:]:
            await socket.do("next_turn")
        await ana.panel.locator("[data-target]", has_text="Lefty").click()
        await ana.do("shoot")
        await expect(ana.latest).to_contain_text("Click!")
        await expect(ana.page.locator(".rc-click")).to_have_count(0)
        await ana.page.screenshot(path=IMAGES / "phone.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
