"""That nothing in a state points at a character or a place that is not there."""

from recamara.rules.model.state import filled_collections
from recamara.storage.damage import require
from recamara.table import Patch, State


def moves_references(patch: Patch) -> bool:
    others = any(not character or character.id != key for key, character in patch.characters.items())
    return bool(others or patch.encounter or patch.scene or filled_collections(patch).keys() - {"characters"})


def check_references(state: State) -> None:
    kept = filled_collections(state).values()
    for objects in kept:
        require(all(each.id == key for key, each in objects.items()), "an object is kept under another's id")
    named = {finder for clue in state.clues.values() for finder in clue.found_by}
    named.update(who for clue in state.clues.values() for who in clue.known_by)
    named.update(who for place in state.places.values() for who in place.people)
    require(state.scene is None or state.scene in state.places, "the scene is at no place")
    named.update(who for prompt in state.prompts.values() for who in (prompt.character, prompt.opened_by))
    if encounter := state.encounter:
        require(encounter.current in (None, *encounter.order), "the turn is of nobody in the fight")
        require(set(encounter.still_to_act) <= set(encounter.order), "someone outside the fight is still to act")
        named.update(encounter.order)
    require(named <= state.characters.keys(), "a character is missing")
