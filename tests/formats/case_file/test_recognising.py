"""Which clue or person at the table each heading of a file is."""

import pytest

from tests.formats.case_file.files import PICTURES, WIDOW, changes, id_of, part, problems, told, without
from tests.rules.harness import ANA

NOTE = "# Case\n## Bar\n### Nota\n> Ven a las diez."
OTHER_NOTE = "# Case\n## Muelle\n### Nota\n> Fue Sal."
SEQUEL = "# Sequel\n## People\n### sal moretti\nHe is out on bail."


@pytest.fixture
def note(table):
    table.do("import_case", text=NOTE)
    table.do("give_clue", "sam", clue=id_of(table, "Nota"))
    return id_of(table, "Nota")


def held(table):
    return [clue["text"] for clue in table.view(ANA)["clues"].values()]


def test_a_held_clue_is_not_another_with_its_heading(table, note):
    table.do("import_case", text=OTHER_NOTE)
    assert (held(table), len(table.view()["clues"])) == (["Ven a las diez."], 2)


@pytest.mark.parametrize(("old", "new"), [("Bar", "Muelle"), ("Nota", "Papel"), ("diez", "once")])
def test_a_held_clue_is_the_one_that_agrees_in_two_things(table, note, old, new):
    table.do("import_case", text=NOTE.replace(old, new), tell=True)
    assert list(table.view()["clues"]) == [note]


def test_the_gm_says_that_a_clue_is_the_same_and_it_is_remembered(table, note):
    asked = part(table, OTHER_NOTE, "Nota")
    assert (asked["change"], asked["candidates"]) == ("new", [note])
    table.do("import_case", text=OTHER_NOTE, same_as={asked["key"]: note})
    assert held(table) == ["Ven a las diez."]
    table.do("import_case", text=OTHER_NOTE, tell=True)
    assert (held(table), list(table.view()["clues"])) == (["Fue Sal."], [note])


def test_the_gm_says_that_a_clue_is_new_and_it_is_remembered(table, note):
    edited = NOTE.replace("diez", "once")
    table.do("import_case", text=edited, same_as={part(table, edited, "Nota")["key"]: None})
    assert (held(table), len(table.view()["clues"]), told(table, edited)) == (["Ven a las diez."], 2, {})


@pytest.mark.parametrize(
    "same_as", [{"clue 2": None}, {"clue 1": "sam"}, {"person 1": "nobody"}, {"person 1": "sam", "person 2": "sam"}]
)
def test_a_choice_that_cannot_be_is_refused(table, note, same_as):
    assert table.refusal("import_case", text=f"{NOTE}\n## People\n### A\n### B", same_as=same_as).field == "same_as"


def test_a_heading_with_no_figures_brings_someone_back_and_only_adds(widow):
    sal = id_of(widow, "Sal Moretti")
    widow.edit(sal, hidden=False)
    before = widow.sheet(sal)
    widow.do("close_case", case=id_of(widow, "La carta de la viuda"))
    assert problems(widow, SEQUEL) == []
    for text in SEQUEL, SEQUEL, SEQUEL + "\nAlias: Otro", SEQUEL:
        assert widow.do("import_case", text=text, tell=True).to(ANA).changes == {}
        assert widow.sheet(sal) == before | {"gm_notes": "He did it, and he will deny it.\nHe is out on bail."}
    assert [sal in case["people"] for case in widow.known()["cases"].values()] == [True, True]
    widow.do("import_case", text="# Sequel")
    assert widow.sheet(sal)["max_hp"] == 56


def test_someone_added_from_the_cast_is_as_they_were(widow):
    sal = id_of(widow, "Sal Moretti")
    widow.edit(sal, hidden=False)
    before = widow.sheet(sal)
    widow.do("write_case", case="sequel", title="Sequel", people=[sal])
    assert widow.do("import_case", text=SEQUEL).to(ANA).events == []
    assert without(widow.sheet(sal), "gm_notes") == without(before, "gm_notes")


def test_a_namesake_with_figures_is_new_unless_the_gm_says_otherwise(widow):
    sal, text = id_of(widow, "Sal Moretti"), SEQUEL + "\nPV 70"
    asked = part(widow, text, "sal moretti")
    assert (asked["change"], asked["candidates"]) == ("new", [sal])
    widow.do("import_case", text=text, same_as={asked["key"]: sal})
    assert (widow.sheet(sal)["max_hp"], len(widow.sheet(sal)["weapons"])) == (70, 1)


def test_numbered_extras_are_always_new(widow):
    parts = widow.ask("preview_case", text="# Sequel\n## People\n### Matón ×2")["parts"]
    assert [(each["change"], each.get("candidates")) for each in parts] == [("new", None)] * 2


def test_wounded_people_with_no_notes_are_the_same_under_another_name(widow):
    thug = id_of(widow, "Matón 2")
    widow.do("adjust_hp", thug, amount=-5)
    widow.do("import_case", text=WIDOW.replace("Matón", "Gorila"))
    assert (id_of(widow, "Gorila 2"), widow.sheet(thug)["hp"]) == (thug, 43)


