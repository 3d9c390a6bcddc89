"""Reading and searching what is put away. It is made with the state's own views, and so keeps the same secrets."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, get_args

import msgspec

from recamara.rules.model.state import State
from recamara.rules.text.searching import has_words, words_of
from recamara.table.audience import Viewer
from recamara.table.put_away import at_hand
from recamara.table.queries import Asking
from recamara.table.views import OBJECT_VIEWS
from recamara_protocol.queries import Archive, ArchiveKind, ArchiveResult, Found
from recamara_protocol.views import ArchiveView

PAGE_BYTES = 1_000_000
"""A page ends once it is past this."""

_PARTS: dict[ArchiveKind, tuple[str, ...]] = {
    "case": ("cases",),
    "place": ("places",),
    "clue": ("clues", "clue_pages"),
    "person": ("characters", "people"),
}
"""The collections that have something of each kind under its id."""


class _Item(NamedTuple):
    """`order` is also where a page ends, so the next neither skips nor repeats if the archive has changed."""

    order: str
    kind: ArchiveKind
    id: str
    texts: Iterable[str | None]


def archive(asking: Asking, query: Archive) -> ArchiveResult:
    shelves = _Shelves(asking.state, asking.viewer)
    if query.board is not None:
        return ArchiveResult([], shelves.board(query.board), None)
    words = words_of(query.text)
    matching = (item for item in shelves.items(query) if not words or shelves.says(item, words))
    page: list[_Item] = []
    parts: dict[str, dict[str, Any]] = defaultdict(dict)
    size, after = 0, None
    for item in matching:
        if len(page) == query.limit or size > PAGE_BYTES:
            after = page[-1].order
            break
        page.append(item)
        for name, key in shelves.parts_of(item):
            if key not in parts[name] and (view := shelves.view(name, key)):
                parts[name][key] = view
                size += len(msgspec.json.encode(view))
    found = [Found(item.kind, item.id) for item in page]
    closed = {case.id: case.title for case in shelves.closed}
    return ArchiveResult(found, ArchiveView(**{name: held for name, held in parts.items() if held}), after, closed)


class _Shelves:
    """One viewer's archive."""

    def __init__(self, state: State, viewer: Viewer) -> None:
        self._state, self._viewer = state, viewer
        self._away = {name: getattr(state, name).keys() - at_hand(state, viewer, name) for name in OBJECT_VIEWS}
        self.closed = [case for case in state.cases.values() if case.closed and viewer.role == "gm"]
        self._cases_of: dict[tuple[ArchiveKind, str], list[str]] = defaultdict(list)
        for case in self.closed:
            for thing in self._contents(case.id):
                self._cases_of[thing].append(case.id)
        self._notes_on: dict[tuple[ArchiveKind, str], list[str]] = defaultdict(list)
        for key in sorted(self._away["notes"]):
            note = state.notes[key]
            self._notes_on[("clue", note.clue) if note.clue else ("person", note.person or "")].append(key)

    def view(self, name: str, key: str) -> Any:
        return OBJECT_VIEWS[name](self._state, self._viewer, key) if key in self._away[name] else None

    def board(self, number: int) -> ArchiveView:
        state = self._state
        pins = {
            key: seen for key, card in state.pins.items() if card.board == number and (seen := self.view("pins", key))
        }
        tied = (key for key, string in state.strings.items() if string.ends[0] in pins)
        return ArchiveView(pins=pins, strings={key: seen for key in tied if (seen := self.view("strings", key))})

    def items(self, query: Archive) -> Iterator[_Item]:
        """In order, from where the query's page begins."""
        for rank, kind in enumerate(get_args(ArchiveKind)):
            if query.kind in (None, kind) and str(rank) >= query.after[:1]:
                described = ((key, *seen) for key in self._ids(kind, query) if (seen := self._describe(kind, key)))
                items = (
                    _Item(f"{rank} {title[:200].lower()} {key}", kind, key, texts) for key, title, texts in described
                )
                yield from sorted(item for item in items if item.order > query.after)

    def says(self, item: _Item, words: list[str]) -> bool:
        notes = (self.view("notes", key) for key in self._notes_on.get((item.kind, item.id), ()))
        return has_words(" ".join(filter(None, [*item.texts, *(note.text for note in notes if note)])), words)

    def parts_of(self, item: _Item) -> Iterator[tuple[str, str]]:
        yield from ((name, item.id) for name in _PARTS[item.kind])
        yield from (("notes", key) for key in self._notes_on.get((item.kind, item.id), ()))
        yield from (("cases", key) for key in self._cases_of.get((item.kind, item.id), ()))

    def _contents(self, case_id: str) -> Iterator[tuple[ArchiveKind, str]]:
        if self._viewer.role == "gm" and (case := self._state.cases.get(case_id)):
            yield "case", case.id
            yield from (("place", key) for key in case.places)
            yield from (("clue", key) for key in case.clues)
            yield from (("person", key) for key in case.people)

    def _ids(self, kind: ArchiveKind, query: Archive) -> Collection[str]:
        ids = set[str]().union(*(self._away[name] for name in _PARTS[kind]))
        if query.ids is not None:
            ids.intersection_update(query.ids)
        if query.case is not None:
            ids.intersection_update(key for its_kind, key in self._contents(query.case) if its_kind == kind)
        if query.loose:
            ids = {key for key in ids if (kind, key) not in self._cases_of}
        if query.tied:
            cast = filter(None, map(self._state.characters.get, ids if kind == "person" else ()))
            ids = {each.id for each in cast if each.actor_uuid and self._viewer.sees(each)}
        return ids

    def _describe(self, kind: ArchiveKind, key: str) -> tuple[str, list[str | None]] | None:
        """Its title and all its texts, if the viewer has it."""
        if kind == "person":
            return self._person(key)
        seen = self.view(_PARTS[kind][0], key)
        if seen is None:
            return None
        if kind != "clue":
            return seen.title, [seen.title, seen.gm_notes]
        page = self.view("clue_pages", key) if self._viewer.role == "gm" else None
        return f"{seen.place}\n{seen.title}", [seen.place, seen.title, seen.text, page.gm_notes if page else None]

    def _person(self, key: str) -> tuple[str, list[str | None]] | None:
        # The GM may read all of a sheet, and thousands of their views would take too long.
        if self._viewer.role == "gm" and (character := self._state.characters.get(key)):
            return character.name, [character.name, character.alias, character.notes, character.gm_notes]
        seen = self.view("people", key) or self.view("characters", key)
        return (seen.name, [seen.name]) if seen else None
