"""Finding a case, a place or a clue."""

from collections.abc import Iterable
from typing import TypeVar

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Clue, Place
from recamara.rules.text.names import fold, unused
from recamara_protocol.errors import Refusal, invalid

Titled = TypeVar("Titled", Case, Place)


def find_case(resolution: Resolution, case_id: str) -> Case:
    case = resolution.get(Case, case_id)
    if case is None:
        raise invalid("case", "unknown_name", f"there is no case {case_id!r}", case_id)
    return case


def find_place(resolution: Resolution, place_id: str) -> Place:
    place = resolution.get(Place, place_id)
    if place is None:
        raise invalid("place", "unknown_name", f"there is no place {place_id!r}", place_id)
    return place


def find_clue(resolution: Resolution, clue_id: str) -> Clue:
    clue = resolution.get(Clue, clue_id)
    if clue is None:
        raise unknown_clue(clue_id)
    return clue


def unknown_clue(clue_id: str) -> Refusal:
    """One refusal for a clue that is not there and for one not found yet."""
    return Refusal("unknown_clue", f"there is no clue {clue_id!r}", value=clue_id)


def places_of(resolution: Resolution, case: Case) -> list[Place]:
    return [find_place(resolution, place_id) for place_id in case.places]


def clues_of(resolution: Resolution, case: Case) -> list[Clue]:
    return [find_clue(resolution, clue_id) for clue_id in case.clues]


def titled(title: str, among: Iterable[Titled]) -> Titled | None:
    return next((each for each in among if fold(each.title) == fold(title)), None)


def new_id(resolution: Resolution, kind: type[Case | Place | Clue]) -> str:
    drawn = resolution.dice.random_id(kind.__name__.lower())
    return unused(drawn, {each.id for each in resolution.all(kind)}) if resolution.get(kind, drawn) else drawn


def without(ids: list[str], gone: str) -> list[str]:
    return [each for each in ids if each != gone]
