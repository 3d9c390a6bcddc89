"""The whole truth about a table. It is stored as it stands here, so a new field needs a default."""

from collections.abc import Mapping
from itertools import compress
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from recamara.rules.model.board import Board, Card, String
from recamara.rules.model.casebook import Case, Clue, CluePage, Note, Person, Place
from recamara.rules.model.character import Character, Creation, Stocked
from recamara.rules.model.contests import Contest
from recamara.rules.model.evenings import Evening
from recamara.rules.model.prompts import AnyPrompt
from recamara_protocol.base import GameName
from recamara_protocol.sheets import Settings

T = TypeVar("T")
Parts = TypeVar("Parts", "State", "Patch")


class Encounter(Struct, frozen=True, omit_defaults=True):
    """`current` is None while nobody can act."""

    round: int
    order: list[str]
    current: str | None
    surprised: list[str] = []
    finished: list[str] = []
    """Those who have had their turn in this round, the latest last. It includes any who have left since."""
    still_to_act: list[str] = []
    """Those whose turn is yet to come in this round, in order."""


class Patch(Struct, frozen=True, omit_defaults=True):
    """Parts of a state. In the collections, None stands for an object that does not exist."""

    settings: Settings | UnsetType = UNSET
    clock: int | UnsetType = UNSET
    encounter: Encounter | UnsetType | None = UNSET
    characters: dict[str, Character | None] = {}
    prompts: dict[str, AnyPrompt | None] = {}
    clues: dict[str, Clue | None] = {}
    cases: dict[str, Case | None] = {}
    places: dict[str, Place | None] = {}
    clue_pages: dict[str, CluePage | None] = {}
    armoury: dict[str, Stocked | None] = {}
    creations: dict[str, Creation | None] = {}
    evenings: dict[str, Evening | None] = {}
    notes: dict[str, Note | None] = {}
    people: dict[str, Person | None] = {}
    boards: dict[str, Board | None] = {}
    pins: dict[str, Card | None] = {}
    strings: dict[str, String | None] = {}
    contests: dict[str, Contest | None] = {}
    scene: str | UnsetType | None = UNSET


NO_PATCH = Patch()
"""A command's patches are copies of this one, which share its empty collections instead of making their own."""

COLLECTIONS: dict[type, str] = {
    Clue: "clues",
    Evening: "evenings",
    Creation: "creations",
    Stocked: "armoury",
    Case: "cases",
    Place: "places",
    CluePage: "clue_pages",
    Note: "notes",
    Person: "people",
    Board: "boards",
    Card: "pins",
    String: "strings",
    Contest: "contests",
}
"""Where a state and a patch keep each kind of object, besides characters and prompts. Each object has an `id`."""

OUTSIDE_UNDO = ("notes", "boards", "pins", "strings")
"""What the players write for themselves. No entry that can be undone writes it, and views hide its orphans."""

_BY_ID = ("characters", "prompts", *COLLECTIONS.values())
_collections = attrgetter(*_BY_ID)


def filled_collections(source: "State | Patch") -> dict[str, dict[str, Any]]:
    """By name, each collection that holds anything, be it characters, prompts or one of `COLLECTIONS`."""
    return {name: getattr(source, name) for name in compress(_BY_ID, _collections(source))}


class State(Struct, frozen=True):
    game: GameName
    settings: Settings = Settings()
    clock: int = 0
    encounter: Encounter | None = None
    characters: dict[str, Character] = {}
    prompts: dict[str, AnyPrompt] = {}
    clues: dict[str, Clue] = {}
    cases: dict[str, Case] = {}
    places: dict[str, Place] = {}
    clue_pages: dict[str, CluePage] = {}
    armoury: dict[str, Stocked] = {}
    creations: dict[str, Creation] = {}
    evenings: dict[str, Evening] = {}
    notes: dict[str, Note] = {}
    people: dict[str, Person] = {}
    boards: dict[str, Board] = {}
    pins: dict[str, Card] = {}
    strings: dict[str, String] = {}
    contests: dict[str, Contest] = {}
    scene: str | None = None
    """The place where the party is."""

    def patched(self, patch: Patch) -> "State":
        if patch == NO_PATCH:
            return self
        return replace(
            self,
            settings=self.settings if patch.settings is UNSET else patch.settings,
            clock=self.clock if patch.clock is UNSET else patch.clock,
            encounter=self.encounter if patch.encounter is UNSET else patch.encounter,
            scene=self.scene if patch.scene is UNSET else patch.scene,
            **{name: _merged(getattr(self, name), objects) for name, objects in filled_collections(patch).items()},
        )

    def parts(self, patch: Patch) -> Patch:
        """This state's own version of whatever `patch` names: the way back from it."""
        if patch == NO_PATCH:
            return patch
        named = filled_collections(patch)
        return replace(
            NO_PATCH,
            settings=UNSET if patch.settings is UNSET else self.settings,
            clock=UNSET if patch.clock is UNSET else self.clock,
            encounter=UNSET if patch.encounter is UNSET else self.encounter,
            scene=UNSET if patch.scene is UNSET else self.scene,
            **{name: {key: getattr(self, name).get(key) for key in keys} for name, keys in named.items()},
        )


def within_undo(source: Parts) -> Parts:
    return replace(source, **{name: {} for name in OUTSIDE_UNDO})


def _merged(objects: dict[str, T], changed: Mapping[str, T | None]) -> dict[str, T]:
    merged = objects.copy()
    for key, value in changed.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = value
    return merged


def fields_given(changes: Struct) -> dict[str, Any]:
    return {field: value for field, value in asdict(changes).items() if value is not UNSET}
