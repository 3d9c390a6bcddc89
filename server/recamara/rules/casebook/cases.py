"""Writing, closing and deleting a case, and putting people and clues away."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.clues import move_to_case, remove_clue
from recamara.rules.casebook.lookup import clues_of, find_case, find_clue, require_room
from recamara.rules.casebook.meeting import archive_for_players
from recamara.rules.casebook.merging import merged_markdown
from recamara.rules.casebook.people import cases_of, leave_case, recall
from recamara.rules.casebook.prose import read_prose
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Place
from recamara.rules.model.character import Character
from recamara.rules.model.people import Person
from recamara.rules.model.state import Clue
from recamara.rules.sheets.cast import delete_character
from recamara.rules.text.names import fold, tidy
from recamara_protocol.commands import CloseCase, DeleteCase, DeleteCharacter, PutAway, ReopenCase, WriteCase
from recamara_protocol.errors import invalid
from recamara_protocol.events import Archived, CaseClosed, CaseDeleted, CaseReopened, CaseSaved


def write_case(resolution: Resolution, command: WriteCase) -> None:
    case = resolution.get(Case, command.case)
    if case is None:
        require_room(resolution, Case)
        case = Case(command.case, "")
    if command.title is not UNSET:
        case = replace(case, title=tidy(command.title))
    if not fold(case.title):
        raise invalid("title", "blank", "a case needs a title")
    if command.gm_notes is not UNSET:
        case = replace(case, notes=read_prose(merged_markdown(command, "gm_notes", case.notes), "gm_notes"))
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


def delete_case(resolution: Resolution, command: DeleteCase) -> None:
    case = find_case(resolution, command.case)
    for clue in clues_of(resolution, case):
        drop_clue(resolution, clue)
    for place in case.places:
        resolution.remove(Place, place)
    resolution.remove(Case, case.id)
    resolution.tell(CaseDeleted(case.id, case.title))
    for person in case.people:
        _delete_if_unknown(resolution, resolution.character(person))


def drop_clue(resolution: Resolution, clue: Clue) -> None:
    """A clue that its case no longer has. Players never lose one that they hold."""
    if clue.is_known:
        resolution.put(move_to_case(resolution, clue, None))
    else:
        remove_clue(resolution, clue)


def drop_person(resolution: Resolution, case_id: str, person: Character) -> None:
    """Someone whom this case no longer has."""
    leave_case(resolution, case_id, {person.id})
    _delete_if_unknown(resolution, person)


def _delete_if_unknown(resolution: Resolution, person: Character) -> None:
    """Whoever the players know of, or another case has, stays at the table."""
    if is_offstage(person) and not (resolution.get(Person, person.id) or cases_of(resolution, person.id)):
        delete_character(resolution, DeleteCharacter(person.id))


def is_offstage(person: Character) -> bool:
    return person.hidden and not person.owners


def close_case(resolution: Resolution, command: CloseCase) -> None:
    case = find_case(resolution, command.case)
    busy = {each for other in resolution.all(Case) if other.id != case.id and not other.closed for each in other.people}
    cast = (resolution.character(each) for each in case.people if each not in busy)
    people = [each.id for each in cast if not (each.owners or each.put_away)]
    _flag(resolution, people, case.clues, put_away=True)
    archive_for_players(resolution, case, archived=True)
    resolution.put(replace(case, closed=True, put_away=list(dict.fromkeys([*case.put_away, *people]))))
    resolution.tell(CaseClosed(case.id, case.title))


def reopen_case(resolution: Resolution, command: ReopenCase) -> None:
    case = find_case(resolution, command.case)
    _flag(resolution, case.put_away, case.clues, put_away=False)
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
