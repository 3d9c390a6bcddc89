"""Choosing which of a table's Foundry GM tabs is the bridge."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from time import time_ns

from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.services import Services
from recamara.gateway.sockets.packing import pack, pack_refusal
from recamara.storage.links import keep_link
from recamara.storage.tables import TableRow, save_term, save_world
from recamara_protocol.errors import Refusal
from recamara_protocol.frames.bridge import BridgePing, BridgeStand, BridgeTerm

MISSED_PINGS = 3
"""Pings are counted rather than seconds, so a laptop that wakes from sleep deposes no one."""


class Election:
    """The longest-standing candidate that answers holds the term. `changed` is called when presence would differ."""

    def __init__(self, services: Services, table: TableRow, changed: Callable[[], None]) -> None:
        self._services = services
        self._table_key = table.key
        self._changed = changed
        self._world = table.world
        self._term = table.term
        self._answering: dict[Member, bool] = {}
        self._unanswered = 0
        self._timer: asyncio.TimerHandle | None = None
        self.users = table.users
        self.holder: Member | None = None

    async def stand(self, member: Member, stand: BridgeStand) -> None:
        if self._world not in (None, stand.world) and not stand.take_over:
            raise self._wrong_world()
        users = stand.users or (self.users if stand.world == self._world else {})

        def save(db: Connection) -> None:
            save_world(db, self._table_key, stand.world, users)
            keep_link(db, self._table_key, member.link, "Foundry")

        await self._services.store.write(save)
        ousted = [other for other in self._answering if other is not member] if stand.world != self._world else []
        self._world, self.users = stand.world, users
        for other in ousted:
            del self._answering[other]
            other.writer.send(pack(BridgeTerm(self._term, yours=False)) + pack_refusal(self._wrong_world()))
        self._answering[member] = True
        if not self._elect():
            member.writer.send(pack(BridgeTerm(self._term, yours=member is self.holder)))
            self._changed()

    def pong(self, member: Member, term: int) -> None:
        if member is self.holder:
            if term == self._term:
                self._unanswered = 0
        elif member in self._answering:
            self._answering[member] = True
            self._elect()

    def withdraw(self, member: Member) -> None:
        if self._answering.pop(member, None) is not None:
            self._elect()

    def _elect(self) -> bool:
        """Replace a holder that has gone, and say whether the bridge changed."""
        if self.holder and self._answering.get(self.holder):
            return False
        able = (member for member, answers in self._answering.items() if answers and not member.writer.dismissed)
        successor = next(able, None)
        if successor is self.holder:
            return False
        self.holder, self._unanswered = successor, 0
        if self._timer:
            self._timer.cancel()
        if successor:
            self._begin_term()
        for member in self._answering:
            member.writer.send(pack(BridgeTerm(self._term, yours=member is successor)))
        self._changed()
        return True

    def _begin_term(self) -> None:
        # Terms must rise even after a backup is restored (hence the clock) or the clock is set back (hence the + 1).
        term = self._term = max(self._term + 1, time_ns() // 1_000_000)
        saved = self._services.store.write(lambda db: save_term(db, self._table_key, term))
        saved.add_done_callback(self._report_unsaved)
        self._schedule_ping()

    def _report_unsaved(self, saved: asyncio.Future[None]) -> None:
        if error := saved.exception():
            self._services.log.warning("bridge term not saved", error=str(error))

    def _schedule_ping(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._services.bridge_ping, self._ping)

    def _ping(self) -> None:
        assert self.holder
        if self._unanswered >= MISSED_PINGS:
            self._answering[self.holder] = False
            self._elect()
        else:
            self._unanswered += 1
            self.holder.writer.send(pack(BridgePing(self._term)))
            self._schedule_ping()

    def _wrong_world(self) -> Refusal:
        message = f"This table belongs to the Foundry world {self._world}."
        return Refusal("wrong_world", message, field="world", value=self._world)
