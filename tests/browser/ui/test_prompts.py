import time
from typing import get_args

from playwright.async_api import expect

from recamara_protocol.base import PromptKind
from tests.browser.ui.evening import open_every_prompt


async def test_each_viewer_gets_a_button_for_every_choice_that_the_server_offers_them(stage):
    await stage.set()
    await open_every_prompt(stage)
    for user in (None, "ana"):
        screen = await stage.open(user)
        socket = await stage.table.connect(**({"as_user": user} if user else {}))
        offered = {prompt["kind"]: set(prompt["options"]) for prompt in socket.state["prompts"].values()}
        assert set(offered) == set(get_args(PromptKind))
        for kind, options in offered.items():
            buttons = screen.prompt(kind).locator("[data-choice]")
            assert set(await buttons.evaluate_all("all => all.map(each => each.dataset.choice)")) == options, kind


async def test_the_gm_can_answer_every_kind(stage):
    await stage.set()
    await open_every_prompt(stage)
    gm = await stage.open()
    await gm.unfold("answer", gm.prompt("deadline"))
    await gm.field("roll", gm.prompt("deadline")).fill("12")
    stage.dice.push(30, 40, 50, 60)
    for kind, choice, told in [
        ("roll", "roll", "Sam · Perception"),
        ("help", "decline", "Sam does not help"),
        ("roll", "roll", "Iva · Perception"),
        ("oppose", "roll", "Wilmer beats Sam"),
        ("stray", "none", "Sam's bullet hits nobody"),
        ("spread", "none", "Sam wounds nobody"),
        ("search", "nothing", "Sam finds nothing"),
        ("deadline", "roll", "Iva · Luck 12"),
        ("luck", "roll", "Floyd · Luck"),
        ("death", "dies", "Miles is dead"),
    ]:
        await gm.choice(kind, choice).click()
        await expect(gm.page.locator(".rc-card").last).to_contain_text(told)
    await gm.button("cancel_prompt", gm.prompt("defence")).click()
    await expect(gm.panel.locator(".rc-prompt")).to_have_count(0)


async def test_a_defence_may_be_made_another_way_with_the_players_own_dice(stage):
    await stage.set(player_dice=True)
    await stage.gm.do("strike", character="wilmer", target="sam", roll=[20])
    ana = await stage.open("ana")
    prompt = ana.prompt("defence")
    await expect(ana.choice("defence", "dodge")).to_have_text("Dodge64%")
    await ana.unfold("answer")
    await ana.field("trait", prompt).select_option("driving")
    await ana.field("modifier", prompt).fill("10")
    await ana.field("roll", prompt).fill("44")
    await expect(ana.choice("defence", "dodge")).to_have_text("Dodge45%")
    await ana.choice("defence", "dodge").click()
    defence = await stage.roll(2)
    assert (defence["trait"], defence["target"], defence["faces"]) == ("driving", 45, [44])


async def test_two_copies_of_a_card_answer_once_and_come_back_on_undo(stage):
    await stage.set()
    await stage.gm.do("ask_roll", characters=["sam"], trait="luck")
    ana = await stage.open("ana")
    await ana.page.evaluate(
        """() => {
            const { ui, client, feed } = stage;
            feed.append(ui.promptCard(Object.values(client.state.prompts)[0], client));
            for (const button of document.querySelectorAll('[data-choice=roll]')) button.click();
        }"""
    )
    shown = ana.page.locator(".rc-prompt:visible")
    await expect(shown).to_have_count(0)
    await ana.settle()
    assert await stage.count("rolled") == 1
    await stage.gm.do("undo")
    await expect(shown).to_have_count(2)
    await expect(ana.page.get_by_role("alert")).to_have_count(0)


async def test_a_prompt_comes_into_sight_of_a_player_who_has_scrolled_down(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.page.set_viewport_size({"width": 390, "height": 300})
    await ana.tab("combat")
    await ana.panel.locator("[data-unarmed]").scroll_into_view_if_needed()
    await expect(ana.panel.locator(".rc-tabs")).not_to_be_in_viewport()
    await stage.gm.do("ask_roll", characters=["sam"], trait="luck")
    await expect(ana.choice("roll", "roll")).to_be_in_viewport()


async def test_a_second_tap_does_not_press_what_slides_under_the_finger(stage):
    await stage.set()
    await stage.gm.do("ask_roll", characters=["sam"], trait="luck")
    ana = await stage.open("ana", width=390, touch=True)
    # Taps are timed by the browser, so the test gives it their times and depends on nobody's speed.
    browser = await ana.page.context.new_cdp_session(ana.page)
    start = time.time()

    async def tap(point, after):
        for type, points in (("touchStart", [point]), ("touchEnd", [])):
            await browser.send(
                "Input.dispatchTouchEvent", {"type": type, "touchPoints": points, "timestamp": start + after}
            )

    await expect(ana.prompt("roll")).to_contain_text("to succeed")
    box = await ana.choice("roll", "roll").bounding_box()
    point = {"x": box["x"] + 20, "y": box["y"] + box["height"] / 2}
    await tap(point, 0)
    await expect(ana.prompt("roll")).to_have_count(0)
    await ana.trait("vigor").evaluate(
        """(button, { x, y }) => {
            const box = button.getBoundingClientRect();
            button.style.translate = `${x - box.x - 10}px ${y - box.y - 10}px`;
        }""",
        point,
    )
    await tap(point, 0.5)
    await ana.settle()
    assert await stage.count("rolled") == 1
    await tap(point, 2)
    assert (await stage.roll(2))["trait"] == "vigor"


async def test_a_defence_that_the_sheet_lacks_is_not_on_offer(stage):
    await stage.set("sombra")
    await stage.put("sam", owners=["ana"], skills={"Pelear": 16})
    await stage.gm.do("strike", character="wilmer", target="sam")
    ana = await stage.open("ana")
    await expect(ana.choice("defence", "dodge")).to_be_disabled()
    await expect(ana.choice("defence", "parry")).to_be_enabled()
    await expect(ana.prompt("defence")).to_contain_text("The sheet has no “Dodge”")


async def test_an_unseen_attacker_is_not_called_unarmed(stage):
    await stage.set()
    await stage.put("wilmer", hidden=True)
    await stage.gm.do("strike", character="wilmer", target="sam", weapon="knife")
    ana = await stage.open("ana")
    await expect(ana.prompt("defence").locator(".rc-words")).to_have_text("Someone attacks Sam")
