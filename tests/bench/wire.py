"""The least that a websocket client can be, so that the load is cheaper than any server it measures."""

import selectors
import socket
import struct
from time import monotonic
from typing import ClassVar

TEXT, CLOSE, PING, PONG = 0x1, 0x8, 0x9, 0xA

_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Socket:
    """Calls `on_text(socket, payload)` for each text frame."""

    def __init__(self, port, path, on_text):
        self.on_text = on_text
        self.raw = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.raw.sendall(_HANDSHAKE.format(path=path, port=port).encode())
        response = b""
        while b"\r\n\r\n" not in response:
            response += self._receive()
        head, self.unread = response.split(b"\r\n\r\n", 1)
        if not head.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(head.decode())
        self.raw.settimeout(None)

    def send(self, payload, opcode=TEXT):
        """The mask is all zeros, which leaves the payload as it is."""
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        self.raw.sendall(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)

    def read(self):
        self.unread += self._receive()
        self.deliver()

    def deliver(self):
        data, start = self.unread, 0
        while len(data) - start >= 2:
            opcode, size, body = data[start] & 0xF, data[start + 1], start + 2
            if size >= 126:
                width = 2 if size == 126 else 8
                size, body = int.from_bytes(data[body : body + width]), body + width
            if body + size > len(data):
                break
            start = body + size
            if opcode == TEXT:
                self.on_text(self, data[body:start])
            elif opcode == PING:
                self.send(data[body:start], PONG)
            elif opcode == CLOSE:
                raise ConnectionError(f"the server closed a socket: {data[body:start]!r}")
        self.unread = data[start:]

    def _receive(self):
        if not (data := self.raw.recv(65536)):
            raise ConnectionError("the server dropped a socket")
        return data


class Switchboard:
    """Many sockets on one thread."""

    _open: ClassVar[set] = set()

    def __init__(self):
        self._selector = selectors.DefaultSelector()

    @classmethod
    def answer_pings(cls):
        """A server that rests while another is measured would otherwise close its sockets."""
        for board in cls._open:
            board.pump(0)

    def __enter__(self):
        self._open.add(self)
        return self

    def __exit__(self, *_):
        self._open.remove(self)
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()

    def connect(self, port, path, on_text):
        opened = Socket(port, path, on_text)
        self._selector.register(opened.raw, selectors.EVENT_READ, opened)
        opened.deliver()
        return opened

    def pump(self, seconds):
        """Read what has come, waiting at most that long for something."""
        for key, _ in self._selector.select(seconds):
            key.data.read()

    def pump_for(self, seconds):
        end = monotonic() + seconds
        while (left := end - monotonic()) > 0:
            self.pump(left)

    def until(self, condition, seconds=120):
        end = monotonic() + seconds
        while not condition():
            if monotonic() > end:
                raise TimeoutError("the server has stopped answering")
            self.pump(0.1)
