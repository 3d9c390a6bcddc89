"""The sheet editor, in its place in the panel."""

import pytest
from playwright.async_api import expect


async def editing(stage, user=None, **options):
    screen = await stage.open(user, **options)
    await screen.button("edit").click()
    return screen


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_it_fits_a_phone_and_saving_it_untouched_changes_nothing(stage, game, language):
    await stage.set(game)
    gm = await editing(stage, language=language, width=390)
    await expect(gm.panel.locator("label:has([name=owners])")).to_have_text(["Ana", "Beto"])
    assert await gm.overflowing() == []
    assert await gm.violations() == []
    await gm.save()
    assert await stage.count("character_saved") == 3


async def test_a_new_maximum_leaves_a_players_hit_points_and_the_gms_fields_alone(stage):
    await stage.set(players_edit=True)
    await stage.gm.do("adjust_hp", character="sam", amount=-2)
    ana = await editing(stage, "ana")
    await expect(ana.panel.locator("[name=hp], [name=hidden], [name=owners]")).to_have_count(0)
    await ana.field("max_hp").fill("24")
    await ana.save()
    await expect(ana.panel.locator(".rc-hp")).to_have_text("18/24 HP")


async def test_what_is_typed_waits_while_another_character_is_shown(stage):
    await stage.set()
    gm = await editing(stage)
    await gm.field("notes").fill("Owes Gutman.")
    await gm.field("character").select_option("wilmer")
    await gm.trait("luck").click()
    await gm.field("character").select_option("sam")
    await gm.save()
    assert (await stage.character("sam"))["notes"] == "Owes Gutman."


async def test_a_formula_is_shown_in_the_readers_language_and_not_rewritten(stage):
    await stage.set("sombra")
    gm = await editing(stage, language="es")
    await expect(gm.field("damage")).to_have_value("dado mayor+dado menor")
    await gm.field("capacity").fill("8")
    await gm.save()
    [colt] = (await stage.character("sam"))["weapons"]
    assert (colt["damage"], colt["capacity"]) == ("high+low", 8)
    await gm.tab("combat")
    await expect(gm.weapon("colt")).to_contain_text("dado mayor+dado menor")


async def test_a_range_in_feet_is_read_and_a_formula_that_cannot_hurt_is_pointed_out_as_it_is_typed(stage):
    await stage.set()
    gm = await editing(stage)
    await gm.field("range").first.fill("50 ft")
    await gm.field("damage").first.fill("1-3d6")
    await expect(gm.editor.locator("[data-row=weapons]").first).to_contain_text("never above 0")
    await gm.field("damage").first.fill("1d6 + -1")
    await gm.save()
    assert (await stage.character("sam"))["weapons"][0]["range"] == 15.24
