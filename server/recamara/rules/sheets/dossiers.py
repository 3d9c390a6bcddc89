"""The sections of a sheet that no roll reads: who a character is, and what they have.

Each is one struct, or None while it is empty, so that play passes it on without looking inside.
"""

from typing import Any, TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from recamara.rules.text.names import fold, tidy
from recamara_protocol.errors import invalid
from recamara_protocol.sheets import Belongings, Dossier

Section = TypeVar("Section", Dossier, Belongings)

EMPTY: dict[str, Dossier | Belongings] = {"dossier": Dossier(), "belongings": Belongings()}
"""Each section with nothing in it, by its field on the sheet."""


def read(typed: Section | UnsetType | None, kept: Section | None, field: str) -> Section | None:
    if typed is UNSET or typed is kept:
        return kept
    if typed is None:
        return None
    section = type(typed)(**{part: _tidied(value, f"{field}.{part}") for part, value in asdict(typed).items()})
    return None if section == EMPTY[field] else section


def _tidied(value: Any, field: str) -> Any:
    match value:
        case str():
            return value.replace("\ufeff", "").replace("\r\n", "\n").strip()
        case list():
            return [tidy(thing) for thing in value if tidy(thing)]
        case dict():
            return _counters(value, field)
    return value


def _counters(typed: dict[str, int], field: str) -> dict[str, int]:
    names: set[str] = set()
    for name in typed:
        if not fold(name):
            raise invalid(field, "blank", "each needs a name")
        if fold(name) in names:
            raise invalid(field, "duplicate", f"{name!r} is there twice", name)
        names.add(fold(name))
    return {tidy(name): number for name, number in typed.items()}
