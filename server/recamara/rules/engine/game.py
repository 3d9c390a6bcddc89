"""What the shared rules ask of a game, and what they assume where it says nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from recamara.rules.engine.book import Book
from recamara.rules.model.character import Character, Creation, Part, Weapon, unknown_trait
from recamara.rules.model.evenings import Convalescence
from recamara.rules.model.rolls import Attempt, Blow, Damage, Verdict
from recamara.rules.model.state import Encounter
from recamara_protocol.base import Condition, Cost, Location
from recamara_protocol.commands import SetWounds, Shoot
from recamara_protocol.creation import CreationOffer, RewardsView
from recamara_protocol.events import Modifier, Thrown
from recamara_protocol.queries import AtRisk, OddsResult
from recamara_protocol.sheets import Settings
from recamara_protocol.views import ActionsLeft, WoundsView

if TYPE_CHECKING:
    from recamara.rules.engine.resolution import Resolution


class Handlers(Struct, frozen=True):
    """The function that plays each type of command, and that which answers each type of prompt; and their odds."""

    commands: Mapping[type, Callable[["Resolution", Any], None]] = {}
    answers: Mapping[type, Callable[["Resolution", Any, Any], None]] = {}
    command_odds: Mapping[type, Callable[["Resolution", Any], OddsResult]] = {}
    answer_odds: Mapping[type, Callable[["Resolution", Any, Any], OddsResult]] = {}


class Game(ABC):
    """A game must say how its dice are read. Everything else has a default: one pool of hit points, free turns."""

    book: Book
    handlers = Handlers()
    """What this game adds to, or does otherwise than, the shared rules."""
    part: type[Part] | None = None
    """The struct of what it alone keeps about a character."""

    # Checks

    def attempt(
        self, character: Character, trait: str, settings: Settings, untrained: str | None, physical: bool | None
    ) -> Attempt:
        """Look a trait up on a sheet, with the modifiers that come from the character's own state."""
        for traits in (character.skills, character.attributes):
            if name := self.book.trait_names.find(trait, traits):
                return Attempt(character.id, name, traits[name])
        raise unknown_trait(character, trait)

    @abstractmethod
    def judge(self, attempt: Attempt, faces: list[int], settings: Settings) -> Verdict: ...

    def quality_dice(self, faces: list[int]) -> list[int] | None:
        """The two d10 of a roll that ammunition is read from. With None, a secret pair is thrown for it (A14)."""
        return None

    def skills_following(self, before: Character, after: Character, settings: Settings) -> dict[str, int]:
        """The new totals of the skills that move with the attributes which have changed."""
        return {}

    # Fights

    def initiative(self, character: Character) -> tuple[int, ...]:
        """The higher goes first."""
        return tuple(character.attributes.get(attribute, 0) for attribute in self.book.initiative)

    def shot_modifiers(self, resolution: "Resolution", weapon: Weapon, shot: Shoot) -> list[Modifier]:
        """The book's presets. A distance is only recorded."""
        if shot.presets and not self.book.presets:
            raise resolution.not_in_this_game("presets")
        if shot.burst:
            raise resolution.not_in_this_game("burst")
        return [Modifier(preset.id, preset.value) for preset in self.book.pick_presets(shot.presets)]

    def damage(self, resolution: "Resolution", attacker: Character, victim: str, blow: Blow) -> Damage:
        """The weapon's formula, and 1 for bare hands. A hit never heals."""
        formula = self.book.formula(blow.weapon.damage if blow.weapon else "1")
        amount, dice = resolution.roll_formula(formula, f"damage to {victim}", {}, blow.damage_roll)
        return Damage.of_formula(amount, dice).at_least(0)

    def adjust_unnoticed(self, resolution: "Resolution", character_id: str, amount: int, dice: list[Thrown]) -> None:
        """Move the true hit points, and leave the character's `hp` as they believe it to be."""
        raise resolution.not_in_this_game("unnoticed")

    # What is shown of a character

    def condition(self, character: Character) -> Condition:
        return "dead" if character.wounds.dead else "down" if character.hp <= 0 else "fine"

    def movement(self, character: Character) -> int | None:
        return character.movement

    def punch(self, character: Character) -> int | None:
        """What the character adds to a blow, in a game that has such a figure."""
        return None

    def wounds_view(self, character: Character, settings: Settings) -> WoundsView:
        """The whole truth, as the GM sees it."""
        return WoundsView(unconscious=character.wounds.unconscious)

    def aiming_at(self, character: Character) -> str | None:
        return None

    def actions_left(self, character: Character, encounter: Encounter | None) -> ActionsLeft | None:
        """None where nothing is budgeted."""
        return None

    def creation_offer(self, creation: Creation) -> CreationOffer | None:
        """None where there is nothing to choose from, as with a typed sheet."""
        return None

    def rewards_view(self, character: Character) -> RewardsView | None:
        """Asked only about a character who has some to spend."""
        return None

    def lives_at_risk(self, resolution: "Resolution", rest: Convalescence) -> list[AtRisk]:
        """Who would die, or might, by the end of it."""
        return []

    # Moments at which a game may have something to do

    def acted(self, resolution: "Resolution", character_id: str, costs: Sequence[Cost]) -> None:
        """The character takes these actions, all at once. A game with a budget may refuse them."""

    def attacking(self, resolution: "Resolution", attempt: Attempt) -> Attempt:
        """A shot, a bullet or a blow is about to be tried, its action already taken. Returns the roll that it takes."""
        return attempt

    def shot_fired(self, resolution: "Resolution", shot: Shoot, blow: Blow) -> list[str]:
        """Returns who is wounded now."""
        return [shot.target] if shot.target and blow.verdict.success else []

    def hp_changed(self, resolution: "Resolution", before: Character, supplied: list[int] | None) -> None:
        """The character who was `before` has other hit points. `supplied` is for any roll that this calls for."""

    def hit_taken(self, resolution: "Resolution", before: Character, blow: Blow, location: Location | None) -> None:
        """The same, when it was an attack that took them."""
        self.hp_changed(resolution, before, None)

    def died(self, resolution: "Resolution", character_id: str) -> None:
        """Drop whatever was still running for that character."""

    def wounds_corrected(self, resolution: "Resolution", before: Character, correction: SetWounds) -> None:
        """The GM has set by hand the wounds of one who is now alive, and was as in `before`."""

    def pass_time(self, resolution: "Resolution", until: int, resting: Sequence[str]) -> None:
        """Move the clock on to that later minute, or as far as a `ClockPrompt` that stops it.

        Those `resting` heal when it gets there.
        """
        resolution.clock = until

    def turn_ended(self, resolution: "Resolution", character_id: str, number: int) -> None:
        """`number` is the round's."""

    def round_ended(self, resolution: "Resolution", number: int) -> None:
        """It may be called again for the same round, if the GM steps back into it."""

    def encounter_ended(self, resolution: "Resolution") -> None:
        """The round that was under way has no end of its own."""

    def deleted(self, resolution: "Resolution", character_id: str) -> None:
        """Leave nothing of the game's own pointing at that character."""

    def settle(self, resolution: "Resolution") -> None:
        """A command has been played: carry on with whatever was waiting for a prompt that is now closed."""
