"""Prints, as JSON, each game's answer to `rulebook`."""

import json

import msgspec

from recamara.games import GAMES
from recamara.table.rulebook import rulebook

print(json.dumps({name: msgspec.to_builtins(rulebook(game.book)) for name, game in GAMES.items()}))
