"""A passage, a bullet or a table's row from the GM's notes, as the clue or the person that it would make."""

import re
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from recamara.formats.case_file.reading.case import clue_label, with_hit_points
from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.labels import COLUMNS
from recamara.formats.case_file.reading.lines import (
    Line,
    Problems,
    cells_of,
    is_rule,
    joined,
    split_lines,
    unescaped,
    unmarked,
)
from recamara.formats.case_file.reading.outline import REMARK
from recamara.formats.case_file.reading.person import PersonReader
from recamara.formats.case_file.reading.rich_text import markdown_of
from recamara.formats.figures.printed import is_stat_line
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.asides import part, part_title, with_asides
from recamara.rules.casebook.prose import read_prose
from recamara.rules.engine.book import Book
from recamara.rules.model.state import State
from recamara.rules.sheets.reading import stored_trait
from recamara_protocol.base import Name, Text
from recamara_protocol.errors import invalid
from recamara_protocol.queries import ReadPassage, ReadPassageResult

_LEAD = re.compile(
    r"(?:\*\*(?P<bold>[^*\n]{1,100})\*\*|(?P<plain>[^*:.,()\[\]<%\n]{1,60}?)(?= ?(?:\([^()\n]*\))?(?::(?!\S)| [–—] )))"
    r"(?: ?\((?P<bracket>[^()\n]{1,200})\))?(?P<mark> ?[:.,]| [-–—](?= )|$|\n)? *",
    re.MULTILINE,
)
_NO_TITLE = re.compile(r"^[*_]{0,2}(?:Pista|Clue|[ÉE]xito|Success)(?::[*_]{0,2}|[*_]{1,2}:) +")
_FOR_THE_GM = re.compile(
    r"(?:^[-*_( \t]{0,20}|(?<=[.!?] )[*_(]{0,3}|\([*_]{0,2})(?:\w+ ){0,3}"
    r"(?:DJ|GM|DM|M[aá]ster|Guardi[aá]n|Keeper|Secreto?)s?(?: only)?[*_]{0,2}:.*",
    re.IGNORECASE | re.MULTILINE,
)
_MARGIN = re.compile(r"^(?:[ \t]*> ?)+", re.MULTILINE)
_WAY_ON = re.compile(r"(?:^|(?<=[.!?] ))(?:Lleva al?|Conduce al?|Leads to|Points to) .*|(?:→|->) .*", re.MULTILINE)
_ALTERNATIVES = re.compile(r"[,;/]| (?:y|e|o|u|and|or) ")


class _Passage(NamedTuple):
    """`how` says what finds it, and `rest` is for the GM."""

    title: str
    text: str
    how: str = ""
    rest: tuple[str, ...] = ()


def read_passage(book: Book, state: State, query: ReadPassage) -> ReadPassageResult:
    context = Context(book, state, Problems(), {}, {})
    markdown = markdown_of(query.html, "html").strip()
    if len(markdown) > max_length(Text):
        raise invalid("html", "too_large", f"a passage has at most {max_length(Text)} characters")
    row = _row(split_lines(markdown))
    clue = _clue(_from_a_row(row) if row else _from_prose(markdown), query, context)
    name, lines = _person_in_a_row(row) if row else _person_in_prose(markdown)
    if remark := REMARK.fullmatch(name):
        name, lines = remark[1], f"{remark[2]}\n{lines}"
    sheet = with_hit_points(PersonReader(context).read(split_lines(lines), 1, playable=False), context)
    sheet = replace(sheet, name=part_title(name).shown[: max_length(Name)] or UNSET)
    return replace(clue, person=sheet, problems=context.problems.listed())


