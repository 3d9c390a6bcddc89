"""A whole evening of each game, from an empty table and by clicking alone."""

from playwright.async_api import expect

from recamara.games import GAMES
from tests.browser.dashboard.people import PHONE
from tests.games.toy import Toy


async def test_an_evening_of_hardboiled(live, visit, table):
    gm = await visit(table.link)
    await expect(gm.page.get_by_role("heading", name="Who keeps the ammunition count?")).to_be_visible()
    await (await table.connect()).do("add_samples", language="en")
    await expect(gm.names).to_have_count(6)
    ana = await visit(await gm.invite("player", user="Ana", character="Sam Corrigan"), viewport=PHONE)
    await expect(ana.names).to_have_text(["Sam Corrigan", "Doc Halloran", "Vera Quintana"])

    await _search_the_pier(live, gm, ana)
    await _shoot_it_out(live, gm, ana)
    await _patch_sam_up(live, gm, ana)

    log = (await (await ana.download("[data-do=export_log]")).path()).read_text("utf-8")
    story = ["Cigar ash", "Sam Corrigan shoots at Thug", "Click!", "Sam Corrigan is dying", "gets medical treatment"]
    assert sorted(story, key=log.index) == story
    assert "A mark for" not in log
    assert "Marchetti" not in log


async def _search_the_pier(live, gm, ana):
    await gm.go("casebook")
    await gm.do("new_clue")
    form = gm.page.locator(".rc-casebook form")
    await gm.fill(form, place="Pier 13", markdown="Cigar ash, still warm.", talents="huellas dactilares")
    await form.locator("[type=submit]").click()
    await expect(form).to_have_count(0)
    await ana.tab("clues")
    await ana.fill(ana.panel, text="I dust the rail of pier 13")
    await ana.do("search")
    await expect(gm.page.locator(".masthead").get_by_label("1 answer pending")).to_be_visible()
    await gm.go("table")
    await expect(gm.page.locator(".waiting")).to_contain_text("No roll, with")
    await gm.answer("search", "give")
    await expect(ana.panel.locator("[data-clue]")).to_contain_text("Cigar ash, still warm.")

    await gm.open("ask_roll")
    await gm.submit(trait="Perception", modifier="-10")
    await expect(gm.row("Sam Corrigan")).to_contain_text("waiting for Ana")
    live.dice.push(58)
    await ana.answer("roll", "roll")
    await expect(gm.cards.first).to_contain_text("Needs 60 or less")
    await expect(ana.latest.locator(".rc-outcome")).to_have_text("Critical")


async def _shoot_it_out(live, gm, ana):
    await gm.take("Thug")
    await gm.tool("copy", count=3)
    await gm.page.locator(".roster summary", has_text="6 hidden").click()
    await expect(gm.names).to_have_count(9)
    await gm.open("start_encounter")
    for name, fights in ("Doc Halloran", False), ("Vera Quintana", False), ("Thug hidden", True):
        await gm.dialog.get_by_role("checkbox", name=name, exact=True).set_checked(fights)
    await gm.submit()
    await expect(ana.panel).to_contain_text("Your turn!")

    await ana.tab("combat")
    await ana.fill(ana.panel, target="Thug", distance="7,5")
    live.dice.push(78)
    await ana.do("shoot")
    await expect(gm.row("Sam Corrigan")).to_contain_text("Empty, and they don't know")
    await expect(ana.latest.locator(".rc-outcome")).to_have_text("Failure")
    assert "empty" not in (await ana.page.locator("body").text_content()).lower()
    await ana.do("next_turn")
    await expect(gm.page.locator(".current .name")).to_have_text("Thug")

    await gm.take("Thug", "combat")
    await gm.fill(gm.panel, target="Sam Corrigan")
    await gm.panel.get_by_role("button", name="Cosh").click()
    await gm.do("strike")
    live.dice.push(40, 95, 5)
    await ana.answer("defence", "dodge")
    await expect(ana.panel.locator(".rc-hp")).to_contain_text("40/52")
    await gm.do("next_turn")

    await expect(ana.panel).to_contain_text("Your turn!")
    await ana.do("shoot")
    await expect(ana.latest).to_contain_text("Click!")
    await ana.do("reload")
    await expect(gm.cards.first).to_contain_text("Sam Corrigan reloads")
    await expect(gm.page.locator(".stamp")).to_have_count(0)


async def _patch_sam_up(live, gm, ana):
    await gm.take("Sam Corrigan")
    live.dice.push(4, 90)
    await gm.adjust_hp("wound", 45)
    await expect(gm.row("Sam Corrigan")).to_contain_text("Dies as round 3 ends without first aid")
    await gm.open("order")
    await gm.do("end_encounter")

    await gm.take("Doc Halloran", "actions")
    live.dice.push(20)
    await gm.do("first_aid")
    await expect(gm.cards.first).to_contain_text("Doc Halloran saves Sam Corrigan's life")
    await gm.open("clock")
    await gm.submit(days=2)
    await gm.answer("deadline", "treated")
    await expect(ana.page.locator(".clock")).to_have_text("Day 3, 00:00")
    await expect(gm.page.locator(".alarms")).to_have_count(0)
    await ana.turn_to("feed")


