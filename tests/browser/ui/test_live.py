"""The panel while the table, or the link, changes under it."""

from playwright.async_api import expect


async def test_updates_keep_the_focus_the_caret_and_what_was_typed(stage):
    await stage.set()
    await stage.gm.do("ask_roll", characters=["sam"], trait="luck")
    ana = await stage.open("ana")
    await ana.unfold("answer")
    await ana.field("modifier", ana.prompt("roll")).fill("-5")
    await ana.tab("clues")
    await ana.field("text").fill("under the rug")
    await ana.page.keyboard.press("Home")

    await stage.gm.do("adjust_hp", character="sam", amount=-11)
    await stage.gm.do("start_encounter", characters=["wilmer", "sam"])
    await stage.gm.do("strike", character="wilmer", target="sam")
    await expect(ana.prompt("defence")).to_be_attached()
    await ana.page.keyboard.type("look ")
    await expect(ana.field("text")).to_have_value("look under the rug")
    await expect(ana.field("modifier", ana.prompt("roll"))).to_have_value("-5")
    await expect(ana.field("modifier", ana.prompt("roll"))).to_be_visible()


async def test_each_character_keeps_their_own_forms(stage):
    await stage.set()
    gm = await stage.open()
    await gm.tab("combat")
    await gm.field("distance").fill("12")
    await gm.field("character").select_option("wilmer")
    await expect(gm.field("distance")).to_have_value("")
    await gm.tab("sheet")
    await gm.field("character").select_option("sam")
    await gm.panel.get_by_role("tab", name="Sheet").press("ArrowRight")
    await expect(gm.panel.get_by_role("tab", name="Combat")).to_be_focused()
    await expect(gm.field("distance")).to_have_value("12")


async def test_the_lists_follow_a_new_name_and_a_new_score(stage):
    await stage.set()
    gm = await stage.open()
    await gm.unfold("roll")
    await gm.field("opponent").select_option("wilmer")
    await stage.put("wilmer", name="Cook")
    await expect(gm.field("opponent").locator(":checked")).to_have_text("Cook")
    await expect(gm.field("character").locator("[value=wilmer]")).to_have_text("Cook")
    await stage.put("sam", skills={"shooting": 61, "driving": 35})
    await expect(gm.trait("shooting").locator("strong")).to_have_text("61")
    await stage.put("sam", skills={"shooting": 62, "driving": 35})
    await expect(gm.trait("shooting").locator("strong")).to_have_text("62")


async def test_a_trait_rolls_against_someone_who_came_after_it_was_drawn(stage):
    await stage.set()
    gm = await stage.open()
    await gm.unfold("roll")
    await stage.put("cairo")
    await gm.field("opponent").select_option("cairo")
    await gm.trait("shooting").locator("strong").click()
    assert {(await stage.roll(count))["character"] for count in (1, 2)} == {"sam", "cairo"}


async def test_a_target_that_leaves_the_table_is_not_swapped_for_another(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.tab("combat")
    await ana.field("target").select_option("wilmer")
    await stage.gm.do("delete_character", character="wilmer")
    await expect(ana.field("target")).to_have_value("")
    await ana.wield("knife")
    await ana.button("strike").click()
    await expect(ana.alert).to_contain_text("Choose a target first")


async def test_a_restart_is_shown_and_what_was_missed_comes_once(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.tab("clues")
    await ana.field("text").fill("the desk")
    port = stage.live.port
    await stage.live.stop()
    await expect(ana.panel.get_by_role("status")).to_contain_text("Offline")

    # On another port, the table moves on where the page cannot hear it.
    stage.live.port = 0
    await stage.live.start()
    await (await stage.table.connect()).do("adjust_hp", character="sam", amount=-3)
    stage.live.port = port
    await stage.live.restart()
    await expect(ana.panel.locator(".rc-hp")).to_have_text("17/20 HP")
    await ana.button("search").click()
    await expect(ana.card("searched")).to_contain_text("the desk")
    await expect(ana.page.locator("[data-event=hp_adjusted]")).to_have_count(1)
    await expect(ana.panel.get_by_role("status")).to_have_count(0)


async def test_a_wrong_token_is_explained(stage):
    await stage.set()
    stranger = await stage.open(language="es", token="wrong")
    await expect(stranger.panel).to_have_text("Este enlace no es válido o se ha revocado. Hace falta uno nuevo.")


async def test_the_panel_is_not_redrawn_while_nothing_changes(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.unfold("roll")
    await expect(ana.panel.locator(".rc-odds")).to_contain_text("50% to succeed")
    redraws = await ana.page.evaluate("stage.facts.redraws")
    await ana.settle()
    assert await ana.page.evaluate("stage.facts.redraws") == redraws
