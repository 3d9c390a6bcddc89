"""Limits count what is in play, and far more is kept."""

import pytest

from recamara.rules.model import capacity
from recamara.rules.model.capacity import Room
from tests.rules.harness import ANA

FILE = "# {0}\n## People\n### {0}'s witness\nPV 10\n## {0}'s bar\n### {0}'s match\n> Burnt"


def bring(table, title):
    table.do("import_case", case=title, text=FILE.format(title))


def room_for(table, monkeypatch, what, in_play, in_all):
    held = len(getattr(table.state, what))
    monkeypatch.setitem(capacity.ROOM, what, Room(held + in_play, held + in_all))


@pytest.mark.parametrize("what", capacity.ROOM)
def test_closing_a_case_makes_room_for_another_until_the_archive_is_full(table, monkeypatch, what):
    room_for(table, monkeypatch, what, 1, 2)
    bring(table, "One")
    assert table.refusal("import_case", text=FILE.format("Two")).cause == "play_full"
    table.do("close_case", case="One")
    bring(table, "Two")
    assert table.refusal("reopen_case", case="One").cause == "play_full"
    table.do("close_case", case="Two")
    assert table.refusal("import_case", text=FILE.format("Three")).cause == "table_full"
    table.do("reopen_case", case="One")


def test_a_table_over_one_limit_plays_on_and_grows_in_other_ways(table, monkeypatch):
    room_for(table, monkeypatch, "characters", -2, -1)
    table.do("check", "sam", trait="vigor", roll=[10])
    table.do("write_clue", clue="ash", markdown="Ash")
    table.do("delete_character", "thug")
    assert table.refusal("copy_character", "sam").cause == "play_full"


def test_notes_on_what_is_put_away_leave_room_for_more(table, monkeypatch):
    monkeypatch.setattr(capacity, "NOTES", Room(1, 3))
    for clue in "abcd":
        table.do("write_clue", clue=clue, markdown="Ash")
        table.do("reveal_clue", clue=clue)

    def note(clue):
        return {"clue": clue, "text": "Hm", "by": ANA}

    table.do("write_note", "sam", **note("a"))
    assert table.refusal("write_note", "sam", **note("b")).cause == "play_full"
    table.do("put_away", clues=["a", "c", "d"])
    table.do("write_note", "sam", **note("b"))
    table.do("write_note", "sam", **note("c"))
    assert table.refusal("write_note", "sam", **note("d")).cause == "table_full"


def test_there_is_room_for_twice_five_years():
    cases, evenings = 2 * 100, 2 * 250
    needed = {"cases": cases, "clues": 30 * cases, "characters": 17 * cases + 100, "places": 10 * cases}
    assert all(capacity.ROOM[what].in_all >= count for what, count in needed.items())
    assert capacity.NOTES.in_all >= 9 * evenings
    needed = {"people": 17 * cases, "boards": cases, "pins": 60 * cases, "strings": 120 * cases}
    assert all(capacity.MOST[what] >= count for what, count in needed.items())


@pytest.mark.parametrize("hidden", [False, True])
def test_a_note_on_a_person_is_in_play_exactly_while_its_author_has_it_at_hand(table, hidden):
    bring(table, "One")
    (witness,) = table.state.cases["One"].people
    table.edit(witness, hidden=False)
    table.do("write_note", "sam", person=witness, text="Hm", by=ANA)
    table.edit(witness, hidden=hidden)
    away, back = ("put_away", {"characters": [witness]}), ("put_away", {"characters": [witness], "back": True})
    for command, fields in away, back, ("close_case", {"case": "One"}), back:
        table.do(command, **fields)
        (counted,) = (fill.used for fill in capacity.fills(table.state) if fill.what == "notes" and fill.in_play)
        assert counted == len(table.view(ANA).get("notes", {}))
