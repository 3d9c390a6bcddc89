"""Harm from the chat, harm that goes unnoticed, and the dice that a player throws on the table."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, SAM, actor_js


async def test_harm_and_formulas_are_typed_in_the_chat_or_in_the_form_that_it_opens(dock):
    gm, ana = await dock.seat(ANA, language="es")
    dock.live.dice.push(40, 2, 41, 3, 4)
    await gm.type("/rec Sam, Lola: DAÑO 2d6 + 1 suerte 1d4")
    await ana.sees_token("sam", "28/30")
    await ana.sees_token("lola", "22/30")
    await expect(ana.events("harmed")).to_contain_text("Daño para Sam y Lola")

    dock.live.dice.push(3, 1)
    await gm.type("/rec Sam: pv -1d6+2")
    await ana.sees_token("sam", "23/30")
    await gm.type("/rec Sam: pv +d4")
    await ana.sees_token("sam", "24/30")

    await gm.type("/rec Lola: daño")
    form = gm.page.locator("#recamara-harm")
    await expect(form.get_by_label("Lola")).to_be_checked()
    await form.locator("[name=damage]").fill("2")
    await form.locator("[type=submit]").click()
    await ana.sees_token("lola", "20/30")


async def test_a_player_types_their_own_luck_check(dock):
    await dock.server.do("configure", settings={"player_dice": True, "ask_luck": True})
    _, ana = await dock.seat(ANA)
    await dock.server.do("adjust_hp", character="sam", amount=-30)
    await ana.page.locator("[data-kind=luck] [name=roll]:visible").first.fill("41")
    await ana.page.keyboard.press("Enter")
    await dock.until(lambda state: state["characters"]["sam"]["wounds"].get("needs_first_aid"))


async def test_a_player_types_their_damage_and_no_dice_are_thrown_for_it(dock):
    await dock.server.do("configure", settings={"player_dice": True})
    _, ana = await dock.seat(ANA)
    await ana.target("lola")
    await ana.open_panel("combat")
    await ana.panel.locator("[name=roll]").fill("21")
    await ana.panel.locator("[name=damage_roll]").fill("5")
    await ana.page.keyboard.press("Enter")
    await ana.sees_token("lola", "23/30")
    await expect(ana.events("wounded")).to_contain_text("Physical dice")
    assert await ana.page.evaluate("game.messages.map(message => message.rolls.length)") == [0]


async def test_s15_a_bar_shows_and_is_edited_as_the_apparent_figure(stage):
    await stage.set(game="sombra", system=True)
    await stage.staff()
    gm, ana = await stage.seat(ANA)
    await ana.sees_token("sam", "30/30")
    await stage.server.do("harm", characters=["sam"], damage="13", text="Curare", unnoticed=True)
    await expect(gm.events("hp_unnoticed")).to_contain_text("Truly at 17 HP")

    await gm.edit_bar("sam", "28")
    await ana.sees_token("sam", "28/30")
    await gm.edit_bar("sam", "-2")
    await ana.sees_token("sam", "26/30")
    await gm.edit(actor_js(SAM), {"system.hp": {"value": 27, "max": 31}})
    await ana.sees_token("sam", "27/31")
    assert (await stage.server.settle())["characters"]["sam"]["wounds"] == {"true_hp": 14}
    haul = await ana.everything()
    assert not (haul.has("true_hp") or haul.has(type="harmed") or "Curare" in haul.text)

    await gm.edit_bar("sam", "13")
    await ana.sees_token("sam", "0/31", "recamara-down")
