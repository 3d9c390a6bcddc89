"""A table with no server: commands go in, and events and views come out, as they are written on the wire."""

from copy import copy

import msgspec
import pytest
from msgspec.structs import replace

from recamara.gateway.rooms.queries import QUERIES
from recamara.table import Past, Viewer, new_state, play, preview, require_role, state_view
from recamara.table.queries import Asking
from recamara.testing import ScriptedDice
from recamara_protocol.commands import AnyCommand, Repeat, Undo
from recamara_protocol.errors import Refusal
from recamara_protocol.queries import AnyQuery

GM = Viewer("gm")
ANA = Viewer("player", "ana")
BEA = Viewer("player", "bea")
OBSERVER = Viewer("observer")
EVERYONE = (GM, ANA, BEA, OBSERVER)


def wire(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def request(kind, character=None, **fields):
    return {"type": kind, **({} if character is None else {"character": character}), **fields}


def parsed(frame, shape):
    return msgspec.json.decode(msgspec.json.encode(frame), type=shape)


def with_own_dice(state):
    return replace(state, settings=replace(state.settings, ammo_dice="roll"))


class Entry:
    """An accepted command, as one viewer hears of it."""

    def __init__(self, seq, played, viewer=GM):
        self.seq, self.played, self.viewer = seq, played, viewer
        self.story = played.record.stories.of(viewer)
        self.events = wire(self.story.events)
        self.types = [event["type"] for event in self.events]

    @property
    def changes(self):
        return wire(self.played.changes.of(self.viewer).state) or {}

    @property
    def archive(self):
        return wire(self.played.changes.of(self.viewer).archive) or {}

    def to(self, viewer):
        return Entry(self.seq, self.played, viewer)

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def one(self, kind):
        assert self.types.count(kind) == 1, f"expected one {kind} in {self.types}"
        return self.all(kind)[0]

    @property
    def roll(self):
        return self.one("rolled")

    @property
    def modifiers(self):
        return {modifier["reason"]: modifier["value"] for modifier in self.roll["modifiers"]}


class Table:
    def __init__(self, game, *sheets):
        self.state = new_state(game)
        self.dice = ScriptedDice()
        self.journal = {}
        self.shortlist = None
        for sheet in sheets:
            self.do("put_character", sheet)

    def fork(self):
        """A copy to try something on, which leaves this table as it is."""
        other = copy(self)
        other.dice, other.journal = ScriptedDice(seed=len(self.journal)), dict(self.journal)
        return other

    def do(self, kind, character=None, *, by=GM, dice=(), **fields):
        """`dice` are the faces that the server will throw, all of which it must use."""
        self.dice.push(*dice)
        entry = self.send(request(kind, character, **fields), by)
        assert not self.dice.script, f"{kind} left dice unthrown: {list(self.dice.script)}"
        return entry

    def send(self, frame, by=GM):
        command = parsed(frame, AnyCommand)
        past = self.latest() if isinstance(command, Undo) else None
        past = self.journal.get(command.seq) if isinstance(command, Repeat) else past
        played = play(self.state, by, command, self.dice, past, self.carried)
        self.shortlist = played.changes.shortlist
        self.state, seq = played.state, len(self.journal) + 1
        self.journal[seq] = Past(seq, played.status, played.record)
        if played.marks:
            marked, status = played.marks
            self.journal[marked] = Past(marked, status, self.journal[marked].record)
        return Entry(seq, played)

    @property
    def carried(self):
        """The last entry's shortlist, unless a test has set the state since."""
        return self.shortlist if self.shortlist and self.shortlist.state is self.state else None

    def latest(self):
        return next((past for past in reversed(self.journal.values()) if past.status == "live"), None)

    def refusal(self, kind, character=None, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(kind, character, **fields)
        return refused.value

    def refused(self, kind, character=None, **fields):
        return self.refusal(kind, character, **fields).code

    def ask(self, kind, /, *, by=GM, **fields):
        query = parsed({"type": kind, **fields}, AnyQuery)
        require_role(by.role, type(query))
        return wire(QUERIES[type(query)].work(Asking.at(self.state, by), query))

    def odds(self, kind, character=None, *, by=GM, **fields):
        return self.ask("odds", by=by, command=request(kind, character, **fields))

    def preview(self, seq=None):
        return wire(preview(self.journal.get(seq) if seq else self.latest(), "2026-01-01T00:00:00Z"))

    def configure(self, **settings):
        return self.do("configure", settings=settings)

    def edit(self, character, *, by=GM, **changes):
        return self.do("edit_character", character, by=by, changes=changes)

    def view(self, by=GM):
        return wire(state_view(self.state, by, self.carried))

    def archive(self, by=GM):
        """Every page of it, and every old board, by collection."""
        answers = [self.ask("archive", by=by)]
        while after := answers[-1]["after"]:
            answers.append(self.ask("archive", by=by, after=after))
        answers += (self.ask("archive", by=by, board=int(number)) for number in self.state.boards)
        whole = {}
        for answer in answers:
            brought = {key for objects in answer["archive"].values() for key in objects}
            assert {each["id"] for each in answer["found"]} <= brought, "it finds what the asker cannot read there"
            for part, objects in answer["archive"].items():
                whole[part] = whole.get(part, {}) | objects
        return whole

    def known(self, by=GM):
        """The view, with the archive in it."""
        view = self.view(by)
        return view | {part: objects | view.get(part, {}) for part, objects in self.archive(by).items()}

    def sheet(self, character, by=GM):
        return self.view(by)["characters"][character]

    def wounds(self, character, by=GM):
        return self.sheet(character, by).get("wounds", {})

    def weapon(self, character, weapon, by=GM):
        return next(each for each in self.sheet(character, by)["weapons"] if each["id"] == weapon)

    def ammo(self, character="sam", weapon="colt", by=GM):
        return self.weapon(character, weapon, by).get("ammo")

    def counter(self, character="sam", weapon="colt"):
        return self.ammo(character, weapon)["counter"]

    def prompts(self, kind=None, by=GM):
        return [prompt for prompt in self.view(by)["prompts"].values() if kind in (None, prompt["kind"])]

    def answer(self, kind, choice, *, about=None, **fields):
        """Answer the one open prompt of this kind, or the one `about` a character."""
        (prompt,) = (each for each in self.prompts(kind) if about in (None, each["character"]))
        return self.do("answer", prompt=prompt["id"], choice=choice, **fields)

    def shoot(self, *roll, **fields):
        """Sam fires the Colt."""
        return self.do("shoot", "sam", weapon="colt", **({"roll": list(roll)} if roll else {}), **fields)

    def turn(self):
        encounter = self.view()["encounter"]
        return encounter["round"], encounter["current"]

    def skip_to(self, round_number, character):
        """Ends turns until this one begins."""
        while self.turn() != (round_number, character):
            assert self.turn()[0] <= round_number, f"{character} had no turn in round {round_number}"
            self.do("next_turn")
