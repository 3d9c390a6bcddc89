"""The view for undoing and repeating, which the dashboard and Foundry put in windows of their own."""

import pytest
from playwright.async_api import expect


async def open_undo(screen):
    await screen.page.evaluate(
        """async () => {
            const { mountUndo } = await import('/web/screens/undo/undo.mjs');
            const preview = await stage.client.ask({ type: 'preview_undo' });
            mountUndo(stage.side, stage.client, { preview, onclose() {} });
        }"""
    )
    return screen.page.locator(".rc-form")


async def test_it_says_what_will_go_and_never_takes_a_later_entry_instead(stage):
    await stage.set()
    await stage.gm.do("shoot", character="sam", weapon="colt", target="wilmer", roll=[99])
    form = await open_undo(await stage.open())
    await expect(form).to_contain_text("Take back “Sam shoots at Wilmer”?")
    await stage.gm.do("adjust_hp", character="sam", amount=-1)
    await form.locator("[type=submit]").click()
    await expect(form.get_by_role("alert")).to_contain_text("The table has moved on")
    assert await stage.count("undone") == 0


@pytest.mark.parametrize(("game", "roll"), [("hardboiled", [40]), ("sombra", [5, 5, 5])])
async def test_each_roll_of_a_melee_is_repeated_with_its_own_modifier(stage, game, roll):
    await stage.set(game)
    await stage.gm.do("strike", character="wilmer", target="sam", roll=roll)
    [prompt] = (await stage.gm.settle())["prompts"]
    await stage.gm.do("answer", prompt=prompt, choice="dodge", roll=roll)
    form = await open_undo(await stage.open())
    await form.locator("[data-do=undo_and_repeat]").click()
    await form.get_by_label("Modifier for Wilmer").fill("+3")
    await form.get_by_label("Modifier for Sam").fill("-2")
    await form.locator("[type=submit]").click()
    repeated = [await stage.roll(3), await stage.roll(4)]
    assert {each["character"]: each["modifiers"]["modifier"] for each in repeated} == {"wilmer": 3, "sam": -2}


async def test_a_repeat_shows_the_cover_that_counted_and_can_take_it_away(stage):
    await stage.set()
    await stage.gm.do("set_situation", character="wilmer", presets=["cover_some", "target_prone"])
    await stage.gm.do("shoot", character="sam", weapon="colt", target="wilmer", roll=[91])
    form = await open_undo(await stage.open())
    await form.locator("[data-do=undo_and_repeat]").click()
    await expect(form.locator("[name=preset_cover]")).to_have_value("cover_some")
    await form.locator("[name=preset_cover]").select_option("")
    await form.locator("[type=submit]").click()
    assert list((await stage.roll(2))["modifiers"]) == ["target_prone"]
