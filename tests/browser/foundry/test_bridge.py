"""One GM tab speaks for the players and writes the cards, and believes nothing that a player's page says."""

import json

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, GM, GM2
from tests.support.sockets import until

HELLO = {"type": "hello", "protocol": 1}


async def emit(person, recipient, **message):
    script = "([message, user]) => game.socket.emit('module.recamara', message, { recipients: [user] })"
    await person.page.evaluate(script, [message, recipient])


def announced_term(world):
    return max(message["data"]["term"] for message in world.emitted if message["data"]["kind"] == "bridge")


class Line:
    """A relayed socket that a player's page works by hand."""

    def __init__(self, person, id):
        self.person, self.id = person, id

    async def send(self, kind, frame):
        term = announced_term(self.person.world)
        await emit(self.person, GM, kind=kind, term=term, line=self.id, text=json.dumps(frame))

    def frames(self):
        messages = [json.loads(frame).get("data") for frame in self.person.frames]
        mine = [each for each in messages if isinstance(each, dict) and each.get("line") == self.id]
        return [json.loads(each["text"]) for each in mine if each["kind"] == "down"]

    async def ask(self, kind, frame):
        """Send a frame, and return the next one back."""
        before = len(self.frames())
        await self.send(kind, frame)
        return (await until(lambda: self.frames()[before:]))[0]


async def test_the_relay_speaks_only_for_whoever_foundry_says_sent_it(dock):
    _, ana, beto = await dock.seat(ANA, BETO)
    entries = len(dock.server.entries)

    for number, claim in enumerate([{"as_user": ANA}, {"as_user": GM}, {"as_role": "observer"}, {"type": "undo"}]):
        assert (await Line(beto, f"claim{number}").ask("open", HELLO | claim))["code"] == "forbidden"

    line = Line(beto, "own")
    welcome = await line.ask("open", HELLO | {"as_user": None, "token": "mine", "role": "gm"})
    assert (welcome["role"], welcome["user"]) == ("player", BETO)
    for kind in ("open", "up"):
        assert (await line.ask(kind, HELLO | {"token": "x", "as_user": ANA}))["type"] == "error"
    for number, command in enumerate(
        [
            {"type": "adjust_hp", "character": "lola", "amount": 5},
            {"type": "check", "character": "sam", "trait": "luck"},
            {"type": "create_link", "role": "gm"},
            {"type": "forecast"},
            {"type": "bridge_stand", "world": "dock"},
        ]
    ):
        frame = command if command["type"] == "bridge_stand" else command | {"id": f"try{number}"}
        assert (await line.ask("up", frame))["code"] == "forbidden"

    # A line's name is no key to it: Ana's frame on Beto's line goes nowhere.
    await Line(ana, "own").send("up", {"type": "check", "id": "stolen", "character": "lola", "trait": "luck"})
    for junk in ({"kind": "open"}, {"kind": "up", "line": {}}, {"kind": "open", "line": "x", "text": 7}):
        await emit(ana, GM, term=announced_term(dock.world), **junk)
    await ana.macro("check", {"trait": "luck"})
    await dock.server.settle()
    assert [entry["events"][0]["character"] for entry in dock.server.entries[entries:]] == ["sam"]


async def test_a_page_that_poses_as_the_bridge_is_ignored(dock):
    _, ana, beto = await dock.seat(ANA, BETO)
    term = announced_term(dock.world)
    to_ana = [each["data"] for each in dock.world.emitted if each["recipients"] == [ANA]]
    line = next(each["line"] for each in reversed(to_ana) if each["kind"] == "down")
    forged = {"type": "entry", "seq": 99, "at": "", "events": [], "changes": {"characters": {"sam": None}}}
    await emit(beto, ANA, kind="down", term=term, line=line, text=json.dumps(forged))
    await emit(beto, ANA, kind="gone", term=term)
    await emit(beto, ANA, kind="bridge", term=term + 1)
    await until(lambda: any(f'"term": {term + 1}' in frame for frame in ana.frames))

    sent = len(dock.world.emitted)
    assert (await ana.macro("check", {"trait": "luck"}))["type"] == "ok"
    assert {each["recipients"][0] for each in dock.world.emitted[sent:] if each["data"]["kind"] != "down"} == {GM}


