"""Who at the table each of a file's people is."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from msgspec import UNSET

from recamara.formats.case_file.merging.intake import Intake, Pairs, paired
from recamara.formats.case_file.reading.case import FilePerson
from recamara.rules.model.casebook import Filed, Person
from recamara.rules.model.character import Character
from recamara.rules.model.state import State
from recamara.rules.text.names import fold
from recamara_protocol.sheets import SheetChanges

_NUMBERED = re.compile(r" [0-9]+$")
_FIGURES = ("max_hp", "attributes", "skills", "movement", "armour", "weapons")
_LEAST_LIKENESS = 0.5


def recognise_people(intake: Intake, people: list[FilePerson]) -> Pairs:
    """By name in the case; then, with no figures, by name at the table; and last by likeness to one who has gone.

    Someone who was deleted goes by the name that players remember, which is all that is left of them.
    """
    case, cast = intake.case, intake.resolution.before.characters
    deleted = only_remembered(intake.resolution.before)
    held = {each: cast[each] for each in (*case.investigators, *case.people)}

    def heading(character: Character) -> str:
        return fold(case.filed[character.id].heading) if character.id in case.filed else ""

    in_file, in_case = (Counter(fold(each.name) for each in side) for side in (people, held.values()))

    def shared_name(character: Character) -> str:
        """Namesakes who are all in the file are in the same order there, whatever each used to be called."""
        name = fold(character.name)
        return name if in_file[name] == in_case[name] > 1 else ""

    pairs = paired(
        people,
        held,
        (lambda new: fold(new.name), shared_name),
        (lambda new: fold(new.name), lambda old: heading(old) == fold(old.name) and heading(old)),
        (lambda new: fold(new.name), heading),
        (lambda new: fold(new.name), lambda old: fold(old.name)),
        (lambda new: _first_of_several(fold(new.name)), lambda old: _first_of_several(heading(old))),
        settled=intake.choices("person", len(people), cast.keys() | deleted.keys()),
    )
    pairs = paired(
        people,
        {each.id: each for each in deleted.values() if each.case == case.id},
        (lambda new: not new.playable and fold(new.sheet.alias or new.name), lambda old: fold(old.name)),
        (lambda new: not new.playable and fold(new.name), lambda old: fold(old.name)),
        settled=pairs,
    )
    likeliest = {each.id: each for each in _likeliest_first(cast.values())}
    returning = (lambda new: not has_figures(new.sheet) and _own_name(new), lambda old: fold(old.name))
    pairs = paired(people, likeliest | deleted, returning, settled=pairs)
    return _with_the_renamed(pairs, people, {each: case.filed[each] for each in held if each in case.filed})


def only_remembered(state: State) -> dict[str, Person]:
    """Those whom the players have met, and the GM has deleted."""
    return {each.id: each for each in state.people.values() if each.id not in state.characters}


def namesakes(person: FilePerson, cast: Iterable[Character]) -> list[str]:
    name = _own_name(person)
    return [each.id for each in _likeliest_first(each for each in cast if fold(each.name) == name)]


def has_figures(sheet: SheetChanges) -> bool:
    return any(getattr(sheet, field) is not UNSET for field in _FIGURES)


def _own_name(person: FilePerson) -> str | None:
    """A numbered extra has no namesakes: Thug 2 is not the Thug 2 of another case."""
    return None if _NUMBERED.search(person.name) else fold(person.name)


def _likeliest_first(cast: Iterable[Character]) -> list[Character]:
    return sorted(cast, key=lambda each: each.put_away)


def _first_of_several(name: str) -> str:
    """They are the one who was alone."""
    return name.removesuffix(" 1")


def _with_the_renamed(pairs: Pairs, people: list[FilePerson], filed: Mapping[str, Filed]) -> Pairs:
    """Pairs those who share at least half of what the file says of them, the most alike first.

    Figures may be a copy of another's, so two whose notes have no line in common are never paired.
    """
    pairs, taken = dict(pairs), set(pairs.values())
    gone = [(each, _facts(last.sheet), _story(last.sheet)) for each, last in filed.items() if each not in taken]
    scored = []
    for index, person in enumerate(people):
        if index not in pairs:
            facts, story = _facts(person.sheet), _story(person.sheet)
            for each, old_facts, old_story in gone:
                likeness = len(facts & old_facts) / max(len(facts), len(old_facts), 1)
                if likeness >= _LEAST_LIKENESS and (story & old_story or not (story and old_story)):
                    scored.append((likeness, index, each))
    for _, index, each in sorted(scored, key=lambda scored: -scored[0]):
        if index not in pairs and each not in taken:
            pairs[index] = each
            taken.add(each)
    return pairs


def _facts(sheet: SheetChanges) -> set[Hashable]:
    figures = {"max_hp": sheet.max_hp, "alias": sheet.alias} | (sheet.attributes or {}) | (sheet.skills or {})
    weapons = [weapon.name for weapon in sheet.weapons or []]
    return {*(each for each in figures.items() if each[1]), *weapons, *(sheet.talents or []), *_story(sheet)}


def _story(sheet: SheetChanges) -> set[str]:
    return set(filter(None, f"{sheet.gm_notes or ''}\n{sheet.notes or ''}".splitlines()))
