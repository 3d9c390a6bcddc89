"""The combat tab."""

import pytest
from playwright.async_api import expect

from tests.browser.ui.stage import TOMMY


@pytest.mark.parametrize(("game", "faces", "damage"), [("hardboiled", [21, 4], 6), ("sombra", [3, 5, 1], 8)])
async def test_a_shot_at_a_targeted_token_is_one_click(stage, game, faces, damage):
    await stage.set(game)
    ana = await stage.open("ana")
    await ana.map(targets=["wilmer"], measure={"distance": 18.5, "inSight": True, "bystanders": ["effie"]})
    stage.dice.push(*faces)
    await ana.button("shoot").click()
    await expect(ana.card("shot")).to_contain_text("Sam shoots at WilmerColt · 18.5 m")
    await expect(ana.card("shot")).to_contain_text(f"Wilmer takes {damage} damage")


@pytest.mark.parametrize(("game", "miss"), [("hardboiled", [78]), ("sombra", [9, 8, 7])])
async def test_only_the_gm_sees_the_click_coming(stage, game, miss):
    await stage.set(game)
    ana, gm = await stage.open("ana"), await stage.open()
    for screen in (ana, gm):
        await screen.tab("combat")
    await expect(gm.attack).to_contain_text("21% to run dry")
    await expect(ana.attack).to_contain_text("to succeed")
    before = await ana.panel.inner_html()
    stage.dice.push(*miss)
    await ana.button("shoot").click()
    await expect(gm.weapon("colt")).to_contain_text("Empty, and they don't know")
    await expect(gm.attack).to_contain_text("It will click")
    await expect(gm.card("shot").locator(".rc-private")).to_contain_text("Marks: 1 of 1")
    await ana.settle()
    assert await ana.panel.inner_html() == before
    await expect(ana.card("shot").locator(".rc-private")).to_have_count(0)

    await ana.button("shoot").click()
    await expect(ana.card("clicked")).to_contain_text("Click!")
    await expect(ana.weapon("colt")).to_contain_text("Empty")
    await ana.button("reload").click()
    await expect(ana.weapon("colt")).not_to_contain_text("Empty")


async def test_with_no_map_everything_is_typed_or_picked(stage):
    await stage.set(extras=["bursts"])
    await stage.put("sam", owners=["ana"], weapons=[TOMMY])
    ana = await stage.open("ana", "es")
    await ana.tab("combat")
    await ana.button("aim").click()
    await expect(ana.alert).to_contain_text("elige un objetivo")
    await ana.field("target").select_option("wilmer")
    await ana.button("aim").click()
    await expect(ana.panel).to_contain_text("Apunta a Wilmer")
    await ana.field("distance").fill("1.500")
    await ana.button("shoot").click()
    await expect(ana.alert).to_contain_text("Distancia (m): No queda claro si «1.500»")
    await ana.field("distance").fill("30,5")
    await ana.field("burst_tommy").select_option("short")
    await ana.unfold("attack")
    await stage.gm.do("set_situation", character="wilmer", presets=["cover_partial"])
    await ana.field("preset_shooter_telescopic_sight").check()
    await expect(ana.attack).to_contain_text("Disparar ≤ 60")
    await expect(ana.attack).to_contain_text("Mira telescópica +10")
    stage.dice.push(91, 91)
    await ana.button("shoot").click()
    lasting = {"cover_partial": -20, "shooter_telescopic_sight": 10, "burst_short": 10}
    assert (await stage.roll())["modifiers"] == lasting | {"range_double": -10, "aim": 10}
    await ana.field("band").select_option("point_blank")
    await ana.button("shoot").click()
    assert (await stage.roll(2))["modifiers"] == lasting | {"range_point_blank": 10}


