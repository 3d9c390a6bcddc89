"""Parting what the GM writes for players into what they read and the asides, which go to the GM's notes.

An aside is whatever an editor would not show to a reader, or sets apart from the text. No gap shows where one was.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from recamara.rules.casebook.aside_syntax import MARGIN, Cut, blocks, enclosures, inlines
from recamara.rules.text.names import tidy

MAX_ROUNDS = 6
"""Taking out one aside can lay bare another. A text that still has some after so many rounds is withheld whole."""

_SPACES = re.compile(r"[ \t]*")
_BARE_LINE = re.compile(rf"{MARGIN.pattern}(?:#+ )?\s*")
_WRAPPERS = {"*": "*", "_": "_", "~": "~", "`": "`", "=": "=", "(": ")"}


class Aside(NamedTuple):
    """Its `text` as it was typed, from a `line` counted from 1, and what is `shown` in its place."""

    line: int
    text: str
    shown: str = ""


class Parted(NamedTuple):
    shown: str
    asides: list[Aside]


def part(text: str) -> Parted:
    """What is `shown` has no asides of its own, so saving it again moves nothing."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    left, taken = _Text(text), list[tuple[int, str, str]]()
    for _ in range(MAX_ROUNDS):
        before = left.text
        for find in enclosures, blocks, inlines:
            if cuts := list(find(left.text)):
                taken += [left.quote(cut) for cut in cuts if not cut.only_marks]
                left.take_out(cuts)
        if left.text == before:
            breaks = [found.start() for found in re.finditer("\n", text)]
            asides = [Aside(bisect_left(breaks, origin) + 1, *words) for origin, *words in sorted(taken)]
            return Parted(text if before == text else _closed_up(before), asides)
    return Parted("", [Aside(1, text.strip())])


def part_title(title: str) -> Parted:
    shown, asides = part(tidy(title))
    return Parted(tidy(shown), asides)


def with_asides(notes: str, asides: Iterable[Aside]) -> str:
    """The notes, and after them each aside that they do not have yet."""
    paragraphs, known = [notes], set(map(tidy, notes.split("\n")))
    for aside in asides:
        lines = set(map(tidy, aside.text.split("\n")))
        if not lines <= known:
            paragraphs.append(aside.text)
            known |= lines
    return "\n\n".join(filter(None, paragraphs))


class _Text:
    """A text that is being cut, and where each of its characters was at first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._origins = list(range(len(text)))

    def quote(self, cut: Cut) -> tuple[int, str, str]:
        return self._origins[cut.start], self.text[cut.start : cut.end].strip(), cut.shown

    def take_out(self, cuts: list[Cut]) -> None:
        kept: list[str] = []
        origins: list[int] = []
        position = 0
        for cut, limit in zip(cuts, [*(cut.start for cut in cuts[1:]), len(self.text)], strict=True):
            kept += self.text[position : cut.start] + cut.shown
            origins += self._origins[position : cut.start] + [self._origins[cut.start]] * len(cut.shown)
            position = cut.end if cut.shown else self._close_gap(kept, cut.end, limit)
            del origins[len(kept) :]
        self.text, self._origins = "".join(kept) + self.text[position:], origins + self._origins[position:]

    def _close_gap(self, kept: list[str], end: int, limit: int) -> int:
        """Drops the emphasis, spaces and line that held only the aside. Returns where the text goes on, by `limit`."""
        text = self.text
        while kept and end < limit and _WRAPPERS.get(kept[-1]) == text[end]:
            kept.pop()
            end += 1
        spaces = _SPACES.match(text, end, limit)
        word = spaces.end() if spaces else end
        following = text[word : word + 1]
        if following in ("", "\n"):
            start = len(kept)
            while start and kept[start - 1] != "\n":
                start -= 1
            line = "".join(kept[start:])
            is_bare = _BARE_LINE.fullmatch(line)
            kept[start:] = "" if is_bare else line.rstrip(" \t")
            return min(word + 1, limit) if is_bare else word
        if kept and kept[-1] not in " \t\n":
            return end
        while following in ".,;:)]»?" and kept and kept[-1] == " ":
            kept.pop()
        return word


def _closed_up(text: str) -> str:
    """Of several blank lines one is left, in no quotation but those that go on across it."""
    runs = [list(run) for _, run in groupby(text.split("\n"), _is_blank)]
    lines: list[str] = []
    for index, run in enumerate(runs):
        if not _is_blank(run[0]):
            lines += run
        elif 0 < index < len(runs) - 1:
            depth = min(map(_depth, (lines[-1], *run, runs[index + 1][0])))
            lines.append(" ".join(">" * depth))
    return "\n".join(lines).strip()


def _is_blank(line: str) -> bool:
    return not line.strip(" \t>")


def _depth(line: str) -> int:
    return line.count(">", 0, len(line) - len(line.lstrip(" \t>")))
