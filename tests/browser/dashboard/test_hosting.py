"""What the page says of the computer that serves it: Foundry, phones and backups."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC

import segno
from playwright.async_api import expect

from recamara.storage.database import DATABASE
from recamara.storage.rolling import RollingBackups
from recamara_protocol.queries import NetworkAddress
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_sombra
from tests.browser.slow_link import choose_in_turn, unanswered

# Made-up adapters, whose addresses are all on loopback.
ADAPTERS = [NetworkAddress("127.0.0.2", "Wi-Fi", likely=True), NetworkAddress("127.0.0.3", "VPN", likely=False)]


async def copied(person, name):
    """Press a copy button, and paste what it took in the log's search box."""
    await person.page.locator(f"[data-copy={name}]").click()
    box = person.page.locator(".filters [name=text]")
    await box.clear()
    await box.press("ControlOrMeta+v")
    return await box.input_value()


async def test_the_first_steps_give_the_manifest_and_a_gms_link_even_on_plain_http(live, visit, table):
    gm = await visit()
    await gm.page.add_init_script("delete Navigator.prototype.clipboard")
    await gm.follow(table.link)
    await expect(gm.page.locator("[name=system_manifest]")).to_be_hidden()
    await gm.page.get_by_text("Set up Foundry, step by step").click()
    assert await copied(gm, "system_manifest") == f"{live.url}/system/system.json"
    await gm.do("foundry_link")
    link = await copied(gm, "url")
    assert (await table.connect(link.partition("token=")[2])).welcome["role"] == "gm"

    await gm.page.get_by_text("My world already has a game system").click()
    assert await copied(gm, "module_manifest") == f"{live.url}/module/module.json"
    for kind in "system", "module":
        assert (await (await gm.download(f"[href='/{kind}.zip']")).path()).read_bytes().startswith(b"PK")


@in_sombra
async def test_a_system_that_is_already_installed_needs_no_manifest(live, visit, table):
    await live.restart(foundry=lambda: "installed")
    gm = await visit(table.link)
    await gm.page.get_by_text("Set up Foundry, step by step").click()
    await expect(gm.page.locator(".foundry")).to_contain_text("already installed")
    await expect(gm.page.locator("[name=system_manifest]")).to_be_hidden()


@in_sombra
async def test_one_switch_lets_phones_in_at_the_address_that_the_qr_code_has(live, visit, table):
    await live.restart(phones=lambda: ADAPTERS)
    gm = await visit(table.link)
    await gm.go("access")
    switch, phones = gm.page.get_by_role("switch", name="Let phones on my network join"), gm.page.locator(".phones")
    await expect(switch).not_to_be_checked()
    await switch.click()
    await expect(phones).to_contain_text(re.compile("plain HTTP.*firewall"))
    await expect(phones.locator("[name=address]")).to_have_value("127.0.0.2")
    async with unanswered(gm.page):
        await choose_in_turn(phones.locator("[name=address]"), "127.0.0.3", "127.0.0.2", "127.0.0.3")
    await expect(phones.locator(".rc-sending")).to_have_count(0)

    await gm.open("link_player")
    await gm.submit(user="Ana")
    link = await gm.dialog.locator("[name=url]").input_value()
    assert link.startswith(f"http://127.0.0.3:{live.port}/")
    drawn = re.findall(r"M(\d+) (\d+)", await gm.dialog.locator(".qr path").get_attribute("d"))
    matrix = segno.make_qr(link).matrix
    assert drawn == [(str(x), str(y)) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark]
    await gm.dismiss()

    ana = await visit(link, viewport=PHONE)
    ana.may_go_offline = True
    await switch.click()
    await expect(ana.page.locator(".offline")).to_be_visible()


async def test_access_says_when_the_last_backup_was_made_and_offers_no_switch_under_serve(live, visit, table, socket):
    gm = await visit(table.link, timezone_id="UTC", locale="es")
    await gm.go("access")
    await expect(gm.page.locator(".backup")).to_contain_text("Todavía no hay ninguna copia")
    await expect(gm.page.locator(".phones")).to_have_count(0)

    backups = RollingBackups(live.data, automatic=True)
    backups.roll()
    made = backups.latest().astimezone(UTC)
    await gm.go("table")
    await gm.go("access")
    await expect(gm.page.locator(".backup")).to_contain_text(f"{made.year}, {made.hour}:{made.minute:02}")


async def test_damage_is_shown_to_the_gm_who_repairs_it_with_one_click(live, visit, table, socket):
    await socket.do("advance_clock", minutes=5)
    seq = (await socket.do("advance_clock", minutes=10))["seq"]
    with closing(sqlite3.connect(live.data / DATABASE)) as db, db:
        db.execute("UPDATE entries SET record = substr(record, 1, 50) WHERE seq = ?", (seq,))
    gm = await visit(table.link)
    await expect(gm.page.locator(".damaged")).to_contain_text("Part of this table is damaged")
    await gm.go("access")
    await gm.open("export_table")
    await expect(gm.page.locator(".refused")).to_contain_text("Repair it first")
    await gm.do("repair")
    await expect(gm.page.locator(".repair-report")).to_contain_text(f"1 log entry was set aside: no. {seq}.")
    await expect(gm.page.locator(".refused")).to_be_hidden()
    await expect(gm.page.locator(".damaged")).to_be_hidden()
