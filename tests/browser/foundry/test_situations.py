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
    await expect(gm.panel.locator(".rc-attack [data-do=shoot]")).to_be_in_viewport(ratio=1)
    dock.live.dice.push(91)
    await gm.page.keyboard.press("Shift+F")
    await expect(gm.events("shot")).to_contain_text(["Sam shoots at Thug"])
    await gm.page.keyboard.press("Shift+N")
    await expect(gm.panel.locator(".rc-header")).to_have_attribute("data-character", "thug")
    await gm.page.keyboard.press("Shift+U")
    await gm.confirm_undo()
    await expect(gm.panel.locator(".rc-header")).to_have_attribute("data-character", "sam")
