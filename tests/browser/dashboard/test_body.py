"""Located wounds and unnoticed harm, on the GM's dashboard and on a player's phone."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE

SHADOW = {"chest": 1, "arms": 4, "legs": 8, "head": 10}


@pytest.fixture
def game():
    return "sombra"


@pytest.fixture
async def ana(visit, socket, table):
    skills = {"Disparar": 18, "Primeros Auxilios": 16}
    sam = {"max_hp": 40, "attributes": {"Resistencia": 6}, "skills": skills}
    await socket.do("edit_character", character="sam", changes=sam)
    await socket.do("configure", settings={"extras": ["located_wounds"], "ammo": "off", "player_dice": True})
    link = await socket.ask("create_link", role="player", user="ana")
    return await visit(link["url"], viewport=PHONE, locale="es")


async def hit(socket, points, place, deals="wounds"):
    gun = {"id": "gun", "name": "Fusil", "damage": str(points), "deals": deals}
    await socket.do("edit_character", character="thug", changes={"weapons": [gun], "skills": {"Disparar": 18}})
    await socket.do("shoot", character="thug", weapon="gun", target="sam", roll=[2, 3, SHADOW[place]])


async def test_wounds_show_on_the_body_until_aid_stanches_them_and_the_gm_removes_them(gm, ana, socket):
    await hit(socket, 4, "legs", "blows")
    await hit(socket, 13, "chest")
    await hit(socket, 7, "head")
    row = gm.row("Sam")
    await expect(row.locator("[data-place=chest]")).to_have_attribute("data-severity", "serious")
    await expect(row.locator("[data-place=legs]")).not_to_have_attribute("data-severity", "trivial")
    await expect(row.locator(".rc-tag")).to_contain_text(["Bleeding from 2", "Physical actions +5", "Stunned +5"])
    await expect(row.get_by_role("img", name="Blows 24 · wounds 20")).to_be_visible()

    await ana.turn_to("play")
    await ana.tab("sheet")
    await expect(ana.panel.locator(".rc-wound")).to_contain_text(["Pecho: grave", "Cabeza: leve"])
    await expect(ana.panel.locator(".rc-drop")).to_have_count(2)
    await expect(ana.panel.locator("[data-treat]")).to_have_count(0)
    await ana.tab("actions")
    await ana.panel.locator("[name=patient]").select_option("sam")
    await ana.fill(ana.panel, roll="1 2 3")
    await ana.do("first_aid")
    await gm.take("Sam", "sheet")
    await expect(gm.panel.locator(".rc-wound", has_text="Bleeds")).to_contain_text(["Head: light"])

    await gm.panel.locator("[data-treat=stanch]").click()
    await expect(gm.panel.locator(".rc-drop")).to_have_count(0)
    await gm.panel.locator("[data-treat=remove]").first.click()
    await expect(row.locator(".rc-tag")).to_have_text(["Stunned +5"])


async def test_unnoticed_harm_changes_nothing_on_the_phone_until_the_gm_reveals_it(gm, ana):
    await ana.turn_to("play")
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("40/40")
    await gm.take("Sam")
    await gm.fill(gm.panel, amount=5, unnoticed=True)
    await gm.panel.locator("[data-adjust=wound]").click()
    await gm.open("harm")
    await gm.submit(damage=4, characters=["Sam"], text="Curare", unnoticed=True)
    await expect(gm.row("Sam")).to_contain_text("Truly at 31 HP")
    await expect(gm.page.locator(".alarm.unnoticed")).to_have_text("1 hurt unnoticed")

    await gm.adjust_hp("wound", 1)
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("39/40")
    assert "Curare" not in await ana.page.content()
    await gm.do("reveal_harm")
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("30/40")
