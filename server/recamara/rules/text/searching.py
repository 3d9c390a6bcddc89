"""What a search of the log or of the archive takes for a word, and for having it."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\ufeff]+")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_ASCII = bytes(range(128))
_FEW = 40
_SEPARATOR = re.compile(r"[\s\x00_\"«»“”¿?¡!;:]+|[.,-](?!\d)")


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation. A number keeps its sign, however the minus was typed."""
    return _SEPARATOR.sub(" ", _bare(text)).replace(",", ".").split()


def has_words(text: str, words: list[str]) -> bool:
    """Whether each of those, from `words_of`, is in one of the text's own."""
    bare = _bare(text).replace(",", ".")
    return all(word in bare for word in words)


def _bare(text: str) -> str:
    """A letter at a time: normalising a whole text puts each run of accents in order, which takes quadratic time."""
    letters = set(text.encode().translate(None, _ASCII).decode())
    if len(letters) > _FEW:
        return "".join(map(_bare_letter, text))
    # Much faster for the few accents of English or Spanish, and a search reads years of text.
    for letter in letters:
        text = text.replace(letter, _bare_letter(letter))
    return text.lower()


@lru_cache(maxsize=4096)
def _bare_letter(letter: str) -> str:
    return _DASH.sub("-", _ACCENTS.sub("", unicodedata.normalize("NFKD", letter).casefold()))
