"""Where the asides are in a text, as Obsidian, Foundry, HTML and other editors write them.

Each finder goes through the text once. A backslash takes away a mark's meaning. Code does not, since a stray backtick
would then give a secret away.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recamara_protocol.pictures import picture_ids


class Cut(NamedTuple):
    """A stretch of text, and what a reader is `shown` in its place. If it is `only_marks`, it holds nothing to keep."""

    start: int
    end: int
    shown: str = ""
    only_marks: bool = False


MARGIN = re.compile(r"(?:[ \t>]|[-+*][ \t]|[0-9]{1,9}[.)][ \t])*+")
"""The marks of the quotations and lists that a line is in."""

_FOR_READERS = "(?:quote|cite|read|leer|handout)"
_FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE

_TAG = r"""
    <(?P<closes>/)?(?P<name>[a-z][\w-]*+)(?=[\s/>])
    (?P<attributes>(?:"[^"]*+"|'[^']*+'|\n[ \t>]*+(?=[\w-]++=|hidden)|[^<>"'\n])*+(?=>)|[^<>\n]*+)>
"""
_TAGS = re.compile(_TAG, _FLAGS)
_BLOCK_TAGS = {"br", "hr", "p", "div", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_CELL_TAGS = {"td", "th"}
_TEXT_TAGS = {"a", "abbr", "b", "big", "cite", "code", "em", "i", "mark", "q", "small", "span", "strong", "sub", "sup"}
_SHOWN_TAGS = {"center", "ol", "pre", "table", "tbody", "thead", "u", "ul"} | _BLOCK_TAGS | _CELL_TAGS | _TEXT_TAGS
_EMPTY_TAGS = {"br", "hr", "img", "input", "link", "meta"}
_HIDING_TAGS = {"aside", "details", "dialog", "script", "style", "template", "secret", "secreto", "spoiler", "gm", "dj"}
_HIDING_ATTRIBUTE = re.compile(r"hidden|(?:class|style)\s*=", re.IGNORECASE)
_HARMLESS_ATTRIBUTES = re.compile(r"""(?:[\s/]|(?:href|title|align|lang)=(?:"[^"]*"|'[^']*'|\S++))*+""", re.IGNORECASE)

_COMMENTS = {
    "obsidian": (r"%%++", r"(?P<again>(?<=\s)%%(?=\w))|%%(?:%(?!%))?"),
    "html": (r"<![-–—]", r"(?P<again><!--)|-->|[–—]>"),
    "data": (r"<!\[CDATA\[", r"\]\]>"),
    "instruction": (r"<\?(?=[a-z])", r"\?>"),
    "templater": (r"<%", r"%>"),
    "template": (r"\{\{", r"(?P<again>\{\{)|\}\}"),
    "remark": (r"\{>>", r"(?P<again>\{>>)|<<\}"),
    "deletion": (r"\{--", r"--\}"),
    "spoiler": (r"\[spoiler(?:=[^\[\]\n]*+)?\]", r"(?P<again>\[spoiler[=\]])|\[/spoiler\]"),
}
"""How each opens and closes. One that is opened `again` has to be closed again."""
_CLOSERS = {kind: re.compile(closer, re.IGNORECASE) for kind, (_, closer) in _COMMENTS.items()}
_FENCE = r"^[ \t>]*+(?P<fence>```++|~~~++|:::++)[ \t]*+(?P<kind>[^`~:\n]*+)$"
_FENCES = re.compile(_FENCE, re.MULTILINE)
_SHOWN_FENCE = re.compile(rf"(?:text|txt|plain|(?:ad-)?{_FOR_READERS})?\s*", re.IGNORECASE)
_OPENERS = "|".join(f"(?P<{kind}>{opener})" for kind, (opener, _) in _COMMENTS.items())
_ENCLOSURE = re.compile(rf"(?P<escape>\\.)|{_OPENERS}|{_FENCE}|{_TAG}|\n", _FLAGS)
"""It also stops at the end of each line, since no other thread runs during one search."""


def enclosures(text: str, *, in_a_file: bool = False) -> Iterator[Cut]:
    """Comments and hidden elements. They cross lines, quotations and headings, and if left open they take the rest.

    None begins on a line of a file that starts with a backslash.
    """
    last_closed = {tag["name"].lower(): tag.start() for tag in _TAGS.finditer(text) if tag["closes"]}
    position = 0
    while found := _ENCLOSURE.search(text, position):
        start, position = found.span()
        if found["fence"] and not _SHOWN_FENCE.fullmatch(found["kind"]):
            start, position = found.start("fence"), _end_of_fence(found)
        elif found["name"] and _hides(found, closed=last_closed.get(found["name"].lower(), 0) > start):
            position = _end_of_element(found)
        elif found.lastgroup in _CLOSERS:
            closers = _CLOSERS[found.lastgroup].finditer(text, position)
            position = _balanced(((mark, bool(mark.lastgroup)) for mark in closers), len(text))
        else:
            if in_a_file and found["escape"] and text[start - 1 : start] in ("", "\n"):
                position = _end_of_line(text, start)
            continue
        yield Cut(start, position)


def _hides(tag: re.Match[str], *, closed: bool) -> bool:
    """What is in an element is shown only if we know that it is. `<illegible>`, which nothing closes, is no element."""
    name, attributes = tag["name"].lower(), tag["attributes"]
    if tag["closes"] or name in _EMPTY_TAGS or (name in _SHOWN_TAGS and _HARMLESS_ATTRIBUTES.fullmatch(attributes)):
        return False
    return closed or name in _HIDING_TAGS or bool(_HIDING_ATTRIBUTE.search(attributes))


def _end_of_element(opening: re.Match[str]) -> int:
    tags = _TAGS.finditer(opening.string, opening.end())
    marks = ((tag, not tag["closes"]) for tag in tags if tag["name"].lower() == opening["name"].lower())
    return _balanced(marks, len(opening.string))


def _end_of_fence(opening: re.Match[str]) -> int:
    fences = _FENCES.finditer(opening.string, opening.end())
    marks = ((each, bool(each["kind"])) for each in fences if each["fence"].startswith(opening["fence"]))
    return _balanced(marks, len(opening.string))


def _balanced(marks: Iterator[tuple[re.Match[str], bool]], otherwise: int) -> int:
    """The end of the mark that closes what is open. Each comes with whether it opens another."""
    depth = 1
    for mark, opens in marks:
        depth += 1 if opens else -1
        if not depth:
            return mark.end()
    return otherwise


_CALLOUT = re.compile(r"(?<!\\)\[ ?!(?![!?]*+\])(?P<kind>[^\[\]\n|]++)(?P<more>\|[^\[\]\n]*+)?(?:\][+-]?|$)")
_READERS_KIND = re.compile(rf"\s*{_FOR_READERS}\s*", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\^[^\[\]\n]++\]:|(?:!!!|\?\?\?\+?)[ ][a-z][^\n]*+(?=\n[>\n ]*?(?:[ ]{4}|\t))")
"""Or an admonition of MkDocs, which goes on in the same way."""
_ONE_LINE = re.compile(
    r"""
    \*?\[[^\[\]\n]++\]:[ \t]*+(?:\n[ \t>]*+)?       # a reference's definition, and its title
        (?:(?:[\#<(]|\S*?[/\\]|\S+?\.\w)[^\n]*+|\S++(?:[ \t]++["'(][^\n]*+)?)[ \t]*+$(?:\n[ \t>]*+["'(][^\n]*+)?
    |[\w*][\w *-]{0,60}+::(?!:)[^\n]*+              # a field of Dataview
    """,
    _FLAGS,
)
_FRONT_MATTER = re.compile(r"[\s>]*?(---\n[ >]*+[a-z_-]++:.*?(?:\n[ >]*+---$|\Z))", re.DOTALL | re.MULTILINE)
_LINE = re.compile(rf"^(?P<margin>{MARGIN.pattern})(?P<words>.*)", re.MULTILINE)


def blocks(text: str) -> Iterator[Cut]:
    """Callouts, footnotes, definitions and fields, which take whole lines."""
    position = 0
    if front := _FRONT_MATTER.match(text):
        yield Cut(front.start(1), position := front.end())
    while position < len(text) and (line := _LINE.search(text, position)):
        start, position = line.start("words"), line.end() + 1
        if callout := gms_callout(line["words"]):
            cut = Cut(start + callout.start(), _end_of_callout(line))
        elif _FOOTNOTE.match(text, start):
            cut = Cut(start, _end_of_footnote(line))
        elif found := _ONE_LINE.match(text, start):
            cut = Cut(*found.span())
        else:
            heads = _CALLOUT.finditer(text, start, line.end())
            yield from (Cut(*head.span(), only_marks=not head["more"]) for head in heads)
            continue
        yield cut
        position = cut.end + 1


def gms_callout(line: str) -> re.Match[str] | None:
    return next((head for head in _CALLOUT.finditer(line) if not _READERS_KIND.fullmatch(head["kind"])), None)


def _end_of_callout(head: re.Match[str]) -> int:
    """It takes its quotation, and the lines that run on from it. With no `>`, nothing shows where it ends."""
    depth, last = head["margin"].count(">"), head
    for line in _LINE.finditer(head.string, head.end()):
        if line["margin"].count(">") < depth and not line["words"].strip():
            break
        last = line
    return last.end()


def _end_of_footnote(head: re.Match[str]) -> int:
    """It takes the lines that run on from it, and the indented paragraphs after them."""
    last, after_blank = head, False
    for line in _LINE.finditer(head.string, head.end()):
        if line["words"].strip():
            if after_blank and "  " not in line["margin"].expandtabs():
                break
            last = line
        after_blank = not line["words"].strip()
    return last.end()


_INLINE = re.compile(
    rf"""
    (?P<escape>\\.)
    |(?P<roll>\[\[(?:/r(?:oll)?[ ])?[0-9d][0-9d+*/() -]*+\]\])
    |(?P<wiki>!?\[\[(?P<target>(?:[^\]\n]|\](?!\]))*+)(?:\]\](?:\{{(?P<label>[^{{}}\n]*+)\}})?|(?P<left_open>)))
    |(?P<foundry>[@&][a-z]{{1,30}}+\[)
    |(?P<note>\^\[|\[(?=\^)|[\[(](?=[^\[\]()\n:]++::))
    |(?P<link>!?\[(?!\[))
    |\{{(?:\+\+|==)(?P<marked>[^{{}}]*?)(?:\+\+|==)\}}
    |\{{~~[^{{}}~]*+~>(?P<new>[^{{}}~]*+)~~\}}
    |(?P<withheld>
        \{{~~(?s:.*?)(?:~~\}}|\Z)
        |\|\|(?:[^|\n]|\|(?!\|)|\n(?![ \t>]*+$))++\|\| | (?<![^\s>])\|\|\w(?:.|\n(?![ \t>]*+$))*+    # spoilers
        |>!(?!\[)(?:[^!\n]|!(?!<)|\n(?![ \t>]*+$))*+(?:!<)? | ^!(?!\[).*!<
        |(?<![\w&/\#])\#(?![\d/-]++[a-zºª]?(?![\w/-]))[\w/-]++                # a tag, but not #3 or #12-B
        |(?<![\w^])\^[a-z0-9-]++(?=[ \t]*+$)                                # a block's id
        |(?<![\w*-])[\w*-]++::(?!:).*+                                      # a field of Dataview
        |<!doctype[^<>]*+>
    )
    |{_TAG}
    """,
    _FLAGS,
)
_BRACKET = re.compile(r"\\.|[\[\](){}]")
_OPENING = {"]": "[", ")": "(", "}": "{"}
_FILE_NAME = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|bmp|svg)\b", re.IGNORECASE)


