"""Foundry keeps its actors, and a player their copy, when a case is put away."""

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, thug_uuid, token_js
from tests.browser.foundry.test_agreeing import reload
from tests.browser.foundry.test_map import OURS, is_tied
from tests.browser.foundry.test_week import stored

FILE = (
    "# The pier\n## People\n### Doyle\nHP 9\n## Pier 9\n### Ash\n> Cuban.\n### Key\n> Brass.\n### Ledger\n> Unread.\n"
)


async def test_the_actor_of_someone_put_away_is_still_theirs(agency):
    server = agency.server
    await server.do("import_case", text=FILE, case="pier")
    doyle = agency.named("Doyle")["id"]
    await server.do("meet", characters=[doyle])
    gm, _ = await agency.seat(ANA)
    await gm.give_actor(doyle)
    await is_tied(agency, "Doyle")
    await gm.until("game.actors.contents.some(({ name }) => name === 'Doyle')")
    await server.do("close_case", case="pier")
    await gm.reload()
    await gm.has_status("connected")
    cast = set(server.state["characters"])
    await gm.place("Doyle", "doyle", 6)
    await agency.until(lambda state: doyle in state["characters"])
    assert (server.state["characters"].keys(), server.state["people"][doyle]["name"]) == ({*cast, doyle}, "Doyle")


@pytest.mark.parametrize("back", [False, True], ids=["put away", "seen again"])
async def test_deleting_the_actor_of_someone_in_a_closed_case_leaves_them_in_it(agency, back):
    server = agency.server
    await server.do("import_case", text=FILE, case="pier")
    doyle = agency.named("Doyle")["id"]
    (gm,) = await agency.seat()
    await gm.give_actor(doyle)
    await is_tied(agency, "Doyle")
    await server.do("close_case", case="pier")
    if back:
        await server.do("edit_character", character=doyle, changes={"hidden": False})
    await reload(gm)
    await gm.page.evaluate(f"{OURS}[0].delete()")
    await gm.until(f"!standin.api.state.characters['{doyle}']?.actor_uuid")
    assert (await server.ask("archive", kind="case"))["archive"]["cases"]["pier"]["people"] == [doyle]


async def test_one_of_a_case_s_people_only_leaves_the_map_with_an_unlinked_token(dock):
    await dock.server.do("write_case", case="pier", title="The pier", people=["thug"])
    (gm,) = await dock.seat()
    data = await gm.page.evaluate(f"{token_js('thug')}.toObject()")
    await gm.page.evaluate(f"{token_js('thug')}.delete()")
    await dock.until(lambda state: state["characters"].get("thug", {"hidden": True})["hidden"])
    assert dock.server.state["cases"]["pier"]["people"] == ["thug"]
    await gm.page.evaluate("data => void canvas.scene.createEmbeddedDocuments('Token', [data], { keepId: true })", data)
    await dock.until(lambda state: not state["characters"]["thug"]["hidden"])
    assert dock.named("Thug")["actor_uuid"] == thug_uuid("thug")


async def test_undo_takes_away_the_actor_that_was_made_for_someone_put_away(agency):
    await agency.server.do("import_case", text=FILE, case="pier")
    doyle = agency.named("Doyle")["id"]
    (gm,) = await agency.seat()
    await agency.server.do("close_case", case="pier")
    await gm.settle()
    await gm.give_actor(doyle)
    await gm.until(f"standin.api.state.characters['{doyle}'].actor_uuid")
    await agency.server.do("undo")
    await gm.until(f"{OURS}.length === 0")


async def test_a_copy_has_the_words_of_the_archive(agency):
    server = agency.server
    await server.do("import_case", text=FILE, case="pier")
    ash, key, _ = server.state["cases"]["pier"]["clues"]
    for clue in ash, key:
        await server.do("give_clue", character="sam", clue=clue)
    await server.do("put_away", clues=[ash])
    gm, ana = await agency.seat(ANA)
    await stored(ana, lambda kept: "Cuban" in kept.get("archive", ""))
    await server.do("close_case", case="pier")
    kept = await stored(ana, lambda kept: "Brass" in kept.get("archive", ""))
    assert [secret for secret in ("Unread", "The pier", "Doyle") if secret in str(kept)] == []

    await gm.leave()
    await ana.reload()
    await ana.open_panel("clues")
    archive = ana.panel.locator("[data-fold=archive]")
    await archive.locator("summary").click()
    await expect(archive.locator("[data-clue] strong")).to_have_text(["Ash", "Key"])
    await archive.locator("[name=in_archive]").fill("BRASS")
    await expect(archive.locator("[data-clue] strong")).to_have_text(["Key"])
