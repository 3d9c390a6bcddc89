"""A person's figures that take several lines: a table either way round, or a line that a PDF has wrapped."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.labels import COLUMNS, LINES, split_label
from recamara.formats.case_file.reading.lines import Line, cells_of, is_rule, items
from recamara.formats.figures.weapons import is_nothing, weapon_figure
from recamara.rules.casebook.asides import part
from recamara.rules.casebook.gm_notes import MAX_CELLS

MOST_WRAPS = 8

_LISTS = ("attributes", "skills", "talents", "weapon", "weapons")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9} ?%?")
_HYPHEN = re.compile(r"(?<=[^\W\d_])[-‐\xad]$")
_BULLET = re.compile(r"\s*[-+*•] ")
_BEFORE_A_NUMBER = re.compile(r"[^0-9]*")


class Block(NamedTuple):
    """Some `lines` as they were typed, and what they would be if each thing were `said` on a line of its own."""

    lines: list[Line]
    said: list[Line]


def blocks(lines: list[Line], context: Context, is_read: Callable[[Line, bool], bool]) -> Iterator[Block]:
    """`is_read` says whether a line would be understood and, if asked, with no problem at all."""
    start = 0
    while start < len(lines):
        block = _table(lines, start) or _wrapped(lines[start : start + MOST_WRAPS], context, is_read)
        # Joining or parting an aside could lay it bare.
        if block is None or block.said == block.lines or any(part(line.text).asides for line in block.lines):
            yield from (Block([line], [line]) for line in (block.lines if block else [lines[start]]))
        else:
            yield block
        start += len(block.lines) if block else 1


def _table(lines: list[Line], start: int) -> Block | None:
    following = (lines[index] for index in range(start, len(lines)))
    is_ruled = any("|" in line.text and is_rule(line) for line in lines[start + 1 : start + 2])

    def cells(line: Line) -> list[str] | None:
        """The head over a rule needs no bar to begin with, and nor do its rows."""
        is_open = is_ruled and line.bare and "|" in line.text and not line.text.lstrip().startswith("|")
        return cells_of(Line(line.number, f"|{line.text}") if is_open else line)

    table = list(takewhile(lambda line: cells(line) is not None, following))
    rows = [(line.number, cells(line) or []) for line in table if not is_rule(line)]
    if not table and len(pair := lines[start : start + 2]) == 2:
        # A PDF leaves only spaces between the columns.
        names, numbers = (line.bare.split() for line in pair)
        if len(names) == len(numbers) > 1 and all(map(_NUMBER.fullmatch, numbers)):
            table, rows = pair, [(pair[0].number, names), (pair[1].number, numbers)]
    if not table:
        return None
    if sum(len(row) for _, row in rows) > MAX_CELLS:
        return Block(table, [])
    rows = [(number, row) for number, row in rows if any(row)]
    return Block(table, list(_weapons(rows)) or list(_pairs(rows, has_a_head=any(map(is_rule, table)))))


def _weapons(rows: list[tuple[int, list[str]]]) -> Iterator[Line]:
    head = rows[0][1] if rows else [""]
    if LINES.meaning(head[0]) in ("weapon", "weapons") and any(map(weapon_figure, head[1:])):
        for number, (name, *cells) in rows[1:]:
            labels = [*head[1:], *[""] * len(cells)]
            figures = [f"{label} {cell}" for label, cell in zip(labels, cells, strict=False) if not is_nothing(cell)]
            yield Line(number, ", ".join([f"Weapon: {name}", *figures]))


def _pairs(rows: list[tuple[int, list[str]]], *, has_a_head: bool) -> Iterator[Line]:
    """Each name with the value that is under it, or else beside it. Words that may be a column's say nothing."""
    index, label = 0, ""
    while index < len(rows):
        number, cells = rows[index]
        below = rows[index + 1][1] if index + 1 < len(rows) else []
        index += 1
        if len(below) == len(cells) and _NUMBER.fullmatch(below[0]) and not any(map(_NUMBER.fullmatch, cells)):
            pairs, index = list(zip(cells, below, strict=True)), index + 1
        elif all(not cell or COLUMNS.meaning(cell) == "figure" or LINES.meaning(cell) in _LISTS for cell in cells):
            kinds = {LINES.meaning(cell) for cell in cells[::2]}
            label = f"{cells[0]}: " if kinds in ({"skills"}, {"attributes"}) else ""
            continue
        elif any(map(_NUMBER.fullmatch, cells)) or (len(cells) == 2 and not (has_a_head and index == 1)):
            pairs = list(zip(cells[::2], [*cells[1::2], ""], strict=False))
        else:
            yield Line(number, "")
            continue
        pairs = [(name.rstrip(":"), value) for name, value in pairs if name or value]
        figures = [pair for pair in pairs if _NUMBER.fullmatch(pair[1]) and not LINES.meaning(pair[0])]
        if figures:
            yield Line(number, label + ", ".join(map(" ".join, figures)))
        yield from (Line(number, ": ".join(pair)) for pair in pairs if pair not in figures)


def _wrapped(lines: list[Line], context: Context, is_read: Callable[[Line, bool], bool]) -> Block | None:
    """The most lines that read as one list. Text for the sheet, such as an alias, never runs on."""
    whole, found, only_commas = lines[0], None, True
    if (labelled := split_label(whole.bare, LINES.meanings)) and labelled.label not in _LISTS:
        return None
    for count, line in enumerate(lines[1:], 2):
        before, after = whole.bare, line.bare
        if not (before and after) or ((label := split_label(after, LINES.meanings)) and label.has_colon):
            break
        if labelled and not labelled.value and _BULLET.match(line.text):
            text = f"{whole.text}{', ' if count > 2 else ' '}{after}"
        elif _HYPHEN.search(before) and after[0].isalpha():
            text, only_commas = whole.text[:-1] + line.text.lstrip(), False
        elif _breaks_an_item(before, after, context):
            text, only_commas = f"{whole.text} {line.text.lstrip()}", False
        elif labelled and before.endswith((",", ";", ":")):
            text = f"{whole.text} {after}"
        else:
            break
        whole = Line(whole.number, text)
        if not _HYPHEN.search(text) and is_read(whole, only_commas):
            found = Block(lines[:count], [whole])
    return found


def _breaks_an_item(before: str, after: str, context: Context) -> bool:
    if before.count("(") > before.count(")") or (after[0] in "(0123456789" and before[-1].isalpha()):
        return True
    last = re.split(r"[0-9%:,;]", before)[-1].strip()
    first = _BEFORE_A_NUMBER.findall((items(after) or [""])[0])[0]
    name = f"{last} {first}"
    is_a_talent = context.book.talent_names.key(name) in context.book.talent_names.spanish
    return bool(last and first) and (context.knows_trait(name) or is_a_talent)
