"""Every request, crossed with every role. Who may send what is written out here, not read from the code."""

from contextlib import suppress
from typing import get_args

import pytest
from websockets.exceptions import ConnectionClosed

from recamara.gateway.rooms.queries import QUERIES
from recamara_protocol.commands import AnyCommand
from recamara_protocol.frames.bridge import AnyBridgeInput
from recamara_protocol.queries import AnyQuery
from tests.support.cast import sheet
from tests.support.pictures import chunks, png

SAM = {"character": "sam"}
GUN = SAM | {"weapon": "colt"}
CHECK = SAM | {"trait": "shooting"}
AT_THUG = SAM | {"target": "thug"}
ANAS = {"user": "ana"}

FOR_PLAYERS = {"upload_picture": chunks(png())[0]}
FOR_ANYONE = {
    "get_picture": {"picture": "pic-" + "0" * 24},
    "ping": {},
    "rulebook": {},
    "history": {},
    "archive": {},
    "recap": {"seq": 1},
    "preview_sheet": {"sheet": sheet("new")},
}
FOR_THE_OWNER = {
    "odds": {"command": {"type": "check", **CHECK}},
    "check": CHECK,
    "opposed_check": CHECK | {"opponent": "thug"},
    "edit_character": SAM | {"changes": {"notes": "Owes rent."}},
    "export_character": SAM,
    "shoot": GUN,
    "reload": GUN,
    "drop_weapon": GUN,
    "pick_up_weapon": GUN,
    "move_weapon": GUN | AT_THUG,
    "strike": AT_THUG,
    "aim": AT_THUG,
    "set_situation": SAM | {"presets": ["cover_some"]},
    "target_odds": {"attacks": [{"type": "strike", **AT_THUG}]},
    "first_aid": AT_THUG,
    "medicine": AT_THUG,
    "act": SAM | {"action": "move"},
    "search": SAM | {"text": "Under the desk."},
    "share_clue": SAM | {"clue": "ash"},
    "write_note": SAM | {"clue": "ash", "text": "Cuban."},
    "pin": SAM | {"pin": "a", "x": 0, "y": 0, "text": "Who smokes?"},
    "edit_pin": SAM | {"pin": "a", "done": True},
    "unpin": SAM | {"pin": "a"},
    "tie": SAM | {"ends": ["a", "b"]},
    "untie": SAM | {"ends": ["a", "b"]},
    "start_board": SAM,
    "cover_tracks": SAM | {"talent": "Forense"},
    "answer": {"prompt": "the one open", "choice": "roll"},
    "next_turn": {},
    "start_creation": ANAS,
    "choose_profession": ANAS | {"profession": "spy"},
    "place_skills": ANAS | {"skills": {}},
    "spend_points": ANAS | {"points": {}},
    "pick_talents": ANAS | {"talents": []},
    "complete_creation": ANAS,
    "submit_creation": ANAS | {"sheet": {}},
    "improve": SAM,
}
OUTSIDE_UNDO = {"write_note", "pin", "edit_pin", "unpin", "tie", "untie", "start_board", "delete_board"}
FOR_THE_GM = {
    "delete_board": {"board": 1},
    "put_character": {"character": sheet("new")},
    "import_actor": {"character": "new", "actor": {}},
    "preview_import": {"actor": {}},
    "copy_character": SAM,
    "stock_weapons": {"weapons": [{"name": "Cosh", "damage": "1d6"}]},
    "stock_samples": {"language": "en"},
    "unstock_weapons": {"stocked": ["any"]},
    "preview_armoury": {"text": "Cosh,1d6"},
    "configure": {"settings": {"player_dice": True}},
    "group_check": CHECK | {"helpers": []},
    "ask_roll": {"characters": ["sam"], "trait": "shooting"},
    "secret_roll": {"characters": ["sam"], "trait": "shooting"},
    "start_contest": CHECK | {"opponent": "thug"},
    "roll_contest": {"contest": "chase"},
    "end_contest": {"contest": "chase"},
    "narrate": {"text": "It rains."},
    "cancel_prompt": {"prompt": "the one open"},
    "release": SAM,
    "resupply": GUN,
    "announce_last_magazine": GUN,
    "set_counter": GUN | {"marks": 1},
    "adjust_hp": SAM | {"amount": 1},
    "harm": {"characters": ["sam"], "damage": "1"},
    "reveal_harm": SAM,
    "treat_wound": SAM | {"wound": 1},
    "treat": SAM,
    "set_wounds": SAM | {"penalised": True},
    "advance_clock": {"minutes": 1},
    "set_date": {"date": "1931-03-14"},
    "rest": {"characters": ["sam"], "days": 1, "healing": "1d6"},
    "end_evening": {},
    "preview_rest": {"days": 1},
    "start_encounter": {"characters": ["sam"]},
    "join_encounter": {"characters": ["effie"]},
    "leave_encounter": SAM,
    "reorder_encounter": {"order": ["sam"]},
    "previous_turn": {},
    "change_round": {"round": 1},
    "end_encounter": {},
    "put_clue": {"clue": {"id": "key", "text": "A key."}},
    "write_clue": {"clue": "key", "title": "A key"},
    "write_case": {"case": "docks", "title": "The docks"},
    "write_place": {"place": "pier", "case": "docks", "title": "Pier 9"},
    "set_scene": {"place": None},
    "follow_link": {"name": "Sam"},
    "person_notes": {"characters": ["sam"]},
    "delete_place": {"place": "pier"},
    "close_case": {"case": "docks"},
    "reopen_case": {"case": "docks"},
    "delete_case": {"case": "docks"},
    "put_away": {"characters": ["sam"]},
    "import_case": {"text": "# The club"},
    "preview_case": {"text": "# The club"},
    "export_case": {"case": "docks"},
    "read_passage": {"html": "A button."},
    "read_person": {"text": "HP 40"},
    "sample_case": {"language": "en"},
    "delete_clue": {"clue": "ash"},
    "give_clue": SAM | {"clue": "ash"},
    "meet": {"characters": ["thug"]},
    "forget_person": {"person": "thug"},
    "reveal_clue": {"clue": "ash"},
    "show_clue": {"clue": "ash"},
    "talent_grid": {"characters": ["sam"]},
    "undo": {},
    "repeat": {"seq": 1},
    "delete_character": SAM,
    "preview_undo": {},
    "forecast": {},
    "dice_stats": {},
    "follow_presence": {},
    "list_links": {},
    "create_link": {"role": "gm"},
    "revoke_link": {"link": "any"},
    "export_table": {},
    "host": {},
    "add_samples": {"language": "en"},
    "set_phones": {"on": False},
    "last_backup": {},
    "capacity": {},
    "repair_table": {},
    "picture_usage": {},
    "remove_unused_pictures": {},
    "approve_creation": ANAS,
    "return_creation": ANAS,
    "discard_creation": ANAS,
    "generate_character": {"character": "new"},
    "grant_improvement": {"characters": ["sam"], "levels": 1},
}
FOR_THE_BRIDGE = {"bridge_stand": {"world": "noir"}, "bridge_pong": {"term": 1}, "bridge_resign": {}}
REQUESTS = FOR_ANYONE | FOR_PLAYERS | FOR_THE_OWNER | FOR_THE_GM


