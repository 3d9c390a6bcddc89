"""A bare page for the shared browser code: the panel beside a feed, under the server's own Content-Security-Policy."""

from pathlib import Path

from playwright.async_api import expect

from tests.support.sockets import until

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
SCRIPT = Path(__file__).with_name("stage.js")

COLT = {"id": "colt", "name": "Colt", "damage": "1d6+2", "capacity": 6, "point_blank": 3, "range": 15}
TOMMY = {"id": "tommy", "name": "Thompson", "damage": "1d8", "capacity": 30, "range": 30, "bursts": {"short": 3}}
KNIFE = {"id": "knife", "name": "Navaja", "damage": "1d4"}

SHEETS = {
    "hardboiled": {
        "attributes": {"vigor": 50, "dexterity": 64, "insight": 70, "charisma": 45, "luck": 40},
        "skills": {"shooting": 60, "fighting": 50, "perception": 55, "first_aid": 40, "driving": 35},
        "talents": ["Balística", "Medicina"],
        "weapons": [COLT, KNIFE],
    },
    "sombra": {
        "attributes": {"initiative": 12, "agility": 14},
        "skills": {"Pistola": 18, "Pelear": 16, "Esquivar": 15},
        "weapons": [{**COLT, "damage": "high+low", "trait": "Pistola"}],
    },
}


class Stage:
    """A table with Ana's Sam, Beto's Effie and the GM's Wilmer. `gm` is a socket, to set scenes and check outcomes."""

    def __init__(self, live, browser):
        self.live, self.dice, self._browser = live, live.dice, browser
        self.screens = []

    async def set(self, game="hardboiled", **settings):
        self.game = game
        self.table = await self.live.table(game)
        self.gm = await self.table.connect()
        for id, owners in (("sam", ["ana"]), ("effie", ["beto"]), ("wilmer", [])):
            await self.put(id, owners=owners)
        if settings:
            await self.gm.do("configure", settings=settings)
        return self

    async def put(self, id, **fields):
        await self.gm.do(
            "put_character", character={"id": id, "name": id.title(), "max_hp": 20, **SHEETS[self.game], **fields}
        )

    async def open(self, user=None, language="en", theme="light", width=420, token=None, touch=False):
        """A page for a player, or with no `user` for the GM."""
        context = await self._browser.new_context(
            viewport={"width": width, "height": 760}, color_scheme=theme, has_touch=touch
        )
        screen = Screen(await context.new_page())
        self.screens.append(screen)
        await screen.page.goto(self.live.url)
        hello = {"token": token or self.table.token, **({"as_user": user} if user else {})}
        await screen.page.evaluate(SCRIPT.read_text("utf-8").rstrip(";\n"), [self.table.socket_url, hello, language])
        return screen

    async def roll(self, count=1):
        """The `count`th roll, with its modifiers as a dict."""
        roll = await self.event("rolled", count)
        return roll | {"modifiers": {each["reason"]: each["value"] for each in roll["modifiers"]}}

    async def character(self, id):
        return (await self.gm.settle())["characters"][id]

    async def event(self, type, count=1):
        """The GM's copy of the `count`th event of a type, once it has happened."""
        await until(lambda: len(self.gm.events(type)) >= count)
        return self.gm.events(type)[count - 1]

    async def count(self, type):
        await self.gm.settle()
        return len(self.gm.events(type))


class Screen:
    def __init__(self, page):
        self.page = page
        self.panel = page.locator(".rc-panel")
        self.editor = page.locator(".rc-editor")
        self.attack = self.panel.locator(".rc-attack")
        self.alert = self.panel.get_by_role("alert")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and self.errors.append(message.text))

    def field(self, name, within=None):
        return (within or self.panel).locator(f"[name='{name}']")

    def button(self, command, within=None):
        return (within or self.panel).locator(f"[data-do={command}]:visible")

    def trait(self, id):
        return self.panel.locator(f"[data-trait='{id}']")

    def choice(self, kind, choice):
        return self.prompt(kind).locator(f"[data-choice={choice}]:visible")

    def weapon(self, id):
        return self.panel.locator(f"[data-weapon={id}]")

    def prompt(self, kind):
        return self.panel.locator(f"[data-kind={kind}]")

    def card(self, event):
        return self.page.locator(f".rc-card:has([data-event={event}])").last

    async def tab(self, name):
        await self.panel.locator(f"[data-tab={name}]").click()

    async def wield(self, weapon=""):
        """Take a weapon in hand, or none."""
        await self.panel.locator(f"[data-wield='{weapon}']").click()

    async def unfold(self, name, within=None):
        fold = (within or self.panel).locator(f"[data-fold={name}]")
        await fold.locator("summary").first.click()
        await expect(fold).to_have_attribute("open", "")

    async def unfold_all(self):
        await self.page.locator("details:not(.rc-menu)").evaluate_all(
            "all => all.forEach((fold) => (fold.open = true))"
        )

    async def map(self, **facts):
        """Change what the host says: `targets`, `measure`, `obstacle` or `visibility`."""
        await self.page.evaluate("facts => { Object.assign(stage.facts, facts); stage.panel.refresh(); }", facts)

    async def redraw(self):
        """As any entry or answer from the server would cause."""
        await self.map()
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def remount(self, *hosts):
        """Replace the panel with one for each host. One that is `readOnly` gets a client that can send nothing."""
        await self.page.evaluate(
            """(hosts) => {
                const { ui, client, side } = stage;
                const { state, rulebook, role, user, archive } = client;
                const copy = { state, rulebook, role, user, archive, status: 'offline', on: () => () => {} };
                stage.panel.destroy();
                [stage.panel] = hosts.map((host) => ui.mountPanel(side, host.readOnly ? copy : client, host));
            }""",
            list(hosts),
        )

    async def save(self):
        """Save the editor, which must close it."""
        await self.editor.locator("[type=submit]").click()
        await expect(self.editor).to_have_count(0)

    async def settle(self):
        """Wait until the server has dealt with all that this page has sent."""
        await self.page.evaluate("() => stage.client.ask({type: 'ping'})")

    async def overflowing(self):
        """Whatever sticks out of the side of the window."""
        return await self.page.evaluate(
            """[...document.querySelectorAll('main *')]
                .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
                .map((element) => element.outerHTML.slice(0, 120))"""
        )

    async def violations(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text("utf-8") + ";0")
        found = await self.page.evaluate(
            "axe.run('main', {resultTypes: ['violations']}).then(report => report.violations)"
        )
        return [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]
