"""Making a character at a page, in either host."""

from collections import Counter

from playwright.async_api import expect

COUNT = """for (const type of ["click", "keydown"])
  document.addEventListener(type, ({ target }) => target.type === "checkbox" || tally(type), true);"""


async def tally(page):
    """The clicks and the keys that the page gets from now on, reloads included. A tick box is clicked by its label."""
    counted = Counter()
    await page.expose_function("tally", lambda type: counted.update([type]))
    await page.add_init_script(COUNT)
    await page.evaluate(COUNT + ";0")
    return counted


class Wizard:
    def __init__(self, panel):
        self.root = panel.locator(".rc-wizard")
        self.main = self.root.locator("[type=submit]")

    async def is_at(self, screen):
        await expect(self.root).to_have_attribute("data-screen", screen)

    async def begin(self, method):
        await self.root.locator(f"[data-method={method}]").click()

    async def go_on(self, screen):
        await self.main.click()
        await self.is_at(screen)

    def trait(self, group, trait):
        return self.root.locator(f"[data-choosing={group}] [data-trait={trait}]")

    async def place_the_rest(self):
        while await (empty := self.root.locator(".rc-placing:enabled:not(.rc-chosen)")).count():
            await empty.first.click()

    async def add(self, pool, trait, taps):
        for _ in range(taps):
            await self.trait(pool, trait).locator("button").last.click()

    async def pick_the_rest(self):
        while await (free := self.root.locator("label:has([name=talents]:enabled:not(:checked)) strong")).count():
            await free.first.click()

    async def chosen(self):
        """What the screen shows as chosen: skills, with the value placed on them if any, or talents."""
        read = """(all) => all.map((each) => each.matches(".rc-placing")
          ? `${each.dataset.trait} ${each.lastChild.textContent}` : each.dataset.trait ?? each.value)"""
        return set(await self.root.locator(".rc-chosen, [name=talents]:checked").evaluate_all(read))

    async def by_hand(self, profession):
        """From the first screen to the last, stopping at each with its name."""
        yield "ways"
        await self.begin("steps")
        await self.is_at("attributes")
        yield "attributes"
        await self.go_on("profession")
        await self.root.locator(f"[data-profession={profession}]").click()
        yield "profession"
        await self.go_on("skills")
        await self.root.locator(".rc-placing").first.click()
        yield "skills"
        await self.place_the_rest()
        await self.go_on("points")
        await self.add("charisma", "bargaining", 1)
        yield "points"
        await self.go_on("talents")
        await self.pick_the_rest()
        yield "talents"
        await self.go_on("details")
        yield "details"
