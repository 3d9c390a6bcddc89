"""One short evening, played through Foundry's public API and our own screens, so that it runs in the stand-in too."""

import asyncio
import re
import secrets
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.async_api import Error

from recamara.addresses import link_url
from recamara.gateway import serve
from recamara.storage.database import now, open_database, transaction
from recamara.storage.links import create_link
from recamara.storage.tables import add_table
from recamara.table import new_state
from recamara.testing import ScriptedDice
from tests.evening.seat import Refused, Seat

MESSAGES = 150
SHEET = {
    "max_hp": 40,
    "attributes": {"vigor": 50, "dexterity": 60, "insight": 55, "charisma": 50, "luck": 40},
    "skills": {"shooting": 60, "perception": 55},
    "weapons": [{"name": "Colt", "damage": "1d6", "capacity": 6, "point_blank": 3, "range": 15}],
}
LAST_SHOT = (78, 9, 9)
"""A miss, and a secret pair that empties a six-shooter."""
PUBLIC_FACE, PRIVATE_FACE = 41, 42
PLANTED = ("the thug's notes", "the real name", "the clue", "Sam's notes", "the link")

# Foundry itself gives a new world one bare scene, and whispers some advice to its GM.
CONTENTS = """() => ({
  actors: game.actors.size,
  items: game.items.size,
  "journal entries": game.journal.size,
  "roll tables": game.tables.size,
  playlists: game.playlists.size,
  macros: game.macros.size,
  combats: game.combats.size,
  scenes: game.scenes.size > 1 || game.scenes.some(scene => scene.tokens.size) ? game.scenes.size : 0,
  "chat messages": game.messages.filter(message => !message.whisper.length).length,
  "other users": game.users.size - 1,
})"""

PLACE = """async ([scene, actor, column, hidden]) => {
  const { size } = game.scenes.get(scene).grid;
  const token = await game.actors.get(actor).getTokenDocument({ x: column * size, y: 3 * size, hidden });
  return (await game.scenes.get(scene).createEmbeddedDocuments("Token", [token.toObject()]))[0].id;
}"""

NAMED = "name => Object.values(game.system.api.state.characters).find(each => each.name === name)?.id"

FACES_IN_THE_CHAT = "[...ui.chat.element.querySelectorAll('.rc-die')].map(die => die.textContent).join()"


