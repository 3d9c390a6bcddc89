"""The asides in a case file. Each that is taken out of what players would get is named by its line."""

import re
from collections.abc import Iterator
from itertools import groupby

from recamara.formats.case_file.reading.lines import Line, Problems, joined
from recamara.rules.casebook.aside_syntax import enclosures, gms_callout
from recamara.rules.casebook.asides import Aside, part
from recamara.rules.casebook.prose import PICTURE

_QUOTE_MARK = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_WOULD_BE_READ = re.compile(r"\n\s*(?:>|#{1,3} )|\n\Z")
_MARK = re.compile(r"[\\%<\[{#^|@&:!`~-]")


def with_comments_whole(lines: list[Line], problems: Problems) -> list[Line]:
    """A comment over several lines becomes part of its first, so that nothing in it is a heading or a quotation.

    What follows it on its last line is a note, unless both lines are quoted.
    """
    text = "".join(f"{line.text}\n" for line in lines)
    comments = (cut for cut in enclosures(text, in_a_file=True) if "\n" in text[cut.start : cut.end])
    whole, comment = [], next(comments, None)
    number, start, mark = lines[0].number if lines else 1, 0, ""
    while start < len(text):
        end = text.index("\n", start)
        is_quoted = not mark and _QUOTE_MARK.match(text, start)
        while comment and comment.start < end:
            words = text[comment.start : comment.end]
            if not is_quoted and _WOULD_BE_READ.search(re.sub(r"\n\s*\n", "\n", words)):
                problems.add(number, "aside", words)
            last_line = text.rindex("\n", 0, comment.end) + 1
            end = min(comment.end, len(text) - 1)
            if is_quoted and _QUOTE_MARK.match(text, last_line):
                end = text.index("\n", end)
            comment = next(comments, None)
        whole.append(Line(number, mark + text[start:end]))
        number += text.count("\n", start, end + 1)
        start, mark = (end + 1, "") if text[end] == "\n" else (end, "\\")
    return whole


def part_line(line: Line) -> tuple[Line, list[Aside]]:
    shown, asides = part(line.text)
    return Line(line.number, shown), [aside._replace(line=line.number) for aside in asides]


def part_quoted(lines: list[Line], problems: Problems) -> tuple[str, list[Aside]]:
    """What players read of the quoted ones among these lines. Any other line parts two paragraphs."""
    read, asides = [], list[Aside]()
    for line, is_withheld in _quotations(lines):
        if is_withheld:
            asides.append(Aside(line.number, line.text))
        else:
            read += [Line(line.number + index, text) for index, text in enumerate(line.text.split("\n"))]
    parted = part("\n".join(line.text for line in read))
    asides += [aside._replace(line=read[aside.line - 1].number) for aside in parted.asides]
    asides = [aside._replace(text=_QUOTE_MARK.sub("", aside.text)) for aside in sorted(asides, key=lambda it: it.line)]
    asides = [aside for aside in asides if aside.text]
    name_asides(asides, problems)
    return joined([_QUOTE_MARK.sub("", parted.shown)]), asides


def _quotations(lines: list[Line]) -> Iterator[tuple[Line, bool]]:
    """Each, and whether it is withheld."""
    for line, has_run_on in with_run_ons(lines):
        yield (line, has_run_on) if line.quoted else (Line(line.number, ""), False)


def with_run_ons(lines: list[Line]) -> Iterator[tuple[Line, bool]]:
    """Each, and whether a callout of the GM's has run on to it over a line that lacks its `>`."""
    for _, paragraph in groupby(lines, lambda line: bool(line.text)):
        in_callout = has_run_on = False
        for line in paragraph:
            in_callout = in_callout or bool(gms_callout(line.text))
            has_run_on = has_run_on or (in_callout and not line.quoted)
            yield line, has_run_on


def name_asides(asides: list[Aside], problems: Problems) -> None:
    """A picture that did not come has a problem of its own."""
    for aside in asides:
        if aside.shown or not PICTURE.fullmatch(aside.text):
            problems.add(aside.line, "aside", aside.text)


def may_open_a_comment(line: Line) -> bool:
    left_open = any(cut.end > len(line.text) for cut in enclosures(f"{line.text}\n"))
    return left_open or bool(re.search("<[a-zA-Z]", line.text))


def as_written(text: str) -> str:
    """For a sheet's notes, which are plain text and may be a player's own, so that a file brings them back whole."""
    return text if "\\" not in text and part(text).shown == text else _MARK.sub(r"\\\g<0>", text)


def as_read(text: str) -> str:
    return re.sub(rf"\\({_MARK.pattern})", r"\1", text)
