"""The lines under a person's heading. Each is read whole, or else kept whole as the GM's notes."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from recamara.formats.case_file.reading.asides import as_read, name_asides, part_line, part_quoted, with_run_ons
from recamara.formats.case_file.reading.context import Context, is_terse
from recamara.formats.case_file.reading.figures import (
    Figure,
    is_known,
    looks_like_figures,
    read_figures,
    read_weapon_line,
)
from recamara.formats.case_file.reading.labels import DEFENCES, DOSSIER, LINES, LOCATIONS, Labelled, split_label
from recamara.formats.case_file.reading.layouts import Block, blocks
from recamara.formats.case_file.reading.lines import Line, items, unescaped
from recamara.formats.figures.labels import FIGURES
from recamara.formats.figures.printed import is_stat_line
from recamara.rules.casebook.asides import Aside, with_asides
from recamara.rules.casebook.prose import PICTURE
from recamara.rules.sheets.reading import stored_trait
from recamara.rules.text.names import fold
from recamara_protocol.sheets import SheetChanges

_LABELS = ("alias", *DOSSIER, "attributes", "skills", "talents", "weapon", "weapons", "defence")
_DATAVIEW_ALIAS = re.compile(r"^([^:]*alias[*_]{0,3})::", re.IGNORECASE)
"""A field of Dataview is an aside, but without this one players would get the real name."""

_Fields = dict[str, Any]


class PersonReader:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._fields: _Fields = {}
        self.in_doubt = False
        """Whether a line that was meant for the sheet could not be read."""
        self._spellings: dict[str, str] = {}
        self._asides: list[Aside] = []

    def read(self, lines: list[Line], heading_line: int, *, playable: bool) -> SheetChanges:
        """Only the fields that the lines give. The quoted text of one who is `playable` is for their player.

        Anyone else's is the GM's, unless it comes after the line "Sheet notes".
        """
        for_player, notes, problems = [], [], self._context.problems
        run_on = {line for line, in_callout in with_run_ons(lines) if in_callout}
        for block in self.blocks(lines):
            line, known_problems = block.lines[0], len(problems)
            in_callout = line in run_on
            if block.said != block.lines:
                if playable and in_callout:
                    self._unreadable(line)
                if (playable and in_callout) or not self._takes_whole(block):
                    notes += block.lines
                    for_player += block.lines if playable else []
                    self.in_doubt |= len(problems) > known_problems
            elif begins_sheet_notes(line):
                playable = True
            elif playable and line.quoted:
                for_player.append(line)
            elif playable and in_callout and PersonReader(self._context).takes(line):
                self._asides.append(Aside(line.number, line.text))
                for_player.append(line)
                self.in_doubt = True
            elif not self.takes(line) or line.number in self._context.partly_read:
                notes.append(line.as_note)
                for_player += [line] if playable else []
                self.in_doubt |= len(problems) > known_problems
        name_asides(self._asides, problems)
        shown, asides = part_quoted(for_player, problems)
        gm_notes = with_asides(self._context.text(notes), self._asides + asides)
        for field, text in ("notes", as_read(shown)), ("gm_notes", gm_notes):
            if text and not self._add({field: text}):
                problems.add(heading_line, "too_long", text)
        return convert(self._fields, SheetChanges)

    def blocks(self, lines: list[Line]) -> Iterator[Block]:
        def is_read(line: Line, with_no_problem: bool) -> bool:
            trial = self._context.for_a_trial()
            return PersonReader(trial).takes(line) and not (with_no_problem and trial.problems)

        return blocks(lines, self._context, is_read)

    def _takes_whole(self, block: Block) -> bool:
        """What can be read of a table is taken, even if the table has to stay in the notes."""
        known_problems = len(self._context.problems)
        taken = [self.takes(line) and line.number not in self._context.partly_read for line in block.said]
        head, is_unnamed = block.lines[0], len(self._context.problems) == known_problems
        if is_unnamed and not any(taken) and looks_like_figures(head.bare, [], self._context):
            self._unreadable(head)
        return bool(taken) and all(taken)

    def takes(self, line: Line) -> bool:
        """Whether the line was understood, and its fields taken."""
        shown, asides = line, list[Aside]()
        if line.bare and not PICTURE.fullmatch(line.text.strip()):
            shown, asides = part_line(Line(line.number, _DATAVIEW_ALIAS.sub(r"\1:", line.text)))
        fields = self._fields_in(shown)
        if fields is None:
            if "::" in line.bare and any(
                is_known(each, self._context) for each in read_figures(line.bare, self._context)
            ):
                self._unreadable(line)
            return False
        if _contradicts(self._fields, fields):
            self._context.problems.add(line.number, "repeated_figure", line.text)
            return False
        if not self._add(fields):
            self._unreadable(line)
            return False
        self._asides += asides
        return True

    def _add(self, fields: _Fields) -> bool:
        """False, with nothing added, if it would take the sheet beyond its limits."""
        together = {field: _together(self._fields.get(field), value) for field, value in fields.items()}
        try:
            convert(together, SheetChanges)
        except ValidationError:
            return False
        self._fields |= together
        return True

    def _fields_in(self, line: Line) -> _Fields | None:
        context, text = self._context, line.bare
        if not text:
            if line.quoted and is_stat_line(line.text):
                self._unreadable(line)
            return None
        if picture := PICTURE.fullmatch(line.text.strip()):
            portrait = None if "portrait" in self._fields else context.pictures.portrait(picture, line)
            return {"portrait": portrait} if portrait else None
        labelled = split_label(text, _LABELS)
        if labelled and labelled.has_colon:
            return self._labelled(labelled, line)
        figures = read_figures(text, context)
        surely = any(is_known(figure, context) for figure in figures) or (text.endswith("%") and is_terse(text))
        # "Arma corta 18, Esquivar 15" begins like a weapon.
        if surely and all(figures) and not (labelled and labelled.label in ("attributes", "skills", "age")):
            return self._figures(figures, line, listed_as=None)
        if labelled and is_terse(labelled.value):
            return self._labelled(labelled, line)
        if looks_like_figures(text, figures, context):
            self._unreadable(line)
        return None

    def _labelled(self, labelled: Labelled, line: Line) -> _Fields | None:
        context, (label, value, _) = self._context, labelled
        if not fold(unescaped(value)):
            return {}
        match label:
            case "alias":
                return {"alias": unescaped(value)}
            case "attributes" | "skills":
                figures = read_figures(value, context, may_abbreviate=label == "attributes")
                return self._figures(figures, line, listed_as=label)
            case "talents":
                return {"talents": context.talents(value, line)}
            case "weapon" | "weapons":
                weapons = read_weapon_line(value, line, context, several=label == "weapons")
                return None if weapons is None else {"weapons": to_builtins(weapons)}
            case "defence":
                return self._defence(value, line)
        return {"dossier": {label: unescaped(value)}}

    def _figures(self, figures: list[Figure | None], line: Line, listed_as: str | None) -> _Fields | None:
        fields: _Fields = {}
        for figure in figures:
            given = figure and self._figure(figure, line, listed_as)
            if not given:
                self._unreadable(line)
                return None
            if _contradicts(fields, given):
                self._context.problems.add(line.number, "repeated_figure", line.text)
                return None
            fields |= {field: _together(fields.get(field), value) for field, value in given.items()}
        return fields

    def _figure(self, figure: Figure, line: Line, listed_as: str | None) -> _Fields | None:
        book, (name, number, note) = self._context.book, figure
        field = FIGURES.meaning(name)
        if field == "armour":
            return {"armour": number, "armour_covers": [LOCATIONS.meaning(part) for part in items(note)]}
        if note or not fold(name):
            return None
        if field:
            return {field: number}
        if listed_as is None:
            self._context.check_trait(name, line)
        is_open = "open_attributes" in book.features
        is_attribute = listed_as == "attributes" if is_open and listed_as else book.is_attribute(name)
        field, listed = ("attributes", book.attributes) if is_attribute else ("skills", book.skills)
        spelt = self._spellings.setdefault(f"{field} {book.trait_names.key(name)}", stored_trait(name, book, listed))
        return {field: {spelt: number}}

    def _defence(self, value: str, line: Line) -> _Fields | None:
        kind, *traits = items(value) or [""]
        defence = DEFENCES.meaning(kind)
        if defence is None or len(traits) > 1:
            self._unreadable(line)
            return None
        return {"defence": defence} | ({"defence_trait": unescaped(traits[0])} if traits else {})

    def _unreadable(self, line: Line) -> None:
        self._context.problems.add(line.number, "unreadable_figures", line.text)


def begins_sheet_notes(line: Line) -> bool:
    return LINES.meaning(line.bare.removesuffix(":")) == "sheet_notes"


def _together(held: Any, more: Any) -> Any:
    if isinstance(held, dict):
        return held | more
    return held + more if isinstance(held, list) else more


def _contradicts(held: Any, more: Any) -> bool:
    if isinstance(more, dict):
        return any(_contradicts(held[key], value) for key, value in more.items() if key in held)
    return not isinstance(more, list) and held != more
