"""Twin tables on a real server, which differ only in what became of someone out of sight."""

import json

import pytest

from tests.gateway.test_cases import by_first_sight
from tests.gateway.test_secrecy import VIEWERS, without_times
from tests.support.cast import seat_cast
from tests.support.live import Live
from tests.support.pictures import png, upload

FIRST = "# First\n## People\n### Doyle\nAlias: The lieutenant\nHP 40\n![](doyle.png)\n"
SECOND = "# Second\n## People\n### Doyle\nHe is back, as Kessler's man.\n### Kessler\nHP 9\n"


async def nothing(gm, doyle, face):
    await gm.do("write_clue", clue="decoy", title="Decoy")


async def he_dies(gm, doyle, face):
    await gm.do("adjust_hp", character=doyle, amount=-500)


async def he_changes_his_face(gm, doyle, face):
    await gm.do("edit_character", character=doyle, changes={"name": "Kessler", "alias": "A tramp", "portrait": face})


async def he_is_deleted(gm, doyle, face):
    await gm.do("delete_character", character=doyle)


async def a_second_case_has_him(gm, doyle, face):
    await gm.do("import_case", text=SECOND)
    assert sum(doyle in case["people"] for case in gm.state["cases"].values()) == 2


async def record(data, fate, *, hidden):
    async with Live(data) as live:
        table = await live.table()
        gm = await table.connect()
        await seat_cast(gm, "hardboiled")
        sockets = [await table.connect(**hello) for hello in VIEWERS]
        ana = sockets[0]
        face, other = [await upload(gm, png(colour=(shade, 0, 0))) for shade in (1, 2)]
        await gm.do("import_case", text=FIRST, pictures={"doyle.png": face}, case="first")
        (doyle,) = gm.state["cases"]["first"]["people"]
        await gm.do("edit_character", character=doyle, changes={"hidden": False})
        await ana.do("write_note", id="1", character="sam", person=doyle, text="He lies", shared=True)
        await gm.do("edit_character", character=doyle, changes={"hidden": hidden})
        await fate(gm, doyle, other)
        await ana.do("write_note", id="2", character="sam", person=doyle, text="He lied", shared=True)
        await ana.request("odds", id="3", command={"type": "strike", "character": "sam", "target": doyle})
        await gm.do("close_case", case="first")
        ended = await gm.do("end_evening")
        await gm.do("reopen_case", case="first")
        sockets += [await table.connect(**hello, since=0) for hello in VIEWERS]
        for socket in sockets:
            assert "The lieutenant" in (await socket.ask("recap", id="4", seq=ended["seq"]))["met"]
            await socket.ask("get_picture", id="5", picture=face)
            await socket.refused("get_picture", id="6", picture=other)
            for words in "", "lieutenant", "Doyle", "Kessler", "tramp":
                await socket.ask("history", id=f"7 {words}", text=words)
        return by_first_sight(json.dumps(without_times([socket.frames for socket in sockets])))


@pytest.mark.parametrize(
    ("fate", "hidden"),
    [
        (he_dies, True),
        (he_changes_his_face, True),
        (he_is_deleted, True),
        *((a_second_case_has_him, each) for each in (True, False)),
    ],
)
async def test_players_get_the_same_frames_recaps_searches_and_pictures(tmp_path, fate, hidden):
    plain = await record(tmp_path / "plain", nothing, hidden=hidden)
    assert await record(tmp_path / "twin", fate, hidden=hidden) == plain
