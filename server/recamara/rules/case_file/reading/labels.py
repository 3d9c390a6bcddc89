"""The words that a case file is written with. Any spelling is read, and the first of a language is written."""

from collections.abc import Collection
from typing import NamedTuple

from recamara.rules.names import fold
from recamara_protocol.base import Language


class Labels:
    def __init__(self, **spellings: tuple[str, str]) -> None:
        """By meaning: the Spanish and the English, each with a bar between its spellings."""
        self._spellings = spellings
        self._meanings = {fold(each): key for key, both in spellings.items() for each in "|".join(both).split("|")}

    def meaning(self, typed: str) -> str | None:
        return self._meanings.get(fold(typed))

    def word(self, meaning: str, language: Language) -> str:
        spanish, english = self._spellings[meaning]
        return (spanish if language == "es" else english).partition("|")[0]

    def split(self, text: str, among: Collection[str] | None = None) -> "Labelled | None":
        """The label that a text begins with, and the rest. Without a colon, it is the first word or two."""
        before, colon, after = text.partition(":")
        starts = [(before, after, True)] if colon else []
        words = text.split(" ")
        starts += [(" ".join(words[:count]), " ".join(words[count:]), False) for count in (2, 1)]
        for label, value, has_colon in starts:
            meaning = self.meaning(label)
            if meaning and (among is None or meaning in among):
                return Labelled(meaning, value.strip().removeprefix("= ").removeprefix("- "), has_colon)
        return None


class Labelled(NamedTuple):
    label: str
    value: str
    has_colon: bool


SECTIONS = Labels(
    people=("Personajes|PNJ|PNJs|Personajes no jugadores", "People|NPC|NPCs|Characters"),
    investigators=("Investigadores|PJ|PJs|Personajes jugadores", "Investigators|PCs|Player characters"),
)
LINES = Labels(
    alias=("Alias", "Alias"),
    profession=("Profesión", "Profession"),
    age=("Edad", "Age"),
    nationality=("Nacionalidad", "Nationality"),
    home_town=("Ciudad natal", "Home town|Hometown"),
    description=("Descripción", "Description"),
    attributes=("Atributos|Atributo|Características", "Attributes|Attribute"),
    skills=("Habilidades|Habilidad", "Skills|Skill"),
    talents=("Dotes|Dote", "Talents|Talent"),
    weapon=("Arma", "Weapon"),
    weapons=("Armas", "Weapons"),
    defence=("Defensa", "Defence|Defense"),
    sheet_notes=("Notas de la ficha", "Sheet notes"),
    check=("Tirada", "Check|Roll"),
)
DOSSIER = ("profession", "age", "nationality", "home_town", "description")
FIGURES = Labels(
    max_hp=("PV|P.V.|PVs|Puntos de vida", "HP|H.P.|Hit points"),
    movement=("Movimiento|Mov", "Movement|Move"),
    armour=("Armadura", "Armour|Armor"),
)
WEAPON = Labels(
    damage=("daño", "damage"),
    range=("alcance", "range"),
    capacity=("munición|capacidad|balas|cargador", "capacity|ammo|ammunition"),
    rate=("CdF|cadencia", "RoF|CdF"),
    trait=("habilidad", "skill"),
)
DEALS = Labels(blows=("golpes", "blows"), wounds=("heridas", "wounds"))
DEFENCES = Labels(
    dodge=("esquivar|esquiva", "dodge"), parry=("parar|parada|bloquear", "parry"), none=("ninguna", "none")
)
LOCATIONS = Labels(
    head=("cabeza", "head"),
    chest=("pecho", "chest"),
    arms=("brazos", "arms"),
    abdomen=("abdomen", "abdomen"),
    legs=("piernas", "legs"),
)
