"""The table's armoury."""

from recamara_protocol.events.base import Event


class ArmouryChanged(Event, frozen=True):
    """How many weapons came, were replaced and went, and the name if there was only one."""

    preparation = True
    added: int = 0
    replaced: int = 0
    removed: int = 0
    weapon_name: str | None = None
