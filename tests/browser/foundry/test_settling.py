"""Whatever the GM does to the map, and whenever the server or the page is away, the two end up agreeing."""

import asyncio
from random import Random

import pytest

from tests.browser.foundry.cast import DOCK, SEEN, SHEET, THUG, ident
from tests.browser.foundry.test_map import CELLAR
from tests.support.sockets import PATIENCE

BOSS = ident("boss")
MOVES = 45

WORLD = """() => ({
  ledger: game.settings.get("recamara", "ledger"),
  scene: game.scenes.find(({ active }) => active).uuid,
  tokens: game.scenes.contents.flatMap((scene) => scene.tokens.map(({ uuid, hidden, actor }) => ({
    uuid, hidden, actor: actor.uuid, active: scene.active, hp: actor.system.hp.value, statuses: [...actor.statuses],
  }))),
  combats: game.combats.map(({ round, combatant, turns }) => ({
    round,
    current: combatant?.flags.recamara.character ?? null,
    order: turns.filter(({ hidden }) => !hidden).map(({ flags }) => flags.recamara?.character),
    tokens: turns.map(({ token }) => token?.uuid),
  })),
})"""


class Evening:
    """`astray` are those whom an undo put in sight away from the active scene, since no undo changes the scene.

    `swaps` has, for an entry that placing or deleting made, the tokens that came and those that went.
    """

    def __init__(self, stage, gm, seed):
        self.stage, self.gm, self.random = stage, gm, Random(seed)
        self.world, self.up, self.placed = None, True, 0
        self.done, self.astray, self.swaps = [], set(), {}
        self.preparation = stage.server.entries[-1]["seq"]

    @property
    def cast(self):
        return {each["actor_uuid"]: each for each in self.stage.server.state["characters"].values()}

    @property
    def tokens(self):
        return {token["uuid"] for token in self.world["tokens"]}

    async def on_a_token(self, call):
        if self.world["tokens"]:
            _, scene, _, token = self.random.choice(self.world["tokens"])["uuid"].split(".")
            await self.gm.page.evaluate(f"(token => token.{call})(game.scenes.get('{scene}').tokens.get('{token}'))")

    async def place(self):
        self.placed += 1
        actor, scene = self.random.choice([THUG, THUG, BOSS]), self.random.choice([DOCK, CELLAR])
        fields = {"_id": ident(f"t{self.placed}x"), "hidden": self.random.random() < 0.3}
        await self.gm.page.evaluate(f"standin.viewScene('{scene}')")
        await self.gm.page.evaluate(f"fields => game.actors.get('{actor}').place(fields)", fields)

    async def hide(self):
        await self.on_a_token("update({ hidden: !token.hidden })")

    async def delete(self):
        await self.on_a_token("delete()")

    async def change_scene(self):
        scenes = (DOCK, CELLAR) if DOCK in self.world["scene"] else (CELLAR, DOCK)
        for scene, active in zip(scenes, (False, True), strict=True):
            await self.gm.edit(f"game.scenes.get('{scene}')", {"active": active})

    async def reload(self):
        await self.gm.reload()

    async def stop_or_start(self):
        self.up = not self.up
        await (self.stage.live.start() if self.up else self.stage.live.stop())
        if self.up:
            self.stage.server = await self.stage.table.connect()
        await self.gm.has_status("connected" if self.up else "server_down")

    async def undo(self):
        preview = await self.stage.server.request("preview_undo")
        if preview["type"] == "result" and preview["entry"]["seq"] > self.preparation:
            await self.stage.server.do("undo")
            self.astray |= {uuid for uuid, each in self.cast.items() if not each["hidden"] and not self.in_play(uuid)}
            return preview["entry"]["seq"]
        return None

    async def undo_with_the_world_closed(self):
        address = self.gm.page.url
        await self.gm.check()
        await self.gm.page.goto("about:blank")
        undone = await self.undo()
        await self.gm.enter(address)
        return undone

    async def wound(self):
        victim = self.random.choice(list(self.cast.values()))
        await self.stage.server.request("adjust_hp", character=victim["id"], amount=-16, roll=[1])

    async def fight(self):
        in_sight = [each["id"] for each in self.cast.values() if not each["hidden"]]
        if not self.stage.server.state["encounter"]:
            await self.stage.server.request("start_encounter", characters=in_sight)
        else:
            await self.stage.server.request(self.random.choice(["next_turn", "next_turn", "end_encounter"]))

    async def move(self):
        moves = [self.place, self.hide, self.delete] * 3 + [self.change_scene] * 2 + [self.reload, self.stop_or_start]
        if self.up:
            moves += [self.undo] * 5 + [self.undo_with_the_world_closed] + [self.wound, self.fight] * 2
        else:
            moves += [self.stop_or_start] * 3
        move = self.random.choice(moves)
        self.done.append(move.__name__)
        before, heard = self.tokens, len(self.stage.server.entries)
        await self.settle(await move())
        if move in (self.place, self.delete):
            for entry in self.stage.server.entries[heard:]:
                self.swaps[entry["seq"]] = self.tokens - before, before - self.tokens

    async def settle(self, undone=None):
        problems = []
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    self.world = await self.gm.page.evaluate(WORLD)
                    if not self.up:
                        return
                    await self.stage.server.settle()
                    if not (problems := [*self.unfollowed(undone), *self.of_tokens(), *self.of_tracker()]):
                        return
                    await asyncio.sleep(0.02)
        except TimeoutError:
            pytest.fail(f"{problems} after {self.done}")

    def in_play(self, actor):
        fighting = [uuid for combat in self.world["combats"] for uuid in combat["tokens"]]
        tokens = [token for token in self.world["tokens"] if token["actor"] == actor]
        return [token for token in tokens if token["active"] or token["uuid"] in fighting]

    def unfollowed(self, undone):
        ledger, tokens = self.world["ledger"], self.world["tokens"]
        for part, there in ("tokens", tokens), ("hidden", [token for token in tokens if token["hidden"]]):
            if {uuid for _, look in ledger.get("looks", []) for uuid in look[part]} != {each["uuid"] for each in there}:
                yield f"the ledger's {part} are behind"
        if ledger.get("scene") != self.world["scene"] or undone in [step["seq"] for step in ledger["steps"]]:
            yield "the ledger is behind"
        came, went = self.swaps.get(undone, (set(), set()))
        yield from (f"{uuid} has not gone back" for uuid in (came & self.tokens) | (went - self.tokens))

    def of_tokens(self):
        cast, placed = self.cast, {token["actor"] for token in self.world["tokens"]}
        yield from (f"{uuid} has no character" for uuid in placed - cast.keys())
        yield from (f"{uuid} has no token" for uuid in cast.keys() - placed if uuid.startswith("Scene"))
        for uuid in placed & cast.keys():
            character, here = cast[uuid], self.in_play(uuid)
            hidden = all(token["hidden"] for token in here) if here else not character["owners"]
            if character["hidden"] != hidden and (here or not (uuid in self.astray or character["owners"])):
                yield f"{uuid} is hidden on one side only"
        for token in self.world["tokens"]:
            character = cast.get(token["actor"], {"hidden": True})
            if not character["hidden"]:
                statuses = [f"recamara-{character['condition']}"] if character["condition"] != "fine" else []
                if (token["hp"], token["statuses"]) != (max(character["hp"], 0), statuses):
                    yield f"{token} is not as {character['hp']}, {statuses}"

    def of_tracker(self):
        wanted = []
        if encounter := self.stage.server.state["encounter"]:
            order = [id for id in encounter["order"] if not self.stage.server.state["characters"][id]["hidden"]]
            wanted = [(encounter["round"], encounter["current"] if encounter["current"] in order else None, order)]
        shown = [(combat["round"], combat["current"], combat["order"]) for combat in self.world["combats"]]
        if shown != wanted:
            yield f"the tracker has {shown} for {wanted}"


@pytest.mark.parametrize("seed", range(4))
async def test_once_things_settle_tokens_statuses_bars_and_the_tracker_agree_with_the_server(agency, seed):
    agency.world.seed("Scene", {"_id": CELLAR, "name": "Cellar"})
    agency.world.configure("recamara.mirrorAll", True)
    for id, name in (THUG, "Thug"), (BOSS, "Boss"):
        looks = {"name": name, "actorLink": id == BOSS, "bar1": {"attribute": "hp"}, **SEEN}
        data = {"type": "npc", "system": {"hp": {"value": 0, "max": 0}}, "prototypeToken": looks}
        agency.world.seed("Actor", {"_id": id, "name": name, **data})
        tie = {"id": name.lower(), "name": name, "hidden": True, "actor_uuid": f"Actor.{id}"}
        await agency.server.do("put_character", character=SHEET | tie)
    (gm,) = await agency.seat()
    evening = Evening(agency, gm, seed)
    await evening.settle()
    while len(evening.done) < MOVES or not evening.up:
        await evening.move()
