"""A case's people, places and clues, each with its lines, gathered from headings whose kinds are decided."""

import re
from dataclasses import dataclass, field, replace

from recamara.formats.case_file.reading.asides import name_asides, part_line
from recamara.formats.case_file.reading.documents import Documents
from recamara.formats.case_file.reading.headings import Heading, heading_text
from recamara.formats.case_file.reading.labels import SECTIONS
from recamara.formats.case_file.reading.lines import Line, Problems, unescaped
from recamara.rules.text.names import fold

REMARK = re.compile(r"([^()]+) \((?![xX×]? ?[0-9])([^()]+)\)")
"""Players come to know a name, but "Aldric (the traitor)" was not written for them."""


@dataclass(eq=False)
class Section:
    """`heading` is still escaped. The `cast` of a place is those under it, and of a clue the one whom it is under."""

    line: int = 1
    heading: str = ""
    key: str = ""
    lines: list[Line] = field(default_factory=list)
    under: list["Section"] = field(default_factory=list)
    cast: list["Section"] = field(default_factory=list)

    @property
    def title(self) -> str:
        return unescaped(self.heading)


@dataclass
class Outline:
    """The clues that are in no place are under the `case` itself."""

    case: Section = field(default_factory=Section)
    people: list[Section] = field(default_factory=list)
    investigators: list[Section] = field(default_factory=list)
    places: dict[str, Section] = field(default_factory=dict)


@dataclass(frozen=True)
class _Within:
    """What a heading is under: the `place` or the case, the section that gets its `notes`, and any `person`."""

    place: Section
    notes: Section
    person: Section | None = None
    playable: bool = False


def titled_by(documents: Documents) -> Heading:
    """The heading that gives the case its title. The GM's word comes before ours."""
    cases = [heading for heading, _ in documents.root.walk() if heading.kind == "case"]
    return max(cases, key=lambda heading: heading.pointed, default=documents.root)


def case_title(heading: Heading) -> str:
    """Still escaped. It is the GM's, so it has no asides but a comment that runs over several lines."""
    return heading_text(part_line(Line(1, heading.words))[0].text if "\n" in heading.words else heading.words)


def gather(documents: Documents, problems: Problems) -> Outline:
    titled = titled_by(documents)
    outline = Outline(Section(titled.line.number, case_title(titled), lines=list(documents.root.lines)))
    if not (fold(outline.case.title) or problems.blocking):
        problems.add(outline.case.line, "no_title")

    def take(heading: Heading, within: _Within) -> None:
        lines = heading.lines
        match heading.kind:
            case "case":
                within = _Within(outline.case, outline.case)
                if heading is not titled:
                    lines = [heading.line, *lines]
                elif "\n" in heading.words:
                    lines = [*_section(heading, problems).lines, *lines]
            case "people" | "investigators":
                # What is said of the cast as a whole has nowhere to go but the notes around it.
                within = _Within(within.place, within.place, playable=heading.kind == "investigators")
                is_a_label = SECTIONS.meaning(heading.shown_title)
                lines = [*(_section(heading, problems).lines if is_a_label else [heading.line]), *lines]
            case "place":
                section = _section(heading, problems)
                place = outline.places.setdefault(fold(section.title), replace(section, lines=[]))
                within, lines = _Within(place, place), [*section.lines, *lines]
            case "person":
                person = _section(heading, problems)
                if (heading.free or heading.pointed) and (remark := REMARK.fullmatch(person.heading)):
                    person.heading = remark[1]
                    person.lines.append(Line(person.line, f"\\{unescaped(remark[2])}"))
                (outline.investigators if within.playable else outline.people).append(person)
                within.place.cast.append(person)
                within = _Within(within.place, person, person)
            case "clue":
                clue = replace(_section(heading, problems), cast=[within.person] if within.person else [])
                within.place.under.append(clue)
                within = _Within(within.place, clue, within.person)
            case "notes" if within.notes is not within.place:
                lines = [line.as_only_a_note for line in (heading.line, *lines)]
            case _:
                lines = [heading.line, *lines]
        within.notes.lines += lines
        for each in heading.under:
            take(each, within)

    for heading in documents.root.under:
        take(heading, _Within(outline.case, outline.case))
    return outline


def _section(heading: Heading, problems: Problems) -> Section:
    """Players may come to read its title, so the asides in that are its first lines of notes."""
    number = heading.line.number
    shown, asides = part_line(Line(number, heading.words))
    name_asides(asides, problems)
    notes = [Line(number, text) for aside in asides for text in (f"\\{aside.text}", "")]
    return Section(number, heading_text(shown.text), heading.key, notes)
