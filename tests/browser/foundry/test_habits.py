"""Habits of Foundry's own that a package has to live with: its chat log, its keys, its permissions and its words."""

import time

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, GM, SAM, actor_js, ident
from tests.support.pictures import png

HOUR = 3_600_000
ORDER = """() => [...document.querySelectorAll("#chat-log .message-content")]
  .map(each => (each.querySelector(".rc-die") ?? each).textContent)"""


async def roll(stage, face, visibility):
    await stage.server.do("check", character="sam", trait="luck", roll=[face], visibility=visibility)


def talk(stage, count, ahead):
    """Lines of ordinary chat, `ahead` of this clock by some milliseconds."""
    now = time.time_ns() // 1_000_000 + ahead
    lines = [{"_id": ident(f"talk{n}x"), "author": ANA, "content": f"Talk {n}", "timestamp": now} for n in range(count)]
    stage.world.seed("ChatMessage", *lines)
    return [line["content"] for line in lines]


async def has_order(person, lines):
    await person.until(f"count => ({ORDER})().length === count", len(lines))
    assert await person.page.evaluate(ORDER) == lines


async def test_private_cards_wait_until_the_log_is_scrolled_back_to_their_places(dock):
    (gm,) = await dock.seat()
    for face, visibility in [(11, "gm"), (12, "public"), (13, "gm")]:
        await roll(dock, face, visibility)
    await expect(gm.cards).to_have_count(3)
    lines = talk(dock, 150, ahead=60_000)
    await gm.reload()
    await gm.has_status("connected")
    await roll(dock, 14, "gm")
    await expect(gm.log.locator(".rc-die").last).to_have_text("14")
    assert await gm.page.evaluate(ORDER) == [*lines[50:], "14"]
    await gm.log.evaluate("log => log.scrollTo(0, 0)")
    await has_order(gm, ["11", "12", "13", *lines, "14"])


async def test_private_cards_keep_their_places_when_foundry_s_clock_is_an_hour_ahead(dock):
    dock.world.ahead = HOUR
    gm, ana = await dock.seat(ANA)
    await ana.type("Before")
    await has_order(gm, ["Before"])
    await roll(dock, 11, "gm")
    await has_order(gm, ["Before", "11"])
    await roll(dock, 12, "public")
    await roll(dock, 13, "gm")
    await has_order(gm, ["Before", "11", "12", "13"])
    lines = talk(dock, 1, ahead=HOUR + 60_000)
    await gm.reload()
    await gm.until(f"({ORDER})().length === 5")
    assert (await gm.page.evaluate(ORDER))[-3:] == ["12", "13", *lines]


@pytest.mark.parametrize("settings", [{"visibility": "mine"}, {"onlyShowOwnDice": True}, {}])
async def test_a_player_sees_their_own_dice_once_even_if_they_watch_no_others(stage, settings):
    await stage.set(dice=True)
    await stage.cast()
    gm, ana = await stage.seat(ANA)
    await gm.edit(f"game.users.get('{ANA}')", {"flags.dice-so-nice.settings": settings})
    stage.live.dice.push(11, 12)
    for character in ("thug", "sam"):
        await stage.server.do("check", character=character, trait="luck")
    await expect(ana.cards).to_have_count(2)
    thrown = await ana.page.evaluate("standin.diceTray.thrown.map(die => die.results[0].result)")
    assert thrown == ([12] if settings else [11, 12])


async def test_shift_f_is_a_waypoint_while_a_token_is_dragged_and_a_shot_afterwards(dock):
    _, ana = await dock.seat(ANA)
    await ana.target("thug")
    await ana.token("sam").hover()
    await ana.page.mouse.down()
    await ana.page.mouse.move(300, 400)
    await ana.page.keyboard.press("Shift+F")
    await ana.page.mouse.up()
    assert await ana.page.evaluate("standin.keysTaken") == ["KeyF"]
    await ana.page.keyboard.press("Shift+F")
    await expect(ana.events("shot")).to_have_count(1)
    assert len(await dock.events("shot")) == 1


async def test_an_actor_moves_into_a_folder_while_its_sheet_is_open(agency):
    (gm,) = await agency.seat()
    await gm.token("sam").dblclick()
    await gm.sheet("Sam").wait_for()
    await gm.page.evaluate(f"{actor_js(SAM)}.sortRelative({{ updateData: {{ folder: '{ident('folder')}' }} }})")
    assert (await gm.documents("actors"))[0]["folder"] == ident("folder")


async def test_a_player_who_may_not_browse_foundry_s_files_picks_a_portrait_from_their_own(agency):
    _, ana = await agency.seat(ANA)
    await ana.token("sam").dblclick()
    async with ana.page.expect_file_chooser() as opening:
        await ana.sheet("Sam").get_by_label("Change the picture").click()
    await (await opening.value).set_files({"name": "sam.png", "mimeType": "image/png", "buffer": png()})
    await agency.until(lambda state: state["characters"]["sam"].get("portrait"))


async def test_a_clue_s_text_can_be_selected(dock):
    await dock.server.do("put_clue", clue={"id": "shell", "text": "Cartridge"})
    _, ana = await dock.seat(ANA)
    await dock.server.do("give_clue", character="sam", clue="shell")
    await ana.log.get_by_text("Cartridge").last.click(click_count=3)
    assert "Cartridge" in await ana.page.evaluate("String(getSelection())")


@pytest.mark.parametrize(("system", "label"), [(False, "Survivor"), (True, "Player character")])
async def test_actor_types_have_the_names_that_the_world_s_system_gives_them(stage, system, label):
    await stage.set(system=system, installed={"module": None} | ({"system": None} if system else {}))
    gm = await stage.enter(GM)
    assert await gm.page.evaluate("game.i18n.localize('TYPES.Actor.character')") == label
