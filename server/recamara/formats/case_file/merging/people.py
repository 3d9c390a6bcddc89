"""Bringing a file's people to the table. Over one who is there, only what has changed in the file is applied."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from recamara.formats.case_file.merging.intake import Intake, paired
from recamara.formats.case_file.merging.recognising import has_figures, recognise_people
from recamara.formats.case_file.merging.texts import merged_notes, notes_full
from recamara.formats.case_file.reading.case import FilePerson
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.cases import recall
from recamara.rules.casebook.lookup import find_case
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Filed, Person
from recamara.rules.model.character import Character
from recamara.rules.model.state import fields_given
from recamara.rules.sheets import reading
from recamara.rules.sheets.differences import differences
from recamara.rules.sheets.merging import merged
from recamara.rules.sheets.saving import save
from recamara.rules.text.names import fold, slug, unused
from recamara_protocol.base import Text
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


def import_people(intake: Intake, people: list[FilePerson]) -> list[str]:
    """Returns the id of each."""
    resolution, old = intake.resolution, intake.case
    known = recognise_people(intake, people)
    ids: list[str] = []
    filed, put_away = {}, []
    for index, person in enumerate(people):
        character_id = known.get(index)
        if character_id and resolution.find(character_id):
            filed[character_id] = _update(intake, resolution.character(character_id), person)
            if not (old.closed or character_id in old.people or character_id in old.investigators):
                recall(resolution, character_id)
        else:
            if character_id:
                filed[character_id] = _create_again(resolution, resolution.before.people[character_id], person)
            else:
                character_id = unused(resolution.dice.random_id("person"), {*resolution.before.characters, *ids})
                filed[character_id] = _create(resolution, character_id, person)
            if person.playable:
                resolution.update(character_id, investigator=True)
            elif old.closed:
                resolution.update(character_id, put_away=True)
                put_away.append(character_id)
        ids.append(character_id)
    playable = [each for each, person in zip(ids, people, strict=True) if person.playable]
    case = replace(
        find_case(resolution, old.id),
        people=[each for each in ids if each not in playable] + [each for each in old.people if each not in filed],
        investigators=playable + [each for each in old.investigators if each not in filed],
        filed=old.filed | filed,
        put_away=old.put_away + put_away,
    )
    resolution.put(case)
    return ids


def sheet_from(character_id: str, filed: Filed) -> Sheet:
    """The hidden character that the file alone makes."""
    return replace(Sheet(character_id, filed.heading, 1, hidden=True), **fields_given(filed.sheet))


def _create(resolution: Resolution, character_id: str, person: FilePerson) -> Filed:
    given = replace(_UNSAID, **fields_given(person.sheet) | {"name": person.name})
    filed = Filed(person.name, replace(given, weapons=_with_ids(given.weapons or [], [])))
    save(resolution, replace(sheet_from(character_id, filed), hidden=not person.playable))
    return filed


def _create_again(resolution: Resolution, seen: Person, person: FilePerson) -> Filed:
    """Under the id that players' notes and cards have, and with the name and face that they know.

    The record has no alias or portrait, so that the next file offers its own if they differ.
    """
    alias, portrait = person.sheet.alias or None, person.sheet.portrait or None
    filed = _create(resolution, seen.id, replace(person, sheet=replace(person.sheet, alias=None, portrait=None)))
    if fold(seen.name) == fold(person.name):
        resolution.update(seen.id, former_alias=alias, portrait=seen.portrait)
    else:
        resolution.update(seen.id, alias=seen.name, portrait=seen.portrait)
    return replace(filed, waiting_portrait=None if portrait == seen.portrait else portrait)


def _update(intake: Intake, known: Character, person: FilePerson) -> Filed:
    resolution, book, last = intake.resolution, intake.resolution.game.book, intake.case.filed.get(known.id)
    current, base = reading.sheet_of(known), last.sheet if last else _UNSAID
    given = _given(person, base, current)
    sheet = _merged(intake, known, base, given)

    changed = reading.read(sheet, known, book)
    seen = _seen_by_players(resolution, known, changed)
    told = [change for change in differences(known, changed) if change.field in seen and change.field != "hp"]
    if not intake.may_tell(known.id, told):
        # The record stays behind too, so that the next file finds the same difference.
        given = replace(given, **{change.field: getattr(base, change.field) for change in told})
        sheet = _merged(intake, known, base, given)
    if max(len(sheet.notes), len(sheet.gm_notes or "")) > max_length(Text):
        raise notes_full(person.name)
    if reading.read(sheet, known, book) != known:
        save(resolution, sheet, given.skills or {})
    waiting = person.sheet.portrait or None
    return Filed(person.name, given, None if waiting == sheet.portrait else waiting)


def _given(person: FilePerson, base: SheetChanges, current: Sheet) -> SheetChanges:
    """What the file is taken to say. Without figures, or with a line that cannot be read, it takes only notes away."""
    said = replace(person.sheet, name=person.name)
    if not has_figures(said):
        given = _on_top_of(base, _only_additions(said, base, current))
    elif person.in_doubt:
        given = _on_top_of(base, said)
    else:
        given = replace(_UNSAID, **fields_given(said))
    return replace(
        given,
        notes=said.notes or "",
        gm_notes=said.gm_notes or "",
        alias=given.alias or base.alias,
        weapons=_with_ids(given.weapons or [], [*(base.weapons or []), *current.weapons]),
    )


def _only_additions(said: SheetChanges, base: SheetChanges, current: Sheet) -> SheetChanges:
    """Without what would replace something that did not come from this file."""

    def not_the_files(held: Any, filed: Any, fields: tuple[str, ...]) -> list[str]:
        return [field for field in fields if getattr(held, field) and getattr(held, field) != getattr(filed, field)]

    single = not_the_files(current, base, ("name", "alias", "portrait", "defence", "defence_trait"))
    if said.dossier:
        parts = not_the_files(current.dossier or Dossier(), base.dossier or Dossier(), Dossier.__struct_fields__)
        said = replace(said, dossier=replace(said.dossier, **{part: getattr(Dossier(), part) for part in parts}))
    return replace(said, **dict.fromkeys(single, UNSET))


def _on_top_of(base: SheetChanges, said: SheetChanges) -> SheetChanges:
    named = {fold(weapon.name) for weapon in said.weapons or []}
    together: dict[str, Any] = {
        "attributes": (base.attributes or {}) | (said.attributes or {}),
        "skills": (base.skills or {}) | (said.skills or {}),
        "talents": list(dict.fromkeys([*(base.talents or []), *(said.talents or [])])),
        "weapons": [*(said.weapons or []), *(each for each in base.weapons or [] if fold(each.name) not in named)],
    }
    if base.dossier and said.dossier:
        parts = {part: text for part, text in asdict(said.dossier).items() if text}
        together["dossier"] = replace(base.dossier, **parts)
    return replace(base, **fields_given(said) | together)


def _merged(intake: Intake, known: Character, base: SheetChanges, given: SheetChanges) -> Sheet:
    """A file takes away no alias and no portrait but its own, and does not hide again a name that was revealed."""

    def notes(field: str) -> str:
        current, new = getattr(known, field), getattr(given, field) or ""
        return merged_notes(intake.base_for(known.id, getattr(base, field) or "", current, new), current, new)

    book = intake.resolution.game.book
    sheet = merged(book, reading.sheet_of(known), base, replace(given, notes=UNSET, gm_notes=UNSET))
    if not known.alias and sheet.alias == known.former_alias:
        sheet = replace(sheet, alias=None)
    if not sheet.portrait and known.portrait != base.portrait:
        sheet = replace(sheet, portrait=known.portrait)
    return replace(sheet, notes=notes("notes"), gm_notes=notes("gm_notes"))


def _seen_by_players(resolution: Resolution, known: Character, changed: Character) -> set[str]:
    """The fields whose change would reach a player, now or when they next see someone whom they have met."""
    if known.owners:
        return set(Sheet.__struct_fields__) - {"gm_notes"}
    if known.hidden and not resolution.get(Person, known.id):
        return set()
    seen = {"portrait"}
    if changed.public_name != known.public_name:
        seen |= {"alias"} if known.alias else {"alias", "name"}
    if not known.hidden and resolution.game.condition(changed) != resolution.game.condition(known):
        seen |= {"max_hp", "attributes"}
    return seen


def _with_ids(weapons: list[WeaponSheet], earlier: list[WeaponSheet]) -> list[WeaponSheet]:
    """A weapon keeps the id of its namesake, and with it its count."""
    by_id = {weapon.id or "": weapon for weapon in earlier}
    known = paired(weapons, by_id, (lambda new: fold(new.name), lambda old: fold(old.name)))
    taken, named = set(by_id), []
    for index, weapon in enumerate(weapons):
        named.append(replace(weapon, id=known.get(index) or unused(slug(weapon.name) or "weapon", taken)))
        taken.add(named[-1].id or "")
    return named
