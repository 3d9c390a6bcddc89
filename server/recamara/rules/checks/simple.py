"""A check that a character makes of their own accord."""

from recamara.rules.checks import chances
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.rolls import Attempt
from recamara_protocol.commands import Check
from recamara_protocol.queries import OddsResult


def check(resolution: Resolution, command: Check) -> None:
    """It costs no action (H9)."""
    resolution.roll(_plain(resolution, command), command.roll, "check", command.visibility)


def check_odds(resolution: Resolution, command: Check) -> OddsResult:
    return chances.odds(resolution, _plain(resolution, command))


def _plain(resolution: Resolution, command: Check) -> Attempt:
    character = resolution.character(command.character)
    attempt = resolution.attempt(character, command.trait, command.modifier, command.untrained, command.physical)
    resolution.require_conscious(character)
    return attempt
