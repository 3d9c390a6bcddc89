"""What a case's file no longer has. It is deleted only if it is unfound, unmet, uncited and unedited."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from recamara.formats.case_file.merging.intake import Intake
from recamara.formats.case_file.merging.people import sheet_from
from recamara.rules.casebook.clues import remove_clue
from recamara.rules.casebook.links import Links
from recamara.rules.casebook.lookup import clues_of, find_case, find_clue, find_place
from recamara.rules.deleting import drop_person
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Clue, CluePage, Filed, Place
from recamara.rules.model.character import Character
from recamara.rules.model.state import State
from recamara.rules.sheets import reading
from recamara.rules.sheets.differences import differences


def take_away(intake: Intake, people: list[str], places: list[str], clues: list[str]) -> None:
    """The ids are those that the file has. What is left goes in its order, and after it whatever the file lacks."""
    resolution, old = intake.resolution, intake.case
    dropped = {*old.filed, *old.from_file} - {*people, *places, *clues}
    may_go = dropped - set(old.typed) - _cited(resolution.before) if dropped else set()
    state = resolution.before.patched(resolution.patch())
    going = _uncited(state, old.id, {each for each in may_go if _is_as_given(resolution, old, each)})
    for person in (resolution.character(each) for each in old.filed if each in going):
        drop_person(resolution, old.id, person)
    for clue in clues_of(resolution, old):
        if clue.id in going:
            remove_clue(resolution, clue)
    other_clues = [each for each in old.clues if each not in clues and resolution.get(Clue, each) is not None]
    for place in going.intersection(old.places):
        resolution.remove(Place, place)
    other_places = [each for each in old.places if each not in places and resolution.get(Place, each) is not None]

    case = find_case(resolution, old.id)
    staying = [each for each in other_places + other_clues if each in dropped]
    case = replace(
        case,
        places=places + other_places,
        clues=clues + other_clues,
        from_file=places + clues + staying,
        dropped=[each for each in case.filed if each in dropped] + staying,
    )
    resolution.put(replace(case, typed=_typed(intake, case)))


def _typed(intake: Intake, case: Case) -> dict[str, list[str]]:
    """What was made in the casebook has an entry even with no lines."""
    old, filed = intake.case, [*case.filed, *case.from_file]
    made_here = {*old.people, *old.places, *old.clues} - {*old.filed, *old.from_file}
    lines = {each: set(old.typed[each]) for each in case.dropped if each in old.typed} | intake.typed
    written_on = {*made_here, *old.typed, *lines}
    return {each: sorted(lines.get(each, ())) for each in (case.id, *filed) if each in written_on}


def without_the_dropped(state: State, case: Case) -> Case:
    """The case less what its file no longer has, though with whatever of that the GM has written on."""
    dropped = set(case.dropped) - set(case.typed)

    def has_person(each: str) -> bool:
        filed = case.filed.get(each)
        return each not in dropped or filed is None or state.characters[each].gm_notes != filed.sheet.gm_notes

    unedited = {
        *(each for each in (*case.people, *case.investigators) if not has_person(each)),
        *(each for each in case.clues if _is_unedited(state.clues[each], state.clue_pages.get(each))),
        *(each for each in case.places if _is_unedited_place(state.places[each])),
    }
    left_out = _uncited(state, case.id, dropped & unedited)
    parts = ("clues", "places", "people", "investigators")
    return replace(case, **{part: [each for each in getattr(case, part) if each not in left_out] for part in parts})


def _uncited(state: State, case_id: str, going: set[str]) -> set[str]:
    """Those of `going` that nothing which stays refers to. What one of them refers to counts only if it stays too."""
    if not going:
        return going
    links, references = Links(state), dict[str, set[str]]()
    for case in state.cases.values():
        references[case.id] = links.cited_in([case.notes.markdown], case.id)
    for place in state.places.values():
        references[place.id] = links.cited_in([place.notes.markdown], place.case).union(place.people)
    for clue in state.clues.values():
        notes = [page.notes.markdown] if (page := state.clue_pages.get(clue.id)) else []
        references[clue.id] = links.cited_in(notes, clue.case) | {*clue.known_by, clue.place_id or ""}
    own = {*state.cases[case_id].people, *state.cases[case_id].investigators}
    for person in state.characters.values():
        cited = links.cited_in([person.gm_notes], case_id if person.id in own else None)
        references.setdefault(person.id, set()).update(cited)

    going, staying = set(going), list(references.keys() - going)
    while staying:
        saved = references.get(staying.pop(), set()) & going
        going -= saved
        staying += saved
    return going


def _is_as_given(resolution: Resolution, case: Case, subject: str) -> bool:
    """Whether a person, a clue or a place is as its file left it."""
    if subject in case.filed:
        return _is_as_filed(resolution, resolution.character(subject), case.filed[subject])
    if subject in case.clues:
        clue = find_clue(resolution, subject)
        return not clue.is_known and _is_unedited(clue, resolution.get(CluePage, subject))
    return subject in case.places and _is_unedited_place(find_place(resolution, subject))


def _is_unedited_place(place: Place) -> bool:
    given = place.given
    if given is None or place.scene_uuid or not set(place.people) <= set(given.people):
        return False
    return (place.title, place.notes.markdown) == (given.title, given.notes)


def _is_as_filed(resolution: Resolution, person: Character, filed: Filed) -> bool:
    """Hidden, unhurt, and with nothing on the sheet but what the file gave."""
    sheet = sheet_from(person.id, filed)
    fresh = reading.read(sheet, reading.blank(sheet), resolution.game.book)
    return not differences(fresh, person) and fresh.wounds == person.wounds


def _is_unedited(clue: Clue, page: CluePage | None) -> bool:
    """With no record of what the file gave, anything in it may have been typed."""
    if page is None or page.given is None or page.given.taken is None:
        return False
    given, taken = page.given, page.given.taken
    if not set(clue.known_by) <= set(given.known_by):
        return False
    held = (clue.title, clue.place_id, page.body.markdown, page.notes.markdown, set(clue.talents), clue.skill)
    return held == (taken.title, taken.place_id, taken.markdown, given.notes, set(given.talents), given.skill)


def _cited(state: State) -> set[str]:
    """Each id in play: whoever is met or has found a clue, the scene, and what a note, a prompt or a fight names.

    It looks through all of the state but the casebook and the cast, so that a new collection is not forgotten.
    """
    play = replace(state, characters={}, cases={}, places={}, clues={}, clue_pages={}, armoury={})
    return {*_strings(to_builtins(play)), *(finder for clue in state.clues.values() for finder in clue.found_by)}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _strings(each)
