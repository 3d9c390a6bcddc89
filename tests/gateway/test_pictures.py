"""Pictures: what is let in, who gets them out, and how they make room for others."""

from datetime import timedelta

import pytest

from recamara.gateway import Limits
from recamara.storage import pictures
from recamara.storage.pictures import Quotas
from tests.support.cast import sheet
from tests.support.pictures import chunks, download, png, upload

KIB = 2**10
NOWHERE = "pic-" + "0" * 24


@pytest.fixture
async def gm(table):
    return await table.connect()


@pytest.fixture
async def ana(table):
    return await table.connect(as_user="ana")


async def refusal_of(socket, picture):
    return await socket.refused("get_picture", id="same", picture=picture)


async def test_the_largest_picture_goes_in_and_comes_out_whole_and_makes_no_entry(gm):
    data = png(size=2048 * KIB)
    picture = await upload(gm, data)
    assert len(chunks(data)) == 8
    assert await download(gm, picture) == data
    assert (await gm.ask("get_picture", picture=picture))["media_type"] == "image/png"
    assert gm.entries == []


async def test_the_same_picture_twice_has_two_ids(gm):
    assert await upload(gm, png()) != await upload(gm, png())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not_a_picture"),
        (b"Dear diary", "not_a_picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_a_picture"),
        (png(4097, 1), "picture_too_large"),
        (png(size=2048 * KIB + 1), "picture_too_large"),
    ],
    ids=["empty", "text", "svg", "wide", "heavy"],
)
async def test_what_is_no_picture_or_too_large_is_refused_at_once_and_nothing_is_kept(gm, data, cause):
    refusal = await gm.refused("upload_picture", **chunks(data)[0])
    assert (refusal["code"], refusal["field"], refusal["cause"]) == ("invalid", "picture", cause)
    assert (await gm.ask("picture_usage"))["pictures"] == 0
    assert await upload(gm, png())


async def test_a_players_picture_is_one_chunk_at_most(ana):
    assert await upload(ana, png(size=256 * KIB))
    assert (await ana.refused("upload_picture", **chunks(png(size=256 * KIB + 1))[0]))["cause"] == "picture_too_large"


async def test_chunks_go_in_order_and_an_upload_can_start_afresh(gm):
    data = png(size=600 * KIB)
    first, second, third = chunks(data)
    await gm.ask("upload_picture", **first)
    assert (await gm.refused("upload_picture", **third))["code"] == "stale"
    assert (await gm.refused("upload_picture", **second))["code"] == "stale"
    assert (await gm.refused("upload_picture", **first | {"size": 10}))["field"] == "size"
    await gm.ask("upload_picture", **first)
    assert await download(gm, await upload(gm, data)) == data


async def test_a_portrait_reaches_just_those_who_see_its_character_now(table, gm, ana):
    picture, observer = await upload(gm, png()), await table.connect(as_role="observer")
    missing = await refusal_of(ana, NOWHERE)
    assert missing["cause"] == "unknown_picture"
    assert await refusal_of(ana, picture) == missing

    await gm.do("put_character", character=sheet("spy", hidden=True, owners=["beto"], portrait=picture))
    assert await refusal_of(ana, picture) == await refusal_of(observer, picture) == missing
    assert await download(await table.connect(as_user="beto"), picture) == png()

    await gm.do("edit_character", character="spy", changes={"hidden": False})
    assert await download(ana, picture) == await download(observer, picture) == png()
    await gm.do("undo")
    assert await refusal_of(ana, picture) == missing


async def test_a_clues_picture_reaches_just_those_who_hold_the_clue(table, gm, ana):
    letter, map_ = await upload(gm, png()), await upload(gm, png())
    beto = await table.connect(as_user="beto")
    await gm.do("write_clue", clue="letter", markdown=f"![]({letter})", gm_notes=f"![]({map_})")
    await refusal_of(ana, letter)
    await gm.do("give_clue", character="sam", clue="letter")
    assert await download(ana, letter) == png()
    await refusal_of(beto, letter)
    await ana.do("share_clue", character="sam", clue="letter")
    assert await download(beto, letter) == png()
    await refusal_of(ana, map_)


