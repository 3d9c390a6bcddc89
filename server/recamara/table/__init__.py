"""A table of people over the rules: who may do what, what each audience sees, and undo. It is pure."""

from recamara.rules.model.state import Patch, State
from recamara.table.audience import Viewer, Views
from recamara.table.play import Played, new_state, play
from recamara.table.queries import dice_stats, preview
from recamara.table.record import Past, Record, Status
from recamara.table.rights import require_role
from recamara.table.stories import Story, as_logged, narrow
from recamara.table.views import state_view

__all__ = [
    "Past",
    "Patch",
    "Played",
    "Record",
    "State",
    "Status",
    "Story",
    "Viewer",
    "Views",
    "as_logged",
    "dice_stats",
    "narrow",
    "new_state",
    "play",
    "preview",
    "require_role",
    "state_view",
]
