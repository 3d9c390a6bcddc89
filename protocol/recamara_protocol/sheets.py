"""What a GM types in: character sheets, clues and settings."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from recamara_protocol.base import (
    Burst,
    CharacterId,
    Count,
    Deals,
    Defence,
    Extra,
    HitPoints,
    Id,
    Input,
    Line,
    Location,
    Metres,
    Name,
    Names,
    Points,
    Text,
)
from recamara_protocol.pictures import PictureId

MAX_WEAPONS = 50
MAX_RATE_OF_FIRE = 30

Alias = Annotated[str, Meta(max_length=200)]
"""What everyone but the GM and the owners knows a character by. A blank one is none."""
Rounds = Annotated[int, Meta(ge=1, le=100_000)]
MaxHp = Annotated[int, Meta(ge=1, le=100_000)]
Owners = Annotated[list[Id], Meta(max_length=50)]
Traits = Annotated[dict[Name, Points], Meta(max_length=200)]
Label = Annotated[str, Meta(max_length=200)]
Passage = Annotated[str, Meta(max_length=4_000)]
Money = Annotated[float, Meta(ge=-1_000_000_000, le=1_000_000_000)]
Experience = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Counters = Annotated[dict[Name, Points], Meta(max_length=12)]
Things = Annotated[list[Name], Meta(max_length=50)]
RateOfFire = Annotated[int, Meta(ge=1, le=MAX_RATE_OF_FIRE)]
RangeEdges = Annotated[list[Metres | Name], Meta(max_length=5)]
Armour = Annotated[int, Meta(ge=0, le=1_000)]
Locations = Annotated[list[Location], Meta(max_length=5)]
SkillName = Annotated[str, Meta(min_length=1, max_length=60)]
SkillList = Annotated[dict[SkillName, Annotated[list[SkillName], Meta(max_length=30)]], Meta(max_length=30)]
Threshold = Annotated[int, Meta(ge=2, le=20)]
CriticalWidth = Annotated[int, Meta(ge=0, le=100)]
Multiple = Annotated[int, Meta(ge=0, le=100)]
AmmoMode = Literal["narrative", "counted", "off"]
AmmoVisibility = Literal["gm", "owner", "table"]
AmmoDice = Literal["roll", "secret"]
Enforce = Literal["strict", "warn"]


class Access(Struct, frozen=True, kw_only=True):
    """Who gets a field of a sheet, and who may change it. A field that has none is the GM's alone.

    Owners need `players_edit` to change a field, unless it is `personal`.
    """

    read: Literal["everyone", "owners", "gm"] = "gm"
    write: Literal["owners", "gm"] = "gm"
    personal: bool = False


class WeaponSheet(Input, frozen=True):
    """A weapon. Without an `id` it gets one from its name; without a `capacity` it is not tracked.

    A distance is a number of metres, or text as it was typed, such as "50 ft". `range_edges` has the far edge
    of each of the game's range presets, nearest first. It, `rate_of_fire` and `deals` stay as they were if left out.
    """

    name: Name
    damage: Name
    id: Id | None = None
    trait: Name | None = None
    capacity: Count | None = None
    point_blank: Metres | Name | None = None
    range: Metres | Name | None = None
    bursts: dict[Burst, Rounds] = {}
    rate_of_fire: RateOfFire | UnsetType | None = UNSET
    range_edges: RangeEdges | UnsetType = UNSET
    deals: Deals | UnsetType | None = UNSET


Weapons = Annotated[list[WeaponSheet], Meta(max_length=MAX_WEAPONS)]
WeaponTraits = Annotated[dict[Id, Name], Meta(max_length=MAX_WEAPONS)]


class Dossier(Input, frozen=True):
    """Who a character is. No roll reads it. `counters` are named numbers, for traits that have no rule here."""

    profession: Label = ""
    age: Label = ""
    nationality: Label = ""
    home_town: Label = ""
    description: Line = ""
    level: Count | None = None
    experience: Experience | None = None
    virtues: Line = ""
    vices: Line = ""
    contacts: Passage = ""
    biography: Text = ""
    counters: Counters = {}


class Belongings(Input, frozen=True):
    """What a character has. `salary` is monthly, and `goods` is what their property is worth."""

    salary: Money | None = None
    savings: Money | None = None
    goods: Money | None = None
    carried: Things = []
    at_home: Things = []


class Sheet(Input, frozen=True):
    """A character.

    Without `hp` the damage taken so far is kept, and without `movement` the game works it out. `defence` and
    `defence_trait` are a standing answer to melee attacks. `actor_uuid` ties the character to a Foundry actor.
    The fields after it are kept as they were if they are left out.
    """

    id: Annotated[CharacterId, Access(read="everyone")]
    name: Annotated[Name, Access(read="everyone", write="owners")]
    max_hp: Annotated[MaxHp, Access(read="owners", write="owners")]
    hp: Annotated[HitPoints | None, Access(read="owners")] = None
    owners: Annotated[Owners, Access(read="everyone")] = []
    hidden: Annotated[bool, Access(read="owners")] = False
    attributes: Annotated[Traits, Access(read="owners", write="owners")] = {}
    skills: Annotated[Traits, Access(read="owners", write="owners")] = {}
    talents: Annotated[Names, Access(read="owners", write="owners")] = []
    movement: Annotated[Count | None, Access(read="owners", write="owners")] = None
    weapons: Annotated[Weapons, Access(read="owners", write="owners")] = []
    notes: Annotated[Text, Access(read="owners", write="owners", personal=True)] = ""
    defence: Annotated[Defence | None, Access(read="owners", write="owners")] = None
    defence_trait: Annotated[Name | None, Access(read="owners", write="owners")] = None
    actor_uuid: Annotated[Name | None, Access(read="everyone")] = None
    dossier: Annotated[Dossier | UnsetType | None, Access(read="owners", write="owners")] = UNSET
    belongings: Annotated[Belongings | UnsetType | None, Access(read="owners", write="owners", personal=True)] = UNSET
    gm_notes: Annotated[Text | UnsetType, Access(read="gm")] = UNSET
    armour: Annotated[Armour | UnsetType, Access(read="owners", write="owners")] = UNSET
    armour_covers: Annotated[Locations | UnsetType, Access(read="owners", write="owners")] = UNSET
    alias: Annotated[Alias | UnsetType | None, Access(read="owners")] = UNSET
    portrait: Annotated[PictureId | UnsetType | None, Access(read="everyone", write="owners", personal=True)] = UNSET


class SheetChanges(Input, frozen=True):
    """The fields of a sheet to replace, each of them whole."""

    name: Name | UnsetType = UNSET
    max_hp: MaxHp | UnsetType = UNSET
    hp: HitPoints | UnsetType = UNSET
    owners: Owners | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    attributes: Traits | UnsetType = UNSET
    skills: Traits | UnsetType = UNSET
    talents: Names | UnsetType = UNSET
    movement: Count | UnsetType | None = UNSET
    weapons: Weapons | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    defence: Defence | UnsetType | None = UNSET
    defence_trait: Name | UnsetType | None = UNSET
    actor_uuid: Name | UnsetType | None = UNSET
    dossier: Dossier | UnsetType | None = UNSET
    belongings: Belongings | UnsetType | None = UNSET
    gm_notes: Text | UnsetType = UNSET
    armour: Armour | UnsetType = UNSET
    armour_covers: Locations | UnsetType = UNSET
    alias: Alias | UnsetType | None = UNSET
    portrait: PictureId | UnsetType | None = UNSET


class ClueSheet(Input, frozen=True):
    """A clue: any of its `talents` finds it with no roll, and `skill` is the check for everyone else."""

    id: Id
    text: Text
    place: Line = ""
    talents: Names = []
    skill: Name | None = None


class Settings(Struct, frozen=True):
    """A table's settings, which are public."""

    ammo: AmmoMode = "narrative"
    ammo_visibility: AmmoVisibility = "gm"
    ammo_dice: AmmoDice = "roll"
    high_threshold: int = 15
    announce_last_magazine: bool = False
    critical_width: int = 5
    physical_skills: list[str] = field(default_factory=lambda: ["fighting", "shooting", "riding", "stealth"])
    extras: list[Extra] = []
    enforce: Enforce = "strict"
    player_dice: bool = False
    players_edit: bool = False
    skill_list: dict[str, list[str]] = {}
    ask_luck: bool = False
    calendar: int | None = None
    """Once `set_date` has given one: the minutes from the start of 1970 to the clock's zero."""
    light_wound: int = 1
    serious_wound: int = 2


class SettingsChanges(Input, frozen=True):
    """The settings to change."""

    ammo: AmmoMode | UnsetType = UNSET
    ammo_visibility: AmmoVisibility | UnsetType = UNSET
    ammo_dice: AmmoDice | UnsetType = UNSET
    high_threshold: Threshold | UnsetType = UNSET
    announce_last_magazine: bool | UnsetType = UNSET
    critical_width: CriticalWidth | UnsetType = UNSET
    physical_skills: Names | UnsetType = UNSET
    extras: Annotated[list[Extra], Meta(max_length=10)] | UnsetType = UNSET
    enforce: Enforce | UnsetType = UNSET
    player_dice: bool | UnsetType = UNSET
    players_edit: bool | UnsetType = UNSET
    skill_list: SkillList | UnsetType = UNSET
    ask_luck: bool | UnsetType = UNSET
    light_wound: Multiple | UnsetType = UNSET
    serious_wound: Multiple | UnsetType = UNSET
