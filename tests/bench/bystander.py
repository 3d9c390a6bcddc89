"""Another table, playing on in a process of its own so that the benchmark's own pauses are not counted as its waits."""

import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from time import perf_counter, sleep
from types import SimpleNamespace

from tests.bench.expensive_requests import frame
from tests.bench.most_expensive import Client

EVERY_SECONDS = 0.02
SETTLE_SECONDS = 5
"""A virtual disk can stall some seconds after the files that the benchmark itself has copied or deleted."""


@contextmanager
def waiting(port, link, folder):
    """Once the block ends, `command` is its slowest one, and `disk` the slowest flush of a file of its own, in ms."""
    os.sync()
    sleep(SETTLE_SECONDS)
    spawning, longest = multiprocessing.get_context("spawn"), SimpleNamespace()
    (answers, answering), done = spawning.Pipe(duplex=False), spawning.Event()
    process = spawning.Process(target=_play, args=(port, link, folder, answering, done))
    process.start()
    answering.close()
    try:
        answers.recv()
        yield longest
    finally:
        done.set()
        process.join()
    longest.command, longest.disk = answers.recv()


def _play(port, link, folder, answering, done):
    def slowest(action):
        seconds = 0
        while not done.wait(EVERY_SECONDS):
            started = perf_counter()
            action()
            seconds = max(seconds, perf_counter() - started)
        return seconds * 1000

    def flush():
        os.pwrite(file.fileno(), b"x", 0)
        os.fsync(file.fileno())

    with ExitStack() as stack, (folder / "flushed").open("wb") as file, ThreadPoolExecutor(2) as threads:
        gm = Client(stack, port, *link)
        answering.send("ready")
        answering.send(list(threads.map(slowest, [lambda: gm.request(frame("advance_clock", minutes=1)), flush])))
