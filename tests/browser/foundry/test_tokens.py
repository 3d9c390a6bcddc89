"""Token bars and statuses, and what the map says about a shot."""

from playwright.async_api import expect

from tests.browser.clocks import stop_clock
from tests.browser.foundry.cast import ANA, BETO, DOCK, SAM, THUG, actor_js, ident, token, token_js

WOUNDED = "recamara-seriously_wounded"


async def test_each_unlinked_token_is_its_own_character(stage):
    await stage.set()
    gm, ana = await stage.seat(ANA)
    await gm.page.evaluate("game.settings.set('recamara', 'mirrorAll', true)")
    await gm.page.locator("#actors").get_by_text("Thug").click(button="right")
    await gm.page.locator("#context-menu button").click()
    await gm.close(gm.panel)
    # A token that was there already gets its character when someone targets it, and a new one as it is placed.
    await ana.target("thug")
    await stage.until(lambda _: stage.named("Thug 1"))
    for number in (2, 3):
        stage.world.seed("Token", token(f"thug{number}", "Thug", THUG, 6, 2 * number), parent=f"Scene.{DOCK}")
    await stage.until(lambda _: stage.named("Thug 3"))
    untouched = [stage.named(name) for name in ("Thug", "Thug 1", "Thug 2")]

    await expect(gm.token("thug3")).to_contain_text("Thug 3")
    await gm.edit_bar("thug3", "-20")
    await ana.sees_token("thug3", "10/30", WOUNDED)
    await gm.macro("shoot", {"roll": [78]})
    await stage.server.settle()
    assert stage.named("Thug 3")["weapons"][0]["ammo"]["counter"]["dry"]
    assert [stage.named(name) for name in ("Thug", "Thug 1", "Thug 2")] == untouched
    for key in ("thug", "thug2"):
        await ana.sees_token(key, "30/30")
    assert await ana.page.evaluate(f"{actor_js(THUG)}.system.health.value") == 30
    assert stage.named("Thug")["hidden"]

    deleted = await gm.page.evaluate(f"{token_js('thug2')}.toObject()")
    await gm.page.evaluate(f"{token_js('thug2')}.delete()")
    await stage.until(lambda _: not stage.named("Thug 2"))
    # Foundry's own undo puts the same token back.
    restore = "data => void canvas.scene.createEmbeddedDocuments('Token', [data], { keepId: true })"
    await gm.page.evaluate(restore, deleted)
    assert await stage.until(lambda _: stage.named("Thug 2")) == untouched[2]


async def test_every_way_of_wounding_goes_through_the_rules_once(dock):
    gm, ana = await dock.seat(ANA)
    await dock.server.do("adjust_hp", character="sam", amount=-10)
    await gm.open_panel()
    await gm.panel.locator("[name=character]").select_option("sam")
    dashboard = await gm.page.context.new_page()
    await dashboard.goto(dock.table.link)

    async def attack():
        dock.live.dice.push(11, 4)
        await gm.macro("shoot", {"character": "Lola", "target": "Sam"})

    async def panel():
        await gm.panel.locator("[name=amount]").fill("6")
        await gm.panel.locator("[data-adjust=wound]").click()
        await gm.close(gm.panel)

    async def in_the_dashboard():
        await dashboard.locator(".character[data-character=sam] .name").click()
        header = dashboard.locator(".rc-header[data-character=sam]")
        await header.locator("[name=amount]").fill("6")
        await header.locator("[data-adjust=wound]").click()

    ways = [
        attack,
        panel,
        lambda: gm.edit_bar("sam", "-6"),
        lambda: gm.edit_bar("sam", "14"),
        lambda: gm.edit(actor_js(SAM), {"system.health": {"value": "14", "max": 30}, "img": "sam.png"}),
        in_the_dashboard,
    ]
    outcomes = []
    for wound in ways:
        await gm.sees_token("sam", "20/30")
        entries = len(dock.server.entries)
        await wound()
        await ana.sees_token("sam", "14/30", WOUNDED)
        outcomes.append((await dock.server.settle())["characters"]["sam"])
        await dock.server.do("undo")
        await ana.sees_token("sam", "20/30")
        await dock.server.settle()
        assert len(dock.server.entries) == entries + 2
    assert outcomes == [outcomes[0]] * len(ways)
    assert outcomes[0]["wounds"] == {"penalised": True, "luck_check_at": 25 * 60}
    assert await ana.page.evaluate(f"{actor_js(SAM)}.img") == "sam.png"

    await ana.edit_bar("sam", "30")
    await ana.is_told("Only the GM")
    await ana.sees_token("sam", "20/30")


