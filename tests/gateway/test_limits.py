import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from recamara.gateway import Limits
from recamara.gateway.sockets import limits
from tests.support.cast import COLT, sheet
from tests.support.sockets import until


@pytest.mark.parametrize(
    ("frame", "field"),
    [
        ({"type": "shot"}, "type"),
        ({"type": "shoot", "character": "sam"}, "weapon"),
        ({"type": "shoot", "character": "sam", "weapon": "colt", "targt": "thug"}, "targt"),
        ({"type": "shoot", "character": "sam", "weapon": "colt", "roll": [101]}, "roll[0]"),
        ({"type": "put_character", "character": sheet("x", hpp=3)}, "character.hpp"),
        ({"type": "put_character", "character": sheet("x", name="x" * 201)}, "character.name"),
        ({"type": "put_character", "character": sheet("x", notes="x" * 10_001)}, "character.notes"),
        ({"type": "put_character", "character": sheet("x", skills={"a": "b"})}, "character.skills"),
        ({"type": "put_character", "character": sheet("x", skills={"": 1})}, "character.skills"),
        ({"type": "advance_clock", "minutes": 10**9}, "minutes"),
        ({"type": "import_actor", "character": "x", "actor": {"a": json.loads("[" * 70 + "]" * 70)}}, "actor"),
    ],
)
async def test_invalid_names_the_field_and_keeps_the_id_and_the_socket(table, frame, field):
    gm = await table.connect()
    await gm.send({**frame, "id": "c-1"})
    error = await gm.take("error", "ok")
    assert (error["code"], error["id"], error["field"]) == ("invalid", "c-1", field)
    assert error["message"].startswith(f"{field}: ")
    assert (await gm.do("advance_clock", minutes=1))["seq"] == 4


async def test_what_is_not_a_request_is_refused_without_an_id(table):
    gm = await table.connect()
    nested = '{"a":' * 50_000 + "1" + "}" * 50_000
    ids = [f'{{"type":"undo"{id}}}' for id in ("", ',"id":""', ',"id":7', ',"id":null')]
    for text in ["", "{", "[]", "null", "{}", b"\xff\xfe", '{"type":"undo","id":"\\ud800"}', nested, *ids]:
        await gm.send(text)
        error = await gm.take("error", "ok")
        assert (error["code"], "id" in error) == ("invalid", False)
    assert (await gm.do("advance_clock", minutes=1))["seq"] == 4


async def test_a_large_actor_fits_a_larger_frame_is_refused_and_a_huge_one_closes(table):
    gm = await table.connect()
    replies = [await gm.request("import_actor", character="x", actor={"img": "x" * size}) for size in (900_000, 2**20)]
    assert ["larger than" in reply["message"] for reply in replies] == [False, True]
    await gm.send("x" * (2**21 + 1))
    assert await gm.closed() in (1009, 1006)
    await table.connect()


@pytest.mark.parametrize("hello", [{"as_role": "observer"}, {"as_user": "ana"}])
async def test_a_large_frame_is_not_decoded_for_someone_who_may_not_send_it(table, hello):
    """The misspelt field would be named if it were."""
    error = await (await table.connect(**hello)).refused("import_actor", actor={"a": [[]] * 200_000}, misspelt=1)
    assert error["code"] == "forbidden"


async def test_a_player_may_still_send_a_large_frame_of_their_own(table):
    await (await table.connect()).do("configure", settings={"players_edit": True})
    ana = await table.connect(as_user="ana")
    await ana.do("edit_character", character="sam", changes={"notes": "🔫" * 10_000})


async def test_a_socket_that_sends_many_bytes_is_slowed_and_refused_nothing(live, table, monkeypatch):
    waits = []

    async def note(seconds):
        waits.append(seconds)

    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    monkeypatch.setattr("recamara.gateway.rooms.session.sleep", note)
    await live.restart(rate_limit=100, limits=Limits(bytes_a_second=1_000))
    gm = await table.connect()
    for number in range(4):
        await gm.send(json.dumps({"type": "ping", "id": str(number)}).ljust(1_000))
        await gm.take("result", id=str(number))
    assert [seconds for seconds in waits if seconds] == [1, 2]


async def test_a_stranger_gets_no_room_for_a_large_frame(table):
    stranger = await table.open()
    await stranger.send("x" * 20_000)
    assert await stranger.closed() == 1009


async def test_a_client_that_pings_and_never_reads_is_dropped(live, table):
    gm = await table.connect()
    transport = gm.connection.transport
    transport.pause_reading()
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 1_000
    for _ in range(300):
        if not transport.is_closing():
            transport.write(pings)
            await until(lambda: not transport.get_write_buffer_size())
    await until(lambda: not live.server.lobby.rooms)
    transport.abort()


async def test_a_welcome_may_be_larger_than_a_frame_or_the_backlog(live, table):
    gm = await table.connect()
    await gm.do("put_character", character=sheet("wordy", notes="🔫" * 10_000))
    await gm.do("copy_character", character="wordy", count=40)
    await live.restart(limits=Limits(backlog_bytes=1_000))
    assert await (await table.connect()).settle() == gm.state


async def test_too_many_dice_or_characters_are_refused(table):
    gm = await table.connect()
    error = await gm.refused("put_character", character=sheet("x", weapons=[COLT | {"damage": "99999d6"}]))
    assert error["code"] == "invalid"
    replies = [await gm.request("copy_character", character="thug", count=50) for _ in range(21)]
    assert replies[-1]["code"] == "too_many"


async def test_the_rate_limit_is_per_connection_and_recovers(live, table, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: clock[0])
    await live.restart(rate_limit=2)
    gm, other = await table.connect(), await table.connect()

    async def codes(count):
        return [(await gm.request("advance_clock", minutes=1)).get("code") for _ in range(count)]

    assert await codes(5) == [None] * 4 + ["rate_limited"]
    assert (await other.settle())["clock"] == 4
    clock[0] += 1
    assert await codes(3) == [None] * 2 + ["rate_limited"]


async def test_no_crowd_locks_the_gm_out(live, table):
    await live.restart(limits=Limits(seat_connections=2, table_connections=3))
    answers = []
    for user in ["ana", "ana", "ana", "beto", "carla"]:
        socket = await table.open()
        answers.append((await socket.hello(table.token, as_user=user)).get("code"))
    assert answers == [None, None, "too_many", None, "too_many"]
    assert await socket.closed() == 1013
    await table.connect()


async def test_a_full_server_says_so_until_someone_leaves(live, table):
    await live.restart(limits=Limits(connections=1))
    first = await table.connect()
    with pytest.raises(InvalidStatus, match="503"):
        await table.open()
    await first.close()
    await until(lambda: not live.server.lobby.rooms)
    await table.connect()
