"""Queries, which make no entry. `QUERIES`, at the end, says what answers each one and where that runs."""

import asyncio
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC
from functools import partial
from importlib.resources import files
from sqlite3 import Connection
from typing import Any, Generic, TypeVar

import segno
from msgspec.structs import replace

from recamara.addresses import is_local, link_url, parse_origin
from recamara.formats.actors.importing import preview_import
from recamara.formats.case_file.passages import read_passage
from recamara.formats.case_file.queries import export_case, read_person
from recamara.formats.case_file.queries import preview as preview_case
from recamara.formats.spreadsheets import preview_armoury
from recamara.gateway.rooms import history, pictures, upkeep
from recamara.gateway.rooms.capacity import capacity
from recamara.gateway.rooms.exports import export_table
from recamara.gateway.rooms.lobby import Lobby
from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.gateway.sockets.packing import pack, pack_in_parts
from recamara.rules.ammunition.gm import forecast
from recamara.rules.casebook.gm_notes import person_notes
from recamara.rules.casebook.links import follow_link
from recamara.rules.casebook.searches import talent_grid
from recamara.rules.resolve import preview_rest
from recamara.rules.sheets.warnings import preview_sheet
from recamara.storage.journal import read_past
from recamara.storage.links import create_link, list_links, revoke_link
from recamara.storage.pictures import media_types
from recamara.table import preview, require_role
from recamara.table.archive import archive
from recamara.table.queries import Asking, character_file, roll_odds, target_odds
from recamara.table.rulebook import rulebook
from recamara_protocol import queries as q
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.queries import Link, Query, Result

Q = TypeVar("Q", bound=Query)


async def answer(lobby: Lobby, room: Room, member: Member, query: Query) -> None:
    require_role(member.viewer.role, type(query))
    row = QUERIES[type(query)]
    member.writer.send_answer(await _packed(room, replace(await row.run(room, member, query), id=query.id)))
    await member.writer.downloaded()
    if row.then:
        row.then(lobby, room, member)
    await asyncio.sleep(0)  # Queries that never wait must give way to other sockets by themselves.


async def _packed(room: Room, result: Result) -> bytes:
    return pack(result) if type(result) is Result else await room.services.aside(partial(pack_in_parts, result))


class Row(ABC):
    """How one kind of query is answered. `then` is what follows once the asker has the answer."""

    kind: type[Query]
    then: Callable[[Lobby, Room, Member], None] | None = None

    @abstractmethod
    async def run(self, room: Room, member: Member, query: Any) -> Result: ...


@dataclass
class FromState(Row, Generic[Q]):
    """In a worker thread, one at a time for each table, so that no table can take every thread."""

    kind: type[Q]
    work: Callable[[Asking, Q], Result]

    async def run(self, room: Room, member: Member, query: Q) -> Result:
        async with room.consulting:
            state = room.state
            return await room.services.aside(lambda: self.work(Asking.at(state, member.viewer), query))


@dataclass
class FromStateAndPictures(Row, Generic[Q]):
    """As `FromState`, with the media type of each of the table's pictures."""

    kind: type[Q]
    work: Callable[[Asking, Q, dict[str, str]], Result]

    async def run(self, room: Room, member: Member, query: Q) -> Result:
        types = await room.services.store.read(lambda db: media_types(db, room.key))
        return await FromState(self.kind, lambda at, query: self.work(at, query, types)).run(room, member, query)


@dataclass
class FromDatabase(Row, Generic[Q]):
    """In a thread that reads the database."""

    kind: type[Q]
    work: Callable[[Connection, Room, Member, Q], Result]

    async def run(self, room: Room, member: Member, query: Q) -> Result:
        return await room.services.store.read(lambda db: self.work(db, room, member, query))


@dataclass
class OnLoop(Row, Generic[Q]):
    """On the event loop, for what takes a lock or writes. It awaits whatever is slow."""

    kind: type[Q]
    work: Callable[[Room, Member, Q], Awaitable[Result]]
    then: Callable[[Lobby, Room, Member], None] | None = None

    async def run(self, room: Room, member: Member, query: Q) -> Result:
        return await self.work(room, member, query)


async def _nothing(room: Room, member: Member, query: Query) -> Result:
    return Result()


def _follow_presence(lobby: Lobby, room: Room, member: Member) -> None:
    member.follows_presence = True
    member.writer.send(pack(room.presence()))


def _export_case(asking: Asking, query: q.ExportCase, types: dict[str, str] | None = None) -> q.ExportCaseResult:
    return export_case(asking.game, asking.state, query, types)


def _sample_case(asking: Asking, query: q.SampleCase) -> q.SampleCaseResult:
    """A game's folder `sample` has the case in each language, and its pictures."""
    if not asking.game.book.sample_case:
        raise invalid("type", "not_in_this_game", f"{asking.game.book.title} comes with no case")
    folder = files(type(asking.game).__module__) / "sample"
    text = (folder / f"{query.language}.md").read_text(encoding="utf-8")
    shown = (each for each in folder.iterdir() if f"({each.name})" in text)
    return q.SampleCaseResult(text, {each.name: b64encode(each.read_bytes()).decode() for each in shown})


