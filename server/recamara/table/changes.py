"""What an entry changes in each view, found by comparing the view before with the view after.

So a change that a viewer cannot see is no change to them, and cannot give itself away by arriving.
"""

from collections.abc import Callable, Collection, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from recamara.rules.model.prompts import SearchPrompt
from recamara.rules.model.state import Patch, State
from recamara.table.affected import affected, stays_with_its_characters
from recamara.table.audience import GM, PUBLIC, Viewer, changes_sight
from recamara.table.casebook_views import scene_view
from recamara.table.put_away import at_hand
from recamara.table.shortlist import Shortlist
from recamara.table.views import (
    COLLECTION_VIEWS,
    OBJECT_VIEWS,
    character_view,
    encounter_view,
    in_play_view,
    prompt_view,
)
from recamara_protocol.views import ArchiveView, Changes, CharacterView

T = TypeVar("T")

_NO_CHANGES = Changes()
_never_put_away = attrgetter(*COLLECTION_VIEWS)
_OF_ANY_PLAYER = {"clues", "notes"}
"""A change in these may be one player's alone, whichever characters it touches."""


class Difference(Struct, frozen=True):
    """What has changed in a viewer's state and in their archive, if anything."""

    state: Changes | None = None
    archive: ArchiveView | None = None


_SAME = Difference()

_Objects = tuple[dict[str, dict[str, Any]], dict[str, dict[str, Any]]]
"""The objects that have changed, by collection: those in play, and those put away. One that has moved is None where
it was."""


def _moves_leads(before: State, patch: Patch) -> bool:
    both = ((before.characters.get(key), new) for key, new in patch.characters.items())
    renamed = any(old and new and (old.name, old.alias) != (new.name, new.alias) for old, new in both)
    return bool(patch.clues or patch.places or patch.cases or patch.scene is not UNSET or renamed)


def changes_of(shortlist: Shortlist, after: State, patch: Patch) -> "EntryChanges | CharacterChanges":
    if patch.characters and stays_with_its_characters(shortlist.state, after, patch):
        return CharacterChanges(shortlist, after, patch)
    return EntryChanges(shortlist, after, patch)


class CharacterChanges:
    """As `EntryChanges`, for most of a fight's entries, in which only some characters' own views can differ."""

    empty = False

    def __init__(self, shortlist: Shortlist, after: State, patch: Patch) -> None:
        self._last, self._characters = shortlist, patch.characters
        self.shortlist = Shortlist(after, shortlist.ids, shortlist.shown | {key: {} for key in patch.characters})
        self._owners = {user for key in patch.characters for user in after.characters[key].owners}
        self.gm, self.public = self._compare(GM), self._compare(PUBLIC)

    def of(self, viewer: Viewer) -> Difference:
        if viewer.role == "player" and viewer.user in self._owners:
            own = self._compare(viewer)
            return self.public if own == self.public else own
        return self.gm if viewer.role == "gm" else self.public

    def _compare(self, viewer: Viewer) -> Difference:
        changed = {}
        for key in self._characters:
            # Of any other character, a player sees what the public does.
            who = viewer if viewer.owns(self.shortlist.state.characters[key]) else PUBLIC
            if (new := _shown(self.shortlist, who, key)) != _shown(self._last, who, key):
                changed[key] = new
        return Difference(replace(_NO_CHANGES, characters=changed)) if changed else _SAME


def _shown(shortlist: Shortlist, viewer: Viewer, key: str) -> CharacterView | None:
    views = shortlist.shown.get(key, {})
    if viewer not in views:
        views[viewer] = character_view(shortlist.state, viewer, key)
    return views[viewer]


