"""A question that was waiting when a table was stored, in this format or in the last, carries on."""

import msgspec
import pytest
from msgspec.structs import replace

from recamara.games import decode_stored
from recamara.rules.model.prompts import AnyPrompt
from tests.rules.harness import ANA, BEA, wire
from tests.rules.sombra.ward import hit, ward

DAY = 24 * 60


def restore(table, stored):
    prompts = msgspec.convert(stored, dict[str, AnyPrompt], dec_hook=decode_stored)
    table.state = replace(table.state, prompts=prompts)


def stopped_by_luck(table):
    table.do("adjust_hp", "sam", amount=-30)
    return table, {"type": "deadline", "peril": "untreated", "until": 2 * DAY}


def stopped_by_bleeding(_):
    table = ward()
    hit(table, 13, "legs")
    return table, {"type": "mortal", "until": DAY}


@pytest.mark.parametrize("stopped", [stopped_by_luck, stopped_by_bleeding])
def test_a_stopped_clock_runs_on_as_far_as_its_prompt_says(table, stopped):
    table, of_format_3 = stopped(table)
    table.do("rest", characters=["sam"], days=3, healing="1")
    old = table.fork()
    restore(table, wire(table.state.prompts))
    restore(old, {"p": {"id": "p", "character": "sam", **of_format_3}})
    for each in (table, old):
        each.do("cancel_prompt", prompt=each.prompts()[0]["id"])
    assert (table.state.clock, old.state.clock) == (3 * DAY, of_format_3["until"])


def test_the_leader_of_a_group_check_of_format_3_is_asked(table):
    attempt = {"character": "sam", "trait": "persuasion", "base": 45, "modifiers": [{"reason": "modifier", "value": 5}]}
    group = {"type": "group", "id": "g", "character": "sam", "attempt": attempt, "sealed": None, "bonus": -10}
    asked = {"trait": "persuasion", "modifier": 5}
    helping = {"type": "help", "id": "h", "character": "vera", "asked": asked, "group": "g", "leader": "sam"}
    restore(table, {"g": group, "h": helping})
    table.answer("help", "decline", by=BEA)
    restore(table, wire(table.state.prompts))
    assert table.answer("roll", "roll", by=ANA).roll["target"] == 40
