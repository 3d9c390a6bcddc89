"""Who is looking, and what that entitles them to know of a character."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from recamara.rules.model.casebook import Clue
from recamara.rules.model.character import Character
from recamara.rules.model.state import Patch, State
from recamara_protocol.base import Role
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import Settings

T = TypeVar("T")
Cast = Mapping[str, Character]


class Viewer(Struct, frozen=True, cache_hash=True):
    role: Role
    user: str | None = None

    def owns(self, character: Character) -> bool:
        """The GM may do, and know, whatever an owner may."""
        return self.role == "gm" or (self.role == "player" and self.user in character.owners)

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.owns(character)

    def holds(self, state: State, clue: Clue) -> bool:
        """A player has the clues that their characters found, and those shared. Of the rest, not even a count."""
        return self.role == "gm" or clue.shared or any(self.owns(state.characters[each]) for each in clue.found_by)

    def name_of(self, character: Character) -> str:
        """The character's name as this viewer knows it."""
        return character.name if self.owns(character) else character.public_name

    def sees_ammo(self, character: Character, settings: Settings) -> bool:
        """What the character knows of their guns."""
        return self.owns(character) or self.sees_counter(character, settings)

    def sees_counter(self, character: Character, settings: Settings) -> bool:
        """The truth about them (A11). The guns of a character with no owner are always the GM's secret."""
        if self.role == "gm":
            return True
        if settings.ammo_visibility == "table":
            return bool(character.owners) and self.sees(character)
        return settings.ammo_visibility == "owner" and self.owns(character)


GM = Viewer("gm")
PUBLIC = Viewer("observer")
"""Sees just what a player with no character sees."""


def changes_sight(before: State, patch: Patch) -> bool:
    """Whether the patch hides, reveals or hands over a character."""
    for key, new in patch.characters.items():
        old = before.characters.get(key)
        if old and new and (old.hidden != new.hidden or old.owners != new.owners):
            return True
    return False


class Reader(Struct, frozen=True):
    """A viewer who is being told of one entry. `unseen` are the characters in it that they may not know of.

    If the entry changes who sees or owns a character, `earlier` is the same viewer as things stood before it.
    """

    viewer: Viewer
    cast: Cast
    settings: Settings
    unseen: Collection[str]
    met: Collection[str]
    earlier: "Reader | None" = None


class Views(Struct, Generic[T], frozen=True, omit_defaults=True):
    """Each distinct view of something, once. `private` has only the users who get more than the public."""

    gm: T
    public: T
    private: dict[str, T] = {}

    def of(self, viewer: Viewer) -> T:
        if viewer.role == "gm":
            return self.gm
        if viewer.role == "player" and viewer.user in self.private:
            return self.private[viewer.user]
        return self.public


def as_known_to(viewer: Viewer, state: State) -> State:
    """The state with every character under the name that the viewer knows: the same object, if that changes none."""
    masked = [each for each in state.characters.values() if each.alias and not viewer.owns(each)]
    return state.patched(Patch(characters={each.id: replace(each, name=each.public_name) for each in masked}))


def worded_for(viewer: Viewer, state: State, refusal: Refusal, attempt: Callable[[State], object]) -> Refusal:
    """The refusal of the same attempt at a table where the names that the viewer does not know are nowhere."""
    known = as_known_to(viewer, state)
    if known is state:
        return refusal
    try:
        attempt(known)
    except Refusal as reworded:
        return reworded
    return Refusal(refusal.code, "that cannot be done", field=refusal.field, cause=refusal.cause)
