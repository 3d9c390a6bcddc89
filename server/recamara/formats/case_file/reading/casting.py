"""The lines that name some of a file's people: who is at a place, and who knows a clue."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from recamara.formats.case_file.reading.labels import split_label
from recamara.formats.case_file.reading.lines import Line, Problems, escaped, items, unescaped
from recamara.formats.case_file.reading.outline import Section
from recamara.rules.casebook.links import LINK, Directory
from recamara.rules.text.names import fold

CastLabel = Literal["present", "known_by"]

COPIES = re.compile(r"(?: [xX]|(?<!\\)×| ?(?<!\\)\([xX×]) ?([0-9]{1,9})\)?$")
_AND = re.compile(r" (?:y|e|and|&) ", re.IGNORECASE)
_NAMESAKE = re.compile(r"(.+) \(([1-9][0-9]{0,2})\)")
_COPY = re.compile(r" [0-9]+$")


def names_in(line: Line, label: CastLabel) -> list[str] | None:
    """Still escaped. It is None if the line is something else."""
    labelled = split_label(LINK.sub(r"\g<name>", line.bare), (label,))
    return items(labelled.value) or None if labelled and labelled.has_colon else None


def as_named(names: Sequence[str]) -> list[str]:
    """How a file names each of its people. Namesakes are told apart by their order: "Sal (2)"."""
    total, seen, written = Counter(map(fold, names)), Counter[str](), []
    for name in names:
        seen[fold(name)] += 1
        plain = not_copies(escaped(name))
        written.append(f"{plain} ({seen[fold(name)]})" if total[fold(name)] > 1 else plain)
    return written


def not_copies(name: str) -> str:
    """So that "Agent x3" is read as one person."""
    return COPIES.sub(lambda found: re.sub("[xX×]", r"\\\g<0>", found[0]), name)


class Cast:
    """A file's people, each known by their position in it."""

    def __init__(self, people: Sequence[tuple[str, str | None, str]], problems: Problems) -> None:
        """`people` are names, each with its alias and the key of its heading."""
        self._problems = problems
        self._names = [name for name, *_ in people]
        self._by_heading = defaultdict[str, list[int]](list)
        self._by_name, self._by_alias = Directory[int](), Directory[int]()
        for index, (name, alias, heading) in enumerate(people):
            self._by_heading[heading].append(index)
            self._by_name.add(index, name, is_person=True)
            self._by_alias.add(index, alias, alias and _COPY.sub("", alias))

    def read(self, section: Section, label: CastLabel) -> tuple[list[int], list[Line]]:
        """Those whom it holds or names, and its other lines. One with a name that is not understood is among both."""
        named = [index for person in section.cast for index in self._by_heading[person.key]]
        others = []
        for line in section.lines:
            names = names_in(line, label)
            found = [self._meant(name, line) for name in names or ()]
            named += [index for each in found for index in each]
            if not (found and all(found)):
                others.append(line)
        return list(dict.fromkeys(named)), others

    def _meant(self, typed: str, line: Line) -> list[int]:
        if found := self._find(typed):
            return found
        several = [self._find(name) for name in _AND.split(typed)]
        if all(several):
            return [index for each in several for index in each]
        self._problems.add(line.number, "unknown_person", unescaped(typed))
        return []

    def _find(self, typed: str) -> list[int]:
        """Nobody, if it could be any of several who are not numbered copies."""
        if namesake := _NAMESAKE.fullmatch(typed):
            number = int(namesake[2])
            return self._by_name.find(unescaped(namesake[1]))[number - 1 : number]
        name = unescaped(COPIES.sub("", typed))
        found = self._by_name.find(name) or self._by_alias.find(name)
        names = [self._names[index] for index in found]
        are_copies = len(set(map(fold, names))) == len(names) and len({_COPY.sub("", each) for each in names}) == 1
        return found if are_copies else []
