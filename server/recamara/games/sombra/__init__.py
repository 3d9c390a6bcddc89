"""Sistema Sombra: three d10 under the skill, two for quality and one for the shadow."""

from recamara.games.sombra import checks, damage, traits
from recamara.games.sombra.book import BOOK
from recamara.games.sombra.part import SombraPart
from recamara.rules.engine.game import Game
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Attempt
from recamara_protocol.sheets import Settings


class Sombra(Game):
    book = BOOK
    part = SombraPart

    judge = staticmethod(checks.judge)
    quality_dice = staticmethod(checks.quality_dice)
    damage = staticmethod(damage.damage)

    def attempt(
        self, character: Character, trait: str, settings: Settings, untrained: str | None, physical: bool | None
    ) -> Attempt:
        return traits.attempt(character, trait, settings)
