"""Which case a character is in."""

from collections.abc import Set

from msgspec.structs import replace

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.cases import Case


def leave_cases(resolution: Resolution, leaving: Set[str]) -> None:
    for case in resolution.all(Case):
        if not (leaving.isdisjoint(case.people) and leaving.isdisjoint(case.investigators)):
            staying = replace(
                case,
                people=[each for each in case.people if each not in leaving],
                investigators=[each for each in case.investigators if each not in leaving],
                put_away=[each for each in case.put_away if each not in leaving],
                filed={each: filed for each, filed in case.filed.items() if each not in leaving},
            )
            resolution.put(staying)


def join_case_of(resolution: Resolution, original: str, copy: str) -> None:
    """The copy of one of a case's people is put away with the rest."""
    for case in resolution.all(Case):
        if original in case.people:
            resolution.put(replace(case, people=[*case.people, copy]))
