import pytest
import segno

from recamara.gateway import Limits
from tests.support.faults import committing, stalled_disk
from tests.support.sockets import until


async def test_a_link_grants_its_role_and_is_listed_without_its_token(live, table):
    gm = await table.connect()
    made = await gm.ask("create_link", role="player", user=" ana ", label="Ana's phone")
    assert made["url"] == f"{live.url}/t/{table.id}/#token={made['token']}"
    assert made["qr"] == ["".join(map(str, row)) for row in segno.make_qr(made["url"]).matrix]
    ana = await table.connect(made["token"])
    assert (ana.welcome["role"], ana.welcome["user"]) == ("player", "ana")
    own, listed = (await gm.ask("list_links"))["links"]
    assert (own["current"], listed) == (True, made["link"])


async def test_tokens_are_not_on_disk(live, table):
    made = await (await table.connect()).ask("create_link", role="observer")
    await live.stop()
    stored = b"".join(file.read_bytes() for file in live.data.iterdir())
    assert made["link"]["id"].encode() in stored
    assert made["token"].encode() not in stored
    assert table.token.encode() not in stored


@pytest.mark.parametrize(
    ("public_url", "origin", "start", "local_only"),
    [
        (None, "http://localhost:8765/", "http://localhost:8765/t/", True),
        (None, "http://[::1]:8765", "http://[::1]:8765/t/", True),
        (None, "https://Mesa.example", "https://mesa.example/t/", False),
        ("https://mesa.example", "http://localhost:8765", "https://mesa.example/t/", False),
    ],
)
async def test_a_link_has_the_address_that_others_can_reach(live, table, public_url, origin, start, local_only):
    await live.restart(public_url=public_url)
    made = await (await table.connect()).ask("create_link", role="observer", origin=origin)
    assert (made["url"].startswith(start), made["local_only"]) == (True, local_only)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"role": "player"}, "user"),
        ({"role": "player", "user": "  "}, "user"),
        ({"role": "gm", "user": "ana"}, "user"),
        ({"role": "gm", "origin": "javascript:alert(1)"}, "origin"),
        ({"role": "gm", "origin": "http://mesa.example:port"}, "origin"),
    ],
)
async def test_a_doubtful_link_is_not_made(table, fields, field):
    gm = await table.connect()
    error = await gm.refused("create_link", **fields)
    assert (error["code"], error["field"]) == ("invalid", field)
    assert len((await gm.ask("list_links"))["links"]) == 1


async def test_links_are_limited(live, table):
    await live.restart(limits=Limits(links=2))
    gm = await table.connect()
    await gm.ask("create_link", role="observer")
    assert (await gm.refused("create_link", role="observer"))["code"] == "too_many"


async def test_revoking_a_token_closes_its_sockets_relayed_ones_too(table):
    gm = await table.connect()
    made = await gm.ask("create_link", role="gm")
    sockets = [
        await table.connect(made["token"], **hello) for hello in ({}, {"as_user": "ana"}, {"as_role": "observer"})
    ]
    await sockets[0].ask("revoke_link", link=made["link"]["id"])
    await gm.do("advance_clock", minutes=1)
    for socket in sockets:
        assert await socket.closed() == 1008
        assert (socket.frames[-1]["code"], socket.entries) == ("unauthorized", [])
    assert (await (await table.open()).hello(made["token"]))["code"] == "unauthorized"


async def test_a_revoked_link_is_told_so_and_only_at_its_own_table(live, table):
    gm, other = await table.connect(), await live.table()
    made = await gm.ask("create_link", role="player", user="ana")
    ana = await table.connect(made["token"])
    await gm.ask("revoke_link", link=made["link"]["id"])
    assert (await ana.take("error"))["cause"] == "revoked"
    assert (await (await table.open()).hello(made["token"]))["cause"] == "revoked"

    stranger = await (await table.open()).hello("0" * 48)
    assert "cause" not in stranger
    assert await (await other.open()).hello(made["token"]) == stranger
    other.id = "nowhere"
    assert await (await other.open()).hello(made["token"]) == stranger


async def test_commands_queued_behind_a_revocation_are_not_played(live, table):
    gm = await table.connect()
    made = await gm.ask("create_link", role="gm")
    leaked = await table.connect(made["token"])
    async with stalled_disk(live):
        await gm.send({"type": "revoke_link", "id": "r", "link": made["link"]["id"]})
        await table.connect()
        for number in range(20):
            await leaked.send({"type": "advance_clock", "id": str(number), "minutes": 1})
        await committing(live)
    await leaked.closed()
    assert (await gm.settle())["clock"] == 1


async def test_presence_follows_who_is_connected(table):
    gm = await table.connect()
    await gm.ask("follow_presence")
    alone = {"seats": [{"role": "gm", "user": None, "connections": 1}], "bridge": False}
    await gm.take("presence", **alone, users={})
    made = await gm.ask("create_link", role="player", user="u1", label="Ana")
    await gm.take("presence", **alone, users={"u1": "Ana"})
    tabs = [await table.connect(made["token"]), await table.connect(as_user="u1")]
    await gm.take("presence", seats=[*alone["seats"], {"role": "player", "user": "u1", "connections": 2}])
    for tab in tabs:
        await tab.close()
    await until(lambda: gm.frames[-1]["seats"] == alone["seats"])
    assert [frame["type"] for frame in tabs[0].frames] == ["welcome"]


async def test_the_gms_own_socket_in_an_observers_place_is_not_counted_as_one(table):
    gm = await table.connect()
    await table.connect(as_role="observer")
    await table.connect((await gm.ask("create_link", role="observer"))["token"])
    await gm.ask("follow_presence")
    seats = (await gm.take("presence"))["seats"]
    assert [seat["connections"] for seat in seats if seat["role"] == "observer"] == [1]
