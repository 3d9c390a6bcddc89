"""The short demo: the gunfight that each game has in its `demo.toml`."""

from collections.abc import AsyncIterator
from importlib.resources import files

import msgspec

from recamara.cli.demo.stage import Beat, Stage
from recamara.games import GAMES
from recamara.rules.engine.book import Words
from recamara_protocol.base import Extra
from recamara_protocol.commands import AnyCommand, Configure, PutCharacter
from recamara_protocol.sheets import SettingsChanges, Sheet


class Scene(msgspec.Struct, forbid_unknown_fields=True):
    """The GM's commands come before the player's, and `dice` are the faces that they will throw."""

    caption: Words
    dice: list[int] = []
    gm: list[AnyCommand] = []
    player: list[AnyCommand] = []


class Script(msgspec.Struct, forbid_unknown_fields=True):
    cast: list[Sheet]
    scenes: dict[str, Scene]
    extras: list[Extra] = []


_FILES = {game: files("recamara.games") / game / "demo.toml" for game in GAMES}
SCRIPTED = [game for game, file in _FILES.items() if file.is_file()]
"""The games that have a script."""


def read_script(game: str) -> Script:
    return msgspec.toml.decode(_FILES[game].read_bytes(), type=Script)


async def gunfight(stage: Stage) -> AsyncIterator[Beat]:
    script = read_script(stage.game)
    await stage.gm.send(Configure(settings=SettingsChanges(extras=script.extras)))
    for sheet in script.cast:
        await stage.gm.send(PutCharacter(character=sheet))
    await stage.clear()

    for name, scene in script.scenes.items():
        stage.dice.push(*scene.dice)
        for client, commands in ((stage.gm, scene.gm), (stage.player, scene.player)):
            for command in commands:
                await client.send(command)
        yield await stage.beat(name)
