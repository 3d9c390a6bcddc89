"""Writing and closing a case, who is in it, and putting people and clues away. Someone may be in several cases."""

from collections.abc import Set

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.gm_notes import read_notes
from recamara.rules.casebook.lookup import clues_of, find_case, find_clue, find_place, places_of
from recamara.rules.casebook.meeting import archive_for_players
from recamara.rules.casebook.prose import merged_markdown
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Place
from recamara.rules.text.names import fold, tidy
from recamara_protocol.commands import CloseCase, PutAway, ReopenCase, WriteCase
from recamara_protocol.errors import invalid
from recamara_protocol.events import Archived, CaseClosed, CaseReopened, CaseSaved


def write_case(resolution: Resolution, command: WriteCase) -> None:
    case = resolution.get(Case, command.case)
    if case is None:
        case = Case(command.case, "")
    if command.title is not UNSET:
        case = replace(case, title=tidy(command.title))
    if not fold(case.title):
        raise invalid("title", "blank", "a case needs a title")
    if command.gm_notes is not UNSET:
        case = replace(case, notes=read_notes(merged_markdown(command, "gm_notes", case.notes)))
    places, clues = _reordered(case.places, command.places, "places"), _reordered(case.clues, command.clues, "clues")
    resolution.put(replace(case, places=places, clues=clues))
    if command.people is not UNSET:
        people = [resolution.character(person).id for person in dict.fromkeys(command.people)]
        joining = set(people) - set(case.people)
        leave_case(resolution, case.id, set(people) ^ set(case.people))
        for person in () if case.closed else joining:
            recall(resolution, person)
        resolution.put(replace(find_case(resolution, case.id), people=people))
    resolution.tell(CaseSaved(case.id, case.title))


def close_case(resolution: Resolution, command: CloseCase) -> None:
    case = find_case(resolution, command.case)
    busy = {each for other in resolution.all(Case) if other.id != case.id and not other.closed for each in other.people}
    cast = (resolution.character(each) for each in case.people if each not in busy)
    people = [each.id for each in cast if not (each.owners or each.put_away)]
    _flag(resolution, people, case.clues, put_away=True)
    archive_for_players(resolution, case, archived=True)
    if resolution.scene in case.places:
        resolution.scene = None
    resolution.put(replace(case, closed=True, put_away=list(dict.fromkeys([*case.put_away, *people]))))
    resolution.tell(CaseClosed(case.id, case.title))


def reopen_case(resolution: Resolution, command: ReopenCase) -> None:
    case = find_case(resolution, command.case)
    # Someone who is in several cases was put away with the last of them to close.
    closed_away = {each for other in resolution.all(Case) for each in other.put_away}
    _flag(resolution, [each for each in case.people if each in closed_away], case.clues, put_away=False)
    archive_for_players(resolution, case, archived=False)
    resolution.put(replace(case, closed=False, put_away=[]))
    resolution.tell(CaseReopened(case.id, case.title))


def put_away(resolution: Resolution, command: PutAway) -> None:
    characters, clues = list(dict.fromkeys(command.characters)), list(dict.fromkeys(command.clues))
    if not (characters or clues):
        raise invalid("characters", "blank", "name a character or a clue")
    _flag(resolution, characters, clues, put_away=not command.back)
    for character in characters:
        resolution.update(character, archived=not command.back)
    resolution.tell(Archived(characters, clues, command.back))


def _flag(resolution: Resolution, characters: list[str], clues: list[str], *, put_away: bool) -> None:
    for character in characters:
        resolution.update(character, put_away=put_away)
    for clue in clues:
        resolution.put(replace(find_clue(resolution, clue), put_away=put_away))


def _reordered(ids: list[str], order: list[str], field: str) -> list[str]:
    """Those named swap positions among themselves, so that one added meanwhile stays where it is."""
    named = set(order)
    if len(named) < len(order) or not named <= set(ids):
        raise invalid(field, "conflict", "it must name only the case's own, each once")
    following = iter(order)
    return [next(following) if each in named else each for each in ids]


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
    for place in places_of(resolution, case):
        resolution.put(replace(place, people=[each for each in place.people if each not in leaving]))
    for clue in clues_of(resolution, case):
        resolution.put(replace(clue, known_by=[each for each in clue.known_by if each not in leaving]))


def enlist(resolution: Resolution, case_id: str | None, people: list[str]) -> list[str]:
    """Those people, each once. Any whom the case lacks join it, so that its file has everyone that it names."""
    people = [resolution.character(each).id for each in dict.fromkeys(people)]
    if case_id and people:
        case = find_case(resolution, case_id)
        joining = [each for each in people if each not in case.people and each not in case.investigators]
        for person in () if case.closed else joining:
            recall(resolution, person)
        resolution.put(replace(case, people=[*case.people, *joining]))
    return people


def recall(resolution: Resolution, character_id: str) -> None:
    """Bring someone back from the GM's archive for another case. For players they stay there until they are seen."""
    resolution.update(character_id, put_away=False)


def join(resolution: Resolution, person: str, case_id: str | None, place_id: str | None) -> None:
    enlist(resolution, case_id, [person])
    if place_id:
        place = find_place(resolution, place_id)
        resolution.put(replace(place, people=enlist(resolution, place.case, [*place.people, person])))


def join_cases_of(resolution: Resolution, original: str, copy: str) -> None:
    """The copy of one of a case's people is in the same places, and is put away with the rest."""
    for case in resolution.all(Case):
        if original in case.people:
            resolution.put(replace(case, people=[*case.people, copy]))
    for place in resolution.all(Place):
        if original in place.people:
            resolution.put(replace(place, people=[*place.people, *enlist(resolution, place.case, [copy])]))
