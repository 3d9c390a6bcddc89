"""The whole sheet: keeping it, reading it, printing it and taking it to another table."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_both_games, link_for, saved
from tests.support.dossier import BELONGINGS, DOSSIER, SAM
from tests.support.pictures import download, png, upload


async def save(person, **fields):
    await person.fill(person.panel, **fields)
    await person.panel.locator("[type=submit]").click()
    await expect(person.panel.locator(".rc-editor")).to_have_count(0)


async def parts(person):
    return await person.panel.locator("[data-part]").evaluate_all("all => all.map(each => each.dataset.part)")


async def test_empty_parts_take_no_room_and_the_gm_fills_them_in(gm, socket):
    await gm.take("Sam")
    assert await parts(gm) == ["skills"]
    await gm.panel.locator("[data-edit=dossier]").click()
    await gm.panel.get_by_role("button", name="Morality").click()
    await save(gm, **{"dossier.profession": "abogado", "dossier.level": " 3", "dossier.biography": "<b>Born</b> poor."})
    await gm.panel.locator("[data-edit=gm_notes]").click()
    await save(gm, gm_notes="He did it.")
    await expect(gm.panel.locator(".rc-calling")).to_have_text("Lawyer · Level 3")
    await expect(gm.panel.locator("[data-part=biography] p")).to_have_text("<b>Born</b> poor.")
    assert await parts(gm) == ["skills", "biography", "gm_notes"]

    await gm.panel.get_by_label("Raise Morality").click()
    await expect(gm.panel.locator(".rc-figures > div")).to_have_text(["Punch5", "Movement5", "Morality−1+"])
    sam = await saved(socket, "Sam")
    assert (sam["dossier"]["counters"], sam["dossier"]["level"], sam["gm_notes"]) == ({"Morality": 1}, 3, "He did it.")


async def test_a_player_on_a_phone_keeps_their_belongings_while_the_gm_pays_them(visit, socket):
    await socket.do("put_character", character=SAM)
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE, locale="es")
    await expect(ana.panel.locator(".rc-money dd")).to_have_text(["2450,50 $", "1000 $", "9000 $"])
    assert await parts(ana) == ["skills", "talents", "dossier", "belongings", "contacts", "biography", "notes"]
    await expect(ana.panel.locator("[data-edit], [data-step]")).to_have_count(2)

    await ana.panel.locator("[data-edit=belongings]").click()
    await ana.fill(ana.panel, **{"belongings.carried": "- Licence\n\n• Linterna ", "belongings.goods": "1.50.0"})
    await ana.panel.locator("[type=submit]").click()
    await expect(ana.panel.get_by_role("alert")).to_contain_text("1.50.0")
    await socket.do("edit_character", character="sam", changes={"belongings": BELONGINGS | {"savings": 3000}})
    await save(ana, **{"belongings.goods": "1 500,5 $"})
    kept = {"savings": 3000, "goods": 1500.5, "carried": ["Licence", "Linterna"]}
    assert (await saved(socket, "Sam Corrigan"))["belongings"] == BELONGINGS | kept


@in_both_games
async def test_each_skill_says_what_it_is_for_in_words_marked_as_ours_and_still_rolls(gm, socket, game):
    await socket.do("edit_character", character="sam", changes={"talents": ["balistica"]})
    await gm.take("Sam")
    await gm.panel.locator("[data-sheet=about]").click()
    await expect(gm.panel).to_contain_text("Recámara's own, not the book's")
    if game == "hardboiled":
        await expect(gm.panel.locator(".rc-talents")).to_contain_text("From a bullet or a casing")
    await gm.panel.get_by_text("Hitting with a firearm." if game == "hardboiled" else "Hitting with a handgun.").click()
    await expect(gm.feed.locator("[data-event=rolled]")).to_have_count(1)


@pytest.mark.parametrize(("paper", "sentences", "pages"), [("A4", 1, 1), ("Letter", 60, 2)])
async def test_it_prints_alone_and_in_ink_without_the_gms_notes(gm, socket, paper, sentences, pages):
    dossier = DOSSIER | {"biography": " ".join([DOSSIER["biography"]] * sentences)}
    await socket.do("put_character", character=SAM | {"dossier": dossier, "portrait": await upload(socket, png())})
    await gm.take("Sam Corrigan")
    await expect(gm.panel.locator(".rc-portrait img")).to_be_visible()
    await gm.page.evaluate("void (window.print = () => (window.printed = true))")
    await gm.panel.locator("[data-sheet=print]").click()
    await gm.page.wait_for_function("() => window.printed")

    await gm.page.emulate_media(media="print")
    await expect(gm.page.locator(".rc-print img")).to_be_visible()
    await expect(gm.page.locator(".rc-print")).to_have_css("color-scheme", "light")
    text = await gm.page.locator("body").inner_text()
    assert all(words in text for words in (".38 revolver", "Hip flask", "The widow lied"))
    assert not any(words in text for words in ("payroll", "Thug"))
    assert len(re.findall(rb"/Type /Page\b", await gm.page.pdf(format=paper))) == pages


async def test_a_player_exports_their_character_and_another_table_takes_it_with_its_portrait(live, visit, socket):
    await socket.do("put_character", character=SAM | {"portrait": await upload(socket, png(40, 30))})
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    file = await ana.download("[data-sheet=export]")
    data = (await file.path()).read_bytes()
    assert (file.suggested_filename, b"payroll" in data) == ("sam-corrigan.recamara.json", False)

    away = await live.table("hardboiled", "Away")
    host, table = await visit(away.link), await away.connect()
    spoiled = json.dumps(json.loads(data) | {"picture": "no picture"}).encode()
    assert await host.drop(host.page.locator("main"), {"spoiled.json": spoiled})
    await expect(host.dialog).to_contain_text("Import Sam Corrigan as a new character?")
    await expect(await host.refusal()).to_contain_text("not a picture")
    await host.dismiss()

    assert await host.drop(host.page.locator("main"), {"sam.json": data})
    await expect(host.dialog.get_by_label("With the portrait")).to_be_checked()
    await host.submit()
    sam = await saved(table, "Sam Corrigan")
    assert (sam["dossier"], sam["belongings"], sam["skills"]) == (DOSSIER, BELONGINGS, SAM["skills"])
    assert await download(table, sam["portrait"])
