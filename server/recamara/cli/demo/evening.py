"""A whole evening: an investigation, a brawl, a gunfight, a partner saved and an untreated death."""

from collections.abc import AsyncIterator, Mapping

from recamara.cli.demo.stage import PLAYER, Beat, Stage
from recamara_protocol import commands as c
from recamara_protocol.sheets import ClueSheet, Sheet, SheetChanges, WeaponSheet

HEROINE = "lola"
GUN = "gun"


def attributes(*values: int) -> dict[str, int]:
    return dict(zip(["vigor", "dexterity", "insight", "charisma", "luck"], values, strict=True))


LOLA = Sheet(
    id=HEROINE,
    name="Lola",
    owners=[PLAYER],
    max_hp=30,
    attributes=attributes(50, 70, 65, 55, 40),
    skills={"shooting": 65, "fighting": 55, "first_aid": 50},
    talents=["Huellas Dactilares"],
    weapons=[WeaponSheet(id=GUN, name="Colt", damage="2d10", capacity=6, point_blank=3, range=15)],
)
RAMON = Sheet(id="ramon", name="Ramón", owners=["beto"], max_hp=18, attributes=attributes(45, 40, 60, 60, 35))
BRUNO = Sheet(
    id="bruno",
    name="Bruno",
    max_hp=20,
    attributes=attributes(70, 45, 30, 30, 30),
    skills={"fighting": 50},
    defence="dodge",
)
SALAZAR = Sheet(
    id="salazar",
    name="Salazar",
    hidden=True,
    max_hp=26,
    attributes=attributes(55, 60, 50, 40, 45),
    skills={"shooting": 55},
    weapons=[WeaponSheet(id=GUN, name="Luger", damage="2d10", capacity=8, point_blank=3, range=15)],
)


async def evening(stage: Stage, props: Mapping[str, str]) -> AsyncIterator[Beat]:
    """`props` are the words that the GM and the player type."""
    for sheet in (LOLA, RAMON, BRUNO):
        await stage.gm.send(c.PutCharacter(character=sheet))
    await stage.clear()
    for scene in (investigation(stage, props), brawl(stage), shootout(stage), aftermath(stage)):
        async for beat in scene:
            yield beat


async def investigation(stage: Stage, props: Mapping[str, str]) -> AsyncIterator[Beat]:
    prints = ClueSheet(id="prints", place=props["desk"], text=props["prints"], talents=["Huellas Dactilares"])
    ledger = ClueSheet(id="ledger", place=props["safe"], text=props["ledger"], talents=["Cerrajería"])
    await stage.gm.send(c.PutClue(clue=prints))
    await stage.gm.send(c.PutClue(clue=ledger))
    await stage.gm.send(c.PutCharacter(character=SALAZAR))
    yield await stage.beat("preparation")

    await stage.player.send(c.Search(character=LOLA.id, text=props["search"]))
    await stage.answer(stage.gm, "give", clue=prints.id)
    yield await stage.beat("search")


async def brawl(stage: Stage) -> AsyncIterator[Beat]:
    await stage.gm.send(c.StartEncounter(characters=[BRUNO.id, LOLA.id]))
    stage.dice.push(42, 31)
    await stage.player.send(c.Strike(character=LOLA.id, target=BRUNO.id))
    yield await stage.beat("punch")

    await stage.player.send(c.NextTurn())
    await stage.gm.send(c.Strike(character=BRUNO.id, target=LOLA.id))
    stage.dice.push(23, 58)
    await stage.answer(stage.player, "dodge")
    await stage.gm.send(c.EndEncounter())
    yield await stage.beat("dodge")


async def shootout(stage: Stage) -> AsyncIterator[Beat]:
    at_salazar = c.Shoot(character=LOLA.id, weapon=GUN, target=SALAZAR.id, distance=10)

    await stage.gm.send(c.EditCharacter(character=SALAZAR.id, changes=SheetChanges(hidden=False)))
    await stage.clear()
    await stage.gm.send(c.StartEncounter(characters=[LOLA.id, RAMON.id, SALAZAR.id]))
    stage.dice.push(34, 3, 4, 8, 6)
    await stage.player.send(at_salazar)
    yield await stage.beat("first_blood")

    await stage.player.send(c.NextTurn())
    # The shot, the secret pair, the damage, the minutes unconscious, and the Luck check.
    stage.dice.push(21, 2, 1, 10, 9, 4, 72)
    await stage.gm.send(c.Shoot(character=SALAZAR.id, weapon=GUN, target=RAMON.id, distance=10))
    yield await stage.beat("partner_down")

    await stage.gm.send(c.NextTurn())
    stage.dice.push(27)
    await stage.player.send(c.FirstAid(character=LOLA.id, target=RAMON.id))
    yield await stage.beat("first_aid")

    await stage.player.send(c.NextTurn())
    stage.dice.push(43, 4, 3)
    await stage.gm.send(c.Shoot(character=SALAZAR.id, weapon=GUN, target=LOLA.id, distance=10))
    yield await stage.beat("wounded_shot")

    await stage.gm.send(c.NextTurn())
    stage.dice.push(82, 9, 6)
    await stage.player.send(at_salazar)
    yield await stage.beat("revolver_dry")

    await stage.player.send(c.NextTurn())
    await stage.gm.send(c.Act(character=SALAZAR.id, action="move"))
    await stage.gm.send(c.NextTurn())
    await stage.player.send(at_salazar)
    await stage.gm.send(c.EndEncounter())
    yield await stage.beat("escape")


async def aftermath(stage: Stage) -> AsyncIterator[Beat]:
    await stage.gm.send(c.AdvanceClock(minutes=30))
    await stage.gm.send(c.Treat(character=RAMON.id))
    yield await stage.beat("hospital")

    stage.dice.push(12, 81)
    await stage.gm.send(c.AdvanceClock(minutes=26 * 60))
    yield await stage.beat("untreated")