async def _preview_undo(room: Room, member: Member, query: q.PreviewUndo) -> q.PreviewUndoResult:
    async with room.turn:
        read = room.services.store.read
        return await read(lambda db: preview(*read_past(db, room.key, query.seq, room.state) or (None, "")))


def _list_links(db: Connection, room: Room, member: Member, query: q.ListLinks) -> q.ListLinksResult:
    return q.ListLinksResult([replace(link, current=link.id == member.link) for link in list_links(db, room.key)])


async def _create_link(room: Room, member: Member, query: q.CreateLink) -> q.CreateLinkResult:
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
    return q.CreateLinkResult(link, token, url, rows, local_only=is_local(origin))


async def _revoke_link(room: Room, member: Member, query: q.RevokeLink) -> Result:
    if not await room.services.store.write(lambda db: revoke_link(db, room.key, query.link)):
        raise invalid("link", "unknown_name", "this table has no such link", query.link)
    return Result()


def _links_changed(lobby: Lobby, room: Room, member: Member) -> None:
    lobby.enforce_revocations()
    room.announce_presence()


async def _last_backup(room: Room, member: Member, query: q.LastBackup) -> q.LastBackupResult:
    services = room.services
    backups = services.store.backups
    made = await asyncio.to_thread(backups.latest)
    at = f"{made.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}" if made else None
    # On a shared server the GM is not the one who runs it, and has no use for its paths.
    folder = None if services.public_url else str(backups.folder.absolute())
    return q.LastBackupResult(at, backups.failed, backups.automatic, folder)


async def _host(room: Room, member: Member, query: q.Host) -> q.HostResult:
    if not member.at_host:
        return q.HostResult(None, None)
    services = room.services
    foundry = await asyncio.to_thread(services.foundry) if services.foundry else None
    return q.HostResult(foundry, await services.phones.view() if services.phones else None)


async def _set_phones(room: Room, member: Member, query: q.SetPhones) -> q.SetPhonesResult:
    services = room.services
    if not (services.phones and member.at_host):
        raise Refusal("forbidden", "Phones can be let in only at the computer where `recamara` was started.")
    await (services.phones.turn_on(query.address) if query.on else services.phones.turn_off())
    return q.SetPhonesResult(await services.phones.view())


def _by_kind(*rows: Row) -> dict[type[Query], Row]:
    return {row.kind: row for row in rows}


QUERIES = _by_kind(
    FromState(q.Rulebook, lambda at, query: rulebook(at.game.book)),
    FromState(q.Odds, lambda at, query: roll_odds(at, query.command)),
    FromState(q.TargetOdds, target_odds),
    FromState(q.Forecast, lambda at, query: forecast(at.state, query.shots)),
    FromState(q.PreviewRest, lambda at, query: preview_rest(at.game, at.state, query)),
    FromState(q.PreviewSheet, lambda at, query: preview_sheet(at.game, query)),
    FromState(q.PreviewImport, lambda at, query: preview_import(at.game, at.state, query)),
    FromState(q.PreviewArmoury, lambda at, query: preview_armoury(at.game.book, at.state.armoury.values(), query.text)),
    FromState(q.ExportCharacter, character_file),
    FromState(q.Archive, archive),
    FromState(q.FollowLink, lambda at, query: follow_link(at.state, query)),
    FromState(q.PersonNotes, lambda at, query: person_notes(at.state, query)),
    FromState(q.TalentGrid, lambda at, query: talent_grid(at.game.book, at.state, query)),
    FromState(q.PreviewCase, lambda at, query: preview_case(at.game, at.state, query)),
    FromStateAndPictures(q.ExportCase, _export_case),
    FromState(q.ReadPerson, lambda at, query: read_person(at.game, at.state, query.text)),
    FromState(q.ReadPassage, lambda at, query: read_passage(at.game.book, at.state, query)),
    FromState(q.SampleCase, _sample_case),
    FromDatabase(q.DiceStats, lambda db, room, member, query: history.read_dice_stats(db, room)),
    FromDatabase(q.ListLinks, _list_links),
    FromDatabase(q.Capacity, lambda db, room, member, query: capacity(db, room)),
    FromDatabase(q.PictureUsage, lambda db, room, member, query: pictures.usage(db, room)),
    OnLoop(q.Ping, _nothing),
    OnLoop(q.FollowPresence, _nothing, then=_follow_presence),
    OnLoop(q.History, history.answer_history),
    OnLoop(q.Recap, history.answer_recap),
    OnLoop(q.PreviewUndo, _preview_undo),
    OnLoop(q.CreateLink, _create_link, then=_links_changed),
    OnLoop(q.RevokeLink, _revoke_link, then=_links_changed),
    OnLoop(q.ExportTable, export_table),
    OnLoop(q.LastBackup, _last_backup),
    OnLoop(q.RepairTable, upkeep.repair),
    OnLoop(q.Host, _host),
    OnLoop(q.SetPhones, _set_phones),
    OnLoop(q.UploadPicture, pictures.upload),
    OnLoop(q.GetPicture, pictures.download),
    OnLoop(q.RemoveUnusedPictures, lambda room, member, query: pictures.remove_unused(room)),
)
