"""Sheets, the armoury, settings, the clock and the journal."""

from typing import Any, Literal

from recamara_protocol.base import Output, Who, Whom
from recamara_protocol.events.base import Event


class FieldChange(Output, frozen=True):
    """A sheet's `field`, or one `key` inside it such as a skill, with its two values as text.

    A weapon has its `name`, and the `part` of it that changed unless it came or went whole.
    """

    field: str
    key: str | None = None
    before: str | None = None
    after: str | None = None
    part: str | None = None
    name: str | None = None


class SheetWarning(Output, frozen=True):
    """Something on a sheet that will not work in a fight: a trait that it lacks or has untrained, or no damage.

    `value` is that trait or formula. `key` and `name` are the weapon's, where `field` is `weapons`.
    """

    field: str
    reason: Literal["unknown_trait", "untrained", "no_damage"]
    value: str
    key: str | None = None
    name: str | None = None


class CharacterSaved(Event, frozen=True):
    """`warnings` are those that the sheet did not have before."""

    preparation = True
    character: Who
    created: bool
    by_player: bool = False
    changes: list[FieldChange] = []
    warnings: list[SheetWarning] = []


class CharacterDeleted(Event, frozen=True):
    preparation = True
    character: Who


class Unmasked(Event, frozen=True):
    """The character who went by `alias` is now known by their real name."""

    character: Whom
    alias: str


class AliasWarned(Event, frozen=True):
    """A new alias comes too late for a name that players were sent, an actor may have had, or an id spells."""

    character: Who
    reason: Literal["name_told", "name_on_actor", "name_in_id"]


class LeftOut(Output, frozen=True):
    """Something in a Foundry actor that did not reach the sheet, and the `value` that could not be read."""

    name: str
    reason: Literal["no_place", "not_a_number", "bad_formula", "duplicate", "missing"]
    value: str | None = None


class ActorImported(Event, frozen=True):
    """`needs_trait` lists the ids of weapons whose skill the GM has to pick."""

    preparation = True
    character: Who
    left_out: list[LeftOut]
    needs_trait: list[str]


class Configured(Event, frozen=True):
    preparation = True
    settings: dict[str, Any]


class ClockAdvanced(Event, frozen=True):
    """`waiting` tells the GM how many more minutes will pass once a deadline is answered."""

    minutes: int
    clock: int
    waiting: int = 0
    calendar: int | None = None


class Undone(Event, frozen=True):
    seq: int


class Repeated(Event, frozen=True):
    """The rest of this entry is the undone entry `seq` over again, with the same dice."""

    seq: int


class ArmouryChanged(Event, frozen=True):
    """How many weapons came, were replaced and went, and the name if there was only one."""

    preparation = True
    added: int = 0
    replaced: int = 0
    removed: int = 0
    weapon_name: str | None = None


TableEvent = (
    CharacterSaved
    | CharacterDeleted
    | Unmasked
    | AliasWarned
    | ActorImported
    | Configured
    | ClockAdvanced
    | Undone
    | Repeated
    | ArmouryChanged
)
