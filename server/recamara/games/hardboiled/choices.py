"""Reading what a player has chosen, in creation and in improvement alike."""

from collections.abc import Container, Iterable, Mapping
from typing import TypeVar

from recamara.games.hardboiled.book import BOOK
from recamara_protocol.errors import invalid

T = TypeVar("T")


def by_trait(typed: Mapping[str, T], field: str) -> dict[str, T]:
    """Under each trait's id, however it was spelt."""
    read: dict[str, T] = {}
    for name, value in typed.items():
        if (key := BOOK.trait_names.key(name)) in read:
            raise invalid(field, "duplicate", f"{name!r} is there twice", name)
        read[key] = value
    return read


def talent_ids(typed: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(BOOK.talent_names.key, typed)))


def require_offered(chosen: Iterable[str], offered: Container[str], field: str) -> None:
    for name in chosen:
        if name not in offered:
            raise invalid(field, "not_offered", f"{name!r} is not among those to choose from", name)


def require_affordable(cost: int, held: int, field: str) -> None:
    if cost > held:
        raise invalid(field, "overspent", f"that takes {cost}, and there are {held}")
