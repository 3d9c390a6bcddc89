"""In Foundry, a case's file is picked in the casebook's window."""

from playwright.async_api import expect

from tests.browser.dashboard.test_case_files import FILES, zipped
from tests.browser.dashboard.test_outline import make, say, submit
from tests.formats.case_file.notes import NOTES


async def test_the_gm_imports_a_zip_without_leaving_foundry_and_no_document_has_its_secrets(stage):
    await stage.set(system=True)
    (gm,) = await stage.seat()
    await gm.page.locator("[data-open=casebook]").click()
    book = gm.page.locator("#recamara-casebook")
    await book.locator("[data-do=import_case]").click()
    await book.locator("[name=files]").set_input_files({"name": "caso.zip", "mimeType": "", "buffer": zipped(FILES)})
    await expect(book.locator("[data-part]")).to_have_count(6)
    await book.locator("[type=submit]").click()
    await expect(book.get_by_role("heading", name="La carta de la viuda")).to_be_visible()
    await stage.server.settle()
    assert stage.named("Sal Moretti")["portrait"]
    documents = str([await gm.documents(collection) for collection in ("actors", "messages")])
    assert [secret for secret in ("Moretti", "viuda", "casquillo") if secret in documents] == []


async def test_the_gm_points_at_an_outline_and_makes_a_clue_in_foundrys_window(stage):
    await stage.set(system=True)
    (gm,) = await stage.seat()
    await gm.page.locator("[data-open=casebook]").click()
    book = gm.page.locator("#recamara-casebook")
    await book.locator("[data-do=import_case]").click()
    await book.locator("[name=files]").set_input_files({"name": "a.md", "mimeType": "", "buffer": NOTES.encode()})
    await say(book, "Escena 1: Las cocheras/*", "notes")
    await gm.reload()
    await gm.has_status("connected")
    await gm.page.locator("[data-open=casebook]").click()
    await book.locator("[data-do=import_case]").click()
    await expect(book.locator("[data-heading=Pistas]")).to_have_attribute("data-is", "notes")
    await submit(book)
    await expect(await make(book, "clue", "El freno")).to_contain_text("Alguien lo untó de sebo.")
    await submit(book)
    await expect(book.locator("[data-clue] h4")).to_have_text(["El freno forzado", "La libreta"])
