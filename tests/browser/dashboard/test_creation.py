"""Making and improving characters on the dashboard. The whole way through is in `foundry/test_creation.py`."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_sombra, link_for, saved
from tests.browser.dashboard.test_accessibility import along, faults
from tests.browser.making import Wizard


async def test_every_screen_fits_a_phone_in_spanish_and_has_no_serious_fault(visit, socket):
    bea = await visit(await link_for(socket, "player", "bea"), viewport=PHONE, locale="es")
    assert await along(Wizard(bea.panel).by_hand("dilettante"), faults, bea) == []


async def test_the_gm_of_an_empty_table_sees_a_fresh_start_and_sends_the_character_back(visit, table, live):
    socket, gm = await table.connect(), await visit(table.link)
    wizard = Wizard((await visit(await link_for(socket, "player", "Bea"))).panel)
    live.dice.push(60, 20, 40, 75, 33)
    await wizard.begin("steps")
    await wizard.root.locator("[data-do=restart]").click()
    await wizard.begin("steps")
    await wizard.is_at("attributes")
    await wizard.root.locator("[data-do=complete_creation]").click()
    await wizard.is_at("details")
    await wizard.go_on("submitted")

    approval = gm.panel.locator(".rc-approval")
    await expect(approval).to_contain_text("One fresh start")
    await approval.get_by_text("Every roll").click()
    await expect(approval.get_by_text("Vigor 70, Dexterity 45, Insight 55, Charisma 80, Luck 16")).to_be_visible()
    assert await faults(gm) == []
    await approval.get_by_label("What to change").fill("Other talents")
    await gm.do("return_creation")
    await expect(wizard.root).to_contain_text("The GM has sent it back. “Other talents”")

    # Looking back at a step undoes nothing, and changing one is sent.
    picked = (await socket.settle())["creations"]["Bea"]["picked"]
    await wizard.root.locator("[data-screen=skills]").click()
    for screen in "points", "talents":
        await wizard.go_on(screen)
    assert (await socket.settle())["creations"]["Bea"]["picked"] == picked
    await wizard.root.locator(f"[name=talents][value={picked[-1]}]").uncheck()
    await wizard.root.locator(f"[name=talents]:enabled:not(:checked):not([value={picked[-1]}])").first.check()
    await wizard.go_on("details")
    assert picked[-1] not in (await socket.settle())["creations"]["Bea"]["picked"]
    await wizard.root.locator("[name=name]").fill(" ")
    await wizard.main.click()
    await expect(wizard.root.locator("[name=name]")).to_have_attribute("aria-invalid", "true")


@pytest.mark.parametrize("last", ["profession", "skills", "points", "talents"])
async def test_rolling_the_rest_keeps_what_is_chosen_and_going_back_shows_what_was_rolled(visit, socket, live, last):
    wizard = Wizard((await visit(await link_for(socket, "player", "bea"))).panel)
    live.dice.push(85, 85, 85, 85, 85)
    async for screen in wizard.by_hand("dilettante"):
        if screen == last:
            break
    if last == "points":
        others = wizard.root.locator("[data-choosing=insight] details")
        await others.locator("summary").click()
        await others.locator("[data-trait] button").last.click()
    if last == "talents":
        await wizard.root.locator("[name=talents]:enabled:checked").first.uncheck()
    chosen = await wizard.chosen()
    # A look at an earlier screen loses nothing either.
    await wizard.root.locator("[data-screen=attributes]").click()
    await wizard.root.locator("[data-do=complete_creation]").click()
    await wizard.is_at("details")

    made = (await socket.settle())["creations"]["bea"]
    assert made["sheet"]["dossier"]["profession"] == "Diletante"
    if last != "profession":
        await wizard.root.locator(f"[data-screen={last}]").click()
        await wizard.is_at(last)
        shown = await wizard.chosen()
        stored = {
            "skills": {f"{skill} {value}" for skill, value in made["placed"].items()},
            "points": {skill for shares in made["spent"].values() for skill in shares},
            "talents": set(made["picked"]),
        }
        assert set() < chosen <= shown == stored[last]


@in_sombra
async def test_a_player_whose_character_has_died_types_another_and_mends_it(visit, gm, socket):
    await socket.do("set_wounds", character="sam", dead=True)
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    wizard = Wizard(ana.panel)
    await wizard.root.get_by_text("Make another character").click()
    await expect(wizard.root.locator("[data-method]")).to_have_count(1)
    await wizard.begin("typed")
    await ana.fill(wizard.root, name="Inés", max_hp="81")
    await expect(wizard.root.locator("[name=hidden], [name=gm_notes], [name=new_owner], [name=alias]")).to_have_count(0)
    await wizard.go_on("submitted")
    await gm.do("return_creation")
    await expect(wizard.root.locator("[name=name]").first).to_have_value("Inés")
    await ana.fill(wizard.root, max_hp="18")
    await wizard.go_on("submitted")
    await gm.do("approve_creation")
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("18/18")
    assert (await saved(socket, "Inés"))["owners"] == ["ana"]


async def test_the_gm_rolls_a_random_character_and_has_it_in_hand(gm, socket):
    await gm.open("generate")
    await gm.fill(gm.dialog, name="Dr. Orlac")
    await gm.dialog.locator("[name=profession]").select_option(label="Doctor")
    await gm.dialog.locator("[type=submit]").click()
    await expect(gm.panel.locator(".rc-calling")).to_contain_text("Doctor")
    assert (await saved(socket, "Dr. Orlac"))["hidden"]


async def test_the_gm_grants_an_improvement_and_the_player_spends_some(visit, gm, socket):
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await gm.take("Sam", "sheet")
    await gm.do("grant_improvement")
    await gm.fill(gm.panel, levels="1", skill_points="+7", talents="1")
    await gm.panel.locator("[type=submit]").click()

    await ana.do("improve")
    await ana.panel.locator("[data-stride='5']").click()
    await ana.panel.get_by_label("Raise Shooting").click()
    await ana.panel.locator("[name=talents][value=ballistics]").check()
    assert await faults(ana) == []
    await ana.panel.locator("[type=submit]").click()
    await expect(ana.panel).to_contain_text("Skill points: 2")
    await expect(gm.cards.filter(has_text="Sam improves")).to_contain_text("Shooting: 60 → 65")
    sam = await saved(socket, "Sam")
    assert (sam["dossier"]["level"], sam["talents"]) == (2, ["Balística"])
