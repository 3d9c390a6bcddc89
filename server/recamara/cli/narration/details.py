"""The smaller parts of an event in words: a modifier, the sum of a hit, a change to a sheet, a setting."""

import re

from recamara.cli.narration.vocabulary import Vocabulary
from recamara.rules.names import fold
from recamara_protocol.creation import CreationRoll
from recamara_protocol.events import FieldChange, LeftOut, Modifier, SheetWarning, Thrown, Wounded

UNSHOWN_FIELDS = ("owners", "actor_uuid", "notes", "gm_notes", "description", "contacts", "biography")
"""Ids mean nothing to a reader, and notes may run to pages."""


def modifier(words: Vocabulary, modifier: Modifier) -> str:
    reason = modifier.reason
    kind, _, name = reason.partition("_")
    key = words.first(f"reason.{reason}", f"preset.{reason}", f"{'band' if kind == 'range' else kind}.{name}")
    return f"{words.text(key) if key else reason.replace('_', ' ')} {modifier.value:+}"


def dice(thrown: list[Thrown]) -> list[str]:
    return [f"{len(each.faces)}d{each.sides}: {', '.join(map(str, each.faces))}" for each in thrown]


def damage(words: Vocabulary, wound: Wounded) -> list[str]:
    """The whole sum of a hit. Someone who may not know its parts gets them as one number."""
    rest = wound.amount - sum(face for each in wound.dice for face in each.faces)
    parts = wound.parts or ([Modifier("other", rest)] if wound.dice and rest else [])
    return [*dice(wound.dice), *(modifier(words, part) for part in parts)]


def creation_roll(words: Vocabulary, roll: CreationRoll) -> str:
    group = words.first(f"skill_group.{roll.of}")
    label = words.text(group) if group else words.term("field", words.trait(roll.of))
    return f"{label}: {'+'.join(map(str, roll.faces))} -> {roll.value}"


def setting(words: Vocabulary, name: str, value: object) -> str:
    if isinstance(value, bool):
        said = words.yes_or_no(value)
    elif isinstance(value, dict):
        said = words.text("card.changed")
    elif isinstance(value, list):
        said = ", ".join(words.term("extra", each) if name == "extras" else words.trait(each) for each in value)
    else:
        said = words.term(f"setting_value.{name}", str(value))
    return f"{words.term('setting', name)}: {said or '-'}"


def change(words: Vocabulary, change: FieldChange) -> str:
    if change.name and change.part:
        label = f"{change.name}, {words.term('field', change.part)}"
    elif change.part:
        label = change.key or words.term("field", change.part)
    elif change.key and change.field != "weapons":
        label = words.trait(change.key)
    else:
        label = words.term("field", change.field)
    if change.field == "hidden":
        return f"{label}: {words.yes_or_no(change.after == 'True')}"
    if (change.part or change.field) in UNSHOWN_FIELDS:
        return f"{label}: {words.text('card.changed')}"
    before, after = (_value(words, change.part or change.field, value) for value in (change.before, change.after))
    return f"{label}: {before} -> {after}"


def _value(words: Vocabulary, field: str, value: str | None) -> str:
    if not value:
        return "-"
    match field:
        case "defence":
            return words.term("defence", value)
        case "defence_trait" | "trait":
            return words.trait(value)
        case "deals":
            return words.term("deals", value)
        case "armour_covers":
            return ", ".join(words.term("location", place) for place in value.split(", "))
        case "damage":
            return _formula(words, value)
        case "talents":
            return ", ".join(words.translated("talent", talent) for talent in value.split(", "))
        case _:
            return value


def _formula(words: Vocabulary, formula: str) -> str:
    def named(typed: re.Match[str]) -> str:
        key = words.first(*(f"formula.{fold(word)}" for word in typed[0].split()))
        return words.text(key) if key else typed[0]

    return re.sub(r"[^\W\d]{2,}(\s+[^\W\d]{2,})?", named, formula)


def warning(words: Vocabulary, warning: SheetWarning) -> str:
    value = _formula(words, warning.value) if warning.reason == "no_damage" else words.trait(warning.value)
    label = warning.name or words.term("field", warning.field)
    return f"{label}: {words.text(f'warning.{warning.reason}', value=value)}"


def left_out(words: Vocabulary, left_out: LeftOut) -> str:
    if left_out.reason == "no_place":
        # One of Foundry's own fields, which comes after its item's name if it has one, as in "Colt: reload".
        label = re.sub(r"[^\s:]+$", lambda field: words.term("left_out_field", field[0]), left_out.name)
    else:
        label = words.term("field", words.trait(left_out.name))
    value = f" ({left_out.value})" if left_out.value else ""
    return f"{label}: {words.term('left_out', left_out.reason)}{value}"
