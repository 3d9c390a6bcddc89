"""Looking after the data while it is served: telling of damage, repairing it, and finishing a job that was killed."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from recamara.gateway.rooms.lobby import Lobby
from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.storage import backups
from recamara.storage.checks import Faults
from recamara.storage.damage import damaged_tables
from recamara.storage.errors import BeyondRepair, Damaged, NoSuchTable
from recamara.storage.maintenance import clear_up_after_crash, job_unfinished
from recamara.storage.tables import table_names
from recamara_protocol.errors import Refusal
from recamara_protocol.queries import RepairTable, RepairTableResult

T = TypeVar("T")

WATCH_SECONDS = 0.5
ANSWER_SECONDS = 5
"""A large table takes longer to repair than a page waits for an answer."""


async def look_after(lobby: Lobby) -> None:
    """Go on until cancelled."""
    services, store = lobby.services, lobby.services.store
    try:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                if job_unfinished(store.data, store.db):
                    await _to_the_end(clear_up_after_crash, store.data)
                _announce(lobby, await _to_the_end(damaged_tables, store.data))
            except (OSError, sqlite3.Error) as error:
                services.log.error("data not checked", error=str(error))
    finally:
        await asyncio.gather(*services.repairs.values(), return_exceptions=True)


async def _to_the_end(work: Callable[[Path], T], data: Path) -> T:
    """A thread cannot be cancelled, and its files must be closed before the server has stopped."""
    working = asyncio.ensure_future(asyncio.to_thread(work, data))
    try:
        return await asyncio.shield(working)
    finally:
        await asyncio.wait([working])


def _announce(lobby: Lobby, damaged: set[int]) -> None:
    services = lobby.services
    changed, services.damaged = damaged ^ services.damaged, damaged
    for key in changed & lobby.rooms.keys():
        lobby.rooms[key].announce_presence()
    if found := changed & damaged:
        for key, name in table_names(services.store.db).items():
            if key in found:
                services.log.error("table damaged", table=name)
                services.on_damage(name)


async def repair(room: Room, member: Member, query: RepairTable) -> RepairTableResult:
    repairs = room.services.repairs
    if room.key not in repairs:
        repairs[room.key] = asyncio.create_task(_repair(room))
    done, _ = await asyncio.wait([repairs[room.key]], timeout=ANSWER_SECONDS)
    if not done:
        return RepairTableResult("working", [], 0, 0, None)
    repairs.pop(room.key, None)
    return done.pop().result()


async def _repair(room: Room) -> RepairTableResult:
    services = room.services
    try:
        async with services.repairing:
            set_aside, previous = await _to_the_end(lambda data: backups.repair(data, room.id), services.store.data)
    except (BeyondRepair, Damaged):
        return RepairTableResult("beyond_repair", [], 0, 0, None)
    except NoSuchTable:
        raise Refusal("stale", "This table has just been deleted.") from None
    except OSError as error:
        raise Refusal("storage_failed", "The safety copy could not be written. Nothing has changed.") from error
    if not previous:
        return RepairTableResult("sound", [], 0, 0, None)
    faults = next(iter(set_aside.values()), Faults([], [], []))
    return RepairTableResult("repaired", faults.entries, len(faults.pictures), len(faults.links), previous.name)
