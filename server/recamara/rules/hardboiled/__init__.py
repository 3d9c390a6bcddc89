"""Hardboiled: a d100 under the trait, two actions a turn, and wounds that run on a clock."""

from recamara.rules import prompts as p
from recamara.rules.draft import Draft
from recamara.rules.game import Book, Handlers
from recamara.rules.glossary import HARDBOILED_ATTRIBUTES, HARDBOILED_SKILLS, TALENTS
from recamara.rules.hardboiled import aid, clock, group, shots
from recamara.rules.hardboiled.checks import attempt, initiative, judge, quality_dice
from recamara.rules.hardboiled.damage import damage
from recamara.rules.hardboiled.shots import shot_modifiers
from recamara.rules.hardboiled.wounds import condition, hp_changed, movement, round_ended
from recamara_protocol import commands as c
from recamara_protocol.base import Cost

__all__ = [
    "BOOK",
    "HANDLERS",
    "attempt",
    "condition",
    "damage",
    "hp_changed",
    "initiative",
    "judge",
    "movement",
    "quality_dice",
    "round_ended",
    "settle",
    "shot_modifiers",
]

_ACTIONS: dict[Cost, str] = {  # H9
    "simple": "aim draw holster reload move stand climb open_door drive take_out drop hand_over receive speak",
    "complex": "attack grapple choke disarm subdue break_free block disengage start_machine heal",
}

BOOK = Book(
    title="Hardboiled",
    dice=1,
    sides=100,
    dodge="dexterity",
    attributes=list(HARDBOILED_ATTRIBUTES),
    difficulties=[30, 20, 10, 0, -10, -20, -30],
    features=["aim", "budget", "group", "untrained", "first_aid", "wound_clock", "strays", "extras"],
    skills=list(HARDBOILED_SKILLS),
    talents=list(TALENTS.values()),
    actions={action: cost for cost, actions in _ACTIONS.items() for action in actions.split()},
    bands=shots.BANDS,
    presets=list(shots.PRESETS.values()),
)

HANDLERS = Handlers(
    commands={
        c.Aim: shots.aim,
        c.GroupCheck: group.group_check,
        c.FirstAid: aid.first_aid,
        c.Medicine: aid.medicine,
        c.Treat: aid.treat,
        c.AdvanceClock: clock.advance,
    },
    answers={
        p.HelpPrompt: group.answer_help,
        p.GroupPrompt: group.finish,
        p.DeadlinePrompt: clock.answer_fate,
        p.DeathPrompt: clock.answer_fate,
    },
    command_odds={c.GroupCheck: group.group_odds, c.FirstAid: aid.aid_odds, c.Medicine: aid.aid_odds},
    answer_odds={
        p.HelpPrompt: group.help_odds,
        p.GroupPrompt: group.finish_odds,
        p.DeadlinePrompt: clock.deadline_odds,
    },
)


def settle(draft: Draft) -> None:
    if draft.before.prompts:
        group.settle(draft)
        clock.settle(draft)
