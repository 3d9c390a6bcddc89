"""Work done in a thread holds up no other table, and is ordered as if it had been done at once."""

import asyncio
from contextlib import contextmanager
from threading import Event, current_thread

import pytest

from recamara.gateway.rooms import lobby, room, session
from tests.support.sockets import PATIENCE, until


@contextmanager
def slowed(monkeypatch, module, name):
    """The first call to that function waits until the block ends. Yields an awaitable for its having begun."""
    function, begun, release = getattr(module, name), Event(), Event()

    def slowly(*arguments):
        if not begun.is_set():
            begun.set()
            assert release.wait(PATIENCE)
        return function(*arguments)

    monkeypatch.setattr(module, name, slowly)
    try:
        yield lambda: until(begun.is_set)
    finally:
        release.set()


async def test_another_table_plays_during_a_long_command(live, table, monkeypatch):
    gm, elsewhere = await table.connect(), await (await live.table()).connect()
    with slowed(monkeypatch, room, "play") as begun:
        configuring = asyncio.create_task(gm.do("configure", settings={"ammo": "counted"}))
        await begun()
        await elsewhere.do("advance_clock", minutes=1)
        latecomer = await table.connect()
        assert not configuring.done()
    await configuring
    assert await latecomer.settle() == gm.state


@pytest.mark.parametrize(
    ("setting_up", "command"),
    [
        ({"type": "start_encounter", "characters": ["sam"]}, {"type": "next_turn"}),
        (
            {"type": "ask_roll", "characters": ["sam"], "trait": "luck"},
            {"type": "adjust_hp", "character": "sam", "amount": -1},
        ),
    ],
)
async def test_a_small_command_that_may_touch_everyone_is_played_in_a_thread(table, monkeypatch, setting_up, command):
    gm, threads, play = await table.connect(), [], room.play
    await gm.send(setting_up | {"id": "first"})
    await gm.take("ok")
    monkeypatch.setattr(room, "play", lambda *arguments: threads.append(current_thread()) or play(*arguments))
    await gm.send(command | {"id": "second"})
    await gm.take("ok")
    assert [thread is current_thread() for thread in threads] == [False]


async def test_an_entry_played_while_a_welcome_is_made_follows_it(table, monkeypatch):
    gm = await table.connect()
    with slowed(monkeypatch, session, "state_view") as begun:
        joining = asyncio.create_task(table.connect())
        await begun()
        await gm.do("advance_clock", minutes=1)
    joined = await joining
    assert await joined.settle() == gm.state
    assert [(frame["type"], frame["seq"]) for frame in joined.frames] == [("welcome", 3), ("entry", 4)]


async def test_two_who_open_a_table_at_once_share_it(live, table, monkeypatch):
    elsewhere = await (await live.table()).connect()
    sockets = [await table.open(), await table.open()]
    with slowed(monkeypatch, lobby, "read_state") as begun:
        joining = asyncio.gather(*(socket.hello(table.token) for socket in sockets))
        await begun()
        await elsewhere.do("advance_clock", minutes=1)
    await joining
    await sockets[0].do("advance_clock", minutes=1)
    assert (await sockets[1].settle())["clock"] == 1


async def test_a_link_revoked_while_its_table_is_being_opened_is_refused(live, table, monkeypatch):
    socket = await table.open()
    with slowed(monkeypatch, lobby, "read_state") as begun:
        joining = asyncio.create_task(socket.hello(table.token))
        await begun()
        await live.server.lobby.services.store.write(lambda db: db.execute("DELETE FROM links"))
        live.server.lobby.enforce_revocations()
    assert (await joining)["code"] == "unauthorized"
