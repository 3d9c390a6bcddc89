"""Hardboiled: a d100 under the trait, two actions a turn, and wounds that run on a clock."""

from recamara.formats.actors.systems import HasActorSystems
from recamara.games.hardboiled import (
    actors,
    aid,
    checks,
    clock,
    creation_steps,
    damage,
    group,
    improvement,
    luck,
    shots,
    turns,
    wounds,
)
from recamara.games.hardboiled import prompts as p
from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.creation import CREATION_COMMANDS
from recamara.games.hardboiled.damage import punch
from recamara.games.hardboiled.part import HardboiledPart
from recamara.rules.engine.game import Game, Handlers
from recamara.rules.engine.resolution import Resolution
from recamara_protocol import commands as c


class Hardboiled(Game, HasActorSystems):
    book = BOOK
    handlers = Handlers(
        commands={
            c.Aim: turns.aim,
            c.GroupCheck: group.group_check,
            c.FirstAid: aid.first_aid,
            c.Medicine: aid.medicine,
            c.Treat: aid.treat,
            **CREATION_COMMANDS,
        },
        answers={
            p.HelpPrompt: group.answer_help,
            p.GroupPrompt: group.finish,
            p.LeadPrompt: group.answer_lead,
            p.StrayPrompt: shots.answer_victims,
            p.SpreadPrompt: shots.answer_victims,
            p.DeadlinePrompt: clock.answer_fate,
            p.DeathPrompt: clock.answer_fate,
            p.LuckPrompt: luck.answer,
        },
        command_odds={c.GroupCheck: group.group_odds, c.FirstAid: aid.aid_odds, c.Medicine: aid.aid_odds},
        answer_odds={
            p.HelpPrompt: group.help_odds,
            p.GroupPrompt: group.finish_odds,
            p.LeadPrompt: group.lead_odds,
            p.DeadlinePrompt: luck.odds,
            p.LuckPrompt: luck.odds,
        },
    )
    part = HardboiledPart
    actor_systems = (actors.SYSTEM,)

    attempt = staticmethod(checks.attempt)
    judge = staticmethod(checks.judge)
    quality_dice = staticmethod(checks.quality_dice)
    shot_modifiers = staticmethod(shots.shot_modifiers)
    shot_fired = staticmethod(shots.shot_fired)
    damage = staticmethod(damage.damage)
    creation_offer = staticmethod(creation_steps.offer)
    rewards_view = staticmethod(improvement.rewards_view)
    actions_left = staticmethod(turns.actions_left)
    acted = staticmethod(turns.acted)
    aiming_at = staticmethod(turns.aiming_at)
    turn_ended = staticmethod(turns.turn_ended)
    condition = staticmethod(wounds.condition)
    movement = staticmethod(wounds.movement)
    punch = staticmethod(punch)
    wounds_view = staticmethod(wounds.view)
    hp_changed = staticmethod(wounds.hp_changed)
    pass_time = staticmethod(clock.pass_time)
    lives_at_risk = staticmethod(clock.lives_at_risk)
    died = staticmethod(wounds.died)
    wounds_corrected = staticmethod(wounds.corrected)

    def round_ended(self, resolution: Resolution, number: int) -> None:
        wounds.round_ended(resolution, number)
        if resolution.before.prompts:
            luck.round_ended(resolution, number)

    def encounter_ended(self, resolution: Resolution) -> None:
        turns.encounter_ended(resolution)
        wounds.encounter_ended(resolution)
        luck.encounter_ended(resolution)

    def deleted(self, resolution: Resolution, character_id: str) -> None:
        turns.forget_target(resolution, character_id)
        shots.forget_candidate(resolution, character_id)

    def settle(self, resolution: Resolution) -> None:
        if resolution.before.prompts:
            group.settle(resolution)
            clock.settle(resolution)
            luck.settle(resolution)
