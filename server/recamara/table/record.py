"""What the journal keeps of an entry."""

from typing import Literal

from msgspec import Struct

from recamara.rules.dice import Tape
from recamara.rules.model.state import Patch
from recamara.table.audience import Views
from recamara.table.stories import Story
from recamara_protocol.commands import AnyCommand
from recamara_protocol.errors import Refusal

Status = Literal["live", "undone", "repeated", "final"]
"""An entry is `live` until it is `undone`, and can then be `repeated` once. Undo passes over one that is `final`:
a note's, or its own."""


class Record(Struct, frozen=True, omit_defaults=True):
    """Enough to tell an entry again, to undo it and to repeat it. `modifiers` are those that a repeat gave it."""

    command: AnyCommand
    stories: Views[Story]
    before: Patch
    tape: Tape = {}
    by_gm: bool = False
    modifiers: dict[str, int] = {}


class Past(Struct, frozen=True):
    seq: int
    status: Status
    record: Record


def nothing_to_undo() -> Refusal:
    return Refusal("nothing_to_undo", "there is nothing to undo")
