"""Importing an actor. Over a character that exists, only what has changed in the actor is applied.

It takes no alias away, and no typed notes.
"""

from collections.abc import Callable, Iterable, Mapping

from msgspec import UNSET
from msgspec.structs import astuple, replace

from recamara.formats.actors import importing
from recamara.formats.actors.builder import Imported
from recamara.formats.actors.character_file import STAY_AT_THE_TABLE
from recamara.formats.actors.systems import read_actor
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.meeting import reveal
from recamara.rules.dice import Dice
from recamara.rules.engine.book import Book
from recamara.rules.engine.game import Game
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, LastImport, Rewards
from recamara.rules.model.state import State
from recamara.rules.sheets import reading
from recamara.rules.sheets.differences import differences, reward_differences
from recamara.rules.sheets.merging import merged
from recamara.rules.sheets.saving import save
from recamara.rules.sheets.warnings import needing_a_trait, warnings_for
from recamara.rules.text.names import fold, tidy, unused
from recamara_protocol.base import Text
from recamara_protocol.commands import ImportActor
from recamara_protocol.errors import Refusal
from recamara_protocol.events import ActorImported
from recamara_protocol.queries import PreviewImport, PreviewImportResult
from recamara_protocol.sheets import Sheet, SheetChanges, WeaponSheet


def import_actor(resolution: Resolution, command: ImportActor) -> None:
    take_in(resolution, command, read_actor(resolution.game, command.character, command.actor))


def take_in(resolution: Resolution, command: ImportActor, imported: Imported) -> None:
    if known := resolution.find(command.character):
        imported = with_known_weapons(known, imported)
        sheet = _updated(resolution.game.book, known, _given_by(imported))
        if known.alias:  # The actor may have either name, and neither must be taken for the other.
            sheet = replace(sheet, name=known.name)
        if known.is_blank and known.imported is None and "max_hp" not in imported.lacking:
            sheet = replace(sheet, hp=imported.sheet.hp)
    else:
        sheet = replace(imported.sheet, id=command.character)
    given = {field: getattr(command, field) for field in ("owners", "hidden", "actor_uuid")}
    sheet = replace(sheet, **{field: value for field, value in given.items() if value is not None})
    character = save(resolution, _with_traits(sheet, command.traits), imported.sheet.skills)
    last_rewards = character.imported.rewards if character.imported else None
    last = LastImport(_given_by(imported), imported.items, imported.actor_id, imported.rewards or last_rewards)
    resolution.update(character.id, imported=last, rewards=_rewards(character.rewards, last_rewards, imported.rewards))
    if command.meet and (known is None or command.hidden is False):
        reveal(resolution, character.id)
    resolution.tell(ActorImported(character.id, imported.left_out, needing_a_trait(resolution.game, character)))


def character_of(imported: Imported, cast: Iterable[Character]) -> Character | None:
    """The character that an actor was imported as. Failing that, one of its name who came from no other actor."""
    name = fold(imported.sheet.name)
    namesakes = []
    for character in cast:
        last = character.imported
        ids = {last and last.actor, (character.actor_uuid or "").rpartition(".")[2]} - {None, ""}
        if imported.actor_id in ids:
            return character
        names = (character.name, character.public_name, (last and last.sheet.name) or "")
        if not (imported.actor_id and ids) and name in map(fold, names):
            namesakes.append(character)
    return namesakes[0] if namesakes else None


def _given_by(imported: Imported) -> SheetChanges:
    fields = [field for field in Sheet.__struct_fields__ if field not in (*STAY_AT_THE_TABLE, *imported.lacking)]
    return SheetChanges(**{field: getattr(imported.sheet, field) for field in fields})


def _rewards(held: Rewards | None, last: Rewards | None, new: Rewards | None) -> Rewards | None:
    """A first file's rewards replace those held, as its skills do. A later file moves them by what it has changed."""
    if new is None:
        return held
    held = held or Rewards()
    figures = zip(astuple(held), astuple(last or held), astuple(new), strict=True)
    left = [max(0, here + now - before) for here, before, now in figures]
    return Rewards(*left) if any(left) else None


def _with_traits(sheet: Sheet, traits: Mapping[str, str]) -> Sheet:
    if missing := traits.keys() - {weapon.id for weapon in sheet.weapons}:
        raise Refusal("unknown_weapon", f"{sheet.name} has no weapon {min(missing)!r}", value=min(missing))
    weapons = [replace(weapon, trait=traits.get(weapon.id or "", weapon.trait)) for weapon in sheet.weapons]
    return replace(sheet, weapons=weapons)


