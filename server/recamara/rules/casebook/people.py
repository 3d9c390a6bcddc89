"""Which cases a character is in. Someone who returns is in several."""

from collections.abc import Set

from msgspec.structs import replace

from recamara.rules.casebook.lookup import find_case
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case


def cases_of(resolution: Resolution, character_id: str) -> list[Case]:
    return [case for case in resolution.all(Case) if character_id in case.people or character_id in case.investigators]


def leave_case(resolution: Resolution, case_id: str, leaving: Set[str]) -> None:
    case = find_case(resolution, case_id)
    staying = replace(
        case,
        people=[each for each in case.people if each not in leaving],
        investigators=[each for each in case.investigators if each not in leaving],
        put_away=[each for each in case.put_away if each not in leaving],
        filed={each: filed for each, filed in case.filed.items() if each not in leaving},
    )
    resolution.put(staying)


def recall(resolution: Resolution, character_id: str) -> None:
    """Bring someone back from the GM's archive for another case. For players they stay there until they are seen."""
    resolution.update(character_id, put_away=False)


def join_cases_of(resolution: Resolution, original: str, copy: str) -> None:
    """The copy of one of a case's people is put away with the rest."""
    for case in resolution.all(Case):
        if original in case.people:
            resolution.put(replace(case, people=[*case.people, copy]))
