"""Questions that wait for an answer. Each holds all that is needed to carry on, so it outlasts a restart."""

from collections.abc import Container, Iterable
from typing import Any, ClassVar

from recamara.rules.model.character import Stored, Weapon
from recamara.rules.model.rolls import Attempt
from recamara_protocol.base import Manoeuvre, PromptKind, Visibility
from recamara_protocol.errors import Refusal
from recamara_protocol.views import PromptView


class AnyPrompt:
    """A prompt of any game. It is not a struct, so the decoder asks the games for the struct of each stored one."""

    __slots__ = ()

    kind: ClassVar[PromptKind]
    options: ClassVar[list[str]]
    gm_decides: ClassVar[bool] = False
    when_cancelled: ClassVar[str | None] = None
    """The answer that a cancellation amounts to, where the question cannot just be dropped."""

    id: str
    character: str

    @property
    def opened_by(self) -> str:
        return self.character

    def is_moot(self, fell: Container[str], died: Container[str]) -> bool:
        """Whether it is pointless now that some `died`, and some `fell`: those can act no more, dead or not."""
        return self.character in died

    def view(self, waiting: Iterable["AnyPrompt"]) -> PromptView:
        """All that there is to show of it, with nothing hidden yet. `waiting` is every open prompt."""
        return self._view()

    def _view(self, **details: Any) -> PromptView:
        return PromptView(self.id, self.kind, self.character, self.options, **details)


class Prompt(Stored, AnyPrompt, frozen=True, tag_field="type"):
    """What each kind of prompt derives from. Its tag must be one that no other game uses."""

    id: str
    character: str


class Resting(Stored, frozen=True):
    """What is left of a rest: a day that ends at the minute `day_ends`, and others after it, `days` in all."""

    characters: list[str]
    healing: str
    day_ends: int
    days: int


class ClockPrompt(Prompt, frozen=True, kw_only=True):
    """With an `until` it stops the clock, which runs on to that minute, through any `resting`, once no prompt does."""

    until: int | None = None
    resting: Resting | None = None


class Challenge(Prompt, frozen=True):
    """Somebody's `attempt` against the character. Its `sealed` faces are shown to nobody until the answer."""

    attempt: Attempt
    sealed: list[int] | None

    @property
    def opened_by(self) -> str:
        return self.attempt.character

    def is_moot(self, fell: Container[str], died: Container[str]) -> bool:
        return self.character in died or self.opened_by in fell


class DefencePrompt(Challenge, frozen=True, tag="defence"):
    kind = "defence"
    options = ["dodge", "parry", "none"]
    weapon: Weapon | None = None
    manoeuvre: Manoeuvre | None = None
    damage_roll: list[int] | None = None

    @property
    def weapon_name(self) -> str | None:
        return self.weapon.name if self.weapon else None

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(source=self.opened_by, weapon_name=self.weapon_name, manoeuvre=self.manoeuvre)


class Asked(Stored, frozen=True):
    """A roll that is asked for. Its number is read from the sheet when the dice are thrown."""

    trait: str
    modifier: int = 0
    untrained: str | None = None
    visibility: Visibility = "public"

    @property
    def shown(self) -> dict[str, Any]:
        """What a prompt's view says of it."""
        return {"trait": self.trait, "modifier": self.modifier, "visibility": self.visibility}


class OpposePrompt(Challenge, frozen=True, tag="oppose"):
    kind = "oppose"
    options = ["roll"]
    asked: Asked

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(source=self.opened_by, **self.asked.shown)


class RollPrompt(Prompt, frozen=True, tag="roll"):
    """A success finds `clue`. With `searching`, the roll decides the search in `text`."""

    kind = "roll"
    options = ["roll"]
    asked: Asked
    text: str = ""
    searching: bool = False
    clue: str | None = None

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(text=self.text, **self.asked.shown)


class SearchPrompt(Prompt, frozen=True, tag="search"):
    kind = "search"
    options = ["give", "check", "nothing"]
    gm_decides = True
    text: str

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(text=self.text)


SHARED_PROMPTS: list[type[Prompt]] = [DefencePrompt, OpposePrompt, RollPrompt, SearchPrompt]


def unknown_prompt() -> Refusal:
    return Refusal("unknown_prompt", "that prompt has been answered or cancelled")
