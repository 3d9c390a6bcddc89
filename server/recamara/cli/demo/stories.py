"""The demo's data: the game of its long script, and its phrases in each language."""

from importlib.resources import files
from typing import Any

import msgspec


class Stories(msgspec.Struct):
    evening: str
    """The game that the long script is written for."""


STORIES = msgspec.toml.decode(files(__package__).joinpath("stories.toml").read_bytes(), type=Stories)


def load_phrases(language: str) -> dict[str, Any]:
    return msgspec.toml.decode(files(__package__).joinpath(f"{language}.toml").read_bytes(), type=dict[str, Any])
