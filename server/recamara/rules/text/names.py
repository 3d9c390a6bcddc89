"""Names as people type them: in either language, in any case, with or without accents and stray spaces."""

import re
import unicodedata
from collections.abc import Collection, Container, Mapping
from functools import lru_cache
from itertools import count

_NOT_PUNCTUATION = "\u02d7\u2043\u2053\u207b\u208b\u2212\u2796"
"""The minus signs and dashes that Unicode files outside its dash punctuation."""


def tidy(text: str) -> str:
    """The text as typed, less its stray spaces."""
    return " ".join(text.replace("\ufeff", "").split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name once case, accents and spacing no longer count."""
    # A letter at a time: normalising a whole text puts its accents in order, which takes quadratic time.
    bare = text.lower() if text.isascii() else "".join(map(_bare, text.casefold()))
    return " ".join(bare.replace("_", " ").replace("-", " ").split())


@lru_cache(maxsize=4096)
def _bare(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def slug(text: str) -> str:
    """An id made from a name, or "" if it has no letters or digits."""
    return "-".join(words(text))[:100]


def public_weapon_id(name: str) -> str:
    """For players, of a weapon of the GM's. Its own id may spell an earlier name, or be shared with a copy's weapon."""
    return slug(name) or "weapon"


def unused(wanted: str, taken: Container[str]) -> str:
    """`wanted`, numbered if it is taken."""
    if wanted not in taken:
        return wanted
    return next(numbered for n in count(2) if (numbered := f"{wanted[:120]}-{n}") not in taken)


class Glossary:
    """Things that have a name in both languages. An id, with spaces for its underscores, is the English one."""

    def __init__(self, spanish: Mapping[str, str]) -> None:
        self.spanish = spanish
        self._ids = {fold(name): listed for listed, translation in spanish.items() for name in (listed, translation)}

    def key(self, name: str) -> str:
        """The id of what is listed, and the folded name of anything else."""
        folded = fold(name)
        return self._ids.get(folded, folded)

    def find(self, name: str, among: Collection[str]) -> str | None:
        """How a sheet spells what was typed as `name`."""
        if name in among:
            return name
        key = self.key(name)
        return next((written for written in among if self.key(written) == key), None)

    def names(self, listed: str) -> dict[str, str]:
        """By language."""
        return {"en": listed.replace("_", " ").title(), "es": self.spanish[listed]}


def plain_dashes(text: str) -> str:
    if text.isascii():
        return text
    return "".join("-" if sign in _NOT_PUNCTUATION or unicodedata.category(sign) == "Pd" else sign for sign in text)
