"""What is particular to Foundry in making and keeping a sheet."""

from playwright.async_api import expect

from tests.browser.dashboard.people import Person
from tests.browser.foundry.cast import ANA
from tests.support.pictures import png


async def test_a_new_sombra_actor_has_three_times_its_endurance(stage):
    await stage.set(game="sombra", system=True)
    (gm,) = await stage.seat()
    await gm.create_actor("Ibarra")
    await gm.sheet("Ibarra").locator("[name='attributes.Endurance']").fill("8")
    await gm.sheet("Ibarra").locator(".rc-editor [type=submit]").click()
    await stage.until(lambda _: stage.named("Ibarra")["attributes"])
    assert (stage.named("Ibarra")["hp"], stage.named("Ibarra")["max_hp"]) == (24, 24)


async def test_a_player_drops_a_picture_on_their_actors_portrait(agency):
    _, ana = await agency.seat(ANA)
    await ana.token("sam").dblclick()
    head = ana.sheet("Sam").locator(".recamara-identity")
    assert await Person.drop(ana, head.locator(".rc-clipped"), {"sam.png": png(30, 40)})
    await expect(head.locator(".rc-face img")).to_have_js_property("naturalWidth", 30)


async def test_a_player_whose_panel_is_closed_is_told_of_a_discard(stage):
    await stage.set(system=True)
    _, ana = await stage.seat(ANA)
    await stage.server.do("start_creation", user=ANA, method="random")
    await stage.server.do("discard_creation", user=ANA)
    await ana.is_told("The GM has discarded the character")
