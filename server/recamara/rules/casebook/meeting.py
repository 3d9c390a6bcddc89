"""Whom the table has met, and how each was last seen. Being met is apart from being in sight, and outlasts it."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from recamara.rules.engine.game import Game
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.capacity import MOST
from recamara.rules.model.casebook import Case, Person
from recamara.rules.model.character import Character, unknown_character
from recamara.rules.model.evenings import LATEST, Evening
from recamara.rules.model.state import State
from recamara_protocol.commands import ForgetPerson, Meet
from recamara_protocol.errors import Refusal
from recamara_protocol.events import Met, PersonForgotten

_NUMBERED = re.compile(r"\s[#(]?[0-9]{1,3}\)?$")


def meet(resolution: Resolution, command: Meet) -> None:
    characters = [resolution.character(each) for each in dict.fromkeys(command.characters)]
    for character in characters:
        if not _has_room_for(resolution, character):
            raise Refusal("too_many", f"the players' case file holds {MOST['people']} people")
        _introduce(resolution, character)
    resolution.tell(Met([character.id for character in characters]))


def forget_person(resolution: Resolution, command: ForgetPerson) -> None:
    person = resolution.get(Person, command.person)
    if person is None:
        raise unknown_character(command.person)
    resolution.remove(Person, person.id)
    if evening := resolution.get(Evening, LATEST):
        resolution.put(replace(evening, met=[each for each in evening.met if each != person.id]))
    character = resolution.find(person.id)
    resolution.tell(PersonForgotten(character.name if character else person.name))


def reveal(resolution: Resolution, character_id: str) -> None:
    """The GM has shown them to the table. That is a meeting if they are in sight, and someone to remember."""
    character = resolution.character(character_id)
    if not character.hidden and _is_memorable(resolution, character) and _has_room_for(resolution, character):
        _introduce(resolution, character)


def strangers(state: State, character_ids: Iterable[str]) -> list[Character]:
    """Those of them who are in the archive, or are unmet and no player's. In most commands there are none."""
    characters = filter(None, map(state.characters.get, character_ids))
    return [each for each in characters if each.archived or not (each.owners or each.id in state.people)]


def take_part(resolution: Resolution, characters: list[Character]) -> None:
    """The whole table has been told of them. Only someone who can still act comes back from the archive for that."""
    for character in characters:
        if not character.archived or resolution.can_act(character):
            reveal(resolution, character.id)


def follow_sight(resolution: Resolution) -> None:
    """What this command's hiding, revealing, deleting and handing over of characters mean for `people`."""
    for before, now in resolution.touched_characters():
        if now and now.hidden == before.hidden and now.owners == before.owners:
            continue
        person = resolution.get(Person, before.id)
        if now is None or now.hidden:
            if person and (now is None or not before.hidden):
                case = _met_in(person, resolution.before.cases)
                seen = person if before.hidden else as_seen(resolution.game, before)
                if now and before.alias and not now.alias:
                    seen = replace(seen, name=now.name)
                resolution.put(replace(seen, case=case))
        elif person and now.owners and not before.owners:
            resolution.remove(Person, person.id)
        elif before.hidden and person:
            _introduce(resolution, now)
        elif before.hidden:
            resolution.update(now.id, put_away=False, archived=False)


def as_seen(game: Game, character: Character) -> Person:
    name, portrait = character.public_name, character.portrait
    return Person(character.id, name, portrait, game.condition(character), character.archived)


def archive_for_players(resolution: Resolution, case: Case, *, archived: bool) -> None:
    """Archives or restores those met in this case, and its unmet people. Preparing another case does not change who."""
    all_cases = {each.id: each for each in resolution.all(Case)}
    cases = [each for each in all_cases.values() if each.id == case.id or not each.closed]
    theirs = [each for each in case.people if not resolution.get(Person, each) and _first_case(each, cases) == case.id]
    for person in resolution.all(Person):
        if _met_in(person, all_cases) == case.id:
            resolution.put(replace(person, archived=archived, case=case.id))
            theirs.append(person.id)
    for character in filter(None, map(resolution.find, theirs)):
        if not character.owners:
            resolution.update(character.id, archived=archived or character.put_away)


def _introduce(resolution: Resolution, character: Character) -> None:
    """Whoever is seen again comes back from the archive, and is from then on of a case that is open."""
    known = resolution.get(Person, character.id)
    still_open = {case.id: case for case in resolution.all(Case) if not case.closed}
    person = Person(character.id, "", case=known.case if known else None)
    character = replace(character, put_away=False, archived=False)
    resolution.save(character)
    resolution.put(replace(as_seen(resolution.game, character), case=_met_in(person, still_open)))


def _met_in(person: Person, cases: Mapping[str, Case]) -> str | None:
    """The case that they were met in or, if that is not among `cases`, the first one that lists them."""
    return person.case if person.case in cases else _first_case(person.id, cases.values())


def _first_case(character_id: str, cases: Iterable[Case]) -> str | None:
    return next((case.id for case in cases if character_id in case.people), None)


def _is_memorable(resolution: Resolution, character: Character) -> bool:
    """Not one of the party, nor a numbered extra. It goes by the public name, so that it gives no other away."""
    if resolution.get(Person, character.id):
        return True
    if character.owners or _NUMBERED.search(character.public_name):
        return False
    return not any(character.id in case.investigators for case in resolution.all(Case))


def _has_room_for(resolution: Resolution, character: Character) -> bool:
    return bool(resolution.get(Person, character.id)) or len(resolution.all(Person)) < MOST["people"]
