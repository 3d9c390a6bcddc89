"""Whom the table has met, and the notes that outlive what they are about."""

import pytest

from recamara.rules.model import capacity
from recamara.table import as_logged
from recamara.table.views import pictures_shown
from tests.rules.cast import THUG
from tests.rules.harness import ANA, BEA, EVERYONE, OBSERVER

FACE, NEW_FACE = ("pic-" + digit * 24 for digit in "01")
DOYLE = THUG | {"id": "x1", "name": "Doyle", "alias": "The lieutenant", "portrait": FACE, "hidden": True}
LIEUTENANT = {"id": "x1", "name": "The lieutenant", "portrait": FACE}


@pytest.fixture
def table(table):
    table.do("forget_person", person="thug")
    table.do("put_character", DOYLE)
    table.do("write_case", case="first", title="First", people=["x1"])
    return table


def people(table, viewer=ANA):
    return table.view(viewer).get("people", {})


def notes(table, viewer=ANA):
    return [{**note, "id": ""} for note in table.view(viewer).get("notes", {}).values()]


def test_an_introduction_puts_someone_in_every_case_file_and_not_in_sight(table):
    entry = table.do("meet", characters=["x1"])
    assert [people(table, viewer) for viewer in EVERYONE] == [{"x1": LIEUTENANT}] * 4
    assert "x1" not in table.view(ANA)["characters"]
    assert table.refused("shoot", "sam", weapon="colt", target="x1", by=ANA) == "unknown_character"
    assert (entry.story.names, entry.to(ANA).story.names) == ({"x1": "Doyle"}, {"x1": "The lieutenant"})
    assert FACE in pictures_shown(table.state, OBSERVER)
    table.do("undo")
    assert (people(table), as_logged(entry.played.record.stories, ANA, undone=True).names) == ({}, {})


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("edit_character", {"character": "x1", "changes": {"hidden": False}}),
        ("put_character", {"character": DOYLE | {"hidden": False}}),
    ],
)
def test_coming_into_sight_is_a_meeting_unless_it_is_the_maps_doing(table, command, fields):
    table.do(command, **fields, meet=False)
    assert people(table) == {}
    table.do(command, **fields)
    assert people(table) == {"x1": LIEUTENANT}


def test_taking_part_is_a_meeting_only_if_the_whole_table_is_told(table):
    table.do("check", "thug", trait="fighting", visibility="blind")
    table.do("check", "x1", trait="fighting")
    assert people(table) == {}
    assert table.do("aim", "sam", target="thug", by=ANA).to(BEA).changes["people"].keys() == {"thug"}


def test_an_extra_is_neither_listed_nor_a_new_face_until_somebody_notes_it(table):
    for number in 1, 2:
        table.do("put_character", THUG | {"id": f"t{number}", "name": f"Thug {number}"})
    table.do("start_encounter", characters=["sam", "t1", "t2"])
    assert people(table) == {}
    table.do("write_note", "sam", person="t2", text="He limps", by=ANA)
    assert table.do("end_evening").one("evening_ended")["met"] == ["t2"]


@pytest.mark.parametrize(
    "fate",
    [
        {"kind": "edit_character", "character": "x1", "changes": {"alias": "The tramp", "portrait": NEW_FACE}},
        {"kind": "set_wounds", "character": "x1", "dead": True},
        {"kind": "put_away", "characters": ["x1"]},
        {"kind": "delete_character", "character": "x1"},
        {"kind": "delete_case", "case": "first"},
    ],
    ids=lambda fate: fate["kind"],
)
def test_out_of_sight_someone_stays_as_last_seen_with_the_notes_on_them(table, fate):
    table.edit("x1", hidden=False)
    table.do("write_note", "sam", person="x1", text="He lies", shared=True, by=ANA)
    table.do("adjust_hp", "x1", amount=-20)
    table.edit("x1", hidden=True)
    entry = table.do(**fate)
    assert (entry.to(ANA).events, entry.to(ANA).changes) == ([], {})
    assert people(table) == {"x1": LIEUTENANT | {"condition": "seriously_wounded"}}
    assert [note["person"] for viewer in (ANA, BEA) for note in notes(table, viewer)] == ["x1", "x1"]
    assert pictures_shown(table.state, ANA) == {FACE}
    table.do("write_note", "sam", person="x1", text="He still lies", by=ANA)
    assert table.do("end_evening").to(ANA).story.names == {"x1": "The lieutenant"}


def test_someone_seen_again_is_as_they_are_now(table):
    table.do("meet", characters=["x1"])
    table.edit("x1", alias="The tramp")
    table.do("edit_character", "x1", changes={"hidden": False}, meet=False)
    assert people(table)["x1"]["name"] == "The tramp"


def test_the_real_name_reaches_the_case_file_from_out_of_sight_and_nothing_else_does(table):
    table.do("meet", characters=["x1"])
    table.edit("x1", alias="The tramp", portrait=NEW_FACE)
    told = table.edit("x1", alias=None).to(ANA)
    assert (told.one("unmasked")["alias"], told.story.names) == ("The lieutenant", {"x1": "Doyle"})
    assert people(table) == {"x1": LIEUTENANT | {"name": "Doyle"}}
    table.do("undo")
    assert people(table) == {"x1": LIEUTENANT}