async def test_an_evening_of_sombra_in_spanish(live, visit):
    table = await live.table("sombra")
    gm = await visit(table.link, locale="es-ES", theme="light")
    await gm.page.locator("[name=ammo_visibility][value=owner]").check()
    await gm.show_preparation()
    await expect(gm.cards).to_have_count(1)
    await _write_sheet(gm, "Íñigo Muñoz", initiative=9)
    await _write_sheet(gm, "Centinela", initiative=4)
    bea = await visit(await gm.invite("player", user="Begoña", character="Íñigo Muñoz"), viewport=PHONE, locale="es")
    await expect(bea.names).to_have_text(["Íñigo Muñoz"])

    live.dice.push(2, 2, 9)
    await bea.panel.get_by_role("button", name="Fusil").click()
    await expect(gm.cards.first.locator(".rc-die")).to_have_text(["2", "2", "9"])

    await gm.open("start_encounter")
    await gm.submit(characters=["Centinela"])
    await bea.tab("combat")
    await bea.fill(bea.panel, target="Centinela")
    live.dice.push(8, 8, 1)
    await bea.do("shoot")
    await expect(gm.row("Centinela")).to_contain_text("4/20")
    await expect(gm.row("Íñigo Muñoz")).to_contain_text("Último cargador")
    await expect(bea.panel.locator(".rc-pip-full")).to_have_count(1)
    await gm.do("announce_last_magazine", await gm.gun_of("Íñigo Muñoz"))
    await expect(bea.latest).to_contain_text("¡Último cargador!")
    await bea.do("next_turn")
    await expect(gm.page.locator(".current .name")).to_have_text("Centinela")

    await gm.take("Centinela", "combat")
    await gm.fill(gm.panel, target="Íñigo Muñoz")
    live.dice.push(3, 4, 10)
    await gm.do("shoot")
    await expect(bea.panel.locator(".rc-hp")).to_contain_text("13/20")
    await expect(bea.latest).to_contain_text("Cabeza")
    await gm.do("next_turn")

    await expect(bea.panel).to_contain_text("¡Te toca!")
    live.dice.push(9, 7, 1)
    await bea.do("shoot")
    await expect(gm.row("Centinela")).to_contain_text("-12/20")
    await expect(bea.panel).to_contain_text("Sin cargadores")
    await gm.open("order")
    await gm.do("end_encounter")

    await gm.hand_over("Centinela", "Íñigo Muñoz")
    await expect(bea.panel.locator("[data-weapon]")).to_have_count(2)
    await gm.go("charts")
    await expect(gm.page.locator(".view-charts")).to_contain_text("Con las últimas 4 tiradas")


async def _write_sheet(gm, name, initiative):
    await gm.open("new")
    await gm.add_row("skills", trait_name="Fusil", score=18)
    await gm.add_row("weapons", name="Naranjero", damage="Mayor + Menor", trait="fusil", capacity=32)
    await gm.submit(name=name, max_hp=20, **{"attributes.initiative": initiative})
    await expect(gm.row(name)).to_contain_text("Oculto")


async def test_a_duel_in_a_game_of_which_the_page_knows_nothing(live, visit, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", Toy())
    gm = await visit((await live.table("toy")).link, locale="es")
    await expect(gm.page.locator(".title")).to_contain_text("Oeste de juguete")
    await gm.do("sample")
    live.dice.push(3, 4)
    await gm.panel.get_by_role("button", name="Pistolas").first.click()
    await expect(gm.cards.first.locator(".rc-die")).to_have_text(["3", "4"])

    await gm.open("start_encounter")
    await gm.submit(characters=["El cuatrero"])
    await expect(gm.page.locator(".turn h2")).to_have_text("Turno de El cuatrero")
    await gm.tab("combat")
    await gm.unfold(gm.panel)
    await gm.fill(gm.panel, target="La sheriff", preset_light="Al anochecer (−1)")
    live.dice.push(1, 1, 9, 8)
    await gm.do("shoot")
    await expect(gm.cards.first).to_contain_text("Al anochecer −1")
    await expect(gm.row("El cuatrero")).to_contain_text("Vacía y no lo sabe")
    await gm.do("shoot")
    await expect(gm.cards.first).to_contain_text("Clic")

    await gm.go("charts")
    await expect(gm.page.locator(".view-charts")).to_contain_text(
        "La suma de los dos dados. Con las últimas 2 tiradas."
    )
    await expect(gm.page.locator(".dice .axis")).to_have_text([str(total) for total in range(2, 13)])
