"""Harm from the chat, and the dice that a player throws on the table."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA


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
