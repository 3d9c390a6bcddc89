"""The players' case file does not depend on the map."""

import json

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, DOCK, ident, token_js
from tests.browser.foundry.test_aliases import IDS

FILE = "# The pier\n## People\n### Doyle\nAlias: The lieutenant\nHP 40\n## The bar\n### Ash\n> Cigar ash\n"
SECOND = "# The club\n## People\n### Doyle\nHe is back.\n"


async def case_file(player):
    """Each card's words, in or out of the archive."""
    cards = player.panel.locator("[data-person]:not([data-fold=strangers] *), [data-clue]")
    return sorted(await cards.all_text_contents())


async def note(player, card, text):
    await card.locator("[data-do=note]").click()
    await player.page.keyboard.type(text)
    await card.locator("[data-do=write_note]").click()
    await expect(player.panel.locator("[data-note]", has_text=text)).to_be_visible()


async def change_scene(gm):
    gm.world.seed("Scene", {"_id": ident("street"), "name": "Street", "active": True})
    await gm.edit(f"game.scenes.get('{DOCK}')", {"active": False})
    await gm.edit(f"game.scenes.get('{ident('street')}')", {"active": False})
    await gm.edit(f"game.scenes.get('{ident('street')}')", {"active": True})


async def test_a_case_file_and_its_notes_outlast_scenes_tokens_reloads_drops_and_the_case(agency):
    server = agency.server
    await server.do("import_case", text=FILE, case="pier")
    await server.do("give_clue", character="sam", clue=next(iter(server.state["clues"])))
    gm, ana = await agency.seat(ANA)
    await ana.open_panel("clues")

    await gm.create_actor("Barman", "npc")
    await gm.close(gm.sheet("Barman"))
    await gm.place("Barman", "barman", 6)
    await ana.panel.locator("[data-fold=strangers] summary").click()
    barman = ana.panel.locator("[data-person]", has_text="Barman 1")
    await expect(barman).to_be_visible()
    assert not server.state.get("people")
    await note(ana, barman, "He limps")

    await gm.page.locator("[data-open=casebook]").click()
    book = gm.page.locator("#recamara-casebook")
    await book.locator("[data-page=people]").click()
    await book.locator("[data-person]", has_text="Doyle").locator("[data-do=meet]").click()
    await note(ana, ana.panel.locator("[data-person]", has_text="The lieutenant"), "He lies")
    await note(ana, ana.panel.locator("[data-clue]"), "Cuban")
    before = await case_file(ana)
    assert len(before) == 3

    async def is_the_same_once(shown):
        await ana.until(f"(state => {shown})(standin.api.state)")
        assert await case_file(ana) == before

    await change_scene(gm)
    await is_the_same_once("Object.keys(state.characters).length === 2")
    await gm.page.evaluate(f"{token_js('barman')}.delete()")
    await agency.until(lambda _: not agency.named("Barman 1"))
    await server.do("import_case", text=FILE + "He was here.\n")
    await gm.reload()
    await gm.has_status("connected")
    await ana.reload()
    await ana.has_status("connected")
    await ana.open_panel("clues")
    await is_the_same_once("state.people")
    await server.do("close_case", case="pier")
    await ana.panel.locator("[data-fold=archive] summary").click()
    await expect(ana.panel.locator("[data-fold=archive] [data-note]")).to_have_count(2)
    await is_the_same_once("Object.values(state.clues)[0].put_away")


async def documents_after(stage, fate):
    await stage.set(system=True)
    await stage.staff()
    server = stage.server
    await server.do("import_case", text=FILE, case="pier")
    gm, ana = await stage.seat(ANA)
    doyle = stage.named("Doyle")["id"]
    await server.do("meet", characters=[doyle])
    await expect(ana.events("met")).to_contain_text(["The lieutenant"])
    await fate(server, doyle)
    await server.do("end_evening")
    await expect(ana.events("evening_ended")).to_have_count(1)
    documents = {kind: await ana.documents(kind) for kind in ("actors", "scenes", "combats", "messages")}
    for person in (ana, gm):
        await person.leave()
    return IDS.sub("", json.dumps(documents))


async def nothing_happens(server, doyle):
    for _ in range(4):
        await server.do("write_clue", clue="decoy", title="Decoy")


async def he_returns_and_dies_unseen(server, doyle):
    await server.do("import_case", text=SECOND)
    await server.do("edit_character", character=doyle, changes={"alias": "A tramp"})
    await server.do("set_wounds", character=doyle, dead=True)
    await server.do("delete_character", character=doyle)


async def test_twin_worlds_that_differ_in_a_met_persons_fate_or_a_second_case_have_the_same_documents(stage):
    plain = await documents_after(stage, nothing_happens)
    assert "The lieutenant" in plain
    assert await documents_after(stage, he_returns_and_dies_unseen) == plain
