"""What an entry changes in each view, found by comparing the view before with the view after.

So a change that a viewer cannot see is no change to them, and cannot give itself away by arriving.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from recamara.rules.model.prompts import SearchPrompt
from recamara.rules.model.state import Patch, State, filled_collections
from recamara.table.audience import GM, PUBLIC, Viewer, changes_sight
from recamara.table.board_views import BOARD_VIEWS, board_changes
from recamara.table.casebook_views import clues_view, person_view, scene_view
from recamara.table.views import COLLECTION_VIEWS, character_view, encounter_view, prompt_view
from recamara_protocol.views import Changes, CharacterView

T = TypeVar("T")

_NO_CHANGES = Changes()
_COMPARED_APART = {"characters", "prompts", *BOARD_VIEWS}


def _moves_leads(before: State, patch: Patch) -> bool:
    both = ((before.characters.get(key), new) for key, new in patch.characters.items())
    renamed = any(old and new and (old.name, old.alias) != (new.name, new.alias) for old, new in both)
    return bool(patch.clues or patch.places or patch.cases or patch.scene is not UNSET or renamed)


class EntryChanges:
    """Each viewer's changes, or None if they have none.

    Only the parts that the patch can have affected are compared, and a player's only when they are asked for.
    So a command costs no more for the characters that it leaves alone, or for owners who are not connected.
    """

    def __init__(self, before: State, after: State, patch: Patch) -> None:
        self._before, self._after = before, after
        self.gm: Changes | None = None
        self.public: Changes | None = None
        self.empty = after is before
        if self.empty:
            return
        # A change of settings, or of who sees a character, can show in any part of a view.
        everything = patch.settings is not UNSET or changes_sight(before, patch)
        self._encounter = everything or patch.encounter is not UNSET
        # A note is hidden while its author's character does not exist.
        authors = bool(after.notes) and any(
            not (new and key in before.characters) for key, new in patch.characters.items()
        )
        self._collections = bool(everything or authors or filled_collections(patch).keys() - _COMPARED_APART)
        self._characters = dict.fromkeys(before.characters | after.characters if everything else self._touched(patch))
        self._prompts = self._affected_prompts(patch, everything) if before.prompts or after.prompts else {}
        self._owned = self._by_owner()
        met = [*patch.characters, *patch.people] if before.people or after.people else ()
        self._people = self._differing(person_view, PUBLIC, met)
        self._board = board_changes(before, after, patch)
        self.gm = self._compare(GM, self._differing(character_view, GM, self._characters), self._prompts)
        self.public = self._compare(PUBLIC, self._differing(character_view, PUBLIC, self._characters), ())

    def of(self, viewer: Viewer) -> Changes | None:
        """For a viewer who learns no more than the public, this is `public` itself."""
        if viewer.role == "gm":
            return self.gm
        if viewer.role != "player" or self.empty:
            return self.public
        owned = self._owned.get(viewer.user, ())
        if not (owned or self._encounter or self._collections):
            return self.public
        # Of anyone else's character, a player sees what the public does.
        characters = dict(self.public.characters) if self.public else {}
        for key in owned:
            characters.pop(key, None)
        characters |= self._differing(character_view, viewer, [key for key in owned if key in self._characters])
        own = self._compare(viewer, characters, owned)
        return self.public if own == self.public else own

    def _touched(self, patch: Patch) -> Iterable[str]:
        """Those in the patch, and those whose actions left follow from a change in the encounter."""
        if patch.encounter is UNSET:
            return patch.characters
        encounters = self._before.encounter, self._after.encounter
        old, new = (set(each.order if each else ()) for each in encounters)
        return sorted({*patch.characters, *(each.current for each in encounters if each and each.current), *old ^ new})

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
        for key in self._characters | self._prompts:
            old, new = self._before.characters.get(key), self._after.characters.get(key)
            for owner in {*(old.owners if old else ()), *(new.owners if new else ())}:
                by_owner.setdefault(owner, []).append(key)
        return by_owner

    def _compare(
        self, viewer: Viewer, characters: dict[str, CharacterView | None], prompted: Iterable[str]
    ) -> Changes | None:
        before, after = self._before, self._after
        prompts = [key for character in prompted for key in self._prompts.get(character, ())] if self._prompts else ()
        found = Changes(
            UNSET if after.settings == before.settings else after.settings,
            UNSET if after.clock == before.clock else after.clock,
            characters,
            self._differing(prompt_view, viewer, prompts),
            self._whole(encounter_view, viewer) if self._encounter else UNSET,
            self._whole(clues_view, viewer) if self._collections else UNSET,
            people=self._people,
            **self._board,
            scene=UNSET if after.scene == before.scene else scene_view(after, viewer),
        )
        if self._collections:
            found = replace(found, **{name: self._by_id(view, viewer) for name, view in COLLECTION_VIEWS.items()})
        return None if found == _NO_CHANGES else found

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
