"""From format 3 to format 4."""

from recamara.storage.upgrades import people
from recamara.storage.upgrades.steps import Upgrade, each_object

STEP: list[Upgrade] = [
    people.pass_over_notes,
    people.list_the_met,
    each_object("characters", people.archive_for_players_too),
]
