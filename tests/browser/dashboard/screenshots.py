"""Takes the pictures in docs/images again: `python -m tests.browser.dashboard.screenshots`."""

import asyncio
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright, expect

from tests.browser.dashboard.people import PHONE, Person
from tests.browser.dashboard.scenes import link_for, sample_fight
from tests.support.dossier import SAM
from tests.support.live import Live

IMAGES = Path(__file__).parents[3] / "docs/images"


async def sheet(live, visit):
    table = await live.table("hardboiled", "Muelle 13")
    socket = await table.connect()
    await socket.do("put_character", character=SAM)
    link = await link_for(socket, "player", "ana")
    ana = await visit(link, theme="light", viewport={"width": 760, "height": 1280}, device_scale_factor=1.5)
    end = await ana.panel.locator("[data-part=belongings]").bounding_box()
    area = await ana.panel.bounding_box()
    height = end["y"] + end["height"] + 10 - area["y"]
    await ana.page.screenshot(path=IMAGES / "sheet.png", clip=area | {"height": height})


async def main(data):
    async with async_playwright() as playwright, Live(data) as live:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))

        async def visit(link, **options):
            return await (await Person.arrive(browser, **options)).follow(link)

        await sheet(live, visit)
        gm, socket, links = await sample_fight(live, visit, device_scale_factor=1.125)
        ana = await visit(links["Ana"], viewport=PHONE, device_scale_factor=1.5)
        for user in "Bea", "Iker":
            await visit(links[user])
        await gm.take("Lefty", "combat")
        await gm.fill(gm.panel, target="Sam Corrigan", distance=12)
        await expect(gm.panel.locator("[data-unarmed] .rc-odds")).to_be_attached()
        await gm.page.locator("h1").click()
        await gm.page.screenshot(path=IMAGES / "dashboard.png")

        for _ in socket.state["encounter"]["order"]:
            await socket.do("next_turn")
        await ana.fill(ana.panel, target="Lefty", distance=9)
        await ana.do("shoot")
        await expect(ana.latest).to_contain_text("Click!")
        await ana.page.wait_for_timeout(500)
        await ana.page.screenshot(path=IMAGES / "phone.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
