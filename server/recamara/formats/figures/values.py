"""An actor's values as people leave them: Foundry checks none, so any may be missing or of any type."""

import html
import re
import unicodedata
from typing import Any

from msgspec import Meta

from recamara.rules.text.figures import METRES_IN, read_figure
from recamara.rules.text.names import fold
from recamara_protocol.base import Name

# Normalising takes quadratic time on a heap of accents, so it is given one letter and a few marks at a time.
ACCENTED = re.compile(r".[^\w\s\x00-\u02ff]{1,30}")
UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")
LINE_END = re.compile(r"<(?:br|hr|/p|/div|/li|/tr|/h[1-6])\b[^<>]*>", re.IGNORECASE)
CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
TAG = re.compile(r"<[a-z/!][^<>]*>", re.IGNORECASE)
# html.unescape raises on a reference with thousands of digits.
ABSURD_REFERENCE = re.compile(r"&#[0-9]{10,};?")

MAX_TEXT = 20_000
"""More than any field of a sheet holds, so the rest of a longer text need not be read."""


def fields(node: object) -> dict[str, Any]:
    return node if isinstance(node, dict) else {}


def at(node: object, *path: str) -> object:
    for key in path:
        node = fields(node).get(key)
    return node


def system_of(document: object) -> dict[str, Any]:
    """Foundry called it `data` until v10."""
    return fields(at(document, "system")) or fields(at(document, "data"))


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def text(value: object, read_up_to: int = MAX_TEXT) -> str:
    """A name or a formula on one line, or nothing for a value that is neither text nor a number."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    line = " ".join(UNPRINTABLE.sub("", str(value)[:read_up_to]).split())
    return ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), line)


def max_length(limited: Any) -> int:
    limits: Meta = limited.__metadata__[0]
    return limits.max_length or 0


def short(value: object) -> str:
    limit = max_length(Name)
    return text(value, 5 * limit)[:limit].rstrip()


def number(value: object) -> float | None:
    """Takes "2,5", "62 %" and "15 m"."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    figure = read_figure(text(value))
    return figure[0] if figure and (figure[1] in ("", "%") or METRES_IN.get(figure[1]) == 1) else None


def is_on(value: object) -> bool:
    return value is True or fold(text(value)) in {"true", "1", "yes", "si", "verdadero"}


def plain_text(markup: object) -> str:
    """The words of an HTML field, a line for each paragraph."""
    if not isinstance(markup, str):
        return text(markup)
    stripped = TAG.sub("", CELL_END.sub(" ", LINE_END.sub("\n", markup)))
    lines = html.unescape(ABSURD_REFERENCE.sub("", stripped.strip()[: 2 * MAX_TEXT])).splitlines()
    return "\n".join(filter(None, map(text, lines)))
