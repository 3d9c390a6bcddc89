"""Characters, the armoury that their sheets copy weapons from, and settings."""

from typing import Annotated, Any

from msgspec import Meta

from recamara_protocol.base import CharacterId, Id, Language, Name
from recamara_protocol.commands.base import Command, OwnerCommand
from recamara_protocol.sheets import Owners, SettingsChanges, Sheet, SheetChanges, WeaponSheet, WeaponTraits

MAX_STOCKED = 200


class PutCharacter(Command, frozen=True):
    """Create or replace a sheet, keeping the damage taken and the ammunition.

    The table meets a character who is put in sight, here or by an edit or an import, unless `meet` is false.
    They also join a `case`, or a `place` and its case, so that one undo takes it all back.
    """

    character: Sheet
    meet: bool = True
    case: Id | None = None
    place: Id | None = None


class EditCharacter(OwnerCommand, frozen=True):
    """Change some fields. Owners may change those that their `rights` list.

    `base` has those fields as their author found them. Only the difference is then applied: by trait, talent,
    owner, weapon and weapon's field, so that what others have changed meanwhile stays.
    """

    changes: SheetChanges
    base: SheetChanges | None = None
    meet: bool = True


class ImportActor(Command, frozen=True):
    """Create or update `character` from a Foundry actor or a character's file: its JSON, or the file's text.

    An update applies only what has changed in the actor. `traits` gives weapons, by id, the skill that they use.
    """

    character: CharacterId
    actor: dict[str, Any] | str
    owners: Owners | None = None
    hidden: bool | None = None
    actor_uuid: Name | None = None
    traits: WeaponTraits = {}
    meet: bool = True


class AddSamples(Command, frozen=True):
    """Add the game's sample characters, written in one language."""

    language: Language


class CopyCharacter(Command, frozen=True):
    """Make numbered copies, unhurt and loaded. Copies with no owner start hidden."""

    character: CharacterId
    count: Annotated[int, Meta(ge=1, le=50)] = 1


class DeleteCharacter(Command, frozen=True):
    """Remove a character from the table, its encounter and its prompts."""

    character: CharacterId


class Configure(Command, frozen=True):
    """Change some settings."""

    settings: SettingsChanges


class StockWeapons(Command, frozen=True):
    """Put weapons in the armoury. Each replaces the one with its `id` or else its name, and no sheet changes.

    A `hidden` weapon is the GM's alone. Without `hidden`, a new weapon is not, and a replaced one stays as it was.
    """

    weapons: Annotated[list[WeaponSheet], Meta(min_length=1, max_length=MAX_STOCKED)]
    hidden: bool | None = None


class StockSamples(Command, frozen=True):
    """Add the game's made-up weapons, named in one language, except those whose names are taken."""

    language: Language


class UnstockWeapons(Command, frozen=True):
    """Take weapons out of the armoury, by id. Those who carry one keep it."""

    stocked: Annotated[list[Id], Meta(min_length=1, max_length=MAX_STOCKED)]


CastCommand = (
    PutCharacter
    | EditCharacter
    | ImportActor
    | AddSamples
    | CopyCharacter
    | DeleteCharacter
    | Configure
    | StockWeapons
    | StockSamples
    | UnstockWeapons
)
