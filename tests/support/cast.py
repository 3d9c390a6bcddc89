"""A small cast with made-up figures, for tests that need a table with something on it."""

COLT = {"id": "colt", "name": "Colt", "damage": "1d6", "capacity": 6, "point_blank": 3, "range": 15}


def sheet(id, *owners, game="hardboiled", **fields):
    skill = 60 if game == "hardboiled" else 12
    return {
        "id": id,
        "name": id.title(),
        "max_hp": 20,
        "owners": list(owners),
        "skills": {"shooting": skill, "fighting": skill},
        "weapons": [COLT],
        **fields,
    }


async def seat_cast(gm, game="hardboiled"):
    """Sam is Ana's, Effie is Beto's, and the thug is the GM's."""
    for character in (sheet("sam", "ana", game=game), sheet("effie", "beto", game=game), sheet("thug", game=game)):
        await gm.do("put_character", character=character)


def counter(state, character="sam"):
    return state["characters"][character]["weapons"][0]["ammo"]["counter"]
