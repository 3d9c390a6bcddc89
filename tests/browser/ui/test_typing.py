"""What the editor makes of what is typed: a Sombra skill's level, hit points, sums of money, and keys in a list."""

import pytest
from playwright.async_api import expect

from tests.browser.slow_link import choose_in_turn, unanswered
from tests.browser.ui.test_editor import editing


async def test_a_sombra_skill_keeps_its_level_unless_another_is_typed(stage):
    await stage.set("sombra")
    await stage.put("sam", attributes={"agility": 8}, skills={"Trepar": 13, "Nadar": 10, "Saltar": 11})
    gm = await editing(stage)
    await gm.unfold_all()
    await gm.field("attributes.agility").fill("7")
    await expect(gm.field("level.Trepar")).to_have_value("5")
    await expect(gm.field("skills.Trepar")).to_have_value("12")
    await gm.field("level.Nadar").fill("3")
    await gm.field("skills.Saltar").fill("11")
    await gm.save()
    assert (await stage.character("sam"))["skills"] == {"Trepar": 12, "Nadar": 10, "Saltar": 11}


@pytest.mark.parametrize(("actor", "max_hp", "saved"), [("Actor.a", 10, 24), ("Actor.a", 17, 17), (None, 10, 10)])
async def test_a_new_actors_hit_points_come_from_its_endurance_and_typed_ones_stay(stage, actor, max_hp, saved):
    await stage.set("sombra")
    await stage.put("sam", max_hp=max_hp, attributes={}, skills={}, weapons=[], actor_uuid=actor)
    gm = await editing(stage)
    await gm.field("attributes.Endurance").fill("8")
    await gm.save()
    sam = await stage.character("sam")
    assert (sam["hp"], sam["max_hp"]) == (saved, saved)


async def test_a_signed_sum_moves_the_savings_and_a_debt_that_is_left_alone_stays(stage):
    await stage.set()
    await stage.put("sam", belongings={"savings": 6000, "goods": -300})
    gm = await editing(stage)
    await gm.unfold_all()
    await gm.field("belongings.savings").fill("-20")
    await gm.field("belongings.salary").fill("$14,200.50")
    await expect(gm.editor.locator("label:has([name='belongings.savings'])")).to_contain_text("$5,980")
    await gm.save()
    assert (await stage.character("sam"))["belongings"] == {"savings": 5980, "salary": 14200.5, "goods": -300}


async def test_the_arrows_look_through_a_list_that_acts_and_enter_chooses(stage):
    await stage.set()
    await stage.gm.do("stock_weapons", weapons=[{"name": name, "damage": "1"} for name in ("Axe", "Bat", "Cane")])
    gm = await editing(stage)
    await gm.field("reuse").focus()
    for key in "ArrowDown", "ArrowDown", "c", "ArrowUp":
        await gm.page.keyboard.press(key)
    await expect(gm.editor.locator("[data-row=weapons]")).to_have_count(2)
    await gm.page.keyboard.press("Enter")
    await expect(gm.field("reuse")).to_have_value("")
    await gm.save()
    assert [weapon["name"] for weapon in (await stage.character("sam"))["weapons"]][2:] == ["Bat"]


async def test_the_arrows_change_a_standing_defence_once_on_leaving_its_list(stage):
    await stage.set()
    gm = await stage.open()
    await gm.tab("combat")
    await gm.unfold_all()
    await gm.field("defence").focus()
    for key in "ArrowDown", "ArrowDown", "Tab":
        await gm.redraw()
        await gm.page.keyboard.press(key)
    assert (await stage.event("character_saved", 4))["changes"] == [{"field": "defence", "after": "parry"}]


@pytest.mark.parametrize("back", ["ArrowUp", "Escape"])
async def test_only_looking_through_the_defences_saves_nothing_and_shows_what_changed_meanwhile(stage, back):
    await stage.set()
    gm = await stage.open()
    await gm.field("character").select_option("sam")
    await gm.tab("combat")
    await gm.unfold_all()
    await gm.field("defence").press("ArrowDown")
    await stage.gm.do("edit_character", character="sam", changes={"defence": "parry", "defence_trait": "fighting"})
    await gm.settle()
    await gm.redraw()
    for key in back, "Tab":
        await gm.page.keyboard.press(key)
    await gm.settle()
    sam = await stage.character("sam")
    assert (sam.get("defence"), sam.get("defence_trait")) == ("parry", "fighting")
    await expect(gm.field("defence")).to_have_value("parry")


async def test_a_defence_that_was_looked_at_is_not_saved_when_another_character_is_shown(stage):
    await stage.set()
    gm = await stage.open()
    await gm.tab("combat")
    await gm.unfold_all()
    await gm.field("defence").press("ArrowDown")
    await gm.field("character").select_option("wilmer")
    await expect(gm.field("character")).to_have_value("wilmer")
    await gm.redraw()
    await gm.page.keyboard.press("Tab")
    await gm.settle()
    assert await stage.count("character_saved") == 3
    await expect(gm.field("defence")).to_have_value("")


@pytest.mark.parametrize("choices", [("dodge", ""), ("dodge", "parry", "dodge")])
async def test_the_last_defence_chosen_wins_however_slow_the_server(stage, choices):
    await stage.set()
    gm = await stage.open()
    await gm.field("character").select_option("sam")
    await gm.tab("combat")
    await gm.unfold_all()
    async with unanswered(gm.page):
        await choose_in_turn(gm.field("defence"), *choices)
    await stage.event("character_saved", 3 + len(choices))
    assert ((await stage.character("sam")).get("defence") or "") == choices[-1]
    await expect(gm.panel.locator(".rc-sending")).to_have_count(0)
    await stage.gm.do("edit_character", character="sam", changes={"defence": "parry"})
    await expect(gm.field("defence")).to_have_value("parry")


async def test_a_box_that_is_ticked_and_unticked_before_the_server_answers_ends_unticked(stage):
    await stage.set()
    gm = await stage.open()
    await gm.field("character").select_option("sam")
    await gm.tab("sheet")
    await gm.unfold("wounds")
    async with unanswered(gm.page):
        for _ in range(2):
            await gm.field("unconscious").click()
            await gm.redraw()
    await expect(gm.panel.locator(".rc-sending")).to_have_count(0)
    assert not (await stage.character("sam")).get("wounds", {}).get("unconscious")
    await expect(gm.field("unconscious")).not_to_be_checked()


async def test_a_stock_counter_reads_in_each_language_and_keeps_its_name(stage):
    await stage.set(players_edit=True)
    await stage.put("sam", owners=["ana"], dossier={"counters": {"Atención policial": 2, "Deudas": 1}})
    ana = await stage.open("ana")
    await ana.panel.get_by_label("Raise Police attention").click()
    await expect(ana.card("character_saved")).to_contain_text("Police attention: 2 → 3")
    await ana.button("edit").first.click()
    await ana.unfold_all()
    await expect(ana.field("counter").first).to_have_value("Police attention")
    await ana.field("score", ana.editor.locator("[data-row=counters]").last).fill("5")
    await ana.save()
    assert (await stage.character("sam"))["dossier"]["counters"] == {"Atención policial": 3, "Deudas": 5}