def test_every_request_is_listed():
    kinds = {kind.__struct_config__.tag for kind in get_args(AnyCommand | AnyQuery | AnyBridgeInput)}
    assert kinds == {*REQUESTS, *FOR_THE_BRIDGE}


@pytest.fixture
async def offering_phones(live):
    await live.restart(phones=list)


@pytest.fixture
async def gm(table):
    """It is Sam's turn, and he has a clue and a prompt: only the sender's role stands in a request's way."""
    gm = await table.connect()
    await gm.do("configure", settings={"players_edit": True, "extras": ["healing"]})
    await gm.do("put_clue", clue={"id": "ash", "text": "Cigar ash."})
    await gm.do("give_clue", character="sam", clue="ash")
    await gm.do("start_encounter", characters=["sam"])
    await gm.do("ask_roll", characters=["sam"], trait="shooting")
    return gm


async def sit(table, gm, role, user, relayed):
    if relayed:
        return await table.connect(**{"as_user": user} if user else {"as_role": role})
    return await table.connect((await gm.ask("create_link", role=role, user=user))["token"])


@pytest.mark.parametrize(
    ("role", "user", "relayed", "allowed"),
    [
        ("gm", None, False, REQUESTS),
        *[("player", "ana", relayed, FOR_ANYONE | FOR_PLAYERS | FOR_THE_OWNER) for relayed in (False, True)],
        *[("player", "beto", relayed, FOR_ANYONE | FOR_PLAYERS) for relayed in (False, True)],
        *[("observer", None, relayed, FOR_ANYONE) for relayed in (False, True)],
    ],
)
@pytest.mark.usefixtures("offering_phones")
async def test_each_role_can_do_its_part_and_no_more(table, gm, role, user, relayed, allowed):
    socket = await sit(table, gm, role, user, relayed)
    before, (prompt,) = gm.state, gm.state["prompts"]
    for kind, fields in REQUESTS.items():
        reply = await socket.request(kind, **fields | ({"prompt": prompt} if "prompt" in fields else {}))
        if kind in allowed:
            assert reply.get("code") not in ("forbidden", "internal_error"), (kind, reply)
        else:
            # Someone else's prompt is not known to exist.
            assert reply.get("code") == "forbidden" or (kind, reply.get("code")) == ("answer", "unknown_prompt"), kind
        if reply["type"] == "ok" and kind in OUTSIDE_UNDO:
            before = await gm.settle()
        elif reply["type"] == "ok" and kind != "undo":
            await gm.do("undo")
        elif kind not in allowed:
            assert await gm.settle() == before


@pytest.mark.parametrize("relayed", [False, True])
@pytest.mark.parametrize(("role", "user"), [("player", "ana"), ("observer", None)])
async def test_only_the_gm_forces_or_stands_as_bridge(table, gm, role, user, relayed):
    socket = await sit(table, gm, role, user, relayed)
    assert (await socket.refused("shoot", **GUN, force=True))["code"] == "forbidden"
    for kind, fields in FOR_THE_BRIDGE.items():
        await socket.send({"type": kind, **fields})
        assert (await socket.take("error", "bridge_term"))["code"] == "forbidden"


async def test_another_tables_token_can_do_nothing(live, table, gm):
    other = await live.table()
    before = len(gm.frames)
    for kind, fields in REQUESTS.items():
        socket = await table.open()
        await socket.send({"type": "hello", "protocol": 1, "token": other.token})
        with suppress(ConnectionClosed):
            await socket.send({"type": kind, "id": "c", **fields})
        await socket.closed()
        assert [frame["code"] for frame in socket.frames] == ["unauthorized"]
    await gm.settle()
    assert len(gm.frames) == before


async def test_a_gm_cannot_revoke_another_tables_link(live, table, gm):
    (link,) = (await gm.ask("list_links"))["links"]
    stranger = await (await live.table()).connect()
    assert (await stranger.refused("revoke_link", link=link["id"]))["field"] == "link"
    await table.connect()


def test_every_query_has_its_line():
    assert set(QUERIES) == set(get_args(AnyQuery))
