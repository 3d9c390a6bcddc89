"""Names as people type them: in either language, in any case, with or without accents and stray spaces."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import count

from recamara.rules.glossary import TALENTS, TRAITS


def tidy(text: str) -> str:
    """The text as typed, less its stray spaces."""
    return " ".join(text.replace("\ufeff", "").split())


def fold(text: str) -> str:
    """What is left of a name once case, accents and spacing no longer count."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(bare.replace("_", " ").replace("-", " ").split())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def slug(text: str) -> str:
    """An id made from a name, or "" if it has no letters or digits."""
    return "-".join(words(text))[:100]


def unused(wanted: str, taken: Container[str]) -> str:
    """`wanted`, numbered if it is taken."""
    if wanted not in taken:
        return wanted
    return next(numbered for n in count(2) if (numbered := f"{wanted[:120]}-{n}") not in taken)


def _ids_by_name(spanish: Mapping[str, str]) -> dict[str, str]:
    return {fold(name): listed for listed, translation in spanish.items() for name in (listed, translation)}


_TRAIT_IDS = _ids_by_name(TRAITS)
_TALENT_IDS = _ids_by_name(TALENTS)


@lru_cache(maxsize=4096)
def trait_key(name: str) -> str:
    """The id of a listed trait, and the folded name of any other."""
    folded = fold(name)
    return _TRAIT_IDS.get(folded, folded)


@lru_cache(maxsize=4096)
def talent_key(name: str) -> str:
    folded = fold(name)
    return _TALENT_IDS.get(folded, folded)


def find_trait(name: str, among: Iterable[str]) -> str | None:
    """How a sheet spells the trait that was typed as `name`."""
    key = trait_key(name)
    return next((written for written in among if trait_key(written) == key), None)


def find_talent(name: str, among: Iterable[str]) -> str | None:
    key = talent_key(name)
    return next((written for written in among if talent_key(written) == key), None)
