"""Running a case by voice (H7). Sam has Balística, and Vera has Medicina."""

import pytest

from recamara.rules.model.capacity import Room
from tests.rules.harness import ANA, BEA, EVERYONE, GM, OBSERVER


@pytest.fixture
def case(table):
    table.do("write_clue", clue="casing", title="Casing", markdown="A .38", talents=["BALLISTICS"], skill="perception")
    table.do("write_clue", clue="wound", title="Wound", markdown="Fired close", talents=["medicina", "Balistica"])
    table.do("write_clue", clue="letter", title="Letter", markdown="I **know**", talents=["Grafología"])
    return table


def holders(table, clue):
    return [viewer for viewer in (ANA, BEA, OBSERVER) if clue in table.view(viewer)["clues"]]


def shown_to(entry):
    return [viewer for viewer in (ANA, BEA, OBSERVER) if "clue_shown" in entry.to(viewer).types]


def test_a_clue_goes_to_several_in_one_entry_and_neither_learns_of_the_other(case):
    given = case.do("give_clue", "sam", clue="casing", also=["vera", "sam"])
    assert [event["character"] for event in given.all("clue_found")] == ["sam", "vera"]
    for viewer, own in (ANA, "sam"), (BEA, "vera"):
        assert given.to(viewer).one("clue_found")["character"] == own
        assert case.view(viewer)["clues"]["casing"]["found_by"] == [own]
    case.do("undo")
    assert holders(case, "casing") == []


def test_h7_each_finder_is_told_of_their_own_talent_only_if_it_found_the_clue(case):
    def talents(clue, **how):
        return [event.get("talent") for event in case.do("give_clue", "sam", clue=clue, also=["vera"], **how).events]

    assert talents("wound") == [None, None]
    assert talents("wound", with_talent=True) == ["Balística", "Medicina"]
    assert talents("casing", with_talent=True) == ["Balística", None]


def test_nobody_gets_a_clue_if_one_of_those_named_is_gone(case):
    assert case.refused("give_clue", "sam", clue="casing", also=["gone"]) == "unknown_character"
    assert case.refused("show_clue", clue="casing", characters=["sam", "gone"]) == "unknown_character"
    assert holders(case, "casing") == []


def test_a_clue_for_all_opens_on_no_screen(case):
    revealed = case.do("reveal_clue", clue="letter")
    assert (revealed.to(OBSERVER).types, holders(case, "letter")) == (["clue_shared"], [ANA, BEA, OBSERVER])


@pytest.mark.parametrize(
    ("command", "by"), [({"type": "share_clue", "character": "sam"}, ANA), ({"type": "reveal_clue"}, GM)]
)
def test_sharing_what_is_shared_tells_nothing_and_leaves_nothing_to_undo(case, command, by):
    case.do("give_clue", "sam", clue="letter")
    case.do("reveal_clue", clue="letter")
    again = case.send(command | {"clue": "letter"}, by)
    assert [again.to(viewer).events for viewer in EVERYONE] == [[]] * len(EVERYONE)
    case.do("undo")
    assert holders(case, "letter") == [ANA]


def test_repeating_a_sharing_that_was_done_meanwhile_tells_only_the_gm(case):
    first = case.do("reveal_clue", clue="letter")
    case.do("undo")
    case.do("reveal_clue", clue="letter")
    again = case.do("repeat", seq=first.seq)
    assert (again.to(GM).types, again.to(ANA).types) == (["repeated"], [])
    assert case.do("undo").one("undone")["seq"] == again.seq


def test_a_handout_is_given_once_and_shown_as_often_as_the_gm_likes(case):
    first, again = (case.do("show_clue", clue="letter") for _ in range(2))
    assert (first.to(BEA).types, again.to(BEA).types) == (["clue_shared", "clue_shown"], ["clue_shown"])
    assert shown_to(first) == holders(case, "letter") == [ANA, BEA, OBSERVER]


