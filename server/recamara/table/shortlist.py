"""The ids that may be in someone's state, kept from entry to entry so that no welcome goes through years of others."""

from collections.abc import Collection

from msgspec import Struct

from recamara.rules.model.state import State
from recamara.table.audience import GM, PUBLIC, Viewer
from recamara.table.put_away import at_hand
from recamara_protocol.views import ArchiveView, CharacterView


class Shortlist(Struct, frozen=True):
    """By collection, all the ids of `state` but those that are put away for everyone, in the state's own order."""

    state: State
    ids: dict[str, dict[str, None]]
    shown: dict[str, dict[Viewer, CharacterView | None]] = {}
    """Some views of its characters, by id and viewer, which the last entries had to build anyway."""

    @classmethod
    def of(cls, state: State) -> "Shortlist":
        return cls(state, {name: _listed(state, name, _all(state, name)) for name in ArchiveView.__struct_fields__})

    def following(self, after: State, affected: dict[str, Collection[str]]) -> "Shortlist":
        ids = self.ids.copy()
        for name, keys in affected.items():
            held, listed = ids[name], _listed(after, name, keys)
            if any((key in held) != (key in listed) for key in keys):
                # The order of their coming back would tell a player when the GM had fetched them.
                wanted = held.keys() - keys | listed.keys()
                ids[name] = dict.fromkeys(filter(wanted.__contains__, _all(after, name)))
        return Shortlist(after, ids)


def _all(state: State, name: str) -> Collection[str]:
    objects: Collection[str] = state.clues if name == "clue_pages" else getattr(state, name)
    return objects


def _listed(state: State, name: str, keys: Collection[str]) -> dict[str, None]:
    listed = set(at_hand(state, GM, name, keys))
    if len(listed) < len(keys):
        if name == "notes":
            listed.update(key for key in keys if _may_be_loose(state, key))
        elif name in ("characters", "people"):
            listed.update(at_hand(state, PUBLIC, name, keys))
    return dict.fromkeys(filter(listed.__contains__, keys))


def _may_be_loose(state: State, note_id: str) -> bool:
    """One on a clue that its author no longer has stays in their state."""
    note = state.notes.get(note_id)
    clue = state.clues.get(note.clue or "") if note else None
    return bool(note and clue and not clue.shared and note.character not in clue.found_by)
