"""docs/protocol.md is complete, and what it shows is what a real server does."""

import asyncio
import json
import re
import sys
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import fields

from recamara.storage import create_table
from recamara_protocol import cases, frames, queries, sheets, views
from recamara_protocol.base import PromptKind
from recamara_protocol.commands import AnyCommand, Command
from recamara_protocol.errors import Cause, Code
from recamara_protocol.events import AnyEvent, Event
from tests.protocol.validation import validate
from tests.support.live import Table

DOC = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")
WILDCARD = "…"


def table(heading):
    """The rows of the table whose first column has this heading, by the name in that column."""
    (body,) = re.findall(rf"^\| {heading} \|.*\n\|-.*\n((?:\|.*\n)+)", DOC, re.MULTILINE)
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in body.splitlines()]
    return {row[0].strip("`"): row[1:] for row in rows}


def signature(struct, inherited_from=None):
    common = inherited_from.__struct_fields__ if inherited_from else ()
    return " ".join(
        f"`{each.name}{'' if each.required else '?'}`" for each in fields(struct) if each.name not in common
    )


def tag(struct):
    return struct.__struct_config__.tag


def test_commands():
    assert {name: row[:2] for name, row in table("Command").items()} == {
        tag(each): [signature(each, Command), "Owner" if each.for_players else "GM"] for each in get_args(AnyCommand)
    }


def test_queries():
    def row(query):
        result = getattr(queries, f"{query.__name__}Result", queries.Result)
        return [signature(query, queries.Query), query.for_players, signature(result, queries.Result)]

    assert {name: [given, who != "GM", result] for name, (given, who, result, _) in table("Query").items()} == {
        tag(each): row(each) for each in get_args(queries.AnyQuery)
    }


def test_events():
    assert {name: row[:2] for name, row in table("Event").items()} == {
        tag(each): [each.topic, signature(each, Event)] for each in get_args(AnyEvent)
    }


def test_frames():
    public = [each for each in frames.ServerFrame.__subclasses__() if each.__module__ == frames.__name__]
    assert {name: row[0] for name, row in table("Frame").items()} == {
        tag(each): signature(each) for each in [frames.Hello, queries.Result, *public]
    }


def test_objects():
    def struct(name):
        name = name.title().replace("_", "")
        return getattr(views, f"{name}View", None) or getattr(cases, name, None) or getattr(sheets, name)

    listed = {name: row[0] for name, row in (table("Object") | table("Input")).items()}
    assert listed == {name: signature(struct(name)) for name in listed}


@pytest.mark.parametrize(("heading", "values"), [("Prompt", PromptKind), ("Code", Code), ("Cause", Cause)])
def test_lists_in_order(heading, values):
    assert list(table(heading)) == list(get_args(values))


def cut_down(real, shown):
    """`real` with only the fields that the example shows. Lists keep their length."""
    if shown == WILDCARD and isinstance(real, str):
        return WILDCARD
    if isinstance(real, dict) and isinstance(shown, dict) and shown:
        return {key: cut_down(real[key], value) for key, value in shown.items() if key in real}
    if isinstance(real, list) and isinstance(shown, list) and len(real) == len(shown):
        return list(map(cut_down, real, shown))
    return round(real, 9) if isinstance(real, float) else real


async def test_the_examples_are_a_real_conversation(live):
    steps = re.findall(r"^([→←]) (.*(?:\n {3}.*)*)", DOC, re.MULTILINE)
    assert len(steps) > 20
    game, read = Table(live, *create_table(live.data, "Noir", "hardboiled")), {}
    live.dice.push(9, 6)
    for arrow, text in steps:
        shown = json.loads(text)
        if shown["type"] == "hello":
            socket = await game.open()
            shown["token"], read[socket] = game.token, 0
        if arrow == "→":
            validate(shown, "ClientFrame")
            await socket.send(shown)
        else:
            real = await socket.take(shown["type"])
            assert real is socket.frames[read[socket]], "the example skips a frame"
            read[socket] += 1
            validate(real, "ServerFrame")
            assert cut_down(real, shown) == shown


async def test_the_bot(live):
    (source,) = re.findall(r"```python\n(.*?)```", DOC, re.DOTALL)
    game = await live.table()
    gm = await game.connect()
    colt = {"id": "colt", "name": "Colt", "damage": "5", "capacity": 6}
    sam = {"id": "sam", "name": "Sam", "max_hp": 30, "owners": ["ana"], "skills": {"fighting": 50}, "weapons": [colt]}
    await gm.do("put_character", character=sam | {"attributes": {"dexterity": 50}})
    await gm.do("put_character", character=sam | {"id": "thug", "owners": [], "attributes": {"dexterity": 40}})

    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", source, game.link, stdout=asyncio.subprocess.PIPE)
    try:
        assert (await bot.stdout.readline()).startswith(b"Sitting at Table 1")
        await gm.do("strike", character="thug", target="sam")
        entry = await gm.do("strike", character="sam", target="thug")
        answer = await gm.take("entry", seq=entry["seq"] + 1)
        (struck,) = [event for event in answer["events"] if event["type"] == "struck"]
        assert (struck["target"], struck["defence"]) == ("thug", "dodge")
        assert [prompt["character"] for prompt in gm.state["prompts"].values()] == ["sam"]

        await gm.do("shoot", character="sam", weapon="colt", roll=[99])
        await gm.do("shoot", character="sam", weapon="colt")
        assert (await bot.stdout.readline()).strip() == b"Click! 'Sam' has an empty 'Colt'."
    finally:
        bot.kill()
        await bot.wait()
