"""A call into Foundry that fails costs one feature. Rolls and sheets go on, nothing leaks, and the GM is told once."""

import asyncio
import json
import re
from collections import Counter
from contextlib import suppress

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, DOCK, SAM, actor_js, ident, token_js
from tests.browser.foundry.people import PATIENCE_MS
from tests.browser.foundry.test_manual import read_json
from tests.support.pictures import png, upload

WORDS = read_json("lang/foundry-en.json")["RECAMARA"]["failure"]["of"]
CELLAR = ident("cellar")
SECRETS = "Zoltan|spent shell|The cellar door"
STATE = "standin.api.state"
COMBAT = "game.combats.contents[0]"
DOYLE = "game.actors.find(({ name }) => name === 'Doyle')"
MADE = "game.actors.filter(({ name }) => name.startsWith('Someone'))"
FACES = "game.settings.get('recamara', 'faces')"
# It is asked at every upload, and normally fails because the folder is there.
EXPECTED_TO_FAIL = "FilePicker.createDirectory"


class FailedError(Exception):
    """The broken call has been reached, so what would have followed from it is not waited for."""


class Evening:
    """Each `use_` goes through one feature, and `tidy` puts back whatever it has left, finished or not."""

    def __init__(self, stage, gm, ana):
        self.stage, self.gm, self.ana, self.do = stage, gm, ana, stage.server.do
        self.count = 0

    @property
    def errors(self):
        return self.gm.errors + self.ana.errors

    async def everywhere(self, script, argument=None):
        return await asyncio.gather(*(each.page.evaluate(script, argument) for each in (self.gm, self.ana)))

    async def sees(self, condition, person=None):
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not await (person or self.gm).page.evaluate(f"Boolean({condition})"):
                if self.errors:
                    raise FailedError
                await asyncio.sleep(0.01)

    async def edit_sheet(self):
        """Returns what is true once the bar has followed."""
        self.count += 1
        await self.do("edit_character", character="sam", changes={"max_hp": 100 + self.count})
        return f"{actor_js(SAM)}.system.health.max === {100 + self.count}"

    async def use_hud(self):
        hp = (await self.stage.server.settle())["characters"]["sam"]["hp"]
        await self.gm.page.evaluate(f"{actor_js(SAM)}.modifyTokenAttribute('health', -1, true, true)")
        await self.sees(f"{STATE}.characters.sam.hp < {hp}")
        await self.do("undo")
        await self.gm.token("sam").dispatch_event("contextmenu")
        await self.sees("document.querySelector('#token-hud .fa-gun')")

    async def use_sheet_and_roll(self):
        with suppress(FailedError):
            await self.sees(await self.edit_sheet())
        await expect(self.ana.panel).to_contain_text(str(100 + self.count))
        await self.is_posted(await self.ana.macro("check", {"trait": "luck"}))

    async def is_posted(self, ok):
        """The bridge writes in order, so once an entry's card is there, so is all that came before."""
        posted = f"game.messages.some(({{ id }}) => parseInt(id.slice(8), 36) === {ok['seq']})"
        await self.gm.until(f"{posted} || standin.calls.broken?.startsWith('Document.create from create:')")

    async def use_tracker(self):
        await self.do("start_encounter", characters=["sam", "thug"], surprised=["thug"])
        await self.sees(f"{COMBAT}?.started && {token_js('thug')}.actor.statuses.size")
        await self.do("reorder_encounter", order=["thug", "sam"])
        await self.sees(f"{COMBAT}.turns[0].name === 'Thug'")
        await self.do("put_character", character={"id": "extra", "name": "Extra", "max_hp": 5, "hidden": False})
        await self.do("join_encounter", characters=["extra"])
        await self.sees(f"{COMBAT}.turns.length === 3")
        await self.do("leave_encounter", character="extra")
        await self.sees(f"{COMBAT}.turns.length === 2")
        await self.do("end_encounter")
        await self.sees("!game.combats.size")

    async def use_trackers_buttons(self):
        await self.gm.edit(token_js("thug"), {"hidden": True})
        await self.sees(f"{STATE}.characters.thug.hidden")
        await self.gm.page.evaluate(f"""async () => {{
          const combat = await Combat.create({{ active: true }});
          const place = ({{ id, actorId }}, hidden) => ({{ tokenId: id, sceneId: "{DOCK}", actorId, hidden }});
          const both = [place({token_js("sam")}, false), place({token_js("thug")}, true)];
          await combat.createEmbeddedDocuments("Combatant", both);
          await combat.startCombat();
        }}""")
        await self.sees(f"{COMBAT}.started")
        await self.gm.page.evaluate(f"{COMBAT}.delete()")
        await self.sees("!game.combats.size")
        await self.do("undo")
        await self.sees(f"{COMBAT}?.started && {COMBAT}.turns.length === 2")
        await self.do("undo")
        await self.sees(f"!{COMBAT}.started")

    async def use_statuses(self):
        await self.do("set_wounds", character="lola", dead=True)
        try:
            await self.sees(f"{token_js('lola')}.actor.statuses.size")
        finally:
            await self.do("undo")
        await self.sees(f"!{token_js('lola')}.actor.statuses.size")

    async def use_private_cards(self):
        shown = "document.querySelectorAll('#chat-log .rc-private').length"
        before = await self.ana.page.evaluate(shown)
        await self.do("check", character="sam", trait="luck", visibility="gm")
        await self.sees(f"{shown} > {before}", self.ana)
        await self.do("give_clue", character="lola", clue="shell")
        clue = "document.querySelector('#chat-log .rc-card:not(.rc-undone) [data-event^=clue]')"
        try:
            await self.sees(clue)
        finally:
            await self.do("undo")
        await self.sees(f"!{clue}")
        await self.do("give_clue", character="sam", clue="ash")
        try:
            await self.sees(clue, self.ana)
        finally:
            await self.do("undo")
        await self.sees(f"!{clue}", self.ana)

    async def use_distances(self):
        assert await self.gm.macro("shoot", {"character": "Sam", "target": "Thug", "roll": [78]})
        await self.do("undo")

    async def use_drops(self):
        person = {"type": "RecamaraPerson", "character": self.stage.named("Zoltan")["id"], "x": 400, "y": 400}
        await self.gm.page.evaluate("data => Hooks.call('dropCanvasData', canvas, data, { altKey: true })", person)
        await self.sees(f"{STATE}.characters['{person['character']}'].actor_uuid")
        await self.do("undo")
        await self.sees(f"!{MADE}.length")

    async def use_faces(self):
        doyle, portrait = self.stage.named("Doyle")["id"], await upload(self.stage.server, png(self.count))
        await self.do("edit_character", character=doyle, changes={"portrait": portrait})
        await self.do("meet", characters=[doyle])
        try:
            await self.sees(f"{DOYLE}.img.includes('recamara-faces')")
        finally:
            await self.do("undo")
        await self.sees(f"!{FACES}.some(({{ picture }}) => picture === '{portrait}')")

    async def use_scenes(self):
        await self.activate(CELLAR, DOCK)
        try:
            await self.sees(f"{STATE}.scene && {STATE}.characters.thug.hidden")
        finally:
            await self.activate(DOCK, CELLAR)
        await self.sees(f"!{STATE}.characters.thug.hidden")

    async def activate(self, scene, last):
        for id, active in (last, False), (scene, True):
            await self.gm.edit(f"game.scenes.get('{id}')", {"active": active})

    async def tidy(self):
        state = await self.stage.server.settle()
        if state.get("encounter"):
            await self.do("end_encounter")
        if state.get("scene"):
            await self.do("set_scene", place=None)
        if state["characters"]["thug"]["hidden"]:
            await self.gm.edit(token_js("thug"), {"hidden": False})
            await self.do("edit_character", character="thug", changes={"hidden": False}, meet=False)
        await self.gm.until(f"{await self.edit_sheet()} && !game.combats.some(({{ started }}) => started)")
        await self.is_posted(await self.do("narrate", text="Rain."))
        await self.gm.page.evaluate(f"""async () => {{
          const tokens = canvas.scene.tokens.filter(({{ actor }}) => {MADE}.includes(actor));
          for (const each of [...game.combats, ...tokens, ...{MADE}, ...game.folders])
            await each.delete({{ recamara: true }});
        }}""")