def _updated(book: Book, known: Character, new: SheetChanges) -> Sheet:
    """With no record of an import, the actor is compared with a blank one, so whatever it lacks is kept."""
    if known.imported:
        base = known.imported.sheet
    else:
        unfilled = {name: 0 for name, number in (new.attributes or {}).items() if number == 0}
        base = SheetChanges(attributes=unfilled, skills={}, talents=[], movement=None, weapons=[], notes="")
    # The same goes for a weapon that was typed or looted before the actor had it.
    typed = {weapon.id for weapon in known.weapons} - {weapon.id for weapon in base.weapons or []}
    blanks = [WeaponSheet("", "", weapon.id) for weapon in new.weapons or [] if weapon.id in typed]
    base = replace(base, weapons=[*(base.weapons or []), *blanks])
    # And for the sections that an earlier import did not read.
    base = replace(base, dossier=base.dossier or None, belongings=base.belongings or None)
    base = replace(base, gm_notes=base.gm_notes or "")
    sheet = merged(book, reading.sheet_of(known), base, replace(new, notes=UNSET))
    sheet = replace(sheet, alias=tidy(sheet.alias or "") or known.alias)
    if new.notes is UNSET:
        return sheet
    return replace(sheet, notes=_notes(known.notes, base.notes or "", new.notes))


def _notes(current: str, base: str, new: str) -> str:
    """The actor's text takes the place of its old one, and what was typed around it stays."""
    if current == base:
        return new
    if new == base or (new in current and new not in base):
        return current
    notes = (current.replace(base, new, 1) if base and base in current else f"{current}\n{new}").strip()
    if len(notes) > max_length(Text):
        raise Refusal("too_many", "the actor's notes do not fit beside those on the sheet", field="notes")
    return notes


def preview_import(game: Game, state: State, query: PreviewImport) -> PreviewImportResult:
    free_id = query.character or unused("new", state.characters)
    imported = read_actor(game, free_id, query.actor)
    if query.character:
        known = state.characters.get(query.character)
    else:
        known = importing.character_of(imported, state.characters.values())
    command = ImportActor(known.id if known else free_id, query.actor, traits=query.traits)
    # A lower maximum may fell the character, and call for dice that change nothing on the sheet.
    resolution = Resolution(state, game, Dice(lambda sides: 1), by_gm=True, force=False, modifiers={})
    importing.take_in(resolution, command, imported)
    character = resolution.character(command.character)
    return PreviewImportResult(
        character=known.id if known else None,
        name=character.name,
        changes=[*differences(known, character), *reward_differences(known, character)] if known else [],
        left_out=imported.left_out,
        needs_trait=needing_a_trait(game, character),
        warnings=warnings_for(game, character),
        sheet=reading.sheet_of(character),
    )


def with_known_weapons(known: Character, imported: Imported) -> Imported:
    """Give each of the actor's weapons the id that it has here, or had until it was handed over."""
    last = known.imported or LastImport(SheetChanges())
    before = {weapon.id or "": weapon for weapon in last.sheet.weapons or []}
    arriving = {weapon.id or "": weapon for weapon in imported.sheet.weapons}
    ids: dict[str, str] = {}

    def pair(key_of: Callable[[str], str | None], candidates: Mapping[str, str]) -> None:
        """`candidates` has the key of each weapon that an arriving one might be."""
        for arrival in arriving:
            same = (known_id for known_id, key in candidates.items() if key == key_of(arrival))
            if arrival not in ids and (found := next((each for each in same if each not in ids.values()), None)):
                ids[arrival] = found

    def name_of(arrival: str) -> str:
        return fold(arriving[arrival].name)

    pair(imported.items.get, last.items)
    pair(name_of, {weapon_id: fold(weapon.name) for weapon_id, weapon in before.items()})
    if known.imported is None:  # An import that left no record made each weapon's id from its name.
        pair(str, {weapon.id: weapon.id for weapon in known.weapons})
    pair(name_of, {weapon.id: fold(weapon.name) for weapon in known.weapons if weapon.id not in before})
    for arrival in arriving:
        if arrival not in ids:
            ids[arrival] = unused(arrival, {*before, *ids.values(), *(weapon.id for weapon in known.weapons)})

    weapons = [replace(weapon, id=ids[arrival]) for arrival, weapon in arriving.items()]
    items = {ids[arrival]: item for arrival, item in imported.items.items()}
    # A weapon that can no longer be read has not left the actor.
    for weapon_id, weapon in before.items():
        if weapon_id not in ids.values() and imported.unread & {last.items.get(weapon_id), fold(weapon.name)}:
            weapons.append(weapon)
            items |= {weapon_id: last.items[weapon_id]} if weapon_id in last.items else {}
    return imported._replace(sheet=replace(imported.sheet, weapons=weapons), items=items)
