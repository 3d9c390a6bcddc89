"""Users' Markdown, as a tree of our own elements. HTML, links and all else that has no element here stays text."""

import re
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec import UNSET

from recamara.rules.model.casebook import Prose
from recamara.rules.text.merging import merge_within
from recamara_protocol.base import snake_case
from recamara_protocol.cases import Element, ElementKind
from recamara_protocol.commands import WriteCase, WriteClue, WritePlace
from recamara_protocol.errors import invalid
from recamara_protocol.pictures import picture_ids
from recamara_protocol.schema.limits import field_limits

MAX_DEPTH = 16
MAX_ELEMENTS = 3_000

PICTURE = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|\n]{1,300})(?:\|[^\[\]\n]{0,100})?\]\]"
    r"|!\[(?P<shows>[^\[\]\n]{0,300})\]\((?P<address>(?:[^()\n]|\([^()\n]{0,50}\)){1,500})\)"
)
"""Obsidian's way of showing a picture, and Markdown's own."""
_REMOTE = re.compile(r"\s*<?(?:https?:|ftp:|data:|javascript:|//)", re.IGNORECASE)
_FOUNDRY_MARKUP = re.compile(r"\[\[[^\n]{0,300}?\]\]|@\w{1,30}\[[^\]\n]{0,300}\]")
_MARKUP = re.compile(r"[\\`*_~&\[]|^[ \t]*(?:[#>+-]|[0-9]+[.)])", re.MULTILINE)

_HOLDERS: dict[str, ElementKind] = {
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "blockquote_open": "quote",
    "bullet_list_open": "bullets",
    "ordered_list_open": "numbers",
    "list_item_open": "item",
    "strong_open": "strong",
    "em_open": "emphasis",
    "s_open": "struck",
    "table_open": "table",
    "tr_open": "row",
    "th_open": "cell",
    "td_open": "cell",
}
_LEAVES: dict[str, ElementKind] = {
    "hr": "rule",
    "fence": "typed",
    "code_inline": "code",
    "softbreak": "break",
    "hardbreak": "break",
    "text": "text",
}


def read_prose(markdown: str, field: str, parser: MarkdownIt | None = None) -> Prose:
    markdown = markdown.replace("\r\n", "\n").replace("\r", "\n").strip()
    root: list[Element] = []
    holders, pictures, count = [root], [], 0
    for token in _flattened((parser or PLAIN_PARSER).parse(markdown)):
        if token.nesting < 0:
            holders.pop()
        elif element := _element(token):
            holders[-1].append(element)
            count += 1
            if token.nesting > 0:
                holders.append(element.children)
            if element.picture:
                pictures.append(element.picture)
        if len(holders) > MAX_DEPTH or count > MAX_ELEMENTS:
            raise invalid(field, "too_large", f"a text has at most {MAX_ELEMENTS} elements, {MAX_DEPTH} deep")
    return Prose(markdown, root, list(dict.fromkeys(pictures)))


def plain_text(elements: Iterable[Element]) -> str:
    """The words alone, for the log, for searching and for programs that know no formatting."""
    return re.sub(r"\n{3,}", "\n\n", "".join(map(_plain, elements))).strip()


def as_markdown(text: str) -> str:
    """Markdown that shows a plain text as it is."""
    return _MARKUP.sub(lambda markup: f"{markup[0][:-1]}\\{markup[0][-1]}", text)


def is_remote(picture: re.Match[str]) -> bool:
    return bool(_REMOTE.match(picture["address"] or ""))


def _plain(element: Element) -> str:
    inside = "".join(map(_plain, element.children))
    match element.kind:
        case "break":
            return "\n"
        case "paragraph" | "heading" | "typed":
            return f"{(element.text or inside).strip()}\n\n"
        case "bullets" | "numbers":
            marks = [
                f"{element.start + n}." if element.kind == "numbers" else "•" for n in range(len(element.children))
            ]
            items = [f"{mark} {plain_text([item])}\n" for mark, item in zip(marks, element.children, strict=True)]
            return f"{''.join(items)}\n"
    return element.text or inside


def _flattened(blocks: list[Token]) -> Iterator[Token]:
    for block in blocks:
        if block.tag not in ("thead", "tbody"):
            yield from (block.children or []) if block.type == "inline" else [block]


def _element(token: Token) -> Element | None:
    if token.type in _HOLDERS:
        return Element(_HOLDERS[token.type], start=int(token.attrs.get("start", 1)), aloud=token.meta.get("aloud", ""))
    if token.type == "link":
        return Element("link", token.content, name=token.info)
    if token.type == "picture":
        return Element("picture", token.content, picture=token.info)
    return Element(_LEAVES[token.type], token.content) if token.content or token.type != "text" else None


def _picture(state: StateInline, silent: bool) -> bool:
    """A picture that the table lacks is left out, since the name of its file may give something away."""
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    address = (found["address"] or "").strip()
    if picture_ids(address) == {address}:
        token = state.push("picture", "", 0)
        token.content, token.info = found["shows"].strip(), address
    elif is_remote(found) or picture_ids(address):
        state.pending += found[0]
    state.pos = found.end()
    return True


def _foundry_markup(state: StateInline, silent: bool) -> bool:
    """Kept as typed, so that the stars of `[[/r 2*3*4]]` are not taken for emphasis."""
    found = _FOUNDRY_MARKUP.match(state.src, state.pos, state.posMax)
    if found:
        state.pending += found[0]
        state.pos = found.end()
    return bool(found)


def new_parser() -> MarkdownIt:
    # The parser silently drops what is nested beyond its own limit, so ours must be reached first.
    parser = MarkdownIt("zero", {"maxNesting": MAX_DEPTH + 1})
    parser.enable(["heading", "blockquote", "list", "hr", "fence"])
    parser.enable(["newline", "escape", "entity", "backticks", "emphasis", "strikethrough"])
    parser.inline.ruler.push("picture", _picture)
    parser.inline.ruler.push("foundry_markup", _foundry_markup)
    return parser


PLAIN_PARSER = new_parser()


def merged_markdown(command: WriteCase | WritePlace | WriteClue, field: str, current: Prose) -> str:
    """What the command's `field` makes of `current`. A text that its `base` lacks is replaced whole."""
    new: str = getattr(command, field)
    base = getattr(command.base, field, UNSET)
    if base is UNSET:
        return new
    most = field_limits()[f"{snake_case(type(command).__name__)}.{field}"].max_length
    return merge_within(most, field, str(base), current.markdown, new)
