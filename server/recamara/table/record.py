"""What the journal keeps of an entry, and what the GM may change when repeating it."""

from typing import Literal

from msgspec import UNSET, Struct
from msgspec.structs import replace

from recamara.rules.dice import Tape
from recamara.rules.model.state import Patch
from recamara.table.audience import Views
from recamara.table.stories import Story
from recamara_protocol.commands import Answer, AnyCommand, Repeat
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Rolled
from recamara_protocol.queries import AdjustableRoll

Status = Literal["live", "undone", "repeated", "final", "silent"]
"""An entry is `live` until it is `undone`, and can then be `repeated` once. Undo passes over one that is `final`:
a note's, or its own. It also passes over the board's, and the sharing of a clue that was shared already, which are
`silent`: they tell nothing, so no reading of the log counts them."""


class Record(Struct, frozen=True, omit_defaults=True):
    """Enough to tell an entry again, to undo it and to repeat it. `modifiers` are those that a repeat gave it."""

    command: AnyCommand
    stories: Views[Story]
    before: Patch
    tape: Tape = {}
    by_gm: bool = False
    modifiers: dict[str, int] = {}


class Past(Struct, frozen=True):
    seq: int
    status: Status
    record: Record


def nothing_to_undo() -> Refusal:
    return Refusal("nothing_to_undo", "there is nothing to undo")


_ADJUSTABLE = ("modifier", "presets", "distance", "band", "distances", "ignoring")


def adjustable_fields(command: AnyCommand) -> list[str]:
    fields = [field for field in _ADJUSTABLE if field in command.__struct_fields__]
    return [field for field in fields if field != "distances" or getattr(command, "also", None)]


def adjustable_rolls(record: Record) -> list[AdjustableRoll]:
    """The entry's rolls, but for the Luck checks that followed from it. A burst's bullets share their modifier."""
    rolls = {
        event.character: AdjustableRoll(event.character, event.purpose, event.trait, _free_modifier(event))
        for event in record.stories.gm.events
        if isinstance(event, Rolled) and event.purpose != "luck"
    }
    return list(rolls.values())


def _free_modifier(roll: Rolled) -> int:
    return sum(modifier.value for modifier in roll.modifiers or () if modifier.reason == "modifier")


def adjusted_command(record: Record, repeat: Repeat) -> AnyCommand:
    original = record.command
    fields = {field: value for field in _ADJUSTABLE if (value := getattr(repeat, field)) is not UNSET}
    for field in fields:
        if field not in adjustable_fields(original):
            raise invalid(field, "conflict", "the command being repeated has no such field")
    if fields.keys() & {"distance", "band"}:  # Either one replaces the other.
        fields = {"distance": None, "band": None} | fields
    return replace(original, **fields, force=original.force or repeat.force)


def adjusted_modifiers(record: Record, repeat: Repeat) -> dict[str, int]:
    """The free modifier of each character whose roll is not to have the one that the command gives it."""
    rolls = adjustable_rolls(record)
    for character in repeat.modifiers.keys() - {roll.character for roll in rolls}:
        raise invalid("modifiers", "bad_choice", f"{character!r} made no roll in that entry", character)
    if repeat.modifier is UNSET:
        return record.modifiers | repeat.modifiers
    # A defender who chose no defence rolled nothing, so the modifier can only be meant for the attacker.
    if isinstance(record.command, Answer) and [roll.purpose for roll in rolls] == ["strike"]:
        return {rolls[0].character: repeat.modifier} | repeat.modifiers
    return repeat.modifiers