@asynccontextmanager
async def own_table(dice):
    """The GM's link to a new table, on a server of its own that leaves nothing behind."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        async with serve(Path(folder), port=0, roller=dice, rate_limit=0, backups=False) as server:
            with open_database(Path(folder)) as db, transaction(db):
                table = add_table(db, "Evening", new_state("hardboiled"), now())
                _, token = create_link(db, table.key, "gm")
            yield link_url(server.url, table.id, token)


class Evening:
    """`play` leaves `report.txt` and the screenshots in `folder`. Whoever owns the browser closes it."""

    def __init__(self, browser, address, folder, *, gm="Gamemaster", password="", patience=60):
        self.browser, self.address, self.folder, self.patience = browser, address, folder, patience
        self.gm_name, self.password = gm, password
        self.dice, self.taken = ScriptedDice(), 0
        self.planted = {what: secrets.token_hex(8) for what in PLANTED}
        self.seats, self.lines, self.failed = [], [], []
        self.actors, self.characters, self.tokens = {}, {}, {}

    async def play(self):
        """Whether every step worked. Raises `Refused` before anything is written."""
        self.gm = await self._seat(self.gm_name, self.password)
        await self._require_an_empty_world()
        self.folder.mkdir(parents=True, exist_ok=True)
        foundry = await self.gm.run("game.version")
        self._say(f"Recamara {version('recamara')}, Foundry {foundry}, Chromium {self.browser.version}")
        needed = [self.connect, self.make_actors, self.seat_the_players, self.place_tokens]
        others = [self.diagnose, self.change_scene, self.shoot_to_the_click, self.fight, self.reload_a_long_chat]
        async with own_table(self.dice) as self.link:
            self.planted["the link"] = self.link.rpartition("=")[2]
            for step in [*needed, *others, self.keep_secrets]:
                if not await self._take(step) and step in needed:
                    break
            await self._take(self.raise_no_errors)
            self._say(f"Failed: {', '.join(self.failed)}" if self.failed else "Every step worked.")
        return not self.failed

    async def _seat(self, name, password):
        context = await self.browser.new_context(viewport={"width": 1540, "height": 900})
        self.seats.append(seat := Seat(await context.new_page(), name, self.patience))
        await seat.join(self.address, password)
        return seat

    async def _require_an_empty_world(self):
        is_gm, system, installed = await self.gm.run("[game.user.isGM, game.system.id, game.system.version]")
        if not is_gm:
            raise Refused(f"{self.gm.name} is not a GM. Name one with --gm.")
        held = [f"{what}: {count}" for what, count in (await self.gm.run(CONTENTS)).items() if count]
        if held:
            raise Refused(f"This world is not empty ({', '.join(held)}). Create a new one, to throw away afterwards.")
        if system != "recamara":
            raise Refused(f"This world's system is {system}. Create one with the Recámara system.")
        if installed != version("recamara"):
            raise Refused(
                f"Foundry has Recámara {installed}, and this is {version('recamara')}. "
                "Start this copy's launcher once, which updates it, and restart Foundry."
            )

    async def _take(self, step):
        name = step.__name__.replace("_", " ")
        try:
            await step()
            self._say(f"ok      {name}")
        except (AssertionError, Error, Refused) as error:
            self.failed.append(name)
            self._say(f"FAILED  {name}: {error}")
        self.taken += 1
        if step not in (self.keep_secrets, self.raise_no_errors):
            await self._photograph(f"{self.taken}-{step.__name__}")
        return name not in self.failed

    async def _photograph(self, moment):
        for role, seat in zip(("gm", "ana", "beto"), self.seats, strict=False):
            await seat.photograph(self.folder / f"{moment}-{role}.png")

    def _say(self, line):
        self.lines.append(
            line.replace(self.planted["the link"], "...").replace(urlsplit(self.address).netloc, "FOUNDRY")
        )
        print(self.lines[-1], flush=True)
        (self.folder / "report.txt").write_text("\n".join(self.lines) + "\n", "utf-8")

    async def _character(self, name):
        await self.gm.until(NAMED, f"{name} to have a character", name)
        return await self.gm.run(NAMED, name)

    async def _edit(self, name, /, **changes):
        await self.gm.macro("send", {"type": "edit_character", "character": self.characters[name], "changes": changes})

    async def _activate(self, name):
        """A new scene, once it is everyone's."""
        scene = {"name": name, "width": 1400, "height": 900, "padding": 0, "tokenVision": False}
        id = await self.gm.run("async data => (await Scene.create(data)).id", scene)
        await self._go_to(id)
        return id

    async def _go_to(self, scene):
        # Foundry ignores a change of scene while it is drawing another.
        for seat in self.seats:
            await seat.until("!canvas.loading", "the map to be drawn")
        await self.gm.run("async id => void (await game.scenes.get(id).activate())", scene)
        for seat in self.seats:
            await seat.until("id => canvas.ready && canvas.scene.id === id", "the scene to change", scene)

    async def _thug_is_in_sight(self, wanted):
        script = "([id, wanted]) => id in game.system.api.state.characters === wanted"
        what = "the thug to come into sight" if wanted else "the thug to go out of sight"
        await self.ana.until(script, what, [self.characters["Thug 1"], wanted])

    async def connect(self):
        await self.gm.clear_the_view()
        link = self.gm.table.locator("[name=link]")
        await link.fill(self.link)
        await link.press("Enter")
        await self.gm.is_connected()

    async def make_actors(self):
        """The thug's sheet is typed in, and the investigators' are sent as a macro would."""
        gm = self.gm
        for name, type in [("Sam", "character"), ("Lola", "character"), ("Thug", "npc")]:
            self.actors[name] = await gm.run(
                "async data => (await Actor.create(data)).id", {"name": name, "type": type}
            )
            self.characters[name] = await self._character(name)
        await self._edit("Sam", **SHEET, notes=self.planted["Sam's notes"])
        await self._edit("Lola", **SHEET)
        await gm.macro("send", {"type": "put_clue", "clue": {"id": "letter", "text": self.planted["the clue"]}})
        await gm.open_sheet(self.actors["Thug"])
        editor = gm.sheet.locator(".rc-editor")
        await editor.locator("[name=max_hp]").fill("37")
        await editor.locator("[name=notes]").fill(self.planted["the thug's notes"])
        await editor.locator("[type=submit]").click()
        await editor.wait_for(state="detached")
        await gm.close_sheet(self.actors["Thug"])

    async def seat_the_players(self):
        """Each has a password, since the world may be on the internet, and a character, or Foundry asks for one."""
        password = secrets.token_hex(16)
        for name, actor in [("Ana", self.actors["Sam"]), ("Beto", self.actors["Lola"])]:
            user = {"name": name, "role": 1, "password": password, "character": actor}
            id = await self.gm.run("async data => (await User.create(data)).id", user)
            script = "async ([actor, user]) => void (await game.actors.get(actor).update({ ownership: { [user]: 3 } }))"
            await self.gm.run(script, [actor, id])
        self.ana, self.beto = await self._seat("Ana", password), await self._seat("Beto", password)
        for seat, name in [(self.ana, "Sam"), (self.beto, "Lola")]:
            await seat.is_connected()
            script = "id => game.system.api.state.characters[id]?.max_hp === 40"
            await seat.until(script, f"{name}'s sheet", self.characters[name])

    async def place_tokens(self):
        """The thug comes hidden, is given a real name behind the one on his token, and is then revealed."""
        self.dock = await self._activate("Dock")
        for name, column in [("Sam", 2), ("Lola", 3), ("Thug", 6)]:
            self.tokens[name] = await self.gm.run(PLACE, [self.dock, self.actors[name], column, name == "Thug"])
        self.characters["Thug 1"] = await self._character("Thug 1")
        await self._edit("Thug 1", name=self.planted["the real name"], alias="Thug 1")
        await self._thug_is_in_sight(False)
        await self.gm.run(
            "async id => void (await canvas.scene.tokens.get(id).update({ hidden: false }))", self.tokens["Thug"]
        )
        await self._thug_is_in_sight(True)
        await self.gm.macro("adjustHp", {"character": "Lola", "amount": -5})
        script = "id => canvas.scene.tokens.get(id).getBarAttribute('bar1').value === 35"
        await self.beto.until(script, "Lola's bar to show 35", self.tokens["Lola"])

    async def diagnose(self):
        await self.gm.clear_the_view()
        await self.gm.page.locator(".recamara-badge [data-open=table]").click()
        await self.gm.table.locator("[data-do=diagnose]").click()
        await self.gm.sees("#recamara-table [data-check=panel]", "Diagnose's last line")
        script = "all => all.map(each => [each.dataset.verdict, each.innerText])"
        findings = await self.gm.table.locator("[data-check]").evaluate_all(script)
        for _, text in findings:
            self._say("        " + re.sub(r"\s*\n\s*", ": ", text.strip()))
        assert all(verdict != "failed" for verdict, _ in findings), "See the lines above."

    async def change_scene(self):
        await self._activate("Office")
        await self._thug_is_in_sight(False)
        await self._go_to(self.dock)
        await self._thug_is_in_sight(True)

    async def shoot_to_the_click(self):
        ana = self.ana
        await ana.run("id => canvas.scene.tokens.get(id).object.setTarget(true)", self.tokens["Thug"])
        await ana.open_sheet(self.actors["Sam"])
        await ana.sheet.locator("[data-tab=combat]").click()
        script = "document.querySelector('.recamara-sheet [name=distance]')?.value === '4'"
        await ana.until(script, "the map to give a distance of 4 m")
        shoot = ana.sheet.locator("[data-do=shoot]:visible")
        self.dice.push(*LAST_SHOT)
        await shoot.click()
        await self.gm.sees("[data-event=ammo_marked]", "the ammunition's line on the card")
        await ana.sees("[data-event=shot]", "the shot's card")
        await shoot.click()
        for seat in self.seats:
            await seat.sees("[data-event=clicked]", "the click")

    async def fight(self):
        """Begun by a chat command, moved on by a player, and ended from Foundry's tracker."""
        await self.gm.run("async () => void (await ui.chat.processMessage('/rec Thug 1, Sam: fight'))")
        turn = "name => game.combats.contents[0]?.combatant?.name === name"
        await self.beto.until(turn, "Sam's turn in the tracker", "Sam")
        await self.ana.macro("nextTurn")
        await self.beto.until(turn, "the thug's turn in the tracker", "Thug 1")
        await self.gm.run("async () => void (await game.combats.contents[0].delete())")
        await self.ana.until("!game.system.api.state.encounter", "the fight to end")

    async def reload_a_long_chat(self):
        """Foundry draws only the last 100 messages. A private card from before them must come back in its place."""
        gm, ana = self.gm, self.ana
        for face, visibility in [(PUBLIC_FACE, "public"), (PRIVATE_FACE, "gm"), (PUBLIC_FACE, "public")]:
            self.dice.push(face)
            await ana.macro("check", {"character": "Sam", "trait": "luck", "visibility": visibility})
        in_place = f"{FACES_IN_THE_CHAT}.endsWith('{PUBLIC_FACE},{PRIVATE_FACE},{PUBLIC_FACE}')"
        await gm.until(in_place, "a private roll between two public ones")
        talk = [{"content": f"Talk {number}"} for number in range(1, MESSAGES + 1)]
        await gm.run("async talk => void (await ChatMessage.createDocuments(talk))", talk)
        await asyncio.gather(*(seat.reload() for seat in self.seats))
        for seat in self.seats:
            await seat.is_connected()
        for seat in (gm, ana):
            await seat.until(f"ui.chat.element.textContent.includes('Talk {MESSAGES}')", "the chat to be drawn")
            await seat.run("ui.chat.renderBatch(100)")
            await seat.until(in_place, "the private roll to be back in its place")
            last = await seat.run("[...ui.chat.element.querySelectorAll('.message-content')].at(-1).textContent")
            assert last.strip() == f"Talk {MESSAGES}", f"{seat.name}'s chat ends with an old card: {last}"
            await seat.run(
                "[...ui.chat.element.querySelectorAll('.rc-die')].at(-1).scrollIntoView({ block: 'center' })"
            )

    async def keep_secrets(self):
        """Each is first found where it belongs, which shows that the search would find it."""
        marks = {"the ammunition": '"type":"ammo_marked"', "the count": '"counter":', **self.planted}
        wrong = []
        for seat in self.seats:
            # A relayed frame travels as text inside another.
            frames = "\n".join(seat.received + seat.sent).replace("\\", "")
            for what, mark in marks.items():
                allowed = seat is self.gm or (seat is self.ana and what == "Sam's notes")
                if (mark in frames) != allowed:
                    wrong.append(f"{seat.name} {'never got' if allowed else 'WAS SENT'} {what}")
        self._say(
            f"        {len(marks)} secrets, sought in {len(self.ana.received + self.beto.received)} players' frames"
        )
        assert not wrong, "; ".join(wrong)

    async def raise_no_errors(self):
        """Foundry's own, and other modules', are listed too, and fail nothing."""
        errors = dict.fromkeys(f"{seat.name}: {error}" for seat in self.seats for error in seat.errors)
        for error in errors:
            self._say(f"        {error}")
        ours = [error for error in errors if re.search("rec[aá]mara", error, re.IGNORECASE)]
        # Diagnose posts one card twice, to see that Foundry refuses the second.
        assert all("already exists" in error for error in ours), "See the lines above."
