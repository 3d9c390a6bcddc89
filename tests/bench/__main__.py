"""Runs the benchmark and prints its table, in Markdown."""

import argparse
import os
import platform
import resource
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import figures

PARTS = {
    part.__name__: part
    for part in (figures.throughput, figures.journal, figures.cast, figures.crowd, figures.dashboard)
}


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    print("| Figure | Measured | Goal | Met |\n|---|---|---|---|")
    for name in names:
        # Beside the checkout, because the usual temporary folder may be in memory, where a commit costs nothing.
        with TemporaryDirectory(prefix=".scratch-", dir=Path(__file__).parent) as scratch:
            for figure, measured, goal, met in PARTS[name](Path(scratch), figures.Size()):
                print(f"| {figure} | {measured} | {goal} | { {True: 'yes', False: 'NO', None: ''}[met] } |", flush=True)


main()
