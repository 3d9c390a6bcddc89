"""Deleting a character or a case, which leaves nothing at the table pointing at what is gone."""

from msgspec.structs import replace

from recamara.rules.casebook.cases import cases_of, leave_case
from recamara.rules.casebook.clues import move_to_case, remove_clue
from recamara.rules.casebook.lookup import clues_of, find_case, without
from recamara.rules.checks import contests
from recamara.rules.combat import encounter
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Clue, Person, Place
from recamara.rules.model.character import Character
from recamara_protocol.commands import DeleteCase, DeleteCharacter
from recamara_protocol.events import CaseDeleted, CharacterDeleted


def delete_character(resolution: Resolution, command: DeleteCharacter) -> None:
    """Nothing is left pointing at the character: no turn, contest, prompt, hold, aim or clue."""
    gone = resolution.character(command.character).id
    encounter.forget(resolution, gone)
    contests.forget(resolution, gone)
    for prompt in resolution.prompts():
        if prompt.character == gone:
            resolution.close(prompt)
        elif prompt.opened_by == gone:
            resolution.withdraw(prompt)
    for other in resolution.characters():
        if other.holds:
            resolution.update(other.id, holds=[hold for hold in other.holds if hold.by != gone])
    resolution.game.deleted(resolution, gone)
    for clue in resolution.all(Clue):
        if gone in clue.found_by or gone in clue.known_by:
            resolution.put(replace(clue, found_by=without(clue.found_by, gone), known_by=without(clue.known_by, gone)))
    for case in cases_of(resolution, gone):
        leave_case(resolution, case.id, {gone})
    resolution.delete(gone)
    resolution.tell(CharacterDeleted(gone))


def delete_case(resolution: Resolution, command: DeleteCase) -> None:
    case = find_case(resolution, command.case)
    for clue in clues_of(resolution, case):
        drop_clue(resolution, clue)
    for place in case.places:
        resolution.remove(Place, place)
    if resolution.scene in case.places:
        resolution.scene = None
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
