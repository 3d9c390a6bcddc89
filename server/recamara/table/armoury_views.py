"""The armoury as each viewer sees it."""

from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara_protocol.views import StockedView


def armoury_view(state: State, viewer: Viewer) -> dict[str, StockedView]:
    """It is a catalogue for whoever fills in a sheet, less what the GM is keeping back."""
    return {
        key: StockedView(key, stocked.weapon, stocked.hidden, stocked.made_up)
        for key, stocked in state.armoury.items()
        if viewer.role == "gm" or not stocked.hidden
    }
