"""What has changed on a sheet, for the log."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from recamara.rules.model.character import Character, Rewards, Weapon
from recamara.rules.sheets.dossiers import EMPTY
from recamara_protocol.events import FieldChange
from recamara_protocol.sheets import Sheet, WeaponSheet


def differences(before: Character, after: Character) -> list[FieldChange]:
    """Each value of the sheet that has changed, as text."""
    changes: list[FieldChange] = []
    for field in Sheet.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if field == "weapons":
            changes += _weapons(old, new)
        elif field in EMPTY:
            changes += _section(field, old or EMPTY[field], new or EMPTY[field])
        elif field == "talents":
            changes.append(FieldChange(field, None, *map(_text, _gone_and_come(old, new))))
        elif isinstance(old, dict):
            changes += [FieldChange(field, key, _text(old.get(key)), _text(new.get(key))) for key in old | new]
        else:
            changes.append(FieldChange(field, None, _text(old), _text(new)))
    return [change for change in changes if change.before != change.after]


def reward_differences(before: Character, after: Character) -> list[FieldChange]:
    changes = _section("rewards", before.rewards or Rewards(), after.rewards or Rewards())
    return [change for change in changes if change.before != change.after]


def _section(field: str, before: Any, after: Any) -> Iterator[FieldChange]:
    """One change for each part, and for each counter. Of a list, only what has gone and what has come."""
    for part in before.__struct_fields__:
        old, new = getattr(before, part), getattr(after, part)
        if isinstance(old, dict):
            yield from (FieldChange(field, key, _text(old.get(key)), _text(new.get(key)), part) for key in old | new)
            continue
        if isinstance(old, list):
            old, new = _gone_and_come(old, new)
        yield FieldChange(field, None, _text(old), _text(new), part)


def _gone_and_come(before: list[str], after: list[str]) -> tuple[list[str], list[str]]:
    had, has = Counter(before), Counter(after)
    return list((had - has).elements()), list((has - had).elements())


def _weapons(before: list[Weapon], after: list[Weapon]) -> Iterator[FieldChange]:
    """A weapon that comes or goes is one change, and one that stays has one for each part."""
    had, has = ({weapon.id: weapon for weapon in weapons} for weapons in (before, after))
    for key, weapon in (had | has).items():
        if key not in has:
            yield FieldChange("weapons", key, before=weapon.name, name=weapon.name)
        elif key not in had:
            yield FieldChange("weapons", key, after=weapon.name, name=weapon.name)
        else:
            for part in WeaponSheet.__struct_fields__:
                old, new = _text(getattr(had[key], part)), _text(getattr(weapon, part))
                yield FieldChange("weapons", key, old, new, part, weapon.name)


def _text(value: object) -> str | None:
    match value:
        case None:
            return None
        case list():
            return ", ".join(_text(each) or "" for each in value) or None
        case dict():
            return "/".join(f"×{rounds}" for rounds in value.values()) or None
        case float():
            return str(value).removesuffix(".0")
        case _:
            return str(value) or None
