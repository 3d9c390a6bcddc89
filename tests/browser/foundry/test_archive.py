"""Foundry keeps its actors, and a player their copy, when a case is put away."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA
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
    await gm.until("game.actors.contents.some(({ name }) => name === 'Doyle')")
    await server.do("close_case", case="pier")
    await gm.reload()
    await gm.has_status("connected")
    cast = set(server.state["characters"])
    await gm.place("Doyle", "doyle", 6)
    await agency.until(lambda state: doyle in state["characters"])
    assert (server.state["characters"].keys(), server.state["people"][doyle]["name"]) == ({*cast, doyle}, "Doyle")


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
