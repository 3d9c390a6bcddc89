"""Fair dice, from the operating system's source of randomness."""

import os

_RANGE = 2**64
_BATCH_BYTES = 4096

_drawn: list[int] = []
"""Numbers that are still to be used. `secrets` makes a system call for each die, and lets other threads in at each."""


def fair_die(sides: int) -> int:
    while True:
        try:
            number = _drawn.pop()
        except IndexError:
            _drawn.extend(memoryview(os.urandom(_BATCH_BYTES)).cast("Q"))
        else:
            # The few numbers above the last whole multiple of `sides` would favour the low faces.
            if number < _RANGE - _RANGE % sides:
                return number % sides + 1
