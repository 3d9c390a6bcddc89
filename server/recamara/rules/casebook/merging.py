"""Applying only what an author changed to a text of a case, a place or a clue that others may have changed since."""

from msgspec import UNSET

from recamara.rules.model.casebook import Prose
from recamara.rules.text.merging import merge_within
from recamara_protocol.base import snake_case
from recamara_protocol.commands import WriteCase, WriteClue, WritePlace
from recamara_protocol.schema.limits import field_limits


def merged_markdown(command: WriteCase | WritePlace | WriteClue, field: str, current: Prose) -> str:
    """What the command's `field` makes of `current`. A text that its `base` lacks is replaced whole."""
    new: str = getattr(command, field)
    base = getattr(command.base, field, UNSET)
    if base is UNSET:
        return new
    most = field_limits()[f"{snake_case(type(command).__name__)}.{field}"].max_length
    return merge_within(most, field, str(base), current.markdown, new)
