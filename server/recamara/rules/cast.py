"""Setting the table: its characters and its settings."""

import re
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from recamara.rules import encounter, harm, sheets
from recamara.rules.character import Character
from recamara.rules.draft import Draft
from recamara.rules.importing import read_actor
from recamara.rules.names import unused
from recamara.rules.prompts import VictimsPrompt
from recamara_protocol.commands import (
    Configure,
    CopyCharacter,
    DeleteCharacter,
    EditCharacter,
    ImportActor,
    LeaveEncounter,
    PutCharacter,
)
from recamara_protocol.errors import Refusal
from recamara_protocol.events import ActorImported, CharacterDeleted, CharacterSaved, Configured
from recamara_protocol.sheets import Sheet

MAX_CHARACTERS = 500


def put_character(draft: Draft, command: PutCharacter) -> None:
    _save(draft, command.character)


def edit_character(draft: Draft, command: EditCharacter) -> None:
    _save(draft, replace(sheets.sheet_of(draft.character(command.character)), **_named(command.changes)))


def import_actor(draft: Draft, command: ImportActor) -> None:
    """Importing again keeps the wounds, the ammunition, and whatever an actor has no place for."""
    imported = read_actor(draft.before.game, command.character, command.actor)
    sheet = imported.sheet
    if known := draft.find(command.character):
        traits = {weapon.id: weapon.trait for weapon in known.weapons}
        sheet = replace(
            sheets.sheet_of(known),
            **{field: getattr(sheet, field) for field in ("name", "max_hp", "attributes", "skills", "talents")},
            movement=known.movement if sheet.movement is None else sheet.movement,
            notes=sheet.notes or known.notes,
            weapons=[replace(weapon, trait=weapon.trait or traits.get(weapon.id or "")) for weapon in sheet.weapons],
        )
    given = {field: getattr(command, field) for field in ("owners", "hidden", "actor_uuid")}
    character = _save(draft, replace(sheet, **{field: value for field, value in given.items() if value is not None}))
    has_default_skills = bool(draft.game.BOOK.skills)
    needs_trait = [weapon.id for weapon in character.weapons if not (weapon.trait or has_default_skills)]
    draft.tell(ActorImported(character.id, imported.left_out, needs_trait))


def copy_character(draft: Draft, command: CopyCharacter) -> None:
    original = sheets.sheet_of(draft.character(command.character))
    stem = re.sub(r" [0-9]+$", "", original.name)[:190]
    ids, names = {other.id for other in draft.characters()}, {other.name for other in draft.characters()}
    free_names = (name for n in range(2, 2 * MAX_CHARACTERS) if (name := f"{stem} {n}") not in names)
    for _ in range(command.count):
        copy_id = unused(original.id, ids)
        ids.add(copy_id)
        hidden = original.hidden or not original.owners
        _save(draft, replace(original, id=copy_id, name=next(free_names), hidden=hidden, actor_uuid=None))


def delete_character(draft: Draft, command: DeleteCharacter) -> None:
    """Nothing is left pointing at the character: no turn, prompt, hold, aim or clue."""
    gone = draft.character(command.character).id
    if draft.encounter and gone in draft.encounter.order:
        encounter.leave(draft, LeaveEncounter(gone))
    for prompt in draft.prompts():
        if gone in (prompt.character, prompt.opened_by):
            draft.close(prompt)
        elif isinstance(prompt, VictimsPrompt) and gone in prompt.candidates:
            draft.save_prompt(replace(prompt, candidates=[other for other in prompt.candidates if other != gone]))
    for other in draft.characters():
        aiming = None if other.aiming and other.aiming.target == gone else other.aiming
        draft.update(other.id, holds=[hold for hold in other.holds if hold.by != gone], aiming=aiming)
    for clue in draft.before.clues.values():
        draft.save_clue(replace(clue, found_by=[finder for finder in clue.found_by if finder != gone]))
    draft.delete(gone)
    draft.tell(CharacterDeleted(gone))


def configure(draft: Draft, command: Configure) -> None:
    named = _named(command.settings)
    if named.get("extras"):
        draft.require_feature("extras", "settings.extras")
    if "extras" in named:
        named["extras"] = list(dict.fromkeys(named["extras"]))
    if "physical_skills" in named:
        skills = (sheets.stored_trait(skill, draft.game.BOOK.skills) for skill in named["physical_skills"])
        named["physical_skills"] = [skill for skill in dict.fromkeys(skills) if skill]
    draft.settings = replace(draft.settings, **named)
    draft.tell(Configured(named))


def _named(changes: Struct) -> dict[str, Any]:
    return {field: value for field, value in asdict(changes).items() if value is not UNSET}


def _save(draft: Draft, sheet: Sheet) -> Character:
    known = draft.find(sheet.id)
    if known is None and len(draft.characters()) >= MAX_CHARACTERS:
        raise Refusal("too_many", f"a table holds {MAX_CHARACTERS} characters")
    before = known or Character(sheet.id, sheet.name, sheet.max_hp, sheet.max_hp)
    character = sheets.read(sheet, before, draft.game.BOOK)
    if character.actor_uuid not in (None, before.actor_uuid):
        for other in draft.characters():
            if other.actor_uuid == character.actor_uuid:  # An actor is one character at a time.
                draft.update(other.id, actor_uuid=None)
    draft.save(character)
    changes = sheets.differences(known, character) if known else []
    draft.tell(CharacterSaved(character.id, created=known is None, by_player=not draft.by_gm, changes=changes))
    if (character.hp, character.max_hp) != (before.hp, before.max_hp):
        harm.follow_up(draft, before)
    return character
