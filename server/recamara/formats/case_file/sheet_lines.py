"""A character's sheet, as the lines of a case file."""

from collections.abc import Iterator, Mapping

from recamara.formats.case_file.reading.labels import DEFENCES, DOSSIER, LINES, LOCATIONS
from recamara.formats.case_file.reading.lines import escaped, escaped_sentence
from recamara.formats.figures.labels import FIGURES
from recamara.formats.figures.weapons import BURSTS, DEALS, WEAPON
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Character, Weapon
from recamara_protocol.base import Language

_IN_A_LINE = 8


class SheetWriter:
    def __init__(self, book: Book, language: Language) -> None:
        self._book, self._language = book, language

    def lines(self, person: Character) -> Iterator[str]:
        dossier = {part: getattr(person.dossier, part) for part in DOSSIER} if person.dossier else {}
        for label, text in ({"alias": person.alias} | dossier).items():
            if text:
                yield from self._labelled(label, [escaped_sentence(text)])
        yield from self._labelled("attributes", self._figures(person.attributes))
        yield ", ".join(self._vitals(person))
        yield from self._labelled("skills", self._figures(person.skills))
        yield from self.talents(person.talents)
        for weapon in person.weapons:
            yield from self._labelled("weapon", [self._weapon(weapon)])
        if person.defence:
            trait = [self.trait(person.defence_trait)] if person.defence_trait else []
            yield from self._labelled("defence", [DEFENCES.word(person.defence, self._language), *trait])
        if person.portrait:
            yield f"![]({person.portrait})"

    def talents(self, talents: list[str]) -> Iterator[str]:
        names = self._book.talent_names
        keys = {talent: names.key(talent) for talent in talents}
        said = [names.names(key)[self._language] if key in names.spanish else talent for talent, key in keys.items()]
        return self._labelled("talents", list(map(escaped, said)))

    def trait(self, stored: str) -> str:
        """One that is stored by its id has a name in each language, and any other is written as it was typed."""
        book = self._book
        listed = book.trait_names.key(stored)
        is_listed = listed in book.attributes or listed in book.skills
        return escaped(book.trait_names.names(listed)[self._language] if is_listed else stored)

    def _labelled(self, label: str, items: list[str]) -> Iterator[str]:
        for start in range(0, len(items), _IN_A_LINE):
            yield f"{LINES.word(label, self._language)}: {', '.join(items[start : start + _IN_A_LINE])}"

    def _figures(self, traits: Mapping[str, int]) -> list[str]:
        return [f"{self.trait(name)} {number}" for name, number in traits.items()]

    def _vitals(self, person: Character) -> Iterator[str]:
        language = self._language
        yield f"{FIGURES.word('max_hp', language)} {person.max_hp}"
        if person.movement is not None:
            yield f"{FIGURES.word('movement', language)} {person.movement}"
        if person.armour or person.armour_covers:
            covers = ", ".join(LOCATIONS.word(location, language) for location in person.armour_covers)
            yield f"{FIGURES.word('armour', language)} {person.armour}{covers and f' ({covers})'}"

    def _weapon(self, weapon: Weapon) -> str:
        near, far = _metres(weapon.point_blank), _metres(weapon.range)
        bursts = weapon.bursts and "/".join(str(weapon.bursts.get(burst, "-")) for burst in BURSTS)
        figures = [
            ("damage", escaped(weapon.damage)),
            ("range", f"{near}/{far}" if weapon.point_blank else weapon.range and far),
            ("range", "/".join(map(_metres, weapon.range_edges))),
            ("ammunition" if self._language == "es" else "capacity", weapon.capacity),
            ("rate_of_fire", weapon.rate_of_fire if "rate_of_fire" in self._book.features else bursts),
            ("trait", weapon.trait and self.trait(weapon.trait)),
        ]
        written = [f"{WEAPON.word(label, self._language)} {value}" for label, value in figures if value]
        if weapon.deals and "deals" in self._book.words:
            written.append(DEALS.word(weapon.deals, self._language))
        return ", ".join([escaped(weapon.name), *written])


def _metres(distance: float | None) -> str:
    """Three decimals would be refused, since "1.250" is a thousand and more in Spanish."""
    if distance is None:
        return "-"
    whole, _, decimals = f"{distance:.9f}".rstrip("0").partition(".")
    return f"{whole}.{decimals}{'0' * (len(decimals) == 3)}".rstrip(".")
