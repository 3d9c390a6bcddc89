import asyncio

import pytest

from recamara.storage.backups import back_up, delete_table, restore
from recamara.storage.database import DATABASE, open_database
from recamara.storage.errors import Damaged, NoSuchTable
from tests.support.evening import play_an_evening, snapshot
from tests.support.live import Live, Table


async def test_a_backup_taken_during_play_is_consistent(live, tmp_path):
    table = await live.table()
    gm = await table.connect()
    await gm.do("advance_clock", minutes=1)
    backing_up = asyncio.create_task(asyncio.to_thread(back_up, live.data))
    while not backing_up.done():
        await gm.do("advance_clock", minutes=1)
    async with Live(tmp_path / "elsewhere") as elsewhere:
        restore(elsewhere.data, await backing_up)
        welcome = (await Table(elsewhere, table.id, table.token).connect()).welcome
    assert welcome["state"]["clock"] == welcome["seq"] > 0


async def test_restoring_under_connected_clients(live):
    table = await live.table()
    gm = await play_an_evening(table)
    revoked = await gm.ask("create_link", role="gm")
    saved, backup = await snapshot(table), back_up(live.data)
    await gm.ask("revoke_link", link=revoked["link"]["id"])
    newer = await gm.ask("create_link", role="player", user="ana")
    ana, later_gm = await table.connect(newer["token"]), await (await live.table()).connect()
    await gm.do("delete_character", character="sam")
    lost = await snapshot(table)

    previous = restore(live.data, backup).previous
    assert await gm.closed() == await ana.closed() == 1012
    assert await snapshot(table) == saved
    back = await table.connect(newer["token"], epoch=ana.welcome["epoch"], since=1)
    assert ((await back.take("caught_up"))["complete"], back.entries) == (False, [])
    assert back.welcome["epoch"] != ana.welcome["epoch"]
    assert (await (await table.open()).hello(revoked["token"]))["code"] == "unauthorized"
    assert await later_gm.do("advance_clock", minutes=1)

    restore(live.data, previous, table.id)
    assert await snapshot(table) == lost
    assert await later_gm.do("advance_clock", minutes=1)


async def test_a_server_that_has_not_yet_noticed_keeps_off_a_tables_successor(live, monkeypatch):
    monkeypatch.setattr("recamara.gateway.rooms.lobby.WATCH_SECONDS", 600)
    await live.restart()
    table = await live.table()
    gm = await table.connect()
    restore(live.data, back_up(live.data))
    assert (await gm.refused("advance_clock", minutes=1))["code"] == "stale"
    assert (await gm.refused("export_table"))["code"] == "stale"
    assert (await table.connect()).state["clock"] == 0


async def test_a_deleted_table_closes_its_sockets_and_its_name_is_free(live):
    table = await live.table(name="Noir")
    gm = await play_an_evening(table)
    delete_table(live.data, "noir")
    with open_database(live.data) as db:
        assert db.execute("SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM objects)").fetchone() == (0,)
    successor = await (await live.table(name="Noir")).connect()
    assert (await gm.closed(), gm.frames[-1]["code"]) == (1008, "unauthorized")
    assert (await successor.do("advance_clock", minutes=1))["seq"] == 1


async def test_restoring_over_a_damaged_database_keeps_it_aside(live):
    table = await live.table()
    await play_an_evening(table)
    saved, backup = await snapshot(table), back_up(live.data)
    await live.stop()
    (live.data / DATABASE).write_bytes(b"scribble" * 1_000)
    assert restore(live.data, backup).previous.read_bytes() == b"scribble" * 1_000
    await live.start()
    assert await snapshot(table) == saved


async def test_a_bad_backup_restores_nothing(live):
    gm = await (await live.table()).connect()
    backup = back_up(live.data)
    with pytest.raises(NoSuchTable):
        restore(live.data, backup, "nowhere")
    for content in (backup.read_bytes()[:-4096], b"", b"hello" * 1_000):
        backup.write_bytes(content)
        with pytest.raises(Damaged):
            restore(live.data, backup)
    assert await gm.do("advance_clock", minutes=1)
