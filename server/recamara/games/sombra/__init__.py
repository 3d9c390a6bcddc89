"""Sistema Sombra: three d10 under the skill, two for quality and one for the shadow."""

from recamara.games.sombra import burst_odds, bursts, checks, damage, shots, traits, turns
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
        commands={c.Aim: turns.aim, c.Shoot: bursts.shoot},
        command_odds={c.Shoot: burst_odds.shot_odds},
    )
    part = SombraPart

    judge = staticmethod(checks.judge)
    quality_dice = staticmethod(checks.quality_dice)
    damage = staticmethod(damage.damage)
    shot_modifiers = staticmethod(shots.shot_modifiers)
    aiming_at = staticmethod(turns.aiming_at)
    acted = staticmethod(turns.acted)

    def attempt(
        self, character: Character, trait: str, settings: Settings, untrained: str | None, physical: bool | None
    ) -> Attempt:
        return traits.attempt(character, trait, settings)

    def attacking(self, resolution: Resolution, attempt: Attempt) -> Attempt:
        return turns.counted(resolution, attempt)

    def encounter_ended(self, resolution: Resolution) -> None:
        turns.encounter_ended(resolution)

    def deleted(self, resolution: Resolution, character_id: str) -> None:
        turns.forget_target(resolution, character_id)
