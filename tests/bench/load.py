"""The parts in which many tables play at once."""

import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass
from statistics import median, quantiles
from time import monotonic, perf_counter, process_time

from recamara.storage.database import DATABASE
from tests.bench import servers
from tests.bench.bench import Row
from tests.bench.groups import SEATS, BoardgameGroup, RecamaraGroup
from tests.bench.wire import Switchboard


@dataclass(frozen=True)
class Round:
    rate: float
    server_cpu: float
    load_busy: float


def throughput(bench):
    def floor(stack, groups):
        entry_size = sum(group.entry_bytes for group in groups) // sum(group.entries for group in groups)
        server, board = (
            stack.enter_context(servers.floor(bench.scratch, entry_size)),
            stack.enter_context(Switchboard()),
        )
        return server, board, [RecamaraGroup(board, server.port, n, "").join() for n in range(len(groups))]

    return _against(bench, "the floor", floor)


def rival(bench):
    def boardgame(stack, groups):
        server, board = stack.enter_context(servers.boardgame(bench.scratch)), stack.enter_context(Switchboard())
        return server, board, [BoardgameGroup(board, server.port, f"match{n}") for n in range(len(groups))]

    return _against(bench, "boardgame.io", boardgame)


def cast(bench):
    with ExitStack() as stack:
        seated = [_seated(stack, bench, version, n) for version in bench.versions for n in bench.size.casts]
        results = _interleave(seated, bench.size)
    few, many = bench.size.casts
    ratios = list(map(_ratio, results[::2], results[1::2]))
    yield Row(f"Command time, {many} characters against {few}", ratios, "{:.2f}×")


def crowd(bench):
    size = bench.size
    per_socket, lost, typical, slow, memory = zip(*(_crowd(bench, version) for version in bench.versions), strict=True)
    yield Row("Memory per idle connection, its table's share included", per_socket, "{:.1f} KB")
    yield Row(f"Commands lost, with {size.crowd:,} tables sending one every {size.crowd_interval:g} s each", lost)
    yield Row("Their median time", typical, "{:.1f} ms")
    yield Row("Their 99th percentile", slow, "{:.1f} ms")
    yield Row(f"Memory, with those {size.crowd * SEATS:,} sockets", memory, "{:.0f} MB")


def _crowd(bench, version):
    data, size = bench.folder(), bench.size
    links = version.create_tables(data, size.crowd)
    with servers.recamara(data, version) as server, Switchboard() as board:
        empty = server.memory()
        groups = [RecamaraGroup(board, server.port, *link).join(1).cast().join() for link in links]
        per_socket = (server.memory() - empty) / (len(groups) * SEATS) / 1000
        before = _entries(data)

        gap, start = size.crowd_interval / len(groups), monotonic()
        sent = int(size.crowd_seconds / gap)
        for n in range(sent):
            board.pump_for(start + n * gap - monotonic())
            group = groups[n % len(groups)]
            board.until(lambda group=group: not group.busy)
            group.play()
        board.until(lambda: all(group.settled for group in groups))
        memory = server.memory() / 1e6
    lost = sent - (_entries(data) - before)
    cuts = quantiles([time * 1000 for group in groups for time in group.times], n=100)
    return per_socket, lost, cuts[49], cuts[98], memory


def _entries(data):
    with closing(sqlite3.connect(data / DATABASE)) as db:
        return db.execute("SELECT count(*) FROM entries").fetchone()[0]


def _against(bench, name, start_other):
    """`start_other` is given today's groups, once they have played a little."""
    with ExitStack() as stack:
        ours = [_seated(stack, bench, version) for version in bench.versions]
        _saturate(*ours[-1], bench.size.seconds)
        *results, other = _interleave([*ours, start_other(stack, ours[-1][2])], bench.size)
    yield Row(f"Commands a second against {name}", [_ratio(own, other) for own in results], "{:.2f}×")
    yield Row("Commands a second", [median(each.rate for each in own) for own in results])
    yield Row("Their range", [_range(own) for own in results])
    yield Row("CPU for each command", [_cpu(own) for own in results], "{:.0f} µs")
    rate, busy = median(each.rate for each in other), median(each.load_busy for each in other)
    described = f"{rate:,.0f} a second ({_range(other)}), {_cpu(other):.0f} µs each, with the load {busy:.0%} busy"
    yield Row(f"For {name}", [None] * (len(results) - 1) + [described])


def _seated(stack, bench, version, characters=SEATS):
    data = bench.folder()
    links = version.create_tables(data, bench.size.tables)
    server, board = stack.enter_context(servers.recamara(data, version)), stack.enter_context(Switchboard())
    groups = []
    for link in links:
        groups.append(RecamaraGroup(board, server.port, *link).join(1).cast(characters).join())
        Switchboard.answer_pings()
    return server, board, groups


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


def _ratio(rounds, others):
    """Each round against its neighbour in time, since a shared machine's speed drifts."""
    return median(own.rate / other.rate for own, other in zip(rounds, others, strict=True))


def _range(rounds):
    return f"{min(each.rate for each in rounds):,.0f} to {max(each.rate for each in rounds):,.0f}"


def _cpu(rounds):
    return median(each.server_cpu for each in rounds) * 1e6
