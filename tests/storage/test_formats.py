"""What each released format stored still opens whole. A released format's fixtures are never written again."""

import gzip
import json
import shutil

import pytest

from recamara.storage.backups import restore
from recamara.storage.database import DATABASE
from recamara.storage.exports import import_table
from recamara_protocol.pictures import picture_ids
from tests.storage.write_fixtures import FIXTURES, TOKEN
from tests.support.evening import snapshot
from tests.support.live import Live, Table

LAST_RELEASED = 4


@pytest.fixture(params=range(1, LAST_RELEASED + 1))
def stored(request):
    return FIXTURES / f"format-{request.param}"


def seen_at_the_time(stored):
    """Each table's snapshot, as the version that wrote it gave it."""
    return json.loads(gzip.decompress((stored / "seen.json.gz").read_bytes()))


def known_then(now, then):
    """`now` without the fields that later versions have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        if "edit" in now and "edit" in then:  # A reader's rights list the sheet's fields by name.
            now = now | {"edit": [field for field in now["edit"] if field in then["edit"]]}
        return {key: known_then(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_then, now, then))
    return now


async def assert_whole(table, stored):
    then = seen_at_the_time(stored)[table.id]
    for state in (view["state"] for view in then):
        kept_secret = (state["game"], state["settings"]["ammo_visibility"]) == ("hardboiled", "gm")
        if kept_secret and stored.name < "format-4":
            state["settings"]["ammo_dice"] = "secret"
    now = await snapshot(table)
    assert known_then(now, then) == then
    for view, old in zip(now, then, strict=True):
        assert all(view["state"][part].keys() == old["state"][part].keys() for part in ("characters", "clues"))

    gm = await table.connect()
    for picture in picture_ids(json.dumps(then[0]["state"])):
        assert (await gm.ask("get_picture", picture=picture))["media_type"] == "image/png"
    while (reply := await gm.request("undo"))["type"] == "ok":
        pass
    assert (reply["code"], gm.state["characters"]) == ("nothing_to_undo", {})


@pytest.fixture
async def opened(stored, tmp_path):
    shutil.copyfile(stored / DATABASE, tmp_path / DATABASE)
    async with Live(tmp_path) as live:
        yield live


async def test_the_database_opens_whole_with_its_links(stored, opened):
    for table in seen_at_the_time(stored):
        await assert_whole(Table(opened, table, TOKEN), stored)


async def test_the_log_of_that_time_can_be_searched(opened):
    ana = await Table(opened, "el-halcon", TOKEN).connect(as_user="ana")
    assert [entry["seq"] for entry in (await ana.ask("history", text="cigar"))["entries"]] == [9]


async def test_the_database_is_restored_whole(stored, tmp_path):
    restore(tmp_path, stored / DATABASE)
    async with Live(tmp_path) as live:
        for table in seen_at_the_time(stored):
            await assert_whole(Table(live, table, TOKEN), stored)


async def test_the_exports_are_imported_whole(stored, live):
    imported = [Table(live, *import_table(live.data, export)) for export in stored.glob("*.recamara")]
    assert imported
    for table in imported:
        await assert_whole(table, stored)


async def test_a_gun_that_was_empty_unnoticed_still_clicks(opened):
    ana = await Table(opened, "la-sombra", TOKEN).connect(as_user="ana")
    await ana.do("shoot", character="sam", weapon="colt")
    assert [event["type"] for event in ana.entries[-1]["events"]] == ["clicked"]


async def test_a_fight_that_was_under_way_plays_on_to_its_recap(opened):
    gm = await Table(opened, "el-halcon", TOKEN).connect()
    for prompt in list(gm.state["prompts"]):
        await gm.request("cancel_prompt", prompt=prompt)
    before = gm.state["encounter"]
    await gm.do("set_situation", character="thug", presets=["cover_partial"])
    await gm.do("change_round", round=before["round"])
    assert gm.state["encounter"]["round"] == before["round"] + 1
    shot = await gm.do("shoot", character="sam", weapon="tommy", target="thug", distance=10, roll=[2], force=True)
    (roll, *_) = (event for event in shot["events"] if event["type"] == "rolled")
    assert roll["success"]
    assert "cover_partial" in [modifier["reason"] for modifier in roll["modifiers"]]
    await gm.do("end_encounter")
    recap = await gm.ask("recap", seq=(await gm.do("end_evening"))["seq"])
    assert [(fight["rounds"], fight["shots"]) for fight in recap["fights"]] == [(2, 2)]
    assert [clue["text"] for clue in recap["clues"]] == ["Cigar ash."]


async def test_a_blow_that_was_waiting_lands_with_its_sealed_dice(opened):
    gm = await Table(opened, "el-halcon", TOKEN).connect()
    (prompt,) = (prompt for prompt in gm.state["prompts"].values() if prompt["kind"] == "defence")
    await gm.do("answer", prompt=prompt["id"], choice="none")
    assert [event["faces"] for event in gm.entries[-1]["events"] if event["type"] == "rolled"] == [[33]]
