"""Pasting the link, and what people are told when something is in the way."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from recamara.storage.database import DATABASE
from tests.browser.foundry.cast import ANA, BETO, GM, GM2, dock_world, ident
from tests.support.sockets import until


def sockets_to(person, table):
    return person.sockets.count(table.socket_url)


async def test_the_status_follows_the_server_and_the_gm(dock):
    ana = await dock.enter(ANA)
    await ana.has_status("no_gm")
    (gm,) = await dock.seat()
    await ana.has_status("connected")

    await dock.live.stop()
    await gm.has_status("server_down")
    await ana.has_status("no_bridge")
    await ana.type("/rec check Perception")
    await ana.is_told("cannot reach Recámara")
    await dock.live.start()
    await ana.has_status("connected")
    assert (await ana.macro("check", {"trait": "perception"}))["type"] == "ok"

    await gm.leave()
    await ana.has_status("no_gm")


async def test_a_wrong_or_revoked_link_is_refused_and_not_tried_again(dock):
    gm = await dock.enter(GM)
    await gm.page.clock.install()
    await gm.page.evaluate("""() => {
      window.statuses = new Set();
      const badge = document.querySelector(".recamara-badge");
      new MutationObserver(() => statuses.add(badge.dataset.status)).observe(badge, { attributes: true });
    }""")
    await gm.paste("the link")
    await expect(gm.table.get_by_role("alert")).to_contain_text("not a Recámara link")
    await gm.paste(dock.table.link.split("#")[0])
    await expect(gm.table.get_by_role("alert")).to_contain_text("has no key")

    await gm.paste(dock.table.link.replace(dock.table.token, "0" * 48))
    await expect(gm.table).to_contain_text("wrong or has been revoked")
    await gm.page.clock.run_for(120_000)
    assert sockets_to(gm, dock.table) == 1

    await gm.paste((await dock.server.ask("create_link", role="player", user="ana"))["url"])
    await expect(gm.table).to_contain_text("a player's or an observer's link")
    assert "connected" not in await gm.page.evaluate("[...statuses]")

    link = await dock.server.ask("create_link", role="gm")
    await gm.paste(link["url"])
    ana = await dock.enter(ANA)
    await ana.has_status("connected")
    await dock.server.ask("revoke_link", link=link["link"]["id"])
    await gm.has_status("refused")
    assert "Ask the GM" not in await gm.table.inner_text()
    await ana.has_status("gm_without_link")
    tried = sockets_to(gm, dock.table)
    await gm.page.clock.run_for(120_000)
    assert sockets_to(gm, dock.table) == tried

    await gm.paste(dock.table.link)
    await ana.has_status("connected")


async def test_an_https_foundry_uses_the_link_as_it_is_given(stage):
    alias = "--host-resolver-rules=MAP mesa.test 127.0.0.1"
    stage.browser = await stage.browser.browser_type.launch(executable_path=shutil.which("chromium"), args=[alias])
    stage.stack.push_async_callback(stage.browser.close)
    await stage.set(tls=True)
    (gm,) = await stage.seat()
    assert stage.origin.startswith("https://") and stage.table.socket_url.startswith("ws://")
    assert sockets_to(gm, stage.table)

    # The same server, by a name that the browser does not take for this computer.
    await gm.open_table()
    await gm.table.get_by_text("Change the link").click()
    await gm.paste(stage.table.link.replace("127.0.0.1", "mesa.test"))
    await expect(gm.table).to_contain_text("put it behind HTTPS and paste its https:// link")
    await gm.has_status("connected")

    # A link that was stored before Foundry moved to https.
    gm = await stage.enter(GM, link=stage.table.link.replace("127.0.0.1", "mesa.test"))
    await gm.has_status("blocked")
    await gm.open_table()
    await gm.table.get_by_text("Diagnose").click()
    await expect(gm.table.locator("[data-check=server]")).to_contain_text("may not open a plain ws://")


async def test_two_worlds_in_one_browser_keep_to_their_own_tables(dock):
    dock.worlds["attic"] = dock_world("attic", 14, "hardboiled")
    other_table = await dock.live.table()
    other = await other_table.connect()
    (gm,) = await dock.seat()
    attic = await dock.enter(GM, beside=gm, world="attic")
    await attic.has_status("unlinked")

    await attic.paste(dock.table.link)
    await expect(attic.table.get_by_role("alert")).to_contain_text("another Foundry world")
    await attic.paste(other_table.link)
    await attic.has_status("connected")
    await gm.reload()
    await gm.has_status("connected")

    await attic.close(attic.table)
    await attic.hud("sam", "Create character")
    await attic.until("Object.keys(standin.api.state.characters).length")
    await attic.edit_bar("sam", "-4")
    await gm.edit_bar("sam", "-7")
    await attic.sees_token("sam", "26/30")
    await gm.sees_token("sam", "23/30")
    assert [event["amount"] for event in await dock.events("hp_adjusted")] == [-7]
    await other.settle()
    assert [event["amount"] for event in other.events("hp_adjusted")] == [-4]
    await gm.macro("check", {"trait": "luck", "roll": [11]})
    await attic.macro("check", {"trait": "luck", "roll": [22]})
    await expect(attic.log.locator(".rc-die")).to_have_text(["22"])
    await expect(gm.log.locator(".rc-die")).to_have_text(["11"])


async def test_a_table_can_be_moved_to_another_world(dock):
    dock.worlds["attic"] = dock_world("attic", 14, "hardboiled")
    (gm,) = await dock.seat()
    attic = await dock.enter(GM, world="attic")
    await attic.paste(dock.table.link)
    await attic.table.get_by_text("Move the table to this world").click()
    await attic.has_status("connected")
    await gm.has_status("wrong_world")


async def test_a_second_gm_does_not_drag_the_world_back_to_a_table_that_it_has_left(dock):
    (gm,) = await dock.seat()
    julio = await dock.enter(GM2, link=dock.table.link)
    await julio.has_status("connected")
    await gm.open_table()
    await gm.table.get_by_text("Change the link").click()
    await gm.paste((await dock.live.table(name="Another")).link)
    await expect(gm.table).to_contain_text("Another")
    await julio.has_status("needs_link")
    await julio.reload()
    await julio.has_status("needs_link")


async def test_disconnecting_hands_the_tracker_and_the_tokens_back(dock):
    gm, ana = await dock.seat(ANA)
    await dock.server.do("adjust_hp", character="sam", amount=-20)
    await gm.fight("sam", "lola")
    await ana.sees_turn(1, "Sam")
    await ana.sees_token("sam", "10/30", "recamara-seriously_wounded")

    await gm.page.evaluate("void standin.menus[0]()")
    await gm.open_table()
    await gm.table.get_by_text("Change the link").click()
    await gm.table.get_by_text("Disconnect this world").click()
    await expect(gm.table.get_by_role("alert")).to_contain_text("A fight is under way")
    await gm.has_status("connected")
    await gm.table.get_by_text("Disconnect this world").click()
    await ana.has_status("not_set_up")
    await ana.is_told("The GM has disconnected")
    await gm.has_status("unlinked")
    assert dock.table.token not in await gm.page.evaluate("JSON.stringify({ ...localStorage })")
    await gm.close(gm.table)
    await gm.edit_bar("sam", "3")
    await gm.press("Next Turn")
    await ana.sees_token("sam", "3/30")
    await ana.sees_turn(1, "Lola")
    assert (await dock.server.settle())["characters"]["sam"]["hp"] == 10


async def test_the_gm_is_told_who_foundry_s_players_are(dock):
    await dock.server.ask("follow_presence")
    await dock.seat()
    dock.world.seed("User", {"_id": ident("carla"), "name": "Carla"})

    def known():
        return [sorted(frame["users"].values()) for frame in dock.server.frames if frame["type"] == "presence"]

    await until(lambda: ["Ana", "Beto", "Carla"] in known())


async def test_a_second_gm_s_wrong_link_is_refused_and_cuts_nobody_off(dock):
    dock.worlds["attic"] = dock_world("attic", 14, "hardboiled")
    other = await dock.live.table()
    await (await dock.enter(GM, world="attic", link=other.link)).has_status("connected")
    gm, ana = await dock.seat(ANA)
    julio = await dock.enter(GM2)
    await julio.open_table()
    for link, reason in [(other.link, "another Foundry world"), (dock.table.link.replace("/t/", "/t/x"), "wrong")]:
        await julio.paste(link)
        await expect(julio.table.get_by_role("alert")).to_contain_text(reason)
    assert [write["value"] for write in dock.world.writes if write.get("name") == "recamara.table"] == [
        f'"{dock.table.id}"'
    ]
    await gm.has_status("connected")
    assert await ana.macro("check", {"trait": "luck"}) is not None


async def test_a_player_is_told_the_true_cause(dock):
    gm, ana = await dock.seat(ANA)
    await dock.enter(GM2)
    await gm.leave()
    await ana.has_status("gm_without_link")
    await ana.page.evaluate("standin.loseFoundry()")
    await ana.has_status("no_foundry")


async def test_disconnecting_needs_no_server(dock):
    gm, ana = await dock.seat(ANA)
    await dock.server.do("set_wounds", character="thug", dead=True)
    await ana.sees_token("thug", "30/30", "recamara-dead")
    await dock.live.stop()
    await gm.reload()
    await gm.open_table()
    await gm.table.get_by_text("Disconnect this world").click()
    await ana.has_status("not_set_up")
    await ana.sees_token("thug", "30/30")
    await ana.edit_bar("sam", "3")
    await gm.sees_token("sam", "3/30")


@pytest.mark.parametrize("leaky", [False, True])
async def test_privacy_is_tried_unasked_once_two_players_are_there(dock, leaky):
    def probes():
        return sum(message["data"]["kind"] == "probe" for message in dock.world.emitted)

    dock.world.leaky = leaky
    gm, _ = await dock.seat(ANA)
    assert not probes()
    beto = await dock.enter(BETO)
    if leaky:
        await gm.is_told("delivered one player's message to another")
        return
    await gm.until("game.settings.get('recamara', 'privacyPassed')")
    assert await gm.page.evaluate("standin.notified") == []
    sent = probes()
    await gm.reload()
    await gm.has_status("connected")
    await beto.has_status("connected")
    await beto.macro("check", {"trait": "luck"})
    assert probes() == sent


@pytest.mark.parametrize(("version", "advice"), [("0.1.9", "is older"), ("10.0.0", "is newer")])
async def test_a_copy_that_is_older_or_newer_than_the_server_says_what_to_do(stage, version, advice):
    await stage.set(system=True, installed={"system": version})
    (gm,) = await stage.seat()
    await gm.is_told(advice)
    await gm.open_table()
    await expect(gm.table).to_contain_text(version)


async def test_a_gm_who_never_opens_the_dashboard_is_told_once_of_damage(dock):
    (gm,) = await dock.seat()
    with closing(sqlite3.connect(dock.live.data / DATABASE)) as db, db:
        db.execute("UPDATE entries SET record = substr(record, 1, 50) WHERE seq = 1")
    await dock.server.ask("history")
    await gm.is_told("Part of this table is damaged")
    ana = await dock.enter(ANA)
    await ana.has_status("connected")
    told = "standin.notified.filter((text) => text.includes('damaged')).length"
    assert [await each.page.evaluate(told) for each in (gm, ana)] == [1, 0]
