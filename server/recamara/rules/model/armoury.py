"""A weapon in the table's armoury."""

from recamara.rules.model.character import Stored
from recamara_protocol.sheets import WeaponSheet


class Stocked(Stored, frozen=True):
    """`weapon` has no id, so that each sheet gives its copy one. `made_up` is a sample whose figures are untouched."""

    id: str
    weapon: WeaponSheet
    hidden: bool = False
    made_up: bool = False