async def begin_evening(stage):
    await stage.set(dice=True)
    await stage.cast()
    stage.world.seed("Scene", {"_id": CELLAR, "name": "Cellar"})
    await stage.server.do(
        "import_case", text="# Pier\n## The cellar door\n## People\n### Doyle\nHP 9\n### Zoltan\nHP 9\n"
    )
    (place,) = stage.server.state["places"].values()
    await stage.server.do("write_place", place=place["id"], scene_uuid=f"Scene.{CELLAR}")
    for id, text in ("shell", "A spent shell"), ("ash", "Ash"):
        await stage.server.do("put_clue", clue={"id": id, "text": text})
    gm, ana = await stage.seat(ANA)
    await ana.open_panel()
    doyle = {"type": "RecamaraPerson", "character": stage.named("Doyle")["id"], "x": 300, "y": 400}
    await gm.page.evaluate("data => Hooks.call('dropCanvasData', canvas, data, { altKey: false })", doyle)
    await gm.until(DOYLE)
    evening = Evening(stage, gm, ana)
    await evening.everywhere("void setInterval(standin.diceTray.land, 20)")
    await evening.tidy()
    return evening


async def notices(gm):
    """How often the GM has been told of each feature."""
    told = await gm.page.evaluate("standin.notified")
    return Counter(feature for text in told for feature, words in WORDS.items() if f"with {words}." in text)


