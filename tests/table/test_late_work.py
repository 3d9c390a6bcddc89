"""What was done on Monday and arrives on Friday never undoes Wednesday's."""

import pytest

from tests.rules.harness import ANA, BEA, GM
from tests.table.test_board import office, pin, seen


def test_a_late_move_leaves_a_card_where_somebody_has_put_it_since():
    table = office()
    pin(table, "a", text="Why?")
    pin(table, "a", 1, 2, base=[0, 0])
    pin(table, "a", 7, 7, base=[0, 0])
    assert (seen(table)["a"]["x"], seen(table)["a"]["y"]) == (1, 2)


def test_a_card_that_has_been_written_on_since_is_not_taken_down():
    table = office()
    pin(table, "a", text="Why?")
    table.do("edit_pin", "vera", pin="a", text="For money", by=BEA)
    assert table.refusal("unpin", "sam", pin="a", base="Why?", by=ANA).cause == "card_rewritten"
    table.do("unpin", "sam", pin="a", base="For money", by=ANA)
    assert seen(table)["a"]["down"]


def write(table, text, shared, **fields):
    table.do("write_note", "sam", clue="match", text=text, shared=shared, by=ANA, **fields)


@pytest.mark.parametrize(
    ("was_shared", "wednesday", "monday", "friday"),
    [
        (True, ("Wet", False), ("Wet\nMon", True), ("Wet\nMon", False)),
        (False, ("Wet\nWed", False), ("Wet\nMon", True), ("Wet\nWed\nMon", False)),
        (False, ("Wet\nWed", True), ("", False), ("Wed", True)),
        (False, ("Wet", False), ("Wet\nMon", True), ("Wet\nMon", True)),
        (True, ("Wet\nWed", True), ("Wet", False), ("Wet\nWed", False)),
    ],
)
def test_a_late_note_keeps_a_later_tick_and_shares_no_private_line(was_shared, wednesday, monday, friday):
    table = office()
    write(table, *wednesday)
    write(table, *monday, base="Wet", base_shared=was_shared)
    (note,) = table.view(GM)["notes"].values()
    assert (note["text"], note.get("shared", False)) == friday


def test_private_lines_are_not_added_to_a_note_that_has_been_shared_since():
    table = office()
    write(table, "Wet", True)
    monday = {"text": "Wet\nVera lies", "base": "Wet", "base_shared": False}
    assert table.refusal("write_note", "sam", clue="match", by=ANA, **monday).cause == "note_shared"
