"""Portraits and aliases, on the dashboard and on a phone."""

import struct
from base64 import b64decode

from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for, saved
from tests.support.pictures import download, png, upload

HAT = "The man in the hat"
SIDES = "image => image.decode().then(() => [image.naturalWidth, image.naturalHeight])"


def file(name, data):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


async def photograph(page):
    """A JPEG of 3,000 by 1,500 as a phone saves it: on its side, with EXIF data that says so, and where it was."""
    address = await page.evaluate(
        "Object.assign(document.createElement('canvas'), { width: 3000, height: 1500 }).toDataURL('image/jpeg')"
    )
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0) + b"40.4168N 3.7038W"
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", 2 + len(exif)) + exif + b64decode(address.partition(",")[2])[2:]


async def test_a_players_photograph_is_shrunk_and_shown_in_cast_sheet_cards_and_prompts(visit, socket, gm):
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await socket.do("check", character="sam", trait="luck")
    await expect(gm.cards.last.locator(".rc-face")).to_be_visible()
    await expect(gm.page.locator(".rc-face img")).to_have_count(0)

    await ana.panel.get_by_role("button", name="Add a portrait").click()
    await ana.panel.locator("[name=portrait]").set_input_files(file("IMG_1.jpg", await photograph(ana.page)))
    await ana.panel.locator(".rc-editor [type=submit]").click()
    assert await ana.panel.locator(".rc-header img").evaluate(SIDES) == [256, 512]
    assert b"40.4168N" not in await download(socket, (await saved(socket, "Sam"))["portrait"])

    await socket.do("ask_roll", characters=["sam"], trait="luck")
    earlier_card = gm.cards.filter(has=gm.page.locator("[data-event=rolled]"))
    for place in (gm.row("Sam"), earlier_card, ana.page.locator(".rc-prompt:visible")):
        assert await place.locator("img").evaluate(SIDES) == [256, 512]
    await expect(gm.row("Thug").locator("img")).to_have_count(0)


async def test_a_file_that_is_no_picture_or_too_large_is_refused_and_loses_nothing(socket, gm, tmp_path):
    before = await upload(socket, png())
    await socket.do("edit_character", character="sam", changes={"portrait": before})
    await gm.take("Sam")
    await gm.do("edit")
    editor = gm.page.locator(".rc-editor")
    await gm.fill(editor, name="Sam Spade")
    for name, data, told in [
        ("notes.jpg", b"Dear diary", "not a picture"),
        ("poster.png", png(size=40 * 2**20 + 1), "too large"),
        ("drawing.svg", b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", "not a picture"),
    ]:
        (tmp_path / name).write_bytes(data)
        await editor.locator("[name=portrait]").set_input_files(tmp_path / name)
        await expect(editor.get_by_role("alert")).to_contain_text(told)
    await editor.locator("[type=submit]").click()
    await expect(editor).to_have_count(0)
    assert (await saved(socket, "Sam Spade"))["portrait"] == before


async def test_a_dropped_picture_replaces_a_portrait_and_the_old_one_can_then_be_removed(socket, gm):
    await socket.do("edit_character", character="sam", changes={"portrait": await upload(socket, png())})
    await gm.take("Sam")
    await gm.panel.get_by_role("button", name="Change portrait").click()
    assert await gm.drop(gm.page.locator(".rc-portrait-field"), {"sam.png": png(30, 40)})
    await gm.page.locator(".rc-editor [type=submit]").click()
    for side, pixels in ("naturalWidth", 30), ("naturalHeight", 40):
        await expect(gm.panel.locator(".rc-header img")).to_have_js_property(side, pixels)

    await gm.go("access")
    await gm.page.get_by_role("button", name="Remove 1 unused picture").click()
    await gm.submit()
    await expect(gm.page.locator(".pictures")).to_have_text("1 picture. Yours take 1 of 1024 MB.")


async def test_a_portrait_goes_from_a_players_cards_when_its_character_is_hidden(visit, socket):
    await socket.do("edit_character", character="thug", changes={"portrait": await upload(socket, png())})
    await socket.do("check", character="thug", trait="luck")
    ana = await visit(await link_for(socket, "player", "ana"))
    for hidden in (False, True, False):
        await socket.do("edit_character", character="thug", changes={"hidden": hidden})
        await expect(ana.feed.locator("img")).to_have_count(0 if hidden else 1)


async def test_the_gm_gives_an_alias_is_told_that_it_is_late_and_reveals_the_name_in_one_click(visit, socket, gm):
    ana = await visit(await link_for(socket, "player", "ana"))
    await gm.take("Thug")
    await gm.do("edit")
    editor = gm.page.locator(".rc-editor")
    await gm.fill(editor, alias=HAT)
    await expect(editor).to_contain_text("An alias unsays nothing")
    await editor.locator("[type=submit]").click()
    await expect(gm.feed.locator("[data-event=alias_warned]")).to_contain_text(["already been sent the name Thug"])
    await expect(gm.row("Thug")).to_contain_text(f"Alias: {HAT}")
    await expect(ana.names).to_have_text(["Sam", HAT])

    await gm.panel.get_by_role("button", name="Reveal the real name").click()
    await expect(ana.cards.last).to_contain_text(f"“{HAT}” turns out to be Thug")
    await expect(ana.names).to_have_text(["Sam", "Thug"])
