"""The log: its filters, its history, undo, and the export."""

import re

from playwright.async_api import expect

from tests.browser.dashboard.scenes import in_sombra, link_for, saved


async def narrow(person, **filters):
    await person.fill(person.page.locator(".filters"), **filters)


async def test_filters_treat_live_entries_as_they_do_old_ones(gm, socket):
    async def shots():
        await socket.do("resupply", character="sam", weapon="gun")
        await socket.do("shoot", character="sam", weapon="gun", roll=[78])
        await socket.do("shoot", character="thug", weapon="gun", roll=[12])

    await shots()
    await narrow(gm, topic="Ammunition")
    await expect(gm.cards).to_contain_text(["A mark for Sam", "Sam gets ammunition"])
    await expect(gm.cards.first.locator(".rc-private-label")).to_have_text("GM only")
    await shots()
    await expect(gm.cards).to_have_count(4)
    await expect(gm.feed.locator(".rc-die")).to_have_count(0)

    await narrow(gm, topic="Rolls")
    await expect(gm.feed.locator(".rc-die")).to_have_text(["12", "78"] * 2)
    await narrow(gm, character="Thug")
    await expect(gm.feed.locator(".rc-die")).to_have_text(["12"] * 2)
    await shots()
    await expect(gm.feed.locator(".rc-die")).to_have_text(["12"] * 3)


async def test_the_log_is_the_story_until_its_preparation_is_asked_for(visit, table, socket):
    await socket.do("check", character="sam", trait="shooting")
    for number in range(50):
        await socket.do("put_clue", clue={"id": f"clue{number}", "text": "Ash", "place": "Attic"})
    gm = await visit(table.link)
    await expect(gm.cards).to_have_count(1)
    await socket.do("configure", settings={"player_dice": True})
    await socket.do("start_encounter", characters=["sam", "thug"])
    await socket.do("next_turn")
    await expect(gm.cards).to_have_count(3)
    assert (await gm.cards.first.bounding_box())["height"] < 24

    await narrow(gm, text="attic")
    await expect(gm.cards.first).to_contain_text("Attic")
    await narrow(gm, text="", topic="With preparation")
    await expect(gm.cards.nth(2).locator("[data-event=configured]")).to_be_visible()


@in_sombra
async def test_a_search_reads_all_the_way_back_whatever_the_case_and_accents(visit, table, socket):
    await socket.do("search", character="sam", text="Bajo el colchón")
    for _ in range(60):
        await socket.do("advance_clock", minutes=1)
    gm = await visit(table.link)
    await narrow(gm, text="  EL  COLCHON ")
    await expect(gm.cards).to_contain_text(["Bajo el colchón"])
    await socket.do("advance_clock", minutes=1)
    await socket.do("search", character="thug", text="Sobre el colchón")
    await expect(gm.cards).to_have_text([re.compile("Sobre el"), re.compile("Bajo el")])
    await narrow(gm, text="almohada")
    await expect(gm.feed).to_have_text("Nothing like that is on record.")


@in_sombra
async def test_a_modifier_is_found_by_its_number(gm, socket):
    for modifier in -10, 20:
        await socket.do("check", character="sam", trait="buscar", modifier=modifier)
    await narrow(gm, text="-10")
    await expect(gm.cards).to_have_text([re.compile("−10")])


@in_sombra
async def test_entries_that_arrive_above_the_reader_are_announced(gm, socket):
    for _ in range(30):
        entry = await socket.do("advance_clock", minutes=1)
    await expect(gm.cards.first).to_have_attribute("data-seq", str(entry["seq"]))
    await gm.feed.evaluate("log => new Promise((done) => { log.onscroll = done; log.scrollTo(0, 90) })")
    await socket.do("shoot", character="sam", weapon="gun")
    await gm.page.get_by_role("button", name="1 new entry").click()
    await expect(gm.cards.first).to_be_in_viewport()
    await expect(gm.page.locator("[data-do=newest]")).to_have_count(0)


