import asyncio
import json

import pytest

from tests.support.cast import counter, sheet
from tests.support.faults import committing, stalled_disk

HURT = {"id": "c-1", "character": "sam", "amount": -1}


async def hp(socket):
    return (await socket.settle())["characters"]["sam"]["hp"]


async def test_the_sender_gets_its_entry_and_then_ok(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await ana.do("check", id="c-1", character="sam", trait="shooting")
    _, entry, ok = ana.frames
    assert ok == {"type": "ok", "id": "c-1", "seq": 4}
    assert (entry["seq"], entry["changes"], entry["at"][-1]) == (4, {}, "Z")
    assert (await gm.take("entry"))["events"][0]["type"] == "rolled"


async def test_an_entry_with_nothing_for_a_client_is_not_sent_to_it(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await gm.do("put_character", character=sheet("lurker", hidden=True))
    await gm.do("advance_clock", minutes=1)
    await ana.settle()
    assert [entry["seq"] for entry in ana.entries] == [5]


async def test_sharing_a_shared_clue_is_answered_and_adds_nothing_to_the_log(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await gm.do("write_clue", clue="letter", markdown="At ten.")
    await gm.do("give_clue", character="sam", clue="letter")
    await gm.do("reveal_clue", clue="letter")
    log = (await gm.ask("history"))["entries"]
    for _ in "sent", "resent":
        await ana.do("share_clue", id="c-1", character="sam", clue="letter")
    assert (await gm.ask("history"))["entries"] == log
    assert (await gm.ask("preview_undo"))["command"]["type"] == "reveal_clue"


async def test_topics_narrow_events_and_never_state(table):
    gm, dice = await table.connect(), await table.connect(topics=["rolls"])
    deaf = await table.connect(topics=[])
    await gm.do("shoot", character="sam", weapon="colt", target="thug", roll=[20])
    await gm.do("check", character="sam", trait="shooting")
    assert await dice.settle() == await deaf.settle() == gm.state
    assert [event["type"] for event in dice.events()] == ["rolled", "rolled"]
    assert len(gm.events()) > 2
    assert [entry["events"] for entry in deaf.entries] == [[]]


async def test_clients_on_the_same_topics_each_get_their_own_view(table):
    hellos = [{}, {"as_user": "ana"}, {}, {"as_role": "observer"}]
    gm, ana, other_gm, observer = [await table.connect(topics=["ammo"], **hello) for hello in hellos]
    await gm.do("shoot", character="sam", weapon="colt", roll=[78])
    for client in (ana, other_gm, observer):
        await client.settle()
    assert [event["type"] for event in gm.events()] == ["ammo_marked"]
    assert other_gm.entries == gm.entries
    assert ana.events() == observer.events() == []


async def test_a_repeat_gets_the_first_ok_even_after_an_undo_and_a_restart(live, table):
    gm = await table.connect()
    first = await gm.request("adjust_hp", **HURT)
    await gm.do("undo")
    await live.restart()
    gm = await table.connect()
    assert await gm.request("adjust_hp", **HURT) == first
    assert await gm.request("adjust_hp", **dict(reversed(HURT.items())), confirm=True, force=False) == first
    assert (await hp(gm), gm.entries) == (20, [])


async def test_the_order_of_a_sheets_keys_does_not_make_another_body(table):
    gm = await table.connect()
    first = await gm.request("put_character", id="c", character=sheet("x", skills={"a": 1, "b": 2}))
    assert await gm.request("put_character", id="c", character=sheet("x", skills={"b": 2, "a": 1})) == first


@pytest.mark.parametrize("confirm", [False, True])
async def test_an_id_with_another_body_is_refused(table, confirm):
    gm = await table.connect()
    await gm.do("adjust_hp", **HURT)
    assert (await gm.refused("adjust_hp", **HURT | {"amount": -2}, confirm=confirm))["code"] == "id_reused"
    assert await hp(gm) == 19


async def test_confirming_what_never_arrived_does_not_act(table):
    gm = await table.connect()
    assert (await gm.refused("adjust_hp", **HURT, confirm=True))["code"] == "stale"
    assert await hp(gm) == 20


async def test_a_refused_id_can_be_used_again(table):
    gm = await table.connect()
    await gm.refused("adjust_hp", **HURT | {"character": "nobody"})
    await gm.do("adjust_hp", **HURT)
    assert await hp(gm) == 19


async def test_ids_are_scoped_to_the_table_role_and_user(live, table):
    seqs = []
    for hello, character in [({}, "sam"), ({"as_user": "ana"}, "sam"), ({"as_user": "beto"}, "effie")]:
        socket = await table.connect(**hello)
        seqs.append((await socket.do("check", id="same", character=character, trait="shooting"))["seq"])
    elsewhere = await (await live.table()).connect()
    seqs.append((await elsewhere.do("advance_clock", id="same", minutes=1))["seq"])
    assert seqs == [4, 5, 6, 1]


async def test_a_resend_while_the_first_is_being_committed_counts_once(live, table):
    first, second = await table.connect(), await table.connect()
    async with stalled_disk(live):
        await first.send({"type": "adjust_hp", **HURT})
        await committing(live)
        await first.close()
        await second.send({"type": "adjust_hp", **HURT, "confirm": True})
        onlooker = await table.connect()
        assert (await hp(onlooker), second.entries) == (20, [])
    assert (await second.take("ok", "error")) == {"type": "ok", "id": "c-1", "seq": 4}
    assert await hp(onlooker) == 19


async def test_commands_from_many_sockets_are_played_one_at_a_time(table):
    sockets = [await table.connect() for _ in range(5)]
    await asyncio.gather(*(socket.do("advance_clock", minutes=1) for socket in sockets for _ in range(10)))
    for socket in sockets:
        assert (await socket.settle())["clock"] == 50
        assert [entry["seq"] for entry in socket.entries] == list(range(4, 54))


async def test_marks_survive_a_restart(live, table):
    gm = await table.connect()
    await gm.do("edit_character", character="sam", changes={"weapons": [sheet("x")["weapons"][0] | {"capacity": 30}]})
    await gm.do("shoot", character="sam", weapon="colt", roll=[78])
    assert counter(gm.state)["marks"] == 1
    await live.restart()
    again = await table.connect()
    assert (again.state, again.welcome["epoch"]) == (gm.state, gm.welcome["epoch"])


async def test_undo_goes_back_many_steps_across_a_restart_and_repeat_keeps_the_dice(live, table):
    gm = await table.connect()
    before = gm.state
    shot = await gm.do("shoot", character="sam", weapon="colt", target="thug")
    await gm.do("delete_character", character="effie")
    await gm.do("undo")
    await live.restart()
    gm = await table.connect()
    assert (await gm.ask("preview_undo"))["entry"]["events"] == shot["events"]
    await gm.do("undo", seq=shot["seq"])
    assert gm.state == before
    await gm.do("repeat", seq=shot["seq"], modifier=-20)
    assert gm.events("rolled")[0]["faces"] == next(e for e in shot["events"] if e["type"] == "rolled")["faces"]
    assert (await gm.ask("dice_stats"))["rolls"] == 1
    await gm.refused("repeat", seq=shot["seq"])


async def test_an_empty_journal_has_nothing_to_undo(live):
    gm = await (await live.table()).connect()
    assert (await gm.refused("undo"))["code"] == (await gm.refused("preview_undo"))["code"] == "nothing_to_undo"


async def test_the_cast_keeps_its_order_and_its_odd_ids_over_a_restart(live, table):
    gm = await table.connect()
    for id in ["__proto__", "a\x00b", "'; DROP TABLE objects; --", "1", "01", "sam"]:
        await gm.do("put_character", character=sheet(id, name="Someone"))
    await gm.do("delete_character", character="effie")
    await gm.do("undo")
    order = list((await table.connect()).state["characters"].items())
    await live.restart()
    assert list((await table.connect()).state["characters"].items()) == order
    assert len(order) == 8


async def test_requests_keep_their_order_whether_whole_empty_or_in_fragments(table):
    gm = await table.connect()

    def wound(request):
        return json.dumps({"type": "adjust_hp", **HURT, "id": request})

    for first in range(4):
        ids = [f"{first}{kind}" for kind in "abc"]
        messages = [wound(ids[0]), "", [wound(ids[1])[:9], wound(ids[1])[9:]], ["", wound(ids[2]), ""]]
        for message in messages[first:] + messages[:first]:
            await gm.connection.send(message)
        answers = [(await gm.take("ok", "error")).get("id") for _ in messages]
        expected = [ids[0], None, *ids[1:]]
        assert answers == expected[first:] + expected[:first]
    assert await hp(gm) == 20 - 12
