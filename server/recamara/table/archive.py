"""Reading and searching what is put away. It is made with the state's own views, and so keeps the same secrets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, get_args

import msgspec

from recamara.rules.model.casebook import Case
from recamara.rules.model.state import State
from recamara.rules.text.names import fold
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


def archive(asking: Asking, query: Archive) -> ArchiveResult:
    shelves = _Shelves(asking.state, asking.viewer)
    if query.board is not None:
        return ArchiveResult([], shelves.board(query.board), None)
    page: list[_Item] = []
    parts: dict[str, dict[str, Any]] = defaultdict(dict)
    size, after = 0, None
    for item in shelves.items(query):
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
        self.closed = [case for case in state.cases.values() if case.closed and viewer.role == "gm"]
        self._filed: dict[ArchiveKind, dict[str, list[str]]] = {}

    def view(self, name: str, key: str) -> Any:
        """Only if it is put away."""
        return None if at_hand(self._state, self._viewer, name, [key]) else self._seen(name, key)

    def board(self, number: int) -> ArchiveView:
        state = self._state
        cards = (key for key, card in state.pins.items() if card.board == number)
        pins = {key: seen for key in cards if (seen := self.view("pins", key))}
        tied = (key for key, string in state.strings.items() if string.ends[0] in pins)
        return ArchiveView(pins=pins, strings={key: seen for key in tied if (seen := self._seen("strings", key))})

    def items(self, query: Archive) -> Iterator[_Item]:
        """In order, from where the query's page begins."""
        words = words_of(query.text)
        for rank, kind in enumerate(get_args(ArchiveKind)):
            if query.kind in (None, kind) and str(rank) >= query.after[:1]:
                titled = ((key, texts) for key in self._ids(kind, query) if (texts := self._texts(kind, key)))
                ordered = sorted((f"{rank} {fold(texts[0][:200])[:200]} {key}", key, texts) for key, texts in titled)
                for order, key, texts in ordered:
                    if order > query.after and (not words or has_words(self._with_notes(kind, key, texts), words)):
                        yield _Item(order, kind, key)

    def parts_of(self, item: _Item) -> Iterator[tuple[str, str]]:
        yield from ((name, item.id) for name in _PARTS[item.kind])
        yield from (("notes", key) for key in sorted(self._notes_on.get((item.kind, item.id), ())))
        yield from (("cases", key) for key in self._cases_of(item.kind, item.id))

    def _seen(self, name: str, key: str) -> Any:
        return OBJECT_VIEWS[name](self._state, self._viewer, key)

    @cached_property
    def _notes_on(self) -> dict[tuple[ArchiveKind, str | None], list[str]]:
        notes_on: dict[tuple[ArchiveKind, str | None], list[str]] = defaultdict(list)
        for note in self._state.notes.values():
            notes_on[("clue", note.clue) if note.clue else ("person", note.person)].append(note.id)
        return notes_on

    def _cases_of(self, kind: ArchiveKind, key: str) -> list[str]:
        """The closed ones that it is of."""
        if kind not in self._filed:
            self._filed[kind] = defaultdict(list)
            for case in self.closed:
                for each in _contents(case, kind):
                    self._filed[kind][each].append(case.id)
        return self._filed[kind].get(key, [])

    def _ids(self, kind: ArchiveKind, query: Archive) -> Iterable[str]:
        state, viewer = self._state, self._viewer
        among = None if query.ids is None else set(query.ids)
        if query.case is not None:
            case = state.cases.get(query.case) if viewer.role == "gm" else None
            among = {key for key in (_contents(case, kind) if case else ()) if among is None or key in among}
        if query.tied:
            cast = state.characters.values() if kind == "person" else ()
            tied = {each.id for each in cast if each.actor_uuid and viewer.sees(each)}
            among = tied if among is None else tied & among
        ids = set[str]()
        for name in _PARTS[kind]:
            held = getattr(state, name).keys()
            away = (held if among is None else held & among) - set(at_hand(state, viewer, name, among))
            # Someone out of sight is where the players last saw them, wherever the GM has put the character.
            ids.update(key for key in away if name != "characters" or viewer.sees(state.characters[key]))
        return (key for key in ids if not self._cases_of(kind, key)) if query.loose else ids

    def _texts(self, kind: ArchiveKind, key: str) -> list[str] | None:
        """If the viewer has it. The first is its title."""
        if kind == "clue":
            clue = self._seen("clues", key)
            return [f"{clue.place}\n{clue.title}", clue.text] if clue else None
        if kind != "person":
            seen = self._seen(_PARTS[kind][0], key)
            return [seen.title, seen.gm_notes] if seen else None
        # The GM may read all of a sheet, and thousands of their views would take too long.
        if self._viewer.role == "gm" and (character := self._state.characters.get(key)):
            return [character.name, character.alias or "", character.notes, character.gm_notes]
        seen = self._seen("people", key) or self._seen("characters", key)
        return [seen.name] if seen else None

    def _with_notes(self, kind: ArchiveKind, key: str, texts: list[str]) -> str:
        page = self._seen("clue_pages", key) if kind == "clue" and self._viewer.role == "gm" else None
        notes = filter(None, (self._seen("notes", each) for each in self._notes_on.get((kind, key), ())))
        return " ".join([*texts, page.gm_notes if page else "", *(note.text for note in notes)])


def _contents(case: Case, kind: ArchiveKind) -> list[str]:
    return {"case": [case.id], "place": case.places, "clue": case.clues, "person": case.people}[kind]
