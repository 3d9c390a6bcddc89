import re

import pytest
from playwright.async_api import expect

from tests.browser.ui.evening import open_every_prompt, play_evening, play_sombra_evening

MARKUP = '<img src=x onerror="throw 1"> [[1d6]] @UUID[x] {target} &amp;'


@pytest.mark.parametrize("language", ["en", "es"])
async def test_every_kind_of_event_is_drawn_in_words(stage, language):
    kinds = set()
    for game, play in (("hardboiled", play_evening), ("sombra", play_sombra_evening)):
        await stage.set(game)
        gm = await stage.open(language=language)
        await play(stage)
        await gm.settle()
        drawn = await gm.page.locator("[data-event]").evaluate_all("all => all.map(each => each.dataset.event)")
        assert drawn == [event["type"] for event in stage.gm.events()[3:]]
        text = await gm.page.locator("#feed").inner_text()
        assert re.findall(r"\S*(?:[{}_]|[a-z]\.[a-z]|undefined)\S*", text) == []
        kinds.update(drawn)
    assert kinds == set((await stage.gm.ask("rulebook"))["topics"])


async def test_the_shadow_die_is_told_apart_by_colour_shape_and_name(stage):
    await stage.set("sombra")
    ana = await stage.open("ana")
    await stage.gm.do("check", character="sam", trait="Pistola", roll=[8, 7, 2])
    await expect(ana.card("rolled").locator(".rc-dice")).to_have_text("8 7 shadow die 2")
    dice = ana.page.locator(".rc-die")
    for style in ("backgroundColor", "borderRadius"):
        first, second, shadow = await dice.evaluate_all(f"all => all.map(die => getComputedStyle(die).{style})")
        assert first == second != shadow


async def test_an_undone_roll_is_struck_through_and_labelled(stage):
    await stage.set()
    await stage.gm.do("check", character="sam", trait="luck")
    await stage.gm.do("undo")
    ana = await stage.open("ana")
    await ana.page.evaluate(
        """async () => {
            const { entries } = await stage.client.ask({ type: 'history' });
            stage.feed.append(...entries.map((entry) => stage.ui.entryCard(entry, stage.client)));
        }"""
    )
    await expect(ana.card("rolled").locator(".rc-die")).to_have_css("text-decoration-line", "line-through")
    await expect(ana.card("rolled")).to_contain_text("Undone")


async def test_whatever_people_type_is_shown_as_typed(stage):
    await stage.set()
    gm = await stage.open()
    await play_evening(stage, MARKUP)
    weapons = [{"id": "colt", "name": MARKUP, "damage": "1", "capacity": 6}]
    await stage.put("sam", owners=["ana"], name=MARKUP, notes=MARKUP, talents=[MARKUP], weapons=weapons)
    await stage.put("effie", skills={MARKUP: 50})
    await stage.gm.do("check", character="effie", trait=MARKUP)
    await stage.gm.do("reload", character="sam", weapon="colt", force=True)
    await expect(gm.card("rolled").locator(".rc-said")).to_have_text(f"Effie · {MARKUP}")
    await expect(gm.card("reloaded")).to_contain_text(f"{MARKUP} reloads their {MARKUP}")
    await expect(gm.card("searched").locator(".rc-quote")).to_have_text(MARKUP)
    await expect(gm.page.locator("img")).to_have_count(0)

    await stage.set()
    await stage.put("sam", owners=["ana"], name=MARKUP, notes=MARKUP, talents=[MARKUP], weapons=weapons)
    await open_every_prompt(stage, MARKUP)
    gm = await stage.open()
    await expect(gm.prompt("defence")).to_contain_text(f"Wilmer attacks {MARKUP}")
    for tab in ("sheet", "combat", "clues"):
        await gm.tab(tab)
        await expect(gm.panel.get_by_role("tabpanel")).to_contain_text(MARKUP)
        await expect(gm.page.locator("img")).to_have_count(0)
