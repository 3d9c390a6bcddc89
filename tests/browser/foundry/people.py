"""A person at a Foundry page, and the things that they do there."""

import json
import re
from contextlib import suppress

from playwright.async_api import expect

from tests.browser.foundry.cast import ident, token_js

PATIENCE_MS = 30_000

EVERYTHING = """() => JSON.stringify({
  dom: document.documentElement.outerHTML,
  storage: [{ ...localStorage }, { ...sessionStorage }, document.cookie],
  state: standin.api.state,
})"""


def objects_in(value):
    """Every JSON object in a value, through any JSON that travels as text."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            yield from objects_in(json.loads(value))
    elif isinstance(value, dict):
        yield value
        yield from objects_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from objects_in(item)


class Haul:
    def __init__(self, texts):
        self.text = "\n".join(texts)
        self.objects = list(objects_in(texts))

    def has(self, *keys, **fields):
        """Whether some object has all of these keys, and these values."""
        return any(all(key in each for key in keys) and fields.items() <= each.items() for each in self.objects)


class Person:
    def __init__(self, page, world, user):
        self.page = page
        self.world = world
        self.user = user
        self.errors = []
        self.sockets = []
        self.frames = []
        self.badge = page.locator(".recamara-badge")
        self.panel = page.locator("#recamara-panel")
        self.table = page.locator("#recamara-table")
        self.undo = page.locator("#recamara-undo")
        self.importing = page.locator("#recamara-import")
        self.log = page.locator("#chat-log")
        self.cards = self.log.locator(".rc-card")
        self.prompts = page.locator(".recamara-prompts")
        self.tracker = page.locator("#combat")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._console)
        page.on("websocket", self._socket)

    def _socket(self, socket):
        self.sockets.append(socket.url)
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    def _console(self, message):
        # Each attempt to reach a server that a test has stopped or blocked is logged, as is a question cut short by it.
        # A card's is asked again, so one that is logged has been lost.
        excused = "^WebSocket |ERR_CONNECTION|Mixed Content|(?<!Recámara cards )Refusal: offline"
        if message.type == "error" and not re.search(excused, message.text):
            self.errors.append(message.text)

    async def enter(self, url):
        await self.page.goto(url)
        await self.badge.wait_for()

    async def reload(self):
        await self.check()
        await self.enter(self.page.url)

    async def leave(self):
        await self.check()
        await self.page.close()

    async def check(self):
        faults = self.errors + await self.page.evaluate("standin.faults")
        assert not faults, faults

    async def has_status(self, status):
        await expect(self.badge).to_have_attribute("data-status", status)

    async def until(self, expression, argument=None):
        await self.page.wait_for_function(expression, arg=argument, polling=25)

    async def is_told(self, words):
        await self.until("words => standin.notified.some(text => text.includes(words))", words)

    async def catch_up(self):
        """Wait until this page has all that has been written into the world so far."""
        await self.until("count => standin.applied >= count", len(self.world.writes))

    async def settle(self):
        """Wait until this page has all that Recámara's server has sent it so far."""
        assert await self.macro("ask", {"type": "ping"})

    async def everything(self):
        """All that this person could dig out: each frame that reached them, documents included, storage and DOM."""
        await self.catch_up()
        return Haul([*self.frames, await self.page.evaluate(EVERYTHING)])

    async def documents(self, collection):
        await self.catch_up()
        return await self.page.evaluate(f"game.{collection}.map(each => each.toObject())")

    async def paste(self, link):
        await self.table.locator("[name=link]").fill(link)
        await self.table.locator("[type=submit]").first.click()

    async def close(self, window):
        await window.get_by_label("Close window").click()

    async def type(self, text):
        await self.page.locator("#chat-message").fill(text)
        await self.page.keyboard.press("Enter")

    async def macro(self, action, order=None):
        return await self.page.evaluate(f"order => standin.api.{action}(order ?? undefined)", order)

    async def roll_mode(self, mode):
        key = "messageMode" if self.world.generation >= 14 else "rollMode"
        await self.page.evaluate(f"game.settings.set('core', '{key}', {json.dumps(mode)})")

    def token(self, key):
        return self.page.locator(f"[data-token-id={ident(key)}]")

    async def target(self, key):
        await self.token(key).click(modifiers=["Shift"])

    async def hud(self, key, label):
        await self.token(key).click(button="right")
        await self.page.locator("#token-hud").get_by_label(label).click()

    async def edit_bar(self, key, typed):
        await self.token(key).click(button="right")
        await self.page.locator("#token-hud").get_by_label("Bar").fill(typed)
        await self.page.keyboard.press("Enter")

    async def open_panel(self, tab=None):
        await self.badge.locator(".recamara-status").click()
        if tab:
            await self.panel.locator(f"[data-tab={tab}]").click()

    async def do(self, command):
        await self.panel.locator(f"[data-do={command}]:visible").first.click()

    async def press(self, label):
        await self.tracker.get_by_label(label, exact=True).click()

    def combatant(self, name):
        return self.tracker.locator(".combatant").filter(has=self.page.get_by_text(name, exact=True))

    async def sees_order(self, *names):
        await expect(self.tracker.locator(".name")).to_have_text(list(names))

    async def sees_turn(self, round, name):
        await expect(self.tracker.locator(".round, .active .name")).to_have_text(
            [f"Round {round}", *filter(None, [name])]
        )

    async def fight(self, *tokens):
        """Put tokens in the tracker, and begin."""
        for count, key in enumerate(tokens, 1):
            await self.hud(key, "Toggle combat")
            await expect(self.tracker.locator(".combatant")).to_have_count(count)
        await self.press("Begin Combat")

    async def sees_token(self, key, bar, *statuses):
        await expect(self.token(key).locator("span")).to_have_text([bar, " ".join(statuses)])

    async def edit(self, document, changes):
        """Change a document, as a sheet or a dialog would. `document` is a JavaScript expression."""
        await self.page.evaluate(f"changes => {document}.update(changes)", changes)

    async def edit_actor(self, name, changes):
        await self.edit(f"game.actors.find(actor => actor.name === {json.dumps(name)})", changes)

    async def create_actor(self, name, type=None):
        await self.page.get_by_label("Actors tab").click()
        await self.page.get_by_label("Create Actor", exact=True).click()
        await self.page.keyboard.type(name)
        if type:
            await self.page.get_by_label("Type", exact=True).select_option(type)
        await self.page.get_by_label("Create", exact=True).click()
        await self.sheet(name).wait_for()

    async def place(self, name, key, column):
        script = "([name, fields]) => game.actors.find(actor => actor.name === name).place(fields)"
        await self.page.evaluate(script, [name, {"_id": ident(key), "x": 50 * column, "y": 100}])

    async def drag_to_map(self, handle, column, row=2, *, hidden=False):
        """Drag a person by `handle` to a square of the map that no window covers. With `hidden`, Alt is held."""
        await handle.hover(position={"x": 10, "y": 10})
        await self.page.mouse.down()
        await self.page.mouse.move(50 * column + 25, 50 * row + 25, steps=2)
        if hidden:
            await self.page.keyboard.down("Alt")
        await self.page.mouse.move(50 * column + 26, 50 * row + 26)
        await self.page.mouse.up()
        await self.page.keyboard.up("Alt")

    async def give_actor(self, character):
        await self.macro("open", character)
        await self.panel.locator(f".rc-header[data-character='{character}'] .rc-menu summary").click()
        await self.panel.locator("[data-tool=create_actor]").click()

    def sheet(self, name):
        """By the name that its actor had when it opened."""
        title = self.page.locator(".window-header", has_text=f": {name}×")
        return self.page.locator(".recamara-sheet").filter(has=title)

    async def fill_in(self, sheet, *, gun=None, **fields):
        """Type in the editor that a blank sheet opens in, and save. A `gun` comes with the skill to fire it."""
        editor = sheet.locator(".rc-editor")
        for name, value in fields.items():
            await editor.locator(f"[name={name}]").first.fill(value)
        if gun:
            listed = editor.locator("[name='skills.shooting']")
            if not await listed.count():
                await editor.locator("[data-add=skills]").click()
                await editor.locator("[data-row=skills] [name=trait_name]").last.fill("Disparar")
            await listed.or_(editor.locator("[data-row=skills] [name=score]")).last.fill("12")
            await editor.locator("[data-add=weapons]").click()
            for name, value in {"name": gun, "damage": "1d6", "capacity": "6"}.items():
                await editor.locator(f"[data-row=weapons] [name={name}]").fill(value)
        await editor.locator("[type=submit]").click()
        await expect(editor).to_have_count(0)

    async def open_table(self):
        await self.badge.locator("button").last.click()

    async def confirm_undo(self):
        await self.undo.locator("[type=submit]").click()

    async def statuses(self, key, count):
        """A token's statuses, once it has that many."""
        await self.until(f"{token_js(key)}.actor.statuses.size === {count}")
        return await self.page.evaluate(f"[...{token_js(key)}.actor.statuses]")

    async def diagnose(self):
        """Each check's verdict."""
        await self.open_table()
        await self.table.locator("[data-do=diagnose]").click()
        await self.table.locator("[data-check=panel]").wait_for()
        findings = await self.table.locator("[data-check]").evaluate_all(
            "all => all.map(each => ({ ...each.dataset }))"
        )
        return {finding["check"]: finding["verdict"] for finding in findings}

    def events(self, type):
        return self.log.locator(f"[data-event={type}]")
