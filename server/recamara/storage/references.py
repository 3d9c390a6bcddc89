"""That nothing in a state points at a character or a place that is not there."""

from recamara.rules.model.state import filled_collections
from recamara.storage.damage import require
from recamara.table import Patch, State


def check_references(state: State, just: Patch | None = None) -> None:
    """Given the patch that has `just` made it from a sound state, it looks no further than that can reach."""
    if just is None:
        for objects in filled_collections(state).values():
            require(all(each.id == key for key, each in objects.items()), "an object is kept under another's id")
    source = state if just is None or None in just.characters.values() else just
    named = {who for clue in source.clues.values() if clue for who in (*clue.found_by, *clue.known_by)}
    named.update(who for place in source.places.values() if place for who in place.people)
    require(state.scene is None or state.scene in state.places, "the scene is at no place")
    named.update(who for prompt in state.prompts.values() for who in (prompt.character, prompt.opened_by))
    if encounter := state.encounter:
        require(encounter.current in (None, *encounter.order), "the turn is of nobody in the fight")
        require(set(encounter.still_to_act) <= set(encounter.order), "someone outside the fight is still to act")
        named.update(encounter.order)
    require(named <= state.characters.keys(), "a character is missing")
