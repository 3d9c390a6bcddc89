"""The state as each viewer sees it. Every view is built up from the fields allowed, never cut down from the truth."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules import casebook
from recamara.rules import prompts as p
from recamara.rules.actions import actions_left
from recamara.rules.ammunition import counter
from recamara.rules.character import Character, Weapon, Wounds
from recamara.rules.resolve import GAMES
from recamara.rules.state import State
from recamara.table.audience import Viewer
from recamara_protocol.sheets import Settings
from recamara_protocol.views import (
    AmmoView,
    CharacterView,
    ClueView,
    CounterView,
    EncounterView,
    HoldView,
    PromptView,
    StateView,
    WeaponView,
    WoundsView,
)

_UNHURT = WoundsView()


def state_view(state: State, viewer: Viewer) -> StateView:
    return StateView(
        state.game,
        state.settings,
        state.clock,
        {key: seen for key in state.characters if (seen := character_view(state, viewer, key))},
        {key: view for key in state.prompts if (view := prompt_view(state, viewer, key))},
        encounter_view(state, viewer),
        clues_view(state, viewer),
    )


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
        return _whole(state, viewer, character)
    settings = state.settings
    weapons = (
        [WeaponView(weapon.id, weapon.name, ammo=_ammo(weapon, settings, truth=True)) for weapon in character.weapons]
        if viewer.sees_counter(character, settings)
        else UNSET
    )
    condition = GAMES[state.game].condition(character)
    return CharacterView(character.id, character.name, character.owners, condition, character.actor_uuid, weapons)


def _whole(state: State, viewer: Viewer, character: Character) -> CharacterView:
    game, settings = GAMES[state.game], state.settings
    truth = viewer.sees_counter(character, settings)
    return CharacterView(
        id=character.id,
        name=character.name,
        owners=character.owners,
        condition=game.condition(character),
        actor_uuid=character.actor_uuid,
        weapons=[_weapon(weapon, settings, truth=truth) for weapon in character.weapons],
        hidden=character.hidden,
        attributes=character.attributes,
        skills=character.skills,
        talents=character.talents,
        max_hp=character.max_hp,
        hp=character.hp,
        movement=game.movement(character),
        typed_movement=character.movement,
        notes=character.notes,
        defence=character.defence,
        defence_trait=character.defence_trait,
        wounds=_wounds(character.wounds, viewer),
        holds=[HoldView(hold.manoeuvre, _known(state, viewer, hold.by)) for hold in character.holds],
        aiming_at=_known(state, viewer, character.aiming.target) if character.aiming else None,
        actions_left=actions_left(game, character, state.encounter),
    )


def _weapon(weapon: Weapon, settings: Settings, *, truth: bool) -> WeaponView:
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


def _wounds(wounds: Wounds, viewer: Viewer) -> WoundsView | None:
    view = WoundsView(
        wounds.penalised,
        wounds.unconscious,
        wounds.needs_first_aid,
        wounds.dies_after_round,
        wounds.luck_check_at,
        wounds.wakes_at if viewer.role == "gm" else None,
    )
    return None if view == _UNHURT else view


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
    )


def clues_view(state: State, viewer: Viewer) -> dict[str, ClueView]:
    """A player has the clues that their characters found, and those shared. Of the rest, not even a count."""
    clues = {}
    for clue in state.clues.values():
        finders = _all_known(state, viewer, clue.found_by)
        if viewer.role == "gm":
            clues[clue.id] = ClueView(clue.id, clue.place, clue.text, finders, clue.shared, clue.talents, clue.skill)
        elif clue.shared or any(viewer.owns(state.characters[finder]) for finder in finders):
            # Who else has found a clue is known only once it is shared.
            told = [finder for finder in finders if clue.shared or viewer.owns(state.characters[finder])]
            clues[clue.id] = ClueView(clue.id, clue.place, clue.text, told, clue.shared)
    return clues


def prompt_view(state: State, viewer: Viewer, prompt_id: str) -> PromptView | None:
    prompt = state.prompts.get(prompt_id)
    if prompt is None or not viewer.owns(state.characters[prompt.character]):
        return None
    is_gm = viewer.role == "gm"
    view = PromptView(
        prompt.id, prompt.kind, prompt.character, prompt.options if is_gm or not prompt.gm_decides else []
    )
    match prompt:
        case p.DefencePrompt():
            source = _known(state, viewer, prompt.opened_by)
            weapon_name = prompt.weapon_name if source else None
            return replace(view, source=source, weapon_name=weapon_name, manoeuvre=prompt.manoeuvre)
        case p.OpposePrompt():
            return replace(_asking(view, prompt.asked), source=_known(state, viewer, prompt.opened_by))
        case p.HelpPrompt():
            return replace(_asking(view, prompt.asked), source=_known(state, viewer, prompt.leader))
        case p.RollPrompt():
            return replace(_asking(view, prompt.asked), text=prompt.text)
        case p.GroupPrompt():
            helps = (other for other in state.prompts.values() if isinstance(other, p.HelpPrompt))
            waiting = sorted(other.character for other in helps if other.group == prompt.id)
            return replace(view, trait=prompt.attempt.trait, candidates=_all_known(state, viewer, waiting))
        case p.StrayPrompt() | p.SpreadPrompt():
            weapon_name = prompt.blow.weapon.name if prompt.blow.weapon else None
            return replace(view, weapon_name=weapon_name, candidates=_all_known(state, viewer, prompt.candidates))
        case p.DeadlinePrompt() | p.DeathPrompt():
            return replace(view, peril=prompt.peril)
        case p.SearchPrompt():
            searcher = state.characters[prompt.character]
            leads = casebook.leads(searcher, prompt.text, state.clues.values()) if is_gm else []
            return replace(view, text=prompt.text, leads=leads)


def _asking(view: PromptView, asked: p.Asked) -> PromptView:
    return replace(view, trait=asked.trait, modifier=asked.modifier, visibility=asked.visibility)
