"""Each part of the benchmark. A part yields rows of (figure, measured, goal, met), where `met` may be None."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass
from statistics import median, quantiles
from time import monotonic, perf_counter, process_time, sleep

from playwright.async_api import async_playwright

from recamara.storage import create_table
from recamara.storage.database import DATABASE
from tests.bench import servers
from tests.bench.groups import SEATS, BoardgameGroup, RecamaraGroup
from tests.bench.wire import Switchboard
from tests.browser.dashboard.measure import measure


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
    feed: int = 50_000


@dataclass(frozen=True)
class Round:
    rate: float
    server_cpu: float
    load_busy: float


def throughput(scratch, size):
    with ExitStack() as stack:
        ours = _seated(stack, scratch / "throughput", size.tables)
        _saturate(*ours, size.seconds)
        entry_size = sum(group.entry_bytes for group in ours[2]) // sum(group.entries for group in ours[2])

        bare, board = stack.enter_context(servers.floor(scratch, entry_size)), stack.enter_context(Switchboard())
        floor = bare, board, [RecamaraGroup(board, bare.port, n, "").join() for n in range(size.tables)]
        node, board = stack.enter_context(servers.boardgame(scratch)), stack.enter_context(Switchboard())
        rival = node, board, [BoardgameGroup(board, node.port, f"match{n}") for n in range(size.tables)]

        results = _interleave([ours, floor, rival], size)
    for name, rounds in zip(("Recámara", f"The floor ({entry_size} B entries)", "boardgame.io"), results, strict=True):
        yield name, _describe(rounds), "", None
    for name, other, goal in (("the floor", results[1], 0.5), ("boardgame.io", results[2], 1.8)):
        # Each round against its neighbour in time, since a shared machine's speed drifts.
        ratio = median(own.rate / theirs.rate for own, theirs in zip(results[0], other, strict=True))
        yield f"Commands a second against {name}", f"{ratio:.2f}×", f"at least {goal}×", ratio >= goal


def cast(scratch, size):
    with ExitStack() as stack:
        few, many = _interleave([_seated(stack, scratch / f"cast{n}", size.tables, n) for n in size.casts], size)
    name = f"Command time, {size.casts[1]} characters against {size.casts[0]}"
    yield _comparison(name, 1 / _rate(few), 1 / _rate(many), 1.5)


def journal(scratch, size):
    tables = [_played(scratch / f"journal{entries}", entries) for entries in size.journals]
    samples = [([], [], []) for _ in tables]
    for _ in range(size.starts):
        for table, (commands, joins, starts) in zip(tables, samples, strict=True):
            data, *link, seq = table
            # Each round plays on a copy, so that the short journal stays short.
            copy = shutil.copytree(data, scratch / "round")
            with (copy / DATABASE).open("rb+") as file:
                os.fsync(file.fileno())
            with servers.recamara(copy) as server:
                starts.append(server.start_up)
                joins += [_time_to_join(server, link, seq) for _ in range(30)]
                with Switchboard() as board:
                    group = RecamaraGroup(board, server.port, *link).join(1).rearm().join()
                    _play(board, group, 300)
                    commands += group.times
            shutil.rmtree(copy)
    for name, short, long in zip(("Command", "Join", "Start-up"), *samples, strict=True):
        figure = f"{name} time, {size.journals[1]:,} entries against {size.journals[0]:,}"
        yield _comparison(figure, median(short), median(long), 1.3)


def crowd(scratch, size):
    data = scratch / "crowd"
    links = [create_table(data, f"table {n}", "hardboiled") for n in range(size.crowd)]
    with servers.recamara(data) as server, Switchboard() as board:
        empty = server.memory()
        groups = [RecamaraGroup(board, server.port, *link).join(1).cast().join() for link in links]
        per_socket = (server.memory() - empty) / (len(groups) * SEATS) / 1000

        gap, start = size.crowd_interval / len(groups), monotonic()
        sent = int(size.crowd_seconds / gap)
        for n in range(sent):
            board.pump_for(start + n * gap - monotonic())
            group = groups[n % len(groups)]
            board.until(lambda group=group: not group.busy)
            group.play()
        board.until(lambda: all(group.settled for group in groups))
        memory = server.memory() / 1e6
    with closing(sqlite3.connect(data / DATABASE)) as db:
        lost = sent - (db.execute("SELECT count(*) FROM entries").fetchone()[0] - len(groups) * SEATS)

    yield "Memory per idle connection, its table's share included", f"{per_socket:.1f} KB", "25 KB", per_socket <= 25
    cuts = quantiles([time * 1000 for group in groups for time in group.times], n=100)
    measured = f"{sent:,} commands, {lost} lost; p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms; {memory:.0f} MB"
    figure = f"{len(groups):,} tables ({len(groups) * SEATS:,} sockets), a command every {size.crowd_interval:g} s each"
    yield figure, measured, "held, none lost", lost == 0


def dashboard(scratch, size):
    data, table, token, _ = _played(scratch / "feed", size.feed, size.casts[1])

    async def in_chromium(link):
        async with async_playwright() as playwright:
            return await measure(await playwright.chromium.launch(executable_path=shutil.which("chromium")), link)

    with servers.recamara(data) as server:
        measured = asyncio.run(in_chromium(f"http://127.0.0.1:{server.port}/t/{table}/#token={token}"))
    for name, value in measured.items():
        yield f"Dashboard: {name}", f"{value:,.0f}", "", None


def _seated(stack, data, tables, characters=SEATS):
    links = [create_table(data, f"table {n}", "hardboiled") for n in range(tables)]
    server, board = stack.enter_context(servers.recamara(data)), stack.enter_context(Switchboard())
    groups = []
    for link in links:
        groups.append(RecamaraGroup(board, server.port, *link).join(1).cast(characters).join())
        Switchboard.answer_pings()
    return server, board, groups


def _played(data, entries, characters=SEATS):
    """A table with a journal that long, made by playing."""
    link = create_table(data, "campaign", "hardboiled")
    with servers.recamara(data) as server, Switchboard() as board:
        group = RecamaraGroup(board, server.port, *link).join(1).cast(characters).join()
        _play(board, group, entries - characters)
    return data, *link, entries


def _play(board, group, commands):
    for _ in range(commands):
        group.play()
        board.until(lambda: group.settled)


def _time_to_join(server, link, seq):
    """Connect, load the table, be welcomed, and catch up on the last 50 entries."""
    with Switchboard() as board:
        started = perf_counter()
        RecamaraGroup(board, server.port, *link).join(1, since=seq - 50)
        elapsed = perf_counter() - started
    sleep(0.01)  # The server lets the table go before the next join.
    return elapsed


def _interleave(contenders, size):
    """A warm-up and then the rounds, taking the contenders in turn so that a slow minute falls on all of them."""
    results = [[] for _ in contenders]
    for _ in range(1 + size.rounds):
        for contender, rounds in zip(contenders, results, strict=True):
            rounds.append(_saturate(*contender, size.seconds))
            Switchboard.answer_pings()
    return [rounds[1:] for rounds in results]


def _saturate(server, board, groups, seconds):
    """Every table plays as fast as it is answered. The round ends when every frame owed has arrived."""
    started, server_cpu, own_cpu = perf_counter(), server.cpu_seconds(), process_time()
    for group in groups:
        group.eager, group.times = True, []
        group.play()
    board.pump_for(seconds)
    for group in groups:
        group.eager = False
    board.until(lambda: all(group.settled for group in groups))
    elapsed, commands = perf_counter() - started, sum(len(group.times) for group in groups)
    return Round(
        commands / elapsed, (server.cpu_seconds() - server_cpu) / commands, (process_time() - own_cpu) / elapsed
    )


def _rate(rounds):
    return median(each.rate for each in rounds)


def _describe(rounds):
    rates = [each.rate for each in rounds]
    cpu, busy = median(each.server_cpu for each in rounds), median(each.load_busy for each in rounds)
    spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
    return f"{_rate(rounds):,.0f}/s ({spread}); {cpu * 1e6:.0f} µs of CPU; load {busy:.0%} busy"


def _comparison(figure, small, large, goal):
    ratio = large / small
    return figure, f"{ratio:.2f}× ({large * 1000:.3g} ms, {small * 1000:.3g} ms)", f"within {goal}×", ratio <= goal
