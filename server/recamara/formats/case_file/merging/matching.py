"""Pairing a file's headings with what the table has."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

New = TypeVar("New")
Old = TypeVar("Old")

Pairs = dict[int, str | None]
"""By its place in the file, the id of what an arrival is already, or None if it is known to be new."""


def paired(
    arriving: Sequence[New],
    held: Mapping[str, Old],
    *likenesses: tuple[Callable[[New], Hashable], Callable[[Old], Hashable]],
    settled: Pairs | None = None,
) -> Pairs:
    """The pairs that are `settled`, and those that the likenesses add.

    Each likeness is a pair of keys, tried in turn on what is still unpaired. Equals pair off in order, and an empty key
    is like nothing.
    """
    found = dict(settled or {})
    for key_of_new, key_of_old in likenesses:
        taken = set(found.values())
        waiting: dict[Hashable, list[str]] = {}
        for old_id, old in held.items():
            if old_id not in taken:
                waiting.setdefault(key_of_old(old), []).append(old_id)
        for index, new in enumerate(arriving):
            if index not in found and (key := key_of_new(new)) and waiting.get(key):
                found[index] = waiting[key].pop(0)
    return found