async def test_the_page_stays_one_size_however_much_happens_or_is_read(gm, socket):
    async def happen(times):
        for _ in range(times):
            entry = await socket.do("advance_clock", minutes=1)
        return entry["seq"]

    async def shown():
        return await gm.cards.evaluate_all("cards => cards.map((card) => Number(card.dataset.seq))")

    await gm.show_preparation()
    await expect(gm.cards.first).to_have_attribute("data-seq", str(await happen(130)))
    size = await gm.elements()
    await expect(gm.cards.first).to_have_attribute("data-seq", str(last := await happen(68)))
    assert (last, await gm.elements()) == (200, size)
    assert await shown() == list(range(200, 80, -1))

    for oldest in 41, 1:
        await gm.do("older")
        await expect(gm.cards.last).to_have_attribute("data-seq", str(oldest))
    await happen(1)
    await expect(gm.page.locator(".clock")).to_have_text("Day 1, 03:19")
    assert await shown() == list(range(120, 0, -1))
    await expect(gm.feed).to_contain_text("This is where it began.")
    await gm.do("newest")
    await expect(gm.cards.first).to_have_attribute("data-seq", "201")


@in_sombra
async def test_undo_takes_back_only_what_it_has_shown(gm, socket):
    await socket.do("adjust_hp", character="sam", amount=-3)
    await gm.open("undo")
    await expect(gm.dialog).to_contain_text("Sam loses 3 HP")
    await socket.do("adjust_hp", character="sam", amount=-4)
    await expect(await gm.refusal()).to_contain_text("The table has moved on")
    await gm.dismiss()

    await gm.open("undo")
    await expect(gm.dialog).to_contain_text("Sam loses 4 HP")
    await gm.submit()
    await expect(gm.feed.locator(".rc-undone")).to_contain_text("Sam loses 4 HP")
    assert (await saved(socket, "Sam"))["hp"] == 37


async def test_a_shot_is_repeated_with_the_same_dice_and_the_cover_that_was_forgotten(live, visit, gm, socket):
    ana = await visit(await link_for(socket, "player", "ana"))
    live.dice.push(52)
    await socket.do("shoot", character="thug", weapon="gun", target="sam", distance=10)
    await expect(ana.row("Sam")).to_contain_text("36/40")

    await gm.open("undo")
    await gm.do("undo_and_repeat")
    await expect(gm.dialog.locator("[name=distance]")).to_have_value("10")
    await gm.submit(preset_cover="Some cover (−10)")
    for person in gm, ana:
        await expect(person.cards.first).to_contain_text("with the same dice")
        await expect(person.feed.locator(".rc-die")).to_have_text(["52", "52"])
        await expect(person.feed.locator(".rc-outcome")).to_have_text(["Failure", "Success"])
        await expect(person.row("Sam")).to_contain_text("40/40")

    await expect(gm.page.locator("[data-open=repeat]")).to_have_count(0)


async def test_the_markdown_log_is_whole_in_order_and_marks_what_is_secret(gm, socket):
    await socket.do("shoot", character="sam", weapon="gun", roll=[78])
    await socket.do("search", character="sam", text="*Ñ* <b>[x](y)")
    for _ in range(510):
        await socket.do("advance_clock", minutes=1)

    file = await gm.download("[data-do=export_log]")
    text = (await file.path()).read_text("utf-8")
    assert file.suggested_filename == "Muelle 13.md"
    assert text.startswith("# Muelle 13\n\n## ")
    items = re.findall(r"^- \*\*.+?\*\* (.*(?:\n  .*)*)", text, re.MULTILINE)
    assert len(items) == 514
    assert items[0].startswith("New sheet: Sam")
    assert re.search(r"Sam shoots.*\n.*78: Failure.*\n.*A mark for Sam.*\\\[GM only\\\]$", items[2])
    assert r"\*Ñ\* \<b\>\[x\](y)" in items[3]


@in_sombra
async def test_a_clue_given_by_mistake_leaves_the_players_open_log_and_download(visit, socket):
    ana = await visit(await link_for(socket, "player", "ana"))
    await socket.do("put_clue", clue={"id": "ash", "text": "Cigar ash, still warm."})
    await socket.do("give_clue", character="sam", clue="ash")
    await expect(ana.feed).to_contain_text("Cigar ash")
    await socket.do("undo")
    await expect(ana.page.locator("body")).not_to_contain_text("Cigar ash")
    file = await ana.download("[data-do=export_log]")
    assert "Cigar ash" not in (await file.path()).read_text("utf-8")