async def test_the_map_can_be_overridden_until_the_target_changes(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.map(targets=["wilmer"], measure={"distance": 70, "inSight": False})
    await ana.button("shoot").click()
    await expect(ana.alert).to_have_text("Sam: The target is out of range for Colt.×")
    await ana.field("distance").fill("10")
    await expect(ana.attack).to_contain_text("The target is not in sight.")
    await ana.unfold("attack")
    await ana.field("in_sight").check()
    stage.dice.push(91)
    await ana.button("shoot").click()
    assert (await stage.event("shot"))["distance"] == 10
    await ana.button("measure").click()
    await expect(ana.field("distance")).to_have_value("70")
    await ana.field("distance").fill("10")
    await ana.map(targets=["effie"], measure={"distance": 4})
    await expect(ana.field("distance")).to_have_value("4")


async def test_the_gm_says_whom_a_stray_or_a_spread_hits(stage):
    await stage.set()
    ana, gm = await stage.open("ana"), await stage.open()
    await ana.map(targets=["wilmer"], measure={"bystanders": ["effie"]})
    stage.dice.push(91, 1, 21, 2)
    await ana.button("shoot").click()
    await expect(ana.prompt("stray")).to_contain_text("Waiting for the GM")
    await gm.choice("stray", "hit").click()
    await expect(ana.card("wounded")).to_contain_text("Effie takes 3 damage")
    await ana.map(targets=["effie", "wilmer"])
    await ana.button("shoot").click()
    await expect(gm.choice("spread", "hit")).to_be_disabled()
    await gm.prompt("spread").get_by_label("Wilmer").check()
    await gm.choice("spread", "hit").click()
    await expect(ana.card("wounded")).to_contain_text("Wilmer takes 4 damage")
    assert await stage.count("wounded") == 2


@pytest.mark.parametrize(("game", "faces"), [("hardboiled", [30, 90]), ("sombra", [4, 5, 2, 6, 7, 9])])
async def test_a_manoeuvre_waits_for_the_defence(stage, game, faces):
    await stage.set(game)
    ana, beto = await stage.open("ana"), await stage.open("beto")
    await ana.map(targets=["effie"])
    await ana.wield()
    await ana.field("manoeuvre").select_option("disarm")
    await ana.panel.get_by_role("button", name="Disarm").click()
    await expect(beto.prompt("defence")).to_contain_text("Sam attacks Effie")
    await expect(beto.page.locator(".rc-die")).to_have_count(0)
    stage.dice.push(*faces)
    await beto.choice("defence", "parry").click()
    await expect(ana.card("struck")).to_contain_text("Sam's manoeuvre on Effie works")
    await beto.tab("combat")
    await beto.button("pick_up_weapon", beto.weapon("colt")).click()
    await expect(beto.button("shoot")).to_be_visible()


async def test_a_standing_defence_is_not_asked_for(stage):
    await stage.set()
    ana, gm = await stage.open("ana"), await stage.open()
    await gm.field("character").select_option("wilmer")
    await gm.tab("combat")
    await gm.field("defence").select_option("none")
    await stage.event("character_saved", 4)
    await ana.map(targets=["wilmer"])
    stage.dice.push(30, 2)
    await ana.wield("knife")
    await ana.button("strike").click()
    await expect(ana.card("struck")).to_contain_text("Navaja · Undefended")
    await gm.field("defence").select_option("")
    await stage.event("character_saved", 5)
    assert "defence" not in await stage.character("wilmer")


async def test_weapons_are_thrown_dropped_and_handed_over(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.map(targets=["wilmer"])
    knife = ana.weapon("knife")
    await ana.unfold("weapon", knife)
    await ana.button("shoot", knife).click()
    assert (await stage.event("shot"))["weapon"] == "knife"
    await ana.button("drop_weapon", knife).click()
    await ana.button("pick_up_weapon", knife).click()
    await ana.field("receiver_knife").select_option("effie")
    await ana.button("move_weapon", knife).click()
    await expect(knife).to_have_count(0)
    await stage.gm.settle()
    assert [event["how"] for event in stage.gm.events("weapon_moved")] == ["dropped", "picked_up", "given"]


async def test_the_gm_keeps_the_count_by_hand(stage):
    await stage.set()
    await stage.put("sam", owners=["ana"], weapons=[TOMMY])
    gm = await stage.open(language="es")
    await gm.tab("combat")
    await gm.unfold("weapon")
    await gm.field("marks_tommy").fill("1")
    await gm.field("marks_tommy").press("Enter")
    await expect(gm.panel.get_by_role("img")).to_have_accessible_name("Marcas: 1 de 2")
    await gm.field("last_magazine").click()
    await expect(gm.weapon("tommy")).to_contain_text("Último cargador, sin anunciar")
    await gm.button("announce_last_magazine").click()
    await expect(gm.card("last_magazine")).to_contain_text("¡Último cargador!")
    await gm.field("dry").click()
    await expect(gm.weapon("tommy")).to_contain_text("Vacía, y no lo sabe")
    await gm.button("resupply").click()
    await expect(gm.field("marks_tommy")).to_have_value("0")
    await expect(gm.field("dry")).not_to_be_checked()
    await stage.gm.do("configure", settings={"ammo": "counted"})
    await gm.field("rounds_tommy").fill("12")
    await gm.button("set_counter").click()
    await expect(gm.weapon("tommy")).to_contain_text("Balas: 12/30")


async def test_a_turn_counts_its_actions_and_only_the_gm_can_force_more(stage):
    await stage.set()
    ana, gm = await stage.open("ana"), await stage.open()
    await stage.gm.do("start_encounter", characters=["sam", "wilmer"])
    turn = ana.panel.locator(".rc-turn")
    await expect(turn).to_contain_text("Your turn!2 actions left")
    stage.dice.push(91, 91)
    await ana.panel.locator("[data-target]").click()
    await ana.button("shoot").click()
    await expect(turn).to_contain_text("1 simple action left")
    await ana.settle()
    await ana.button("shoot").click()
    await expect(ana.alert).to_contain_text("no action left")
    await expect(ana.button("force")).to_have_count(0)
    await gm.panel.locator("[data-target]").click()
    await gm.button("shoot").click()
    await gm.button("force").click()
    await expect(ana.card("shot")).to_contain_text("Forced by the GM")
    await ana.button("next_turn").click()
    await expect(turn).to_contain_text("Wilmer's turn")
    await expect(ana.button("next_turn")).to_have_count(0)


@pytest.mark.parametrize("by", ["hand", "map"])
async def test_a_new_target_is_a_clean_slate(stage, by):
    await stage.set()
    ana = await stage.open("ana")
    await ana.tab("combat")

    async def aim_at(target):
        await (ana.field("target").select_option(target) if by == "hand" else ana.map(targets=[target]))

    await aim_at("wilmer")
    await ana.unfold("attack")
    await ana.field("distance").fill("40")
    await ana.field("preset_once").select_option("cover_total")
    await ana.field("preset_shooter_called_shot").check()
    await aim_at("effie")
    await ana.button("shoot").click()
    assert (await stage.roll())["modifiers"] == {}


async def test_a_typed_distance_lasts_until_the_measured_one_changes(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.map(targets=["wilmer"], measure={"distance": 12})
    await ana.field("distance").fill("40")
    await ana.map(measure={"distance": 12, "bystanders": ["effie"]})
    await expect(ana.field("distance")).to_have_value("40")
    await ana.map(measure={"distance": 2})
    await expect(ana.field("distance")).to_have_value("2")


async def test_ending_a_turn_brings_up_whoever_is_next(stage):
    await stage.set()
    await stage.gm.do("start_encounter", characters=["sam", "wilmer"])
    first, second = (await stage.gm.settle())["encounter"]["order"]
    gm = await stage.open()
    await gm.field("character").select_option(first)
    await gm.button("next_turn").click()
    await expect(gm.field("character")).to_have_value(second)


async def test_a_refusal_does_not_outlast_the_turn_that_it_was_made_in(stage):
    await stage.set()
    await stage.put("wilmer", attributes={"dexterity": 99})
    await stage.gm.do("start_encounter", characters=["sam", "wilmer"])
    ana = await stage.open("ana")
    await ana.panel.locator("[data-target]").click()
    await ana.button("shoot").click()
    await expect(ana.alert).to_contain_text("It is not their turn")
    await stage.gm.do("next_turn")
    await expect(ana.panel).to_contain_text("Your turn!")
    await expect(ana.alert).to_have_count(0)


async def test_more_marks_than_a_gun_can_take_are_refused(stage):
    await stage.set()
    gm = await stage.open()
    await gm.page.evaluate("stage.panel.goTo('combat', 'marks_colt')")
    await expect(gm.field("marks_colt")).to_be_focused()
    await gm.field("marks_colt").fill("7")
    await gm.button("set_counter").click()
    await expect(gm.alert).to_contain_text("Marks: It cannot be more than 1.")
