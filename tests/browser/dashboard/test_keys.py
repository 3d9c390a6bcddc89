"""The keys of a turn, when things do not go smoothly."""

from playwright.async_api import expect

from tests.browser.dashboard.scenes import link_for, sheet


async def test_a_refused_shot_holds_the_turn_until_the_key_is_pressed_again(gm, socket):
    await socket.do("start_encounter", characters=["sam", "thug"])
    await expect(gm.row("Thug").locator("[data-target]")).to_have_text("60%")
    await gm.page.keyboard.type("td99fn")
    await expect(gm.panel.get_by_role("alert")).to_contain_text("The turn has not ended")
    await expect(gm.panel.get_by_role("alert")).to_contain_text("range")
    assert (await socket.settle())["encounter"]["current"] == "sam"
    await gm.page.keyboard.press("n")
    await expect(gm.page.locator(".current .name")).to_have_text("Thug")


async def test_keys_work_while_a_list_has_the_focus(gm, socket):
    await socket.do("start_encounter", characters=["sam", "thug"])
    await gm.row("Thug").locator("[data-target]").click()
    await gm.unfold(gm.panel.locator(".rc-tab-body"))
    await gm.panel.locator("[name=target]").press("n")
    await expect(gm.page.locator(".current .name")).to_have_text("Thug")
    await gm.take("Sam")
    await expect(gm.panel.locator(".rc-attack")).to_contain_text("→ Thug")


async def test_one_key_goes_to_the_waiting_question(visit, gm, socket):
    await socket.do("strike", character="thug", target="sam", roll=[20])
    for person in gm, await visit(await link_for(socket, "player", "ana")):
        await expect(person.page.locator(".rc-prompt")).to_be_attached()
        await person.page.keyboard.press("p")
        await expect(person.page.locator("[data-choice=dodge]")).to_be_focused()


async def test_the_first_target_is_a_foe_though_nobody_plays_the_samples(visit, table):
    socket = await table.connect()
    await socket.do("add_samples", language="en")
    sam, vera, _, boss, *_ = (await socket.settle())["characters"]
    await socket.do("start_encounter", characters=[sam, vera, boss], reveal=[boss])
    gm = await visit(table.link)
    await expect(gm.row("Vera Quintana").locator("[data-target]")).to_contain_text("%")
    await gm.page.keyboard.press("t")
    await expect(gm.panel.locator(".rc-attack")).to_contain_text("→ Lucky Marchetti")


async def test_a_distance_typed_since_the_last_shot_outlasts_a_reload_but_not_the_fight(gm, socket):
    await socket.do("configure", settings={"ammo": "off"})
    await socket.do("start_encounter", characters=["sam", "thug"])
    await socket.do("shoot", character="sam", weapon="gun", target="thug", distance=7, roll=[99])
    await gm.row("Thug").locator("[data-target]").click()
    await gm.fill(gm.panel, distance=25)
    await gm.page.keyboard.press("Tab")
    await gm.page.reload()
    distance = gm.panel.locator("[name=distance]")
    await expect(distance).to_have_value("25")

    await socket.do("shoot", character="sam", weapon="gun", target="thug", distance=9, roll=[99], force=True)
    await gm.page.reload()
    await expect(distance).to_have_value("9")
    await socket.do("end_encounter")
    await socket.do("start_encounter", characters=["sam", "thug"])
    await gm.page.reload()
    await expect(gm.row("Thug").locator("[data-target]")).to_have_text("60%")
    await expect(distance).to_have_value("")


async def test_the_button_names_every_target_of_the_shot(gm, socket):
    await socket.do("put_character", character=sheet("Boss"))
    await socket.do("start_encounter", characters=["sam", "thug", "boss"])
    await gm.take("Sam")
    await gm.row("Thug").locator("[data-target]").click()
    await gm.unfold(gm.panel.locator(".rc-tab-body"))
    await gm.fill(gm.panel, also="Boss")
    await expect(gm.panel.locator(".rc-attack")).to_contain_text("→ Thug and Boss")
