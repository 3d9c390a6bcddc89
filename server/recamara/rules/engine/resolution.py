"""One command's workings. The state it starts from is never touched, so a refusal has nothing to take back."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.dice import Dice
from recamara.rules.dice.formula import Formula
from recamara.rules.engine.book import Feature
from recamara.rules.engine.game import Game
from recamara.rules.model.character import Character, Weapon, unknown_character
from recamara.rules.model.prompts import AnyPrompt
from recamara.rules.model.rolls import Attempt, Verdict, free_modifier
from recamara.rules.model.state import COLLECTIONS, NO_PATCH, Patch, State
from recamara_protocol.base import Extra, Visibility
from recamara_protocol.errors import Code, Refusal, invalid
from recamara_protocol.events import AnyEvent, PromptDismissed, Prompted, Purpose, Rolled, Thrown

MAX_PROMPTS = 20
"""How many prompts one character may have set waiting."""

T = TypeVar("T")


class Kept(Protocol):
    """An object of one of the state's `COLLECTIONS`."""

    @property
    def id(self) -> str: ...


class Resolution:
    def __init__(
        self, state: State, game: Game, dice: Dice, *, by_gm: bool, force: bool, modifiers: Mapping[str, int]
    ) -> None:
        """`modifiers` replace the free modifier of some characters' rolls, when the GM repeats an entry."""
        self.before = state
        self.game = game
        self.dice = dice
        self.by_gm = by_gm
        self.force = force
        self._modifiers = modifiers
        self.passed_over: list[Code] = []
        self.events: list[AnyEvent] = []
        self.settings = state.settings
        self.clock = state.clock
        self.encounter = state.encounter
        self.scene = state.scene
        self._characters: dict[str, Character | None] = {}
        self._prompts: dict[str, AnyPrompt | None] = {}
        self._kept: dict[str, dict[str, Any]] = {}

    def patch(self) -> Patch:
        """All that differs from the state at the start."""
        before = self.before
        same = self.settings is before.settings and self.clock == before.clock and self.encounter is before.encounter
        if same and self.scene == before.scene and not (self._characters or self._prompts or self._kept):
            return NO_PATCH
        patch = replace(
            NO_PATCH,
            settings=UNSET if self.settings == before.settings else self.settings,
            clock=UNSET if self.clock == before.clock else self.clock,
            encounter=UNSET if self.encounter == before.encounter else self.encounter,
            characters=_differing(self._characters, before.characters),
            prompts=_differing(self._prompts, before.prompts),
            scene=UNSET if self.scene == before.scene else self.scene,
        )
        for name, changed in self._kept.items():
            patch = replace(patch, **{name: _differing(changed, getattr(before, name))})
        return patch

    def tell(self, event: AnyEvent) -> None:
        self.events.append(event)

    def refuse(self, code: Code, message: str, character: str | None = None, value: str | None = None) -> None:
        """Refuse the command, unless the GM forces it: then this returns, and the rules carry on."""
        if not self.force:
            raise Refusal(code, message, character=character, value=value, forceable=True)
        self.passed_over.append(code)

    def require_feature(self, feature: Feature, field: str) -> None:
        if feature not in self.game.book.features:
            raise self.not_in_this_game(field)

    def require_extra(self, extra: Extra, field: str) -> None:
        if extra not in self.settings.extras:
            raise invalid(field, "extra_off", f"the table does not play with the {extra!r} extra", extra)

    def not_in_this_game(self, field: str) -> Refusal:
        return invalid(field, "not_in_this_game", f"{self.game.book.title} has no such rule")

    # Characters

    def find(self, character_id: str) -> Character | None:
        return self._characters.get(character_id, self.before.characters.get(character_id))

    def character(self, character_id: str) -> Character:
        character = self._characters.get(character_id, self.before.characters.get(character_id))
        if character is None:
            raise unknown_character(character_id)
        return character

    def characters(self) -> list[Character]:
        return _current(self.before.characters, self._characters)

    def changed_characters(self) -> list[tuple[Character, Character]]:
        """Each as they were and as they are, leaving out the new and the deleted."""
        before = self.before.characters
        return [(before[key], now) for key, now in self._characters.items() if now and key in before]

    def touched_characters(self) -> list[tuple[Character, Character | None]]:
        """The same, with the deleted."""
        before = self.before.characters
        return [(before[key], now) for key, now in self._characters.items() if key in before]

    def save(self, character: Character) -> None:
        self._characters[character.id] = character

    def update(self, character_id: str, **fields: Any) -> None:
        self.save(replace(self.character(character_id), **fields))

    def update_wounds(self, character_id: str, **fields: Any) -> None:
        self.update(character_id, wounds=replace(self.character(character_id).wounds, **fields))

    def save_weapon(self, character_id: str, weapon: Weapon) -> None:
        held = self.character(character_id).weapons
        self.update(character_id, weapons=[weapon if other.id == weapon.id else other for other in held])

    def delete(self, character_id: str) -> None:
        self._characters[character_id] = None

    def can_act(self, character: Character) -> bool:
        return not character.wounds.unconscious and self.game.condition(character) not in ("down", "dead")

    def require_conscious(self, character: Character) -> None:
        if not self.can_act(character):
            self.refuse("incapacitated", f"{character.name} is in no state to act", character.id)

    # Prompts

    def prompts(self) -> list[AnyPrompt]:
        return _current(self.before.prompts, self._prompts)

    def new_prompt_id(self, character_id: str) -> str:
        """An id that a repeat brings back, so that the answer can be repeated too."""
        while (prompt_id := self.dice.random_id(f"prompt for {character_id}")) in self.before.prompts:
            pass
        return prompt_id

    def require_room_for_prompt(self, *characters: Character) -> None:
        waiting = Counter(prompt.opened_by for prompt in self.prompts())
        for character in characters:
            if waiting[character.id] >= MAX_PROMPTS:
                problem = f"{character.name} already has {MAX_PROMPTS} prompts waiting"
                raise Refusal("too_many", problem, character=character.id)

    def open(self, prompt: AnyPrompt, trait: str | None = None, text: str = "") -> None:
        self.save_prompt(prompt)
        self.tell(Prompted(prompt.character, prompt.id, prompt.kind, trait, text))

    def save_prompt(self, prompt: AnyPrompt) -> None:
        self._prompts[prompt.id] = prompt

    def close(self, prompt: AnyPrompt) -> None:
        self._prompts[prompt.id] = None

    def withdraw(self, prompt: AnyPrompt) -> None:
        self.close(prompt)
        self.tell(PromptDismissed(prompt.character, prompt.kind, withdrawn=True))

    # Clues, and the state's other collections

    def get(self, kind: type[T], object_id: str) -> T | None:
        name = COLLECTIONS[kind]
        found: T | None = self._kept.get(name, {}).get(object_id, getattr(self.before, name).get(object_id))
        return found

    def all(self, kind: type[T]) -> list[T]:
        name = COLLECTIONS[kind]
        return _current(getattr(self.before, name), self._kept.get(name, {}))

    def put(self, kept: Kept) -> None:
        self._kept.setdefault(COLLECTIONS[type(kept)], {})[kept.id] = kept

    def remove(self, kind: type[Kept], object_id: str) -> None:
        self._kept.setdefault(COLLECTIONS[kind], {})[object_id] = None

    # Dice

    def attempt(
        self,
        character: Character,
        trait: str,
        modifier: int = 0,
        untrained: str | None = None,
        physical: bool | None = None,
    ) -> Attempt:
        attempt = self.game.attempt(character, trait, self.settings, untrained, physical)
        return attempt.plus(*free_modifier(modifier)) if modifier else attempt

    def judge(self, attempt: Attempt, faces: list[int]) -> Verdict:
        """The verdict on faces as a person reads them, where a zero is the highest."""
        sides = self.game.book.sides
        return self.game.judge(attempt, [face or sides for face in faces], self.settings)

    def roll(
        self, attempt: Attempt, supplied: list[int] | None, purpose: Purpose, visibility: Visibility = "public"
    ) -> Verdict:
        book = self.game.book
        if attempt.character in self._modifiers and purpose != "luck":
            others = [modifier for modifier in attempt.modifiers if modifier.reason != "modifier"]
            attempt = replace(attempt, modifiers=others).plus(*free_modifier(self._modifiers[attempt.character]))
        faces = supplied or self.dice.throw(f"{purpose} by {attempt.character}", book.sides, book.dice)
        verdict = self.judge(attempt, faces)
        self.tell(
            Rolled(
                attempt.character,
                attempt.trait,
                purpose,
                verdict.faces,
                verdict.success,
                verdict.grade,
                supplied is not None,
                visibility,
                verdict.target,
                attempt.modifiers,
                attempt.untrained,
                verdict.total,
                attempt.hidden_targets,
            )
        )
        return verdict

    def roll_formula(
        self, formula: Formula, purpose: str, named: Mapping[str, int], supplied: list[int] | None = None
    ) -> tuple[int, list[Thrown]]:
        """`supplied` has a face for each of the formula's dice, where a zero is the highest."""
        thrown: list[Thrown] = []
        typed = iter(supplied) if supplied else None

        def throw(sides: int, count: int) -> list[int]:
            faces = [next(typed) or sides for _ in range(count)] if typed else self.dice.throw(purpose, sides, count)
            thrown.append(Thrown(sides, faces))
            return faces

        return formula.roll(throw, named), thrown


def _differing(changed: dict[str, T | None], before: Mapping[str, T]) -> dict[str, T | None]:
    return {key: value for key, value in changed.items() if value != before.get(key)} if changed else changed


def _current(before: Mapping[str, T], changed: Mapping[str, T | None]) -> list[T]:
    return [value for value in {**before, **changed}.values() if value is not None]
