"""What was copied from Word, Google Docs or a web page, as Markdown."""

import re

from recamara_protocol.errors import invalid

MAX_TAGS = 60_000
MAX_DEPTH = 100
MAX_NUMBERED = 500
"""In one list, since each item finds its number by counting those before it."""

_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*)")
_EMPTY = {"br", "hr", "img", "col", "meta", "link", "input", "wbr"}
_SPAN = re.compile(r"\b(?:col|row)span(?=\s*=)", re.IGNORECASE)


def markdown_of(html: str, field: str) -> str:
    # It takes a tenth of a second to import, which only a paste should pay.
    from markdownify import markdownify

    _require_modest(html, field)
    # A cell that spans a thousand columns would be written out as so many.
    html = _SPAN.sub("span", html)
    return markdownify(html, heading_style="atx", bullets="-", table_infer_header=True).replace("\xa0", " ")


def _require_modest(html: str, field: str) -> None:
    """An element counts as open until its own tag closes it, so the depth is never less than a parser's."""
    unclosed: list[str] = []
    children = [0]
    for count, tag in enumerate(_TAG.finditer(html)):
        name = tag[2].lower()
        if tag[1] and name in unclosed:
            depth = len(unclosed) - 1 - unclosed[::-1].index(name)
            del unclosed[depth:], children[depth + 1 :]
        elif not tag[1]:
            children[-1] += unclosed[-1:] == ["ol"]
            if name not in _EMPTY:
                unclosed.append(name)
                children.append(0)
        if count >= MAX_TAGS or len(unclosed) > MAX_DEPTH or max(children) > MAX_NUMBERED:
            limits = f"{MAX_TAGS} tags, {MAX_DEPTH} deep, and {MAX_NUMBERED} items in a numbered list"
            raise invalid(field, "too_large", f"rich text has at most {limits}")
