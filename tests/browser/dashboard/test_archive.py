"""What is put away is in no page until someone turns to it."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.corkboard import Corkboard
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for, sheet

FILE = """\
# The pier
## People
### Doyle
HP 9
Alias: The cop
## Pier 9
### Ash
> Cuban, from Cádiz.
### Ledger
> Unread.
## Warehouse
"""
CRATES = "".join(f"### Crate {number}\n> Empty.\n" for number in range(10, 45))


@pytest.fixture
async def closed(socket):
    """Sam has all but the ledger, and the ash is on the first of two boards."""
    await socket.do("import_case", text=FILE + CRATES, case="pier")
    case = socket.state["cases"]["pier"]
    ash, _, *crates = case["clues"]
    for clue in ash, *crates:
        await socket.do("reveal_clue", clue=clue)
    await socket.do("meet", characters=case["people"])
    await socket.do("pin", character="sam", pin="ash", clue=ash, x=0, y=0)
    await socket.do("start_board", character="sam")
    await socket.do("close_case", case="pier")
    return case


async def test_a_phone_reads_searches_and_notes_its_archive_and_an_old_board(visit, socket, closed):
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await ana.tab("clues")
    archive = ana.panel.locator("[data-fold=archive]")
    await archive.locator("summary").click()
    await expect(archive.locator("[data-clue]")).to_have_count(30)
    await ana.do("more_archive")
    await expect(archive.locator("[data-clue]")).to_have_count(36)
    await expect(archive.locator("[data-person]")).to_contain_text(["The cop"])

    await archive.locator("[name=in_archive]").press_sequentially("cadiz")
    await expect(archive.locator("[data-clue], [data-person]")).to_have_count(1)
    await ana.do("note", archive)
    await archive.locator("textarea").fill("Vanilla")
    await ana.do("write_note", archive)
    await expect(archive.locator("[data-note]")).to_contain_text("Vanilla")
    await archive.locator("[name=in_archive]").fill("ledger")
    await expect(archive).to_contain_text("Nothing in the archive says that.")

    await ana.page.reload()
    await ana.connected()
    board = Corkboard(ana.page)
    await ana.page.locator("[data-turn=board]").click()
    await board.element.locator("[name=board]").select_option("1")
    await board.element.locator("[data-do=turn_over]").click()
    await board.element.locator("[data-row=ash] > button").click()
    await expect(board.side).to_contain_text("Pier 9")


async def test_the_gm_searches_reads_and_brings_someone_back(visit, table, socket, closed):
    await socket.do("write_case", case="club", title="The club")
    gm = await visit(table.link)
    await gm.go("casebook")
    book = gm.page.locator(".rc-casebook")
    await book.locator("[data-folder=archive]").click()
    await book.locator("[name=in_archive]").fill("unread")
    await expect(book.locator("[data-case=pier] [data-clue] h4")).to_have_text(["Ledger"])
    await gm.do("read")
    await expect(book.locator("[data-clue]")).to_have_count(37)
    assert "Cuban, from Cádiz." in (await (await gm.download("[data-do=export_case]")).path()).read_text("utf-8")

    await book.locator("[data-folder='case club']").click()
    await book.locator("[data-page=people]").click()
    await book.locator("[data-fold=returning] summary").click()
    await book.locator("[name=in_archive]").fill("cop")
    await book.get_by_role("button", name="Doyle · The pier").click()
    await expect(book.locator("[data-person] h3")).to_have_text(["Doyle"])


async def test_a_players_retired_character_is_brought_back_from_the_archive(gm, socket):
    await socket.do("put_away", characters=["sam"])
    await gm.go("casebook")
    await gm.page.locator("[data-folder=archive]").click()
    await gm.page.locator("[data-person=sam]").get_by_text("Bring back").click()
    await expect(gm.page.locator(".rc-casebook")).to_contain_text("Nothing has been put away.")


async def test_a_file_imported_over_a_closed_case_turns_to_that_case(visit, table, closed):
    gm = await visit(table.link)
    await gm.go("casebook")
    book = gm.page.locator(".rc-casebook")
    await gm.drop(book, {"pier.md": f"{FILE}{CRATES}### Hat\n> Wet.\n".encode()})
    await expect(book.locator("form")).to_contain_text("Wet.")
    await book.locator("form [type=submit]").click()
    await expect(book.locator(".rc-folder [data-clue]", has_text="Wet.")).to_be_visible()


async def test_the_file_of_someone_put_away_says_that_it_would_update_them(visit, table, socket):
    file = (await socket.ask("export_character", character="thug"))["file"]
    await socket.do("put_away", characters=["thug"])
    gm = await visit(table.link)
    await gm.drop(gm.page.locator("main"), {"thug.json": json.dumps(file).encode()})
    await expect(gm.dialog.locator(".rc-question")).to_contain_text("Update Thug")
    await gm.submit()
    assert not (await socket.ask("archive", ids=["thug"]))["archive"]["characters"]["thug"].get("hidden")


@pytest.fixture
async def rumour(socket):
    """It is of no case, and the only one who knows it is put away."""
    await socket.do("write_clue", clue="rumour", title="Rumour", markdown="Friday.", known_by=["thug"])
    await socket.do("put_away", characters=["thug"])


async def test_a_clue_in_play_names_whoever_found_it_or_knows_it_though_they_are_put_away(visit, table, socket, rumour):
    await socket.do("put_character", character=sheet("Vera", "hardboiled"))
    await socket.do("give_clue", character="vera", clue="rumour")
    await socket.do("put_away", characters=["vera"])
    gm = await visit(table.link)
    await gm.go("casebook")
    await expect(gm.page.locator(".rc-casebook [data-clue=rumour]")).to_contain_text(re.compile("Vera.*Thug"))


async def test_a_searchs_lead_names_a_witness_who_is_put_away(visit, table, socket, rumour):
    await socket.do("search", character="sam", text="Asking around")
    gm = await visit(table.link)
    await expect(gm.page.locator(".rc-prompt [data-clue=rumour]").first).to_contain_text("Thug")


async def test_a_clue_found_in_the_archive_is_edited_among_all_the_people_of_its_case(visit, table, socket, closed):
    gm = await visit(table.link)
    await gm.go("casebook")
    book = gm.page.locator(".rc-casebook")
    await book.locator("[data-folder=archive]").click()
    await book.locator("[name=in_archive]").fill("unread")
    await gm.do("edit_clue")
    await expect(book.locator("form")).to_contain_text("Doyle")
