"""A case file's headings, and the lines under each."""

import re
from dataclasses import dataclass, field

from recamara.formats.case_file.reading.asides import name_asides, part_line, with_comments_whole
from recamara.formats.case_file.reading.labels import SECTIONS
from recamara.formats.case_file.reading.lines import LONGEST_LABELLED, Line, Problems, unescaped, unmarked
from recamara.rules.text.names import fold

# A lone # needs its space, since #this is a tag in Obsidian.
_HEADING = re.compile(r"\s*(#(?=\s|$)|#{2,3}(?!#))(.*)", re.DOTALL)
_UNSPACED_TITLE = re.compile(r"\s*#([^#\s].*)", re.DOTALL)
_TRAILING = re.compile(r"(?:(?<!\\):)?(?: #+| ?(?<!\\)\{#[^{}]*\})?$")
"""A colon, and closing marks or the anchor that a converter leaves."""


@dataclass
class Section:
    """`heading` is still escaped."""

    line: int = 1
    heading: str = ""
    lines: list[Line] = field(default_factory=list)
    under: list["Section"] = field(default_factory=list)

    @property
    def title(self) -> str:
        return unescaped(self.heading)


@dataclass
class Outline:
    """The clues that are in no place are under the `case` itself."""

    case: Section = field(default_factory=Section)
    people: Section = field(default_factory=Section)
    investigators: Section = field(default_factory=Section)
    places: dict[str, Section] = field(default_factory=dict)


def heading_of(line: Line) -> tuple[int, str] | None:
    """Its level and its text."""
    found = _HEADING.match(line.text)
    if found is None:
        return None
    return len(found[1]), _heading_text(found[2])


def _heading_text(typed: str) -> str:
    return _TRAILING.sub("", unmarked(typed[:LONGEST_LABELLED])).strip()


def read_outline(lines: list[Line], problems: Problems) -> Outline:
    outline = Outline()
    parent = current = outline.case
    for line in _with_a_title(with_comments_whole(lines, problems)):
        level, heading, asides = _parted_heading(line, problems)
        if level == 0:
            current.lines.append(line)
        elif level == 3:
            current = Section(line.number, heading)
            parent.under.append(current)
        elif level == 1 and not outline.case.heading:
            parent = current = outline.case
            current.line, current.heading = line.number, heading
        elif cast := SECTIONS.meaning(heading):
            # What is said of the cast as a whole has nowhere to go but the case's notes.
            parent, current = getattr(outline, cast), outline.case
        elif level == 2:
            parent = current = outline.places.setdefault(fold(unescaped(heading)), Section(line.number, heading))
        else:
            problems.add(line.number, "second_title", heading)
            parent = current = outline.case
            current.lines.append(line)
            continue
        current.lines += asides
    return outline


def _parted_heading(line: Line, problems: Problems) -> tuple[int, str, list[Line]]:
    """Its level, or 0, its text, and its asides as lines of notes. The case's own title is the GM's, and has none."""
    found = _HEADING.match(line.text)
    if found is None or (found[1] == "#" and "\n" not in line.text):
        return *(heading_of(line) or (0, "")), []
    shown, asides = part_line(Line(line.number, found[2]))
    name_asides(asides, problems)
    notes = [Line(line.number, text) for aside in asides for text in (f"\\{aside.text}", "")]
    return len(found[1]), _heading_text(shown.text), notes


def _with_a_title(lines: list[Line]) -> list[Line]:
    """In a file with no other, "#Title" is the title."""
    if not any((heading_of(line) or (0,))[0] == 1 for line in lines):
        for index, line in enumerate(lines):
            if found := _UNSPACED_TITLE.match(line.text):
                return [*lines[:index], Line(line.number, f"# {found[1]}"), *lines[index + 1 :]]
    return lines