def inlines(text: str) -> Iterator[Cut]:
    """What a line has within it: the targets of links, notes, tags, spoilers and the marks of HTML."""
    ends, position = _bracket_ends(text), 0
    while found := _INLINE.search(text, position):
        cut = _inline(found, ends)
        position = cut.end if cut else found.end()
        if cut:
            yield cut


def _inline(found: re.Match[str], ends: dict[int, int]) -> Cut | None:
    text, (start, end) = found.string, found.span()
    match found.lastgroup:
        case "wiki":
            return _wiki_link(found)
        case "link":
            return _link(text, start, end - 1, ends)
        case "foundry":
            end = ends.get(end - 1) or _end_of_line(text, end)
            label_end = ends.get(end) if text.startswith("{", end) else None
            return Cut(start, label_end, text[end + 1 : label_end - 1]) if label_end else Cut(start, end)
        case "note":
            return Cut(start, ends.get(end - 1, len(text)))
        case "marked":
            return Cut(start, end, found["marked"], only_marks=True)
        case "new":
            return Cut(start, end, found["new"])
        case "withheld":
            return Cut(start, end)
        case "attributes":
            name = found["name"].lower()
            gap = "\n" if name in _BLOCK_TAGS else " " if name in _CELL_TAGS else ""
            return Cut(start, end, gap, only_marks=name in _SHOWN_TAGS and not found["attributes"].strip(" /"))
    return None


