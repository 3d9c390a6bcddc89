"""A table's export on its way to the GM, a part for each request."""

import asyncio
from base64 import b64encode

from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.storage.errors import NoSuchTable, TableDamaged
from recamara.storage.export_stream import Abandoned, ExportStream
from recamara.storage.exports import export_name
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.queries import ExportTable, ExportTableResult


async def export_table(room: Room, member: Member, query: ExportTable) -> ExportTableResult:
    """A table has one export at a time: starting another ends the one before."""
    store = room.services.store
    async with room.exporting:
        if not query.part:
            await room.room_to_download()
            for other in room.members:
                other.export_part = None
            await store.start_export(room.key, room.id, wanted=lambda: member in room.members)
        elif query.part != member.export_part:
            raise _interrupted()
        member.export_part, stream, more = None, store.exports[room.key], False
        try:
            if query.part is None:
                data = await _whole(stream, room.services.limits.whole_export_bytes)
            else:
                data, more = await _take(stream)
                member.export_part = query.part + 1 if more else None
        finally:
            if member.export_part is None:
                await store.end_export(room.key)
    return ExportTableResult(export_name(room.id), b64encode(data).decode(), more, stream.progress if more else 1)


async def _whole(stream: ExportStream, limit: int) -> bytes:
    data, more = b"", True
    while more:
        part, more = await _take(stream)
        data += part
        if len(data) > limit:
            raise invalid("part", "too_large", f"an export of over {limit / 2**20:g} MiB comes in parts, from part 0")
    return data


async def _take(stream: ExportStream) -> tuple[bytes, bool]:
    try:
        return await asyncio.to_thread(stream.take)
    except TableDamaged:
        raise Refusal("storage_failed", "The table is damaged. Repair it first.", cause="table_damaged") from None
    except NoSuchTable:
        raise Refusal("stale", "This table has just been replaced.") from None
    except Abandoned:
        raise _interrupted() from None


def _interrupted() -> Refusal:
    return Refusal("stale", "That export has been interrupted. Start again from part 0.", field="part")
