"""Dropping an edited file over its case."""

from tests.formats.case_file.files import PICTURES, WIDOW, changes, described, id_of, without
from tests.rules.harness import ANA


def test_the_same_file_changes_nothing_even_without_its_pictures(widow):
    assert changes(widow, WIDOW) == {}
    assert widow.ask("preview_case", text=WIDOW)["problems"] == []
    entry = widow.do("import_case", text=WIDOW)
    assert (entry.types, entry.changes) == (["case_imported"], {})


def test_what_was_found_wounded_spent_or_revealed_stays(widow):
    sal, casing = id_of(widow, "Sal Moretti"), id_of(widow, "El casquillo")
    (gun,) = (weapon["id"] for weapon in widow.sheet(sal)["weapons"])
    widow.edit(sal, hidden=False, alias=None)
    widow.do("adjust_hp", sal, amount=-10)
    widow.do("set_counter", sal, weapon=gun, marks=1)
    widow.do("move_weapon", id_of(widow, "Matón 1"), weapon="revolver-del-38", target="sam")
    widow.do("give_clue", "sam", clue=casing)

    edited = WIDOW.replace("PV 56", "PV 60").replace("daño 2d10", "daño 3d6").replace("radiador", "sofá")
    assert changes(widow, edited, tell=True) == {"Sal Moretti": "changed", "El casquillo": "changed"}
    assert widow.do("import_case", text=edited, tell=True).one("case_imported")["created"] is False
    assert (widow.sheet(sal)["hp"], widow.sheet(sal, ANA)["name"]) == (50, "Sal Moretti")
    assert (widow.weapon(sal, gun)["damage"], widow.counter(sal, gun)["marks"]) == ("3d6", 1)
    assert widow.sheet(id_of(widow, "Matón 1"))["weapons"] == []
    assert widow.view(ANA)["clues"][casing]["text"] == "Un casquillo del 45 bajo el sofá."


def test_a_clue_is_known_in_a_renamed_place_and_under_a_new_title(widow):
    before = list(widow.view()["clues"])
    edited = WIDOW.replace("Despacho de Whitlock", "Oficina").replace("El casquillo", "La vaina")
    widow.do("import_case", text=edited)
    assert list(widow.view()["clues"]) == before
    assert [place["title"] for place in described(widow)["places"]] == ["Oficina"]


def test_two_clues_with_one_title_are_told_apart_by_their_places(table):
    first, second = "## Bar\n### Prints\n> A thumb\n", "## Pier\n### Prints\n> A boot\n"
    table.do("import_case", text=f"# Case\n{first}{second}")
    table.do("give_clue", "sam", clue=next(iter(table.view()["clues"])))
    table.do("import_case", text=f"# Case\n{second}{first}".replace("> A", "> One"), tell=True)
    assert [clue["text"] for clue in table.view(ANA)["clues"].values()] == ["One thumb"]


def test_what_the_file_drops_goes_unless_it_is_known_or_was_written_by_hand(widow):
    widow.do("give_clue", "sam", clue=id_of(widow, "La carta"))
    widow.edit(id_of(widow, "Matón 3"), hidden=False)
    widow.do("write_clue", clue="ash", title="Ash", case=id_of(widow, "La carta de la viuda"), place="The roof")
    edited = WIDOW.partition("## Despacho")[0].replace(" ×3", "")
    assert changes(widow, edited) == {
        "Matón": "changed",
        "Matón 2": "removed",
        "Matón 3": "kept",
        "Despacho de Whitlock": "kept",
        "El casquillo": "removed",
        "La carta": "kept",
    }
    assert widow.do("import_case", text=edited).to(ANA).changes == {}
    case = described(widow)
    assert [each["name"] for each in case["people"]] == ["Sal Moretti", "Matón", "Matón 3"]
    assert [[clue["title"] for clue in place["clues"]] for place in case["places"]] == [["La carta"], ["Ash"]]


def test_a_renamed_case_is_updated_only_when_it_is_named(widow):
    case, renamed = id_of(widow, "La carta de la viuda"), WIDOW.replace("de la viuda", "perdida")
    assert widow.ask("preview_case", text=renamed)["case"] is None
    widow.do("import_case", text=renamed, case=case)
    assert id_of(widow, "La carta perdida") == case
    widow.do("import_case", text=renamed, pictures=PICTURES, case="again")
    assert (len(widow.view()["cases"]), len(widow.view()["clues"])) == (2, 4)


def test_what_is_added_to_a_closed_case_is_put_away_with_it(widow):
    case = id_of(widow, "La carta de la viuda")
    widow.do("close_case", case=case)
    widow.do("import_case", text=WIDOW.replace("×3", "×4") + "### Ceniza\n> Ceniza")
    newcomers = [("characters", "Matón 4"), ("clues", "Ceniza")]

    def away():
        return [widow.known()[kind][id_of(widow, name)].get("put_away") for kind, name in newcomers]

    assert away() == [True, True]
    widow.do("reopen_case", case=case)
    assert away() == [None, None]


def test_investigators_arrive_in_sight_and_outlive_the_case(table):
    table.do("import_case", text="# Case\n## Investigadores\n### Effie\nPV 40\n> You owe rent.\nShe is the heir.")
    effie = id_of(table, "Effie")
    table.do("close_case", case=id_of(table, "Case"))
    table.do("delete_case", case=id_of(table, "Case"))
    table.edit(effie, owners=["ana"])
    sheet = table.sheet(effie, ANA)
    assert (sheet["notes"], sheet["hidden"], "put_away" in sheet) == ("You owe rent.", False, False)
    assert "heir" not in str(sheet)


def test_a_slip_in_a_line_takes_nothing_off_the_sheet(widow):
    before = described(widow)["people"][0]
    widow.do("import_case", text=WIDOW.replace("Vigor 60", "Vigor 6O").replace("daño 2d10", "daño 2dl0"))
    assert without(described(widow)["people"][0], "gm_notes") == without(before, "gm_notes")


def test_someone_who_is_only_renamed_is_the_same_character(widow):
    sal = id_of(widow, "Sal Moretti")
    widow.do("import_case", text=WIDOW.replace("Sal Moretti", "Sal Moreno"))
    assert id_of(widow, "Sal Moreno") == sal
