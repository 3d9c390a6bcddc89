"""Takes the pictures in docs/images again: `python -m tests.browser.dashboard.screenshots`."""

import asyncio
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright, expect

from tests.browser.dashboard.corkboard import solved_sample
from tests.browser.dashboard.people import PHONE, Person
from tests.browser.dashboard.scenes import link_for, sample_fight
from tests.support.dossier import SAM
from tests.support.live import Live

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


async def main(data):
    async with async_playwright() as playwright, Live(data) as live:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))

        async def visit(link, **options):
            return await (await Person.arrive(browser, **options)).follow(link)

        await sheet(live, visit)
        await board(live, visit)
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
