"""Made-up actors in the shapes that Foundry exports."""

from recamara.formats.actors import systems as importer
from recamara.games import GAMES


def item(kind, name, **system):
    return {"_id": f"id-of-{name}", "name": name, "type": kind, "system": system}


def gun(name="Astra 400", **changes):
    system = {
        "damage": "2D6 + 3",
        "range": {"short": 2, "basic": 12},
        "fireRate": {"short": 0, "medium": 0, "complete": 0},
        "ammunition": {"current": 3, "max": 8},
        "flags": {"melee": False, "range": True, "automatic": False},
    }
    return item("weapon", name, **system | changes)


def detective(*items, hp=30, maxhp=44, auto=False, **changes):
    values = {"vigour": 48, "dextery": 66, "insight": 73, "charisma": 39, "luck": 51}
    system = {
        "characteristics": {key: {"value": value} for key, value in values.items()},
        "attributes": {
            "hp": {"value": hp, "auto": False},
            "maxhp": {"value": maxhp, "auto": auto},
            "punch": {"value": 0, "auto": True},
            "movement": {"value": 0, "auto": True},
        },
        "flags": {"unconscious": False, "dead": False},
        "profession": "",
        "notes": "",
    }
    return {"name": "Inés Quiroga", "type": "character", "system": system | changes, "items": list(items)}


def field(value, label="", dtype="Number", **limits):
    return {"value": value, "label": label, "dtype": dtype, **limits}


def thing(name, **attributes):
    return item("item", name, quantity=1, weight=2, groups={}, attributes=attributes)


def soldier(*items, **attributes):
    system = {
        "biography": "",
        "health": {"value": 15, "min": 0, "max": 19},
        "power": {"value": 0, "min": 0, "max": 0},
        "attributes": attributes,
        "groups": {},
    }
    return {"name": "Cabo Núñez", "type": "character", "system": system, "items": list(items)}


def read_actor(game, character, actor):
    return importer.read_actor(GAMES[game], character, actor)


def imported(actor, game="hardboiled"):
    """The sheet, and what was left out as (name, reason, value)."""
    sheet, left_out, *_ = read_actor(game, "someone", actor)
    return sheet, [(each.name, each.reason, each.value) for each in left_out]
