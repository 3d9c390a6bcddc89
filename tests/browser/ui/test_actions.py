"""The actions tab, and the GM's hand on wounds."""

from playwright.async_api import expect


async def test_an_action_needs_only_its_cost_and_may_have_a_name(stage):
    await stage.set()
    gm = await stage.open(language="es")
    await gm.tab("actions")
    await gm.field("text").fill("¡Quieto ahí!")
    await expect(gm.panel.locator("[data-act]:visible")).to_have_text(["Acción simple", "Acción compleja"])
    await gm.unfold("named")
    await gm.panel.get_by_role("button", name="Hablar").click()
    await expect(gm.card("acted")).to_have_text("Sam: HablarAcción simple¡Quieto ahí!")
    await gm.field("text").fill("Vuelca la mesa")
    await gm.panel.get_by_role("button", name="Acción compleja").click()
    await expect(gm.card("acted")).to_have_text("Sam: Acción complejaVuelca la mesa")
    assert (await stage.event("acted", 2))["cost"] == "complex"


async def test_a_game_with_no_budget_takes_any_action(stage):
    await stage.set("sombra")
    ana = await stage.open("ana")
    await ana.tab("actions")
    await ana.field("action").fill("Dives behind the bar")
    await ana.field("action").press("Enter")
    await expect(ana.card("acted")).to_have_text("Sam: Dives behind the bar")


async def test_a_partner_is_saved_and_then_treated(stage):
    await stage.set(extras=["healing"])
    ana, gm = await stage.open("ana"), await stage.open()
    await gm.field("character").select_option("effie")
    await gm.field("amount").fill("25")
    stage.dice.push(5, 95, 10, 1, 3, 4, 4)
    await gm.panel.get_by_role("button", name="Wound").click()
    await expect(gm.panel.locator(".rc-header")).to_contain_text("Needs first aid now")
    await ana.tab("actions")
    await expect(ana.field("patient")).to_have_value("effie")
    await ana.button("first_aid").click()
    await expect(ana.card("aided")).to_contain_text("Sam saves Effie's life")
    await ana.unfold("medicine")
    await ana.button("medicine").click()
    await ana.alert.get_by_role("button", name="Insight").click()
    await expect(gm.panel.locator(".rc-hp")).to_have_text("9/20 HP")


async def test_the_gm_sets_wounds_right(stage):
    await stage.set()
    await stage.gm.do("adjust_hp", character="sam", amount=-15)
    await stage.gm.do("strike", character="wilmer", target="sam", manoeuvre="grapple", roll=[10])
    gm = await stage.open()
    header = gm.panel.locator(".rc-header")
    await gm.choice("defence", "none").click()
    await expect(header).to_contain_text("Grappled (Wilmer)")
    await gm.button("release").click()
    await gm.unfold("wounds")
    await gm.field("minutes").fill("90")
    await gm.button("set_wounds").click()
    await expect(header).to_contain_text("Luck check in 1 h 30 min")
    await gm.button("treat").click()
    await gm.field("penalised").click()
    await gm.field("unconscious").click()
    await expect(header.locator(".rc-tag")).to_have_text(["Unconscious", "Seriously wounded"])
    await gm.field("dead").click()
    await expect(header.locator(".rc-tag")).to_have_text(["Dead"])
    await gm.field("dead").click()
    await gm.field("amount").fill("15")
    await gm.panel.get_by_role("button", name="Heal").click()
    await expect(header.locator(".rc-hp")).to_have_text("20/20 HP")
    await expect(header.locator(".rc-tag")).to_have_count(0)
