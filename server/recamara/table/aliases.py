"""Keeping the name behind an alias out of what the rules say, so that no rule has to remember to."""

from collections.abc import Callable

from msgspec.structs import replace

from recamara.rules.model.state import Patch, State
from recamara.table.audience import Viewer
from recamara_protocol.errors import Refusal


def as_known_to(viewer: Viewer, state: State) -> State:
    """The state with every character under the name that the viewer knows: the same object, if that changes none."""
    masked = [each for each in state.characters.values() if each.alias and not viewer.owns(each)]
    return state.patched(Patch(characters={each.id: replace(each, name=each.public_name) for each in masked}))


def worded_for(viewer: Viewer, state: State, refusal: Refusal, attempt: Callable[[State], object]) -> Refusal:
    """The refusal of the same attempt at a table where the names that the viewer does not know are nowhere."""
    known = as_known_to(viewer, state)
    if known is state:
        return refusal
    try:
        attempt(known)
    except Refusal as reworded:
        return reworded
    return Refusal(refusal.code, "that cannot be done", field=refusal.field, cause=refusal.cause)
