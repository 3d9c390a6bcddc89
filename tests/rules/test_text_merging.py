"""Two changes to one text."""

from random import Random

import pytest

from recamara.rules.text.merging import add_text, lines_added, merge_text


@pytest.mark.parametrize(
    ("base", "current", "new", "merged"),
    [
        ("a", "a\nb", "a\nc", "a\nb\nc"),
        ("", "b", "c", "b\nc"),
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nb", "a\nmine", "a\nyours", "a\nmine\nyours"),
        ("a\nb", "a\nb\nc", "a\nB", "a\nB\nc"),
        ("a\nb", "a\nb, and more", "a", "a\nb, and more"),
        ("a", "a\nsame", "a\nsame\nmore", "a\nsame\nmore"),
        ("a", "a\n\nb", "a\n\nc", "a\n\nb\nc"),
        ("a", "a\nb", "", "b"),
    ],
)
def test_both_sides_changes_are_kept(base, current, new, merged):
    assert merge_text(base, current, new) == merged


def test_with_no_base_a_text_only_adds_and_adds_nothing_twice():
    assert add_text("a\nmine\n\nb", "a\n\nb\n\nc") == "a\nmine\n\nb\n\nc"
    assert add_text("b\n\na", "a\n\nb") == "b\n\na"
    assert lines_added("a\nb", "a\n\nc\n b") == ["c"]


@pytest.mark.parametrize("seed", range(20))
def test_a_line_goes_only_if_one_side_removed_it(seed):
    random = Random(seed)
    for _ in range(50):
        base = [f"old {n}" for n in range(random.randint(0, 6))]

        def edited(author, base=base):
            lines = [line for line in base if random.random() < 0.8]
            for n in range(random.randint(0, 3)):
                lines.insert(random.randint(0, len(lines)), random.choice([f"{author} {n}", ""]))
            return lines

        ours, theirs = edited("ours"), edited("theirs")
        wanted = {*ours, *theirs} - (set(base) - set(ours)) - (set(base) - set(theirs)) - {""}
        merged = merge_text(*("\n".join(lines) for lines in (base, ours, theirs)))
        assert sorted(filter(None, merged.split("\n"))) == sorted(wanted)


def test_a_line_added_beside_one_that_the_other_side_changed_keeps_its_side():
    assert merge_text("Old", "Old\nAfter", "New") == merge_text("Old", "New", "Old\nAfter") == "New\nAfter"
    assert merge_text("Old", "Before\nOld", "New") == merge_text("Old", "New", "Before\nOld") == "Before\nNew"


def test_long_texts_of_repeated_lines_keep_both_sides_lines():
    cycle = [str(n % 101) for n in range(5_000)]
    base, ours, theirs = cycle, [*cycle[:70], "ours", *cycle[70:]], [*cycle, "theirs"]
    assert merge_text(*("\n".join(lines) for lines in (base, ours, theirs))).split("\n") == [*ours, "theirs"]