class EntryChanges:
    """Each viewer's difference, and the `shortlist` afterwards.

    Only the parts that the patch can have affected are compared, and a player's only when they are asked for.
    So a command costs no more for the objects that it leaves alone, or for owners who are not connected.
    """

    def __init__(self, shortlist: Shortlist, after: State, patch: Patch) -> None:
        before, self.shortlist = shortlist.state, shortlist
        self._before, self._after = before, after
        self.gm = self.public = _SAME
        self.empty = after is before
        if self.empty:
            return
        # A change of settings, or of who sees a character, can show in any part of a view.
        everything = patch.settings is not UNSET or changes_sight(before, patch)
        self._encounter = everything or patch.encounter is not UNSET
        self._collections = everything or any(_never_put_away(patch))
        self._affected = affected(shortlist, after, patch, everyone=everything)
        self.shortlist = shortlist.following(after, self._affected)
        self._characters = self._affected.get("characters", ())
        self._prompts = self._affected_prompts(patch, everything) if before.prompts or after.prompts else {}
        self._owned = self._by_owner()
        self._for_all = self._encounter or self._collections or not _OF_ANY_PLAYER.isdisjoint(self._affected)
        self._public_objects = self._objects(PUBLIC, self._affected)
        self.gm = self._compare(GM, self._objects(GM, self._affected), self._prompts)
        self.public = self._compare(PUBLIC, self._public_objects, ())

    def of(self, viewer: Viewer) -> Difference:
        """For a viewer who learns no more than the public, this is `public` itself."""
        if viewer.role == "gm":
            return self.gm
        if viewer.role != "player" or self.empty:
            return self.public
        owned = self._owned.get(viewer.user, ())
        if not (owned or self._for_all):
            return self.public
        # Of any other character, a player sees what the public does.
        contests = *self._before.contests.values(), *self._after.contests.values()
        sides = [side for each in contests for side in each.sides]
        theirs = [key for key in (*owned, *sides) if key in self._characters]
        objects = self._objects(viewer, self._affected | {"characters": theirs})
        for own, public in zip(objects, self._public_objects, strict=True):
            for key, view in public.get("characters", {}).items():
                if key not in theirs:
                    own.setdefault("characters", {})[key] = view
        found = self._compare(viewer, objects, owned)
        return self.public if found == self.public else found

    def _affected_prompts(self, patch: Patch, everything: bool) -> dict[str, list[str]]:
        """Their ids, by the character that each is about."""
        before, after = self._before, self._after
        affected: dict[str, list[str]] = {}
        for key, patched in patch.prompts.items():
            affected.setdefault((patched or before.prompts[key]).character, []).append(key)
        for key, prompt in after.prompts.items():
            if key in patch.prompts:
                continue
            if isinstance(prompt, SearchPrompt):
                # Its leads are expensive to work out, and follow only the casebook and the searcher's talents.
                old, new = before.characters[prompt.character], after.characters[prompt.character]
                follows = _moves_leads(before, patch) or old.talents != new.talents or old.owners != new.owners
            else:
                # A group's prompt lists the helpers whose own prompts are still open.
                follows = everything or (prompt.kind == "group" and bool(patch.prompts))
            if follows:
                affected.setdefault(prompt.character, []).append(key)
        return affected

    def _by_owner(self) -> dict[str | None, list[str]]:
        """The characters to compare, and those with a prompt to compare, by each user who owned or owns them."""
        by_owner: dict[str | None, list[str]] = {}
        for key in dict.fromkeys([*self._characters, *self._prompts]):
            old, new = self._before.characters.get(key), self._after.characters.get(key)
            for owner in {*(old.owners if old else ()), *(new.owners if new else ())}:
                by_owner.setdefault(owner, []).append(key)
        return by_owner

    def _compare(self, viewer: Viewer, objects: _Objects, prompted: Iterable[str]) -> Difference:
        before, after = self._before, self._after
        prompts = [key for character in prompted for key in self._prompts.get(character, ())] if self._prompts else ()
        parts: dict[str, Any] = dict(objects[0])
        if "clues" in parts:
            parts["clues"] = in_play_view(self.shortlist, viewer, "clues")
        if self._collections:
            parts |= {name: self._by_id(view, viewer) for name, view in COLLECTION_VIEWS.items()}
        found = Changes(
            UNSET if after.settings == before.settings else after.settings,
            UNSET if after.clock == before.clock else after.clock,
            prompts=self._differing(prompt_view, viewer, prompts) if prompts else {},
            encounter=self._whole(encounter_view, viewer) if self._encounter else UNSET,
            scene=UNSET if after.scene == before.scene else scene_view(after, viewer),
            **parts,
        )
        return Difference(None if found == _NO_CHANGES else found, ArchiveView(**objects[1]) if objects[1] else None)

    def _objects(self, viewer: Viewer, ids: dict[str, Collection[str]]) -> _Objects:
        before, after = self._before, self._after
        in_play: dict[str, dict[str, Any]] = {}
        put_away: dict[str, dict[str, Any]] = {}
        for name, keys in ids.items():
            view = OBJECT_VIEWS[name]
            was, now = set(at_hand(before, viewer, name, keys)), set(at_hand(after, viewer, name, keys))
            for key in keys:
                old, new = view(before, viewer, key), view(after, viewer, key)
                source, target = in_play if key in was else put_away, in_play if key in now else put_away
                if old and (source is not target or not new):
                    source.setdefault(name, {})[key] = None
                if new and (source is not target or new != old):
                    target.setdefault(name, {})[key] = new
        return in_play, put_away

    def _differing(self, view: Callable[[State, Viewer, str], T], viewer: Viewer, keys: Iterable[str]) -> dict[str, T]:
        """The view after, of each of these whose view before was another."""
        changed = {}
        for key in keys:
            after = view(self._after, viewer, key)
            if after != view(self._before, viewer, key):
                changed[key] = after
        return changed

    def _by_id(self, view: Callable[[State, Viewer], dict[str, Any]], viewer: Viewer) -> dict[str, Any]:
        old, new = view(self._before, viewer), view(self._after, viewer)
        return {key: new.get(key) for key in old | new if new.get(key) != old.get(key)}

    def _whole(self, view: Callable[[State, Viewer], T], viewer: Viewer) -> T | UnsetType:
        new = view(self._after, viewer)
        return UNSET if new == view(self._before, viewer) else new
