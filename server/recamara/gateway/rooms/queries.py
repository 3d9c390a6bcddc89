"""Answering queries, which make no entry."""

import asyncio
from base64 import b64encode
from datetime import UTC
from functools import partial
from io import BytesIO
from sqlite3 import Connection

import segno
from msgspec.structs import replace

from recamara.addresses import is_local, link_url, parse_origin
from recamara.gateway.rooms import pictures
from recamara.gateway.rooms.history import answer_history, read_recap, read_rolls
from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.gateway.rooms.services import Services
from recamara.storage.copies.exports import export_name, write_export
from recamara.storage.journal import read_past
from recamara.storage.links import create_link, list_links, revoke_link
from recamara.storage.tables import find_table
from recamara.table import authorise_query, consult, dice_stats, preview
from recamara_protocol import queries
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.queries import AnyQuery, Link, Result


async def answer(room: Room, member: Member, query: AnyQuery) -> Result:
    authorise_query(member.viewer, query)
    store, limits, seq = room.services.store, room.services.limits, room.seq
    match query:
        case queries.Ping():
            return Result()
        case queries.FollowPresence():
            member.follows_presence = True
            return Result()
        case queries.History():
            return await answer_history(store, room.key, member.viewer, query, seq, limits)
        case queries.Recap():
            return await store.read(lambda db: read_recap(db, room.key, member.viewer, query))
        case queries.DiceStats():
            return await store.read(lambda db: dice_stats(room.state.game, read_rolls(db, room.key, seq, limits)))
        case queries.PreviewUndo():
            async with room.turn:
                return await store.read(lambda db: preview(*read_past(db, room.key, query.seq) or (None, "")))
        case queries.ListLinks():
            links = list_links(store.db, room.key)
            return queries.ListLinksResult([replace(link, current=link.id == member.link) for link in links])
        case queries.CreateLink():
            return await _create_link(room, query)
        case queries.RevokeLink():
            if not await store.write(lambda db: revoke_link(db, room.key, query.link)):
                raise invalid("link", "unknown_name", "this table has no such link", query.link)
            return Result()
        case queries.ExportTable():
            async with room.large_answer:
                await room.room_to_download()
                return await store.read(lambda db: _export(db, room))
        case queries.Host():
            return await _host(room.services) if member.at_host else queries.HostResult(None, None)
        case queries.SetPhones():
            return await _set_phones(room.services, member, query)
        case queries.LastBackup():
            return await asyncio.to_thread(_last_backup, room.services)
        case queries.UploadPicture():
            return await pictures.upload(room, member, query)
        case queries.GetPicture():
            return await pictures.download(room, member, query)
        case queries.PictureUsage():
            return await pictures.usage(room)
        case queries.RemoveUnusedPictures():
            return await pictures.remove_unused(room)
        case _:
            # One at a time, so that no table can take every thread.
            async with room.consulting:
                return await room.services.aside(partial(consult, room.state, member.viewer, query))


async def _create_link(room: Room, query: queries.CreateLink) -> queries.CreateLinkResult:
    services = room.services
    user = query.user.strip() if query.user else None
    if query.role == "player" and not user:
        raise invalid("user", "blank", "a player's link needs a user")
    if query.role != "player" and query.user is not None:
        raise invalid("user", "conflict", "only a player's link has a user", query.user)
    try:
        origin = services.public_url or parse_origin(query.origin or services.url)
    except ValueError:
        raise invalid("origin", "bad_choice", "expected an address such as https://example.org", query.origin) from None
    # A GM's link may be for Foundry on this computer, and must then go on working when the switch is off.
    if services.phones and services.phones.url and query.role != "gm" and is_local(origin):
        origin = services.phones.url

    def create(db: Connection) -> tuple[Link, str]:
        if len(list_links(db, room.key)) >= services.limits.links:
            raise Refusal("too_many", f"A table can have {services.limits.links} links. Revoke some first.")
        return create_link(db, room.key, query.role, user, (query.label or "").strip())

    link, token = await services.store.write(create)
    url = link_url(origin, room.id, token)
    code = await asyncio.to_thread(segno.make_qr, url)
    rows = ["".join(map(str, row)) for row in code.matrix]
    return queries.CreateLinkResult(link, token, url, rows, local_only=is_local(origin))


def _last_backup(services: Services) -> queries.LastBackupResult:
    backups = services.store.backups
    made = backups.latest()
    at = f"{made.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}" if made else None
    # On a shared server the GM is not the one who runs it, and has no use for its paths.
    folder = None if services.public_url else str(backups.folder.absolute())
    return queries.LastBackupResult(at, backups.failed, backups.automatic, folder)


async def _host(services: Services) -> queries.HostResult:
    foundry = await asyncio.to_thread(services.foundry) if services.foundry else None
    return queries.HostResult(foundry, await services.phones.view() if services.phones else None)


async def _set_phones(services: Services, member: Member, query: queries.SetPhones) -> queries.SetPhonesResult:
    if not (services.phones and member.at_host):
        raise Refusal("forbidden", "Phones can be let in only at the computer where `recamara` was started.")
    await (services.phones.turn_on(query.address) if query.on else services.phones.turn_off())
    return queries.SetPhonesResult(await services.phones.view())


def _export(db: Connection, room: Room) -> queries.ExportTableResult:
    table, file = find_table(db, room.id), BytesIO()
    if table.key != room.key:
        raise Refusal("stale", "This table has just been replaced.")
    write_export(db, table, file)
    # In pieces, since no other thread runs during one call. A multiple of three bytes needs no padding.
    file.seek(0)
    pieces = [b64encode(piece).decode() for piece in iter(lambda: file.read(3 * 2**18), b"")]
    return queries.ExportTableResult(export_name(table.id), "".join(pieces))
