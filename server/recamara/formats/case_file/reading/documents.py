"""Whatever the GM brings, as one tree of headings: a text, a paste, or files in their folders."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from posixpath import splitext

from recamara.formats.case_file.reading.asides import with_comments_whole
from recamara.formats.case_file.reading.headings import FILE, UNMARKED, Heading, grow
from recamara.formats.case_file.reading.labels import SECTIONS
from recamara.formats.case_file.reading.lines import Line, Problems, escaped_sentence, split_lines, unmarked
from recamara.formats.case_file.reading.rich_text import markdown_of
from recamara.rules.text.names import fold, words
from recamara_protocol.cases import MAX_FILE_LENGTH, MAX_HEADINGS
from recamara_protocol.errors import invalid

MAX_LINES = 60_000
MAX_FOLDERS_DEEP = 10

UNDECODED = "\ufffd"
"""What a browser puts for each byte of a file that is not UTF-8."""
UNDECODED_ON_PURPOSE = "&#xFFFD;"
"""How an export writes that character, where someone has pasted it into the casebook."""
EXPORTED = "recamara: export"
"""The front matter of a file to which nothing applies that the GM has said of the case's own document."""

_PROPERTY = re.compile(r"([\w -]{1,50}):(?:\s+(.*))?")
_QUOTE = re.compile(r"^(?=[ \t]*>)", re.MULTILINE)
_LONGEST_FIRST_LINE = 80


class Documents:
    """The lines of several files are numbered as one text. `main` is the heading that looks like the case's own."""

    def __init__(self, text: str, texts: Mapping[str, str], problems: Problems, *, html: bool = False) -> None:
        if len(text) + sum(map(len, texts.values())) > MAX_FILE_LENGTH:
            raise invalid("texts", "too_large", f"a case has at most {MAX_FILE_LENGTH} characters")
        if texts and text:
            raise invalid("texts", "conflict", "give one text or several, and not both")
        self.root = Heading(Line(1, ""), FILE, "", kind="case")
        self.main: Heading | None = None
        self.is_export = False
        self._problems, self._starts, self._names = problems, [1], list[str]()
        if html:
            # Rich text is quoted for its looks, which says nothing of who may read it.
            text = _QUOTE.sub(r"\\", markdown_of(text, "text"))
        if len(texts) > 1:
            self._read_several(texts)
        else:
            name, text = next(iter(texts.items()), ("", text))
            self._read_one(text, _path(name)[-1], free=html)
        headings = [heading for heading, _ in self.root.walk()]
        if len(headings) > MAX_HEADINGS:
            problems.add(headings[MAX_HEADINGS].line.number, "too_many", str(MAX_HEADINGS))
            self.root.under, self.main = [], None

    def locate(self, line: int) -> tuple[int, str]:
        """The line in its own file, and the name of that if there are several."""
        if not (self._names and line):
            return line, ""
        index = min(bisect_right(self._starts, line), len(self._names)) - 1
        return line - self._starts[index] + 1, self._names[index]

    def _read_one(self, text: str, name: str, *, free: bool) -> None:
        lines, given = self._lines(text)
        grow(self.root, lines, free=free)
        titles = [each for each in self.root.under if each.level == 1]
        if titles and not (given and len(titles) > 1):
            self.main = titles[0]
        elif not given and (only := _only_heading(self.root)) and only.under and not _is_a_cast(only):
            self.main = only
        first = next(filter(fold, (unmarked(line.text[:1_000]).lstrip("#\\> ") for line in lines)), "")
        self.root.words = escaped_sentence(given or name or first[:_LONGEST_FIRST_LINE]) if first else ""

    def _read_several(self, texts: Mapping[str, str]) -> None:
        paths = {name: _path(name) for name in sorted(texts, key=_in_order)}
        shared = ""
        while all(len(path) > 1 for path in paths.values()) and len({path[0] for path in paths.values()}) == 1:
            shared = next(iter(paths.values()))[0]
            paths = {name: path[1:] for name, path in paths.items()}
        folders: dict[tuple[str, ...], Heading] = {(): self.root}
        read: dict[str, Heading] = {}
        for name, path in paths.items():
            start = self._starts[-1]
            self._names.append(name)
            *above, stem = path
            parent: tuple[str, ...] = ()
            for folder in above[:MAX_FOLDERS_DEEP]:
                if (inner := (*parent, folder)) not in folders:
                    folders[inner] = _named(folder, start)
                    folders[parent].under.append(folders[inner])
                parent = inner
            read[name] = self._file(texts[name], stem)
            folders[parent].under.append(read[name])
            # A file that is named as a folder beside it is that folder's heading.
            folders.setdefault((*parent, stem), read[name])
        by_length = [read[name] for name in sorted(read, key=lambda name: -len(texts[name]))]
        whole_cases = (each for each in by_length if any(_is_a_cast(under) for under in each.under))
        namesakes = (read[name] for name, path in paths.items() if fold(path[-1]) == fold(shared))
        self.main = next(namesakes, None) or next(whole_cases, None)
        self.root.words = escaped_sentence(shared) or by_length[0].words
        for each in by_length:
            for heading, _ in each.walk() if each is not self.main else ():
                heading.free = True

    def _file(self, text: str, name: str) -> Heading:
        """A file that is all under one heading goes by that."""
        start = self._starts[-1]
        lines, given = self._lines(text)
        file = _named(given or name, start)
        grow(file, lines, free=False)
        if (titled := _only_heading(file)) and (titled.level == 1 or _are_alike(titled.title, name)):
            file.line, file.words, file.lines, file.under = titled.line, titled.words, titled.lines, titled.under
        return file

    def _lines(self, text: str) -> tuple[list[Line], str]:
        """Without its front matter, and the title that is in that."""
        start = self._starts[-1]
        lines = split_lines(text, start)
        self._starts.append(start + len(lines))
        if lines[-1].number > MAX_LINES:
            self._problems.add(max(start, MAX_LINES + 1), "too_many", str(MAX_LINES))
            return [], ""
        if UNDECODED in text:
            self._problems.add(next(line.number for line in lines if UNDECODED in line.text), "not_text")
            return [], ""
        lines = [Line(line.number, line.text.replace(UNDECODED_ON_PURPOSE, UNDECODED)) for line in lines]
        front, lines = _parted_front_matter(lines)
        title, rest = "", list[Line]()
        for line in front:
            found = _PROPERTY.fullmatch(line.text)
            if line.text == EXPORTED:
                self.is_export = True
            elif found and found[2] and fold(found[1]) in ("title", "titulo") and not title:
                title = found[2].strip("\"'")
                rest.append(line)
            elif line.text:
                rest.append(line)
        if rest:
            self._problems.add(rest[0].number, "front_matter", " · ".join(line.text for line in rest))
        return with_comments_whole(lines, self._problems), title


