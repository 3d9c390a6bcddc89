"""A whole fight by clicking, from pasting the link to ending the combat."""

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, GM


@pytest.mark.parametrize("generation", [13, 14])
async def test_a_whole_fight(stage, generation):
    await stage.set(generation)
    everyone = gm, ana, beto = [await stage.enter(user) for user in (GM, ANA, BETO)]
    dice = stage.live.dice

    await gm.paste(f"  «{stage.table.link}». ")
    await expect(gm.table).to_contain_text("Give each actor a character")
    for name in ("Sam", "Lola"):
        row = gm.table.locator(".recamara-actors li", has_text=name)
        await row.get_by_text("Create character").click()
        await row.get_by_text("Unlink").wait_for()
    await gm.close(gm.table)

    await gm.fight("lola", "thug", "sam")
    for person in everyone:
        await person.sees_order("Sam", "Thug", "Lola")
        await person.sees_turn(1, "Sam")

    # Four squares of 5 ft are 6.1 m, which is within the basic range.
    await ana.target("thug")
    await ana.page.keyboard.press("k")
    await expect(ana.panel.locator("[name=distance]")).to_have_value("6.1")
    await ana.do("aim")
    await expect(ana.panel.locator(".rc-attack")).to_contain_text("70%")
    dice.push(41, 6)
    await ana.do("shoot")
    await expect(beto.events("wounded")).to_contain_text(["Thug takes 8 damage"])
    await ana.do("shoot")
    await expect(ana.panel.get_by_role("alert")).to_contain_text("no action left")
    await ana.press("End Turn")

    await gm.sees_turn(1, "Thug")
    await gm.hud("thug", "Recámara sheet")
    await gm.target("lola")
    await gm.panel.get_by_role("button", name="Unarmed", exact=True).click()
    await gm.do("strike")
    dice.push(30, 90)
    await beto.prompts.locator("[data-choice=dodge]").click()
    await expect(ana.events("struck")).to_contain_text(["Thug hits Lola"])
    for person in everyone:
        await person.sees_token("lola", "25/30")
    await gm.press("Next Turn")

    await beto.sees_turn(1, "Lola")
    await beto.target("thug")
    await beto.page.locator("#scene-controls button").click()
    dice.push(12, 6)
    await beto.do("shoot")
    await ana.sees_token("thug", "30/30", "recamara-seriously_wounded")
    await beto.do("next_turn")

    await ana.sees_turn(2, "Sam")
    dice.push(21, 1)
    await ana.do("shoot")
    await expect(gm.events("wounded").last).to_contain_text("11 HP")
    await gm.combatant("Thug").get_by_label("Defeated").click()
    await expect(beto.tracker.locator(".defeated .name")).to_have_text("Thug")

    await gm.press("End Combat")
    for person in everyone:
        await expect(person.tracker).to_be_empty()
        await expect(person.events("encounter_ended")).to_have_count(1)
    state = await stage.server.settle()
    assert state["encounter"] is None
    cast = {each["name"]: (each["hp"], each["condition"]) for each in state["characters"].values()}
    assert cast == {"Sam": (30, "fine"), "Lola": (25, "fine"), "Thug": (11, "dead")}


async def test_a_check_and_a_gunfight_with_no_scene(stage):
    await stage.set(scene=False)
    gm, ana = await stage.seat(ANA)
    await gm.open_table()
    for name in ("Sam", "Thug"):
        row = gm.table.locator(".recamara-actors li", has_text=name)
        await row.get_by_text("Create character").click()
        await row.get_by_text("Unlink").wait_for()
    await gm.close(gm.table)

    await ana.open_panel()
    stage.live.dice.push(33)
    await ana.panel.locator("[data-trait=perception]").click()
    await expect(gm.events("rolled")).to_contain_text(["Needs 55 or less"])

    await gm.type("/rec Sam, Thug: fight")
    await ana.sees_order("Sam", "Thug")
    await ana.panel.locator("[data-tab=combat]").click()
    await ana.panel.locator("[data-target]", has_text="Thug").click()
    await ana.panel.locator("[data-fold=aim] summary").click()
    await ana.panel.locator("[name=distance]").fill("22,5")
    stage.live.dice.push(11, 1)
    await ana.do("shoot")
    await ana.do("next_turn")
    await gm.sees_turn(1, "Thug")
    await gm.press("Next Turn")
    await ana.sees_turn(2, "Sam")
    await ana.panel.locator("[name=band]").select_option("triple")
    stage.live.dice.push(12, 1)
    await ana.do("shoot")
    await stage.has_hp(stage.named("Thug")["id"], 24)
    assert [roll["target"] for roll in await stage.events("rolled")] == [55, 50, 40]
    await gm.press("End Combat")
    await expect(ana.tracker).to_be_empty()
