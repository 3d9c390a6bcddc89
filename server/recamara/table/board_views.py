"""The corkboard as it is seen. It shows only what the whole table knows, so it is worked out once for everyone."""

from collections.abc import Callable, Iterable
from typing import Any

from recamara.rules.casebook.board import is_orphan, is_shown
from recamara.rules.model.state import Patch, State
from recamara.table.audience import PUBLIC
from recamara.table.casebook_views import person_view
from recamara_protocol.board import BoardView, PinView, StringView

EXCERPT = 200
"""How much of a clue's text its card has."""


def _board(state: State, key: str) -> BoardView | None:
    return BoardView(key, int(key)) if key in state.boards else None


def _pin(state: State, key: str) -> PinView | None:
    card = state.pins.get(key)
    if card is None or is_orphan(state, card):
        return None
    title, text, picture = "", card.text, None
    if card.clue is not None:
        clue, page = state.clues[card.clue], state.clue_pages.get(card.clue)
        title, text = clue.title, clue.text if len(clue.text) <= EXCERPT else clue.text[:EXCERPT] + "…"
        picture = next(iter(page.body.pictures), None) if page else None
    elif card.person is not None and (person := person_view(state, PUBLIC, card.person)):
        title, picture = person.name, person.portrait
    return PinView(
        key,
        card.board,
        card.x,
        card.y,
        card.clue,
        card.person,
        title,
        text,
        picture,
        card.kind,
        card.done,
        card.down > 0,
    )


def _string(state: State, key: str) -> StringView | None:
    string = state.strings.get(key)
    return StringView(key, string.ends, string.text) if string and is_shown(state, string) else None


BOARD_VIEWS: dict[str, Callable[[State, str], Any]] = {"boards": _board, "pins": _pin, "strings": _string}


def board_view(state: State) -> dict[str, dict[str, Any]]:
    """Each part under its key in `StateView`."""
    return {
        name: {key: seen for key in getattr(state, name) if (seen := view(state, key))}
        for name, view in BOARD_VIEWS.items()
    }


def board_changes(before: State, after: State, patch: Patch) -> dict[str, dict[str, Any]]:
    """Each part that has changed, under its key in `Changes`. A move looks at its own card and at nothing else."""
    if not (before.pins or patch.pins or patch.boards):
        return {}

    def differing(name: str, keys: Iterable[str]) -> dict[str, Any]:
        view = BOARD_VIEWS[name]
        return {key: new for key in keys if (new := view(after, key)) != view(before, key)}

    following = differing("pins", _cards_about(after, patch))
    tied = [key for key, string in after.strings.items() if following.keys() & string.ends] if following else []
    found = {
        "boards": differing("boards", patch.boards),
        "pins": following | differing("pins", patch.pins),
        "strings": differing("strings", [*patch.strings, *tied]),
    }
    return {name: changed for name, changed in found.items() if changed}


def _cards_about(state: State, patch: Patch) -> list[str]:
    """Those of the clues and the people that the patch touches."""
    clues = {*patch.clues, *patch.clue_pages}
    people = {*patch.people, *(key for key in patch.characters if key in state.people)}
    if not (clues or people):
        return []
    return [key for key, card in state.pins.items() if card.clue in clues or card.person in people]
