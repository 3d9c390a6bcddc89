"""Clues, and searching for them."""

from recamara_protocol.base import (
    CharacterId,
    Id,
    Line,
    Name,
)
from recamara_protocol.commands.base import Command, OwnerCommand
from recamara_protocol.sheets import ClueSheet


class PutClue(Command, frozen=True):
    """Create or rewrite a clue, keeping who has found it."""

    clue: ClueSheet


class DeleteClue(Command, frozen=True):
    """Remove a clue from the casebook."""

    clue: Id


class GiveClue(Command, frozen=True):
    """Hand a clue to a character with no search."""

    character: CharacterId
    clue: Id


class Search(OwnerCommand, frozen=True):
    """Say where and how a character searches. Opens a `search` prompt for the GM."""

    text: Line


class ShareClue(OwnerCommand, frozen=True):
    """Show the whole table a clue that `character` has found."""

    clue: Id


class CoverTracks(OwnerCommand, frozen=True):
    """Record a talent used in reverse, to leave no evidence."""

    talent: Name
    text: Line = ""


ClueCommand = PutClue | DeleteClue | GiveClue | Search | ShareClue | CoverTracks
