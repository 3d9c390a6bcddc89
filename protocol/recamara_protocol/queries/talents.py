"""Who can find what with no roll."""

from recamara_protocol.base import CharacterIds, Output
from recamara_protocol.queries.base import Query, Result


class TalentGrid(Query, frozen=True):
    """Every talent that one of `characters` has, or that finds a clue."""

    characters: CharacterIds


class TalentRow(Output, frozen=True):
    """A talent, spelt as it was first met, with the ids of those who have it and of the clues that it finds."""

    talent: str
    characters: list[str]
    clues: list[str]


class TalentGridResult(Result, frozen=True):
    talents: list[TalentRow]
