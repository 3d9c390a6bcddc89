"""A tail or a chase, as it stands."""

from recamara.rules.model.character import Stored


class Contest(Stored, frozen=True):
    """`character` is after `opponent`, `gap` steps behind."""

    id: str
    character: str
    trait: str
    opponent: str
    opponent_trait: str
    gap: int
    length: int
    rounds: int = 0

    @property
    def sides(self) -> tuple[str, str]:
        return self.character, self.opponent

    @property
    def winner(self) -> str | None:
        return {0: self.character, self.length: self.opponent}.get(self.gap)
