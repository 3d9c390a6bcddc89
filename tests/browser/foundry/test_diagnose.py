"""Diagnose tries what the stand-in can only assume, leaves nothing behind, and gives a report with no secret."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, DOCK, GM, ident, token_js
from tests.support.sockets import until

CELLAR = ident("cellar")
EVERY_DOCUMENT = """() => [game.actors, game.folders, game.combats, game.messages, canvas.scene?.tokens ?? []]
  .flatMap((collection) => collection.map((each) => each.toObject()))"""


def failed(verdicts):
    return {check for check in verdicts if verdicts[check] == "failed"}


async def is_as_it_was(gm, documents):
    assert await gm.page.evaluate(EVERY_DOCUMENT) == documents
    await expect(gm.log).to_be_empty()
    await expect(gm.page.locator("#recamara-panel, .recamara-sheet, #token-hud")).to_have_count(0)


@pytest.mark.parametrize(("generation", "system"), [(13, False), (14, True)])
async def test_it_passes_and_leaves_only_a_blank_pixel(stage, generation, system):
    await stage.set(generation, system=system)
    await (stage.staff() if system else stage.cast())
    gm, *_ = await stage.seat(ANA, BETO)
    for key in ("sam", "lola"):
        await gm.sees_token(key, "30/30")
    documents, state = await gm.page.evaluate(EVERY_DOCUMENT), await stage.server.settle()
    frames = len(stage.server.frames)

    verdicts = await gm.diagnose()
    assert verdicts.pop("scenes") == "untried"
    assert set(verdicts.values()) == {"passed"}, verdicts
    await is_as_it_was(gm, documents)
    assert list(stage.world.files) == ["worlds/dock/recamara-faces/diagnose.png"]
    assert await stage.server.settle() == state
    assert not [frame for frame in stage.server.frames[frames:] if frame["type"] == "entry"]
    tokens = [write for write in stage.world.writes if write["user"] and write["type"] == "Token"]
    assert {each["hidden"] for write in tokens if write["action"] == "create" for each in write["data"]} == {True}


async def test_the_bridge_follows_nothing_that_another_tab_s_checks_make(agency):
    (gm,) = await agency.seat()
    other = await agency.enter(GM, beside=gm)
    await other.has_status("connected")
    entries = len(agency.server.entries)
    await other.diagnose()
    await agency.server.settle()
    assert agency.server.entries[entries:] == []
    assert await gm.page.evaluate("game.settings.get('recamara', 'remains')") == []


async def test_it_cleans_up_after_checks_that_throw(dock):
    (gm,) = await dock.seat()
    documents = await gm.page.evaluate(EVERY_DOCUMENT)
    await gm.page.evaluate("""() => {
      const failingAfter = (object, key, when = () => true) => {
        const method = object[key];
        object[key] = async function (...args) {
          await method.apply(this, args);
          if (when(...args)) throw new Error("Planted");
        };
      };
      failingAfter(Folder, "create");
      failingAfter(canvas.tokens.hud, "bind");
      failingAfter(Actor.prototype, "place");
      failingAfter(Actor.prototype, "sortRelative");
      failingAfter(Combat.prototype, "updateEmbeddedDocuments");
      failingAfter(ui.chat, "postOne", (message) => !game.messages.has(message.id));
    }""")
    assert failed(await gm.diagnose()) == {"actors", "private_cards", "hud", "drops", "sheet", "tracker"}
    await is_as_it_was(gm, documents)


async def test_it_names_what_is_wrong(dock):
    gm, *_ = await dock.seat(ANA, BETO)
    dock.world.leaky = True
    await gm.edit("canvas.scene", {"grid": {"units": "leguas"}})
    await gm.edit(token_js("sam"), {"bar1": {"attribute": None}})
    await gm.page.evaluate("""() => {
      delete CONFIG.statusEffects["recamara-dead"];
      delete ui.controls.controls.tokens.tools.recamara;
      foundry.utils.escapeHTML = (text) => text;
      const [{ place }, { FilePicker }] = [Actor.prototype, foundry.applications.apps];
      Actor.prototype.place = function (fields) { return place.call(this, { ...fields, hidden: false }); };
      const upload = FilePicker.upload;
      let first;
      FilePicker.upload = (...args) => (first ??= upload(...args));
    }""")
    wrong = {"privacy", "units", "bars", "statuses", "controls", "text", "drops", "faces"}
    assert failed(await gm.diagnose()) == wrong
    await expect(gm.table.locator("[data-check=bars]")).to_contain_text("Sam")

    await dock.live.stop()
    await gm.has_status("server_down")
    assert (await gm.diagnose())["server"] == "failed"
    await expect(gm.table.locator("[data-check=server]")).to_contain_text("Start it and leave its window open")


async def test_it_finds_tokens_that_draw_no_bar_or_cannot_see(dock):
    (gm,) = await dock.seat()
    await gm.edit(token_js("sam"), {"displayBars": 0})
    await gm.edit(token_js("lola"), {"sight": {"enabled": False}})
    assert failed(await gm.diagnose()) == {"bars", "sight"}
    await expect(gm.table.locator("[data-check=bars]")).to_contain_text("Sam")
    await expect(gm.table.locator("[data-check=sight]")).to_contain_text("Lola")


async def test_it_tries_a_command_as_the_chat_box_of_v14_gives_it(dock):
    (gm,) = await dock.seat()
    await gm.page.evaluate("typed = []; void Hooks.on('chatMessage', (_, text) => void typed.push(text))")
    assert (await gm.diagnose())["commands"] == "passed"
    assert await gm.page.evaluate("typed") == ["<p>/recamara-diagnose</p>"]


async def test_it_says_whether_the_gm_s_own_change_of_scene_was_noticed(dock):
    dock.world.seed("Scene", {"_id": CELLAR, "name": "Cellar"})
    (gm,) = await dock.seat()
    await gm.edit(f"game.scenes.get('{DOCK}')", {"active": False})
    await gm.page.evaluate(f"game.scenes.get('{CELLAR}').updateSource({{ active: true }})")
    assert (await gm.diagnose())["scenes"] == "failed"
    await gm.edit(f"game.scenes.get('{DOCK}')", {"active": True})
    assert (await gm.diagnose())["scenes"] == "passed"


async def test_the_report_has_versions_results_and_errors_but_no_link_name_or_secret(dock):
    gm, ana = await dock.seat(ANA, language="es")
    await gm.edit(token_js("sam"), {"displayBars": 0})
    planted = f"Zoltan did it\n    at Zoltan ({dock.table.link}/Zoltan.js:1:2)\nin the cellar"
    hud = "text => Hooks.callAll('renderTokenHUD', { get object() { throw new TypeError(text); } }, document.body)"
    await ana.page.evaluate(hud, planted)
    await gm.is_told("En el navegador de un jugador")
    await gm.page.evaluate("() => { game.dice3d = { showForRoll: 0 }; }")
    await gm.page.evaluate("text => { Folder.create = () => Promise.reject(new RangeError(text)); }", planted)
    assert failed(await gm.diagnose()) == {"bars", "actors"}
    await until(lambda: gm.errors)

    await gm.page.context.grant_permissions(["clipboard-read"])
    await gm.table.locator("[data-do=copy_report]").click()
    report = await gm.page.evaluate("navigator.clipboard.readText()")
    await expect(gm.table.locator("[name=report]")).to_have_value(report)
    version = await gm.page.evaluate("game.modules.get('recamara').version")
    wanted = [f"module {version}, server {version}", "Foundry 14.370, system worldbuilding 0.8.2", "Chrome/"]
    wanted += ["tracker: passed", "bars: failed\n", "actors: failed RangeError", "privacy: untried"]
    wanted += ["Error in hud (player): TypeError", "dice3d.showForRoll is not a function", "as-module.mjs:"]
    assert [each for each in wanted if each not in report] == []
    secrets = [dock.table.link.split("=")[1], dock.table.id, GM, ANA, "://", "127.0.0.1", "dock", "Marta", "Ana"]
    assert not re.search("|".join(map(re.escape, [*secrets, "Sam", "Zoltan", "cellar"])), report), report
    gm.errors.clear()
    ana.errors.clear()
