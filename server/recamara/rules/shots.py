"""Firing and reloading (H12, H14, A5 to A7)."""

from msgspec.structs import replace

from recamara.rules import actions, chances, harm
from recamara.rules.ammunition import counter
from recamara.rules.ammunition.gun import Gun
from recamara.rules.draft import Draft
from recamara.rules.prompts import SpreadPrompt, StrayPrompt
from recamara.rules.rolls import Attempt, Blow
from recamara.rules.weapons import require_in_hand, wield
from recamara_protocol.commands import Answer, Reload, Shoot
from recamara_protocol.errors import invalid
from recamara_protocol.events import PromptDismissed, Shot
from recamara_protocol.queries import OddsResult


def shoot(draft: Draft, command: Shoot) -> None:
    gun, attempt = _take_the_shot(draft, command)
    if gun.will_click:
        gun.click()
        return
    draft.tell(Shot(*gun.whose, command.target, command.also, command.distance, command.band, command.burst))
    verdict = draft.roll(attempt, command.roll, "shot")
    gun.fired(verdict, _rounds(gun, command))

    shooter, targets = command.character, _targets(command)
    blow = Blow(gun.weapon, verdict, burst=command.burst)
    if not verdict.success:
        if bystanders := [other for other in dict.fromkeys(command.bystanders) if other not in targets]:
            draft.open(StrayPrompt(draft.new_prompt_id(shooter), shooter, blow, bystanders))
    elif len(targets) > 1:
        draft.open(SpreadPrompt(draft.new_prompt_id(shooter), shooter, blow, targets))
    elif targets:
        harm.wound(draft, shooter, targets[0], blow)


def shot_odds(draft: Draft, command: Shoot) -> OddsResult:
    gun, attempt = _take_the_shot(draft, command)
    odds = chances.odds(draft, attempt)
    if not draft.by_gm or gun.mode == "off":
        return odds
    if gun.mode == "counted":
        return replace(odds, runs_dry=float(_rounds(gun, command) >= counter.rounds_left(gun.weapon)))
    runs_dry = 0.0 if gun.weapon.ammo.dry else counter.chance_dry_within(1, gun.weapon, draft.settings)
    return replace(odds, runs_dry=runs_dry, click=gun.will_click)


def _take_the_shot(draft: Draft, command: Shoot) -> tuple[Gun, Attempt]:
    """Everything up to the trigger. None of it looks at the counter, so a click passes the same checks (A6)."""
    shooter = draft.character(command.character)
    for other in (*_targets(command), *command.bystanders):
        draft.character(other)
    gun = Gun(draft, shooter, command.weapon)
    if command.distance is not None and command.band:
        raise invalid("band", "conflict", "give a distance or a band, not both")
    if command.also or command.bystanders:
        draft.require_feature("strays", "also" if command.also else "bystanders")
        draft.require_room_for_prompt(shooter)

    trait = command.trait or gun.weapon.trait or "shooting"
    attempt = draft.attempt(shooter, trait, command.modifier, command.untrained, command.physical)
    draft.require_conscious(shooter)
    require_in_hand(draft, gun.weapon)
    modifiers = [*attempt.modifiers, *draft.game.shot_modifiers(draft, gun.weapon, command)]
    if not command.in_sight:
        draft.refuse("no_line_of_sight", "the target is not in sight")
    gun.require_magazine()
    gun.require_rounds(_rounds(gun, command))

    if gun.known_empty:  # A7
        actions.spend(draft, shooter.id, "simple", "complex")
        gun.reload()
    else:
        actions.spend(draft, shooter.id, "complex")
    wield(draft, shooter, gun.weapon)
    return gun, replace(attempt, modifiers=modifiers, is_shot=True)


def _targets(command: Shoot) -> list[str]:
    targets = command.also if command.target is None else [command.target, *command.also]
    if command.also and (command.target is None or len(set(targets)) < len(targets)):
        raise invalid("also", "conflict", "further targets need a first one, and each is named once")
    return targets


def _rounds(gun: Gun, command: Shoot) -> int:
    return gun.weapon.bursts[command.burst] if command.burst else 1


def answer_victims(draft: Draft, answer: Answer, prompt: StrayPrompt | SpreadPrompt) -> None:
    """The GM says who takes the weapon's damage, which is rolled for each of them (H14)."""
    if answer.choice == "none":
        draft.tell(PromptDismissed(prompt.character, prompt.kind))
        return
    victims = dict.fromkeys(draft.character(listed).id for listed in answer.targets)
    if not victims:
        raise invalid("targets", "blank", "name who is hit")
    for victim in victims:
        if victim not in prompt.candidates and not draft.force:
            name = draft.character(victim).name
            raise invalid("targets", "bad_choice", f"the shot could not have hit {name}", name)
        harm.wound(draft, prompt.character, victim, prompt.blow)


def reload(draft: Draft, command: Reload) -> None:
    """It needs no roll, and spends the action whether or not it was needed (A7, A10)."""
    character = draft.character(command.character)
    gun = Gun(draft, character, command.weapon)
    draft.require_conscious(character)
    require_in_hand(draft, gun.weapon)
    gun.require_magazine()
    actions.spend(draft, character.id, "simple")
    gun.reload()