def _parted_front_matter(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Two rules with a heading or prose between them are no front matter."""
    first = next((index for index, line in enumerate(lines) if line.text), 0)
    if lines[first].text == "---":
        for index in range(first + 1, len(lines)):
            text = lines[index].text
            if text in ("---", "..."):
                return lines[first + 1 : index], lines[index + 1 :]
            if text and not (_PROPERTY.fullmatch(text) or text.startswith((" ", "\t", "- ", "{"))):
                break
    return [], lines


def _only_heading(root: Heading) -> Heading | None:
    """The one that all of a text is under."""
    is_alone = len(root.under) == 1 and not any(line.text for line in root.lines)
    return root.under[0] if is_alone and root.under[0].level < UNMARKED else None


def _are_alike(title: str, name: str) -> bool:
    """A note on Doyle may begin with "## Figures", which is not its title."""
    return name.isdigit() or bool(set(words(title)) & set(words(name)))


def _named(name: str, line: int) -> Heading:
    return Heading(Line(line, f"## {name}"), FILE, escaped_sentence(name))


def _is_a_cast(heading: Heading) -> bool:
    return heading.level == 2 and bool(heading.under and SECTIONS.meaning(heading.shown_title))


def _path(name: str) -> list[str]:
    """Its folders, and its name without the ending."""
    return [part for part in re.split(r"[/\\]", splitext(name)[0]) if part] or [""]


def _in_order(name: str) -> list[str]:
    """Scene 2 comes before scene 10."""
    return [re.sub(r"[0-9]+", lambda number: number[0].zfill(9), fold(part)) for part in _path(name)]