def test_a_handout_for_some_reaches_only_their_owners(case):
    shown = case.do("show_clue", clue="letter", characters=["vera", "thug"])
    assert shown_to(shown) == holders(case, "letter") == [BEA]
    assert case.view()["clues"]["letter"]["found_by"] == ["vera", "thug"]
    assert case.do("show_clue", clue="letter", characters=["vera"]).types == ["clue_shown"]


def test_a_handout_for_someone_hidden_is_not_one_for_everybody(case):
    case.edit("thug", hidden=True)
    assert shown_to(case.do("show_clue", clue="letter", characters=["thug"])) == []


def test_h7_a_search_gives_several_clues(case):
    case.do("search", "sam", text="The body", by=ANA)
    assert case.refusal("answer", prompt=case.prompts()[0]["id"], choice="check", clues=["wound"]).field == "clues"
    found = case.answer("search", "give", clue="letter", clues=["casing", "letter"]).to(ANA)
    assert [(event["clue"], event.get("talent")) for event in found.events] == [
        ("letter", None),
        ("casing", "Balística"),
    ]
    assert (case.prompts(), holders(case, "casing"), holders(case, "wound")) == ([], [ANA], [])


def test_the_grid_has_one_row_for_a_talent_however_it_is_spelt(case):
    assert case.ask("talent_grid", characters=["sam", "vera", "sam"])["talents"] == [
        {"talent": "Balística", "characters": ["sam"], "clues": ["casing", "wound"]},
        {"talent": "Medicina", "characters": ["vera"], "clues": ["wound"]},
        {"talent": "Grafología", "characters": [], "clues": ["letter"]},
    ]


def test_notes_are_read_by_their_author_and_the_gm_until_they_are_shared(case):
    def readers():
        return [viewer for viewer in EVERYONE if case.view(viewer).get("notes")]

    written = case.do("write_note", "sam", person="thug", text=" He lies. ", by=ANA)
    assert (readers(), written.to(BEA).events) == ([GM, ANA], [])
    assert "lies" not in str(written.events)
    case.do("write_note", "sam", person="thug", text="He lies.", shared=True, by=ANA)
    assert readers() == [GM, ANA, BEA]
    (note,) = case.view(BEA)["notes"].values()
    assert note == {"id": note["id"], "character": "sam", "person": "thug", "text": "He lies.", "shared": True}
    taken_back = case.do("write_note", "sam", person="thug", text="He lies.", by=ANA)
    assert taken_back.to(BEA).changes == {"notes": {note["id"]: None}}
    assert case.do("write_note", "sam", person="thug", text=" ", by=ANA).one("note_written")["erased"]
    assert readers() == []


def test_a_shared_note_waits_until_its_reader_knows_what_it_is_about(case):
    case.do("give_clue", "sam", clue="casing")
    case.do("write_note", "sam", clue="casing", text="Police issue", shared=True, by=ANA)
    assert "notes" not in case.view(BEA)
    (arrived,) = case.do("give_clue", "vera", clue="casing").to(BEA).changes["notes"].values()
    assert arrived["text"] == "Police issue"


def test_a_note_needs_one_subject_and_some_text(case):
    case.do("reveal_clue", clue="casing")
    causes = [
        case.refusal("write_note", "sam", by=ANA, **fields).cause
        for fields in ({"text": "?"}, {"text": "?", "clue": "casing", "person": "thug"}, {"clue": "casing"})
    ]
    assert causes == ["conflict", "conflict", "blank"]


def test_a_full_notebook_can_still_be_rewritten_and_takes_no_room_from_others(case, monkeypatch):
    monkeypatch.setattr("recamara.rules.model.capacity.NOTES", Room(1, 1))
    case.do("write_note", "sam", person="thug", text="One", by=ANA)
    assert case.refused("write_note", "sam", person="vera", text="Two", by=ANA) == "too_many"
    case.do("write_note", "sam", person="thug", text="Again", by=ANA)
    case.do("write_note", "vera", person="thug", text="Mine", by=BEA)
    assert [note["text"] for note in case.view()["notes"].values()] == ["Again", "Mine"]
