import asyncio
import json
from contextlib import AsyncExitStack
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import (
    ANA,
    BETO,
    DOCK,
    GM,
    LOLA,
    SAM,
    SEEN,
    SHEET,
    dock_world,
    empty_world,
    thug_uuid,
    token,
)
from tests.browser.foundry.host import host
from tests.browser.foundry.people import PATIENCE_MS, Person
from tests.support.sockets import until

expect.set_options(timeout=PATIENCE_MS)


class Stage:
    """A stand-in world and a real table. `server` is a GM's socket, through which a test sets up and looks on."""

    def __init__(self, browser, live, stack, packages=None):
        self.browser, self.live, self.stack, self.packages = browser, live, stack, packages
        self.worlds, self.people = {}, []

    async def set(self, generation=14, game="hardboiled", *, tls=False, system=False, **world):
        """The dock under Simple Worldbuilding and the module or, with `system`, an empty world under ours."""
        if system:
            self.world = empty_world("dock", generation, **{"installed": {"system": None}} | world)
        else:
            self.world = dock_world("dock", generation, game, **world)
        self.worlds["dock"] = self.world
        self.origin = await self.stack.enter_async_context(host(self.worlds, tls, self.packages))
        self.table = await self.live.table(game)
        self.server = await self.table.connect()
        return self

    async def enter(self, user, *, link=None, beside=None, world="dock", language="en", theme="dark"):
        """Open a page: in a browser of its own, with any `link` already pasted there, or in a tab `beside` another."""
        if beside:
            context = beside.page.context
        else:
            stored = [{"name": "recamara.links", "value": json.dumps({f"{world}/{user}": link})}] if link else []
            if link:
                self.worlds[world].configure("recamara.table", urlsplit(link).path.split("/")[2])
            state = {"origins": [{"origin": self.origin, "localStorage": stored}]}
            context = await self.browser.new_context(
                viewport={"width": 1540, "height": 900}, storage_state=state, ignore_https_errors=True
            )
            context.set_default_timeout(PATIENCE_MS)
            self.stack.push_async_callback(context.close)
        person = Person(await context.new_page(), self.worlds[world], user)
        self.people.append(person)
        query = urlencode({"world": world, "user": user, "language": language, "theme": theme})
        await person.enter(f"{self.origin}/standin/index.html?{query}")
        return person

    async def seat(self, *users, **options):
        """Connect the GM, and then these players."""
        gm = await self.enter(GM, link=self.table.link, **options)
        await gm.has_status("connected")
        players = await asyncio.gather(*(self.enter(user, **options) for user in users))
        for player in players:
            await player.has_status("connected")
        return gm, *players

    async def cast(self):
        """Give Sam, Lola and the thug's token their characters, as `sam`, `lola` and `thug`."""
        actors = next(write["data"] for write in self.world.writes if write["type"] == "Actor")
        ties = [("sam", f"Actor.{SAM}", [ANA]), ("lola", f"Actor.{LOLA}", [BETO]), ("thug", thug_uuid("thug"), [])]
        for actor, (id, uuid, owners) in zip(actors, ties, strict=True):
            await self.server.do(
                "import_actor", character=id, actor=actor, actor_uuid=uuid, owners=owners, hidden=False
            )
        return self

    async def staff(self):
        """Put Ana's Sam and Beto's Lola on the map of a world that runs our system, as `sam` and `lola`."""
        self.world.seed("Scene", {"_id": DOCK, "name": "Dock", "active": True})
        looks = {"actorLink": True, "bar1": {"attribute": "hp"}, **SEEN}
        for row, (id, name, owner) in enumerate([(SAM, "Sam", ANA), (LOLA, "Lola", BETO)], 2):
            data = {"system": {"hp": {"value": 0, "max": 0}}, "prototypeToken": looks | {"name": name}}
            self.world.seed("Actor", {"_id": id, "name": name, "ownership": {owner: 3}, **data})
            self.world.seed("Token", token(name.lower(), name, id, 2, row, **looks), parent=f"Scene.{DOCK}")
            tie = {"id": name.lower(), "name": name, "owners": [owner], "actor_uuid": f"Actor.{id}"}
            await self.server.do("put_character", character=SHEET | tie)
        return self

    async def until(self, condition):
        """Wait for something to be true of the GM's state."""
        return await until(lambda: condition(self.server.state))

    async def events(self, type):
        """All of that type so far."""
        await self.server.settle()
        return self.server.events(type)

    async def has_hp(self, character, hp):
        await self.until(lambda state: state["characters"][character]["hp"] == hp)

    def named(self, name):
        return next((each for each in self.server.state["characters"].values() if each["name"] == name), None)


@pytest.fixture
async def stage(browser, live):
    """Any error on a page, and any call that the stand-in does not know, fails the test."""
    async with AsyncExitStack() as stack:
        stage = Stage(browser, live, stack)
        yield stage
        for person in stage.people:
            if not person.page.is_closed():
                await person.check()


@pytest.fixture
async def dock(stage):
    """Hardboiled on v14, with the three characters made."""
    await stage.set()
    return await stage.cast()


@pytest.fixture
async def agency(stage):
    """Hardboiled on v14 under our system, with two investigators."""
    await stage.set(system=True)
    return await stage.staff()