def test_someone_renamed_with_one_figure_changed_is_the_same(widow):
    assert changes(widow, WIDOW.replace("Sal Moretti", "Sal Moreno").replace("PV 56", "PV 60")) == {
        "Sal Moreno": "changed"
    }


def test_the_same_figures_with_another_name_and_story_are_a_question(table):
    table.do("import_case", text="# Case\n## People\n### Ed\nHP 9, Vigor 50\nThe driver.")
    asked = part(table, "# Case\n## People\n### Flo\nHP 9, Vigor 50\nThe singer.", "Flo")
    assert (asked["change"], asked["candidates"]) == ("new", [id_of(table, "Ed")])


@pytest.mark.parametrize("reopened", ["La carta de la viuda", "Sequel"])
def test_someone_in_two_closed_cases_is_back_in_the_cast_with_either(widow, reopened):
    widow.do("import_case", text=SEQUEL)
    for title in "La carta de la viuda", "Sequel":
        widow.do("close_case", case=id_of(widow, title))
    widow.do("reopen_case", case=id_of(widow, reopened))
    assert "put_away" not in widow.sheet(id_of(widow, "Sal Moretti"))


def test_a_sequels_export_does_not_make_the_first_cases_notes_its_own(widow):
    sal = id_of(widow, "Sal Moretti")
    widow.do("import_case", text=SEQUEL)
    for text in widow.ask("export_case", case=id_of(widow, "Sequel"))["text"], SEQUEL:
        widow.do("import_case", text=text)
    assert widow.sheet(sal)["gm_notes"] == "He did it, and he will deny it.\nHe is out on bail."


@pytest.fixture
def sal(widow):
    """Met, and noted by Ana."""
    sal = id_of(widow, "Sal Moretti")
    widow.do("meet", characters=[sal])
    widow.do("write_note", "sam", person=sal, text="He limps.", by=ANA)
    return sal


@pytest.mark.parametrize("edit", [{}, {"alias": None}, {"portrait": None}])
def test_someone_met_and_deleted_comes_back_as_the_players_know_them(widow, sal, edit):
    widow.edit(sal, **edit)
    widow.do("meet", characters=[sal])
    known = widow.view(ANA)
    widow.do("delete_character", sal)
    for _ in range(2):
        told = widow.do("import_case", text=WIDOW, pictures=PICTURES).to(ANA)
        assert (told.events, told.changes) == ([], {})
    widow.do("meet", characters=[id_of(widow, "Sal Moretti")])
    assert widow.view(ANA) == known


def test_undoing_their_return_leaves_them_remembered(widow, sal):
    widow.do("delete_character", sal)
    before = widow.state
    assert widow.do("import_case", text=WIDOW).to(ANA).changes == {}
    assert id_of(widow, "Sal Moretti") == sal
    widow.do("undo")
    assert widow.state == before


def test_someone_who_comes_back_is_at_their_places_again(table):
    text = "# Case\n## People\n### Sal\nHP 9\n## Bar\nPeople: Sal\n### Note\nKnown by: Sal\n> At ten."
    table.do("import_case", text=text)
    sal = id_of(table, "Sal")
    table.do("meet", characters=[sal])
    table.do("delete_character", sal)
    table.do("import_case", text=text)
    place, clue = table.state.places[id_of(table, "Bar")], table.state.clues[id_of(table, "Note")]
    assert place.people == clue.known_by == [sal]


def test_the_gm_says_that_someone_deleted_has_another_alias_now_and_players_wait_for_the_tick(widow, sal):
    widow.do("delete_character", sal)
    text = WIDOW.replace("El hombre del sombrero", "El cojo")
    asked = part(widow, text, "Sal Moretti")
    assert (asked["change"], asked["candidates"]) == ("new", [sal])
    widow.do("import_case", text=text, same_as={asked["key"]: sal})
    assert told(widow, text) == {"Sal Moretti": {"alias": ("El hombre del sombrero", "El cojo")}}


def test_the_gm_says_that_a_heading_is_not_the_one_deleted(widow, sal):
    widow.do("delete_character", sal)
    asked = part(widow, WIDOW, "Sal Moretti")
    assert (asked["change"], asked["id"]) == ("returns", sal)
    widow.do("import_case", text=WIDOW, same_as={asked["key"]: None})
    assert id_of(widow, "Sal Moretti") != sal


@pytest.mark.parametrize(("figures", "change"), [("", "returns"), ("\nPV 70", "new")])
def test_in_another_case_only_a_heading_with_no_figures_is_someone_deleted(widow, sal, figures, change):
    widow.edit(sal, alias=None)
    widow.do("delete_character", sal)
    assert part(widow, SEQUEL + figures, "sal moretti")["change"] == change


def test_personas_heads_the_people_as_people_does(table):
    assert part(table, "# Caso\n## Personas\n### Sal\nPV 9", "Sal")["kind"] == "person"
