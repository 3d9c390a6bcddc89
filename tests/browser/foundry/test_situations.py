"""Situations on tokens, and the keys of a turn."""

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA

HUD = "Cover, posture and vehicle"


@pytest.mark.parametrize("generation", [13, 14])
async def test_a_situation_is_set_from_the_hud_and_shown_on_the_token_unless_it_is_hidden(stage, generation):
    await stage.set(generation)
    await stage.cast()
    gm, ana = await stage.seat(ANA)
    await gm.fight("sam", "thug", "lola")
    await gm.sees_turn(1, "Sam")
    await gm.hud("thug", HUD)
    form = gm.page.locator("#recamara-situation")
    await form.locator("[data-preset=cover_partial]").click()
    await form.get_by_label("Lola").check()
    await form.locator("[type=submit]").click()
    for token in ("thug", "lola"):
        await ana.sees_token(token, "30/30", "recamara-situation-cover_partial")
    await ana.open_panel()
    await expect(ana.panel.locator("[data-target=thug]")).to_contain_text("Partial cover40%")

    await stage.server.do("edit_character", character="thug", changes={"hidden": True})
    await stage.server.do("set_situation", character="thug", presets=["target_vehicle_fast"])
    await stage.server.do("set_situation", character="lola", presets=[])
    await ana.sees_token("lola", "30/30")
    found = await ana.everything()
    assert not found.has(statuses=["recamara-situation-target_vehicle_fast"])
    assert not found.has(situation=["target_vehicle_fast"]) and not found.has(presets=["target_vehicle_fast"])
    assert found.has(statuses=["recamara-situation-cover_partial"])


async def test_keys_shoot_end_the_turn_and_undo_and_the_panel_follows(dock):
    (gm,) = await dock.seat()
    await gm.fight("sam", "thug", "lola")
    await gm.sees_turn(1, "Sam")
    await gm.open_panel()
    await gm.panel.locator("[name=character]").select_option("sam")
    await gm.panel.locator("[data-target=thug]").click()
    await expect(gm.panel.locator(".rc-attack [data-do=shoot]")).to_be_in_viewport(ratio=0.9999)
    dock.live.dice.push(91)
    await gm.page.keyboard.press("Shift+F")
    await expect(gm.events("shot")).to_contain_text(["Sam shoots at Thug"])
    await gm.page.keyboard.press("Shift+N")
    await expect(gm.panel.locator(".rc-header")).to_have_attribute("data-character", "thug")
    await gm.page.keyboard.press("Shift+U")
    await gm.confirm_undo()
    await expect(gm.panel.locator(".rc-header")).to_have_attribute("data-character", "sam")


async def test_keys_spend_no_shot_on_nobody_keep_the_turn_after_a_refusal_and_reach_a_question(dock):
    (gm,) = await dock.seat()
    await gm.fight("sam", "thug")
    await gm.sees_turn(1, "Sam")
    await gm.type("/rec Sam: shoot")
    await expect(gm.page.get_by_text("At whom?")).to_be_visible()
    await gm.open_panel()
    await gm.panel.locator("[name=character]").select_option("sam")
    await gm.panel.locator("[data-wield=colt]").click()
    for key in "Shift+F", "Shift+N":
        await gm.page.keyboard.press(key)
    await expect(gm.panel.get_by_role("alert")).to_contain_text("The turn has not ended")
    assert ((await dock.server.settle())["encounter"]["current"], dock.server.events("shot")) == ("sam", [])

    await dock.server.do("ask_roll", characters=["thug"], trait="luck")
    await expect(gm.page.locator("[data-choice=roll]")).to_be_visible()
    await gm.page.keyboard.press("Shift+P")
    await expect(gm.page.locator("[data-choice=roll]")).to_be_focused()
