"""The real `recamara` command, in a process of its own."""

import asyncio
import json
import os
import re
import sys
from asyncio.subprocess import PIPE
from typing import NamedTuple

from tests.support.live import Table
from tests.support.sockets import until

COMMAND = [sys.executable, "-c", "from recamara.cli import main; main()"]


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def environment(**changes):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RECAMARA_")}
    return {**inherited, "RECAMARA_LANG": "en", "PYTHONIOENCODING": "utf-8", **changes}


async def recamara(*arguments, typed="", **env):
    """Run a command to its end."""
    process = await asyncio.create_subprocess_exec(
        *COMMAND, *map(str, arguments), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment(**env)
    )
    out, err = await process.communicate(typed.encode())
    return Outcome(process.returncode, out.decode(), err.decode())


class ServerProcess:
    """A command that serves, on a free port of loopback. Started again, it takes the same port."""

    def __init__(self, folder, *arguments, typed="", **env):
        self.data = folder / "data"
        self.port = 0
        self.sockets = []
        self.process = self.url = None
        self._out, self._err = folder / "out.txt", folder / "err.txt"
        self._arguments, self._typed, self._env = arguments, typed, env

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    @property
    def out(self):
        return self._out.read_text("utf-8")

    @property
    def err(self):
        return self._err.read_text("utf-8")

    async def start(self):
        env = environment(RECAMARA_DATA=str(self.data), RECAMARA_PORT=str(self.port), **self._env)
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.process = await asyncio.create_subprocess_exec(
                *COMMAND, *map(str, self._arguments), stdin=PIPE, stdout=out, stderr=err, env=env
            )
        self.process.stdin.write(self._typed.encode())
        self.process.stdin.close()
        await until(lambda: "Ctrl-C" in self.out or self.process.returncode is not None)
        assert self.process.returncode is None, self.err
        self.url, port = re.search(r"(https?://[\w.]+:(\d+))", self.out).groups()
        self.port = int(port)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    def printed_table(self):
        """The table whose link was printed on starting."""
        return Table(self, *re.search(r"/t/([\w-]+)/#token=(\w+)", self.out).groups())

    async def table(self, name, game="hardboiled"):
        made = await recamara("table", "create", name, "--game", game, "--data", self.data, "--json")
        return Table(self, *json.loads(made.out).values())