async def test_a_player_cannot_forge_a_card_or_take_its_place(dock):
    _, ana, beto = await dock.seat(ANA, BETO)
    await dock.server.do("check", character="sam", trait="luck", roll=[5])
    await expect(beto.cards).to_have_count(1)
    (card,) = await beto.documents("messages")
    forged = {"content": "<p class='recamara rc-card'>Mine</p>", "flags": card["flags"]}
    next_id = card["_id"][:-1] + chr(ord(card["_id"][-1]) + 1)
    await beto.page.evaluate("data => void ChatMessage.create(data, { keepId: true })", forged | {"_id": next_id})
    await expect(ana.log).to_contain_text("Mine")
    await expect(ana.cards).to_have_count(1)

    await dock.server.do("check", character="lola", trait="luck", roll=[99])
    await expect(ana.log.locator(".rc-die")).to_have_text(["5", "99"])
    await expect(ana.log).not_to_contain_text("Mine")


async def test_one_shot_is_one_card_however_many_gm_tabs_there_are(dock):
    first, ana = await dock.seat(ANA)
    second = await dock.enter(GM, beside=first)
    julio = await dock.enter(GM2, link=dock.table.link)
    for gm in (second, julio):
        await gm.has_status("connected")

    dock.live.dice.push(60, 4)
    await ana.macro("shoot", {"target": "Lola"})
    for person in (first, second, julio, ana):
        await expect(person.cards).to_have_count(1)
        await person.sees_token("lola", "24/30")
    assert len(await dock.events("wounded")) == len(await dock.events("ammo_marked")) == 1

    # The bridge's tab closes once the server has the shot, before Ana or Foundry has heard of it.
    dock.world.silenced = {next(iter(dock.world.pages))}
    dock.live.dice.push(11, 1)
    await ana.page.evaluate("void (window.shot = game.modules.get('recamara').api.shoot({ target: 'Lola' }))")
    await dock.has_hp("lola", 21)
    await first.leave()
    assert (await ana.page.evaluate("shot"))["type"] == "ok"
    await ana.macro("reload")
    for person in (second, julio, ana):
        await expect(person.cards).to_have_count(3)
        await person.sees_token("lola", "21/30")
    assert len(await dock.events("wounded")) == 2
    assert len([write for write in dock.world.writes if write["type"] == "ChatMessage"]) == 3


async def test_a_bridge_that_loses_foundry_makes_way(dock):
    gm, ana = await dock.seat(ANA)
    julio = await dock.enter(GM2, link=dock.table.link)
    await julio.has_status("connected")
    term = announced_term(dock.world)
    await gm.page.evaluate("standin.loseFoundry()")
    await gm.has_status("no_foundry")
    await until(lambda: announced_term(dock.world) > term)
    await ana.has_status("connected")
    await ana.macro("check", {"trait": "luck"})
    await expect(ana.cards).to_have_count(1)
    assert (await ana.documents("messages"))[0]["author"] == GM2

    await gm.page.evaluate("standin.regainFoundry()")
    await gm.has_status("connected")
    await julio.leave()
    await dock.server.do("check", character="sam", trait="luck")
    await expect(ana.cards).to_have_count(2)


async def test_cards_missed_while_the_bridge_was_away_are_posted_once(dock):
    async def roll(face):
        await dock.server.do("check", character="sam", trait="luck", roll=[face])

    await roll(10)
    gm, ana = await dock.seat(ANA)
    await roll(11)
    await expect(ana.cards).to_have_count(1)
    await gm.leave()
    await roll(12)
    await roll(13)
    # As if the tab had closed between posting a card and moving the cursor.
    dock.world.configure("recamara.cursor", {"epoch": dock.server.welcome["epoch"], "seq": 4})

    (gm,) = await dock.seat()
    await expect(ana.cards).to_have_count(3)
    await gm.reload()
    await roll(14)
    for person in (gm, ana):
        await expect(person.log.locator(".rc-die")).to_have_text(["11", "12", "13", "14"])
