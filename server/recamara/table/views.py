"""The state as each viewer sees it. Every view is built up from the fields allowed, never cut down from the truth."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from recamara.games import GAMES
from recamara.rules.ammunition import counter
from recamara.rules.casebook import searches
from recamara.rules.engine.book import Book
from recamara.rules.model import prompts as p
from recamara.rules.model.character import MAX_FRESH_STARTS, Character, Weapon
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara.table.board_views import boards_view, pin_view, string_view
from recamara.table.casebook_views import (
    case_view,
    clue_page_view,
    clue_view,
    note_view,
    person_view,
    place_view,
    scene_view,
)
from recamara.table.marks import READ_BY_EVERYONE, READ_BY_GM, READ_BY_OWNERS, WRITTEN_BY_OWNERS, owner_rights
from recamara.table.put_away import at_hand
from recamara.table.shortlist import Shortlist
from recamara_protocol.creation import CreationView
from recamara_protocol.sheets import Settings
from recamara_protocol.views import (
    AmmoView,
    CharacterView,
    ContestView,
    CounterView,
    EncounterView,
    HoldView,
    PromptView,
    StateView,
    StockedView,
    WeaponView,
    WoundsView,
)

_UNHURT = WoundsView()


def armoury_view(state: State, viewer: Viewer) -> dict[str, StockedView]:
    """It is a catalogue for whoever fills in a sheet, less what the GM is keeping back."""
    return {
        key: StockedView(key, stocked.weapon, stocked.hidden, stocked.made_up)
        for key, stocked in state.armoury.items()
        if viewer.role == "gm" or not stocked.hidden
    }


def creations_view(state: State, viewer: Viewer) -> dict[str, CreationView]:
    """The GM sees every character in the making, and each player their own."""
    return {
        user: CreationView(
            user,
            creation.method,
            creation.step,
            creation.sheet,
            MAX_FRESH_STARTS - len(creation.abandoned),
            WRITTEN_BY_OWNERS,
            GAMES[state.game].creation_offer(creation),
            creation.rolls,
            creation.placed,
            creation.spent,
            creation.picked,
            creation.abandoned,
            creation.note,
        )
        for user, creation in state.creations.items()
        if viewer.role == "gm" or (viewer.role == "player" and viewer.user == user)
    }


def contests_view(state: State, viewer: Viewer) -> dict[str, ContestView]:
    """With one side hidden there is no contest to see, since someone who is being tailed must not know of it."""
    return {
        key: ContestView(
            key,
            each.character,
            each.trait,
            each.opponent,
            each.opponent_trait,
            each.gap,
            each.length,
            each.rounds,
            each.winner,
        )
        for key, each in state.contests.items()
        if all(_known(state, viewer, side) for side in each.sides)
    }


COLLECTION_VIEWS: dict[str, Callable[[State, Viewer], dict[str, Any]]] = {
    "armoury": armoury_view,
    "boards": boards_view,
    "creations": creations_view,
    "contests": contests_view,
}
"""What is sent by id and is never put away, besides prompts, under its key in `StateView` and `Changes`.

