"""The table's armoury: weapons that are typed once, for any sheet to copy."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import Id, Language
from recamara_protocol.commands.base import Command
from recamara_protocol.sheets import WeaponSheet

MAX_STOCKED = 200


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


ArmouryCommand = StockWeapons | StockSamples | UnstockWeapons
