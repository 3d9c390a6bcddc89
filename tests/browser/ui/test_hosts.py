"""What the page around the panel can ask of it."""

import pytest
from playwright.async_api import expect


async def test_pinned_panels_keep_to_their_own_character_and_never_show_another(stage):
    await stage.set()
    gm = await stage.open()
    await gm.remount({"character": "effie"}, {"character": "wilmer"})
    await expect(gm.panel.locator(".rc-name")).to_have_text(["Effie", "Wilmer"])
    await gm.panel.last.locator("[data-trait=luck]").click()
    assert (await stage.roll())["character"] == "wilmer"
    await stage.gm.do("delete_character", character="effie")
    await expect(gm.panel.first).to_have_text("This character is not at the table, or is not yours to play.")


@pytest.mark.parametrize(("game", "skill"), [("hardboiled", "Shooting60"), ("sombra", "Pistola18")])
async def test_a_stored_copy_can_be_read_and_nothing_in_it_pressed(stage, game, skill):
    await stage.set(game, players_edit=True, player_dice=True)
    await stage.gm.do("put_clue", clue={"id": "ash", "text": "Cigar ash."})
    await stage.gm.do("give_clue", character="sam", clue="ash")
    await stage.gm.do("start_encounter", characters=["sam"])
    await stage.gm.do("ask_roll", characters=["sam"], trait="shooting" if game == "hardboiled" else "Pistola")
    ana = await stage.open("ana")
    await ana.remount({"readOnly": True, "character": "sam"})
    await expect(ana.panel.get_by_role("tab")).to_have_text(["Sheet", "Combat", "Clues"])
    for tab, text in (("sheet", skill), ("combat", "Colt"), ("clues", "Cigar ash.")):
        await ana.tab(tab)
        await expect(ana.panel).to_contain_text(text)
        await expect(
            ana.panel.locator(
                "button:not([role=tab], [data-sheet=about], [data-sheet=print]), input, select, .rc-odds, .rc-prompt"
            )
        ).to_have_count(0)


async def test_an_attack_on_what_the_map_bars_is_refused_unless_a_target_is_picked_by_hand(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.tab("combat")
    await ana.map(obstacle="That token has no character.")
    await ana.button("shoot").click()
    await expect(ana.alert).to_contain_text("That token has no character.")
    await ana.field("target").select_option("wilmer")
    await ana.button("shoot").click()
    assert (await stage.event("shot"))["target"] == "wilmer"
    assert await stage.count("shot") == 1


async def test_a_pinned_blank_sheet_opens_in_the_editor_without_what_the_host_manages(stage):
    await stage.set()
    await stage.gm.do("put_character", character={"id": "new", "name": "Nuevo", "max_hp": 1})
    gm = await stage.open()
    await gm.remount({"character": "new", "managed": ["owners"]})
    await expect(gm.field("hidden")).to_be_visible()
    await expect(gm.field("new_owner")).to_have_count(0)
    await gm.button("cancel").click()
    await gm.button("fill_in").click()
    await gm.field("max_hp").fill("48")
    await gm.field("attributes.vigor").fill("55")
    await gm.save()
    await expect(gm.panel.locator(".rc-hp")).to_have_text("48/48 HP")
    await expect(gm.trait("vigor")).to_have_text("Vigor55")
