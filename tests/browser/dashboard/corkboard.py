"""The corkboard on someone's page, and a full one to look at."""

from base64 import b64decode

from playwright.async_api import expect

from tests.browser.dashboard.scenes import link_for
from tests.support.pictures import upload

FOUND = {
    "The man with the carnation": (-250, -290),
    "Lorraine Kessler": (30, -310),
    "Sergeant Doyle": (330, -285),
    "Abel Roth": (-560, -40),
    "Dolly Vance": (40, 255),
    "The casing": (-555, -305),
    "The green Packard": (-290, 0),
    "The new piano": (-265, 270),
    "The napkin": (320, 215),
    "Doyle's watch": (600, -300),
    "The torn page": (610, -35),
}
WRITTEN = {
    "theory": ("theory", 25, 0, "Kessler ships liquor inside pianos, and Roth opened the wrong one."),
    "paid": ("question", 325, -5, "Who is paying Doyle?"),
    "pier": ("place", 605, 265, "The cannery on pier 9, before 11:40!"),
    "shop": ("place", -555, 265, "Roth's workshop"),
}
STRINGS = [
    ("The casing", "The man with the carnation", "his .45"),
    ("The man with the carnation", "Lorraine Kessler", "works for"),
    ("Lorraine Kessler", "Sergeant Doyle", "bribes?"),
    ("Sergeant Doyle", "Doyle's watch", "gold!"),
    ("The man with the carnation", "theory", ""),
    ("Abel Roth", "The green Packard", "followed by"),
    ("The casing", "The green Packard", ""),
    ("theory", "The new piano", "fish scales"),
    ("Lorraine Kessler", "paid", ""),
    ("paid", "The torn page", "covered up"),
    ("Dolly Vance", "The napkin", "left it"),
    ("The napkin", "pier", "X marks it"),
    ("Abel Roth", "The new piano", ""),
    ("theory", "The napkin", ""),
]


async def solved_sample(live):
    """The sample case on its second evening, on the board. Returns a player's link."""
    table = await live.table("hardboiled", "Out of Tune")
    gm = await table.connect()
    sample = await gm.ask("sample_case", language="en")
    pictures = {name: await upload(gm, b64decode(data)) for name, data in sample["pictures"].items()}
    await gm.do("import_case", text=sample["text"], pictures=pictures)
    people = {each.get("alias") or each["name"]: key for key, each in gm.state["characters"].items()}
    clues = {clue["title"]: key for key, clue in gm.state["clues"].items()}
    sam = {"character": people["Sam Corrigan"]}
    await gm.do("edit_character", **sam, changes={"owners": ["ana"]})
    for name in *FOUND, "Nora Roth", "The barman", "The diary":
        await (gm.do("reveal_clue", clue=clues[name]) if name in clues else gm.do("meet", characters=[people[name]]))
    await gm.do("give_clue", **sam, clue=clues["The silent key"])
    for name, (x, y) in FOUND.items():
        subject = {"clue": clues[name]} if name in clues else {"person": people[name]}
        await gm.do("pin", **sam, pin=name, x=x * 1.1, y=y * 0.88, **subject)
    for pin, (kind, x, y, text) in WRITTEN.items():
        await gm.do("pin", **sam, pin=pin, x=x * 1.1, y=y * 0.88, kind=kind, text=text)
    await gm.do("edit_pin", **sam, pin="shop", done=True)
    for *ends, text in STRINGS:
        await gm.do("tie", **sam, ends=ends, text=text)
    return await link_for(gm, "player", "ana")


class Corkboard:
    """It is the same on the dashboard and in Foundry."""

    def __init__(self, page):
        self.page = page
        self.element = page.locator(".rc-board")
        self.cards = self.element.locator("[data-pin]")
        self.labels = self.element.locator("[data-string]")
        self.side = self.element.locator(".rc-board-side")

    def card(self, text):
        return self.cards.filter(has_text=text).locator(".rc-paper")

    async def tack(self, text):
        pin = await self.cards.filter(has_text=text).get_attribute("data-pin")
        return self.element.locator(f"[data-tack='{pin}']")

    async def do(self, name):
        await self.element.locator(f"[data-do={name}]:visible").first.click()

    async def submit(self, text=None):
        if text is not None:
            await self.side.locator("[name=text]").fill(text)
        await self.side.locator("[type=submit]").click()
        await expect(self.side.locator("form")).to_have_count(0)

    async def write(self, text):
        await self.do("write")
        await self.submit(text)

    async def drag(self, start, end):
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=3)
        await self.page.mouse.up()

    async def tie(self, one, other, text):
        """The board is fitted anew to a card that arrives, so nothing is measured until both are there and still."""
        tack, card = await self.tack(one), self.card(other)
        await card.wait_for()
        await tack.hover()
        await self.drag(await middle(tack), await middle(card))
        await self.submit(text)


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
