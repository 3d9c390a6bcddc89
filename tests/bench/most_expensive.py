"""How long the most expensive form of each request keeps other tables waiting, and what it costs.

Both figures are the server's CPU time, which a busy machine changes less than it does the clock's. The wait is the most
that the server spent while a ping to another table went unanswered. The cost includes answering those pings.
"""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event
from typing import NamedTuple

from websockets.sync.client import connect

from recamara_protocol.pictures import MAX_PICTURE_BYTES
from tests.bench import expensive_requests, expensive_sombra, servers
from tests.bench.bench import Row
from tests.bench.expensive_requests import OWNERS, frame
from tests.support.pictures import chunks, png

TABLES = (expensive_requests, expensive_sombra)
PLAYERS = 2
ON_THE_BOARD = {"pin", "edit_pin", "unpin", "tie", "untie", "start_board", "delete_board"}
"""Undo passes over these."""
PING_SECONDS = 0.005
_REPLIES = tuple(f'{{"type":"{kind}"'.encode() for kind in ("welcome", "ok", "result", "error"))


class Cost(NamedTuple):
    wait: float
    cpu: float


class Client:
    """It decodes only replies, and only when asked to."""

    def __init__(self, stack, port, table, token, **hello):
        url = f"ws://127.0.0.1:{port}/t/{table}/ws"
        self.socket = stack.enter_context(connect(url, max_size=None, max_queue=None, proxy=None, ping_interval=None))
        self.last_entry = None
        self.welcome = self.exchange(frame("hello", protocol=1, token=token, **hello))

    def exchange(self, sent):
        self.socket.send(json.dumps(sent, ensure_ascii=False, separators=(",", ":")))
        while not (reply := self.socket.recv(120, decode=False)).startswith(_REPLIES):
            if reply.startswith(b'{"type":"entry"'):
                self.last_entry = reply
        return reply

    def request(self, request, refused=None):
        """Returns the `seq` of a command."""
        reply = self.exchange(request | {"id": secrets.token_hex(8)})
        answer = {} if reply.startswith(b'{"type":"result"') else json.loads(reply)
        if answer.get("code") != refused:
            raise RuntimeError(f"{request['type']} was to get {refused or 'through'}, and got {answer}")
        return answer.get("seq")


@contextmanager
def measuring(server, bystander):
    """Yields a list, which afterwards has the `Cost` of the block."""
    done, result = Event(), []

    def longest_wait():
        longest = 0
        while not done.wait(PING_SECONDS):
            before = server.cpu_seconds()
            bystander.request(frame("ping"))
            longest = max(longest, server.cpu_seconds() - before)
        return longest

    started = server.cpu_seconds()
    with ThreadPoolExecutor(1) as thread:
        pinging = thread.submit(longest_wait)
        try:
            yield result
        finally:
            done.set()
    result.append(Cost(pinging.result(), server.cpu_seconds() - started))


def _left_open(kind, seqs, gm):
    """The fields of a request that are known only once the commands before it have been played, as `seqs`."""
    if kind in ("repeat", "recap"):
        return {"seq": seqs[0]}
    if kind in ("roll_contest", "end_contest"):
        (contest,) = json.loads(gm.last_entry)["changes"]["contests"]
        return {"contest": contest}
    return {}


def play(bench, table, size):
    """The cost of each case on one of `TABLES`, with `size` characters. What a case does is undone before the next."""
    data, version = bench.folder(), bench.versions[-1]
    crowded, quiet = version.create_tables(data, 2, table.GAME)
    with servers.recamara(data, version) as server, ExitStack() as stack:
        with ExitStack() as building:
            builder = Client(building, server.port, *crowded)
            for command in table.crowded_table(size):
                builder.request(command)
        bystander = Client(stack, server.port, *quiet)
        with measuring(server, bystander) as cost:
            gm = Client(stack, server.port, *crowded)
        yield f"`hello`, which opens the {table.GAME} table", *cost
        prompts = {each["kind"]: id for id, each in json.loads(gm.welcome)["state"]["prompts"].items()}
        senders = {"gm": gm, "observer": Client(stack, server.port, *crowded, as_role="observer")}
        players = [Client(stack, server.port, *crowded, as_user=user) for user in OWNERS[:PLAYERS]]
        players.append(Client(stack, server.port, *crowded, as_user=OWNERS[0], topics=["rolls"]))

        for chunk in chunks(png(size=MAX_PICTURE_BYTES)):
            picture = json.loads(gm.exchange(frame("upload_picture", id="upload", **chunk)))["picture"]

        for case in table.cases(size, prompts, picture):
            for command in case.lasting:
                gm.request(command)
            seqs = [gm.request(command) for command in case.before]
            request = case.request | _left_open(case.request["type"], seqs, gm)
            with measuring(server, bystander) as cost:
                seq = senders[case.sender].request(request, case.refused)
                for player in players:
                    player.request(frame("ping"))
            yield case.name, *cost
            played = [*case.before, request] if seq and request["type"] not in ON_THE_BOARD else case.before
            for _ in range(sum(-1 if command["type"] == "undo" else 1 for command in played)):
                gm.request(frame("undo"))


def most_expensive(bench):
    """Only today's version is measured: the released one takes minutes over some of these."""
    usual, most = bench.size.most_expensive
    earlier = [None] * (len(bench.versions) - 1)
    small, large = (dict(cost for table in TABLES for cost in play(bench, table, size)) for size in (usual, most))
    for name, cost in large.items():
        wait, cpu, usual_cpu = (f"{seconds * 1000:,.0f} ms" for seconds in (*cost, small[name].cpu))
        yield Row(name, [*earlier, f"wait {wait}, CPU {cpu} ({usual_cpu} with {usual} characters)"])
    for size, costs in ((usual, small), (most, large)):
        longest = max(cost.wait for cost in costs.values())
        yield Row(f"The longest wait, with {size} characters", [*earlier, longest * 1000], "{:,.0f} ms")
