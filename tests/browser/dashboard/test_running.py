"""The GM's other tools: fights, rolls for several, guns, wounds, the clock, settings and charts."""

import re

from playwright.async_api import expect

from recamara_protocol.views import Settings
from tests.browser.dashboard.scenes import in_sombra, saved, sheet
from tests.browser.slow_link import unanswered


async def test_a_fight_takes_surprise_latecomers_a_new_order_and_a_step_back(gm, socket):
    await gm.open("start_encounter")
    await gm.dialog.get_by_label("Surprised: Sam").check()
    await gm.submit()
    await expect(gm.row("Sam")).to_contain_text("Surprised")
    await expect(gm.panel.locator(".rc-header")).to_have_attribute("data-character", "thug")

    await socket.do("put_character", character=sheet("Boss", hidden=True))
    await expect(gm.row("Boss")).to_be_visible()
    await gm.open("order")
    await gm.open("join_encounter")
    await gm.submit(characters=["Boss"], reveal=False)
    await gm.dialog.get_by_label("Move Boss up").click()
    await expect(gm.names).to_have_text(["Sam", "Boss", "Thug"])
    await gm.dialog.get_by_label("Take Sam out of the fight").click()
    await expect(gm.names).to_have_text(["Boss", "Thug", "Sam"])
    await gm.dismiss()

    for command, whose in ("next_turn", "Thug"), ("previous_turn", "Boss"):
        await gm.do(command)
        await expect(gm.page.locator(".turn h2")).to_have_text(f"{whose}'s turn")
    assert (await saved(socket, "Boss"))["hidden"]


async def test_opposed_and_group_checks_show_their_odds_and_the_gm_finishes_for_the_absent(live, gm):
    await gm.take("Thug")
    await gm.open("opposed_check")
    await gm.fill(gm.panel, opponent="Sam")
    await gm.fill(gm.panel, trait="Fighting", opponent_trait="Dexterity", ask=False, roll=40, opponent_roll=30)
    await expect(gm.panel.locator(".rc-odds")).to_contain_text("Wins")
    await gm.do("check", gm.panel)
    await expect(gm.cards.first).to_contain_text("Thug beats Sam")

    await gm.open("group_check")
    await gm.fill(gm.panel, trait="Perception", helpers="Sam")
    await gm.fill(gm.panel, ask=True)
    await gm.do("check", gm.panel)
    await expect(gm.page.locator(".waiting")).to_contain_text("waiting for ana (not connected)")
    live.dice.push(10, 64)
    await gm.answer("group", "finish")
    await expect(gm.cards.first).to_contain_text("Needs 65 or less")
    await expect(gm.page.locator(".waiting")).to_be_hidden()


async def test_a_guns_count_is_corrected_goes_with_it_and_is_cleared_by_resupply(gm):
    gun = await gm.gun_of("Thug")
    for box, stamp in ("dry", ".stamp.dry"), ("last_magazine", ".stamp.last"):
        await gun.locator(f"[name={box}]").click()
        await expect(gm.row("Thug").locator(stamp)).to_be_visible()
    await gm.hand_over("Thug", "Sam")
    await expect(gm.row("Sam").locator(".gun").last.locator(".stamp")).to_have_count(2)
    await expect(gm.row("Thug").locator(".gun")).to_have_count(0)
    await gm.do("resupply", await gm.gun_of("Sam"))
    await expect(gm.page.locator(".character :is(.stamp, .rc-pip-full)")).to_have_count(0)


@in_sombra
async def test_counted_rounds_are_shown_and_corrected(gm, socket):
    await socket.do("configure", settings={"ammo": "counted"})
    await expect(gm.row("Sam")).to_contain_text("6/6")
    await gm.fill(await gm.gun_of("Sam"), rounds_gun=2)
    await gm.do("set_counter")
    await expect(gm.row("Sam")).to_contain_text("2/6")


async def test_wounds_are_set_by_hand_and_the_clock_takes_a_decimal_comma(gm, socket):
    await socket.do("adjust_hp", character="sam", amount=-25)
    await gm.take("Sam")
    await expect(gm.row("Sam")).to_contain_text("15/40")
    wounds = gm.panel.locator("[data-fold=wounds]")
    await wounds.locator("summary").click()
    await wounds.locator("[name=penalised]").click()
    await gm.fill(wounds, minutes=120)
    await gm.do("set_wounds")
    await gm.open("clock")
    await gm.submit(hours="1,5")
    await expect(gm.page.locator(".clock")).to_have_text("Day 1, 01:30")
    await expect(gm.row("Sam")).to_contain_text("Luck check in 30 min")
    assert (await saved(socket, "Sam"))["wounds"] == {"luck_check_at": 120}


SOMBRAS_OWN = ["skill_list", "light_wound", "serious_wound"]


async def are_explained(view, settings):
    for name in settings:
        await expect(view.locator(f"[data-setting={name}] .hint")).to_have_text(re.compile(r"\w \w.*\.$"))


@in_sombra
async def test_a_game_has_its_own_settings_and_not_anothers(gm):
    await gm.go("settings")
    await are_explained(gm.page, [*SOMBRAS_OWN, "extras"])
    await expect(gm.page.locator("[data-setting=critical_width], [value=fumbles]")).to_have_count(0)


