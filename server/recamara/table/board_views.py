"""The corkboard as it is seen. It shows only what the whole table knows, so it is worked out once for everyone."""

from recamara.rules.casebook.board import is_orphan, is_shown
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara.table.casebook_views import person_view
from recamara_protocol.board import BoardView, PinView, StringView

EXCERPT = 200
"""How much of a clue's text its card has."""


def boards_view(state: State, viewer: Viewer) -> dict[str, BoardView]:
    return {key: BoardView(key, int(key)) for key in state.boards}


def pin_view(state: State, viewer: Viewer, key: str) -> PinView | None:
    card = state.pins.get(key)
    if card is None or is_orphan(state, card):
        return None
    title, text, picture = "", card.text, None
    if card.clue is not None:
        clue, page = state.clues[card.clue], state.clue_pages.get(card.clue)
        title, text = clue.title, clue.text if len(clue.text) <= EXCERPT else clue.text[:EXCERPT] + "…"
        picture = next(iter(page.body.pictures), None) if page else None
    elif card.person is not None and (person := person_view(state, viewer, card.person)):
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


def string_view(state: State, viewer: Viewer, key: str) -> StringView | None:
    string = state.strings.get(key)
    return StringView(key, string.ends, string.text) if string and is_shown(state, string) else None
