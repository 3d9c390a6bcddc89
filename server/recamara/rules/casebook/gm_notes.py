"""The GM's notes: the same Markdown as a clue's text, with links, tables, plain HTML and lines to read aloud."""

import re
from bisect import bisect_right
from itertools import accumulate

from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from recamara.rules.casebook.aside_syntax import enclosures
from recamara.rules.casebook.asides import Aside, part, with_asides
from recamara.rules.casebook.links import HTML_LINK, LINK, MARKDOWN_LINK
from recamara.rules.casebook.prose import PLAIN_PARSER, new_parser, plain_text, read_prose
from recamara.rules.model.casebook import Prose
from recamara.rules.model.character import unknown_character
from recamara.rules.model.state import State
from recamara.rules.text.names import tidy
from recamara_protocol.cases import MAX_NOTES, Element
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.queries import PersonNotes, PersonNotesResult

MAX_CELLS = 600
"""In all the tables of one text. A table that would pass it stays as it was typed."""

_ROW = re.compile(r"^\|.*", re.MULTILINE)
_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "s": "s", "del": "s"}
# A backtick could open code that runs past the closing tag.
_PLAIN_HTML = re.compile(
    rf"<br ?/?>\n?|<(?P<tag>{'|'.join(_STYLES)})>(?P<inside>[^`\n]{{1,300}}?)</(?P=tag)>", re.IGNORECASE | re.ASCII
)


def read_notes(markdown: str, field: str = "gm_notes") -> Prose:
    return read_prose(markdown, field, _PARSER)


def noted(notes: Prose, asides: list[Aside]) -> Prose:
    markdown = with_asides(notes.markdown, asides)
    if markdown == notes.markdown:
        return notes
    if len(markdown) > MAX_NOTES:
        raise invalid("gm_notes", "too_large", f"with the asides, the notes would pass {MAX_NOTES} characters")
    return read_notes(markdown)


def person_notes(state: State, query: PersonNotes) -> PersonNotesResult:
    """A sheet keeps its notes as plain text, so one with too much formatting has none."""
    formatted: dict[str, list[Element]] = {}
    for character_id in query.characters:
        if character_id not in state.characters:
            raise unknown_character(character_id)
        text = state.characters[character_id].gm_notes
        try:
            formatted[character_id] = read_notes(text).elements
        except Refusal:
            formatted[character_id] = [Element("typed", text)]
    return PersonNotesResult(formatted)


def _link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None or not (name := tidy(found["name"])):
        return False
    token = state.push("link", "", 0)
    token.content, token.info = tidy(found["shown"] or "") or name.removeprefix("#"), name
    state.pos = found.end()
    return True


def _link_by_address(state: StateInline, silent: bool) -> bool:
    in_html = state.src[state.pos] == "<"
    found = (HTML_LINK if in_html else MARKDOWN_LINK).match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    words = "".join(each.content for each in PLAIN_PARSER.parseInline(found["shown"])[0].children or ())
    token = state.push("link", "", 0)
    token.info = found["name"].replace("&amp;", "&")
    token.content = tidy(words) or token.info
    state.pos = found.end()
    return True


def _plain_html(state: StateInline, silent: bool) -> bool:
    """Only tags that Markdown has a mark for, and with no attributes. Any other may be an aside, and stays as typed."""
    found = _PLAIN_HTML.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if found["tag"]:
        style, end = _STYLES[found["tag"].lower()], state.posMax
        state.pos, state.posMax = found.span("inside")
        state.push(f"{style}_open", style, 1)
        state.md.inline.tokenize(state)
        state.push(f"{style}_close", style, -1)
        state.posMax = end
    else:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Measured before it is built, since short rows are filled out with cells, and long ones would lose theirs."""
    if start < state.env.get("no_table_before", 0) or not table(state, start, end, True):
        return False
    rows = [_width(state, start)]
    for line in range(start + 2, end):
        if state.isEmpty(line):
            break
        rows.append(_width(state, line))
    cells = state.env.get("cells", 0) + rows[0] * len(rows)
    if cells > MAX_CELLS or max(rows) > rows[0]:
        state.env["no_table_before"] = start + len(rows)
        return False
    if not silent:
        state.env["cells"] = cells
    return table(state, start, end, silent)


def _width(state: StateBlock, line: int) -> int:
    cells = escapedSplit(state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip())
    return len(cells) - (cells[0] == "") - (cells[-1] == "")


def _keep_links_in_one_cell(state: StateCore) -> None:
    def escaped(link: re.Match[str]) -> str:
        return link[0] if link["shown"] is None else f"[[{link['name']}\\|{link['shown']}]]"

    state.src = _ROW.sub(lambda row: LINK.sub(escaped, row[0]), state.src)


def _mark_what_is_read_aloud(state: StateCore) -> None:
    """Each outermost quotation, by the rules of a clue's text: only lines with their own `>`, and never an aside."""
    lines = state.src.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    edges = [edge for cut in enclosures(state.src) for edge in (cut.start, cut.end)]
    for token in state.tokens:
        if token.type == "blockquote_open" and token.level == 0 and token.map:
            first, last = token.map
            if bisect_right(edges, starts[first]) % 2 == 0:
                shown = part("\n".join(lines[first:last])).shown.split("\n")
                quoted = "\n".join(line for line in shown if line.lstrip().startswith(">"))
                token.meta["aloud"] = plain_text(read_prose(quoted, "gm_notes").elements)


_PARSER = new_parser()
_PARSER.block.ruler.at("table", _table, {"alt": ["paragraph"]})
_PARSER.enable("table")
_PARSER.inline.ruler.before("foundry_markup", "link_by_name", _link)
_PARSER.inline.ruler.push("link_by_address", _link_by_address)
_PARSER.inline.ruler.push("plain_html", _plain_html)
_PARSER.core.ruler.before("block", "links_in_cells", _keep_links_in_one_cell)
_PARSER.core.ruler.push("read_aloud", _mark_what_is_read_aloud)