async def test_each_call_that_a_feature_makes_fails_in_turn(stage):
    """A call that several features share is tried with the first of them."""
    evening = await begin_evening(stage)
    tried, lost = set(), set()
    for use in [getattr(evening, name) for name in vars(Evening) if name.startswith("use_")]:
        await evening.everywhere("standin.calls.recorded = []")
        await use()
        await evening.use_sheet_and_roll()
        recorded = await evening.everywhere("[standin.calls.recorded, standin.calls.recorded = null][0]")
        await evening.tidy()
        assert not evening.errors

        for call in sorted({call for calls in recorded for call in calls} - tried):
            tried.add(call)
            await evening.everywhere("call => standin.calls.broken = call", call)
            with suppress(FailedError):
                await use()
            await evening.use_sheet_and_roll()
            await evening.everywhere("standin.calls.broken = null")
            await evening.tidy()

            caught = [re.match(r"Recámara (\w+) Error: Planted", error) for error in evening.errors]
            assert all(caught), (call, evening.errors)
            assert caught or call.startswith(EXPECTED_TO_FAIL), call
            lost |= {each[1] for each in caught}
            for person in (evening.gm, evening.ana):
                person.errors.clear()
                await person.check()

    assert lost >= {"tracker", "statuses", "dice", "private_cards", "hud", "drops", "faces", "distances"}
    assert await notices(evening.gm) == dict.fromkeys(lost, 1)
    assert not await notices(evening.ana)
    assert not re.search(SECRETS, (await evening.ana.everything()).text)
    cards = [json.loads(each["flags"]["recamara"]["card"]) for each in await evening.ana.documents("messages")]
    assert not [event for card in cards for event in card["entry"]["events"] if event.get("seen_by")]


async def test_the_gm_hears_once_of_what_fails_in_a_player_s_browser(dock):
    gm, ana = await dock.seat(ANA)
    hud = "Hooks.callAll('renderTokenHUD', { get object() { throw new Error('Planted'); } }, document.body)"
    for _ in range(2):
        await ana.page.evaluate(hud)
    assert await ana.macro("check", {"trait": "luck"})
    await gm.is_told("In a player's browser")
    assert await notices(gm) == {"hud": 1}
    assert all("Planted" in error for error in ana.errors)
    ana.errors.clear()


@pytest.mark.parametrize(
    ("call", "lost"), [("game.keybindings.register", "controls"), ("Actor.testUserPermission", "map")]
)
async def test_a_failure_while_foundry_starts_is_told_once_it_is_ready(dock, call, lost):
    gm, ana = await dock.seat(ANA)
    await gm.page.add_init_script(f"brokenAtStart = '{call}'")
    await gm.reload()
    await gm.has_status("connected")
    await gm.type("/rec Sam: check luck")
    await expect(ana.events("rolled")).to_have_count(1)
    assert await ana.macro("check", {"trait": "luck"})
    assert await notices(gm) == {lost: 1}
    assert all("Planted" in error for error in gm.errors)
    gm.errors.clear()


async def test_a_card_whose_dice_are_refused_comes_without_them_and_an_unread_roll_mode_is_private(dock):
    gm, ana = await dock.seat(ANA)
    await gm.page.evaluate("""() => {
      const [create, get] = [ChatMessage.create, game.settings.get];
      const fail = () => { throw new Error("Planted"); };
      ChatMessage.create = async (data, options) => data.rolls ? fail() : create.call(ChatMessage, data, options);
      game.settings.get = (scope, key) => (key === "messageMode" ? fail() : get(scope, key));
    }""")
    await gm.macro("check", {"character": "Lola", "trait": "luck"})
    await ana.macro("check", {"trait": "luck"})
    await expect(gm.events("rolled")).to_have_count(2)
    await expect(ana.events("rolled")).to_have_text([re.compile("Sam")])
    await gm.is_told("3D dice")
    assert await notices(gm) == {"dice": 1, "roll_mode": 1}
    assert all("Planted" in error for error in gm.errors)
    gm.errors.clear()
