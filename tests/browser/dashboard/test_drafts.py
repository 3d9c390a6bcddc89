"""What is typed on the dashboard outlasts a second writer and a reload, and is shown only to its author."""

from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_sombra, link_for

KEPT = "Object.entries(localStorage).filter(([key]) => key.includes('.draft.')).join()"


async def reload(person):
    await person.page.reload()
    await person.connected()


async def resume(person):
    await person.page.locator(".rc-drafts [data-do=resume]").click()


async def save(scope):
    await scope.locator(".rc-form [type=submit]").click()
    await expect(scope.locator(".rc-form")).to_have_count(0)


async def player(visit, socket, user="ana", **options):
    return await visit(await link_for(socket, "player", user), **options)


async def test_two_editors_open_at_once_both_add_their_lines(gm, visit, socket):
    held = {"notes": "Owes Gutman.", "belongings": {"carried": ["Torch"]}}
    await socket.do("edit_character", character="sam", changes=held)
    ana = await player(visit, socket, viewport=PHONE)
    await gm.take("Sam")
    for person, note, thing in (gm, "Is followed.", "Key"), (ana, "Trusts Effie.", "Flask"):
        await person.do("edit", person.panel)
        await person.unfold(person.panel)
        await person.fill(person.panel, notes=f"Owes Gutman.\n{note}", **{"belongings.carried": f"Torch\n{thing}"})
    await save(gm.panel)
    await save(ana.panel)
    sam = (await socket.settle())["characters"]["sam"]
    assert sam["notes"] == "Owes Gutman.\nIs followed.\nTrusts Effie."
    assert sam["belongings"]["carried"] == ["Torch", "Key", "Flask"]


async def test_a_clue_comes_back_after_a_reload_and_merges_with_what_changed_meanwhile(gm, socket):
    await socket.do("write_clue", clue="key", title="Key", markdown="A key.")
    await gm.go("casebook")
    await gm.do("edit_clue")
    await gm.fill(gm.page, markdown="A key.\nIt is brass.")
    await socket.do("write_clue", clue="key", title="Small key", markdown="On the desk.\nA key.")
    await reload(gm)
    await gm.do("edit_clue")
    await expect(gm.page.locator("[name=markdown]")).to_have_value("A key.\nIt is brass.")
    await expect(gm.page.locator(".rc-drafts")).to_have_count(0)
    await save(gm.page)
    state = await socket.settle()
    assert state["clue_pages"]["key"]["markdown"] == "On the desk.\nA key.\nIt is brass."
    assert state["clues"]["key"]["title"] == "Small key"
    assert await gm.page.evaluate(KEPT) == ""


@in_sombra
async def test_a_whole_new_sheet_is_one_click_away_after_a_reload(gm, socket):
    await gm.open("new")
    await gm.unfold(gm.dialog)
    await gm.fill(
        name="Brigid", max_hp=20, talents="Lies", pasted="Skills: Bluff 14", **{"dossier.biography": "Hong Kong"}
    )
    await gm.dialog.locator("[data-add=talents]").click()
    await gm.add_row("weapons", name="Derringer", damage="1d6")
    await gm.dialog.locator("[name=reuse]").select_option(index=1)
    boxes = "form => [...form.querySelectorAll('input, textarea, .rc-chip')].map(box => box.value + box.textContent)"
    await expect(gm.dialog.locator("[name=trait_name]")).to_have_value("Bluff")
    typed = await gm.dialog.evaluate(boxes)
    await reload(gm)
    await expect(gm.page.locator(".rc-drafts")).to_contain_text("Brigid")
    await resume(gm)
    await expect(gm.dialog.locator("[name=trait_name]")).to_have_value("Bluff")
    assert await gm.dialog.evaluate(boxes) == typed
    await expect(await gm.refusal()).to_contain_text("save again")
    await gm.submit()
    (brigid,) = (each for each in (await socket.settle())["characters"].values() if each["name"] == "Brigid")
    assert (len(brigid["weapons"]), brigid["skills"], brigid["dossier"]["biography"]) == (2, {"Bluff": 14}, "Hong Kong")


async def test_a_note_and_a_search_are_open_again_on_a_phone(visit, socket):
    await socket.do("write_clue", clue="key", title="Key")
    await socket.do("give_clue", clue="key", character="sam")
    ana = await player(visit, socket, viewport=PHONE)
    await ana.tab("clues")
    await ana.fill(ana.panel, text="Under the bed")
    key = ana.panel.locator("[data-clue=key]")
    await ana.do("note", key)
    await key.locator("textarea").fill("Fits the locker?")
    await reload(ana)
    await expect(key.locator("textarea")).to_have_value("Fits the locker?")
    await expect(ana.panel.locator("input[name=text]")).to_have_value("Under the bed")
    await ana.do("write_note", key)
    await ana.do("search")
    await ana.page.wait_for_function(f"() => !{KEPT}")


