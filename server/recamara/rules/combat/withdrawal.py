"""Prompts whose cause is gone, which are withdrawn unanswered."""

from collections.abc import Collection

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import DefencePrompt


def withdraw_blows(resolution: Resolution, fighters: Collection[str]) -> None:
    """These characters' fight is over, and with it the attacks that they have declared."""
    for prompt in resolution.prompts():
        if isinstance(prompt, DefencePrompt) and prompt.opened_by in fighters:
            resolution.withdraw(prompt)


def withdraw_from_the_fallen(resolution: Resolution) -> bool:
    """Only a fall in this very command counts, since the GM may force a roll on one who was down already.

    Returns whether any prompt was withdrawn.
    """
    if not resolution.before.prompts:
        return False
    changes = resolution.changed_characters()
    died = {now.id for before, now in changes if now.wounds.dead and not before.wounds.dead}
    fell = died | {now.id for before, now in changes if resolution.can_act(before) and not resolution.can_act(now)}
    moot = [prompt for prompt in resolution.prompts() if prompt.is_moot(fell, died)] if fell else []
    for prompt in moot:
        resolution.withdraw(prompt)
    return bool(moot)
