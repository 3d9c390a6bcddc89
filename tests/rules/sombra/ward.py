"""A Sombra table with located wounds, at which Sam can be hit for any points in any place. All figures are made up."""

from tests.rules.cast import COLT, KNIFE, sombra_table

SHADOW = {"chest": 1, "arms": 4, "abdomen": 6, "legs": 8, "head": 10}


def ward(extras=("located_wounds",), max_hp=50):
    """Sam has Resistencia 6, and Vera knows first aid. In a fight the order is Sam, Vera, thug."""
    table = sombra_table()
    skills = {"Pistola": 18, "Pelea": 15, "Esquivar": 15, "Nadar": 15, "Química": 15, "Primeros Auxilios": 16}
    weapons = [COLT | {"trait": "Pistola"}, KNIFE | {"trait": "Pelea", "damage": "high"}]
    attributes = {"initiative": 9, "Resistencia": 6, "Fuerza": 7, "Memoria": 7}
    table.edit("sam", max_hp=max_hp, attributes=attributes, skills=skills, weapons=weapons)
    table.edit("vera", skills=skills)
    table.configure(extras=list(extras), ammo="off")
    return table


def arm_thug(table, damage, **gun):
    table.edit("thug", weapons=[{"id": "pistol", "name": "Pistola", "damage": str(damage), "trait": "Pistola", **gun}])


def fire(table, roll, target="sam"):
    return table.do("shoot", "thug", weapon="pistol", target=target, roll=roll, force=True)


def hit(table, points, place, target="sam", **gun):
    arm_thug(table, points, **gun)
    return fire(table, [2, 3, SHADOW[place]], target)


def begin(table):
    table.do("start_encounter", characters=["sam", "vera", "thug"])
    return table


def end_rounds(table, count):
    for _ in range(count):
        table.do("change_round", round=table.turn()[0])


def first_aid(table, roll=(2, 3, 4), **fields):
    return table.do("first_aid", "vera", target="sam", roll=roll, **fields)


def tallies(table, character="sam"):
    """Blows and wounds."""
    sheet = table.sheet(character)
    return sheet["max_hp"] - sheet["hp"], table.wounds(character).get("wound_points", 0)


def located(table, character="sam"):
    return table.wounds(character).get("located", [])
