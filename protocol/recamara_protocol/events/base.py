"""What every event has, and the parts that several share."""

from typing import ClassVar, Literal

from recamara_protocol.base import Output, Topic, snake_case

Purpose = Literal["check", "opposed", "help", "group", "shot", "strike", "defence", "aid", "luck", "search", "resist"]


class Event(Output, frozen=True, kw_only=True, tag_field="type", tag=snake_case):
    """`seen_by` is set on an event that the table at large does not get; `forced`, when the GM forced it.

    A kind of event that is `preparation` is no part of the story, and a log shows it only when asked.
    """

    topic: ClassVar[Topic] = "table"
    preparation: ClassVar[bool] = False
    seen_by: Literal["gm", "owners"] | None = None
    forced: bool = False


class Modifier(Output, frozen=True):
    """`reason` is `modifier` (the free one), `wounded`, `aim`, `helpers`, `range_BAND`, `burst_KIND` or a preset.

    In a sum of damage it is `weapon`, `critical`, `punch`, `burst_KIND` or `minimum`.
    """

    reason: str
    value: int


class Thrown(Output, frozen=True):
    """Dice of one size, such as those of a damage formula."""

    sides: int
    faces: list[int]
