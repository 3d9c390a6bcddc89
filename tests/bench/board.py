"""Panning, zooming and dragging on a corkboard of 200 cards and 300 strings."""

import asyncio
import shutil
from random import Random

from playwright.async_api import async_playwright, expect

from recamara_protocol.client import Client
from recamara_protocol.commands import Pin, PutCharacter, Tie
from recamara_protocol.queries import CreateLink
from recamara_protocol.sheets import Sheet
from tests.bench import servers
from tests.bench.bench import Row
from tests.browser.dashboard.corkboard import Corkboard, middle
from tests.browser.dashboard.people import Person

CARDS, STRINGS, COLUMNS = 200, 300, 20

# The real mouse is down, and the page moves it once a frame, so that the driver's own pace is not measured.
CIRCLE = """async ([x, y, seconds, wheel]) => {
  const surface = document.querySelector(".rc-wall-surface");
  const began = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, began];
  for (; now - began < seconds * 1000; now = await new Promise(requestAnimationFrame)) {
    const angle = ++frames / 10;
    const at = { clientX: x + 80 * Math.sin(angle), clientY: y + 80 * (1 - Math.cos(angle)) };
    const move = new PointerEvent("pointermove", { ...at, pointerId: 1 });
    surface.dispatchEvent(wheel ? new WheelEvent("wheel", { ...at, deltaY: -20 * Math.sin(angle) }) : move);
  }
  return (1000 * frames) / (now - began);
}"""


def board(bench):
    """With every card in sight, at 1280×720. Only today's version has a board."""
    data, version = bench.folder(), bench.versions[-1]
    ((table, token),) = version.create_tables(data, 1)
    with servers.recamara(data, version) as server:
        rates = asyncio.run(
            _measure(f"http://127.0.0.1:{server.port}/t/{table}/#token={token}", 3 * bench.size.seconds)
        )
    for figure, rate in rates.items():
        yield Row(figure, [None] * (len(bench.versions) - 1) + [rate], "{:,.0f} frames a second")


async def _fill(link):
    random = Random(0)
    async with Client(link) as gm:
        await gm.send(PutCharacter(Sheet(id="sam", name="Sam", max_hp=9, owners=["ana"])))
        for number in range(CARDS):
            row, column = divmod(number, COLUMNS)
            text, kind = f"Card {number}: who paid for the piano?", random.choice(["theory", "question", "place"])
            await gm.send(Pin("sam", str(number), 220 * column, 200 * row, text=text, kind=kind))
        near = [(number, number + step) for number in range(CARDS) for step in (1, 19, 22, 43) if number + step < CARDS]
        for ends in random.sample(near, STRINGS):
            await gm.send(Tie("sam", list(map(str, ends)), random.choice(["", "knew"])))
        return (await gm.ask(CreateLink(role="player", user="ana"))).url


async def _measure(link, seconds):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        ana = await (await Person.arrive(browser)).follow(f"{await _fill(link)}&view=board")
        wall, mouse = Corkboard(ana.page), ana.page.mouse
        await expect(wall.cards).to_have_count(CARDS)

        async def rate(start, *, wheel=False):
            await mouse.move(*start)
            await mouse.down()
            await ana.page.evaluate(CIRCLE, [*start, seconds / 3, wheel])
            frames = await ana.page.evaluate(CIRCLE, [*start, seconds, wheel])
            await mouse.up()
            await wall.do("fit")
            return frames

        card = await middle(wall.card("Card 90:").locator("p"))
        return {
            "The screen's own rate": await ana.page.evaluate(CIRCLE, [0, 0, seconds, False]),
            f"Panning a board of {CARDS} cards": await rate((15, 300)),
            "Dragging one of them": await rate(card),
            "Zooming": await rate((15, 300), wheel=True),
        }
