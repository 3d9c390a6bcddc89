"""The questions that only Hardboiled asks."""

from collections.abc import Container, Iterable

from recamara.rules.model.prompts import AnyPrompt, Asked, ClockPrompt, Prompt, RollPrompt
from recamara.rules.model.rolls import Attempt, Blow
from recamara_protocol.base import Peril
from recamara_protocol.views import PromptView


class GroupPrompt(Prompt, frozen=True, tag="group"):
    """`bonus` is what the helpers have added so far."""

    kind = "group"
    options = ["finish"]
    gm_decides = True
    attempt: Attempt
    sealed: list[int] | None
    bonus: int

    def is_moot(self, fell: Container[str], died: Container[str]) -> bool:
        return self.character in fell

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        helpers = [other.character for other in waiting if isinstance(other, HelpPrompt) and other.group == self.id]
        return self._view(trait=self.attempt.trait, candidates=sorted(helpers))


class LeadPrompt(RollPrompt, frozen=True, tag="lead", kw_only=True):
    """The deciding roll, once the helpers of the prompt `group` have added their `bonus`."""

    group: str | None
    bonus: int

    def is_moot(self, fell: Container[str], died: Container[str]) -> bool:
        return self.character in fell

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(trait=self.asked.trait, modifier=self.asked.modifier + self.bonus, follows=self.group)


class HelpPrompt(Prompt, frozen=True, tag="help"):
    kind = "help"
    options = ["roll", "decline"]
    asked: Asked
    group: str
    leader: str

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(source=self.leader, **self.asked.shown)


class VictimsPrompt(Prompt, frozen=True):
    options = ["hit", "none"]
    gm_decides = True
    blow: Blow
    candidates: list[str]

    def is_moot(self, fell: Container[str], died: Container[str]) -> bool:
        """The shot has been fired, whatever becomes of the shooter."""
        return False

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        weapon = self.blow.weapon
        return self._view(weapon_name=weapon.name if weapon else None, candidates=self.candidates)


class StrayPrompt(VictimsPrompt, frozen=True, tag="stray"):
    kind = "stray"


class SpreadPrompt(VictimsPrompt, frozen=True, tag="spread"):
    kind = "spread"


class LuckPrompt(Prompt, frozen=True, tag="luck"):
    """Should it fail, first aid is in time until `last_round` ends or, without one, until the clock moves (H28)."""

    kind = "luck"
    options = ["roll"]
    last_round: int | None
    overdue: bool = False

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(trait="luck")


class FatePrompt(ClockPrompt, frozen=True):
    """A life in the GM's hands. The clock always waits for the answer."""

    gm_decides = True
    when_cancelled = "spared"
    peril: Peril

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(peril=self.peril)


class DeadlinePrompt(FatePrompt, frozen=True, tag="deadline"):
    kind = "deadline"
    options = ["roll", "treated", "spared"]


class DeathPrompt(FatePrompt, frozen=True, tag="death"):
    kind = "death"
    options = ["dies", "treated", "spared"]
