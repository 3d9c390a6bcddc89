"""What the GM may change when repeating an entry, and the command that comes of it."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.table.record import Record
from recamara_protocol.commands import Answer, AnyCommand, Repeat
from recamara_protocol.errors import invalid
from recamara_protocol.events import Rolled
from recamara_protocol.queries import AdjustableRoll

_FIELDS = ("modifier", "presets", "distance", "band")


def adjustable_fields(command: AnyCommand) -> list[str]:
    return [field for field in _FIELDS if field in command.__struct_fields__]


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
    fields = {field: value for field in _FIELDS if (value := getattr(repeat, field)) is not UNSET}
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
