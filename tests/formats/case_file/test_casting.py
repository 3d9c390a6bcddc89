"""Who is at a place and who knows a clue, in a file and over the next one; and what a citation keeps."""

import pytest

from tests.formats.case_file.files import changes, id_of, part, problems

PEOPLE = (
    "# A\n## People\n### Sgt Doyle\nAlias: The cop\nHP 9\n### Nora Roth\nHP 9\n### Abel Roth\nHP 9\n### Thug ×2\nHP 9\n"
)


def names(table, ids):
    return [table.state.characters[each].name for each in ids]


def at_the_pier(table):
    return names(table, table.state.places[id_of(table, "Pier")].people)


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("People: Nora Roth, Sgt Doyle", ["Nora Roth", "Sgt Doyle"]),
        ("- **PERSONAJES:** nora y  DOYLE.", ["Nora Roth", "Sgt Doyle"]),
        ("People: [[Nora Roth|her]]; the cop", ["Nora Roth", "Sgt Doyle"]),
        ("People: Thug", ["Thug 1", "Thug 2"]),
        ("People: Thug ×2", ["Thug 1", "Thug 2"]),
        ("People: Thug 2, Thug 2", ["Thug 2"]),
    ],
)
def test_a_line_puts_people_at_a_place(table, line, people):
    text = f"{PEOPLE}## Pier\n{line}\n"
    assert (problems(table, text), part(table, text, "Pier")["people"]) == ([], people)
    table.do("import_case", text=text)
    assert (at_the_pier(table), table.state.places[id_of(table, "Pier")].notes.markdown) == (people, "")


@pytest.mark.parametrize("line", ["People: Nora, some sailors", "People: Nora, Roth"])
def test_a_name_that_is_nobodys_or_several_peoples_is_a_problem_and_loses_nothing(table, line):
    text = f"{PEOPLE}## Pier\n{line}\n"
    assert problems(table, text) == [(13, "unknown_person")]
    table.do("import_case", text=text)
    assert (at_the_pier(table), table.state.places[id_of(table, "Pier")].notes.markdown) == (["Nora Roth"], line)


def test_the_next_file_takes_away_only_whom_the_last_one_gave(table):
    def file(people):
        return f"{PEOPLE}## Pier\nPeople: {people}\n### Key\nKnown by: {people}\n> Brass."

    table.do("import_case", text=file("Nora, Doyle, Thug 1"))
    typed = [id_of(table, name) for name in ("Nora Roth", "Sgt Doyle", "Abel Roth")]
    table.do("write_place", place=id_of(table, "Pier"), people=typed)
    table.do("write_clue", clue=id_of(table, "Key"), known_by=typed)
    assert changes(table, file("Nora, Thug")) == {"Pier": "changed", "Key": "changed"}
    table.do("import_case", text=file("Nora, Thug"))
    knowers = names(table, table.state.clues[id_of(table, "Key")].known_by)
    assert at_the_pier(table) == knowers == ["Nora Roth", "Thug 2", "Abel Roth"]


def test_someone_placed_at_the_table_outlasts_an_export_and_then_the_old_file(table):
    table.do("import_case", text=f"{PEOPLE}## Pier\n", case="a")
    table.do("write_place", place=id_of(table, "Pier"), people=[id_of(table, "Nora Roth")])
    table.do("import_case", text=table.ask("export_case", case="a")["text"])
    table.do("import_case", text=f"{PEOPLE}## Pier\n")
    assert at_the_pier(table) == ["Nora Roth"]


def test_two_who_came_to_share_a_name_do_not_change_places_when_their_export_is_imported(table):
    table.do("import_case", text=f"{PEOPLE}## Pier\nPeople: Nora\n### Key\nKnown by: Abel\n> Brass.", case="a")
    nora, abel = id_of(table, "Nora Roth"), id_of(table, "Abel Roth")
    table.edit(nora, name="Abel Roth")
    table.do("import_case", text=table.ask("export_case", case="a")["text"])
    assert table.state.places[id_of(table, "Pier")].people == [nora]
    assert table.state.clues[id_of(table, "Key")].known_by == [abel]


OLD = "# A\n## People\n### Doyle\nHP 9\n"
OLD += "## Pier\nPeople: Doyle\n### Key\n> Brass.\n\nSee [[Ash]].\n## Bar\n### Ash\n> Grey.\n"
EVERYTHING = {"Doyle", "Pier", "Key", "Bar", "Ash"}


def kept(table, text="# A\n"):
    staying = {title for title, change in changes(table, text).items() if change == "kept"}
    table.do("import_case", text=text)
    assert {each for each in EVERYTHING if f"# {each}\n" in table.ask("export_case", case="a")["text"]} <= staying
    return staying


@pytest.mark.parametrize(
    ("link", "staying"), [("Nobody", set()), ("Doyle", {"Doyle"}), ("ash", {"Ash", "Bar"}), ("Key", EVERYTHING)]
)
@pytest.mark.parametrize("where", ["another case", "a sheet", "the new file"])
def test_what_a_note_cites_is_not_deleted_and_nor_is_what_that_needs(table, where, link, staying):
    table.do("import_case", text=OLD, case="a")
    if where == "another case":
        table.do("write_case", case="b", title="B", gm_notes=f"[[{link}]]")
    elif where == "a sheet":
        table.edit("sam", gm_notes=f"[[{link}]]")
    assert kept(table, f"# A\n[[{link}]]" if where == "the new file" else "# A\n") == staying


@pytest.mark.parametrize("command", [("set_scene", {}), ("write_place", {"scene_uuid": "Scene.a"})])
def test_the_scene_and_a_place_that_is_tied_to_one_stay(table, command):
    table.do("import_case", text=OLD, case="a")
    table.do(command[0], place=id_of(table, "Pier"), **command[1])
    assert kept(table) == {"Pier", "Doyle"}
