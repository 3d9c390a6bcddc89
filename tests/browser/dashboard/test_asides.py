"""The GM who types an aside in the casebook is told that it moved."""

from playwright.async_api import expect

from tests.browser.dashboard.test_casebook import open_casebook, phone, write


async def test_a_typed_aside_moves_to_the_notes_and_a_line_says_so(visit, table, socket):
    await socket.do("write_clue", clue="letter", title="The letter", markdown="Unsigned.")
    gm, ana = await open_casebook(await visit(table.link)), await phone(visit, socket, "ana")
    card, notice = gm.book.locator("[data-clue]"), gm.book.locator("[data-asides]")
    await write(gm, "edit_clue", within=card, markdown="Signed by [[Doyle|the widow]]. %%forged%%")
    await expect(notice).to_have_text("2 asides moved to your notes. Players do not get them.")
    await expect(card).to_contain_text("%%forged%%")
    await socket.do("reveal_clue", clue="letter")
    await expect(notice).to_have_count(0)
    await expect(ana.page.locator("[data-clue]")).to_contain_text("Signed by the widow.")
    await expect(ana.page.locator("body")).not_to_contain_text("forged")