async def test_only_an_owned_character_s_hit_points_reach_its_bar_unless_the_gm_opts_in(dock):
    gm, ana = await dock.seat(ANA)
    await gm.edit_bar("thug", "-16")
    await ana.sees_token("thug", "30/30", WOUNDED)
    await gm.is_told("the true hit points are in the panel")
    await gm.edit(f"{token_js('thug')}.actor", {"system.health.max": 29})
    await ana.sees_token("thug", "30/29", WOUNDED)
    await dock.has_hp("thug", 13)
    await gm.page.evaluate("game.settings.set('recamara', 'mirrorAll', true)")
    await ana.sees_token("thug", "13/29", WOUNDED)

    await gm.edit(actor_js(SAM), {"system.health.max": 40})
    await ana.sees_token("sam", "40/40")
    await dock.server.do("adjust_hp", character="sam", amount=-45, roll=[1])
    await ana.sees_token("sam", "0/40", "recamara-dying")
    await dock.server.do("delete_character", character="sam")
    await ana.sees_token("sam", "0/40")


async def test_tokens_wait_for_the_dice_but_not_for_ever(stage):
    await stage.set(game="sombra", dice=True)
    await stage.cast()
    gm, ana = await stage.seat(ANA)
    await stop_clock(gm.page)

    async def shoot(damage):
        stage.live.dice.push(2, 3, 4, damage)
        cards = await gm.cards.count()
        await ana.macro("shoot", {"target": "Lola"})
        await expect(ana.cards).to_have_count(cards + 1)
        # Cards and tokens are written in turn, so once the next card is there an early bar would be too.
        await ana.macro("reload")
        await expect(gm.cards).to_have_count(cards + 2)

    await shoot(4)
    await gm.sees_token("lola", "30/30")
    colours = "standin.diceTray.thrown.map(die => [die.results[0].result, Boolean(die.options.appearance)])"
    assert await ana.page.evaluate(colours) == [[2, False], [3, False], [4, True], [4, False]]
    await gm.page.evaluate("standin.diceTray.land()")
    await ana.sees_token("lola", "24/30")

    await shoot(1)
    await gm.sees_token("lola", "24/30")
    await gm.page.clock.run_for(8_000)
    await ana.sees_token("lola", "21/30")


async def test_distance_is_in_metres_with_elevation_and_can_be_overridden(dock):
    gm, ana = await dock.seat(ANA)
    await ana.target("thug")
    await ana.open_panel()
    distance = ana.panel.locator("[name=distance]")
    # Four squares apart.
    for units, square, metres in [("ft", 5, "6.1"), (" Pies ", 10, "12.2"), ("leguas", 1, ""), ("Metros", 1, "4")]:
        await gm.edit("canvas.scene", {"grid": {"units": units, "distance": square}})
        await expect(distance).to_have_value(metres)
    await gm.edit(token_js("thug"), {"elevation": 3})
    await expect(distance).to_have_value("5")

    await distance.fill("2,5")
    dock.live.dice.push(91)
    await ana.do("shoot")
    await ana.do("measure")
    dock.live.dice.push(91)
    await ana.do("shoot")
    await expect(ana.cards).to_have_count(2)
    assert [shot["distance"] for shot in await dock.events("shot")] == [2.5, 5]
    assert [roll["target"] for roll in await dock.events("rolled")] == [70, 60]


