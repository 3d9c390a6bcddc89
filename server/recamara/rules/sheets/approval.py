"""What the making of a character has in every game: a beginning, a sheet handed in, and the GM's word on it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import MAX_CREATIONS, MAX_FRESH_STARTS, Creation
from recamara.rules.model.state import fields_given
from recamara.rules.sheets import reading
from recamara.rules.sheets.saving import save
from recamara_protocol.commands import ApproveCreation, DiscardCreation, ReturnCreation, StartCreation, SubmitCreation
from recamara_protocol.creation import CreationStep
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import CreationAct, CreationApproved, CreationChanged
from recamara_protocol.sheets import Sheet, SheetChanges

_ROLLED_FIELDS = ("max_hp", "attributes", "skills", "talents", "movement")
_ROLLED_PARTS = {"dossier": ("profession", "level", "experience"), "belongings": ("salary", "savings", "goods")}


def start_typed(resolution: Resolution, command: StartCreation) -> None:
    if command.method != "typed":
        raise resolution.not_in_this_game("method")
    begin(resolution, Creation(command.user, "typed", "details"))


def begin(resolution: Resolution, creation: Creation) -> None:
    """It takes the place of whatever its player had begun. Throwing rolls away is a fresh start, and is counted."""
    earlier = resolution.get(Creation, creation.id)
    if earlier is None:
        _require_room(resolution, creation.id)
        return record(resolution, creation, "started")
    if earlier.step == "submitted":
        raise out_of_step()
    abandoned = [*earlier.abandoned, earlier.attributes] if earlier.rolls else earlier.abandoned
    if len(abandoned) > MAX_FRESH_STARTS:
        raise invalid("method", "no_fresh_starts", f"only {MAX_FRESH_STARTS} fresh starts are allowed")
    how: CreationAct = "restarted" if earlier.rolls else "started"
    return record(resolution, replace(creation, abandoned=abandoned), how)


def at_step(resolution: Resolution, user: str, *steps: CreationStep) -> Creation:
    creation = resolution.get(Creation, user)
    if creation is None or creation.step not in steps:
        raise out_of_step()
    return creation


def record(resolution: Resolution, creation: Creation, how: CreationAct, text: str = "") -> None:
    """The GM is told of the dice and the profession that are new in it."""
    earlier = None if how in ("started", "restarted") else resolution.get(Creation, creation.id)
    rolls = creation.rolls[len(earlier.rolls) if earlier else 0 :]
    profession = None if earlier and earlier.profession else creation.profession
    resolution.put(creation)
    resolution.tell(CreationChanged(creation.id, how, rolls, profession, text))


def submit(resolution: Resolution, command: SubmitCreation) -> None:
    """The sheet is read now, so that it is its author who hears of a mistake."""
    creation = at_step(resolution, command.user, "details")
    typed = fields_given(command.sheet)
    fields = typed if creation.method == "typed" else _over_the_rolls(creation.sheet, typed)
    for required in ("name", "max_hp"):
        if required not in fields:
            raise invalid(required, "blank", "a sheet needs it")
    sheet = Sheet(creation.id, **fields)
    tidied = reading.sheet_of(reading.read(sheet, reading.blank(sheet), resolution.game.book))
    kept = SheetChanges(**{field: getattr(tidied, field) for field in fields if field != "hp"})
    record(resolution, replace(creation, step="submitted", sheet=kept, note=None), "submitted", tidied.name)


def approve(resolution: Resolution, command: ApproveCreation) -> None:
    creation = at_step(resolution, command.user, "submitted")
    character_id = resolution.dice.random_id("approved character")
    character = save(resolution, Sheet(character_id, owners=[creation.id], **fields_given(creation.sheet)))
    resolution.remove(Creation, creation.id)
    resolution.tell(CreationApproved(character.id))


def send_back(resolution: Resolution, command: ReturnCreation) -> None:
    creation, note = at_step(resolution, command.user, "submitted"), command.text.strip()
    record(resolution, replace(creation, step="details", note=note), "returned", note)


def discard(resolution: Resolution, command: DiscardCreation) -> None:
    if resolution.get(Creation, command.user) is None:
        raise out_of_step()
    resolution.remove(Creation, command.user)
    resolution.tell(CreationChanged(command.user, "discarded"))


def _over_the_rolls(rolled: SheetChanges, typed: dict[str, Any]) -> dict[str, Any]:
    fields = fields_given(rolled) | typed
    for field in _ROLLED_FIELDS:
        _require_as_rolled(field, typed.get(field), getattr(rolled, field))
    for section, parts in _ROLLED_PARTS.items():
        kept: Struct = getattr(rolled, section)
        given = fields[section] or kept
        for part in parts:
            _require_as_rolled(f"{section}.{part}", getattr(given, part), getattr(kept, part))
        fields[section] = replace(given, **{part: getattr(kept, part) for part in parts})
    return fields


def _require_as_rolled(field: str, typed: object, rolled: object) -> None:
    if typed not in (None, "", rolled):
        raise invalid(field, "not_as_rolled", "it comes from the dice, and cannot be typed")


def _require_room(resolution: Resolution, user: str) -> None:
    for character in resolution.characters():
        if user in character.owners and not (character.wounds.dead or character.put_away):
            problem = f"{character.name} is still in play"
            raise Refusal("invalid", problem, cause="has_character", character=character.id)
    if len(resolution.all(Creation)) >= MAX_CREATIONS:
        raise Refusal("too_many", f"a table has up to {MAX_CREATIONS} characters in the making")


def out_of_step() -> Refusal:
    return Refusal("stale", "the character in the making is not at that step")
