"""The lines of a case file, as people type them, and what is wrong with them.

A backslash takes away the meaning of what follows: of a comma in a name, or of a whole line that begins with one.
"""

import re
from typing import NamedTuple

from recamara.rules.text.names import tidy
from recamara_protocol.queries import FileProblem, ProblemKind

MAX_PROBLEMS = 200
LONGEST_LABELLED = 4_000
"""A longer line is prose, whatever it begins with."""

BLOCKING: set[ProblemKind] = {"not_text", "no_title", "no_name", "too_long", "too_many"}

_INVISIBLE = re.compile("[\x00\ufeff\u200b\u2060]|\x1b\\[[0-9;]{0,20}m")
"""What comes along with copied text, and would hide the mark at the start of a line."""
_BULLET = re.compile(r"^[-+*•·–—] ")
_EMPHASIS = re.compile(r"(\\.)|\*\*|__|`|(?<![\w)])[*_]|[*_](?![\w(])")
_ITEM = re.compile(r"(?:\\.|(?<=[0-9]),(?=[0-9])|\([^()]{0,200}\)|[^,;|·])+")
_QUOTED = re.compile(r"\s*> ?(.*)", re.DOTALL)
_SPECIAL = re.compile(r"[\\*_`#,;|·:(){}\[<^]|%(?=%)|\.$")


class Line(NamedTuple):
    """Its `text` has line breaks only inside a comment."""

    number: int
    text: str

    @property
    def bare(self) -> str:
        """Without its bullet, emphasis and last full stop, or "" if it can only be prose."""
        if len(self.text) > LONGEST_LABELLED or self.text.lstrip().startswith(("\\", ">", "#")):
            return ""
        text = unmarked(_BULLET.sub("", tidy(self.text)))
        return text if text.endswith("\\.") else text.removesuffix(".").rstrip()

    @property
    def quoted(self) -> "Line | None":
        """Only a line with a `>` of its own, though Markdown would let the next one run on in the same quotation."""
        found = _QUOTED.match(self.text)
        return Line(self.number, found[1]) if found else None

    @property
    def as_note(self) -> "Line":
        return Line(self.number, self.text.removeprefix("\\"))

    @property
    def as_only_a_note(self) -> "Line":
        return Line(self.number, f"\\{self.as_note.text}") if self.text else self


class Problems:
    def __init__(self) -> None:
        self._found: dict[FileProblem, None] = {}
        self.blocking: FileProblem | None = None
        """The first that was found."""

    def __len__(self) -> int:
        return len(self._found)

    def add(self, line: int, kind: ProblemKind, value: str = "") -> None:
        problem = FileProblem(line, kind, tidy(value[:400])[:120], blocks=kind in BLOCKING)
        self._found[problem] = None
        self.blocking = self.blocking or (problem if problem.blocks else None)

    def listed(self) -> list[FileProblem]:
        """Those that block come first."""
        return sorted(self._found, key=lambda problem: (not problem.blocks, problem.line))[:MAX_PROBLEMS]


def split_lines(text: str, first: int = 1) -> list[Line]:
    lines = re.split(r"\r\n|\r|\n", _INVISIBLE.sub("", text))
    return [Line(number, line.rstrip()) for number, line in enumerate(lines, first)]


def cells_of(line: Line) -> list[str] | None:
    """None unless it is a table's row, with bars as in Markdown or with tabs as from a word processor."""
    text = line.text.strip(" ")
    if not line.bare or not (text.startswith("|") or "\t" in text.strip()):
        return None
    cells = re.split(r"(?<!\\)\|", text.removeprefix("|").removesuffix("|")) if text[0] == "|" else text.split("\t")
    return [unmarked(cell) for cell in cells]


def is_rule(line: Line) -> bool:
    """The line under a table's head."""
    return "-" in line.text and not line.text.strip("|:- ")


def joined(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def unmarked(text: str) -> str:
    return tidy(_EMPHASIS.sub(lambda found: found[1] or "", text))


def items(text: str) -> list[str]:
    """The things in a list, still escaped. A decimal comma parts nothing, and nor does one in brackets."""
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def unescaped(text: str) -> str:
    return tidy(re.sub(r"\\(.)", r"\1", text))


def escaped(name: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", tidy(name))


def escaped_sentence(text: str) -> str:
    """For what is never taken as a list, and so reads better with its commas as they are."""
    return re.sub(r"[\\*_`#{\[<^|]|%(?=%)|:(?=:)|[.:]$", r"\\\g<0>", tidy(text))
