"""Bringing a file's people to the table. Over one who is there, only what has changed in the file is applied."""

from collections.abc import Hashable

from msgspec.structs import replace

from recamara.rules.case_file.matching import paired
from recamara.rules.case_file.reading.case import FilePerson
from recamara.rules.case_file.reading.labels import DOSSIER
from recamara.rules.cases.cases import drop_person, is_offstage
from recamara.rules.cases.lookup import find_case
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.cases import Case, Filed
from recamara.rules.model.changes import fields_given
from recamara.rules.model.character import Character
from recamara.rules.names import fold, slug, unused
from recamara.rules.sheets import reading
from recamara.rules.sheets.merging import merged
from recamara.rules.sheets.saving import save
from recamara_protocol.sheets import Dossier, Sheet, SheetChanges, WeaponSheet

_UNSAID = SheetChanges(
    attributes={},
    skills={},
    talents=[],
    movement=None,
    weapons=[],
    notes="",
    defence=None,
    defence_trait=None,
    dossier=None,
    gm_notes="",
    armour=0,
    armour_covers=[],
    alias=None,
    portrait=None,
)
"""What a file says of a person by not having the line."""


def import_people(resolution: Resolution, case_id: str, people: list[FilePerson]) -> list[str]:
    """Returns the id of each."""
    case = find_case(resolution, case_id)
    held = {each: resolution.character(each) for each in (*case.investigators, *case.people)}

    def heading(character: Character) -> str:
        return fold(case.filed[character.id].heading) if character.id in case.filed else ""

    known = paired(
        people,
        held,
        (lambda new: fold(new.name), lambda old: heading(old) == fold(old.name) and heading(old)),
        (lambda new: fold(new.name), heading),
        (lambda new: fold(new.name), lambda old: fold(old.name)),
        (lambda new: _unnumbered(fold(new.name)), lambda old: _unnumbered(heading(old))),
        (lambda new: _likeness(new.sheet), lambda old: old.id in case.filed and _likeness(case.filed[old.id].sheet)),
    )
    for gone in case.filed:
        if gone not in known and is_offstage(held[gone]):
            drop_person(resolution, case_id, held[gone])

    case = find_case(resolution, case_id)
    ids: list[str] = []
    filed = {}
    for person, known_id in zip(people, known, strict=True):
        character_id = known_id or unused(resolution.dice.random_id("person"), {*resolution.before.characters, *ids})
        filed[character_id] = _import(resolution, case, person, character_id)
        ids.append(character_id)
        if case.closed and not (known_id or person.playable):
            resolution.update(character_id, put_away=True)
            case = replace(case, put_away=[*case.put_away, character_id])
    playable = [each for each, person in zip(ids, people, strict=True) if person.playable]
    case = replace(
        case,
        people=[each for each in ids if each not in playable] + [each for each in case.people if each not in filed],
        investigators=playable + [each for each in case.investigators if each not in filed],
        filed=case.filed | filed,
    )
    resolution.put(case)
    return ids


def _import(resolution: Resolution, case: Case, person: FilePerson, character_id: str) -> Filed:
    book, known, last = resolution.game.book, resolution.find(character_id), case.filed.get(character_id)
    current = reading.sheet_of(known) if known else Sheet(character_id, person.name, 1, hidden=not person.playable)
    base = last.sheet if last else _as_exported(current)
    said = _on_top_of(base, person.sheet) if person.in_doubt else person.sheet
    given = replace(_UNSAID, **fields_given(said) | {"name": person.name})
    given = replace(given, weapons=_with_ids(given.weapons or [], [*(base.weapons or []), *current.weapons]))
    sheet = merged(book, current, base, given)
    if known is None or reading.read(sheet, known, book) != known:
        save(resolution, sheet)
    return Filed(person.name, given)


def _on_top_of(base: SheetChanges, said: SheetChanges) -> SheetChanges:
    """For a person with a line that cannot be read, so that a slip takes nothing off their sheet."""
    named = {fold(weapon.name) for weapon in said.weapons or []}
    together = {
        "attributes": (base.attributes or {}) | (said.attributes or {}),
        "skills": (base.skills or {}) | (said.skills or {}),
        "weapons": [*(said.weapons or []), *(each for each in base.weapons or [] if fold(each.name) not in named)],
    }
    return replace(base, **fields_given(said) | together)


def _as_exported(sheet: Sheet) -> SheetChanges:
    """The base for one whom no file has described yet, so that what a file cannot say of them is kept."""
    dossier = Dossier(**{part: getattr(sheet.dossier, part) for part in DOSSIER}) if sheet.dossier else None
    exported = {field: getattr(sheet, field) for field in fields_given(_UNSAID)}
    return replace(SheetChanges(**exported), notes="", dossier=dossier)


def _with_ids(weapons: list[WeaponSheet], earlier: list[WeaponSheet]) -> list[WeaponSheet]:
    """A weapon keeps the id of its namesake, and with it its count."""
    by_id = {weapon.id or "": weapon for weapon in earlier}
    ids = paired(weapons, by_id, (lambda new: fold(new.name), lambda old: fold(old.name)))
    taken, named = set(by_id), []
    for weapon, known_id in zip(weapons, ids, strict=True):
        named.append(replace(weapon, id=known_id or unused(slug(weapon.name) or "weapon", taken)))
        taken.add(named[-1].id or "")
    return named


def _likeness(sheet: SheetChanges) -> Hashable:
    """What tells someone who has only been renamed. Figures alone may be a copy of another's."""
    return sheet.gm_notes and (sheet.gm_notes, sheet.max_hp, *(sheet.attributes or {}).values())


def _unnumbered(name: str) -> str:
    """The first of several is the one who was alone."""
    return name.removesuffix(" 1")