async def test_a_player_has_their_own_upload_and_others_only_once_it_is_a_portrait(table, ana):
    picture, beto = await upload(ana, png()), await table.connect(as_user="beto")
    assert await download(ana, picture) == png()
    await refusal_of(beto, picture)
    await ana.do("edit_character", character="sam", changes={"portrait": picture})
    assert await download(beto, picture) == png()


async def test_a_player_cannot_come_by_a_picture_by_making_it_their_portrait(gm, ana):
    secret = await upload(gm, png())
    refusals = [
        await ana.refused("edit_character", id="same", character="sam", changes={"portrait": picture})
        for picture in (secret, NOWHERE)
    ]
    assert refusals[0] == refusals[1]
    assert refusals[0]["cause"] == "unknown_picture"
    # What the form found there may have been replaced since.
    mine = await upload(ana, png())
    await ana.do("edit_character", character="sam", changes={"portrait": mine}, base={"portrait": secret})


async def test_an_everyday_command_has_its_pictures_checked_like_any_other(gm, ana):
    refusal = await ana.refused("act", character="sam", action="reload", text=await upload(gm, png()))
    assert refusal["cause"] == "unknown_picture"


async def test_another_table_has_none_of_them(live, gm):
    stranger = await (await live.table()).connect()
    assert (await refusal_of(stranger, await upload(gm, png())))["cause"] == "unknown_picture"


async def test_undo_brings_back_a_portrait_even_after_a_restart(live, table, gm):
    picture = await upload(gm, png())
    await gm.do("edit_character", character="sam", changes={"portrait": picture})
    await gm.do("delete_character", character="sam")
    await live.restart()
    await (await table.connect()).do("undo")
    assert await download(await table.connect(as_user="ana"), picture) == png()


async def test_the_gm_removes_the_unused_and_only_those(gm):
    portrait, handout, spare = [await upload(gm, png(size=20 * KIB)) for _ in range(3)]
    await gm.do("edit_character", character="sam", changes={"portrait": portrait})
    await gm.do("write_clue", clue="letter", markdown=f"![]({handout})")
    usage = await gm.ask("picture_usage")
    assert [usage[key] for key in ("pictures", "unused", "gm_bytes", "gm_quota")] == [3, 1, 60 * KIB, KIB**3]
    await gm.ask("remove_unused_pictures")
    await refusal_of(gm, spare)
    assert await download(gm, portrait) == await download(gm, handout)


@pytest.fixture
async def small_quotas(live):
    """The GM has room for three small pictures, each player for two, and all players for three."""
    await live.restart(limits=Limits(pictures=Quotas(48 * KIB, 32 * KIB, 48 * KIB)))


async def test_a_full_table_makes_room_from_the_oldest_unused_unless_they_are_fresh(small_quotas, gm, monkeypatch):
    used, oldest, newer = [await upload(gm, png()) for _ in range(3)]
    await gm.do("edit_character", character="sam", changes={"portrait": used})
    full = await gm.refused("upload_picture", **chunks(png())[0])
    assert (full["code"], full["cause"]) == ("too_many", "pictures_full")

    monkeypatch.setattr(pictures, "FRESH", timedelta(seconds=-1))
    assert (await gm.refused("upload_picture", **chunks(png(size=33 * KIB))[0]))["cause"] == "pictures_full"
    assert (await gm.ask("picture_usage"))["pictures"] == 3
    newest = await upload(gm, png())
    await refusal_of(gm, oldest)
    assert [await download(gm, picture) for picture in (used, newer, newest)] == [png()] * 3


async def test_the_players_room_is_their_own_whatever_the_gm_has_stored(small_quotas, table, gm, ana):
    beto = await table.connect(as_user="beto")
    for socket, fit in ((gm, 3), (ana, 2), (beto, 1)):
        for _ in range(fit):
            await upload(socket, png())
        assert (await socket.refused("upload_picture", **chunks(png())[0]))["cause"] == "pictures_full"
