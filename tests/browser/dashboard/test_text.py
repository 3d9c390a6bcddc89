"""What people type stays text."""

import re

from playwright.async_api import expect

from tests.browser.dashboard.scenes import GUN, link_for, sheet

TYPED = "<img src=x onerror=alert(1)> [[1d6]] @UUID[x] {name} &amp;"


async def test_markup_in_any_name_shows_as_it_was_typed(live, visit):
    table = await live.table("hardboiled", TYPED)
    socket = await table.connect()
    character = sheet(TYPED, id="__proto__", owners=[TYPED], skills={TYPED: 50}, talents=[TYPED], notes=TYPED)
    await socket.do("put_character", character=character | {"weapons": [GUN | {"name": TYPED}]})
    no_aside = re.sub(r"[^\w ]", r"\\\g<0>", TYPED)
    await socket.do("import_case", text=f"# Case\n## {no_aside}")
    (place,) = socket.state["places"]
    await socket.do("write_clue", clue="constructor", place_id=place, markdown=no_aside, talents=[TYPED])
    await socket.do("start_encounter", characters=["__proto__"])
    await socket.do("search", character="__proto__", text=TYPED)
    await socket.do("shoot", character="__proto__", weapon="gun")
    gm, player = await visit(table.link), await visit(await link_for(socket, "player", TYPED))

    async def shows(person, *selectors):
        for selector in selectors:
            await expect(person.page.locator(selector).first).to_contain_text(TYPED)
        await expect(person.page.locator("img:not(.logo)")).to_have_count(0)

    for person in gm, player:
        await shows(person, "h1", ".turn h2", ".name", ".gun-name", ".rc-name", ".rc-weapon-name", ".rc-card")
        await expect(person.page).to_have_title(f"{TYPED} · Recámara")
    await shows(gm, ".presence", ".owner", ".waiting summary", ".waiting .rc-clue", ".filters [name=character]")
    await gm.tool("delete")
    await shows(gm, ".rc-inset")
    await gm.do("cancel", gm.panel)
    for button in "[data-open=ask_roll]", "[data-open=undo]", "[data-open=order]":
        await gm.page.locator(button).click()
        await shows(gm, "dialog")
        await gm.dismiss()
    await gm.do("edit", gm.panel)
    await shows(gm, ".rc-editor")
    for view, selectors in {
        "casebook": [".rc-casebook h3", ".rc-casebook .rc-typescript", ".rc-needs", ".rc-finder"],
        "charts": [".forecasts .rc-tag"],
        "access": [".links", "[data-open=view_as]"],
        "settings": ["[data-setting=physical_skills]"],
    }.items():
        await gm.go(view)
        await shows(gm, *selectors)