def test_a_person_is_archived_with_the_case_they_were_met_in_until_seen_again(table):
    table.do("meet", characters=["x1"])
    table.do("write_case", case="second", title="Second", people=["x1"])
    table.do("close_case", case="first")
    assert (people(table), table.archive(ANA)["people"]) == ({}, {"x1": LIEUTENANT | {"put_away": True}})
    assert "put_away" not in table.sheet("x1")
    table.edit("x1", hidden=False)
    assert people(table) == {"x1": LIEUTENANT}
    table.do("close_case", case="second")
    assert [table.archive()[part]["x1"]["put_away"] for part in ("people", "characters")] == [True, True]


def test_deleting_a_case_leaves_whoever_is_met_or_in_another(table):
    for key in "met", "returning":
        table.do("put_character", DOYLE | {"id": key})
    table.do("write_case", case="first", people=["x1", "met", "returning"])
    table.do("write_case", case="second", title="Second", people=["returning"])
    table.do("meet", characters=["met"])
    table.do("delete_case", case="first")
    assert list(table.state.characters) == ["sam", "vera", "thug", "met", "returning"]


def test_someone_handed_to_a_player_is_one_of_the_party_and_keeps_the_notes_on_them(table):
    table.do("write_note", "sam", person="thug", text="Useful", by=ANA)
    table.edit("thug", owners=["bea"])
    assert (people(table), notes(table)[0]["person"]) == ({}, "thug")


def test_undo_passes_over_a_note_to_the_mistake_before_it(table):
    table.do("meet", characters=["x1"])
    mistake = table.do("adjust_hp", "sam", amount=-9)
    table.do("write_note", "sam", person="x1", text="He lies", by=ANA)
    assert table.do("undo", seq=mistake.seq).one("undone")["seq"] == mistake.seq
    assert (table.sheet("sam")["hp"], notes(table)[0]["text"]) == (50, "He lies")


def test_a_note_on_a_stranger_is_a_meeting_which_is_undone_and_repeated_without_the_note(table):
    noted = table.do("write_note", "sam", person="thug", text="He lies", shared=True, by=ANA)
    assert noted.to(BEA).types == ["met"]
    table.do("undo")
    (loose,) = table.view(ANA)["notes"]
    assert (people(table), notes(table, BEA)) == ({}, [])
    table.do("write_note", "sam", note=loose, text="He lied", by=ANA)
    table.do("repeat", seq=noted.seq)
    assert notes(table) == [{"id": "", "character": "sam", "text": "He lied", "person": "thug"}]


@pytest.mark.parametrize("how", [{"kind": "delete_clue", "clue": "ash"}, {"kind": "undo"}], ids=lambda how: how["kind"])
def test_a_note_whose_clue_goes_is_left_loose_with_its_author_who_alone_can_erase_it(table, how):
    table.do("put_clue", clue={"id": "ash", "text": "Ash"})
    table.do("reveal_clue", clue="ash")
    table.do("write_note", "sam", clue="ash", text="Cuban", shared=True, by=ANA)
    table.do(**how)
    (key,) = table.view(ANA)["notes"]
    assert (notes(table), notes(table, BEA)) == ([{"id": "", "character": "sam", "text": "Cuban", "shared": True}], [])
    assert table.refused("write_note", "sam", note=key) == "forbidden"
    assert table.refusal("write_note", "vera", note=key, by=BEA).cause == "unknown_name"
    table.do("write_note", "sam", note=key, by=ANA)
    assert table.state.notes == {}


def test_a_deleted_characters_notes_are_hidden_and_come_back_with_them(table):
    table.do("write_note", "sam", person="thug", text="He lies", shared=True, by=ANA)
    (key,) = table.state.notes
    assert table.do("delete_character", "sam").to(BEA).changes["notes"] == {key: None}
    assert table.do("undo").to(BEA).changes["notes"][key]["text"] == "He lies"


def test_a_shared_note_stays_while_its_author_is_hidden_and_does_not_name_them(table):
    table.do("write_note", "sam", person="thug", text="He lies", shared=True, by=ANA)
    table.edit("sam", hidden=True)
    assert [(note["character"], note["text"]) for note in notes(table, BEA)] == [("", "He lies")]


def test_two_writers_of_one_note_keep_both_lines_or_are_told_that_they_do_not_fit(table):
    note = {"character": "sam", "person": "thug", "by": ANA}
    table.do("write_note", text="He lies", **note)
    table.do("write_note", text="He lies\nHe limps", base="He lies", **note)
    table.do("write_note", text="He lies\nHe drinks", base="He lies", **note)
    assert notes(table)[0]["text"] == "He lies\nHe limps\nHe drinks"
    assert table.refusal("write_note", text="ñ" * 2_000, base="", **note).cause == "too_long_merged"


def test_a_full_case_file_refuses_an_introduction_and_never_a_shot(table, monkeypatch):
    monkeypatch.setitem(capacity.MOST, "people", 1)
    table.do("meet", characters=["x1"])
    assert table.refused("meet", characters=["thug"]) == "too_many"
    table.shoot(99, target="thug")
    assert list(people(table)) == ["x1"]