def _wiki_link(link: re.Match[str]) -> Cut:
    """With no other words given, a reader is shown the note's name, less its folders and the heading in it."""
    target = link["target"]
    if link["left_open"] is not None or link[0].startswith(("!", "[[/")) or link["label"]:
        return Cut(*link.span(), link["label"] or "")
    if "|" in target:
        return Cut(*link.span(), target.rpartition("|")[2].strip())
    name = re.split(r"[#^]", target)[0].rpartition("/")[2].removesuffix(".md")
    shown = "" if _FILE_NAME.search(name) else name
    return Cut(*link.span(), shown.strip(), only_marks=shown == target)


def _link(text: str, start: int, bracket: int, ends: dict[int, int]) -> Cut | None:
    """A link or a picture, if a target follows the brackets. `[sic]` has none."""
    middle = ends.get(bracket)
    if middle is None or not text.startswith(("(", "[", "{.", "{:"), middle) or text.startswith(("[^", "[["), middle):
        return None
    words, end = text[bracket + 1 : middle - 1], _end_of_target(text, middle, ends)
    if start == bracket:
        return Cut(start, end, "" if text[middle] == "{" else words)
    address = text[middle + 1 : end - 1].strip().partition(" ")[0]
    if text[middle] != "(" or picture_ids(address) != {address}:
        return Cut(start, end)
    description = "" if "[" in words or _FILE_NAME.search(words) else words.partition("|")[0]
    shown = f"![{description}]({address})"
    return None if shown == text[start:end] else Cut(start, end, shown)


_TITLED_TARGET = re.compile(r"""\((?:<[^<>\n]*+>|[^\s()]*+)(?:\s++(?:"[^"]*+"|'[^']*+'))?\s*+\)""")


def _end_of_target(text: str, start: int, ends: dict[int, int]) -> int:
    """A title may have a bracket that closes nothing."""
    titled = _TITLED_TARGET.match(text, start)
    return titled.end() if titled else ends.get(start) or _end_of_line(text, start)


def _bracket_ends(text: str) -> dict[int, int]:
    """For the place of each opening bracket that is closed, the place after its partner."""
    ends: dict[int, int] = {}
    waiting: dict[str, list[int]] = {opening: [] for opening in _OPENING.values()}
    for mark in _BRACKET.finditer(text):
        if mark[0] in waiting:
            waiting[mark[0]].append(mark.start())
        elif mark[0] in _OPENING and (opened := waiting[_OPENING[mark[0]]]):
            ends[opened.pop()] = mark.end()
    return ends


def _end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end
