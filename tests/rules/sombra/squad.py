"""A Sombra table at which Sam has a submachine gun, and the rules' own account of a roll. All figures are made up."""

from itertools import product

from tests.rules.cast import sombra_table

EVERY_ROLL = [list(faces) for faces in product(range(1, 11), repeat=3)]
SMG = {"id": "smg", "name": "Subfusil", "damage": "high", "trait": "Subfusil", "capacity": 30, "rate_of_fire": 3}
"""Its 30 rounds take two marks (A2)."""

HIT, MISS = [2, 3, 1], [7, 7, 10]
MARKED_HIT, MARKED_MISS = [8, 7, 1], [10, 9, 9]
"""Against Subfusil 20, with a penalty of up to 4."""


def succeeds(faces, room):
    """S1 and S2, where `room` is the skill less the penalties."""
    return faces == [1, 1, 1] or (sum(faces) <= room and faces != [10, 10, 10])


def marks(faces):
    return faces[0] + faces[1] >= 15


def squad(*extras, coordination=7, **gun):
    """Sam has Subfusil 20 and acts first. The thug is too tough to fall."""
    table = sombra_table()
    attributes = {"initiative": 9} | ({} if coordination is None else {"Coordinación": coordination})
    table.edit("sam", attributes=attributes, skills={"Subfusil": 20, "Pelear": 15}, weapons=[SMG | gun])
    table.edit("thug", max_hp=1000, defence="none")
    table.configure(extras=list(extras), player_dice=True)
    return table


def begin(table):
    table.do("start_encounter", characters=["sam", "vera", "thug"])
    return table


def fire(table, roll=HIT, **fields):
    return table.do("shoot", "sam", **{"weapon": "smg", "target": "thug", "roll": roll} | fields)


def burst(table, *rolls, **fields):
    return table.do("shoot", "sam", **{"weapon": "smg", "target": "thug", "burst": "full", "rolls": rolls} | fields)


def penalties(entry):
    """What each of its rolls had added to it."""
    return [sum(modifier["value"] for modifier in roll["modifiers"]) for roll in entry.all("rolled")]
