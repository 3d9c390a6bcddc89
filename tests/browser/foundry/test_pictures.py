"""Pictures pass through the relay in both directions, and the click has its moment in Foundry too."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO
from tests.support.pictures import png, upload

SHOW = """(picture) => document.body.insertAdjacentHTML(
  "beforeend", `<rc-picture class="rc-handout" data-picture="${picture}" data-alt="A letter"></rc-picture>`
)"""


async def test_a_players_portrait_goes_up_and_a_handout_of_several_chunks_comes_down(agency):
    _, ana, beto = await agency.seat(ANA, BETO)
    await ana.token("sam").dblclick()
    sheet = ana.sheet("Sam")
    await sheet.locator("[data-do=edit]").click()
    await sheet.locator("[name=portrait]").set_input_files({"name": "a.png", "mimeType": "", "buffer": png(30, 40)})
    await sheet.locator(".rc-editor [type=submit]").click()
    await expect(sheet.locator(".recamara-identity .rc-face img")).to_have_js_property("naturalWidth", 30)
    await sheet.locator("[data-trait=luck]").click()
    await expect(beto.cards.locator("img")).to_have_js_property("naturalWidth", 30)
    assert "pic-" not in str(agency.world.writes)

    letter = await upload(agency.server, png(50, 20, size=600_000))
    await agency.server.do("write_clue", clue="letter", markdown=f"![]({letter})")
    await agency.server.do("give_clue", character="sam", clue="letter")
    for player in (ana, beto):
        await player.page.evaluate(SHOW, letter)
    await expect(ana.page.get_by_alt_text("A letter")).to_have_js_property("naturalWidth", 50)
    await expect(beto.page.locator("body > .rc-handout")).to_have_text("This picture is not available.")
    assert '"size":600000' not in (await beto.everything()).text.replace("\\", "")


async def test_the_picture_picked_for_an_actor_becomes_its_portrait(agency):
    (gm,) = await agency.seat()
    await gm.page.route("**/portrait.svg?picked", lambda route: route.fulfill(body=png(), content_type="image/png"))
    await gm.token("sam").dblclick()
    await gm.sheet("Sam").get_by_label("Change the picture").click()
    await agency.until(lambda state: "portrait" in state["characters"]["sam"])
    await expect(gm.sheet("Sam").locator(".recamara-identity .rc-face img")).to_be_visible()


async def test_the_click_takes_the_shooters_screen_unless_their_setting_is_off(dock):
    _, ana, beto = await dock.seat(ANA, BETO)
    await beto.page.evaluate("game.settings.set('recamara', 'clickMoment', false)")
    for player in (ana, beto):
        await player.page.evaluate(
            "moments = []; addEventListener('beforetoggle', ({ target }) => moments.push(target.className), true)"
        )
    gun = {"character": "sam", "weapon": dock.named("Sam")["weapons"][0]["id"]}
    await dock.server.do("set_counter", **gun, marks=2, dry=True)
    await dock.server.do("shoot", **gun)
    for player, moments in ((ana, ["recamara rc-click rc-click-own"]), (beto, [])):
        await expect(player.events("clicked")).to_have_count(1)
        await player.until(f"moments.length === {len(moments)}")
        assert await player.page.evaluate("moments") == moments
