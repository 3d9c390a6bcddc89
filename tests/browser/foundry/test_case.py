"""A whole case, from its file to the archive, with Ana in Foundry and Bea on a phone."""

from importlib.resources import files

from playwright.async_api import expect

from tests.browser.dashboard.conftest import visit as visit
from tests.browser.dashboard.gunfight import Clicks
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for
from tests.browser.foundry.cast import ANA

SAMPLE = files("recamara.games.hardboiled") / "sample"
GM_ONLY = [
    "Out of Tune",  # The case's title.
    "so badly cut",  # Its notes.
    "Vince Carbone",  # The name behind an alias.
    "Lorraine Kessler",  # Someone not met.
    "cannery",  # A place not visited, and the notes on the handout.
    "wood alcohol",  # A clue not found.
]


async def test_a_case_is_dropped_played_recapped_and_closed(stage, visit):
    await stage.set(system=True)
    desk = await visit(stage.table.link)
    await _drop_the_case(stage, desk)
    for name, user in ("Sam Corrigan", ANA), ("Vera Quintana", "bea"):
        await stage.server.do("edit_character", character=stage.named(name)["id"], changes={"owners": [user]})
    gm, ana = await stage.seat(ANA)
    bea = await visit(await link_for(stage.server, "player", "bea"), viewport=PHONE)
    await gm.page.locator("[data-open=casebook]").click()
    book = gm.page.locator("#recamara-casebook")

    await _search_the_workshop(gm, ana, bea)
    await _show_the_napkin(book, ana, bea)
    await _fight(stage, desk, book, ana, bea)
    await _end_the_evening(book, ana, bea)

    await book.locator("[data-folder]").first.click()
    await book.locator("[data-do=close_case]").click()
    await expect(bea.names).to_have_text(["Sam Corrigan", "Vera Quintana", "Doc Halloran"])
    for player, count in (ana, 2), (bea, 3):
        await player.panel.locator("[data-fold=archive] summary").click()
        await expect(player.panel.locator("[data-fold=archive] [data-clue]")).to_have_count(count)
        await expect(player.panel.locator("[data-fold=archive] [data-person]")).to_contain_text(["the carnation"])

    known_to_gm = (await gm.everything()).text
    assert [secret for secret in GM_ONLY if secret not in known_to_gm] == []
    for known in (await ana.everything()).text, await bea.page.content():
        assert [secret for secret in GM_ONLY if secret in known] == []
    assert "doesn't drink" not in (await ana.everything()).text


async def _drop_the_case(stage, desk):
    clicks = await Clicks.on(desk)
    await desk.drop(desk.feed, {name: (SAMPLE / name).read_bytes() for name in ("en.md", "napkin.png")})
    await expect(desk.dialog).to_contain_text("Out of Tune")
    await desk.submit()
    book = desk.page.locator(".rc-casebook")
    await expect(book.locator("[data-clue]:visible")).to_have_count(15)
    await sees_the_napkin(book)
    await book.locator("[data-page=people]").click()
    await expect(book.locator("[data-person]:visible")).to_have_count(10)
    assert await clicks.since_last_asked() <= 3
    await stage.server.settle()


async def sees_the_napkin(scope):
    picture = scope.get_by_alt_text("A map in pencil")
    await scope.locator(".rc-handout").scroll_into_view_if_needed()
    await expect(picture).to_be_visible()
    await expect(picture).not_to_have_js_property("naturalWidth", 0)


async def _search_the_workshop(gm, ana, bea):
    await bea.tab("clues")
    await bea.fill(bea.panel, text="I ask Nora for the papers in the workshop")
    await bea.do("search")
    await gm.prompts.get_by_role("button", name="Give these 2").click()
    await expect(bea.panel.locator("[data-clue]")).to_contain_text(["The diary", "The job"])

    await ana.open_panel("clues")
    await ana.panel.locator("[name=text]").fill("I watch the street from the workshop")
    await ana.do("search")
    await gm.prompts.locator("[data-clue]", has_text="green Packard").locator("[data-choice=give]").click()
    await expect(ana.panel.locator("[data-clue]")).to_contain_text(["The green Packard"])


async def _show_the_napkin(book, ana, bea):
    await book.locator("[data-clue]", has_text="The napkin").locator("[data-do=show_clue]").click()
    for player in ana, bea:
        handout = player.page.locator("[data-handout]")
        await sees_the_napkin(handout)
        await handout.locator("[data-do=close]").click()
        await expect(handout).to_have_count(0)


async def _fight(stage, desk, book, ana, bea):
    """By Dexterity the order is Sam, Carbone, Vera. Each of the two hits him, for 10 and for 8."""
    await book.locator("[data-page=people]").click()
    card = book.locator("[data-person]", has_text="Vince Carbone")
    await card.locator("[data-do=meet]").click()
    await expect(bea.panel.locator("[data-person]", has_text="The man with the carnation")).to_be_visible()
    await card.locator("summary").click()
    await card.locator("[data-do=hide]").click()
    await expect(bea.names).to_contain_text(["The man with the carnation"])
    await desk.go("table")
    await desk.open("start_encounter")
    await desk.submit()

    async def shoot(player, *dice):
        await player.panel.locator("[data-tab=combat]").click()
        await player.panel.locator("[data-target]", has_text="The man with the carnation").click()
        stage.live.dice.push(*dice)
        await player.do("shoot")

    carbone = stage.named("Vince Carbone")["id"]
    await shoot(ana, 31, 5, 5)
    await stage.has_hp(carbone, 44)
    for name in "Vince Carbone", "Vera Quintana":
        await desk.do("next_turn")
        await expect(desk.page.locator(".turn h2")).to_contain_text(name)
    await shoot(bea, 31, 4, 4)
    await stage.has_hp(carbone, 36)
    await desk.open("order")
    await desk.do("end_encounter")
    await stage.until(lambda state: state["encounter"] is None)


async def _end_the_evening(book, ana, bea):
    await book.locator("[data-folder=evenings]").click()
    await book.locator("[data-do=end_evening]").click()
    await book.locator("[data-do=post]").click()
    await expect(ana.log.get_by_text("Evening 1").last).to_contain_text("The napkin")
    for player, own, others in (ana, "green Packard", "The diary"), (bea, "The diary", "green Packard"):
        await player.panel.locator("[data-tab=clues]").click()
        await player.panel.locator("[data-fold=evenings] summary").click()
        recap = player.panel.locator(".rc-recap")
        for told in own, "The napkin", "The man with the carnation":
            await expect(recap).to_contain_text(told)
        await expect(recap.locator("[data-section=fights] li")).to_have_count(1)
        await expect(recap).not_to_contain_text(others)
