"""Prints, as JSON, every value from the server that a page has to put into words, by its group in the catalogues.

A game's own terms are not among them, since its rulebook has their words.
"""

import json
from typing import get_args, get_type_hints

from recamara.games import GAMES
from recamara.rules.model.prompts import SHARED_PROMPTS
from recamara_protocol import base, errors, events, sheets

PROMPTS = [*SHARED_PROMPTS, *(prompt for game in GAMES.values() for prompt in game.handlers.answers)]
SETTINGS = get_type_hints(sheets.Settings)
LITERALS = {
    "error": errors.Code,
    "cause": errors.Cause,
    "role": base.Role,
    "topic": base.Topic,
    "visibility": base.Visibility,
    "condition": base.Condition,
    "ammo_status": base.AmmoStatus,
    "cost": base.Cost,
    "defence": base.Defence,
    "manoeuvre": base.Manoeuvre,
    "hold": base.Manoeuvre,
    "location": base.Location,
    "peril": base.Peril,
    "prompt_kind": base.PromptKind,
    "prompt.title": base.PromptKind,
    "purpose": events.Purpose,
    "left_out": get_type_hints(events.LeftOut)["reason"],
    "warning": get_type_hints(events.SheetWarning)["reason"],
    **{f"setting_value.{name}": SETTINGS[name] for name in ("ammo", "ammo_visibility", "ammo_dice", "enforce")},
}
VOCABULARY = {group: get_args(literal) for group, literal in LITERALS.items()} | {
    "option": [option for prompt in PROMPTS for option in prompt.options],
    "setting": sheets.SettingsChanges.__struct_fields__,
    "field": sheets.SheetChanges.__struct_fields__,
}

print(json.dumps(VOCABULARY))
