"""A whole Sombra firefight in Spanish, under our own system."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO

EXTRAS = ["multiple_actions", "bursts", "armour", "located_wounds", "attribute_checks"]
STEN = {"id": "sten", "name": "Sten", "damage": "high+2", "trait": "Subfusil", "capacity": 32, "rate_of_fire": 3}


def commando(initiative):
    return {
        "max_hp": 30,
        "attributes": {"initiative": initiative, "Coordinación": 8, "Resistencia": 6},
        "skills": {"Subfusil": 19, "Primeros Auxilios": 17},
        "weapons": [STEN | {"range_edges": [2, 15, 30, 60, 120]}],
    }


async def test_a_whole_sombra_firefight(stage):
    await stage.set(game="sombra", system=True)
    await stage.staff()
    await stage.server.do("configure", settings={"extras": EXTRAS, "player_dice": True})
    await stage.server.do("edit_character", character="sam", changes=commando(9))
    await stage.server.do("edit_character", character="lola", changes=commando(5) | {"armour": 2})
    gm, ana, beto = await stage.seat(ANA, BETO, language="es")
    await gm.fight("lola", "sam")
    await ana.sees_turn(1, "Sam")

    # The tokens stand side by side, so the map's distance picks the nearest range.
    await ana.token("sam").dblclick()
    sheet = ana.sheet("Sam")
    await ana.target("lola")
    await sheet.locator("[data-tab=combat]").click()
    await expect(sheet.locator("[data-order]")).to_have_text(["Lola → Sam", "Sam → Lola"])
    await sheet.locator("[name=burst_sten]").select_option("full")
    await expect(sheet.locator(".rc-attack")).to_contain_text("de acertar al menos una")
    await expect(sheet.locator(".rc-attack")).to_contain_text("Alcance muy fácil −10")
    await sheet.locator("[name=roll]").fill("8 7 1, 2 3 9, 10 10 9")
    await sheet.locator("[name=roll]").press("Enter")
    for person in (gm, ana, beto):
        rows = person.cards.last.locator(".rc-bullet")
        await expect(rows.locator(".rc-outcome")).to_have_text(["Éxito alto", "Éxito", "Fallo alto"])
        await expect(rows.locator(".rc-figure")).to_have_text(["−8", "−3"])
    await beto.sees_token("lola", "19/30")
    await expect(beto.events("wound_taken").first).to_contain_text("Lola tiene una herida leve")
    await expect(gm.events("ammo_marked")).to_have_count(2)

    # The second mark came on the last bullet, which missed, so Sam is none the wiser.
    haul = await ana.everything()
    assert not (haul.has("counter") or haul.has(type="ammo_marked") or haul.has(type="wound_taken"))
    await sheet.locator("[data-do=shoot]:visible").click()
    await expect(beto.events("clicked")).to_contain_text(["¡Clic!"])
    await ana.press("End Turn")

    # Her chest wound is +5. Her own gun runs dry on a hit, which ends the burst with a bullet to go.
    await beto.sees_turn(1, "Lola")
    stage.live.dice.push(9, 6, 4, 7, 8, 8)
    await beto.type("/rec Lola: ráfaga > Sam")
    await expect(ana.cards.last.locator(".rc-bullet")).to_have_count(2)
    await expect(ana.cards.last.locator("[data-event=ran_dry]")).to_have_count(1)
    await ana.sees_token("sam", "9/30")
    await beto.press("End Turn")
    await gm.press("End Combat")
    await stage.until(lambda state: state["encounter"] is None)

    await sheet.locator("[data-tab=sheet]").click()
    await expect(sheet.locator(".rc-wound strong")).to_have_text(["Brazos: leve", "Piernas: leve"])
    stage.live.dice.push(2, 3, 4)
    await beto.type("/rec Lola: auxiliar > Sam")
    await expect(ana.events("aided")).to_have_count(1)
    wounds = (await stage.server.settle())["characters"]["sam"]["wounds"]["located"]
    assert [bool(wound.get("bleeds_every")) for wound in wounds] == [False, True]