async def test_the_last_choice_of_a_setting_wins_however_slow_the_server(gm, socket):
    await gm.go("settings")
    setting = gm.page.locator("[data-setting=ammo]")
    async with unanswered(gm.page):
        for value in "counted", "off", "counted", "narrative":
            await setting.locator(f"[value={value}]").check()
        await expect(setting.locator(".rc-sending")).to_have_count(1)
    await expect(setting.locator(".rc-sending")).to_have_count(0)
    await expect(setting.locator("[value=narrative]")).to_be_checked()
    assert (await socket.settle())["settings"]["ammo"] == "narrative"


async def test_every_setting_is_explained_and_saved_as_it_is_changed(gm, socket):
    await gm.go("settings")
    view = gm.page.locator(".view-settings")
    await are_explained(view, [name for name in Settings.__struct_fields__ if name not in (*SOMBRAS_OWN, "calendar")])

    async def change(selector, text=None):
        await (view.locator(selector).fill(text) if text else view.locator(selector).click())
        if text:
            await gm.page.keyboard.press("Enter")

    before = socket.state["settings"]
    await change("[name=high_threshold]", "25")
    await expect(view.get_by_role("alert")).to_contain_text("more than 20")
    await change("[name=high_threshold]", "14")
    for selector in "[value=secret]", "[name=player_dice]", "[value=fumbles]", "[value=riding]":
        await change(selector)
    await socket.take("entry", seq=7)
    changed = {"high_threshold": 14, "ammo_dice": "secret", "player_dice": True, "extras": ["fumbles"]}
    assert socket.state["settings"] == before | changed | {"physical_skills": ["fighting", "shooting", "stealth"]}

    await socket.do("undo")
    await expect(view.locator("[value=riding]")).to_be_checked()


async def test_the_charts_follow_the_dice_and_the_guns(live, gm, socket):
    await gm.go("charts")
    forecast = gm.page.locator(".forecasts > li", has_text="Sam").locator(".figure")
    await expect(forecast).to_have_text([str(round(100 * (1 - 0.79**shots))) for shots in range(1, 11)])
    await expect(gm.page.locator(".forecasts > li")).to_contain_text(["Sam · RevolverThug · Revolver"])

    live.dice.push(5, 10, 100, 78)
    for _ in range(3):
        await socket.do("check", character="sam", trait="luck")
    await socket.do("shoot", character="sam", weapon="gun")
    await expect(gm.page.locator(".dice .figure")).to_have_text(list("2000000101"))
    await expect(gm.page.locator(".dice .rc-sr").first).to_have_text("1–10: 2 rolled, 0.4 expected")
    await expect(gm.page.locator(".forecasts h4")).to_have_text(["Empty already", "1 mark from empty"])
    await expect(forecast).to_have_count(0)
    await socket.do("set_wounds", character="thug", dead=True)
    await expect(gm.page.locator(".forecasts .rc-tag")).to_have_text(["Sam · Revolver"])


@in_sombra
async def test_the_panel_shows_whose_turn_it_is_whoever_was_just_made_and_the_same_after_a_reload(gm, socket):
    header = gm.panel.locator(".rc-header")
    await socket.do("start_encounter", characters=["sam", "thug"])
    await gm.do("next_turn", gm.panel)
    await expect(header).to_have_attribute("data-character", "thug")
    await gm.page.reload()
    await expect(header).to_have_attribute("data-character", "thug")
    await gm.open("new")
    await gm.submit(name="Effie", max_hp=30)
    await expect(header).to_have_attribute("data-character", (await saved(socket, "Effie"))["id"])


@in_sombra
async def test_a_refusal_goes_once_something_else_is_done(gm, socket):
    await socket.do("start_encounter", characters=["sam", "thug"])
    await gm.do("previous_turn")
    await expect(gm.page.locator(".toast.refused")).to_be_visible()
    await gm.do("next_turn")
    await expect(gm.page.locator(".toast.refused")).to_have_count(0)


@in_sombra
async def test_the_sample_cast_and_a_fight_that_reveals_its_foes_each_take_one_undo(visit, table):
    gm, socket = await visit(table.link), await table.connect()
    hidden = gm.page.locator(".character", has_text="Hidden")
    await socket.do("add_samples", language="en")
    await expect(hidden).to_have_count(3)
    await gm.open("start_encounter")
    await gm.do("pick_all")
    await gm.submit()
    await expect(hidden).to_have_count(0)
    await socket.do("undo")
    await expect(hidden).to_have_count(3)
    await socket.do("undo")
    await expect(gm.names).to_have_count(0)


async def test_whoever_is_moved_last_in_their_own_turn_costs_nobody_a_turn(gm, socket):
    await socket.do("put_character", character=sheet("Vera"))
    await socket.do("start_encounter", characters=["sam", "thug", "vera"])
    await gm.open("order")
    for order in ["Thug", "Sam", "Vera"], ["Thug", "Vera", "Sam"]:
        await gm.dialog.get_by_label("Move Sam down").click()
        await expect(gm.names).to_have_text(order)
    await gm.dismiss()
    for whose in "Thug", "Vera", "Sam":
        await expect(gm.page.locator(".turn")).to_contain_text(f"Round 1{whose}'s turn")
        await gm.do("next_turn")
    await expect(gm.page.locator(".turn")).to_contain_text("Round 2")


async def test_ticking_surprised_brings_that_character_into_the_fight(gm, socket):
    await socket.do("put_character", character=sheet("Boss", hidden=True))
    await gm.open("start_encounter")
    await gm.dialog.get_by_label("Surprised: Boss").check()
    await gm.submit()
    await expect(gm.row("Boss")).to_contain_text("Surprised")
