"""A character as the server knows them: the sheet, and all that play has done to it; and one still being made."""

from msgspec import Struct

from recamara_protocol.base import AmmoStatus, Burst, Deals, Defence, Location, Manoeuvre
from recamara_protocol.creation import CreationMethod, CreationRoll, CreationStep
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import Belongings, Dossier, SheetChanges, WeaponSheet

MAX_CREATIONS = 50
MAX_FRESH_STARTS = 10


class Stored(Struct, frozen=True, omit_defaults=True):
    """Written to disk as it stands, so a new field needs a default."""


class Ammo(Stored, frozen=True):
    """`marks`, `dry` and `last_magazine` are the hidden counter; the character knows the rest."""

    marks: int = 0
    dry: bool = False
    last_magazine: bool = False
    status: AmmoStatus = "ready"
    announced: bool = False
    rounds_spent: int = 0


class Weapon(Stored, frozen=True):
    id: str
    name: str
    damage: str
    trait: str | None = None
    capacity: int | None = None
    point_blank: float | None = None
    range: float | None = None
    bursts: dict[Burst, int] = {}
    dropped: bool = False
    ammo: Ammo = Ammo()
    rate_of_fire: int | None = None
    range_edges: list[float] = []
    deals: Deals | None = None


class Wounds(Stored, frozen=True):
    dead: bool = False
    unconscious: bool = False


class Part:
    """What one game alone keeps about a character. Its struct derives from this and `Stored`, and has a tag."""

    __slots__ = ()


class Hold(Stored, frozen=True):
    manoeuvre: Manoeuvre
    by: str


class Rewards(Stored, frozen=True):
    """What the GM has granted for improving a character, and is still to be spent."""

    skill_points: int = 0
    attribute_points: int = 0
    talents: int = 0


class LastImport(Stored, frozen=True):
    """What a Foundry actor last gave, so that importing it again applies only what has changed in it.

    `items` has the id of each weapon's Foundry item, and `actor` that of the actor.
    """

    sheet: SheetChanges
    items: dict[str, str] = {}
    actor: str | None = None
    rewards: Rewards | None = None


class Character(Stored, frozen=True):
    id: str
    name: str
    max_hp: int
    hp: int
    owners: list[str] = []
    hidden: bool = False
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    talents: list[str] = []
    movement: int | None = None
    weapons: list[Weapon] = []
    notes: str = ""
    defence: Defence | None = None
    defence_trait: str | None = None
    actor_uuid: str | None = None
    wounds: Wounds = Wounds()
    holds: list[Hold] = []
    last_used: str | None = None
    """The id of the weapon that a disarm takes."""
    part: Part | None = None
    imported: LastImport | None = None
    dossier: Dossier | None = None
    belongings: Belongings | None = None
    gm_notes: str = ""
    armour: int = 0
    armour_covers: list[Location] = []
    """The places that the armour covers. With none, it covers all."""
    situation: list[str] = []
    """The ids of the presets that stay on them (G1)."""
    put_away: bool = False
    archived: bool = False
    """Put away as far as players know. It stays so when the GM brings them back for a case that is being prepared."""
    alias: str | None = None
    portrait: str | None = None
    rewards: Rewards | None = None
    former_alias: str | None = None
    """The alias that they had when their real name was revealed. Their case's file still has it."""
    investigator: bool = False
    """Made for a player to take, by a case or the samples, and so on the players' side before anyone has."""

    @property
    def public_name(self) -> str:
        """What those who do not own the character know them by."""
        return self.alias or self.name

    @property
    def damage_taken(self) -> int:
        return self.max_hp - self.hp

    @property
    def is_blank(self) -> bool:
        """Unhurt and with no traits: a placeholder that is still to be filled in."""
        return not (self.attributes or self.skills or self.damage_taken)

    def weapon(self, weapon_id: str) -> Weapon:
        for weapon in self.weapons:
            if weapon.id == weapon_id:
                return weapon
        raise Refusal("unknown_weapon", f"{self.name} has no weapon {weapon_id!r}", value=weapon_id, character=self.id)


def unknown_character(character_id: str) -> Refusal:
    """One refusal for the missing and the hidden, so that nobody can tell them apart."""
    return Refusal("unknown_character", f"there is no character {character_id!r}", value=character_id)


def unknown_trait(character: Character, trait: str) -> Refusal:
    return Refusal("unknown_trait", f"{character.name} has no skill {trait!r}", value=trait, character=character.id)


class Stocked(Stored, frozen=True):
    """`weapon` has no id, so that each sheet gives its copy one. `made_up` is a sample whose figures are untouched."""

    id: str
    weapon: WeaponSheet
    hidden: bool = False
    made_up: bool = False


class Creation(Stored, frozen=True):
    """`id` is its player's user, so that nobody makes two at once. The fields are those of `CreationView`."""

    id: str
    method: CreationMethod
    step: CreationStep
    sheet: SheetChanges = SheetChanges()
    rolls: list[CreationRoll] = []
    profession: str | None = None
    placed: dict[str, int] = {}
    spent: dict[str, dict[str, int]] = {}
    picked: list[str] = []
    abandoned: list[dict[str, int]] = []
    note: str | None = None

    @property
    def attributes(self) -> dict[str, int]:
        return self.sheet.attributes or {}
