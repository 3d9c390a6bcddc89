from importlib.metadata import version
from unittest.mock import Mock

import pytest

from recamara.gateway import Limits
from recamara.gateway.rooms import lobby
from recamara.storage.backups import back_up, restore
from tests.support.live import Table
from tests.support.sockets import until


@pytest.mark.parametrize(
    ("hello", "role", "user"),
    [({}, "gm", None), ({"as_user": "ana"}, "player", "ana"), ({"as_role": "observer"}, "observer", None)],
)
async def test_the_welcome_names_the_role(table, hello, role, user):
    welcome = (await table.connect(**hello)).welcome
    assert (welcome["protocol"], welcome["role"], welcome["user"], welcome["seq"]) == (1, role, user, 3)
    assert list(welcome["state"]["characters"]) == ["sam", "effie", "thug"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"as_usr": "ana"}, "as_usr"),
        ({"as_user": None}, "as_user"),
        ({"as_user": ""}, "as_user"),
        ({"as_role": None}, "as_role"),
        ({"as_role": "gm"}, "as_role"),
        ({"as_role": "observer", "as_user": "ana"}, "as_role"),
        ({"topics": ["gossip"]}, "topics[0]"),
        ({"since": -1}, "since"),
        ({"protocol": "1"}, "protocol"),
        ({"type": "undo"}, "type"),
    ],
)
async def test_a_typo_never_gives_the_gms_view(table, fields, field):
    socket = await table.open()
    error = await socket.hello(table.token, **fields)
    assert (error["code"], error["field"]) == ("invalid", field)
    assert field in error["message"]
    assert await socket.closed() == 1008
    assert socket.frames == [error]


async def test_another_version_is_told_so_whatever_its_fields(table):
    socket = await table.open()
    assert (await socket.hello(table.token, protocol=2, passkey="x"))["code"] == "unsupported_protocol"
    assert await socket.closed() == 1008


@pytest.mark.parametrize("narrowing", [{"as_user": "beto"}, {"as_user": "ana"}, {"as_role": "observer"}])
async def test_only_a_gms_token_takes_another_place(table, narrowing):
    link = await (await table.connect()).ask("create_link", role="player", user="ana")
    socket = await table.open()
    assert (await socket.hello(link["token"], **narrowing))["code"] == "forbidden"
    assert await socket.closed() == 1008


async def test_wrong_tokens_and_unknown_tables_get_the_same_clear_refusal(live, table):
    other = await live.table()
    answers = []
    for id, token in [(table.id, "wrong"), (table.id, ""), (table.id, other.token), ("nowhere", table.token)]:
        socket = await Table(live, id, token).open()
        await socket.hello(token)
        assert await socket.closed() == 1008
        answers.append(socket.frames)
    assert [frame["code"] for frame in answers[0]] == ["unauthorized"]
    assert all(frames == answers[0] for frames in answers)


async def test_a_socket_that_never_says_hello_is_closed(live, table):
    await live.restart(limits=Limits(hello_seconds=1))
    socket = await table.open()
    assert await socket.closed() == 1008
    assert (socket.frames, socket.connection.close_reason) == ([], "no hello in time")


async def test_a_second_hello_changes_nothing(table):
    ana = await table.connect(as_user="ana")
    assert (await ana.hello(table.token))["code"] == "invalid"
    assert (await ana.refused("undo"))["code"] == "forbidden"


async def test_a_table_is_in_memory_only_while_someone_is_at_it(live, table):
    gm = await table.connect()
    assert [room.id for room in live.server.lobby.rooms.values()] == [table.id]
    await gm.do("adjust_hp", character="sam", amount=-2)
    await gm.close()
    await until(lambda: not live.server.lobby.rooms)
    assert (await table.connect()).state == gm.state


async def test_a_large_table_is_not_read_again_for_a_reload_unless_it_was_restored(live, table, monkeypatch):
    async def visit():
        gm = await table.connect()
        clock = gm.state["clock"]
        await gm.do("advance_clock", minutes=1)
        await gm.close()
        await until(lambda: not live.server.lobby.rooms)
        return clock

    reads = Mock(wraps=lobby.read_state)
    monkeypatch.setattr(lobby, "read_state", reads)
    monkeypatch.setattr(lobby, "LARGE", 1)
    copy = back_up(live.data)
    assert ([await visit(), await visit()], reads.call_count) == ([0, 1], 1)
    restore(live.data, copy)
    assert (await visit(), reads.call_count) == (0, 2)


async def test_the_welcome_gives_the_servers_version(table):
    assert (await table.connect(as_role="observer")).welcome["version"] == version("recamara")
