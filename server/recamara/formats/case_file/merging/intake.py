"""One import under way: what the GM has decided about it, and pairing its headings with what the table has."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from typing import Literal, TypeVar

from recamara.formats.case_file.reading.lines import joined
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case
from recamara_protocol.errors import invalid
from recamara_protocol.events import FieldChange

Choosable = Literal["person", "clue"]

New = TypeVar("New")
Old = TypeVar("Old")

Pairs = dict[int, str | None]
"""By its place in the file, the id of what an arrival is already, or None if it is known to be new."""


def key_of(kind: Choosable, index: int) -> str:
    """How the GM names one of the file's people or clues."""
    return f"{kind} {index + 1}"


class Intake:
    def __init__(
        self, resolution: Resolution, case: Case, tell: bool | list[str], same_as: Mapping[str, str | None]
    ) -> None:
        self.resolution = resolution
        self.case = case
        """As it was before the import."""
        self.told: dict[str, list[FieldChange]] = {}
        """By id, the file's changes to what players already have, whether or not they were applied."""
        self._from_file = {*case.filed, *case.from_file}
        if self._from_file:
            self._from_file.add(case.id)
        self.typed: dict[str, set[str]] = {}
        """As the case's `typed` is to be, for what this file has."""
        self._tell = tell
        self._same_as = dict(same_as)

    def may_tell(self, subject: str, changes: list[FieldChange]) -> bool:
        """Every change to what players already have is asked for here, which is also how the preview learns of it."""
        if not changes:
            return True
        self.told[subject] = changes
        return self._tell if isinstance(self._tell, bool) else subject in self._tell

    def base_for(self, subject: str, last: str | None, current: str, new: str) -> str:
        """What a text's `new` version is merged against: the `last` file's, less the lines typed at the table."""
        earlier, held = set(self.case.typed.get(subject, ())), _lines(current)
        typed = earlier & held
        if last is not None or subject not in self._from_file:  # Otherwise nobody knows whose each line is.
            typed |= (held - _lines(last or "")) & _lines(new)
        if typed:
            self.typed.setdefault(subject, set()).update(typed)
        if last is None or last == new or not earlier:
            return last or ""
        return joined([line for line in last.splitlines() if line.strip() not in earlier])

    def merged_people(self, subject: str, last: list[str] | None, current: list[str], new: list[str]) -> list[str]:
        """Who is at a place, or knows a clue. Each id is merged as a line of notes is."""
        lines = "\n".join
        base = set(
            self.base_for(subject, None if last is None else lines(last), lines(current), lines(new)).split("\n")
        )
        # Whoever was deleted left every place, which was no change to this one.
        base &= self.resolution.before.characters.keys()
        both = set(current) & set(new)
        return [each for each in dict.fromkeys([*new, *current]) if each in both or each not in base]

    def choices(self, kind: Choosable, count: int, among: Container[str]) -> dict[int, str | None]:
        """By their place in the file, those that the GM has said are new, or the same as one of `among`."""
        chosen: dict[int, str | None] = {}
        for index in range(count):
            if key_of(kind, index) in self._same_as:
                same = self._same_as.pop(key_of(kind, index))
                if same and same not in among:
                    raise invalid("same_as", "unknown_name", f"there is no such {kind} as {same!r}", same)
                if same and same in chosen.values():
                    raise invalid("same_as", "duplicate", f"two headings cannot both be {same!r}", same)
                chosen[index] = same
        return chosen

    def require_choices_used(self) -> None:
        if key := next(iter(self._same_as), None):
            raise invalid("same_as", "unknown_name", f"the file has no {key!r}", key)


def _lines(text: str) -> set[str]:
    return set(filter(None, map(str.strip, text.splitlines())))


def paired(
    arriving: Sequence[New],
    held: Mapping[str, Old],
    *likenesses: tuple[Callable[[New], Hashable], Callable[[Old], Hashable]],
    settled: Pairs | None = None,
) -> Pairs:
    """The pairs that are `settled`, and those that the likenesses add.

    Each likeness is a pair of keys, tried in turn on what is still unpaired. Equals pair off in order, and an empty key
    is like nothing.
    """
    found = dict(settled or {})
    for key_of_new, key_of_old in likenesses:
        taken = set(found.values())
        waiting: dict[Hashable, list[str]] = {}
        for old_id, old in held.items():
            if old_id not in taken:
                waiting.setdefault(key_of_old(old), []).append(old_id)
        for index, new in enumerate(arriving):
            if index not in found and (key := key_of_new(new)) and waiting.get(key):
                found[index] = waiting[key].pop(0)
    return found
