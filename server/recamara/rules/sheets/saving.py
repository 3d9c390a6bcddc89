"""Saving a sheet, whoever wrote it, and telling what came of that."""

from collections.abc import Iterable

from msgspec.structs import replace

from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.sheets import aliases, reading
from recamara.rules.sheets.differences import differences
from recamara.rules.sheets.warnings import warnings_for
from recamara_protocol.base import MAX_POINTS
from recamara_protocol.errors import invalid
from recamara_protocol.events import CharacterSaved
from recamara_protocol.sheets import Sheet


def save(resolution: Resolution, sheet: Sheet, skills_given: Iterable[str] | None = None) -> Character:
    """With `skills_given`, only those totals are the author's word, and the others follow their attributes."""
    game, known = resolution.game, resolution.find(sheet.id)
    before = known or reading.blank(sheet)
    character = reading.read(sheet, before, game.book)
    if skills_given is not None and character.attributes != before.attributes:
        character = _with_skills_following(resolution, before, character, skills_given)
    if not resolution.by_gm:
        character = _as_hurt_as(resolution, before, character)
    if character.actor_uuid not in (None, before.actor_uuid):
        for other in resolution.characters():
            if other.actor_uuid == character.actor_uuid:  # An actor is one character at a time.
                resolution.update(other.id, actor_uuid=None)
    resolution.save(character)

    changes = differences(known, character) if known else []
    already_warned = warnings_for(game, before)
    warnings = [warning for warning in warnings_for(game, character) if warning not in already_warned]
    resolution.tell(CharacterSaved(character.id, known is None, not resolution.by_gm, changes, warnings))
    aliases.follow_up(resolution, known, character)
    if (character.hp, character.max_hp) != (before.hp, before.max_hp):
        hit_points.follow_up(resolution, before)
    return character


def _with_skills_following(
    resolution: Resolution, before: Character, edited: Character, skills_given: Iterable[str]
) -> Character:
    key = resolution.game.book.trait_names.key
    given = set(map(key, skills_given))
    following = resolution.game.skills_following(before, edited, resolution.settings)
    moved = {
        name: max(-MAX_POINTS, min(total, MAX_POINTS)) for name, total in following.items() if key(name) not in given
    }
    return replace(edited, skills=edited.skills | moved)


def _as_hurt_as(resolution: Resolution, before: Character, edited: Character) -> Character:
    """A player's edit neither heals nor wounds. Only on a blank sheet do the points follow the maximum."""
    if before.is_blank:
        return edited
    kept = replace(edited, hp=before.hp)
    if kept.hp > kept.max_hp or resolution.game.condition(kept) != resolution.game.condition(before):
        raise invalid("max_hp", "changes_condition", "only the GM can give a maximum that wounds or heals")
    return kept
