"""Links, what each of them opens, and the table as a file."""

from playwright.async_api import expect

from recamara.storage.exports import import_table
from tests.browser.dashboard.scenes import SOMBRA_HIGH_ROLL, in_sombra, link_for, sample_fight
from tests.support.live import Table


@in_sombra
async def test_a_link_works_until_it_is_revoked(visit, gm):
    await gm.go("access")
    await gm.open("link_player")
    await gm.submit(user="ANA ")
    link = await gm.dialog.locator("[name=url]").input_value()
    await expect(gm.dialog).to_contain_text("works only on the server's own computer")
    await gm.dismiss()

    ana = await visit(link)
    await expect(ana.panel).to_contain_text("Sam")
    await expect(gm.page.locator(".presence")).to_have_text("Here: ana")
    await gm.page.locator(".links li", has_text="ana").get_by_role("button", name="Revoke").click()
    await gm.submit()
    await expect(ana.page.locator(".door")).to_be_visible()
    await expect(gm.page.locator(".links li")).to_have_count(1)


@in_sombra
async def test_an_observer_only_watches_and_a_second_gm_sees_it_all(visit, gm, socket):
    observer, second = await visit(await gm.invite("observer")), await visit(await gm.invite("gm", label="Leo"))
    await socket.do("shoot", character="sam", weapon="gun", roll=SOMBRA_HIGH_ROLL)
    await expect(second.page.locator(".gun .rc-pip-full")).to_be_visible()
    await observer.page.evaluate("location.hash = 'view=settings'")
    await expect(observer.cards.first).to_contain_text("Sam shoots")
    forbidden = "nav, .rc-panel, .rc-pips, .rc-private, [data-open]:not([data-open=forget]), .setting"
    await expect(observer.page.locator(forbidden)).to_have_count(0)


async def test_view_as_shows_exactly_the_players_own_page(live, visit):
    gm, _, links = await sample_fight(live, visit, "sombra")
    bea = await visit(links["Bea"])
    await gm.go("access")
    await gm.page.get_by_role("button", name="View as Bea").click()
    theirs, ours = bea.page.locator(".page"), gm.dialog.locator(".page")
    await expect(bea.cards.first).to_be_visible()
    for part in ".rc-prompt", ".rc-attack":
        await expect(theirs.locator(part)).to_contain_text("%")
    await expect(theirs.locator(".rc-target strong").first).to_contain_text("%")
    await expect(ours).to_have_text(await theirs.text_content())
    await expect(ours.locator(".stamp, .rc-pips")).to_have_count(0)


@in_sombra
async def test_the_token_leaves_the_address_bar_and_each_tab_keeps_its_own(visit, table, gm, socket):
    address = table.link.partition("#")[0]
    ana = await visit(await link_for(socket, "player", "ana"), beside=gm)
    for person, role in (gm, "gm"), (ana, "player"):
        assert person.page.url == address
        await person.page.reload()
        await expect(person.page.locator(".view-table")).to_have_attribute("data-role", role)

    await ana.page.close()
    await gm.go("access")
    await gm.open("forget")
    await gm.dialog.locator("[type=submit]").click()
    await expect(gm.page.locator(".door")).to_be_visible()


@in_sombra
async def test_links_from_foundry_open_a_sheet_or_the_casebook(visit, table, socket):
    gm = await visit(f"{table.link}&character=thug")
    await expect(gm.dialog.locator("[name=name]").first).to_have_value("Thug")
    address = gm.page.url
    assert "#" not in address

    casebook = await visit(f"{address}#view=casebook", beside=gm)
    await expect(casebook.page.locator(".view-casebook")).to_be_visible()
    await casebook.page.goto(f"{address}#character=gone")
    await expect(casebook.page.locator(".toast")).to_contain_text("not at this table")


@in_sombra
async def test_the_exported_table_can_be_imported_whole(live, gm, socket):
    await socket.do("shoot", character="sam", weapon="gun", roll=SOMBRA_HIGH_ROLL)
    await gm.go("access")
    file = await gm.download("[data-open=export_table]")
    copy = await Table(live, *import_table(live.data, await file.path(), "Copy")).connect()
    assert (copy.state, copy.welcome["seq"]) == (socket.state, 3)


@in_sombra
async def test_a_long_export_shows_its_progress_can_be_cancelled_and_arrives_whole(live, gm, socket, monkeypatch):
    await gm.go("access")
    monkeypatch.setattr("recamara.storage.export_stream.PART_BYTES", 1)
    await gm.page.locator("[data-open=export_table]").click()
    await expect(gm.page.locator(".exporting")).to_contain_text("Exporting: ")
    await gm.do("cancel_export")
    await expect(gm.page.locator(".exporting")).to_be_hidden()

    monkeypatch.setattr("recamara.storage.export_stream.PART_BYTES", 100)
    file = await gm.download("[data-open=export_table]")
    copy = await Table(live, *import_table(live.data, await file.path(), "Copy")).connect()
    assert copy.state == socket.state


async def test_a_players_link_in_the_gms_browser_never_falls_back_on_the_gms(visit, table, gm, socket):
    address = table.link.partition("#")[0]
    made = await socket.ask("create_link", role="player", user="ana")
    ana = await visit(made["url"], beside=gm)
    await gm.page.reload()
    await gm.connected()
    reopened = await visit(address, beside=gm)
    await expect(reopened.page.locator(".view-table")).to_have_attribute("data-role", "player")

    await socket.ask("revoke_link", link=made["link"]["id"])
    await expect(ana.page.locator(".door")).to_be_visible()
    await ana.page.reload()
    await expect(ana.page.get_by_role("alert")).to_contain_text("revoked")


@in_sombra
async def test_a_player_can_have_the_browser_forget_their_link(visit, socket):
    ana = await visit(await link_for(socket, "player", "ana"))
    await ana.open("forget")
    await ana.dialog.locator("[type=submit]").click()
    await expect(ana.page.get_by_role("alert")).to_contain_text("This address has no key")
