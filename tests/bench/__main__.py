"""Runs the benchmark and prints a table for each part, in Markdown."""

import argparse
import os
import platform
import resource
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from tests.bench import board, campaigns, load, most_expensive, years
from tests.bench.bench import TRIAL, Bench, Size
from tests.bench.versions import CURRENT, install

PARTS = {
    part.__name__: part
    for part in (
        load.throughput,
        campaigns.dashboard,
        board.board,
        campaigns.log,
        campaigns.journal,
        years.years,
        load.cast,
        most_expensive.most_expensive,
        load.crowd,
        load.rival,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--against", metavar="COMMIT", help="also measure this commit, in turn with the checkout")
    parser.add_argument("--trial", action="store_true", help="tiny sizes, to see that the parts work")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}")
    # Beside the checkout, because the usual temporary folder may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".scratch-", dir=Path(__file__).parent) as scratch:
        earlier = [install(options.against, Path(scratch) / "earlier")] if options.against else []
        bench = Bench(Path(scratch), TRIAL if options.trial else Size(), [*earlier, CURRENT])
        by_version = [*(version.name for version in bench.versions), *(["Ratio"] if earlier else [])]
        for name in options.parts or PARTS:
            started, headings = monotonic(), ["Figure", *getattr(PARTS[name], "headings", by_version)]
            print(f"\n## {name}\n\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|", flush=True)
            for row in PARTS[name](bench):
                print(row.markdown(), flush=True)
            print(f"\nIt took {monotonic() - started:.0f} s.")


main()
