"""The headings of one text, as a tree, with the lines under each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from recamara.formats.case_file.reading.lines import LONGEST_LABELLED, Line, unescaped, unmarked
from recamara.rules.casebook.asides import part
from recamara_protocol.cases import HeadingKind

FILE = 0
"""The level of a file or a folder."""
UNMARKED = 7
"""The level of a short line that stands alone, in a text that marks no headings."""

# A lone # needs its space, since #this is a tag in Obsidian.
_HEADING = re.compile(r"\s*(#(?=\s|$)|#{2,6}(?!#))(.*)", re.DOTALL)
_UNSPACED_TITLE = re.compile(r"\s*#([^#\s].*)", re.DOTALL)
_TRAILING = re.compile(r"(?:(?<!\\):)?(?: #+| ?(?<!\\)\{#[^{}]*\})?$")
"""A colon, and closing marks or the anchor that a converter leaves."""
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_CHAPTER = re.compile(r"(?:escena|acto|cap[ií]tulo|parte|scene|act|chapter|part) (?:[0-9]+|[ivx]+)\b", re.IGNORECASE)
_SHORT_LINE = re.compile(r"(?:[0-9]{1,2}[.)] )?[¿¡«\"“]?[^\W\d_][^0-9:,;|<>\[\]]{1,50}(?: [x×]?[0-9]+)?(?<![.!-]):?")
_ENDS_A_PARAGRAPH = re.compile(r"(?:^|[.!?»\"”)%*0-9])$")


@dataclass(eq=False)
class Heading:
    """Its `line` as it would stand in the notes, and the `words` after its marks.

    One that is `free` is in no case file of our own format, so what it is can only be told from what it holds.
    """

    line: Line
    level: int
    words: str
    free: bool = True
    lines: list[Line] = field(default_factory=list)
    under: list["Heading"] = field(default_factory=list)
    key: str = ""
    kind: HeadingKind = "notes"
    pointed: bool = False
    """Whether its `kind` comes from what the GM said, of it or of a heading above it."""

    @cached_property
    def title(self) -> str:
        return unescaped(heading_text(self.words))

    @cached_property
    def shown_title(self) -> str:
        """Without its asides, and still escaped."""
        return heading_text(part(self.words[:LONGEST_LABELLED]).shown)

    def walk(self, depth: int = 0) -> Iterator[tuple["Heading", int]]:
        """All that are under it, in order, each with its depth."""
        for each in self.under:
            yield each, depth
            yield from each.walk(depth + 1)


def heading_of(line: Line) -> tuple[int, str] | None:
    """Its level and its words."""
    found = _HEADING.match(line.text)
    return (len(found[1]), found[2]) if found else None


def heading_text(words: str) -> str:
    """Still escaped."""
    return _TRAILING.sub("", unmarked(words[:LONGEST_LABELLED])).strip()


def grow(root: Heading, lines: list[Line], *, free: bool) -> None:
    """Puts a text under `root`. Only one with a title can be in our own format."""
    lines = _with_a_title(lines)
    marked = [heading_of(line) for line in lines]
    free = free or not any(each and each[0] == 1 for each in marked)
    if not any(marked):
        lines = _with_underlines_as_marks(lines)
        marked = [heading_of(line) for line in lines]
    if not any(each and each[0] > 1 for each in marked):
        marked = list(_with_the_unmarked(lines, marked, free=free))
    path = [root]
    for line, found in zip(lines, marked, strict=True):
        if found is None:
            path[-1].lines.append(line)
            continue
        while len(path) > 1 and path[-1].level >= found[0]:
            path.pop()
        path[-1].under.append(heading := Heading(line, *found, free=free))
        path.append(heading)


def _with_a_title(lines: list[Line]) -> list[Line]:
    """In a file with no other, "#Title" is the title, unless it is a line of tags."""
    if not any((heading_of(line) or (0,))[0] == 1 for line in lines):
        for index, line in enumerate(lines):
            if (found := _UNSPACED_TITLE.match(line.text)) and not (found[1].islower() or " #" in found[1]):
                return [*lines[:index], Line(line.number, f"# {found[1]}"), *lines[index + 1 :]]
    return lines


def _with_underlines_as_marks(lines: list[Line]) -> list[Line]:
    lines = list(lines)
    for index, (line, below) in enumerate(pairwise(lines.copy())):
        if line.bare and _UNDERLINE.fullmatch(below.text) and not (index and lines[index - 1].text):
            marks = "#" if below.text[0] == "=" else "##"
            lines[index : index + 2] = Line(line.number, f"{marks} {line.text}"), Line(below.number, "")
    return lines


def _with_the_unmarked(
    lines: list[Line], marked: list[tuple[int, str] | None], *, free: bool
) -> Iterator[tuple[int, str] | None]:
    """A short line after the end of a paragraph. In capitals, or as "Scene 2", it is above the others."""
    may_begin = True
    for line, found in zip(lines, marked, strict=True):
        words = unmarked(line.text) if may_begin and len(line.text) < 100 and line.bare else ""
        is_a_name = words[:1].isupper() and len(words.split()) <= 6 and not words[-1].isdigit()
        is_abbreviations = len(words.split()) > 2 and max(map(len, words.split())) <= 4
        if _CHAPTER.match(words) and not words.endswith("."):
            found = 2 if free else UNMARKED, line.text
        elif _SHORT_LINE.fullmatch(words) and is_a_name and not (is_abbreviations and words.isupper()):
            found = (2 if free else UNMARKED) if words.isupper() else UNMARKED + 1, line.text
        may_begin = bool(found or _ENDS_A_PARAGRAPH.search(line.text[-1:]))
        yield found
