"""A game's facts, lists and words, as its `book.toml` has them."""

from functools import cached_property
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct

from recamara.rules.dice.formula import Formula, NamedDice, parse
from recamara.rules.model.character import Weapon
from recamara.rules.text.names import Glossary, fold
from recamara_protocol.base import Band, Cost, Defence, Extra, Language, SituationKind
from recamara_protocol.errors import invalid
from recamara_protocol.queries import HitPointsRule, Preset
from recamara_protocol.sheets import AmmoDice, Settings

Feature = Literal[
    "aim",
    "budget",
    "group",
    "untrained",
    "first_aid",
    "wound_clock",
    "strays",
    "extras",
    "movement",
    "open_attributes",
    "critical_width",
    "declaring",
    "rate_of_fire",
    "skill_list",
    "located_wounds",
    "unnoticed",
]
"""What a page offers only in some games. `movement` is worked out, and `open_attributes` may have any name.

With `declaring`, a round's actions are declared in the reverse of the order of acting. With `rate_of_fire`,
a burst has a roll for each bullet.
"""


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Words(_Section, frozen=True):
    es: str
    en: str

    def of(self, language: Language) -> str:
        return self.es if language == "es" else self.en


class Usual(_Section, frozen=True):
    """The trait that each of these rolls, unless the weapon or the command names another."""

    shoot: str
    strike: str
    dodge: str
    parry: str


class SampleWeapon(_Section, frozen=True):
    name: Words
    damage: str
    trait: str | None = None
    capacity: int | None = None
    point_blank: float | None = None
    range: float | None = None


class StarterWeapon(_Section, frozen=True):
    """`figures` are the other fields of a `WeaponSheet`."""

    name: Words
    figures: dict[str, Any]


class About(_Section, frozen=True):
    """A line of our own on what each is for, by id."""

    traits: dict[str, Words] = {}
    talents: dict[str, Words] = {}


class SampleCharacter(_Section, frozen=True):
    name: Words
    about: Words
    max_hp: int
    hidden: bool = False
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    talents: list[str] = []
    weapons: list[str] = []
    defence: Defence | None = None


class Samples(_Section, frozen=True):
    """A character names its `weapons` by their keys here. `skills` has the names of those that the game lacks."""

    characters: list[SampleCharacter] = []
    weapons: dict[str, SampleWeapon] = {}
    skills: dict[str, Words] = {}


