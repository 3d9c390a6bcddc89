"""Harm, wounds by a formula and on a body, and the dice that are thrown on the table."""

import pytest
from playwright.async_api import expect


async def test_harm_from_the_panel_keeps_what_was_typed_until_it_is_right(stage):
    await stage.set(player_dice=True)
    gm = await stage.open(width=390)
    await gm.button("harm").click()
    form = gm.panel.locator(".rc-form")
    await form.get_by_label("Wilmer").check()
    await gm.field("damage").fill("3d")
    await gm.field("text").fill("Dynamite")
    await gm.field("resist").select_option(label="Luck")
    await gm.field("resisted_damage").fill("1d4")
    await gm.field("roll_sam").fill("40")
    await form.locator("[type=submit]").click()
    await expect(form.get_by_role("alert")).to_contain_text("not a valid damage formula")
    assert (await gm.violations(), await gm.overflowing()) == ([], [])

    stage.dice.push(2, 41, 3, 4)
    await gm.field("damage").fill("2d6")
    await gm.page.keyboard.press("Enter")
    await expect(gm.card("harmed")).to_contain_text("Harm for Sam and Wilmer")
    assert [(await stage.character(each))["hp"] for each in ("sam", "effie", "wilmer")] == [18, 20, 13]


async def test_wound_and_heal_take_a_formula_and_a_wound_the_luck_dice(stage):
    await stage.set(player_dice=True)
    gm = await stage.open()
    stage.dice.push(5, 6, 4, 2)
    await gm.field("amount").fill("2d6 + 10")
    await gm.field("luck_roll").fill("07")
    await gm.panel.locator("[data-adjust=wound]").click()
    await expect(gm.card("hp_adjusted")).to_contain_text("2d6: 5, 6")
    assert (await stage.roll()).items() >= {"purpose": "luck", "faces": [7], "supplied": True}.items()
    await gm.field("amount").fill("D4")
    await gm.panel.locator("[data-adjust=heal]").click()
    assert (await stage.event("hp_adjusted", 2))["hp"] == 1


async def test_a_player_types_their_luck_and_their_help_and_enter_sends_it(stage):
    await stage.set(player_dice=True, ask_luck=True)
    ana = await stage.open("ana")
    await stage.gm.do("group_check", character="wilmer", trait="driving", helpers=[{"character": "sam"}], roll=[50])
    await ana.field("roll", ana.prompt("help")).fill("12")
    await ana.page.keyboard.press("Enter")
    assert (await stage.roll()).items() >= {"purpose": "help", "faces": [12], "supplied": True}.items()

    await stage.gm.do("adjust_hp", character="sam", amount=-20)
    await expect(ana.prompt("luck")).to_contain_text("40%")
    await ana.field("roll", ana.prompt("luck")).fill("41")
    await ana.page.keyboard.press("Enter")
    await expect(ana.panel).to_contain_text("Needs first aid now")


async def test_the_gm_types_the_damage_of_a_stray_bullet(stage):
    await stage.set(player_dice=True)
    await stage.gm.do("shoot", character="sam", weapon="colt", target="wilmer", bystanders=["effie"], roll=[70])
    gm = await stage.open()
    await gm.field("damage_effie").fill("7")
    await gm.choice("stray", "hit").click()
    await expect(gm.prompt("stray").get_by_role("alert")).to_contain_text("one face for each die")
    await gm.field("damage_effie").fill("5")
    await gm.choice("stray", "hit").click()
    await expect(gm.card("wounded")).to_contain_text("Effie takes 7 damage")


async def test_a_player_types_the_damage_beside_the_shot_and_enter_fires(stage):
    await stage.set(player_dice=True)
    ana = await stage.open("ana", width=390)
    await ana.tab("combat")
    await ana.field("target").select_option("wilmer")
    await ana.field("roll").fill("21")
    await ana.field("damage_roll").fill("5")
    assert await ana.overflowing() == []
    await ana.page.keyboard.press("Enter")
    assert (await stage.event("wounded")).items() >= {"amount": 7, "supplied": True}.items()
    await expect(ana.field("damage_roll")).to_have_value("")


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_a_wounded_body_and_its_cards_are_accessible_and_fit_a_phone(stage, theme):
    await stage.set("sombra", extras=["located_wounds"], ammo="off")
    await stage.put("sam", owners=["ana"], max_hp=60, attributes={"Resistencia": 3})
    gm = await stage.open(language="es", theme=theme, width=390)
    for roll in ([1, 2, 8], [2, 3, 10], [4, 5, 1]):
        await stage.gm.do("shoot", character="wilmer", weapon="colt", target="sam", roll=roll)
    await stage.gm.do("advance_clock", minutes=1)
    await stage.gm.do("treat_wound", character="sam", wound=2)
    await stage.gm.do("adjust_hp", character="sam", amount=-5, unnoticed=True)
    await stage.gm.do("reveal_harm", character="sam")
    await stage.gm.do("adjust_hp", character="sam", amount=-6, unnoticed=True)
    for event, said in {
        "wound_taken": "Sam tiene una herida grave",
        "bled": "Sam pierde 4 PV por la hemorragia",
        "wound_treated": "Una herida de Sam deja de sangrar",
        "harm_noticed": "Sam está peor de lo que parecía",
        "hp_unnoticed": "En realidad, 28 PV",
    }.items():
        await expect(gm.card(event)).to_contain_text(said)
    await expect(gm.panel.locator(".rc-wound strong")).to_have_text(
        ["Piernas: superficial", "Cabeza: leve", "Pecho: grave"]
    )
    assert (await gm.violations(), await gm.overflowing()) == ([], [])
