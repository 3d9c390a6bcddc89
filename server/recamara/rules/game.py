"""What the shared rules need from a game. The packages `hardboiled` and `sombra` each are one."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from recamara.rules.character import Character, Weapon
from recamara.rules.rolls import Attempt, Blow, Damage, Verdict
from recamara_protocol.base import Band, Condition, Cost
from recamara_protocol.commands import Shoot
from recamara_protocol.events import Modifier
from recamara_protocol.queries import OddsResult, Preset
from recamara_protocol.sheets import Settings

if TYPE_CHECKING:
    from recamara.rules.draft import Draft


class Book(Struct, frozen=True):
    """A game's facts and lists. With `open_attributes` a sheet may have others than those listed."""

    title: str
    dice: int
    sides: int
    dodge: str
    attributes: list[str]
    difficulties: list[int]
    open_attributes: bool = False
    formula_names: frozenset[str] = frozenset()
    features: list[str] = []
    skills: list[str] = []
    talents: list[str] = []
    actions: dict[str, Cost] = {}
    bands: dict[Band, int] = {}
    presets: list[Preset] = []


class Handlers(Struct, frozen=True):
    """Functions of a draft and a command, by the command's type; for an answer, also of the prompt, by its type."""

    commands: Mapping[type, Callable[["Draft", Any], None]] = {}
    answers: Mapping[type, Callable[["Draft", Any, Any], None]] = {}
    command_odds: Mapping[type, Callable[["Draft", Any], OddsResult]] = {}
    answer_odds: Mapping[type, Callable[["Draft", Any, Any], OddsResult]] = {}


class Game(Protocol):
    BOOK: Book
    HANDLERS: Handlers
    """What this game adds to, or does otherwise than, the shared rules."""

    def attempt(
        self, character: Character, trait: str, settings: Settings, untrained: str | None, physical: bool | None
    ) -> Attempt:
        """Look a trait up on a sheet, with the modifiers that come from the character's own state."""

    def judge(self, attempt: Attempt, faces: list[int], settings: Settings) -> Verdict: ...

    def quality_dice(self, faces: list[int]) -> list[int]:
        """The two d10 that ammunition is read from."""

    def shot_modifiers(self, draft: "Draft", weapon: Weapon, shot: Shoot) -> list[Modifier]: ...

    def damage(self, draft: "Draft", attacker: Character, victim: str, blow: Blow) -> Damage: ...

    def initiative(self, character: Character) -> tuple[int, int]:
        """The higher goes first."""

    def condition(self, character: Character) -> Condition: ...

    def movement(self, character: Character) -> int | None: ...

    def hp_changed(self, draft: "Draft", before: Character, luck_roll: list[int] | None) -> None:
        """Follow up a change to the hit points, or their maximum, of the character who was `before`."""

    def round_ended(self, draft: "Draft", number: int | None) -> None:
        """`number` is None when the whole encounter ends."""

    def settle(self, draft: "Draft") -> None:
        """After every command: carry on with whatever was waiting for a prompt that is now closed."""