class Book(_Section, frozen=True, dict=True):
    """Traits and talents are Spanish names by id. The `other_` ones are understood, but not offered."""

    id: str
    """The name of its folder."""
    title: str
    dice: int
    sides: int
    difficulties: list[int]
    initiative: list[str]
    """The attributes that order a fight, the first counting most."""
    usual: Usual
    attributes: dict[str, str]
    skills: dict[str, str] = {}
    other_traits: dict[str, str] = {}
    typed_traits: dict[str, str] = {}
    """These have a name in both languages, but a sheet keeps them as they were typed."""
    attribute_groups: dict[str, list[str]] = {}
    skill_list: dict[str, list[str]] = {}
    """The skills to offer under each attribute, at a table that has no list of its own."""
    hit_points: HitPointsRule | None = None
    talents: dict[str, str] = {}
    other_talents: dict[str, str] = {}
    professions: dict[str, str] = {}
    """A game that lists any has its own commands for rolling a character up, and for improving one."""
    features: list[Feature] = []
    extras: list[Extra] = []
    ammo_dice: AmmoDice = "roll"
    """The dice that earn marks at a new table (A14)."""
    dice_labels: list[str] = []
    """For each die, the key in `words` of its name, or "" if it has none."""
    named_dice: dict[str, list[str]] = {}
    """What a damage formula may call the attack's own dice, each with its other spellings and a word in `die`."""
    actions: dict[str, Cost] = {}
    bands: dict[Band, int] = {}
    preset_lines: dict[str, dict[str, int]] = {}
    stacking_presets: list[str] = []
    """The lines from which a shot may take several presets."""
    situations: dict[str, SituationKind] = {}
    """The lines whose presets can stay on a character (G1)."""
    moving_presets: list[str] = []
    """Those that no longer stay on a character who falls."""
    own_shot_lines: dict[str, str] = {}
    """For such a line, the one whose matching preset goes into that character's own shots."""
    implied_lines: list[str] = []
    """The lines whose preset the rules pick from the rest of the shot, so that a form need not offer them."""
    range_line: str | None = None
    """The line of presets that a weapon's range edges pick from."""
    words: dict[str, dict[str, Words]] = {}
    samples: Samples = Samples()
    sample_case: bool = False
    """Whether the game's folder has a `sample` one, with a case as `es.md` and `en.md`, and its pictures."""
    armoury: dict[str, StarterWeapon] = {}
    about: About = About()

    @cached_property
    def default_settings(self) -> Settings:
        return Settings(ammo_dice=self.ammo_dice)

    @cached_property
    def trait_names(self) -> Glossary:
        return Glossary(self.attributes | self.skills | self.other_traits)

    @cached_property
    def every_trait(self) -> Glossary:
        return Glossary({**self.trait_names.spanish, **self.typed_traits})

    @cached_property
    def talent_names(self) -> Glossary:
        return Glossary(self.talents | self.other_talents)

    @cached_property
    def profession_names(self) -> Glossary:
        return Glossary(self.professions)

    @cached_property
    def presets(self) -> dict[str, Preset]:
        return {
            f"{line}_{option}": Preset(
                f"{line}_{option}",
                line,
                value,
                stacks=line in self.stacking_presets,
                situation=self.situations.get(line),
                implied=line in self.implied_lines,
            )
            for line, options in self.preset_lines.items()
            for option, value in options.items()
        }

    @cached_property
    def range_presets(self) -> list[Preset]:
        return [preset for preset in self.presets.values() if preset.line == self.range_line]

    @cached_property
    def own_shot_presets(self) -> dict[str, str]:
        lines = self.own_shot_lines.items()
        return {f"{line}_{option}": f"{own}_{option}" for line, own in lines for option in self.preset_lines[line]}

    @cached_property
    def _named_dice(self) -> NamedDice:
        spellings = ((spelt, die) for die, others in self.named_dice.items() for spelt in (die, *others))
        return NamedDice(tuple(spellings), self.sides)

    def is_attribute(self, name: str) -> bool:
        key = self.every_trait.key(name)
        return key in self.attributes or any(key in group for group in self.attribute_groups.values())

    def is_ranged(self, weapon: Weapon) -> bool:
        """Whether it is usually fired. Any weapon can still be used for either attack."""
        has_range = weapon.range or weapon.point_blank or weapon.range_edges
        has_figures = has_range or weapon.capacity or weapon.bursts or weapon.rate_of_fire
        return bool(has_figures or (weapon.trait and self.trait_names.key(weapon.trait) == self.usual.shoot))

    def pick_presets(self, typed: list[str], field: str = "presets") -> list[Preset]:
        """The presets that a shot names: one from each line, unless that line stacks."""
        chosen: dict[str, Preset] = {}
        for name in typed:
            preset = self.presets.get(fold(name).replace(" ", "_"))
            if preset is None:
                raise invalid(field, "unknown_name", f"there is no preset {name!r}", name)
            rival = chosen.setdefault(slot_of(preset), preset)
            if rival is not preset:
                raise invalid(field, "conflict", f"{rival.id} and {preset.id} are on the same line", name)
        return list(chosen.values())

    def formula(self, text: str) -> Formula:
        """Raises a FormulaError."""
        return parse(text, self._named_dice)


def slot_of(preset: Preset) -> str:
    """A shot has room for one preset in each slot."""
    return preset.id if preset.stacks else preset.line


def read_book(package: str) -> Book:
    """Each section that `book.toml` lists as `apart` is in a file of that name beside it."""

    def read(name: str) -> Any:
        return msgspec.toml.decode(files(package).joinpath(f"{name}.toml").read_bytes())

    sections = read("book")
    apart = {name: read(name) for name in sections.pop("apart", [])}
    return msgspec.convert(sections | apart | {"id": package.rpartition(".")[2]}, Book)
