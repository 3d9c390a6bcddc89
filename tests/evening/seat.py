"""One person at a running Foundry: a browser of their own, the way in, and all that their page is sent."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import Error

# A new world greets its GM with a tour, which takes every click, and notices may cover our buttons.
CLEAR_THE_VIEW = """() => {
  foundry.nue.Tour.activeTour?.exit();
  ui.notifications.clear();
  ui.sidebar.expand();
  ui.sidebar.changeTab("chat", "primary");
}"""


class Refused(Exception):
    """Why the evening cannot be played here, and what to do about it. The world is as it was."""


def foundry_address(typed):
    """Foundry's root, from any of its pages as the address bar shows it."""
    address = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
    prefix = re.sub(r"(/(join|game|setup|auth|players))?/*$", "", address.path)
    return f"{address.scheme}://{address.netloc}{prefix}"


class Seat:
    """`received` and `sent` have the frames of every socket, Foundry's and ours. `patience` is in seconds."""

    def __init__(self, page, name, patience):
        self.page, self.name, self.patience = page, name, patience
        self.received, self.sent, self.errors = [], [], []
        self.table = page.locator("#recamara-table")
        self.sheet = page.locator(".recamara-sheet")
        page.set_default_timeout(1000 * patience)
        page.on("websocket", self._record)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._console)

    def _record(self, socket):
        socket.on("framereceived", lambda frame: self.received.append(str(frame)))
        socket.on("framesent", lambda frame: self.sent.append(str(frame)))

    def _console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    async def join(self, address, password):
        """v13 has a list of users, and later builds of v14 a box for the name."""
        page = self.page
        listed, typed = page.locator("select[name=userid]"), page.locator("input[name=username]")
        try:
            await page.goto(f"{address}/join")
        except Error as error:
            raise Refused(f"Nothing answers at {address}. Start Foundry, and launch the world.") from error
        if urlsplit(page.url).path.endswith("/join"):
            with suppress(Error):
                await listed.or_(typed).first.wait_for()
        if not await listed.or_(typed).count():
            raise Refused(f"No world is launched at {address}. Launch it, and stay on the page that asks who you are.")
        await (self._pick(listed) if await listed.count() else typed.fill(self.name))
        await page.locator("input[name=password]").fill(password)
        await page.locator("button[name=join]").click()
        try:
            await page.wait_for_url(re.compile(r"/game\b"), wait_until="commit")
        except Error as error:
            raise Refused(
                f"Foundry did not let {self.name} in. Give the GM's name with --gm, and use --password if there is one."
            ) from error
        await self._loaded()

    async def _pick(self, listed):
        script = "all => all.filter(each => each.value).map(each => [each.text, each.disabled])"
        inside = dict(await listed.locator("option").evaluate_all(script))
        if self.name not in inside:
            raise Refused(f"This world has no user {self.name}, only {', '.join(inside)}. Name its GM with --gm.")
        if inside[self.name]:
            raise Refused(f"{self.name} is in the world already. Log out there first.")
        await listed.select_option(label=self.name)

    async def reload(self):
        await self.page.reload()
        await self._loaded()

    async def _loaded(self):
        await self.until("globalThis.game?.ready", "Foundry to load")

    async def run(self, script, argument=None):
        return await self.page.evaluate(script, argument)

    async def until(self, script, what, argument=None):
        try:
            await self.page.wait_for_function(script, arg=argument, polling=100)
        except Error as error:
            raise AssertionError(f"{self.name} waited for {what}. {error.message}") from None

    async def sees(self, selector, what):
        await self.until("selector => document.querySelector(selector)", what, selector)

    async def is_connected(self):
        await self.sees(".recamara-badge[data-status=connected]", "the badge to say Connected")
        await self.clear_the_view()

    async def clear_the_view(self):
        await self.run(CLEAR_THE_VIEW)

    async def macro(self, action, order=None):
        """The macro API, which shows a refusal and gives null."""
        if await self.run("([action, order]) => game.system.api[action](order ?? undefined)", [action, order]) is None:
            raise AssertionError(f"{self.name} was refused {action}: the screenshot shows why.")

    async def open_sheet(self, actor):
        await self.clear_the_view()
        await self.run("async id => void (await game.actors.get(id).sheet.render({ force: true }))", actor)

    async def close_sheet(self, actor):
        await self.run("async id => void (await game.actors.get(id).sheet.close())", actor)

    async def photograph(self, path):
        """A page that has crashed must not cost the report."""
        with suppress(Error):
            await self.page.screenshot(path=path)
