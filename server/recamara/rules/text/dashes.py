"""The many dashes that word processors and PDFs put where a minus or a hyphen was typed."""

import unicodedata

_NOT_PUNCTUATION = "\u02d7\u2043\u2053\u207b\u208b\u2212\u2796"
"""The minus signs and dashes that Unicode files outside its dash punctuation."""


def plain_dashes(text: str) -> str:
    if text.isascii():
        return text
    return "".join("-" if sign in _NOT_PUNCTUATION or unicodedata.category(sign) == "Pd" else sign for sign in text)
