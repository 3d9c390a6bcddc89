"""Five years of weekly play, beside the same table at its first case. Each is one evening into a case."""

import asyncio
import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from statistics import median
from threading import Event
from time import perf_counter, sleep

import psutil
from playwright.async_api import async_playwright

from recamara.storage.database import DATABASE
from tests.bench import bystander, servers
from tests.bench.bench import Row
from tests.bench.expensive_requests import frame
from tests.bench.most_expensive import Client
from tests.bench.weekly import PARTY, Campaign
from tests.browser.dashboard.measure import first_loads

SAMPLE_SECONDS = 0.005
SEATS = {"The GM's": {}, "A player's": {"as_user": "user1"}}


def years(bench):
    version, data, cases = bench.versions[-1], bench.folder(), bench.size.cases
    link, other = version.create_tables(data, 2)
    with _serving(data, version, link, other) as table:
        campaign = Campaign(table.gm, table.player)
        campaign.begin()
        campaign.open_case()
        campaign.evening(2)
        first = table.next_steps(campaign)
    first_data = bench.copy(data)
    with _serving(data, version, link, other) as table, table.waits() as playing:
        campaign.gm, campaign.player = table.gm, table.player
        left = 1
        for number in range(cases):
            for each in range(left, 0, -1):
                campaign.evening(each)
            campaign.close_case()
            campaign.open_case()
            left = 2 + (number + 1) % 2
        campaign.evening(2)
        last = table.next_steps(campaign)
    yield Row("The database", [(each / DATABASE).stat().st_size / 1e6 for each in (first_data, data)], "{:,.0f} MB")

    with ExitStack() as stack:
        tables = [stack.enter_context(_serving(each, version, link, other)) for each in (first_data, data)]
        yield Row("Opening the table, once after the server starts", [each.opening for each in tables], "{:,.1f} ms")
        with tables[0].waits(), tables[-1].waits() as comparing:
            yield from _side_by_side(bench, tables, (first, last))
        times, loading = asyncio.run(_loads(tables))
        yield Row("The dashboard's first load", times, "{:,.0f} ms")
        with tables[-1].waits() as reading:
            yield from _archive(bench, tables[-1])
        with tables[-1].waits() as copying:
            yield from _copies(version, data, tables[-1])
    for what, longest in {
        "the five years": playing,
        "that opening": tables[-1].opening_waits,
        "joining and those commands": comparing,
        "the dashboard's loads": loading,
        "the archive's figures": reading,
        "those copies": copying,
    }.items():
        yield Row(f"Another table's longest wait, during {what}", [None, longest.command], "{:,.0f} ms")
        yield Row("The disk's slowest flush meanwhile", [None, longest.disk], "{:,.0f} ms")


years.headings = ["First case", "Five years", "Ratio"]


class _Table:
    def __init__(self, stack, server, data, link, other):
        self.server, self._link = server, link
        self.waits = partial(bystander.waiting, server.port, other, data)
        with self.waits() as self.opening_waits:
            started = perf_counter()
            self.gm = self.join(stack)
            self.opening = (perf_counter() - started) * 1000
        self.player, *_ = (self.join(stack, as_user=f"user{seat}") for seat in range(1, len(PARTY) + 1))
        self.url = f"http://127.0.0.1:{server.port}/t/{link[0]}/#token={link[1]}"
        self.id = link[0]

    def join(self, stack, **hello):
        return Client(stack, self.server.port, *self._link, **hello)

    def next_steps(self, campaign):
        """The commands to time."""
        return {
            "A shot": frame("shoot", character=PARTY[0], weapon="colt", target="npc0", distance=10),
            "Giving a clue": frame("give_clue", character=PARTY[1], clue=campaign.unfound),
            "Importing a case": campaign.prepared(),
        }


@contextmanager
def _serving(data, version, link, other):
    with servers.recamara(data, version) as server, ExitStack() as stack:
        yield _Table(stack, server, data, link, other)


