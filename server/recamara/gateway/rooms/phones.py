"""Letting phones join: while the switch is on, the server also listens on one of this computer's network addresses."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Protocol

import psutil

from recamara.addresses import listening_url
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.queries import NetworkAddress, Phones

FindAddresses = Callable[[], list[NetworkAddress]]

_REMEMBERED = "phones.txt"


class _Listener(Protocol):
    async def listen(self, host: str, port: int) -> int: ...

    async def stop_listening(self, host: str) -> None: ...


class PhoneSwitch:
    """One for the whole server. Its position is kept in the data folder, so that phones' links last over restarts."""

    def __init__(self, listener: _Listener, port: int, data: Path, find_addresses: FindAddresses) -> None:
        self._listener = listener
        self._port = port
        self._file = data / _REMEMBERED
        self._find_addresses = find_addresses
        self._turning = asyncio.Lock()
        self._address: str | None = None

    @property
    def url(self) -> str | None:
        return listening_url(self._address, self._port, tls=False) if self._address else None

    async def view(self) -> Phones:
        addresses = await asyncio.to_thread(self._find_addresses)
        return Phones(self._address, self.url, addresses)

    async def resume(self) -> None:
        """It stays off on another network, where this computer no longer has the address that the GM chose."""
        with suppress(OSError, UnicodeError, Refusal):
            if address := self._file.read_text("utf-8").strip():
                await self.turn_on(address)

    async def turn_on(self, address: str | None) -> None:
        """A VPN's or a public address is used only if the GM names it."""
        async with self._turning:
            offered = await asyncio.to_thread(self._find_addresses)
            if address is None:
                address = next((each.address for each in offered if each.likely), None)
                if address is None:
                    raise invalid("address", "no_network", "this computer is on no home network")
            elif address not in [each.address for each in offered]:
                raise invalid("address", "bad_choice", "that is not one of this computer's addresses", address)
            if address != self._address:
                try:
                    await self._listener.listen(address, self._port)
                except OSError as error:
                    raise invalid("address", "cannot_listen", f"cannot listen there: {error}", address) from None
                await self._move_to(address)

    async def turn_off(self) -> None:
        async with self._turning:
            await self._move_to(None)

    async def _move_to(self, address: str | None) -> None:
        before, self._address = self._address, address
        if before:
            await self._listener.stop_listening(before)
        # Removed first: if the disk is full, the next start has the switch off rather than at an old address.
        with suppress(OSError):
            self._file.unlink(missing_ok=True)
            if address:
                self._file.write_text(address, "utf-8")


_HOME_NETWORKS = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The commonest comes first. Docker and WSL take theirs from the last."""

_VIRTUAL = re.compile(
    r"^(br-|bridge\d|cni|docker|ham\d|ipsec|lx[cd]br|podman|ppp|tap|u?tun|veth|virbr|vmnet|vnic|wg|zt)"
    r"|bluetooth|hamachi|nordlynx|tailscale|vbox|virtual|vmware|vpn|warp|wireguard|wsl|zerotier",
    re.IGNORECASE,
)


def find_addresses() -> list[NetworkAddress]:
    """The IPv4 addresses of the adapters that are up, those that a phone is likeliest to reach first."""
    up = {adapter for adapter, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (IPv4Address(each.address), adapter)
        for adapter, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if adapter in up and each.family == socket.AF_INET
    ]
    usable = [
        NetworkAddress(str(address), adapter, likely=_is_likely(address, adapter))
        for address, adapter in found
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return sorted(usable, key=_rank)


def _is_likely(address: IPv4Address, adapter: str) -> bool:
    return any(address in network for network in _HOME_NETWORKS) and not _VIRTUAL.search(adapter)


def _rank(found: NetworkAddress) -> tuple[bool, ...]:
    # A router has the .1 of a real network. This computer has it in one that it made for virtual machines, whose
    # adapter Windows may call just "Ethernet 2".
    own_network = found.address.endswith(".1")
    return not found.likely, own_network, *(IPv4Address(found.address) not in block for block in _HOME_NETWORKS)
