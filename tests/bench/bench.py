"""What a part of the benchmark is given, and the rows that it yields."""

import os
import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from recamara.storage.database import DATABASE
from tests.bench import servers
from tests.bench.groups import SEATS, RecamaraGroup
from tests.bench.versions import Version
from tests.bench.wire import Switchboard


@dataclass(frozen=True)
class Size:
    tables: int = 200
    rounds: int = 41
    starts: int = 15
    seconds: float = 1
    journals: tuple[int, int] = (1_000, 100_000)
    casts: tuple[int, int] = (20, 200)
    crowd: int = 2_000
    crowd_seconds: float = 60
    crowd_interval: float = 10
    log: int = 50_000
    cases: int = 100
    most_expensive: tuple[int, int] = (50, 500)


TRIAL = Size(
    tables=10,
    rounds=3,
    starts=2,
    seconds=0.2,
    journals=(100, 500),
    crowd=20,
    crowd_seconds=2,
    log=1_500,
    cases=2,
    most_expensive=(10, 20),
)
"""Enough to see that every part works. Its figures mean nothing."""


@dataclass(frozen=True)
class Row:
    """`values` has a number, a text or None for each version. `form` is how a number is written."""

    figure: str
    values: list
    form: str = "{:,.0f}"

    def markdown(self):
        cells = [self.form.format(value) if _is_number(value) else value or "" for value in self.values]
        if len(self.values) == 2:
            before, now = self.values
            comparable = before and all(map(_is_number, self.values))
            cells.append(f"{now / before:.3g}×" if comparable else "")
        return f"| {' | '.join([self.figure, *cells])} |"


def _is_number(value):
    return isinstance(value, int | float)


@dataclass
class Bench:
    """`versions` has the earlier one, if there is one, and then today's."""

    scratch: Path
    size: Size
    versions: list[Version]
    _numbers: count = field(default_factory=count)
    _campaigns: dict = field(default_factory=dict)

    def folder(self):
        """The name of a new one."""
        return self.scratch / f"data-{next(self._numbers)}"

    def copy(self, data):
        """Flushed, so that writing it does not slow what is measured next."""
        copy = shutil.copytree(data, self.folder(), ignore=shutil.ignore_patterns("backups", "log.txt"))
        with (copy / DATABASE).open("rb+") as file:
            os.fsync(file.fileno())
        return copy

    def campaign(self, entries, characters=SEATS):
        """Each version's data with one and the same journal, and the table's id and token. Play on a `copy`.

        The earliest version plays it, and the other upgrades it.
        """
        if (entries, characters) not in self._campaigns:
            first, data = self.versions[0], self.folder()
            (link,) = first.create_tables(data, 1)
            with servers.recamara(data, first) as server, Switchboard() as board:
                group = RecamaraGroup(board, server.port, *link).join(1).cast(characters).join()
                group.play_singly(entries - characters)
            folders = [data, *(self.copy(data) for _ in self.versions[1:])]
            for version, folder in zip(self.versions[1:], folders[1:], strict=True):
                with servers.recamara(folder, version):
                    pass
            self._campaigns[entries, characters] = folders, link
        return self._campaigns[entries, characters]