def _clue(passage: _Passage, query: ReadPassage, context: Context) -> ReadPassageResult:
    context, ways, said = context.for_a_trial(), [passage.how], []
    book, names = context.book, context.book.talent_names
    if context.knows_trait(passage.title) or names.key(passage.title) in names.spanish:
        ways, passage = [passage.title, *ways], passage._replace(title="")
    shown, asides = part(passage.text)
    for line in split_lines(shown):
        if label := clue_label(line, context):
            ways.append(label[1])
        else:
            said.append(line.text)
    talents, skills, notes = list[str](), list[str](), [*passage.rest, *_WAY_ON.findall("\n".join(said))]
    for way in filter(None, ways):
        items = [way] if names.key(way) in names.spanish else [each.strip() for each in _ALTERNATIVES.split(way)]
        found = [names.spanish[key] for key in map(names.key, items) if key in names.spanish]
        traits = [trait for each in items if context.knows_trait(trait := each.rstrip("0123456789% "))]
        talents, skills = talents + found, skills + traits
        if len(found) + len(traits[:1]) < len(items) or re.search("[0-9]", way):
            notes.append(way)
    text = joined([_WAY_ON.sub("", line).rstrip() for line in said])
    title, in_title = part_title(passage.title if query.title is None else query.title)
    text, in_text = part(text if query.markdown is None else query.markdown.strip())
    if query.markdown is not None:
        notes += [line for line in said if line.strip() and line not in text]
    return ReadPassageResult(
        title[: max_length(Name)],
        text,
        read_prose(text, "markdown").elements,
        with_asides("\n\n".join(notes), asides + in_title + in_text),
        list(dict.fromkeys(talents)),
        stored_trait(skills[0], book, book.skills | book.attributes) if skills else None,
    )


def _row(lines: list[Line]) -> list[tuple[str, str]]:
    """Each cell with the head of its column, if the lines are a table of one row."""
    rows = [cells_of(line) for line in lines if not is_rule(line)]
    head, cells = rows if len(rows) == 2 else (None, None)
    return [pair for pair in zip(head, cells, strict=False) if pair[1].strip("-–— ")] if head and cells else []


def _column(head: str) -> str | None:
    """What its cells hold. One word will do, and "Notes on the clue" are the GM's."""
    meanings = {COLUMNS.meaning(each) for each in (head, *re.findall(r"\w+", head))}
    return next((each for each in ("secret", "how", "text") if each in meanings), None)


def _from_a_row(row: list[tuple[str, str]]) -> _Passage:
    """Players get one cell: that of the column for it, or else the longest that is not marked as the GM's."""
    how = [cell for cell in row if _column(cell[0]) == "how"]
    free = [cell for cell in row if cell not in how and _column(cell[0]) != "secret"]
    title = free.pop(0) if len(free) > 1 and len(free[0][1]) <= 80 else ("", "")
    text = max(free, key=lambda cell: (_column(cell[0]) == "text", len(cell[1])), default=("", ""))
    rest = tuple(": ".join(filter(None, cell)) for cell in row if cell not in (title, text, *how))
    return _Passage(unescaped(title[1]), text[1], ", ".join(cell for _, cell in how), rest)


def _from_prose(markdown: str) -> _Passage:
    """ "**A bitten match** (Perception): in the hem" has a title, and a way to find it."""
    shown, asides = part(markdown)
    text = _MARGIN.sub("", shown)
    rest = (*(aside.text for aside in asides), *map(str.strip, _FOR_THE_GM.findall(text)))
    text = _NO_TITLE.sub("", _FOR_THE_GM.sub("", text).strip())
    lead = _LEAD.match(text)
    if lead is None or not text[lead.end() :].strip():
        return _Passage("", text, rest=rest)
    title = unescaped(lead["bold"] or lead["plain"])
    if lead["mark"] is None and not (lead["bracket"] or title.endswith((":", "."))):
        return _Passage(title, text, rest=rest)
    text = text[lead.end() :].strip()
    return _Passage(title.rstrip(":."), text[0].upper() + text[1:], lead["bracket"] or "", rest)


def _person_in_a_row(row: list[tuple[str, str]]) -> tuple[str, str]:
    return unescaped(row[0][1]), "\n".join(": ".join(filter(None, cell)) for cell in row[1:])


def _person_in_prose(markdown: str) -> tuple[str, str]:
    """Their name is what the passage begins with, in bold, before a colon or a comma, or on a line of its own."""
    text = _MARGIN.sub("", markdown).lstrip("# ")
    first, _, others = text.partition("\n")
    lead = _LEAD.match(text)
    if lead and (lead["bold"] or not is_stat_line(lead[0] + text[lead.end() :][:3])):
        rest = [lead["bracket"] or "", text[lead.end() :]]
        return unescaped(lead["bold"] or lead["plain"]).rstrip(":."), joined(rest)
    name, _, rest_of_line = first.partition(",")
    if len(name.split()) <= 5 and not is_stat_line(first):
        return unescaped(unmarked(name)).rstrip("."), joined([rest_of_line, others])
    return "", text
