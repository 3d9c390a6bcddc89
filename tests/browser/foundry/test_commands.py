"""Chat commands and the macro API."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO

MODULE = Path(__file__).parents[3] / "foundry-module"

# What is typed in English and in Spanish, and the event that it must make.
PLAYER_S = [
    ("check perception +10", "PRUEBA  percepcion + 10", {"type": "rolled", "trait": "perception", "target": 65}),
    ("aim > thug", "apuntar >thug", {"type": "aimed", "target": "thug"}),
    ("shoot colt -10 > Thug", "disparar −10 > THUG", {"type": "shot", "target": "thug", "distance": 6.1}),
    ("reload", "recargar Colt", {"type": "reloaded", "character": "sam"}),
    ("strike > Lola", "golpear > lola", {"type": "strike_declared", "target": "lola"}),
    ("search a: b > c", "buscar a: b > c", {"type": "searched", "text": "a: b > c"}),
]
GM_S = [
    ("Lola: hp -31", "lola: pv -31", {"type": "hp_adjusted", "character": "lola", "amount": -31}),
    ("Sam: aid > Lola", "Sam: auxiliar > Lola", {"type": "rolled", "trait": "first_aid"}),
    ("Lola: treat", "Lola: tratar", {"type": "treated"}),
    ("Sam: last", "Sam: último", {"type": "last_magazine"}),
    ("Sam: resupply", "Sam: reabastecer", {"type": "resupplied"}),
    ("Sam: ask Luck", "Sam: pedir suerte", {"type": "prompted", "kind": "roll", "trait": "luck"}),
    ("Thug, Sam: group Luck", "Thug, Sam: grupo Suerte", {"type": "prompted", "kind": "help", "character": "sam"}),
    ("clock 30", "reloj 30", {"type": "clock_advanced", "minutes": 30}),
    ("Thug, Sam: fight", "Thug, Sam: combate", {"type": "encounter_started", "order": ["sam", "thug"]}),
    ("next", "siguiente", {"type": "turn_started", "character": "thug"}),
    ("undo", "deshacer", {"type": "undone"}),
]


@pytest.mark.parametrize(("generation", "language"), [(13, "en"), (14, "es")])
async def test_every_command_does_what_it_says(stage, generation, language):
    await stage.set(generation)
    await stage.cast()
    gm, ana = await stage.seat(ANA, language=language)
    stage.live.dice.push(91, 91, 9, 99, 1)
    for person, commands in [(ana, PLAYER_S), (gm, GM_S)]:
        for english, spanish, wanted in commands:
            seq = stage.server.entries[-1]["seq"] + 1
            await person.type(f"/rec {english}" if language == "en" else f"/Recámara {spanish}")
            events = (await stage.server.take("entry", seq=seq))["events"]
            assert any(wanted.items() <= event.items() for event in events), (english, events)

    await ana.type("/rec" if language == "en" else "/rec ayuda")
    await gm.type("/rec help")
    verbs = json.loads((MODULE / f"lang/foundry-{language}.json").read_text("utf-8"))["RECAMARA"]["commands"]
    forms = [verb["form"] for name, verb in verbs.items() if isinstance(verb, dict) and name != "burst"]
    listed = gm.log.locator(".recamara-help dt")
    await expect(listed).to_have_count(len(forms))
    assert sorted(await listed.all_inner_texts()) == sorted(forms)
    await expect(ana.log.locator(".recamara-help")).not_to_contain_text(verbs["undo"]["form"])
    await ana.type(verbs["sheet"]["form"])
    await expect(ana.panel).to_contain_text("Sam")


async def test_a_command_that_cannot_be_followed_says_why_and_does_nothing(dock):
    await dock.server.do("edit_character", character="thug", changes={"name": "Lolo"})
    gm, ana = await dock.seat(ANA)
    entries = len(dock.server.entries)
    for person, typed, reason in [
        (ana, "/rec dance", "does not understand “dance”"),
        (ana, "/rec check", "It goes like this"),
        (ana, "/rec check Juggling", "Juggling"),
        (ana, "/rec check Luck +1,5", "not a whole number"),
        (ana, "/rec aim", "At whom?"),
        (ana, "/rec aim > lol", "fits more than one: Lola and Lolo"),
        (ana, "/rec hp 5", "the GM's"),
        (ana, "/rec Lola: check Luck", "not allowed"),
        (ana, "/rec next", "no encounter"),
        (gm, "/rec check Luck", "Who does it?"),
        (gm, "/rec Sam, Lola: hp -5", "one character at a time"),
        (gm, "/rec Sam: group Luck", "at least one helper"),
    ]:
        await person.type(typed)
        await person.is_told(reason)
    await ana.type("recámara /rec help")
    await expect(gm.log.locator(".message-content")).to_have_text(["recámara /rec help"])
    await dock.server.settle()
    assert len(dock.server.entries) == entries


async def test_macros_take_names_and_fill_in_the_rest(dock):
    gm, ana = await dock.seat(ANA)
    await ana.target("thug")
    dock.live.dice.push(91)
    assert await ana.macro("shoot", {"presets": ["cover_partial"]}) is not None
    assert (await dock.events("rolled"))[0]["target"] == 40

    odds = await ana.macro("ask", {"type": "odds", "command": {"type": "check", "character": "sam", "trait": "luck"}})
    assert odds["success"] == 0.4
    assert await ana.macro("send", {"type": "undo"}) is None
    await ana.is_told("not allowed")
    assert (await gm.macro("send", {"type": "adjust_hp", "character": "sam", "amount": -3}))["type"] == "ok"
    await ana.until("game.modules.get('recamara').api.state.characters.sam.hp === 27")

    await gm.macro("open", "lola")
    await expect(gm.panel.locator("[name=character]")).to_have_value("lola")
    await gm.macro("check", {"trait": "Percepción", "visibility": "blind"})
    assert {"character": "lola", "visibility": "blind"}.items() <= (await dock.events("rolled"))[-1].items()

    await gm.macro("send", {"type": "edit_character", "character": "lola", "changes": {"actor_uuid": None}})
    await gm.do("edit")
    await expect(gm.panel.get_by_label("Beto")).to_be_checked()
    await expect(gm.panel).not_to_contain_text(BETO)


async def test_commands_are_taken_as_they_were_meant(dock):
    colt = dock.server.state["characters"]["sam"]["weapons"][0]
    weapons = [{"id": "colt", "name": "Colt-45", "damage": colt["damage"], "capacity": 6}]
    weapons.append({"name": "Knife", "damage": "1d4"})
    await dock.server.do("edit_character", character="sam", changes={"weapons": weapons})
    (gm,) = await dock.seat()
    dock.live.dice.push(*[91] * 5)
    for typed, wanted in [
        ("Sam: shoot Thug", {"type": "shot", "target": "thug", "weapon": "colt"}),
        ("Sam: check Perception+10", {"type": "rolled", "target": 65}),
        ("Sam: check Perception-10", {"type": "rolled", "target": 45}),
        ("Sam: shoot Colt-45", {"type": "rolled", "target": 60}),
        ("Sam: shoot Colt-45-10", {"type": "rolled", "target": 50}),
    ]:
        seq = dock.server.entries[-1]["seq"] + 1
        await gm.type(f"/rec {typed}")
        events = (await dock.server.take("entry", seq=seq))["events"]
        assert any(wanted.items() <= event.items() for event in events), (typed, events)

    assert await gm.macro("askRoll", {"characters": "Sam", "trait": "luck"}) is not None
    for typed, told in [("clock 30", "00:30"), ("clock 0", "Minutes: "), ("Sam: reload Knife", "Knife takes no")]:
        await gm.type(f"/rec {typed}")
        await gm.is_told(told)
    assert not await gm.page.evaluate("standin.notified.some(text => text.includes('Expected'))")
    assert await dock.events("reloaded") == []


async def test_the_help_has_only_the_verbs_of_this_game(stage):
    await stage.set(game="sombra")
    await stage.cast()
    (gm,) = await stage.seat(language="es")
    await gm.type("/rec ayuda")
    listed = gm.log.locator(".recamara-help dl")
    await expect(listed).to_contain_text("disparar")
    for verb in ("grupo", "tratar"):
        await expect(listed).not_to_contain_text(verb)
    await gm.type("/rec Sam: tratar")
    await gm.is_told("Este juego no tiene esa regla")


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_the_help_names_only_traits_that_this_game_has(stage, game):
    await stage.set(game=game)
    await stage.cast()
    (gm,) = await stage.seat(language="es")
    await gm.type("/rec ayuda")
    await gm.type(await gm.log.locator(".recamara-help dt", has_text="daño").inner_text())
    await gm.until("standin.notified.length || document.querySelector('[data-event=rolled]')")
    assert await gm.page.evaluate("standin.notified") == []


async def test_a_command_for_an_untrained_skill_asks_for_the_attribute(dock):
    gm, ana = await dock.seat(ANA)
    await ana.type("/rec check Driving +10")
    await ana.page.locator("#recamara-untrained").get_by_role("button", name="Dexterity").click()
    await expect(ana.events("rolled")).to_contain_text(["Needs 18 or less"])
    await expect(ana.page.locator("#recamara-untrained")).to_have_count(0)

    await dock.server.do("edit_character", character="lola", changes={"skills": {"shooting": 60}})
    await gm.type("/rec ask Perception")
    await gm.page.locator("#recamara-untrained").get_by_role("button", name="Insight").click()
    await dock.until(lambda state: len(state["prompts"]) == 2)


async def test_asking_everyone_passes_over_whoever_cannot_roll(dock):
    (gm,) = await dock.seat()
    await dock.server.do("adjust_hp", character="lola", amount=-30)
    await gm.type("/rec ask Perception")
    await gm.until("standin.notified.length || document.querySelector('[data-event=passed_over]')")
    assert [each["character"] for each in await dock.events("prompted") if each["kind"] == "roll"] == ["sam"]


async def test_the_dashboard_opens_in_foundry_s_language(dock):
    (gm,) = await dock.seat(language="es")
    async with gm.page.context.expect_page() as opening:
        await gm.type("/rec panel")
    dashboard = await opening.value
    for _ in range(2):
        await expect(dashboard.get_by_text("Sam").first).to_be_visible()
        assert await dashboard.evaluate("document.documentElement.lang") == "es"
        await dashboard.reload()
