"""What people call a weapon's figures, in an actor's attributes or at the top of a spreadsheet's columns."""

import re
from collections.abc import Mapping

from recamara.rules.figures import METRES_IN
from recamara.rules.names import words

WEAPON_FIELDS = {
    "damage": {"damage", "dmg", "dano", "danio"},
    "trait": {"skill", "trait", "habilidad"},
    "capacity": {"capacity", "magazine", "ammo", "ammunition", "capacidad", "cargador", "municion"},
    "point_blank": {"point-blank", "short-range", "quemarropa", "a-quemarropa", "bocajarro", "alcance-corto"},
    "range": {"range", "basic-range", "alcance", "alcance-basico"},
}
_FILLERS = {"roll", "dice", "formula", "base", "weapon", "tirada", "dados", "arma", "de", "del", "in", "en"}
"""Words that change nothing in such a name, as in "Damage Roll"."""
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


def weapon_field(known: Mapping[str, set[str]], label: str, key: str = "") -> tuple[str | None, str | None]:
    """Which of the `known` fields is meant, and any unit that the name gives, as in "Range (ft)"."""
    said = [words(name) for name in (label, key, _WORD_START.sub(" ", label))]
    names = {"-".join(word for word in name if word not in _FILLERS and word not in METRES_IN) for name in said}
    field = next((field for field, spellings in known.items() if names & spellings), None)
    return field, next((word for name in said for word in name if word in METRES_IN), None)
