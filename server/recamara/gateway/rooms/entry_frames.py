"""An entry as it goes out: each distinct view encoded once, whoever and however many are listening."""

from recamara.gateway.rooms.member import Member
from recamara.gateway.sockets.packing import pack
from recamara.table import Played, Story, Viewer, narrow
from recamara.table.changes import Difference
from recamara_protocol.base import Topic
from recamara_protocol.frames import Entry
from recamara_protocol.views import Changes

_NO_CHANGES = Changes()


class EntryFrames:
    """Packed frames, empty for a viewer with nothing to learn. Each is encoded when it is first asked for."""

    def __init__(self, seq: int, at: str, played: Played) -> None:
        self._seq, self._at = seq, at
        self._stories, self._changes = stories, changes = played.record.stories, played.changes
        self._public = _pack_entry(seq, at, stories.public, changes.public)
        self._same_for_all = changes.empty and stories.gm is stories.public
        self._by_viewer: dict[Viewer, bytes] = {}
        self._narrowed: dict[tuple[bytes, frozenset[Topic]], bytes] = {}

    def for_each(self, members: list[Member]) -> list[bytes]:
        return [self.of(member.viewer, member.topics) for member in members]

    def of(self, viewer: Viewer, topics: frozenset[Topic] | None = None) -> bytes:
        """With `topics`, only their events are told. The changes are always whole."""
        if (packed := self._public if self._same_for_all else self._by_viewer.get(viewer)) is None:
            story, changes = self._stories.of(viewer), self._changes.of(viewer)
            is_public = story is self._stories.public and changes is self._changes.public
            packed = self._public if is_public else _pack_entry(self._seq, self._at, story, changes)
            self._by_viewer[viewer] = packed
        if topics is None or not packed:
            return packed
        if (packed, topics) not in self._narrowed:
            story = narrow(self._stories.of(viewer), topics)
            self._narrowed[packed, topics] = _pack_entry(self._seq, self._at, story, self._changes.of(viewer))
        return self._narrowed[packed, topics]


def _pack_entry(seq: int, at: str, story: Story, difference: Difference) -> bytes:
    changes, archive = difference.state, difference.archive
    if not (story.events or changes or archive):
        return b""
    return pack(Entry(seq, at, story.events, story.names, changes or _NO_CHANGES, archive=archive))
