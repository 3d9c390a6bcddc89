"""Sistema Sombra on the dashboard: its sheet, and a whole firefight in Spanish with a player on a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import saved
from tests.browser.dashboard.test_accessibility import faults
from tests.support.sockets import until

EXTRAS = ["multiple_actions", "bursts", "armour", "located_wounds", "attribute_checks"]


@pytest.fixture
def game():
    return "sombra"


async def aim_at(person, character):
    await person.page.locator(f"[data-target='{character['id']}']:visible").click()


async def test_a_whole_firefight_in_spanish_with_a_player_on_a_phone(live, table, visit):
    socket = await table.connect()
    gm = await visit(table.link, locale="es")
    await expect(gm.page.locator(".first-steps [data-source]")).to_have_count(5)
    await expect(gm.page.locator("[data-source=located_wounds]").first).to_contain_text("Los umbrales se desconocen")
    await gm.do("all_extras")
    await expect(gm.page.locator(".first-steps [name=extras]:checked")).to_have_count(5)
    await socket.do("import_case", text=(await socket.ask("sample_case", language="es"))["text"])
    ibarra, sentry, brandt = [await saved(socket, name) for name in ("Sargento Ibarra", "Centinela 1", "Cabo Brandt")]
    await socket.do("edit_character", character=ibarra["id"], changes={"owners": ["ana"]})
    ana = await visit((await socket.ask("create_link", role="player", user="ana"))["url"], viewport=PHONE, locale="es")

    await gm.open("start_encounter")
    for lookout in ("Nadia Roux", "Teo Vidal"):
        await gm.dialog.locator("label:has([name=characters])", has_text=lookout).locator("input").uncheck()
    await gm.submit(characters=["Centinela 1", "Cabo Brandt"])
    for person in (gm, ana):
        await expect(person.page.locator("[data-order]")).to_have_text(
            ["Centinela 1 → Cabo Brandt → Sargento Ibarra", "Sargento Ibarra → Cabo Brandt → Centinela 1"]
        )
    await gm.row("Centinela 1").locator("[data-do=situation]").click()
    await gm.dialog.locator("[data-preset=cover_half]").click()
    await gm.submit()

    await ana.turn_to("play")
    await aim_at(ana, sentry)
    await ana.fill(ana.panel, distance=12)
    await expect(ana.panel.locator(".rc-attack .rc-tag")).to_have_text(["Alcance fácil −5", "Media cobertura +5"])
    await ana.do("aim")
    await ana.do("next_turn")

    await expect(gm.panel.locator(".rc-header")).to_have_attribute("data-character", brandt["id"])
    await aim_at(gm, ibarra)
    await gm.fill(gm.panel, distance=12, burst_subfusil="Ráfaga (3)")
    live.dice.push(2, 7, 2, 7, 7, 10, 7, 7, 9)
    await gm.do("shoot")
    await expect(gm.cards.first.locator(".rc-bullet .rc-outcome")).to_have_text(["Éxito", "Fallo", "Fallo"])
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("15/24")
    await expect(gm.row("Sargento Ibarra").locator("[data-place=chest]")).to_have_attribute("data-severity", "light")
    await gm.do("next_turn")
    await expect(gm.page.locator(".turn h2")).to_have_text("Turno de Centinela 1")
    await gm.do("next_turn")

    # The chest wound and the cover are +10, and the range and the aim -10. Of 1,000 rolls, 717 total 19 or less.
    await expect(ana.panel).to_contain_text("¡Te toca!")
    await ana.fill(ana.panel, burst_subfusil="Ráfaga (3)", also="Cabo Brandt")
    await expect(ana.panel.locator(".rc-attack")).to_contain_text("Cada bala: 71,7 % / 64,8 % / 22 %")
    await expect(ana.panel.locator(".rc-attack")).not_to_contain_text("vaciarse")
    assert await faults(ana) == []
    live.dice.push(8, 7, 4, 9, 8, 9)
    await ana.do("shoot")
    await ana.turn_to("feed")
    card = ana.cards.first
    await expect(card.locator(".rc-bullet")).to_contain_text(["Bala 1, a Centinela 1", "Bala 2, a Centinela 1"])
    await expect(card.locator("[data-event=shot]")).to_contain_text("Media cobertura +5 · Ha apuntado −5")
    await expect(card.locator(".rc-bullet .rc-tag")).to_have_text(["Acción múltiple +1"])
    await expect(card.locator("> [data-event=clicked]")).to_contain_text("¡Clic!")
    await expect(card.locator("[data-event=ammo_marked]")).to_have_count(0)
    await expect(gm.cards.first.locator(".rc-bullet [data-event=ammo_marked]")).to_have_count(2)
    await expect(gm.row("Centinela 1")).to_contain_text("8/18")
    assert await faults(gm) == []

    # Two bullets and the click make this the fourth attack: 15 less Coordinación 8.
    await ana.turn_to("play")
    await aim_at(ana, brandt)
    await ana.fill(ana.panel, burst_subfusil="Tiro a tiro", band="Alcance muy fácil (−10)")
    await expect(ana.panel.locator(".rc-attack")).to_contain_text("Acción múltiple +7")
    live.dice.push(5, 9, 3)
    await ana.do("shoot")
    await expect(gm.cards.first).to_contain_text("Pecho · Arma +11 · Armadura −3 · Se queda en 13 PV")

    await gm.open("order")
    await gm.do("end_encounter")
    await until(lambda: socket.events("encounter_ended"))
    await socket.do("advance_clock", minutes=2)
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("13/24")
    await gm.take("Nadia Roux", "actions")
    await gm.fill(gm.panel, patient="Sargento Ibarra")
    live.dice.push(4, 5, 6)
    await gm.do("first_aid")
    await expect(gm.row("Sargento Ibarra")).not_to_contain_text("Sangra")
    assert not live.dice.script


async def test_a_sheet_is_typed_by_levels_or_totals_with_hit_points_from_resistencia(visit, table, socket):
    await socket.do("configure", settings={"extras": EXTRAS})
    gm = await visit(table.link, locale="es", viewport=PHONE)
    await gm.turn_to("cast")
    await gm.open("new")
    await gm.fill(name="Teo", **{"attributes.Resistencia": 7, "attributes.Coordinación": 8})
    await gm.dialog.locator("summary", has_text="Coordinación 8").click()
    await gm.fill(**{"level.Subfusil": 11, "skills.Pistola": 16})
    await expect(gm.dialog.locator("[name='skills.Subfusil']")).to_have_value("19")
    await expect(gm.dialog.locator("[name='level.Pistola']")).to_have_value("8")
    await gm.fill(armour=3, armour_covers=["Pecho"], **{"attributes.Coordinación": 9})
    await gm.add_row("weapons", name="Sten", damage="dado mayor + 2", trait="Subfusil", rate_of_fire=3, deals="Golpes")
    assert await faults(gm) == []
    await expect(await gm.refusal(range_edges="5 / 15")).to_contain_text("Indica todos los alcances")
    await gm.submit(range_edges="2,5, 15 m / 30 60; 120")

    teo = await saved(socket, "Teo")
    assert (teo["max_hp"], teo["armour"], teo["armour_covers"]) == (21, 3, ["chest"])
    assert (teo["attributes"], teo["skills"]) == (
        {"Resistencia": 7, "Coordinación": 9},
        {"Pistola": 16, "Subfusil": 20},
    )
    (sten,) = teo["weapons"]
    assert (sten["rate_of_fire"], sten["range_edges"], sten["deals"]) == (3, [2.5, 15, 30, 60, 120], "blows")


async def test_a_stored_sheet_keeps_its_keys_under_the_tables_own_skill_list(gm, socket):
    traits = {"attributes": {"LOGICA": 6, "Logic": 2}, "skills": {"astrogacion": 15, "pistola": 18, "Maña": 9}}
    await socket.do("edit_character", character="sam", changes=traits | {"armour": 2})
    await gm.go("settings")
    box = gm.page.locator(".view-settings [name=skill_list]")
    await box.fill("Lógica: Astrogación, Rastrear\n\ncoordination; Pistol")
    await box.blur()
    await expect(box).to_have_value("Logic: Astrogación, Tracking\nCoordination: Pistol")

    await gm.go("table")
    await gm.take("Sam")
    await gm.do("edit")
    await expect(gm.panel.locator(".rc-level-row > span")).to_have_text(["astrogacion", "Tracking", "pistola"])
    await gm.unfold(gm.panel)
    await expect(gm.panel.locator("[name='level.astrogacion']")).to_have_value("9")
    await gm.fill(gm.panel, **{"level.astrogacion": 10})
    await gm.panel.locator(".rc-editor [type=submit]").click()
    await expect(gm.panel.locator(".rc-editor")).to_have_count(0)
    sam = await saved(socket, "Sam")
    assert (sam["attributes"], sam["skills"]) == (traits["attributes"], traits["skills"] | {"astrogacion": 16})
    assert sam["armour"] == 2
