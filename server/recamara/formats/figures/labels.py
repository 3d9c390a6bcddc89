"""Words that have a meaning in a file, and those that name a person's figures."""

from recamara.rules.text.names import fold
from recamara_protocol.base import Language


class Labels:
    """Any spelling is read, and the first of a language is written."""

    def __init__(self, **spellings: tuple[str, str]) -> None:
        """By meaning: the Spanish and the English, each with a bar between its spellings."""
        self._spellings = spellings
        self.meanings = spellings.keys()
        self._meanings = {fold(each): key for key, both in spellings.items() for each in "|".join(both).split("|")}

    def meaning(self, typed: str) -> str | None:
        return self._meanings.get(fold(typed))

    def word(self, meaning: str, language: Language) -> str:
        spanish, english = self._spellings[meaning]
        return (spanish if language == "es" else english).partition("|")[0]


FIGURES = Labels(
    max_hp=("PV|P.V.|PVs|Puntos de vida", "HP|H.P.|Hit points"),
    movement=("Movimiento|Mov", "Movement|Move"),
    armour=("Armadura", "Armour|Armor"),
)
