"""Unnoticed harm (S15) over real sockets: nothing that a player is sent, or can ask for, gives it away."""

import json

from tests.gateway.test_secrecy import VIEWERS, without_times
from tests.support.cast import seat_cast
from tests.support.live import Live


async def record_an_evening(data, points):
    """All that the players get while Sam carries that much unnoticed harm, and what the GM has of it."""
    async with Live(data) as live:
        table = await live.table("sombra")
        gm = await table.connect()
        await seat_cast(gm, "sombra")
        await gm.do("configure", settings={"extras": ["located_wounds"], "players_edit": True})
        await gm.do("edit_character", character="sam", changes={"max_hp": 30, "hp": 30})
        sockets = [await table.connect(**hello) for hello in VIEWERS]
        harm = await gm.do("harm", characters=["sam"], damage=str(points), text=f"Curare {points}", unnoticed=True)
        await gm.do("undo")
        await gm.do("repeat", seq=harm["seq"])
        sockets += [await table.connect(**hello) for hello in VIEWERS]
        ana, sam = sockets[0], {"character": "sam"}

        await gm.do("adjust_hp", **sam, amount=-4)
        await gm.do("adjust_hp", **sam, amount=20)
        await gm.do("edit_character", **sam, changes={"hp": 25, "max_hp": 28})
        await gm.do("undo")
        await gm.do("rest", characters=["sam"], days=2, healing="3")
        await ana.do("edit_character", id="1", **sam, changes={"max_hp": 32})
        await ana.refused("edit_character", id="2", **sam, changes={"max_hp": 25})
        await ana.refused("reveal_harm", id="3", **sam)
        await ana.ask("odds", id="4", command={"type": "shoot", **sam, "weapon": "colt"})
        await ana.ask("export_character", id="5", **sam)
        evening = await gm.do("end_evening")
        for socket in sockets:
            await socket.ask("recap", id="6", seq=evening["seq"])
            await socket.ask("history", id="7", topics=["wounds"], **sam)
            for text in ("", "curare", "13", "17"):
                await socket.ask("history", id="8", text=text)
        found = await gm.ask("history", text="curare")

        await live.restart()
        sockets += [await table.connect(**hello, since=0) for hello in VIEWERS]
        for socket in sockets[-3:]:
            await socket.take("caught_up")
        truth = (await table.connect()).state["characters"]["sam"].get("wounds")
        return json.dumps(without_times([socket.frames for socket in sockets])), truth, len(found["entries"])


async def test_s15_tables_that_differ_only_in_unnoticed_harm_send_players_the_same_frames(tmp_path):
    unhurt = await record_an_evening(tmp_path / "unhurt", 0)
    poisoned = await record_an_evening(tmp_path / "poisoned", 13)
    assert unhurt[0] == poisoned[0]
    assert (unhurt[1:], poisoned[1:]) == ((None, 2), ({"true_hp": 17}, 2))
