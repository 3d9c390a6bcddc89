"""An actor's values as people leave them: Foundry checks none, so any may be missing or of any type."""

import html
import re
import unicodedata
from typing import Any

from recamara.rules.names import fold

NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9}(?:[.,][0-9]{1,9})?) ?(?:%|m|metros?|metres?|meters?)?", re.IGNORECASE)
THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
LINE_END = re.compile(r"<(?:br|hr|/p|/div|/li|/tr|/h[1-6])\b[^<>]*>", re.IGNORECASE)
CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
TAG = re.compile(r"<[a-z/!][^<>]*>", re.IGNORECASE)
# html.unescape raises on a reference with thousands of digits.
ABSURD_REFERENCE = re.compile(r"&#[0-9]{10,};?")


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


def text(value: object) -> str:
    """A name or a formula on one line, or nothing for a value that is neither text nor a number."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return " ".join(unicodedata.normalize("NFC", str(value)).split())


def number(value: object) -> float | None:
    """Takes "2,5", "62 %" and "15 m", but not "1.500", which is two different numbers in Spanish and English."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    match = NUMBER.fullmatch(unicodedata.normalize("NFKC", text(value)).replace("−", "-"))
    if not match or THOUSANDS_OR_DECIMALS.fullmatch(match[2]):
        return None
    return float(match[1] + match[2].replace(",", "."))


def is_on(value: object) -> bool:
    return value is True or fold(text(value)) in {"true", "1", "yes", "si", "verdadero"}


def plain_text(markup: object) -> str:
    """The words of an HTML field, a line for each paragraph."""
    if not isinstance(markup, str):
        return text(markup)
    stripped = TAG.sub("", CELL_END.sub(" ", LINE_END.sub("\n", markup)))
    lines = html.unescape(ABSURD_REFERENCE.sub("", stripped)).splitlines()
    return "\n".join(filter(None, map(text, lines)))
