"""Writing a case by hand, closing it and deleting it. Ana plays Sam, and Bea plays Vera."""

import pytest

from tests.formats.case_file.files import PICTURES, id_of
from tests.rules.harness import ANA, BEA, OBSERVER


@pytest.fixture
def docks(table):
    table.do("write_case", case="docks", title=" The  docks ", gm_notes="*Kessler* did it", people=["thug"])
    for place in "pier", "bar":
        table.do("write_place", place=place, case="docks", title=f"The {place}")
    table.do("write_clue", clue="ash", title="Ash", markdown="**Cuban** ash", gm_notes="Hers", place_id="pier")
    table.do("write_clue", clue="key", title="Key", markdown="A key", place_id="pier")
    return table


def test_a_player_gets_a_found_clues_title_place_and_text_and_nothing_else_of_the_case(docks):
    changes = docks.do("give_clue", "sam", clue="ash").to(ANA).changes
    words = [{"kind": "strong", "children": [{"kind": "text", "text": "Cuban"}]}, {"kind": "text", "text": " ash"}]
    clue = {"id": "ash", "title": "Ash", "place": "The pier", "text": "Cuban ash", "found_by": ["sam"], "shared": False}
    assert changes == {
        "clues": {"ash": clue},
        "clue_pages": {"ash": {"id": "ash", "body": [{"kind": "paragraph", "children": words}]}},
    }
    assert docks.view(ANA).keys().isdisjoint({"cases", "places"})
    assert "clue_pages" not in docks.view(BEA)


def test_writing_changes_only_what_is_given(docks):
    docks.do("write_clue", clue="ash", talents=["Química"])
    docks.do("write_case", case="docks", places=["bar", "pier"], clues=["key", "ash"])
    view = docks.view()
    assert (view["clues"]["ash"]["title"], view["clue_pages"]["ash"]["gm_notes"]) == ("Ash", "Hers")
    case = view["cases"]["docks"]
    assert (case["title"], case["places"], case["clues"]) == ("The docks", ["bar", "pier"], ["key", "ash"])


def test_the_long_parts_of_a_clue_are_sent_only_when_they_change(docks):
    assert docks.do("write_clue", clue="ash", gm_notes="His").changes.keys() == {"clue_pages"}
    assert docks.do("give_clue", "sam", clue="key").changes.keys() == {"clues"}


def test_a_note_on_a_plain_clue_that_a_player_holds_sends_them_nothing(table):
    table.do("put_clue", clue={"id": "ash", "text": "1. Ash *everywhere*"})
    table.do("give_clue", "sam", clue="ash")
    assert table.do("write_clue", clue="ash", gm_notes="Hers").to(ANA).changes == {}
    source = table.view()["clue_pages"]["ash"]["markdown"]
    assert table.do("write_clue", clue="ash", markdown=source).to(ANA).changes == {}


def test_an_older_put_clue_erases_nothing_that_it_does_not_know(widow):
    letter = id_of(widow, "La carta")
    sheet = {"id": letter, "text": "Sé lo del muelle 9.", "place": "Despacho de Whitlock"}
    assert widow.do("put_clue", clue=sheet).changes == {}
    widow.do("put_clue", clue=sheet | {"text": "Sé lo del muelle *8*."})
    clue = widow.view()["clues"][letter]
    assert (clue["title"], clue["place_id"]) == ("La carta", id_of(widow, "Despacho de Whitlock"))
    assert [block["children"] for block in widow.view()["clue_pages"][letter]["body"]] == [
        [{"kind": "text", "text": "Sé lo del muelle *8*."}],
        [{"kind": "picture", "picture": PICTURES["carta.png"]}],
    ]


def test_a_clue_follows_its_place(docks):
    docks.do("give_clue", "sam", clue="ash")
    assert docks.do("write_place", place="pier", title="Pier 9").to(ANA).changes["clues"]["ash"]["place"] == "Pier 9"
    docks.do("write_clue", clue="key", place="THE BAR")
    assert docks.view()["clues"]["key"]["place_id"] == "bar"
    docks.do("write_clue", clue="key", place="The roof")
    assert docks.view()["cases"]["docks"]["places"] == ["pier", "bar", id_of(docks, "The roof")]
    assert docks.do("delete_place", place="pier").to(ANA).changes == {}
    assert docks.view()["cases"]["docks"]["clues"] == ["ash", "key"]


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("write_case", {"case": "new"}, "blank"),
        ("write_case", {"case": "docks", "places": ["roof"]}, "conflict"),
        ("write_place", {"place": "new", "case": "docks", "title": "the BAR"}, "duplicate"),
        ("write_place", {"place": "new", "case": "club", "title": "Stage"}, "unknown_name"),
        ("write_clue", {"clue": "new", "gm_notes": "Only a note"}, "blank"),
        ("write_clue", {"clue": "ash", "place_id": "bar", "case": None}, "conflict"),
        ("put_away", {}, "blank"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(docks, kind, fields, cause):
    assert docks.refusal(kind, **fields).cause == cause


def test_closing_puts_away_people_and_clues_and_players_keep_what_they_had(docks):
    docks.do("write_case", case="docks", people=["thug", "sam"])
    docks.do("give_clue", "sam", clue="ash")
    before, others = docks.view(ANA), docks.view(OBSERVER)
    closed = docks.do("close_case", case="docks").to(ANA)
    assert closed.events == []
    assert closed.archive == {
        "clue_pages": before["clue_pages"],
        "characters": {"thug": before["characters"]["thug"] | {"put_away": True}},
        "clues": {"ash": before["clues"]["ash"] | {"put_away": True}},
        "people": {"thug": before["people"]["thug"] | {"put_away": True}},
    }
    docks.do("search", "vera", text="The pier", by=BEA)
    assert "leads" not in docks.prompts()[0]
    docks.do("undo")
    docks.do("reopen_case", case="docks")
    assert (docks.view(ANA), docks.view(OBSERVER)) == (before, others)


def test_reopening_leaves_away_the_dead_who_were_put_away_before_and_brings_back_copies(docks):
    docks.do("copy_character", "thug")
    docks.do("set_wounds", "thug", dead=True)
    docks.do("put_away", characters=["thug"])

    def away():
        return [each for each, sheet in docks.known()["characters"].items() if sheet.get("put_away")]

    docks.do("close_case", case="docks")
    assert len(away()) == 2
    docks.do("reopen_case", case="docks")
    assert away() == ["thug"]


def test_a_character_is_in_any_number_of_cases_until_deleted(docks):
    docks.do("write_case", case="club", title="The club", people=["thug"])
    assert [case["people"] for case in docks.view()["cases"].values()] == [["thug"], ["thug"]]
    docks.do("close_case", case="club")
    docks.do("delete_character", "thug")
    docks.do("reopen_case", case="club")
    assert docks.view()["cases"]["club"]["people"] == []


def test_deleting_a_case_leaves_only_what_players_know(widow):
    widow.edit(id_of(widow, "Matón 2"), hidden=False)
    widow.do("give_clue", "sam", clue=id_of(widow, "La carta"))
    assert widow.do("delete_case", case=id_of(widow, "La carta de la viuda")).to(ANA).changes == {}
    view = widow.view()
    assert [clue["title"] for clue in view["clues"].values()] == ["La carta"]
    assert [each["name"] for each in view["characters"].values() if "Mat" in each["name"]] == ["Matón 2"]
    assert view.keys().isdisjoint({"cases", "places"})
