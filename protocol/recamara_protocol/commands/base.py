"""What every command has."""

from typing import Annotated, ClassVar

from msgspec import Meta

from recamara_protocol.base import CharacterId, Input, Name, snake_case

Presets = Annotated[list[Name], Meta(max_length=10)]
Few = Annotated[list[CharacterId], Meta(max_length=20)]


class Request(Input, frozen=True, kw_only=True, tag_field="type", tag=snake_case):
    """A frame that gets an answer. `id` is required, except in a command nested in `odds`."""

    for_players: ClassVar[bool] = False
    id: Annotated[str, Meta(max_length=128)] = ""


class Command(Request, frozen=True, kw_only=True):
    """`force` is the GM passing over a refusal by the rules. `confirm` asks after an `id` without acting."""

    force: bool = False
    confirm: bool = False


class OwnerCommand(Command, frozen=True):
    """A command that the owners of `character` may give, as well as the GM."""

    for_players = True
    character: CharacterId
