"""Plays commands at a table, and holds it to everything that must be true after each one."""

from collections import Counter
from typing import get_args

import msgspec

from recamara.games import decode_stored
from recamara.gateway.rooms.entry_frames import EntryFrames
from recamara.rules.model.state import within_undo
from recamara.table import Record, State
from recamara.table.shortlist import Shortlist
from recamara.table.views import COLLECTION_VIEWS, OBJECT_VIEWS
from recamara_protocol.base import Topic
from recamara_protocol.commands import RollCommand
from recamara_protocol.errors import Code, Refusal
from tests.rules.harness import EVERYONE, GM, wire
from tests.support.sockets import unpack

ROLLS = {command.__struct_config__.tag for command in get_args(RollCommand)}
COSTS = {
    **dict.fromkeys(["aim", "reload", "drop_weapon", "pick_up_weapon"], "simple"),
    **dict.fromkeys(["shoot", "strike", "first_aid", "medicine"], "complex"),
}


def frozen(state):
    """Bytes, since a state's lists and dicts could be changed in place."""
    return msgspec.json.encode(state, order="sorted")


def merged(view, changes):
    optional = {*OBJECT_VIEWS, *COLLECTION_VIEWS} - {"characters", "clues"}
    by_id = {
        part: {key: value for key, value in (view.get(part, {}) | changes.get(part, {})).items() if value is not None}
        for part in ("characters", "prompts", *optional)
    }
    return {part: value for part, value in (view | changes | by_id).items() if value or part not in optional}


def merged_archive(archive, changes):
    whole = {part: archive.get(part, {}) | changes.get(part, {}) for part in OBJECT_VIEWS}
    kept = {part: {key: each for key, each in objects.items() if each} for part, objects in whole.items()}
    return {part: objects for part, objects in kept.items() if objects}


def without_figures(archive):
    """No entry goes through all those who are put away, for what the settings or others' hiding change in them."""
    left_out = dict.fromkeys(["weapons", "wounds", "rights", "holds", "aiming_at"])
    return archive | {"characters": {key: each | left_out for key, each in archive.get("characters", {}).items()}}


def costs(entry):
    """What the table of actions charges for an entry."""
    command = wire(entry.played.record.command)
    match command["type"]:
        case "shoot" if "reloaded" in entry.types:
            return ["simple", "complex"]
        case "act":
            return [entry.one("acted").get("cost")]
        case "move_weapon" if not entry.played.record.by_gm:
            return ["simple"]
        case kind:
            return [COSTS[kind]] if kind in COSTS else []


