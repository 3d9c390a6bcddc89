"""The floor: a bare websockets server that answers each frame with as many frames as Recámara, of the same size."""

import asyncio
import sys
from collections import defaultdict

from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed


async def main(port, entry_size):
    entry = '{"type":"entry","padding":"'.ljust(entry_size - 2, "x") + '"}'
    ok = '{"type":"ok","id":"00000000000000000000","seq":1000}'
    rooms = defaultdict(list)

    async def attend(socket):
        room = rooms[socket.request.path]
        room.append(socket)
        try:
            await socket.recv()
            await socket.send('{"type":"welcome","seq":0}')
            async for _ in socket:
                broadcast(room, entry)
                await socket.send(ok)
        except ConnectionClosed:
            room.remove(socket)

    async with serve(attend, "127.0.0.1", port, compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), int(sys.argv[2])))
