"""Applying only what an author changed to a sheet that others may have changed since."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from recamara.rules.engine.book import Book
from recamara.rules.model.state import fields_given
from recamara.rules.sheets.dossiers import EMPTY
from recamara.rules.text.merging import merge_within
from recamara.rules.text.names import fold, slug, unused
from recamara_protocol.base import Limit
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.schema.limits import field_limits
from recamara_protocol.sheets import Sheet, SheetChanges, WeaponSheet

T = TypeVar("T")

_TEXTS = {"notes", "gm_notes", "description", "virtues", "vices", "contacts", "biography"}
"""The fields of a sheet, and of its dossier, that hold several lines."""


def merged(book: Book, current: Sheet, base: SheetChanges, changes: SheetChanges) -> Sheet:
    """`current` with the difference from `base` to `changes`. A field that `base` lacks is replaced whole."""
    started_from, fields = fields_given(base), fields_given(changes)
    for field in fields.keys() & started_from.keys():
        fields[field] = _field(book, field, getattr(current, field), started_from[field], fields[field])
        _require_room("sheet", field, fields[field])
    return replace(current, **fields)


def skills_changed(book: Book, base: SheetChanges, changes: SheetChanges) -> list[str]:
    """Those to which `changes` gives a total that `base` does not."""
    key = book.trait_names.key
    started_from = {key(name): total for name, total in (base.skills or {}).items()}
    return [name for name, total in (changes.skills or {}).items() if started_from.get(key(name)) != total]


def _require_room(struct: str, field: str, value: Any) -> None:
    most = field_limits().get(f"{struct}.{field}", Limit()).max_items
    if most and len(value) > most:
        raise Refusal("too_many", f"a sheet holds {most} {field}", field=field)


def _field(book: Book, field: str, current: Any, base: Any, new: Any) -> Any:
    if new == base:
        return current
    if field in _TEXTS:
        return merge_within(field_limits()[f"sheet.{field}"].max_length, field, base, current, new)
    if field == "weapons":
        return _weapons(current, base, new)
    if field in EMPTY:
        return _section(field, *(each or EMPTY[field] for each in (current, base, new)))
    if isinstance(new, dict):
        return _traits(book.trait_names.key, current, base, new)
    if isinstance(new, list):
        return _names(book.talent_names.key if field == "talents" else str, current, base, new)
    return new


def _section(field: str, current: Any, base: Any, new: Any) -> Any:
    parts = {}
    for part, value in asdict(new).items():
        held, started_from = getattr(current, part), getattr(base, part)
        if value == started_from:
            continue
        if part in _TEXTS:
            place = f"{field}.{part}"
            value = merge_within(field_limits()[place].max_length, place, started_from, held, value)
        elif isinstance(value, dict):
            value = _traits(fold, held, started_from, value)
        elif isinstance(value, list):
            value = _things(held, started_from, value)
        _require_room(field, part, value)
        parts[part] = value
    return replace(current, **parts)


def _things(current: list[str], base: list[str], new: list[str]) -> list[str]:
    """Unlike a talent, a thing may be had twice."""

    def numbered(things: list[str]) -> dict[str, str]:
        seen: Counter[str] = Counter()
        keyed = {}
        for thing in things:
            seen[thing] += 1
            keyed[f"{seen[thing]} {thing}"] = thing
        return keyed

    return _by_key(numbered(current), numbered(base), numbered(new), _if_changed)


def _by_key(
    current: Mapping[str, T], base: Mapping[str, T], new: Mapping[str, T], combine: Callable[[T, T, T], T]
) -> list[T]:
    """What either side added stays, and what either removed goes. `combine` decides those that all three have."""
    kept = {key: value for key, value in current.items() if key in new or key not in base}
    for key, value in new.items():
        if key not in base:
            kept[key] = value
        elif key in current:
            kept[key] = combine(current[key], base[key], value)
    reordered = [key for key in new if key in base] != [key for key in base if key in new]
    return [kept[key] for key in dict.fromkeys([*new, *kept] if reordered else kept) if key in kept]


def _if_changed(current: T, base: T, new: T) -> T:
    return current if new == base else new


def _names(key: Callable[[str], str], current: list[str], base: list[str], new: list[str]) -> list[str]:
    def keyed(names: list[str]) -> dict[str, str]:
        return {key(name): name for name in names}

    return _by_key(keyed(current), keyed(base), keyed(new), _if_changed)


def _traits(
    key: Callable[[str], str], current: dict[str, int], base: dict[str, int], new: dict[str, int]
) -> dict[str, int]:
    """A trait may be typed under two spellings. Both are kept, so that reading the sheet can refuse a conflict."""

    def keyed(traits: dict[str, int]) -> dict[str, dict[str, int]]:
        spellings: dict[str, dict[str, int]] = {}
        for name, number in traits.items():
            spellings.setdefault(key(name), {})[name] = number
        return spellings

    def combine(current: dict[str, int], base: dict[str, int], new: dict[str, int]) -> dict[str, int]:
        return dict.fromkeys(new, *current.values()) if set(new.values()) == set(base.values()) else new

    found = _by_key(keyed(current), keyed(base), keyed(new), combine)
    return {name: number for spellings in found for name, number in spellings.items()}


def _weapons(current: list[WeaponSheet], base: list[WeaponSheet], new: list[WeaponSheet]) -> list[WeaponSheet]:
    def combine(current: WeaponSheet, base: WeaponSheet, new: WeaponSheet) -> WeaponSheet:
        changed = {field: value for field, value in asdict(new).items() if value != getattr(base, field)}
        return replace(current, **changed | {"id": current.id})

    held, started_with = _by_id(current, ()), _by_id(base, ())
    # A new weapon with no id must not take that of one which the character has been handed meanwhile.
    return _by_key(held, started_with, _by_id(new, held.keys() - started_with.keys()), combine)


def _by_id(weapons: list[WeaponSheet], reserved: Iterable[str]) -> dict[str, WeaponSheet]:
    taken = {*reserved, *(weapon.id for weapon in weapons if weapon.id)}
    found: dict[str, WeaponSheet] = {}
    for index, weapon in enumerate(weapons):
        weapon_id = weapon.id or unused(slug(weapon.name) or "weapon", taken)
        if weapon_id in found:
            raise invalid(f"weapons[{index}].id", "duplicate", f"two weapons are {weapon_id!r}", weapon_id)
        taken.add(weapon_id)
        found[weapon_id] = weapon
    return found
