"""The switch: while it is on, the server also listens on one of this computer's network addresses."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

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
