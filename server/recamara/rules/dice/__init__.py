"""Where the rules get their dice, and the record that lets an action be repeated with the same ones."""

from collections.abc import Callable

Roller = Callable[[int], int]
"""Throws one die with that many sides, and returns its face, from 1."""

Tape = dict[str, list[int]]
"""The faces thrown in one command, by what they were for."""

MAX_SIDES = 1_000


class Dice:
    """Throws dice for one command, showing first the faces of an `earlier` try at it.

    Faces are filed by purpose and not by order: when forgotten cover turns a hit into a miss, the dice that
    follow must not shift onto other rolls.
    """

    __slots__ = ("_roller", "_used", "tape")

    def __init__(self, roller: Roller, earlier: Tape | None = None) -> None:
        self._roller = roller
        self._used: dict[str, int] = {}
        self.tape: Tape = {key: list(faces) for key, faces in earlier.items()} if earlier else {}

    def throw(self, purpose: str, sides: int, count: int = 1) -> list[int]:
        key = f"{purpose} d{sides}"
        faces = self.tape.setdefault(key, [])
        start = self._used.get(key, 0)
        self._used[key] = end = start + count
        while len(faces) < end:
            faces.append(self._roller(sides))
        return faces[start:end]

    def random_id(self, purpose: str) -> str:
        """An id that says nothing of how many came before it."""
        return f"{self.throw(purpose, 2**52)[0]:014x}"
