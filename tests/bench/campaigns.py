"""The parts that have one table with a long journal."""

import asyncio
import shutil
import subprocess
from base64 import b64decode
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median
from time import perf_counter, sleep

from playwright.async_api import async_playwright

from recamara_protocol.client import Client
from recamara_protocol.commands import AdvanceClock
from recamara_protocol.queries import ExportTable, History
from tests.bench import servers
from tests.bench.bench import Row
from tests.bench.groups import RecamaraGroup
from tests.bench.wire import Switchboard
from tests.browser.dashboard.measure import measure


def dashboard(bench):
    async def in_chromium(links):
        async with async_playwright() as playwright:
            return await measure(await playwright.chromium.launch(executable_path=shutil.which("chromium")), *links)

    async def build_index(link):
        """It is built once in a table's life, which `log` measures."""
        async with Client(link) as gm:
            await gm.ask(History(text="xyzzy"))

    with _long_log(bench) as (_, links):
        asyncio.run(build_index(links[-1]))
        measured = asyncio.run(in_chromium(links))
    for name in measured[0]:
        yield Row(name[0].upper() + name[1:], [each[name] for each in measured])


def log(bench):
    """The server's share of reading a long log. Only today's can search it."""
    searches = {
        "Searching for text that is not there": History(text="xyzzy", limit=40),
        "Searching for a name and a trait": History(text="pc1 percepción", limit=40),
        "Filtering by topic": History(text="", topics=["table"], limit=40),
        "Filtering by character": History(text="", character="npc7", limit=40),
    }

    async def search(link):
        async with Client(link) as gm:
            first = await _timed(gm.ask(History(text="xyzzy")))
            figures = {"The first search, which builds the whole index": first}
            for figure, query in searches.items():
                figures[figure] = median([await _timed(gm.ask(query)) for _ in range(bench.size.starts)])
            return figures

    async def export(data, link):
        async with Client(link) as gm:
            return await _beside_play(link, _download(gm, data / "export"))

    async def import_(version, data, link):
        command = [version.program, "table", "import", data / "export", "--name", "copy", "--data", data]
        return await _beside_play(link, asyncio.to_thread(subprocess.run, command, capture_output=True, check=True))

    with _long_log(bench) as (folders, links):
        for figure, time in asyncio.run(search(links[-1])).items():
            yield Row(figure, [None] * (len(links) - 1) + [time], "{:,.0f} ms")
        jobs = {"Exporting": map(export, folders, links), "Importing": map(import_, bench.versions, folders, links)}
        for name, each_version in jobs.items():
            times, waits = zip(*map(asyncio.run, each_version), strict=True)
            yield Row(f"{name} the table", times, "{:,.0f} ms")
            yield Row("The slowest command meanwhile", waits, "{:,.0f} ms")


def journal(bench):
    short, long = bench.size.journals
    samples = defaultdict(list)
    for _ in range(bench.size.starts):
        for entries in (short, long):
            folders, link = bench.campaign(entries)
            for version, data in zip(bench.versions, folders, strict=True):
                for name, times in _start_join_and_play(version, bench.copy(data), link, entries).items():
                    samples[name, version, entries] += times
    for name in ("Command", "Join", "Start-up"):
        shorts, longs = (
            [median(samples[name, version, n]) * 1000 for version in bench.versions] for n in (short, long)
        )
        yield Row(f"{name} time at {short:,} entries", shorts, "{:.3g} ms")
        yield Row(f"{name} time at {long:,} entries", longs, "{:.3g} ms")


@contextmanager
def _long_log(bench):
    """Each version's data folder, and a GM's link to its server."""
    folders, (table, token) = bench.campaign(bench.size.log, bench.size.casts[1])
    with ExitStack() as stack:
        copies = list(map(bench.copy, folders))
        ports = [stack.enter_context(each).port for each in map(servers.recamara, copies, bench.versions)]
        yield copies, [f"http://127.0.0.1:{port}/t/{table}/#token={token}" for port in ports]


async def _download(gm, file):
    parts = [await gm.ask(ExportTable(part=0))]
    while parts[-1].more:
        parts.append(await gm.ask(ExportTable(part=len(parts))))
    file.write_bytes(b"".join(b64decode(part.data) for part in parts))


async def _beside_play(link, job):
    """How long the job takes, and the slowest of the commands that are given meanwhile."""
    async with Client(link) as gm:
        working, waits = asyncio.create_task(_timed(job)), []
        while not working.done():
            waits.append(await _timed(gm.send(AdvanceClock(minutes=1))))
            await asyncio.sleep(0.02)
        return await working, max(waits)


async def _timed(request):
    started = perf_counter()
    await request
    return (perf_counter() - started) * 1000


def _start_join_and_play(version, data, link, seq):
    with servers.recamara(data, version) as server:
        joins = [_time_to_join(server, link, seq) for _ in range(30)]
        with Switchboard() as board:
            group = RecamaraGroup(board, server.port, *link).join(1).rearm().join()
            group.play_singly(300)
    shutil.rmtree(data)
    return {"Command": group.times, "Join": joins, "Start-up": [server.start_up]}


def _time_to_join(server, link, seq):
    """Connect, load the table, be welcomed, and catch up on the last 50 entries."""
    with Switchboard() as board:
        started = perf_counter()
        RecamaraGroup(board, server.port, *link).join(1, since=seq - 50)
        elapsed = perf_counter() - started
    sleep(0.01)  # The server lets the table go before the next join.
    return elapsed
