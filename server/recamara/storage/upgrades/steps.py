"""What a format's step is made of."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

EntryChange = Callable[[Json], None]
"""Changes an entry in place: its `status`, and its `record`, whose `before` has the old objects kept for undo."""

Upgrade = Callable[[Json], EntryChange]
"""Changes a table's state in place, where an empty collection may be absent.

What it returns is then given each entry of that table's journal, newest first.
"""

SINGLE_PARTS = ("settings", "clock", "encounter", "scene")
"""The parts of a state that are one object. Every other part holds objects by id."""


def each_object(part: str, change: Callable[[Json, str], Json]) -> Upgrade:
    """The usual upgrade. `change` is given one object of that part and the table's game, and returns the new object."""

    def apply(parts: Json, game: str) -> None:
        holder, keys = (parts, [part]) if part in SINGLE_PARTS else (parts.get(part, {}), parts.get(part, {}))
        holder.update({key: change(holder[key], game) for key in keys if holder.get(key) is not None})

    def upgrade(state: Json) -> EntryChange:
        apply(state, state["game"])
        return lambda entry: apply(entry["record"]["before"], state["game"])

    return upgrade
