"""The words by which an entry can be found.

The log's index stores them, so a change here needs `DELETE FROM log_index` in the next format's migration.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from recamara.games import GAMES
from recamara.rules.text.searching import words_of
from recamara.table import Story
from recamara_protocol.events import FieldChange, Wounded

_TYPED = {"text", "title", "place", "name", "weapon_name", "action", "alias"}
_TRANSLATED = {"trait", "untrained", "talent"}
_FIGURES = {"faces", "total", "distance", "healed", "hp"}
_SIGNED = {"value", "amount"}
_NESTED = {"modifiers", "dice", "parts", "changes", "warnings", "left_out"}
_SEARCHED = _TYPED | _TRANSLATED | _FIGURES | _SIGNED | _NESTED
"""Fields of events, by name. The rest are ids and codes, which no reader sees."""

_NOT_ON_CARDS = {"owners", "actor_uuid", "notes", "portrait", "gm_notes", "description", "contacts", "biography"}


def story_words(story: Story) -> str:
    """Each distinct word once, with spaces between."""
    texts = [*story.names.values(), *(text for event in story.events for text in _texts(event))]
    return " ".join(dict.fromkeys(words_of(" ".join(dict.fromkeys(texts)))))


def _texts(part: Struct) -> Iterator[str]:
    if isinstance(part, FieldChange):
        if (part.part or part.field) not in _NOT_ON_CARDS:
            yield from (_in_both_languages(part.key or ""), part.before or "", part.after or "")
        return
    for field in _searched_fields(type(part)):
        value = getattr(part, field)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Struct):
                yield from _texts(item)
            elif isinstance(item, str):
                yield _in_both_languages(item) if field in _TRANSLATED else item
            elif item is not None:
                yield f"{item:+g}" if field in _SIGNED else f"{item:g}"
    # A wound's card shows what it took away.
    if isinstance(part, Wounded):
        yield f"-{part.amount}"


@cache
def _searched_fields(kind: type[Struct]) -> list[str]:
    return [field for field in kind.__struct_fields__ if field in _SEARCHED]


@lru_cache(maxsize=4096)
def _in_both_languages(name: str) -> str:
    names = [name]
    for game in GAMES.values():
        for glossary in (game.book.trait_names, game.book.talent_names):
            key = glossary.key(name)
            names += [key, glossary.spanish.get(key, "")]
    return " ".join(dict.fromkeys(names))
