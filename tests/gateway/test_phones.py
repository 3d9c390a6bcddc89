"""The switch that lets phones join. The adapters are made up, and their addresses are all on loopback."""

import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import segno

from recamara.gateway.rooms.phones import find_addresses
from recamara_protocol.queries import NetworkAddress
from tests.support.live import Table
from tests.support.web import get

WIFI = NetworkAddress("127.0.0.2", "Wi-Fi", likely=True)
VPN = NetworkAddress("127.0.0.3", "Tailscale", likely=False)

needs_more_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only 127.0.0.1")


def pretend(monkeypatch, adapters, down=()):
    family = {True: socket.AF_INET6, False: socket.AF_INET}
    addresses = {name: [SimpleNamespace(family=family[":" in ip], address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name not in down) for name in adapters}
    )


@pytest.mark.parametrize(
    ("adapters", "likely", "unlikely"),
    [
        (
            {
                "vEthernet (WSL)": "172.20.0.1",
                "Ethernet 2": "192.168.56.1",
                "Radmin VPN": "26.1.2.3",
                "Wi-Fi": "10.0.0.7",
            },
            ["Wi-Fi", "Ethernet 2"],
            ["Radmin VPN", "vEthernet (WSL)"],
        ),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "192.168.1.20"}, ["en0"], ["utun3", "bridge100"]),
        (
            {"docker0": "172.17.0.1", "eth0": "172.16.4.9", "tailscale0": "100.64.0.5", "wlp3s0": "192.168.0.12"},
            ["wlp3s0", "eth0"],
            ["tailscale0", "docker0"],
        ),
        ({"eth0": "203.0.113.9"}, [], ["eth0"]),
        ({"lo": "127.0.0.1", "no router": "169.254.3.4", "v6": "fd00::2", "unplugged": "192.168.1.5"}, [], []),
    ],
)
def test_the_home_network_comes_before_virtual_and_public_ones(monkeypatch, adapters, likely, unlikely):
    pretend(monkeypatch, adapters, down=["unplugged"])
    expected = [NetworkAddress(adapters[name], name, name in likely) for name in likely + unlikely]
    assert find_addresses() == expected


@pytest.fixture
async def adapters(live, table):
    found = [WIFI, VPN]
    await live.restart(phones=lambda: found, foundry=lambda: "not_installed")
    return found


def by(address, live, table):
    """The table as a phone reaches it."""
    return Table(SimpleNamespace(url=f"http://{address}:{live.port}", sockets=live.sockets), table.id, table.token)


async def answers_at(address, live):
    try:
        return (await get(f"http://{address}:{live.port}", "/health")).status == 200
    except ConnectionRefusedError:
        return False


@needs_more_loopback
async def test_a_phone_joins_by_its_link_only_while_the_switch_is_on(live, table, adapters):
    gm = await table.connect()
    host = await gm.ask("host")
    assert (host["foundry"], host["phones"]["address"], host["phones"]["url"]) == ("not_installed", None, None)
    assert [each["adapter"] for each in host["phones"]["addresses"]] == ["Wi-Fi", "Tailscale"]
    assert not await answers_at(WIFI.address, live)

    url = f"http://{WIFI.address}:{live.port}"
    assert (await gm.ask("set_phones", on=True))["phones"]["url"] == url
    made = await gm.ask("create_link", role="player", user="ana", origin=live.url)
    assert made["url"] == f"{url}/t/{table.id}/#token={made['token']}"
    assert made["qr"] == ["".join(map(str, row)) for row in segno.make_qr(made["url"]).matrix]
    assert (await gm.ask("create_link", role="gm", origin=live.url))["url"].startswith(live.url)
    phone = await by(WIFI.address, live, table).connect(made["token"])
    await phone.do("check", character="sam", trait="shooting")

    assert (await gm.ask("set_phones", on=False))["phones"]["url"] is None
    await phone.closed()
    assert not await answers_at(WIFI.address, live)
    assert (await gm.ask("create_link", role="observer"))["url"].startswith(live.url)


@needs_more_loopback
async def test_the_gm_picks_another_address_of_this_computer_and_no_other(live, table, adapters):
    gm = await table.connect()
    await gm.ask("set_phones", on=True)
    assert (await gm.refused("set_phones", on=True, address="127.0.0.9"))["cause"] == "bad_choice"
    with socket.create_server((VPN.address, live.port)):
        assert (await gm.refused("set_phones", on=True, address=VPN.address))["cause"] == "cannot_listen"
    assert await answers_at(WIFI.address, live)

    for _ in range(2):
        await gm.ask("set_phones", on=True, address=VPN.address)
    assert [await answers_at(each.address, live) for each in (WIFI, VPN)] == [False, True]


async def test_an_unlikely_address_is_never_chosen_for_the_gm(table, adapters):
    adapters.remove(WIFI)
    assert (await (await table.connect()).refused("set_phones", on=True))["cause"] == "no_network"


@needs_more_loopback
async def test_the_switch_is_remembered_on_the_same_network(live, table, adapters):
    await (await table.connect()).ask("set_phones", on=True)
    await live.restart()
    assert await answers_at(WIFI.address, live)

    adapters[0] = NetworkAddress("127.0.0.4", "Wi-Fi", likely=True)
    await live.restart()
    assert (await (await table.connect()).ask("host"))["phones"]["address"] is None

    adapters[0] = WIFI
    await live.restart()
    await (await table.connect()).ask("set_phones", on=False)
    await live.restart()
    assert not await answers_at(WIFI.address, live)


@pytest.mark.parametrize("options", [{"phones": None}, {"public_url": "https://mesa.example"}])
async def test_a_server_for_others_does_not_offer_it(live, table, adapters, options):
    await live.restart(**options)
    gm = await table.connect()
    assert (await gm.ask("host"))["phones"] is None
    assert (await gm.refused("set_phones", on=True))["code"] == "forbidden"


@pytest.mark.parametrize(
    "headers", [{"X-Forwarded-For": "203.0.113.9"}, {"Origin": "https://mesa.example"}, {"Origin": "null"}]
)
async def test_a_gm_behind_a_proxy_learns_nothing_of_the_computer(table, adapters, headers):
    gm = await table.open(additional_headers=headers)
    await gm.hello(table.token)
    host = await gm.ask("host")
    assert (host["foundry"], host["phones"]) == (None, None)
    assert (await gm.refused("set_phones", on=True))["code"] == "forbidden"


@needs_more_loopback
async def test_a_gm_on_a_tablet_cannot_cut_itself_off(live, table, adapters):
    await (await table.connect()).ask("set_phones", on=True)
    tablet = await by(WIFI.address, live, table).connect()
    assert (await tablet.refused("set_phones", on=False))["code"] == "forbidden"
