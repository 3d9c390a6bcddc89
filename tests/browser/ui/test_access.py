"""axe-core and the page's width, over everything that can be drawn, with every fold open."""

import pytest
from playwright.async_api import expect

from tests.browser.ui.evening import open_every_prompt, play_evening

LOOKS = pytest.mark.parametrize(("theme", "language"), [("light", "es"), ("dark", "en")])
LONG = "Supercalifragilisticoespialidoso" * 3


async def faults(screen):
    await screen.unfold_all()
    return await screen.violations() + await screen.overflowing()


@LOOKS
@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_the_panel(stage, game, theme, language):
    await stage.set(game, player_dice=True)
    await stage.put("sam", name=LONG, notes=LONG, owners=["ana"], hidden=True)
    await stage.gm.do("adjust_hp", character="sam", amount=-11)
    await stage.gm.do("put_clue", clue={"id": "ash", "place": LONG, "text": LONG})
    await stage.gm.do("give_clue", character="sam", clue="ash")
    await stage.gm.do("start_encounter", characters=["sam", "wilmer"])
    gm = await stage.open(language=language, theme=theme, width=320)
    await gm.map(targets=["wilmer"], visibility="gm")
    await gm.panel.locator("[data-adjust=wound]").click()
    await expect(gm.attack.locator(".rc-odds strong")).to_be_visible()
    for tab in ("combat", "sheet", "actions", "clues"):
        await gm.tab(tab)
        assert await faults(gm) == [], tab


@LOOKS
async def test_the_prompts(stage, theme, language):
    await stage.set()
    await open_every_prompt(stage, LONG)
    gm = await stage.open(language=language, theme=theme, width=320)
    await expect(gm.prompt("roll").locator(".rc-odds strong")).to_be_visible()
    assert await faults(gm) == []


@LOOKS
async def test_the_cards(stage, theme, language):
    await stage.set()
    gm = await stage.open(language=language, theme=theme, width=300)
    await play_evening(stage, LONG)
    await gm.settle()
    await gm.page.evaluate("stage.panel.destroy()")
    assert await faults(gm) == []