async def test_walls_and_bystanders_come_from_the_map(dock):
    gm, ana = await dock.seat(ANA)
    await gm.edit("canvas.scene", {"walls": [{"c": [250, 0, 250, 400]}]})
    await gm.edit(token_js("lola"), {"x": 350, "y": 150})
    await ana.target("thug")
    await ana.open_panel()
    await expect(ana.panel.locator("[data-fold=attack] summary")).to_contain_text("Lola")
    await ana.do("shoot")
    await expect(ana.panel.get_by_role("alert")).to_contain_text("not in sight")
    assert await ana.macro("shoot") is None

    await ana.panel.locator("[data-fold=attack] summary").click()
    await ana.panel.locator("[name=in_sight]").check()
    dock.live.dice.push(91, 3)
    await ana.do("shoot")
    await gm.prompts.locator("[data-kind=stray] [data-choice=hit]").click()
    await ana.sees_token("lola", "25/30")

    await gm.edit(token_js("lola"), {"x": 400})
    await expect(ana.panel.locator("[data-fold=attack] summary")).not_to_contain_text("Lola")


async def test_a_target_with_no_character_is_pointed_out(dock):
    dock.world.seed("Token", token("stranger", "Stranger", THUG, 14, 9), parent=f"Scene.{DOCK}")
    gm, beto = await dock.seat(BETO)
    await beto.target("stranger")
    await beto.open_panel()
    await expect(beto.panel).to_contain_text("has no character")
    assert await beto.macro("shoot") is None
    await beto.panel.locator("[data-tab=combat]").click()
    await beto.do("shoot")
    await expect(beto.panel.get_by_role("alert")).to_contain_text("has no character")
    assert await dock.events("shot") == []
    await gm.hud("stranger", "Create character")
    await expect(beto.panel.locator(".recamara-trouble")).to_be_empty()
    stranger = await dock.until(lambda _: dock.named("Stranger"))
    await expect(beto.panel.locator("[name=target]")).to_have_value(stranger["id"])


async def test_a_scene_in_preparation_keeps_its_cast_hidden(dock):
    gm, ana = await dock.seat(ANA)
    await gm.page.locator("#actors").get_by_text("Thug").click(button="right")
    await gm.page.locator("#context-menu button").click()
    cellar = ident("cellar")
    await gm.panel.wait_for()
    dock.world.seed("Scene", {"_id": cellar, "name": "Cellar"})
    dock.world.seed("Token", token("lurker", "Lurker", THUG, 1, 1), parent=f"Scene.{cellar}")
    assert (await dock.until(lambda _: dock.named("Lurker")))["hidden"]
    await gm.edit(f"game.scenes.get('{cellar}')", {"active": True})
    await ana.until("Object.values(game.modules.get('recamara').api.state.characters).some(c => c.name === 'Lurker')")


async def test_tokens_do_not_wait_for_dice_in_a_tab_that_is_out_of_sight(stage):
    await stage.set(dice=True)
    await stage.cast()
    gm, ana = await stage.seat(ANA)
    await stop_clock(gm.page)
    await gm.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    stage.live.dice.push(11, 4)
    await ana.macro("shoot", {"target": "Lola"})
    await ana.sees_token("lola", "24/30")


async def test_a_floor_blocks_a_shot_and_so_does_a_wall_on_the_shooter_s_level(dock):
    (gm,) = await dock.seat()
    await gm.edit("canvas.scene", {"floors": [10], "walls": [{"c": [0, 200, 200, 200], "on": "attic"}]})
    await gm.edit(token_js("sam"), {"level": "attic", "elevation": 10})
    assert await gm.macro("shoot", {"character": "Sam", "target": "Thug"}) is None
    await gm.edit(token_js("lola"), {"level": "attic", "elevation": 10})
    assert await gm.macro("shoot", {"character": "Sam", "target": "Lola"}) is None
    assert await gm.page.evaluate("standin.notified.filter(text => text.includes('not in sight')).length") == 2
    await gm.edit(token_js("thug"), {"level": "attic", "elevation": 10})
    assert await gm.macro("shoot", {"character": "Sam", "target": "Thug"}) is not None


async def test_the_panel_keeps_tab_and_space_and_leaves_foundry_its_other_keys(dock):
    _, ana = await dock.seat(ANA)
    await ana.open_panel()
    await ana.panel.locator("[data-trait=luck]").focus()
    await ana.page.keyboard.press("Space")
    await ana.page.keyboard.press("Tab")
    assert await ana.page.evaluate("standin.keysTaken") == []
    await expect(ana.cards).to_have_count(1)
    await ana.panel.locator("[data-tab=clues]").click()
    await ana.panel.locator("form button").first.focus()
    await ana.page.keyboard.press("k")
    await expect(ana.panel).to_have_count(0)
