"""Players make their own characters, in Foundry and on a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE, Person
from tests.browser.dashboard.scenes import link_for
from tests.browser.foundry.cast import ANA, GM
from tests.browser.making import Wizard, tally


async def actor_of(stage, person, name):
    """Once it is tied to its character, which is an entry of its own."""
    await stage.until(lambda _: (stage.named(name) or {}).get("actor_uuid"))
    await person.until("name => game.actors.some(actor => actor.name === name)", name)
    return next(actor for actor in await person.documents("actors") if actor["name"] == name)


async def test_one_player_makes_an_investigator_on_a_phone_and_another_in_foundry(stage, browser, live):
    await stage.set(system=True)
    gm, ana = await stage.seat(ANA)
    bea = await Person.arrive(browser, viewport=PHONE)
    stage.stack.push_async_callback(bea.page.context.close)
    await bea.follow(await link_for(stage.server, "player", "Bea"))
    by_hand, all_rolled, wizard = await tally(bea.page), await tally(ana.page), Wizard(bea.panel)

    # Vigor 70, Dexterity 45, Insight 55 and Charisma 80, which leave out five professions.
    live.dice.push(60, 20, 40, 75, 33)
    await wizard.begin("steps")
    await expect(wizard.root.locator("[data-of=vigor]")).to_have_text("Vigor60 +10 70")
    await wizard.go_on("profession")
    await expect(wizard.root.locator("[data-profession]")).to_have_count(21)
    await wizard.root.locator("[data-profession=lawyer]").click()
    live.dice.push(10, 40, 60, 95, 10, 30, 60, 80, 95, 100)
    await wizard.go_on("skills")
    await bea.page.reload()
    await expect(wizard.main).to_be_disabled()
    await wizard.root.locator("[data-choosing=primary] [data-value='55']").click()
    for skill in "academics", "persuasion":
        await wizard.trait("primary", skill).click()
    await wizard.place_the_rest()
    await wizard.go_on("points")
    await wizard.add("insight", "academics", 6)
    await wizard.add("charisma", "persuasion", 1)
    await expect(wizard.trait("charisma", "persuasion").locator("button").last).to_be_disabled()
    await wizard.add("charisma", "presence", 3)
    await wizard.go_on("talents")
    await wizard.pick_the_rest()
    live.dice.push(3, 9)
    await wizard.go_on("details")
    await wizard.root.locator("[name=name]").click()
    await bea.page.keyboard.type("Nora Voss")
    await wizard.go_on("submitted")
    assert by_hand == {"keydown": len("Nora Voss"), "click": 38}

    await ana.badge.get_by_text("Make a character").click()
    await Wizard(ana.panel).begin("random")
    await Wizard(ana.panel).is_at("details")
    await Wizard(ana.panel).go_on("submitted")
    assert all_rolled == {"click": 3}
    name = (await stage.server.settle())["creations"][ANA]["sheet"]["name"]
    assert not (await ana.everything()).has(name="Nora Voss")

    await gm.is_told(f"Ana has handed in {name}")
    await gm.badge.get_by_text("To approve: 2").click()
    await expect(gm.panel.locator("[data-user=Bea]")).to_contain_text("Vigor: 60+10 = 70")
    for user in "Bea", ANA:
        await gm.panel.locator(f"[data-user='{user}'] [data-do=approve_creation]").click()
    await expect(bea.panel.locator("[data-trait=persuasion]")).to_contain_text("100")
    await expect(ana.panel.locator(".rc-header")).to_contain_text(name)

    actor = await actor_of(stage, ana, name)
    assert (actor["ownership"][ANA], actor["type"], len(await gm.documents("actors"))) == (3, "character", 1)
    await stage.server.settle()
    nora, anas = stage.named("Nora Voss"), stage.named(name)
    assert (nora["owners"], nora["hp"], nora["skills"]["academics"], len(nora["talents"])) == (["Bea"], 62, 85, 8)
    assert (anas["owners"], anas["actor_uuid"]) == ([ANA], f"Actor.{actor['_id']}")
    assert (len(stage.server.state["characters"]), bea.errors) == (2, [])


@pytest.mark.parametrize("away", [False, True], ids=["at once", "when the world is next opened"])
async def test_an_approval_from_elsewhere_gives_an_actor_under_another_system_too(stage, away):
    await stage.set()
    (gm,) = await stage.seat()
    await gm.until("game.settings.get('recamara', 'cursor').epoch")
    if away:
        await gm.leave()
    await stage.server.do("start_creation", user=ANA, method="random")
    await stage.server.do("submit_creation", user=ANA, sheet={"name": "Nora"})
    await stage.server.do("approve_creation", user=ANA)
    if away:
        gm = await stage.enter(GM, link=stage.table.link)
    assert (await actor_of(stage, gm, "Nora"))["ownership"][ANA] == 3

    await stage.server.do("undo")
    await gm.until("!game.actors.some(actor => actor.name === 'Nora')")
    await stage.server.do("undo")
    assert (await stage.server.settle())["creations"][ANA]["step"] == "submitted"


async def test_the_gm_rolls_a_random_character_in_the_panel(agency):
    (gm,) = await agency.seat()
    await gm.open_panel()
    await gm.panel.locator("[data-open=generate]").click()
    await gm.page.locator("#recamara-generate [name=profession]").select_option(label="Sailor")
    await gm.page.locator("#recamara-generate [type=submit]").click()
    await expect(gm.panel.locator(".rc-calling")).to_contain_text("Sailor")