def _side_by_side(bench, tables, steps):
    def in_turn(figure, rounds, measure):
        samples = [[measure(table, n) for n, table in enumerate(tables)] for _ in range(rounds)]
        return Row(figure, list(map(median, zip(*samples, strict=True))), "{:,.2f} ms")

    def joining(table, hello):
        with ExitStack() as stack:
            return _timed(lambda: table.join(stack, **hello))

    def undone(table, command):
        time = _timed(table.gm.request, command)
        table.gm.request(frame("undo"))
        sleep(0.01)  # The players' clients read their frames.
        return time

    rounds = bench.size.starts
    for whose, hello in SEATS.items():
        with ExitStack() as stack:
            yield Row(f"{whose} welcome", [len(each.join(stack, **hello).welcome) for each in tables], "{:,.0f} bytes")
        yield in_turn(f"{whose} joining", 3 * rounds, lambda table, _, hello=hello: joining(table, hello))
    for figure, times in zip(steps[0], (10 * rounds, 10 * rounds, rounds), strict=True):
        yield in_turn(figure, times, lambda table, n, figure=figure: undone(table, steps[n][figure]))


async def _loads(tables):
    """Another table waits only while the pages load: the browser's start and end hold up the disk by themselves."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with tables[-1].waits() as longest:
            return await first_loads(browser, *(each.url for each in tables)), longest


def _archive(bench, table):
    """The slower of the GM's and the player's."""
    queries = {
        "Opening the archive": frame("archive"),
        "Searching it for a common syllable": frame("archive", text="ma"),
        "Searching it for text that is not there": frame("archive", text="xyzzy"),
    }
    for figure, query in queries.items():
        times = [[_timed(each.request, query) for _ in range(bench.size.starts)] for each in (table.gm, table.player)]
        yield Row(figure, [None, max(map(median, times))], "{:,.0f} ms")
        yield Row("The slowest time", [None, max(map(max, times))], "{:,.0f} ms")


def _copies(version, data, table):
    def terminal(*words):
        """Its time, and the most memory that it had."""
        started = perf_counter()
        with subprocess.Popen([version.program, *words, "--data", data], stdout=subprocess.DEVNULL) as run:
            process = psutil.Process(run.pid)
            with _sampling(lambda: process.memory_info().rss) as sizes:
                while process.status() != psutil.STATUS_ZOMBIE:
                    sleep(0.01)
        if run.returncode:
            raise RuntimeError(f"recamara {words[0]} failed")
        return perf_counter() - started, max(sizes) / 1e6

    file, backup = data / "export.recamara", data / "copy.sqlite3"
    before = table.server.memory()
    with _sampling(table.server.memory) as sizes:
        seconds = _timed(_download, table.gm) / 1000
    yield Row("Exporting from the dashboard", [None, seconds], "{:,.1f} s")
    yield Row("The server's growth in memory", [None, (max(sizes) - before) / 1e6], "{:,.0f} MB")

    _, idle = terminal("table", "list")
    for figure, words in {
        "Exporting from the terminal": ("table", "export", table.id, file),
        "Importing that": ("table", "import", file, "--name", "copy"),
        "A backup of both": ("backup", backup),
        "Restoring the table from it": ("restore", backup, "--table", table.id),
    }.items():
        seconds, memory = terminal(*words)
        yield Row(figure, [None, seconds], "{:,.1f} s")
        yield Row("Its memory beyond that of `table list`", [None, memory - idle], "{:,.0f} MB")


def _download(gm):
    for part in count():
        reply = json.loads(gm.exchange(frame("export_table", id=f"part{part}", part=part)))
        if reply["type"] != "result":
            raise RuntimeError(reply)
        if not reply.get("more"):
            return


@contextmanager
def _sampling(measure):
    """Yields a list of what `measure` gives, which another thread fills until the block ends."""
    done, samples = Event(), []

    def sample():
        while not done.wait(SAMPLE_SECONDS):
            samples.append(measure())

    with ThreadPoolExecutor(1) as thread:
        sampler = thread.submit(sample)
        try:
            yield samples
        finally:
            done.set()
    sampler.result()


def _timed(action, *arguments):
    started = perf_counter()
    action(*arguments)
    return (perf_counter() - started) * 1000
