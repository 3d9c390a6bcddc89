"""Which of a case's things each heading of its file is."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

New = TypeVar("New")
Old = TypeVar("Old")


def paired(
    arriving: Sequence[New],
    held: Mapping[str, Old],
    *likenesses: tuple[Callable[[New], Hashable], Callable[[Old], Hashable]],
) -> list[str | None]:
    """For each arrival, the id of what it is already, or None.

    Each likeness is a pair of keys, tried in turn on what is still unpaired. Equals pair off in order, and an empty key
    is like nothing.
    """
    found: list[str | None] = [None] * len(arriving)
    for key_of_new, key_of_old in likenesses:
        taken = set(found)
        waiting: dict[Hashable, list[str]] = {}
        for old_id, old in held.items():
            if old_id not in taken:
                waiting.setdefault(key_of_old(old), []).append(old_id)
        for index, new in enumerate(arriving):
            if found[index] is None and (key := key_of_new(new)) and waiting.get(key):
                found[index] = waiting[key].pop(0)
    return found
