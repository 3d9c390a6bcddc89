"""Tables in the middle of things, set up over a socket."""

import pytest

in_sombra = pytest.mark.parametrize("game", ["sombra"])
in_both_games = pytest.mark.parametrize("game", ["hardboiled", "sombra"])

GUN = {"id": "gun", "name": "Revolver", "damage": "4", "capacity": 6, "point_blank": 3, "range": 15}
ATTRIBUTES = {"vigor": 50, "dexterity": 60, "insight": 50, "charisma": 50, "luck": 50}
_TRAITS_AND_GUN = {
    "hardboiled": {
        "attributes": ATTRIBUTES,
        "skills": {"shooting": 60, "fighting": 50, "perception": 55},
        "weapons": [GUN],
    },
    "sombra": {
        "attributes": {"initiative": 6, "agility": 6},
        "skills": {"Pistola": 18, "Pelear": 15, "Buscar": 16},
        "weapons": [GUN | {"trait": "Pistola"}],
    },
}
SOMBRA_HIGH_ROLL = [9, 8, 1]
CLUES = {
    "en": [
        {
            "id": "ash",
            "place": "Pier 13",
            "text": "Cigar ash, still warm.",
            "talents": ["Química"],
            "skill": "perception",
        },
        {
            "id": "ledger",
            "place": "Pier 13",
            "text": "A ledger with March torn out.",
            "talents": ["Contabilidad Forense"],
        },
        {"id": "ticket", "place": "The Blue Parrot", "text": "A cloakroom ticket, number 44.", "skill": "surveillance"},
    ],
    "es": [
        {"id": "ash", "place": "Muelle 13", "text": "Ceniza de puro.", "talents": ["Química"], "skill": "perception"},
        {"id": "ticket", "place": "Muelle 13", "text": "Un resguardo."},
    ],
}


def sheet(name, game="hardboiled", **fields):
    return {"id": name.lower(), "name": name, "max_hp": 40, **_TRAITS_AND_GUN[game], **fields}


async def saved(socket, name):
    """The character of that name, as the server has it now."""
    [character] = [each for each in (await socket.settle())["characters"].values() if each["name"] == name]
    return character


async def link_for(gm, role, user=None):
    return (await gm.ask("create_link", role=role, **({"user": user} if user else {})))["url"]


async def sample_fight(live, visit, game="hardboiled", **options):
    """The sample cast in a fight, with something of everything to see. Returns the GM's page, socket and links."""
    table = await live.table(game, "Muelle 13")
    person = await visit(table.link, **options)
    gm = await table.connect()
    await gm.do("add_samples", language="es" if options.get("locale") == "es" else "en")
    await person.names.nth(5).wait_for()
    ids = list(gm.state["characters"])

    async def shoot(who, target, *dice, **fields):
        live.dice.push(*dice)
        gun = gm.state["characters"][who]["weapons"][0]["id"]
        await gm.do("shoot", character=who, weapon=gun, target=target, **fields)

    links = {}
    for character, user in zip(ids[:3], ["Ana", "Bea", "Iker"], strict=True):
        await gm.do("edit_character", character=character, changes={"owners": [user]})
        links[user] = await link_for(gm, "player", user)
    for clue in CLUES["es" if options.get("locale") == "es" else "en"]:
        await gm.do("put_clue", clue=clue)
    await gm.do("give_clue", character=ids[0], clue="ash")
    await gm.do("advance_clock", minutes=23 * 60 + 40)
    await gm.do("start_encounter", characters=ids, reveal=ids[3:])
    await {"hardboiled": _at_the_docks, "sombra": _at_the_border}[game](gm, shoot, *ids)
    await person.feed.locator(f"[data-seq='{(await gm.ask('history', limit=1))['entries'][0]['seq']}']").wait_for(
        state="attached"
    )
    return person, gm, links


async def _at_the_docks(gm, shoot, sam, vera, doc, boss, lefty, thug):
    await shoot(sam, thug, 42, 8, 6, distance=8)
    await gm.do("next_turn")
    await shoot(lefty, doc, 31, 9, 10, distance=12)
    for _ in range(3):
        await gm.do("next_turn")
    await shoot(boss, doc, 22, 3, 4, distance=6)
    await gm.do("next_turn")
    await gm.do("adjust_hp", character=thug, amount=-8)
    await gm.do("next_turn")
    await gm.do("ask_roll", characters=[vera], trait="perception")
    await shoot(lefty, vera, 88, force=True, distance=12)
    await shoot(sam, boss, 78, distance=9, presets=["cover_some"])


async def _at_the_border(gm, shoot, sergeant, spy, sniper, captain, corporal, sentry):
    await shoot(sergeant, sentry, 8, 8, 1)
    await gm.do("next_turn")
    await shoot(corporal, sniper, 3, 4, 6, force=True)
    await gm.do("ask_roll", characters=[spy], trait="agility")
    await shoot(captain, sergeant, 9, 9, 10, force=True)
