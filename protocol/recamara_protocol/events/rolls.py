"""Rolls and prompts."""

from typing import Literal

from recamara_protocol.base import Grade, PromptKind, Visibility, Who
from recamara_protocol.events.base import Event, Modifier, Purpose


class Rolled(Event, frozen=True):
    """`target`, `modifiers`, `untrained` and `total` are kept from players if no one owns the character.

    They are also kept from whoever cannot see one of a shot's `hidden_targets`, whose situation they hold.
    """

    topic = "rolls"
    character: Who
    trait: str
    purpose: Purpose
    faces: list[int]
    success: bool
    grade: Grade
    supplied: bool
    visibility: Visibility = "public"
    target: int | None = None
    modifiers: list[Modifier] | None = None
    untrained: str | None = None
    total: int | None = None
    hidden_targets: list[Who] = []


class Opposed(Event, frozen=True):
    """The result of an opposed check. There may be no `winner`."""

    topic = "rolls"
    character: Who
    target: Who
    winner: Who | None
    visibility: Visibility = "public"


class Prompted(Event, frozen=True):
    """A prompt has opened. It is waiting for as long as the state holds it. `text` is why a roll was asked for."""

    topic = "rolls"
    character: Who
    prompt: str
    kind: PromptKind
    trait: str | None = None
    text: str = ""


class PromptDismissed(Event, frozen=True):
    """A prompt was cancelled, declined, answered with nobody, or `withdrawn` because its cause is gone."""

    topic = "rolls"
    character: Who
    kind: PromptKind
    withdrawn: bool = False


class PassedOver(Event, frozen=True):
    """For the GM: why someone was left out of a roll for several."""

    topic = "rolls"
    character: Who
    reason: Literal["holds_clue", "already_asked", "incapacitated", "unknown_trait"]


RollEvent = Rolled | Opposed | Prompted | PromptDismissed | PassedOver
