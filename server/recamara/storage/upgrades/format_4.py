"""From format 3 to format 4."""

from recamara.storage.upgrades.steps import Upgrade

STEP: list[Upgrade] = []
