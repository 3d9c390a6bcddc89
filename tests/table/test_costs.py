"""A command works out only the views that it can have changed, for those who ask. Counted, not timed."""

from collections import Counter

import pytest

from recamara.rules import casebook
from recamara.table import Viewer, changes, stories
from tests.rules.cast import THUG
from tests.rules.harness import Table
from tests.table.moves import clue_sheet


@pytest.fixture
def calls(monkeypatch):
    counted = Counter()

    def count(module, name):
        function = getattr(module, name)

        def counting(*arguments):
            counted[name] += 1
            return function(*arguments)

        monkeypatch.setattr(module, name, counting)

    count(casebook, "leads")
    count(changes, "character_view")
    count(stories, "event_view")
    return counted


def test_unanswered_searches_cost_nothing_to_commands_that_leave_their_leads_alone(table, calls):
    table.do("put_clue", clue=clue_sheet("casing"))
    for _ in range(10):
        table.do("search", "sam", text="The alley")
    calls.clear()
    table.do("ask_roll", characters=["sam"], trait="luck")
    table.answer("roll", "roll")
    table.do("adjust_hp", "sam", amount=-1)
    table.configure(player_dice=True)
    table.edit("thug", hidden=True)
    looked_up = 10  # `answer` reads the GM's whole view, to find its prompt.
    assert calls["leads"] == looked_up
    assert len(table.edit("sam", talents=[]).changes["prompts"]) == 10


@pytest.fixture
def crowd():
    return Table("hardboiled", *(THUG | {"id": f"c{n}", "owners": [f"u{n}-{k}" for k in range(50)]} for n in range(20)))


def test_a_change_of_settings_compares_each_character_for_the_gm_the_public_and_the_owners_who_ask(crowd, calls):
    entry = crowd.configure(ammo_visibility="table")
    assert calls["character_view"] == 2 * 2 * 20
    assert len(entry.to(Viewer("player", "u3-7")).changes["characters"]) == 20
    assert calls["character_view"] == 2 * (2 * 20 + 1)


def test_owners_of_the_same_characters_share_one_telling(crowd, calls):
    entry = crowd.edit("c3", notes="Left-handed")
    assert (calls["event_view"], len(entry.played.record.stories.private)) == (2, 50)
