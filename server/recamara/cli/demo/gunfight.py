"""The short demo: a mark, a gun that is empty unnoticed, and the click."""

from collections.abc import AsyncIterator

from recamara.cli.demo.cast import GUN, HEROINE, duellists
from recamara.cli.demo.stage import Beat, Stage
from recamara_protocol.commands import PutCharacter, Shoot

# Hardboiled throws a d100 and then the damage; Sombra, two quality dice and the shadow die.
MARKED_HIT = {"hardboiled": [69, 5], "sombra": [8, 7, 2]}
MARKED_MISS = {"hardboiled": [96], "sombra": [9, 8, 6]}
PLAIN_HIT = {"hardboiled": [34, 6], "sombra": [6, 3, 9]}


async def gunfight(stage: Stage) -> AsyncIterator[Beat]:
    for sheet in duellists(stage.game):
        await stage.gm.send(PutCharacter(character=sheet))
    await stage.clear()

    for name, faces in [
        ("mark", MARKED_HIT[stage.game]),
        ("dry", MARKED_MISS[stage.game]),
        ("click", []),
        ("reload", PLAIN_HIT[stage.game]),
    ]:
        stage.dice.push(*faces)
        await stage.player.send(Shoot(character=HEROINE, weapon=GUN, target="salazar"))
        yield await stage.beat(name)
