"""Characters in the making, which the GM sees, and each player their own."""

from recamara.games import GAMES
from recamara.rules.model.creation import MAX_FRESH_STARTS
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara.table.sheet_access import WRITTEN_BY_OWNERS
from recamara_protocol.creation import CreationView


def creations_view(state: State, viewer: Viewer) -> dict[str, CreationView]:
    return {
        user: CreationView(
            user,
            creation.method,
            creation.step,
            creation.sheet,
            MAX_FRESH_STARTS - len(creation.abandoned),
            WRITTEN_BY_OWNERS,
            GAMES[state.game].creation_offer(creation),
            creation.rolls,
            creation.placed,
            creation.spent,
            creation.picked,
            creation.abandoned,
            creation.note,
        )
        for user, creation in state.creations.items()
        if viewer.role == "gm" or (viewer.role == "player" and viewer.user == user)
    }