async def test_a_draft_is_its_authors_alone_and_goes_with_the_link(gm, visit, socket):
    ana = await player(visit, socket, beside=gm)
    await ana.tab("clues")
    await ana.fill(ana.panel, text="Under the bed")
    await gm.go("casebook")
    await gm.do("new_case")
    await gm.fill(gm.page, title="Brigid did it")
    await reload(gm)
    await reload(ana)
    await expect(gm.page.locator(".rc-drafts [data-do=resume]")).to_have_text(["Case: Brigid did it"])
    await expect(ana.panel.locator("input[name=text]")).to_have_value("Under the bed")
    assert "Brigid" not in await ana.page.content()

    kept = await gm.page.evaluate(KEPT)
    await gm.go("access")
    await gm.page.locator("[data-open=view_as]").first.click()
    await gm.dialog.locator("[data-tab=clues]").click()
    await expect(gm.dialog.locator(".rc-panel input[name=text]")).to_have_value("")
    await gm.fill(gm.dialog.locator(".rc-panel"), text="Typed as Ana")
    await expect(gm.dialog.locator(".rc-drafts")).to_have_count(0)
    assert await gm.page.evaluate(KEPT) == kept
    await gm.dismiss()

    await gm.open("forget")
    await expect(gm.dialog).to_contain_text("1 unsaved draft")
    await gm.dialog.locator("[type=submit]").click()
    await gm.page.locator(".door").wait_for()
    kept = await gm.page.evaluate(KEPT)
    assert "Brigid" not in kept and "Under the bed" in kept


async def test_a_full_storage_says_so_and_the_browser_asks_before_leaving(gm):
    fill = """() => {
      for (let size = 2 ** 22, n = 0; size >= 1; n++) try { localStorage[n] = 'x'.repeat(size) } catch { size /= 2 }
    }"""
    asks = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    await gm.page.evaluate(fill)
    await gm.go("casebook")
    await gm.do("new_case")
    await gm.fill(gm.page, title="Pier 13")
    await expect(gm.page.locator(".rc-form")).to_contain_text("cannot keep")
    assert await gm.page.evaluate(asks)
    await save(gm.page)
    assert not await gm.page.evaluate(asks)


@in_sombra
async def test_a_skill_list_comes_back_and_keeps_what_another_tab_added(gm, socket):
    await socket.do("configure", settings={"skill_list": {"agility": ["Rowing"]}})
    await gm.go("settings")
    box = gm.page.locator("[name=skill_list]")
    await expect(box).to_have_value("Agility: Rowing")
    await box.fill("Agility: Rowing, Sailing")
    await socket.do("configure", settings={"skill_list": {"agility": ["Rowing", "Diving"]}})
    await reload(gm)
    await gm.do("save")
    await expect(box).to_have_value("Agility: Rowing, Sailing, Diving")
    assert await gm.page.evaluate(KEPT) == ""


async def test_the_wizards_typed_text_is_there_after_a_reload_and_goes_once_handed_in(visit, socket):
    await socket.do("start_creation", user="bea", method="steps")
    await socket.do("complete_creation", user="bea")
    bea = await player(visit, socket, "bea", viewport=PHONE)
    await bea.unfold(bea.panel)
    await bea.fill(bea.panel, name="Vera", **{"dossier.biography": "Born at sea."})
    await reload(bea)
    await expect(bea.panel.locator("[name='dossier.biography']")).to_have_value("Born at sea.")
    await bea.panel.locator("[type=submit]").click()
    await bea.page.wait_for_function(f"() => !{KEPT}")


async def test_a_draft_is_discarded_from_the_list_with_two_clicks(gm):
    await gm.open("harm")
    await gm.fill(text="The stairs give way")
    await reload(gm)
    await gm.do("doom")
    assert "stairs" in await gm.page.evaluate(KEPT)
    await gm.do("discard_draft")
    await expect(gm.page.locator(".rc-drafts")).to_have_count(0)
    assert await gm.page.evaluate(KEPT) == ""


async def test_a_note_whose_clue_is_deleted_meanwhile_can_still_be_read_and_copied(visit, socket):
    await socket.do("write_clue", clue="key", title="Key")
    await socket.do("give_clue", clue="key", character="sam")
    ana = await player(visit, socket, viewport=PHONE)
    await ana.tab("clues")
    await ana.do("note")
    await ana.panel.locator("[data-clue=key] textarea").fill("Fits the locker?\nAsk Effie.")
    await socket.do("delete_clue", clue="key")
    for _ in range(2):
        await resume(ana)
        await expect(ana.dialog.locator("textarea")).to_have_value("Fits the locker?\nAsk Effie.")
        await ana.dismiss()
        await reload(ana)
    await socket.do("undo")
    await ana.tab("clues")
    await expect(ana.panel.locator("[data-clue=key] textarea")).to_have_value("Fits the locker?\nAsk Effie.")


async def test_a_browser_that_blocks_site_data_plays_and_says_that_it_keeps_no_draft(visit, table, socket):
    gm = await visit()
    await gm.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("Access is denied", "SecurityError") } })""")
    await gm.follow(table.link)
    await gm.take("Sam")
    await gm.page.keyboard.press("?")
    await gm.dismiss()
    await gm.go("casebook")
    await gm.do("new_case")
    await gm.fill(gm.page, title="Pier 13")
    await expect(gm.page.locator(".rc-form")).to_contain_text("cannot keep")
    await save(gm.page)
    assert [case["title"] for case in (await socket.settle())["cases"].values()] == ["Pier 13"]
    await expect(gm.page.get_by_title("Español")).to_have_count(0)