class Referee:
    def __init__(self, table, reached: Counter):
        """`reached` counts what play has got to."""
        self.table, self.reached = table, reached
        self.table.journal.clear()
        self.views = {viewer: table.view(viewer) for viewer in EVERYONE}
        self.archives = {viewer: table.archive(viewer) for viewer in EVERYONE}
        self.spent = {}
        self.way_back = []

    def play(self, viewer, frame, *, with_odds=False):
        table, before = self.table, self.table.state
        snapshot = frozen(before)
        odds = self.odds(viewer, frame) if with_odds and frame["type"] in ROLLS else None
        try:
            entry = table.send(frame, viewer)
        except Refusal as refusal:
            assert refusal.code in get_args(Code)
            assert frozen(table.state) == snapshot
            assert not odds or odds.get("refusal") == refusal.code
            self.check_forceable(viewer, frame, refusal)
            self.reached[refusal.code] += 1
            return
        assert frozen(before) == snapshot
        assert not odds or "refusal" not in odds or frame.get("force")

        if frame["type"] == "undo":
            earlier, self.spent = self.way_back.pop()
            assert frozen(within_undo(table.state)) == earlier
        elif entry.played.status == "live":
            self.way_back.append((frozen(within_undo(before)), self.spent))
            self.check_budget(before, entry)
        self.check_storage(before, entry.played)
        self.check_views(entry)
        self.check_frames(entry)
        self.check_prompts_can_be_cleared()
        self.reached.update(entry.types)
        self.reached.update(f"{event['kind']} prompt" for event in entry.all("prompted"))
        self.reached.update(event["condition"] for event in entry.all("condition_changed"))

    def check_forceable(self, viewer, frame, refusal):
        """The GM is offered `force` just when it gets past the refusal, even if only to meet another."""
        try:
            self.table.fork().send(frame | {"force": True}, viewer)
        except Refusal as forced:
            assert not refusal.forceable or forced.message != refusal.message
        else:
            assert refusal.forceable, refusal
        assert viewer == GM or not refusal.forceable

    def check_frames(self, entry):
        """Each audience's bytes hold its own story and changes, and lose nothing when unpacked for its topics."""
        frames = EntryFrames(entry.seq, "now", entry.played)
        for viewer in EVERYONE:
            own, packed = entry.to(viewer), frames.of(viewer)
            sent = msgspec.json.decode(unpack(packed)) if packed else {"events": [], "changes": {}}
            assert (sent["events"], sent["changes"]) == (own.events, own.changes)
            assert sent.get("archive", {}) == own.archive
            assert not packed or msgspec.json.decode(unpack(frames.of(viewer, frozenset(get_args(Topic))))) == sent

    def odds(self, viewer, frame):
        try:
            odds = self.table.ask("odds", by=viewer, command=frame)
        except Refusal:
            return None
        assert 0 <= odds["critical"] <= odds["success"] <= 1
        assert viewer == GM or odds.keys().isdisjoint(
            {"win", "lose", "defences", "runs_dry", "click", "forceable", "reveals"}
        )
        return odds

    def check_budget(self, before, entry):
        if "encounter_started" in entry.types:
            self.spent = {}
        self.spent = {turn: spent for turn, spent in self.spent.items() if turn[1] in self.table.state.characters}
        encounter, command = before.encounter, entry.played.record.command
        if not (charged := costs(entry)) or not encounter or command.character not in encounter.order:
            return
        excused = command.force or "warned" in entry.types
        assert excused or command.character == encounter.current
        if before.game == "hardboiled" and command.character == encounter.current:
            turn = (encounter.round, command.character)
            self.spent = self.spent | {turn: self.spent.get(turn, []) + charged}
            assert excused or (len(self.spent[turn]) <= 2 and self.spent[turn].count("complex") <= 1)

    def check_storage(self, before, played):
        """What is written down is enough to carry on from."""
        assert before.patched(played.after) == played.state
        assert str(played.changes.shortlist.ids) == str(Shortlist.of(played.state).ids)
        assert msgspec.json.decode(frozen(played.state), type=State, dec_hook=decode_stored) == played.state
        assert msgspec.json.decode(frozen(played.record), type=Record, dec_hook=decode_stored) == played.record

    def check_views(self, entry):
        truth = self.table.known()
        for viewer in EVERYONE:
            heard = entry.to(viewer)
            self.views[viewer] = view = merged(self.views[viewer], heard.changes)
            assert view == self.table.view(viewer)
            self.archives[viewer] = archive = merged_archive(self.archives[viewer], heard.archive)
            assert without_figures(archive) == without_figures(self.table.archive(viewer))
            if viewer != GM:
                # What a creation offers has the profession "spy", which is also the id of a hidden character here.
                making = [each | {"offer": None} for each in view.get("creations", {}).values()]
                told = msgspec.json.encode([view | {"creations": making}, archive, heard.story]).decode()
                assert [secret for secret in secrets(truth, viewer.user) if secret in told] == []

    def check_prompts_can_be_cleared(self):
        trial = self.table.fork()
        for _ in range(100):
            if not trial.state.prompts:
                return
            prompt = next(iter(trial.state.prompts))
            trial.do("cancel_prompt", prompt=prompt)
            assert prompt not in trial.state.prompts
        raise AssertionError("the prompts never end")


def secrets(truth, user):
    """Text that must be nowhere in what this user gets, going by the GM's view."""
    own = {key for key, character in truth["characters"].items() if user in character["owners"]}
    known = own | truth.get("people", {}).keys()
    yield from (f'"{key}"' for key, each in truth["characters"].items() if each["hidden"] and key not in known)
    yield from (f'"{key}"' for key, prompt in truth["prompts"].items() if prompt["character"] not in own)
    yield from (
        f'"{key}"' for key, clue in truth["clues"].items() if not clue["shared"] and own.isdisjoint(clue["found_by"])
    )
    yield from ('"wakes_at"', '"true_hp"', '"unnoticed":', '"leads"', '"ammo_rolled"')
    if truth["settings"]["ammo_visibility"] == "gm":
        yield from ('"counter"', '"marks"')
