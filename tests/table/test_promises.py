"""What a campaign promises, whatever is played: players forget nothing, imports tell nothing, and no line is lost."""

import re
from collections import Counter
from itertools import count
from random import Random
from typing import get_args

import msgspec
import pytest

from recamara.table.views import pictures_shown
from recamara_protocol.commands import AnyCommand
from recamara_protocol.errors import Refusal
from tests.rules.harness import ANA, BEA, OBSERVER, wire
from tests.table.campaign_moves import CAMPAIGN_FAMILIES, typed_line
from tests.table.moves import FAMILIES, Moves, random_table

PLAYERS = (ANA, BEA, OBSERVER)
TYPED = re.compile(r"typed[0-9]+")
REMOVING_TEXT = {"undo", "delete_character", "delete_clue", "delete_place", "delete_case", "put_character", "put_clue"}


class Step:
    """One accepted command. For a repeat, `command` is the one played again."""

    def __init__(self, before, sender, sent, entry, after):
        self.before, self.sender, self.sent, self.entry, self.after = before, sender, sent, entry, after
        self.command = wire(entry.played.record.command)
        self.kind = self.command["type"]


@pytest.fixture(scope="module")
def steps():
    """At least ten tables' worth, and more until every command has been played."""
    steps, lines = [], count()
    for seed in range(60):
        if seed >= 10 and not unplayed(steps):
            break
        table, random = random_table("sombra" if seed % 4 == 3 else "hardboiled"), Random(seed)
        table.new_line = lambda: typed_line(next(lines))
        for turn in range(600):
            before = table.fork()
            families = FAMILIES if turn < 150 else random.choice([FAMILIES, CAMPAIGN_FAMILIES])
            sender, frame = Moves(table, random).make(random.choice(families))
            try:
                entry = table.send(frame, sender)
            except Refusal:
                continue
            steps.append(Step(before, sender, frame, entry, table.fork()))
    return steps


def unplayed(steps):
    return {command.__struct_config__.tag for command in get_args(AnyCommand)} - {step.sent["type"] for step in steps}


def test_this_play_has_every_command(steps):
    """Give a new command a move, in `moves.py` or `campaign_moves.py`."""
    assert unplayed(steps) == set()


def knowledge(table, player):
    view = table.known(player)
    own = {key for key, each in view["characters"].items() if player.user in each["owners"]}
    return {
        *(("met", key) for key in view.get("people", {})),
        *(("holds", key) for key in view["clues"]),
        *(("noted", key) for key, note in view.get("notes", {}).items() if note["character"] in own),
    }


def may_lose(step, player, lost):
    """Only these, and only what each of them is about."""
    kind, key = lost
    before, after = step.before.state.characters, step.after.state.characters
    changed_hands = {key for key in before.keys() & after.keys() if before[key].owners != after[key].owners}
    theirs_went = any(player.user in before[key].owners for key in changed_hands | (before.keys() - after.keys()))
    if kind == "noted":
        return theirs_went or (step.kind == "write_note" and step.sender == player and not step.command.get("text"))
    if kind == "holds":
        return theirs_went or step.kind == "undo" or (step.kind == "delete_clue" and step.command["clue"] == key)
    return (
        key in changed_hands or step.kind == "undo" or (step.kind == "forget_person" and step.command["person"] == key)
    )


def test_what_a_player_has_met_holds_or_has_noted_never_shrinks(steps):
    at_stake = Counter()
    for step in steps:
        for player in PLAYERS:
            had = knowledge(step.before, player)
            at_stake.update({kind for kind, _ in had})
            lost = had - knowledge(step.after, player)
            # The GM may take back a note that they wrote in a player's name.
            lost -= {("noted", key) for key, note in step.before.state.notes.items() if note.by_gm}
            assert [each for each in lost if not may_lose(step, player, each)] == [], step.command
    assert min(at_stake[kind] for kind in ("met", "holds", "noted")) > 500


def words(*things):
    return set(re.findall(r"[\w-]+", " ".join(texts(wire(things)))))


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts(item)


def test_no_import_without_tell_sends_a_player_a_new_word_or_picture(steps):
    imports = [step for step in steps if step.kind == "import_case" and not step.command.get("tell")]
    for step in imports:
        state = step.after.state
        arrived = {key for case in state.cases.values() for key in case.investigators}
        arrived -= step.before.state.characters.keys()
        for player in PLAYERS:
            told = step.entry.to(player)
            changes = told.changes
            changes["characters"] = {k: v for k, v in changes.get("characters", {}).items() if k not in arrived}
            assert words(changes, told.archive, told.story) - words(step.before.known(player)) == set(), step.command
            faces = {state.characters[key].portrait for key in arrived}
            assert pictures_shown(state, player) - faces <= pictures_shown(step.before.state, player)
    assert sum(any(clue.is_known and clue.case for clue in step.before.state.clues.values()) for step in imports) > 30


def lines_in(table):
    """All that the GM can read is all that there is. A deleted character's note waits for an undo, as orphans do."""
    return set(TYPED.findall(msgspec.json.encode([table.known(), outside_undo(table)]).decode()))


def outside_undo(table):
    return [table.state.notes, table.state.boards, table.state.pins, table.state.strings]


def test_a_line_that_someone_typed_goes_only_by_a_command_meant_to_remove_it(steps):
    at_stake = 0
    for step in steps:
        had = lines_in(step.before)
        at_stake += len(had) > 5
        lost = had - lines_in(step.after)
        if step.kind == "undo":
            assert outside_undo(step.after) == outside_undo(step.before)
        elif step.kind not in REMOVING_TEXT:
            assert lost <= meant_to_go(step), step.command
    assert at_stake > 1_000
    for part in "pins", "strings":
        assert sum(bool(TYPED.search(str(getattr(step.before.state, part)))) for step in steps) > 300


def meant_to_go(step):
    """A text with a base loses only lines of that base. With none, it replaces the one field that it is for."""
    command, view = step.command, step.before.known()
    if step.kind == "delete_board":
        cards = {key: card for key, card in step.before.state.pins.items() if card.board == command["board"]}
        strings = [string for string in step.before.state.strings.values() if string.ends[0] in cards]
        return set(TYPED.findall(str([cards, strings])))
    if "base" in command:
        return set(TYPED.findall(str(command["base"]))) | replaced(view, command, keep=command["base"])
    return replaced(view, command, keep={})


def replaced(view, command, keep):
    match command["type"]:
        case "write_note" if "base" not in command:
            old = [note for note in view.get("notes", {}).values() if note["character"] == command["character"]]
        case "edit_character":
            sheet = view["characters"][command["character"]]
            old = [sheet.get(field) for field in command["changes"] if field not in keep]
        case "write_case" | "write_place" | "write_clue":
            subject = command["type"].removeprefix("write_")
            held = view.get("clue_pages" if subject == "clue" else f"{subject}s", {}).get(command[subject], {})
            old = [held.get(field) for field in ("markdown", "gm_notes") if field in command and field not in keep]
        case _:
            old = []
    return set(TYPED.findall(str(old)))
