"""Talking to a terminal: in the user's language, and with other people's text kept as text."""

import locale
import os
import unicodedata
from typing import Literal, NoReturn

import click

Language = Literal["en", "es"]

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def language() -> Language:
    """`RECAMARA_LANG`, or else the system's. Windows calls its locales `es_ES` or `Spanish_Spain`."""
    settings = (os.environ.get(name) for name in ("RECAMARA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    name = name.strip().lower().replace("-", "_").replace(".", "_").split("_")[0]
    return "es" if name in ("es", "spanish", "español") else "en"


def tr(en: str, es: str) -> str:
    return es if language() == "es" else en


def plain(text: str) -> str:
    """Spell out whatever a terminal would obey rather than show: escapes, line breaks and changes of direction."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING else char
        for char in text
    )


def say(line: str = "", *, bold: bool = False) -> None:
    """Print one line, never wrapped, so that a link can be copied whole."""
    click.secho(plain(line), bold=bold or None)


def fail(line: str) -> NoReturn:
    click.secho(plain(line), fg="red", err=True)
    raise SystemExit(1)