Each is compared again when the settings, who sees or owns a character, or one of these collections changes.
So it names characters by id, and copies nothing else from them.
"""


def state_view(state: State, viewer: Viewer, shortlist: Shortlist | None = None) -> StateView:
    shortlist = shortlist or Shortlist.of(state)
    return StateView(
        state.game,
        state.settings,
        state.clock,
        prompts={key: view for key in state.prompts if (view := prompt_view(state, viewer, key))},
        encounter=encounter_view(state, viewer),
        scene=scene_view(state, viewer),
        **{name: view(state, viewer) for name, view in COLLECTION_VIEWS.items()},
        **{name: in_play_view(shortlist, viewer, name) for name in OBJECT_VIEWS},
    )


def in_play_view(shortlist: Shortlist, viewer: Viewer, name: str) -> dict[str, Any]:
    """What the viewer sees of one of `OBJECT_VIEWS`, less what is put away."""
    state, view = shortlist.state, OBJECT_VIEWS[name]
    return {
        key: seen for key in at_hand(state, viewer, name, shortlist.ids[name]) if (seen := view(state, viewer, key))
    }


def _known(state: State, viewer: Viewer, character_id: str | None) -> str | None:
    """The id, if the viewer may know that there is such a character."""
    return character_id if character_id is not None and viewer.sees(state.characters[character_id]) else None


def _all_known(state: State, viewer: Viewer, ids: Iterable[str]) -> list[str]:
    return [character_id for character_id in ids if _known(state, viewer, character_id)]


# Characters


def character_view(state: State, viewer: Viewer, character_id: str) -> CharacterView | None:
    character = state.characters.get(character_id)
    if character is None or not viewer.sees(character):
        return None
    if viewer.owns(character):
        return _owned(state, viewer, character)
    settings = state.settings
    weapons: list[WeaponView] | UnsetType = UNSET
    if viewer.sees_counter(character, settings):
        weapons = [
            WeaponView(weapon.id, weapon.name, ammo=_ammo(weapon, settings, truth=True)) for weapon in character.weapons
        ]
    sheet = _copied(character, READ_BY_EVERYONE)
    sheet["name"] = character.public_name
    return CharacterView(
        **sheet,
        weapons=weapons,
        put_away=character.archived,
        condition=GAMES[state.game].condition(character),
        situation=character.situation,
        investigator=character.investigator,
    )


def _owned(state: State, viewer: Viewer, character: Character) -> CharacterView:
    game, settings = GAMES[state.game], state.settings
    truth = viewer.sees_counter(character, settings)
    sheet = _copied(character, READ_BY_GM if viewer.role == "gm" else READ_BY_OWNERS)
    sheet["weapons"] = [_weapon(weapon, game.book, settings, truth=truth) for weapon in character.weapons]
    sheet["movement"] = game.movement(character)
    return CharacterView(
        **sheet,
        condition=game.condition(character),
        typed_movement=character.movement,
        punch=game.punch(character),
        wounds=_wounds(game.wounds_view(character, settings), viewer),
        holds=[HoldView(hold.manoeuvre, _known(state, viewer, hold.by)) for hold in character.holds],
        aiming_at=_known(state, viewer, game.aiming_at(character)),
        actions_left=game.actions_left(character, state.encounter),
        rights=owner_rights(viewer, settings),
        rewards=game.rewards_view(character) if character.rewards else None,
        put_away=character.put_away if viewer.role == "gm" else character.archived,
        situation=character.situation,
        investigator=character.investigator,
    )


def _copied(character: Character, readable: list[str]) -> dict[str, Any]:
    return {field: getattr(character, field) for field in readable}


def _weapon(weapon: Weapon, book: Book, settings: Settings, *, truth: bool) -> WeaponView:
    return WeaponView(
        weapon.id,
        weapon.name,
        weapon.damage,
        weapon.trait,
        weapon.capacity,
        weapon.point_blank,
        weapon.range,
        weapon.bursts,
        weapon.dropped,
        _ammo(weapon, settings, truth=truth),
        book.is_ranged(weapon),
        weapon.rate_of_fire,
        weapon.range_edges,
        weapon.deals,
    )


def _ammo(weapon: Weapon, settings: Settings, *, truth: bool) -> AmmoView | None:
    ammo = weapon.ammo
    match counter.mode(weapon, settings):
        case "off":
            return None
        case "counted":
            return AmmoView(counter.status(weapon, settings), rounds=counter.rounds_left(weapon))
        case "narrative" if truth:
            count = CounterView(ammo.marks, counter.marks_needed(weapon), ammo.dry, ammo.last_magazine)
            return AmmoView(ammo.status, ammo.announced, counter=count)
        case "narrative":
            return AmmoView(ammo.status, ammo.announced)


def _wounds(wounds: WoundsView, viewer: Viewer) -> WoundsView | None:
    if viewer.role != "gm" and wounds != _UNHURT:
        wounds = WoundsView(
            wounds.penalised,
            wounds.unconscious,
            wounds.needs_first_aid,
            wounds.dies_after_round,
            wounds.luck_check_at,
            wound_points=wounds.wound_points,
            located=wounds.located,
        )
    return None if wounds == _UNHURT else wounds


# The rest of the table


def encounter_view(state: State, viewer: Viewer) -> EncounterView | None:
    encounter = state.encounter
    if encounter is None:
        return None
    return EncounterView(
        encounter.round,
        _all_known(state, viewer, encounter.order),
        _known(state, viewer, encounter.current),
        _all_known(state, viewer, encounter.surprised) if encounter.round == 1 else [],
        may_end_turn=viewer.owns(state.characters[encounter.current]) if encounter.current else viewer.role == "gm",
    )


def prompt_view(state: State, viewer: Viewer, prompt_id: str) -> PromptView | None:
    prompt = state.prompts.get(prompt_id)
    if prompt is None or not viewer.owns(character := state.characters[prompt.character]):
        return None
    whole, for_owners = prompt.view(state.prompts.values()), not prompt.gm_decides
    if viewer.role == "gm":
        leads = []
        if isinstance(prompt, p.SearchPrompt):
            leads = searches.leads(GAMES[state.game].book, state, character, prompt.text)
        return replace(whole, leads=leads, for_owners=for_owners, may_type_dice=True)
    source = _known(state, viewer, whole.source)
    return PromptView(
        id=whole.id,
        kind=whole.kind,
        character=whole.character,
        options=whole.options if for_owners else [],
        source=source,
        trait=whole.trait,
        modifier=whole.modifier,
        visibility=whole.visibility,
        weapon_name=whole.weapon_name if source == whole.source else None,
        manoeuvre=whole.manoeuvre,
        candidates=_all_known(state, viewer, whole.candidates),
        peril=whole.peril,
        text=whole.text,
        follows=whole.follows,
        for_owners=for_owners,
        may_type_dice=for_owners and whole.visibility in owner_rights(viewer, state.settings).type_dice,
    )


OBJECT_VIEWS: dict[str, Callable[[State, Viewer, str], Any]] = {
    "characters": character_view,
    "people": person_view,
    "clues": clue_view,
    "clue_pages": clue_page_view,
    "cases": case_view,
    "places": place_view,
    "notes": note_view,
    "pins": pin_view,
    "strings": string_view,
}
"""What a viewer sees of one object, in each collection that grows with the years: in their state, or their archive."""


def pictures_shown(state: State, viewer: Viewer) -> set[str]:
    """Those that a player or an observer may be sent, besides their own uploads. The GM may have any."""
    portraits = {each.portrait for each in state.characters.values() if each.portrait and viewer.sees(each)}
    portraits.update(each.sheet.portrait for each in creations_view(state, viewer).values() if each.sheet.portrait)
    people = (person_view(state, viewer, key) for key in state.people)
    portraits.update(each.portrait for each in people if each and each.portrait)
    pages = (page for page in state.clue_pages.values() if viewer.holds(state, state.clues[page.id]))
    return portraits.union(*(page.body.pictures for page in pages))
