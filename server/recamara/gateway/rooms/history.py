"""Reading the journal back, as each audience was told it at the time.

A page covers a fixed number of entries, or the whole log, and stops only on what the reader may see, so where it ends
says nothing about hidden entries. The board's entries, which everyone gets, are not counted.
"""

import asyncio
from collections.abc import Iterator
from itertools import islice, takewhile
from sqlite3 import Connection

import msgspec

from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.gateway.sockets.limits import Limits
from recamara.gateway.sockets.packing import pack
from recamara.rules.text.searching import words_of
from recamara.storage.journal import Told, read_stories, seq_before
from recamara.storage.log_index import Wanted, candidates
from recamara.storage.search_terms import story_words
from recamara.table import Story, Viewer, as_logged, dice_stats, narrow
from recamara.table.audience import PUBLIC
from recamara.table.recap import evening_ended, recap
from recamara_protocol.base import Topic
from recamara_protocol.errors import Refusal
from recamara_protocol.events import Rolled
from recamara_protocol.frames import CaughtUp, Entry
from recamara_protocol.queries import DiceStatsResult, History, HistoryResult, Recap, RecapResult

MAX_CANDIDATES = 2_000
"""How many entries one search reads. Few that the index proposes fail to match, so a page usually fills long before."""


def read_replay(db: Connection, table_key: int, member: Member, since: int, seq: int, limits: Limits) -> bytes:
    """The frames from `since` to `seq`, and `caught_up`. A replay that is cut short keeps the latest."""
    floor = seq_before(db, table_key, seq, limits.replay_entries, floor=since)
    complete, room_left = floor == since, limits.page_bytes
    frames: list[bytes] = []
    for entry in _seen(read_stories(db, table_key, floor, seq), member.viewer, member.topics, replay=True):
        if room_left <= 0:
            complete = False
            break
        frames.append(pack(entry))
        room_left -= len(frames[-1])
    return b"".join(reversed(frames)) + pack(CaughtUp(seq, complete))


async def answer_history(room: Room, member: Member, query: History) -> HistoryResult:
    """Whoever reads the log may search it next, so any request sets its index catching up."""
    store, limits = room.services.store, room.services.limits
    table_key, seq, viewer = room.key, room.seq, member.viewer
    top = seq if query.before is None else min(seq, query.before - 1)
    if query.text is not None:
        await asyncio.shield(store.index_log(table_key, seq))
        return await store.read(lambda db: _search(db, table_key, viewer, query, top, limits))
    page = await store.read(lambda db: _read_span(db, table_key, viewer, query, top, limits))
    store.index_log(table_key, seq)
    return page


def _read_span(
    db: Connection, table_key: int, viewer: Viewer, query: History, top: int, limits: Limits
) -> HistoryResult:
    floor = seq_before(db, table_key, top, limits.history_scan)
    entries = _seen(read_stories(db, table_key, floor, top), viewer, _topics(query), query.character)
    return _page(entries, floor, query.limit, limits)


def _search(db: Connection, table_key: int, viewer: Viewer, query: History, top: int, limits: Limits) -> HistoryResult:
    wanted = Wanted(words_of(query.text or ""), _topics(query), query.character)
    proposed = candidates(db, table_key, viewer, wanted, top)
    entries = _seen(islice(proposed, MAX_CANDIDATES), viewer, wanted.topics, wanted.character)
    page = _page((entry for entry in entries if _has_words(entry, wanted.words)), 0, query.limit, limits)
    if page.before is None and (unread := next(proposed, None)):
        return HistoryResult(page.entries, before=unread.seq + 1)
    return page


def _has_words(entry: Entry, words: list[str]) -> bool:
    text = story_words(Story(entry.events, entry.names)) if words else ""
    return all(word in text for word in words)


def _topics(query: History) -> frozenset[Topic] | None:
    return None if query.topics is None else frozenset(query.topics)


def _page(newest_first: Iterator[Entry], floor: int, limit: int, limits: Limits) -> HistoryResult:
    """`floor` is the latest entry that `newest_first` does not cover."""
    entries: list[Entry] = []
    room_left = limits.page_bytes
    for entry in newest_first:
        entries.append(entry)
        room_left -= len(msgspec.json.encode(entry))
        if len(entries) == limit or room_left <= 0:
            floor = entry.seq - 1
            break
    return HistoryResult(entries[::-1], before=floor + 1 if floor else None)


def read_dice_stats(db: Connection, room: Room) -> DiceStatsResult:
    """Of the latest rolls. An entry that was repeated shares its dice with the repeat, and is left out."""
    seq = room.seq
    floor = seq_before(db, room.key, seq, room.services.limits.dice_scan)
    rolls = [
        event.faces
        for told in read_stories(db, room.key, floor, seq)
        if told.status != "repeated"
        for event in told.stories.gm.events
        if isinstance(event, Rolled)
    ]
    return dice_stats(room.state.game, rolls)


def _seen(
    journal: Iterator[Told],
    viewer: Viewer,
    topics: frozenset[Topic] | None,
    character: str | None = None,
    *,
    replay: bool = False,
) -> Iterator[Entry]:
    for told in journal:
        undone = told.status in ("undone", "repeated")
        story = narrow(as_logged(told.stories, viewer, undone=undone), topics, character)
        if story.events:
            yield Entry(told.seq, told.at, story.events, story.names, replay=replay, undone=undone)


_EVENINGS: frozenset[Topic] = frozenset(["evenings"])
LONGEST_EVENING = 5_000
"""In entries, whoever was told of them: so whether a recap is complete says nothing about hidden ones."""


async def answer_recap(room: Room, member: Member, query: Recap) -> RecapResult:
    """What was added to it may be anywhere in the log since, so that is found through the index."""
    store, table_key, seq, viewer = room.services.store, room.key, room.seq, _audience(member.viewer, query)
    await asyncio.shield(store.index_log(table_key, seq))
    return await store.read(lambda db: _read_recap(db, table_key, viewer, query, seq))


def _read_recap(db: Connection, table_key: int, viewer: Viewer, query: Recap, seq: int) -> RecapResult:
    floor = seq_before(db, table_key, query.seq, LONGEST_EVENING)
    live = (told for told in read_stories(db, table_key, floor, query.seq) if told.status == "live")
    last = next(live, None)
    if last is None or last.seq != query.seq or not evening_ended(last.stories.public):
        raise Refusal("stale", f"Entry {query.seq} does not end an evening.")
    stories, complete = [last.stories.of(viewer)], floor == 0
    for told in live:
        if evening_ended(told.stories.public):
            complete = True
            break
        stories.append(told.stories.of(viewer))
    proposed = candidates(db, table_key, viewer, Wanted([], _EVENINGS, None), seq)
    since = takewhile(lambda told: told.seq > query.seq, islice(proposed, MAX_CANDIDATES))
    later = [narrow(told.stories.of(viewer), _EVENINGS) for told in since if told.status == "live"]
    return recap(stories[::-1], last.at, complete=complete, later=later[::-1])


def _audience(asker: Viewer, query: Recap) -> Viewer:
    if query.user is None:
        return PUBLIC if query.public else asker
    if asker.role != "gm":
        raise Refusal("forbidden", "Only the GM may ask for someone else's recap.", field="user")
    return Viewer("player", query.user)
