from recamara.gateway.rooms import history


async def play_an_evening(gm, clue):
    await gm.do("put_clue", clue={"id": clue, "text": f"A {clue}"})
    await gm.do("give_clue", character="sam", clue=clue)
    await gm.do("end_evening")
    return (await gm.ask("history", topics=["evenings"], text="", limit=1))["entries"][0]["seq"]


async def seated(table):
    gm = await table.connect()
    await gm.do("put_character", character={"id": "sam", "name": "Sam", "max_hp": 9, "owners": ["ana"]})
    return gm


def clues(recap):
    return [clue["text"] for clue in recap["clues"]]


async def test_each_evening_is_recapped_for_each_audience_without_what_was_undone(table):
    gm = await seated(table)
    first = await play_an_evening(gm, "casing")
    await gm.do("put_clue", clue={"id": "slip", "text": "Given by mistake"})
    await gm.do("give_clue", character="sam", clue="slip")
    await gm.do("undo")
    second = await play_an_evening(gm, "letter")

    ana, bea = [await table.connect(as_user=user) for user in ("ana", "bea")]
    assert [clues(await ana.ask("recap", seq=seq)) for seq in (first, second)] == [["A casing"], ["A letter"]]
    assert clues(await gm.ask("recap", seq=second, user="ana")) == ["A letter"]
    assert clues(await gm.ask("recap", seq=second, public=True)) == clues(await bea.ask("recap", seq=second)) == []
    assert (await bea.refused("recap", seq=second, user="ana"))["code"] == "forbidden"


async def test_only_an_evening_that_still_stands_has_a_recap(table):
    gm = await seated(table)
    ended = await play_an_evening(gm, "casing")
    await gm.do("undo")
    assert [(await gm.refused("recap", seq=seq))["code"] for seq in (ended - 1, ended, ended + 9)] == ["stale"] * 3


async def test_an_evening_too_long_to_read_says_so(table, monkeypatch):
    gm = await seated(table)
    ended = await play_an_evening(gm, "casing")
    assert (await gm.ask("recap", seq=ended))["complete"]
    monkeypatch.setattr(history, "LONGEST_EVENING", 1)
    cut = await gm.ask("recap", seq=ended)
    assert (cut["complete"], clues(cut)) == (False, [])


async def test_the_gms_lines_are_in_the_recap_and_the_search_of_those_told_until_undone(table):
    gm = await seated(table)
    await gm.do("narrate", text="Doyle escapó %%to Cuba%%")
    await gm.do("narrate", text="A whisper", characters=["sam"])
    await gm.do("narrate", text="A slip")
    await gm.do("undo")
    first = await play_an_evening(gm, "casing")
    await gm.do("narrate", text="Next week")
    await gm.do("narrate", text="An afterthought", evening=1, characters=["sam"])
    await gm.do("narrate", text="Another slip", evening=1)
    await gm.do("undo")
    second = await play_an_evening(gm, "letter")
    await gm.do("narrate", text="Much later", evening=1)
    ana, bea = [await table.connect(as_user=user) for user in ("ana", "bea")]

    async def lines(reader, seq):
        return [line["text"] for line in (await reader.ask("recap", seq=seq))["lines"]]

    async def found(reader):
        words = ("ESCAPO", "cuba", "whisper", "slip")
        return [word for word in words if (await reader.ask("history", text=word))["entries"]]

    assert await lines(ana, first) == ["Doyle escapó", "A whisper", "An afterthought", "Much later"]
    assert await lines(bea, first) == ["Doyle escapó", "Much later"]
    assert await lines(ana, second) == ["Next week"]
    assert (await gm.ask("recap", seq=first))["lines"][1:3] == [
        {"text": "%%to Cuba%%", "aside": True},
        {"text": "A whisper", "to": ["Sam"]},
    ]
    assert await found(gm) == ["ESCAPO", "cuba", "whisper", "slip"]
    assert (await found(ana), await found(bea)) == (["ESCAPO", "whisper"], ["ESCAPO"])


async def test_a_contest_that_was_won_is_in_the_recap_of_those_who_saw_both_sides(table):
    gm = await table.connect()
    for id, extra in ("sam", {}), ("hat", {"alias": "A man in a hat"}), ("spy", {"hidden": True}):
        sheet = {"id": id, "name": id.title(), "max_hp": 9, "attributes": {"dexterity": 50}}
        await gm.do("put_character", character=sheet | extra)

    async def chase(quarry, *rolls):
        await gm.do("start_contest", character="sam", opponent=quarry, trait="dexterity", length=2)
        (contest,) = (await gm.settle())["contests"]
        if rolls:
            await gm.do("roll_contest", contest=contest, roll=rolls[:1], opponent_roll=rolls[1:])
        await gm.do("end_contest", contest=contest)

    await chase("hat", 90, 30)
    await chase("spy", 30, 90)
    await chase("hat")
    ended = await play_an_evening(gm, "casing")
    assert (await gm.ask("recap", seq=ended)).get("contests") == [
        {"pursuer": "Sam", "quarry": "Hat", "caught": False},
        {"pursuer": "Sam", "quarry": "Spy", "caught": True},
    ]
    told = await (await table.connect(as_user="ana")).ask("recap", seq=ended)
    assert told["contests"] == [{"pursuer": "Sam", "quarry": "A man in a hat", "caught": False}]
