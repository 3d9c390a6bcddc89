"""What a case's file no longer has. It is deleted only if it is unfound, unmet, uncited and unedited."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from recamara.formats.case_file.merging.intake import Intake
from recamara.formats.case_file.merging.people import sheet_from
from recamara.rules.casebook.clues import remove_clue
from recamara.rules.casebook.lookup import clues_of, find_case, places_of
from recamara.rules.deleting import drop_person
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Clue, CluePage, Filed, Given, Place
from recamara.rules.model.character import Character
from recamara.rules.model.state import State
from recamara.rules.sheets import reading
from recamara.rules.sheets.differences import differences


def take_away(intake: Intake, people: list[str], places: list[str], clues: list[str]) -> None:
    """The ids are those that the file has. What is left goes in its order, and after it whatever the file lacks."""
    resolution, old = intake.resolution, intake.case
    dropped = {*old.filed, *old.from_file} - {*people, *places, *clues}
    may_go = dropped - set(old.typed) - _cited(resolution.before) if dropped else set()
    for person in (resolution.character(each) for each in old.filed if each in may_go):
        if _is_as_filed(resolution, person, old.filed[person.id]):
            drop_person(resolution, old.id, person)
    for clue in clues_of(resolution, old):
        if clue.id in may_go and not clue.is_known and _is_unedited(clue, resolution.get(CluePage, clue.id)):
            remove_clue(resolution, clue)
    other_clues = [each for each in old.clues if each not in clues and resolution.get(Clue, each) is not None]
    in_use = {clue.place_id for clue in resolution.all(Clue)}
    for place in places_of(resolution, old):
        if place.id in may_go - in_use and place.given == Given(place.title, place.notes.markdown):
            resolution.remove(Place, place.id)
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

    def has_clue(each: str) -> bool:
        return each not in dropped or not _is_unedited(state.clues[each], state.clue_pages.get(each))

    def has_place(each: str) -> bool:
        place = state.places[each]
        return each not in dropped or each in in_use or place.given != Given(place.title, place.notes.markdown)

    clues = list(filter(has_clue, case.clues))
    in_use = {state.clues[each].place_id for each in clues}
    people, investigators = (list(filter(has_person, ids)) for ids in (case.people, case.investigators))
    return replace(
        case, clues=clues, places=list(filter(has_place, case.places)), people=people, investigators=investigators
    )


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
    held = (clue.title, clue.place_id, page.body.markdown, page.notes.markdown, set(clue.talents), clue.skill)
    return held == (taken.title, taken.place_id, taken.markdown, given.notes, set(given.talents), given.skill)


def _cited(state: State) -> set[str]:
    """Every id that play holds on to: whoever is met or has found a clue, and what a note, a prompt or a fight names.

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
