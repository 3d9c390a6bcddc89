"""Who an actor is and what they have, gathered for the sheet's dossier and belongings."""

from typing import Any

from recamara.formats.figures.values import text
from recamara.rules.text.names import fold
from recamara_protocol.base import Count
from recamara_protocol.schema.limits import field_limits
from recamara_protocol.sheets import Belongings, Dossier, Experience, Money

WORDED = {
    "profession": {"profession", "occupation", "profesion", "oficio", "ocupacion"},
    "nationality": {"nationality", "nacionalidad"},
    "home_town": {"home-town", "hometown", "birthplace", "ciudad-natal", "lugar-de-nacimiento"},
    "description": {"description", "descripcion"},
    "virtues": {"virtue", "virtues", "virtud", "virtudes"},
    "vices": {"vice", "vices", "vicio", "vicios"},
    "contacts": {"contacts", "contactos"},
}
"""The parts that hold words, by the slugs of their usual names. With a number, such a name is a skill's."""
FIGURED = {
    "age": {"age", "edad"},
    "level": {"level", "nivel"},
    "experience": {"experience", "xp", "experiencia", "px"},
    "salary": {"salary", "sueldo", "salario"},
    "savings": {"savings", "money", "cash", "ahorros", "dinero"},
    "goods": {"property", "goods", "bienes"},
}
NUMBERS: dict[str, Any] = {"level": Count, "experience": Experience, "salary": Money, "savings": Money, "goods": Money}


def _limit(part: str) -> Any:
    return field_limits()[f"{'dossier' if part in Dossier.__struct_fields__ else 'belongings'}.{part}"]


class Person:
    """Each method says whether there was room."""

    def __init__(self) -> None:
        self._parts: dict[str, Any] = {}
        self._counters: dict[str, int] = {}
        self._carried: list[str] = []

    def set(self, part: str, value: str | float) -> bool:
        if part in self._parts:
            return fold(text(value)) == fold(text(self._parts[part]))
        if isinstance(value, str) and len(value) > _limit(part).max_length:
            return False
        self._parts[part] = value
        return True

    def count(self, name: str, value: int) -> bool:
        taken = {"", *map(fold, self._counters)}
        if fold(name) in taken or len(self._counters) == _limit("counters").max_items:
            return False
        self._counters[name] = value
        return True

    def carry(self, thing: str) -> bool:
        limit = _limit("carried")
        if not fold(thing) or len(thing) > limit.max_length or len(self._carried) == limit.max_items:
            return False
        self._carried.append(thing)
        return True

    def sections(self) -> tuple[Dossier | None, Belongings | None]:
        parts = self._parts | {"counters": self._counters, "carried": self._carried}

        def section(kind: Any) -> Any:
            filled = kind(**{part: value for part, value in parts.items() if part in kind.__struct_fields__})
            return None if filled == kind() else filled

        return section(Dossier), section(Belongings)
