"""Two forms that were opened on the same case, place or clue."""

import pytest

TEXTS = pytest.mark.parametrize(
    ("command", "names", "collection", "field"),
    [
        ("write_case", {"case": "it"}, "cases", "gm_notes"),
        ("write_place", {"place": "it", "case": "docks"}, "places", "gm_notes"),
        ("write_clue", {"clue": "it"}, "clue_pages", "gm_notes"),
        ("write_clue", {"clue": "it"}, "clue_pages", "markdown"),
    ],
)


@pytest.fixture
def written(table, command, names, field):
    table.do("write_case", case="docks", title="The docks")
    table.do(command, **names, title="It", **{field: "Old"})
    return table


@TEXTS
def test_each_keeps_the_others_line_unless_it_sends_no_base(written, command, names, collection, field):
    for line in "One", "Two":
        written.do(command, **names, **{field: f"Old\n{line}"}, base={field: "Old"})
    assert written.view()[collection]["it"][field] == "Old\nOne\nTwo"
    written.do(command, **names, **{field: "New"})
    assert written.view()[collection]["it"][field] == "New"


@TEXTS
def test_texts_that_are_too_long_together_are_refused(written, command, names, collection, field):
    size = 10_000 if field == "markdown" else 20_000
    written.do(command, **names, **{field: "a" * size})
    refusal = written.refusal(command, **names, **{field: "b"}, base={field: "Old"})
    assert (refusal.field, refusal.cause) == (field, "too_long_merged")
    assert written.view()[collection]["it"][field] == "a" * size


def test_anothers_lines_cannot_cut_an_aside_in_two_and_show_its_end(table):
    table.do("write_clue", clue="it", markdown="> A letter\n\nIt is torn.")
    table.do("write_clue", clue="it", markdown="> [!secret]\n> A letter\n> by Vince", base={"markdown": "> A letter"})
    page = table.view()["clue_pages"]["it"]
    assert page["markdown"] == "It is torn."
    assert "by Vince" in page["gm_notes"]
