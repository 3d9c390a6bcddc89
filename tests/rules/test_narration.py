"""The GM's own lines."""

import pytest

from recamara.table import recap
from tests.rules.cast import hardboiled_table
from tests.rules.harness import ANA, BEA, GM, OBSERVER, wire


@pytest.fixture
def table():
    return hardboiled_table()


def lines(entry, viewer):
    return [event["text"] for event in entry.to(viewer).events]


def test_a_line_for_some_reaches_only_them_and_names_none_of_the_others(table):
    table.edit("thug", hidden=True)
    entry = table.do("narrate", text=" A shadow ", characters=["sam", "thug", "sam"])
    assert entry.one("narrated")["characters"] == ["sam", "thug"]
    assert wire(entry.to(ANA).story) == {"events": [{"type": "narrated", "text": "A shadow", "seen_by": "owners"}]}
    assert lines(entry, BEA) == lines(entry, OBSERVER) == []


@pytest.mark.parametrize("to", [{}, {"characters": ["sam"]}, {"evening": 1}])
def test_players_cannot_tell_a_line_that_had_asides_from_one_that_had_none(table, to):
    table.do("end_evening")
    plain = table.fork().do("narrate", text="The widow left.", **to)
    entry = table.do("narrate", text="[[Amparo|The widow]] left %%with the gun%%.", **to)
    for player in ANA, BEA, OBSERVER:
        assert entry.to(player).story == plain.to(player).story
    assert lines(entry, GM) == ["The widow left.", "[[Amparo|The widow]]\n%%with the gun%%"]


def test_a_line_that_is_all_aside_is_kept_for_the_gm(table):
    entry = table.do("narrate", text="%%Doyle is lying%%")
    assert (lines(entry, GM), lines(entry, ANA)) == (["%%Doyle is lying%%"], [])


def test_a_line_needs_words_readers_who_exist_and_an_evening_that_has_ended(table):
    assert table.refusal("narrate", text=" \n").cause == "blank"
    assert table.refused("narrate", text="Rain", characters=["nobody"]) == "unknown_character"
    assert table.refused("narrate", text="Rain", evening=1) == "stale"


def test_a_recap_of_too_many_lines_keeps_the_last_and_says_so(table, monkeypatch):
    monkeypatch.setattr(recap, "MAX_LINES", 2)
    stories = [*(table.do("narrate", text=text).story for text in "abc"), table.do("end_evening").story]
    cut = recap.recap(stories, "now", complete=True)
    assert ([line.text for line in cut.lines], cut.complete) == (["b", "c"], False)
