"""Several targets of one shot, and several characters in one check."""

from playwright.async_api import expect


async def test_a_further_targets_distance_is_asked_for_remembered_and_shown(stage):
    await stage.set()
    await stage.gm.do("start_encounter", characters=["sam", "effie", "wilmer"])
    ana = await stage.open("ana")
    await ana.tab("combat")
    await ana.panel.locator("[data-target=wilmer]").click()
    await ana.unfold("aim")
    await ana.field("distance").fill("10")
    await ana.unfold("attack")
    await ana.field("also").select_option("effie")
    await expect(ana.attack).to_contain_text("Give the distance to each target.")
    await ana.field("distance_effie").fill("100")
    await expect(ana.attack).to_contain_text("out of range")
    await ana.field("distance_effie").fill("22,5")
    await ana.button("shoot").click()
    assert (await stage.roll())["modifiers"] == {"targets_two": -10, "range_double": -10}
    await expect(ana.card("shot")).to_contain_text("10 m · Effie: 22.5 m")

    beto = await stage.open("beto")
    await beto.tab("combat")
    await beto.panel.locator("[data-target=sam]").click()
    await expect(beto.field("distance")).to_have_value("22.5")


async def test_the_map_gives_each_targets_distance_and_sight(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.tab("combat")
    measures = {"wilmer": {"distance": 2, "inSight": True}, "effie": {"distance": 40, "inSight": False}}
    await ana.page.evaluate(
        """(measures) => {
            stage.panel.destroy();
            const host = { targets: () => Object.keys(measures), measure: (_, target) => measures[target] };
            stage.panel = stage.ui.mountPanel(stage.side, stage.client, host);
        }""",
        measures,
    )
    await ana.tab("combat")
    await expect(ana.field("distance_effie")).to_have_value("40")
    await expect(ana.attack).to_contain_text("not in sight")
    await ana.unfold("attack")
    await ana.field("in_sight").check()
    await ana.button("shoot").click()
    assert (await stage.roll())["modifiers"] == {"targets_two": -10, "range_triple": -20}


async def test_a_die_that_the_gm_has_typed_for_the_leader_outlasts_the_last_helpers_answer(stage):
    await stage.set(player_dice=True)
    gm, ana, beto = await stage.open(), await stage.open("ana"), await stage.open("beto")
    await stage.gm.do("group_check", character="sam", trait="perception", helpers=[{"character": "effie"}])
    await gm.field("roll", gm.prompt("group")).fill("61")
    await beto.field("roll", beto.prompt("help")).fill("12")
    await beto.page.keyboard.press("Enter")
    await expect(ana.prompt("roll")).to_contain_text("65%")
    await expect(ana.field("roll", ana.prompt("roll"))).to_have_value("")
    await expect(gm.field("roll", gm.prompt("roll"))).to_have_value("61")
    await gm.choice("roll", "roll").click()
    assert (await stage.roll(2)).items() >= {"purpose": "group", "faces": [61], "success": True}.items()
