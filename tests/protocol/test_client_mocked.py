"""The Python client against made-up servers: one that is newer than it, and one that loses its replies."""

import json
from contextlib import asynccontextmanager

from websockets.asyncio.server import serve

from recamara_protocol.client import Client
from recamara_protocol.commands import AdvanceClock
from recamara_protocol.events import ConditionChanged, Woke

STATE = {"game": "poker", "settings": {}, "clock": 0, "characters": {}, "prompts": {}, "encounter": None, "clues": {}}
WELCOME = {
    "type": "welcome",
    "protocol": 1,
    "role": "gm",
    "user": None,
    "epoch": "e",
    "seq": 4,
    "table": "T",
    "version": "1",
}


@asynccontextmanager
async def client_of(converse, hellos):
    async def attend(socket):
        hellos.append(json.loads(await socket.recv()))
        await socket.send(json.dumps(WELCOME | {"seq": 4 * len(hellos), "state": STATE | {"weather": "rain"}}))
        await converse(socket)

    async with serve(attend, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with Client(f"http://127.0.0.1:{port}/t/t/#token=x") as client:
            yield client


def entry(seq, *events, **more):
    return json.dumps({"type": "entry", "seq": seq, "at": "now", "events": events, **more})


async def test_unknown_frames_events_fields_and_values_do_no_harm():
    sam = {"id": "sam", "name": "Sam", "owners": [], "condition": "undead", "mood": {"grim": True}}

    async def converse(socket):
        await socket.send(json.dumps({"type": "fireworks", "id": 7}))
        await socket.send(
            entry(
                5,
                {"type": "sang", "character": "sam"},
                {"type": "condition_changed", "character": "sam", "condition": "undead", "moon": "full"},
                {"type": "woke", "character": "sam"},
                changes={"characters": {"sam": sam}, "weather": "fog"},
            )
        )
        await socket.wait_closed()

    async with client_of(converse, []) as client:
        assert (await anext(client)).events == [ConditionChanged("sam", "undead"), Woke("sam")]
        assert (client.state.game, client.state.characters["sam"].condition) == ("poker", "undead")


async def test_a_command_keeps_its_id_and_a_replay_its_place_when_the_link_keeps_dropping():
    hellos, commands = [], []

    async def converse(socket):
        commands.append(json.loads(await socket.recv()))
        if len(hellos) == 2:
            await socket.send(entry(6, replay=True))
        if len(hellos) == 3:
            await socket.send(json.dumps({"type": "ok", "id": commands[0]["id"], "seq": 5}))
            await socket.wait_closed()

    async with client_of(converse, hellos) as client:
        assert await client.send(AdvanceClock(minutes=1)) == 5
    assert commands == [commands[0]] * 3
    assert [(hello.get("epoch"), hello.get("since")) for hello in hellos] == [(None, None), ("e", 4), ("e", 6)]
