"""`tests/run foundry URL`, which is meant for a real Foundry, played in the stand-in."""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tests.browser.foundry.cast import GM, ident
from tests.browser.foundry.host import World, host
from tests.evening.evening import Evening
from tests.evening.seat import Refused, foundry_address

ROOT = Path(__file__).parents[3]


def new_world(generation, password="", **options):
    """As Foundry leaves one once its GM has looked in."""
    world = World("new", generation, **{"installed": {"system": None}} | options)
    world.seed("User", {"_id": GM, "name": "Gamemaster", "role": 4, "password": password})
    world.seed("Scene", {"_id": "NUEDEFAULTSCENE0", "name": "Foundry Virtual Tabletop", "active": True})
    advice = {"_id": ident("advice"), "author": GM, "content": "Getting started", "whisper": [GM], "timestamp": 1}
    world.seed("ChatMessage", advice)
    return world


@pytest.fixture
async def evening_in(browser, tmp_path):
    async with AsyncExitStack() as stack:

        async def close(evening):
            for seat in evening.seats:
                await seat.page.context.close()

        async def evening_in(world, **options):
            origin = await stack.enter_async_context(host({"new": world} if world else {}))
            evening = Evening(browser, f"{origin}/standin", tmp_path / "evening", **{"patience": 30} | options)
            stack.push_async_callback(close, evening)
            return evening

        yield evening_in


async def test_the_evening_is_played_through(evening_in):
    evening = await evening_in(new_world(14, "s3cret"), password="s3cret")
    assert await evening.play(), evening.lines
    for seat in evening.seats:
        assert seat.errors + await seat.run("standin.faults") == []
    report = (evening.folder / "report.txt").read_text("utf-8")
    assert report.count("\nok ") == 11
    assert "Foundry 14.370" in report
    assert not any(secret in report for secret in [*evening.planted.values(), "s3cret"])
    assert len(list(evening.folder.glob("*-beto.png"))) == 7


async def test_a_foundry_that_ignores_recipients_fails_it(evening_in):
    evening = await evening_in(new_world(13, leaky=True))
    assert not await evening.play()
    assert evening.failed == ["diagnose", "keep secrets"]
    assert "FAILED  keep secrets: Beto WAS SENT Sam's notes" in evening.lines


async def test_the_command_refuses_a_world_that_is_not_empty_and_writes_nothing(tmp_path):
    world = new_world(14)
    world.seed("Actor", {"_id": ident("sam"), "name": "Sam"})
    world.seed("User", {"_id": ident("ana"), "name": "Ana", "role": 1})
    writes = list(world.writes)
    async with host({"new": world}) as origin:
        arguments = ["-m", "tests.evening", f"{origin}/standin/join", "--headless", "--out", tmp_path]
        command = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, cwd=ROOT, stderr=asyncio.subprocess.PIPE
        )
        _, said = await command.communicate()
    assert b"not empty (actors: 1, other users: 1)" in said
    assert (command.returncode, world.writes, list(tmp_path.iterdir())) == (1, writes, [])


@pytest.mark.parametrize(
    ("world", "options", "reason"),
    [
        (None, {}, "No world is launched"),
        (new_world(13), {"gm": "Marta"}, "no user Marta, only Gamemaster"),
        (new_world(14, "s3cret"), {"patience": 10}, "did not let Gamemaster in"),
        (new_world(14, installed={"module": None}), {}, "system is worldbuilding"),
        (new_world(14, installed={"system": "0.0.1"}), {}, r"Foundry has Recámara 0\.0\.1"),
    ],
)
async def test_what_keeps_it_from_starting_is_named(evening_in, world, options, reason):
    with pytest.raises(Refused, match=reason):
        await (await evening_in(world, **options)).play()


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("localhost:30000", "http://localhost:30000"),
        (" http://localhost:30000/game ", "http://localhost:30000"),
        ("https://localhost/vtt/join/", "https://localhost/vtt"),
    ],
)
def test_the_address_is_taken_from_any_of_foundry_s_pages(typed, address):
    assert foundry_address(typed) == address
