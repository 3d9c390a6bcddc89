"""Sistema Sombra: three d10 under the skill, two for quality and one for the shadow."""

from recamara.games.sombra import (
    aid,
    burst_odds,
    bursts,
    checks,
    damage,
    effects,
    hits,
    passing_time,
    turns,
    unnoticed,
    views,
)
from recamara.games.sombra.book import BOOK
from recamara.games.sombra.part import SombraPart
from recamara.rules.engine.game import Game, Handlers
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Attempt
from recamara_protocol import commands as c
from recamara_protocol.sheets import Settings


class Sombra(Game):
    book = BOOK
    handlers = Handlers(
        commands={
            c.Aim: turns.aim,
            c.Shoot: bursts.shoot,
            c.FirstAid: aid.first_aid,
            c.TreatWound: aid.treat_wound,
            c.RevealHarm: unnoticed.reveal,
        },
        answers={effects.MortalPrompt: effects.answer},
        command_odds={c.Shoot: burst_odds.shot_odds, c.FirstAid: aid.odds},
    )
    part = SombraPart

    judge = staticmethod(checks.judge)
    quality_dice = staticmethod(checks.quality_dice)
    skills_following = staticmethod(checks.skills_following)
    damage = staticmethod(damage.damage)
    shot_modifiers = staticmethod(turns.shot_modifiers)
    aiming_at = staticmethod(turns.aiming_at)
    acted = staticmethod(turns.acted)
    condition = staticmethod(views.condition)
    wounds_view = staticmethod(views.wounds_view)
    hit_taken = staticmethod(hits.hit_taken)
    hp_changed = staticmethod(hits.hp_changed)
    adjust_unnoticed = staticmethod(unnoticed.adjust)
    wounds_corrected = staticmethod(aid.corrected)
    died = staticmethod(aid.died)
    round_ended = staticmethod(passing_time.round_ended)
    pass_time = staticmethod(passing_time.pass_time)
    lives_at_risk = staticmethod(passing_time.lives_at_risk)
    settle = staticmethod(passing_time.settle)

    def attempt(
        self, character: Character, trait: str, settings: Settings, untrained: str | None, physical: bool | None
    ) -> Attempt:
        attempt = checks.attempt(character, trait, settings)
        return effects.on_any_roll(character, attempt, settings, physical) if character.part else attempt

    def attacking(self, resolution: Resolution, attempt: Attempt) -> Attempt:
        return effects.on_an_attack(resolution, turns.counted(resolution, attempt))

    def encounter_ended(self, resolution: Resolution) -> None:
        turns.encounter_ended(resolution)
        passing_time.encounter_ended(resolution)

    def deleted(self, resolution: Resolution, character_id: str) -> None:
        turns.forget_target(resolution, character_id)
