"""Four against six at the docks, and a count of the clicks that it takes."""

from tests.browser.dashboard.scenes import ATTRIBUTES, GUN, sheet

PLAYERS = {"Sam": "Ana", "Vera": "Bea", "Doc": "Iker", "Nora": "Eli"}
ORDER = ["Sam", "Lefty", "Vera", "Mugs", "Doc", "Knuckles", "Nora", "Slim", "Wheels", "Rico"]


async def four_against_six(socket, **settings):
    """Everyone shoots at 60, with a gun that does 4 and reaches 15 m. They act in the order of `ORDER`."""
    await socket.do("configure", settings=settings)
    for place, name in enumerate(ORDER):
        owners = [PLAYERS[name]] if name in PLAYERS else []
        attributes = ATTRIBUTES | {"dexterity": 80 - place}
        weapons = [GUN | {"capacity": 50}]
        await socket.do("put_character", character=sheet(name, owners=owners, attributes=attributes, weapons=weapons))
    await socket.do("start_encounter", characters=[name.lower() for name in ORDER])


class Clicks:
    """Counts what the page itself sees of a mouse or a finger. Picking from a list counts as the two that it takes."""

    def __init__(self, page):
        self._page = page

    @classmethod
    async def on(cls, person):
        await person.page.evaluate(
            """() => {
              window.clicks = 0;
              addEventListener("pointerdown", () => window.clicks++, true);
              addEventListener("change", ({ target }) => target.localName === "select" && (window.clicks += 2), true);
            }"""
        )
        return cls(person.page)

    async def since_last_asked(self):
        return await self._page.evaluate("() => { const count = window.clicks; window.clicks = 0; return count; }")
