"""Which objects a patch can have changed the look of, so that a command costs no more for years of others."""

from collections.abc import Collection
from operator import attrgetter

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.model.character import Character
from recamara.rules.model.state import NO_PATCH, Patch, State
from recamara.table.audience import PUBLIC
from recamara.table.casebook_views import person_view
from recamara.table.put_away import current_board
from recamara.table.shortlist import Shortlist

_CASEBOOK = attrgetter("clues", "clue_pages", "cases", "places", "notes", "boards", "pins", "strings")


def affected(shortlist: Shortlist, after: State, patch: Patch, *, everyone: bool) -> dict[str, Collection[str]]:
    """Their ids, under the name of each of `OBJECT_VIEWS` that has any. `everyone` adds all the characters in play."""
    before = shortlist.state
    found: dict[str, Collection[str]] = {}
    if characters := _characters(shortlist, after, patch, everyone):
        found["characters"] = dict.fromkeys(characters)
    recast = {key for key, new in patch.characters.items() if _standing(before.characters.get(key)) != _standing(new)}
    people = [key for key in {**patch.characters, **patch.people} if key in before.people or key in after.people]
    if not (recast or people or any(_CASEBOOK(patch))):
        return found
    clues = [*patch.clues, *patch.clue_pages]
    if recast:
        clues += (key for key, clue in after.clues.items() if not recast.isdisjoint(clue.found_by))
    cards = _cards(before, after, patch, clues, people)
    more = {
        "people": people,
        "clues": clues,
        "clue_pages": clues,
        "cases": [*patch.cases],
        "places": [*patch.places, *(key for case in patch.cases.values() if case for key in case.places)],
        "notes": [*patch.notes, *_notes_about(shortlist, set(clues), recast.union(patch.people))],
        "pins": [*cards, *patch.pins],
        "strings": [*patch.strings, *_strings_from(after, set(cards))],
    }
    return found | {name: dict.fromkeys(keys) for name, keys in more.items() if keys}


def stays_with_its_characters(before: State, after: State, patch: Patch) -> bool:
    """Whether nothing can show the patch but the views of its own characters, all in play: a wound, or a gun's mark."""
    if after.prompts or replace(patch, characters={}) != NO_PATCH:
        return False
    for key, new in patch.characters.items():
        if not new or new.put_away or new.archived or _standing(before.characters.get(key)) != _standing(new):
            return False
        if key in after.people and person_view(before, PUBLIC, key) != person_view(after, PUBLIC, key):
            return False
    return True


def _standing(each: Character | None) -> object:
    """All that other views take from a character."""
    return each and (each.hidden, each.owners, each.put_away, each.archived)


def _characters(shortlist: Shortlist, after: State, patch: Patch, everyone: bool) -> list[str]:
    """Besides those in the patch, those whose actions left have changed, or who have begun or ended something."""
    before, keys = shortlist.state, [*patch.characters]
    if everyone:
        keys += shortlist.ids["characters"]
    if everyone or patch.encounter is not UNSET:
        encounters = before.encounter, after.encounter
        old, new = (set(each.order if each else ()) for each in encounters)
        keys += sorted(old | new if everyone else old ^ new)
        keys += (each.current for each in encounters if each and each.current)
    if everyone or patch.contests:
        keys += (side for state in (before, after) for contest in state.contests.values() for side in contest.sides)
    if everyone or patch.prompts:
        asked = {prompt.character for state in (before, after) for prompt in state.prompts.values()}
        keys += sorted(key for key in asked if key in after.characters and after.characters[key].put_away)
    return keys


def _notes_about(shortlist: Shortlist, clues: set[str], people: set[str]) -> list[str]:
    if not (clues or people):
        return []
    state = shortlist.state
    anywhere = people or any(state.clues[key].put_away for key in clues if key in state.clues)
    notes = state.notes.values() if anywhere else map(state.notes.__getitem__, shortlist.ids["notes"])
    return [note.id for note in notes if note.clue in clues or note.person in people or note.character in people]


def _cards(before: State, after: State, patch: Patch, clues: list[str], people: list[str]) -> list[str]:
    """Those whose subject or whose board has changed. A move looks at no other card."""
    if not after.pins:
        return []
    shared = {key for key in clues for state in (before, after) if key in state.clues and state.clues[key].shared}
    faces = {key for key in people if _face(before, key) != _face(after, key)}
    boards = {current_board(before), current_board(after)} if patch.boards else set()
    if not (shared or faces or boards):
        return []
    return [
        card.id for card in after.pins.values() if card.clue in shared or card.person in faces or card.board in boards
    ]


def _face(state: State, person_id: str) -> object:
    person = person_view(state, PUBLIC, person_id)
    return person and (person.name, person.portrait)


def _strings_from(state: State, cards: set[str]) -> list[str]:
    return [key for key, string in state.strings.items() if not cards.isdisjoint(string.ends)] if cards else []
