"""An entry as it goes out: each distinct view encoded once, whoever and however many are listening."""

import msgspec

from recamara.gateway.peer import pack, unpack
from recamara.table import Played, Story, Views, narrow
from recamara_protocol.base import Topic
from recamara_protocol.frames import Entry
from recamara_protocol.views import Changes

_NO_CHANGES = Changes()
_decode_entry = msgspec.json.Decoder(Entry).decode


def bulletin(seq: int, at: str, played: Played) -> Views[bytes]:
    """Packed frames, empty for an audience with nothing to learn."""
    stories, changes = played.record.stories, played.changes
    return Views(
        _pack_entry(seq, at, stories.gm, changes.gm),
        _pack_entry(seq, at, stories.public, changes.public),
        {
            user: _pack_entry(
                seq, at, stories.private.get(user, stories.public), changes.private.get(user, changes.public)
            )
            for user in (stories.private | changes.private)
        },
    )


def on_topics(packed: bytes, topics: frozenset[Topic]) -> bytes:
    """The same frame, for a client that follows only some topics."""
    entry = _decode_entry(unpack(packed))
    story = narrow(Story(entry.events, entry.names), topics)
    return _pack_entry(entry.seq, entry.at, story, None if entry.changes == _NO_CHANGES else entry.changes)


def _pack_entry(seq: int, at: str, story: Story, changes: Changes | None) -> bytes:
    return pack(Entry(seq, at, story.events, story.names, changes or _NO_CHANGES)) if story.events or changes else b""
