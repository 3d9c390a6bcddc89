"""A GM and five players who take turns to shoot and to make a check, for each kind of server."""

import json
import random
from time import perf_counter

PLAYERS = 5
SEATS = PLAYERS + 1


class Group:
    """One command is in flight at a time. While `eager`, its answer brings on the next."""

    def __init__(self):
        self.eager = False
        self.busy = False
        self.moves = 0
        self.times = []
        self.entries = 0
        self.entry_bytes = 0
        self.entries_due = 0
        self._sent = 0.0

    def play(self):
        self.busy, self._sent = True, perf_counter()
        self.moves += 1
        self.send_move(1 + self.moves % PLAYERS, shoot=self.moves % 2 == 0)

    def answered(self):
        self.busy = False
        self.times.append(perf_counter() - self._sent)
        if self.eager:
            self.play()

    def heard(self, entry):
        self.entries += 1
        self.entry_bytes += len(entry)

    @property
    def settled(self):
        """Every seat has had every entry that it should."""
        return not self.busy and self.entries == self.entries_due


def sheet(character, owners):
    return {
        "id": character,
        "name": f"Character {character}",
        "owners": owners,
        "max_hp": 100_000,
        "hp": 100_000,
        "attributes": {"vigor": 50, "dexterity": 60, "insight": 55, "charisma": 40, "luck": 45},
        "skills": {"shooting": 60, "perception": 55, "fighting": 40, "stealth": 35, "first_aid": 30},
        "talents": ["Balística", "Callejeo"],
        "weapons": [{"id": "colt", "name": "Colt", "damage": "1d3", "capacity": 7, "point_blank": 3, "range": 15}],
    }


class RecamaraGroup(Group):
    """Also plays against the floor, which answers in the same frames. Any refusal ends the benchmark."""

    def __init__(self, board, port, table, token):
        super().__init__()
        self._board, self._port, self._table, self._token = board, port, table, token
        self._sockets = []
        self._waiting = 0
        self._out = None
        self.seq = 0

    def join(self, seats=SEATS, **hello):
        """Fill the seats up to that many, the GM's first."""
        while (seat := len(self._sockets)) < seats:
            self._sockets.append(self._board.connect(self._port, f"/t/{self._table}/ws", self._hear))
            role = {"as_user": f"user{seat}"} if seat else {}
            self._ask(seat, {"type": "hello", "protocol": 1, "token": self._token, **role, **hello}, 1 + bool(hello))
        return self

    def cast(self, characters=SEATS):
        """The players' five, their target, and as many bystanders as it takes."""
        sheets = [sheet(f"pc{seat}", [f"user{seat}"]) for seat in range(1, SEATS)]
        sheets += [sheet(f"npc{n}", []) for n in range(characters - PLAYERS)]
        # Today's default, which an earlier version must play too.
        self._ask(0, {"type": "configure", "id": _new_id(), "settings": {"ammo_dice": "secret"}})
        for each in sheets:
            self._ask(0, {"type": "put_character", "id": _new_id(), "character": each})
        return self

    def rearm(self):
        """For a table that earlier play may have left with a gun that is out."""
        for seat in range(1, SEATS):
            self._ask(0, {"type": "resupply", "id": _new_id(), "character": f"pc{seat}", "weapon": "colt"})
        return self

    def play_singly(self, commands):
        for _ in range(commands):
            self.play()
            self._board.until(lambda: self.settled)

    def send_move(self, seat, shoot):
        if self._out:
            seat, move = 0, f'"type":"resupply","character":"pc{self._out}","weapon":"colt"'
            self._out = None
            self.entries_due += 2
        else:
            fire = '"type":"shoot","weapon":"colt","target":"npc0","distance":20'
            move = f'"character":"pc{seat}",' + (fire if shoot else '"type":"check","trait":"perception"')
            self.entries_due += SEATS
        self._sockets[seat].send(f'{{"id":"{_new_id()}",{move}}}'.encode())

    def _ask(self, seat, frame, answers=1):
        self._waiting = answers
        self._sockets[seat].send(json.dumps(frame).encode())
        self._board.until(lambda: not self._waiting)

    def _hear(self, socket, frame):
        if frame.startswith(b'{"type":"entry"'):
            if self.entries < self.entries_due:
                self.heard(frame)
                if b'"out":true' in frame and socket is not self._sockets[0]:
                    self._out = self._sockets.index(socket)
        elif frame.startswith(b'{"type":"error"'):
            raise RuntimeError(frame.decode())
        elif self._waiting:
            self._waiting -= 1
            self.seq = json.loads(frame)["seq"]
        else:
            self.answered()


class BoardgameGroup(Group):
    """Speaks socket.io as boardgame.io's own client does. A move is answered by its sender's own update."""

    def __init__(self, board, port, match):
        super().__init__()
        self._match, self._mover, self._synced = match, None, 0
        self._sockets = []
        for _ in range(SEATS):
            self._sockets.append(board.connect(port, "/socket.io/?EIO=4&transport=websocket", self._hear))
            board.until(lambda: self._synced == len(self._sockets))

    def send_move(self, seat, shoot):
        move = {"type": "shoot", "args": ["npc0", 20]} if shoot else {"type": "check", "args": ["perception"]}
        action = {"type": "MAKE_MOVE", "payload": {**move, "playerID": str(seat)}}
        self.entries_due += SEATS
        self._mover, self._awaited = self._sockets[seat], b'"_stateID":%d' % self.moves
        self._emit(self._mover, "update", action, self.moves - 1, self._match, str(seat))

    def _emit(self, socket, *event):
        socket.send(b"42/gunfight," + json.dumps(event).encode())

    def _hear(self, socket, frame):
        if frame.startswith(b'42/gunfight,["update"'):
            self.heard(frame)
            if socket is self._mover and self._awaited in frame:
                self.answered()
        elif frame == b"2":
            socket.send(b"3")
        elif frame.startswith(b"0"):
            socket.send(b"40/gunfight,")
        elif frame.startswith(b"40"):
            self._emit(socket, "sync", self._match, str(self._synced), None, SEATS)
        elif frame.startswith(b'42/gunfight,["sync"'):
            self._synced += 1


def _new_id():
    """Random, as a real client's are: ids in order would be kinder to the journal's index."""
    return f"{random.getrandbits(80):020x}"
