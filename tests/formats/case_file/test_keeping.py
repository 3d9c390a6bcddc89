"""An import loses nothing that was typed at the table, and an export nothing that the case was."""

import pytest
from msgspec.structs import replace

from tests.formats.case_file.files import PICTURES, WIDOW, changes, described, id_of, part
from tests.rules.harness import ANA, Table


def notes_on(table):
    case = described(table)
    (place,) = case["places"]
    return [each["gm_notes"] for each in (case, place, place["clues"][0], case["people"][0])]


def type_notes(table):
    on_case, on_place, on_clue, on_sal = (f"{notes}\nTyped" for notes in notes_on(table))
    table.do("write_case", case=id_of(table, "La carta de la viuda"), gm_notes=on_case)
    table.do("write_place", place=id_of(table, "Despacho de Whitlock"), gm_notes=on_place)
    table.do("write_clue", clue=id_of(table, "El casquillo"), gm_notes=on_clue)
    table.edit(id_of(table, "Sal Moretti"), gm_notes=on_sal)


def forget_the_file(table):
    """As a table of format 3 has it: which things came from the file, but not what it said of them."""
    parts = {name: getattr(table.state, name) for name in ("cases", "places", "clue_pages")}
    unrecorded = {name: {key: replace(each, given=None) for key, each in held.items()} for name, held in parts.items()}
    table.state = replace(table.state, **unrecorded)


def at_another_table(table):
    (case,) = table.view()["cases"]
    file, other = table.ask("export_case", case=case), Table("hardboiled")
    other.do("import_case", text=file["text"], pictures=file["pictures"])
    return other


def test_typed_notes_stay_under_the_same_file(widow):
    type_notes(widow)
    typed = notes_on(widow)
    assert widow.do("import_case", text=WIDOW).changes == {}
    assert notes_on(widow) == typed


def test_the_files_lines_change_around_typed_ones(widow):
    type_notes(widow)
    edited = WIDOW.replace("The GM's", "Some").replace("It matches", "It is").replace("deny", "admit")
    shown = part(widow, edited, "El casquillo")
    assert (shown["changes"][0]["after"], shown["kept_lines"]) == ("It is Moretti's gun.\nTyped", ["Typed"])
    widow.do("import_case", text=edited)
    firsts = ["Some notes on the case.", "Some notes on the place.", "It is Moretti's gun."]
    assert [sorted(each.splitlines()) for each in notes_on(widow)] == [
        [line, "Typed"] for line in [*firsts, "He did it, and he will admit it."]
    ]


def test_a_players_own_lines_stay_on_her_sheet(table):
    text = "# Case\n## Investigators\n### Effie\nHP 40\n> You owe rent."
    table.do("import_case", text=text)
    effie = id_of(table, "Effie")
    table.edit(effie, owners=["ana"])
    table.edit(effie, by=ANA, notes="Ask Sal.\nYou owe rent.")
    table.do("import_case", text=text.replace("rent", "money"), tell=True)
    assert table.sheet(effie)["notes"] == "Ask Sal.\nYou owe money."


def test_with_no_record_of_the_last_file_it_only_adds(widow):
    forget_the_file(widow)
    edited = WIDOW.replace("notes on the case", "new line").partition("### La carta\n")[0]
    widow.do("import_case", text=edited)
    assert notes_on(widow)[0] == "The GM's notes on the case.\nThe GM's new line."
    assert changes(widow, edited) == {"La carta": "kept"}


def test_a_clues_text_is_the_files_once_that_changes_and_typed_lines_go_to_the_notes(widow):
    casing = id_of(widow, "El casquillo")
    typed = "Un casquillo del **45** bajo el radiador.\nHuele a pólvora."
    widow.do("write_clue", clue=casing, markdown=typed, talents=["Balística", "Química"])
    assert widow.do("import_case", text=WIDOW).changes == {}
    widow.do("import_case", text=WIDOW.replace(" bajo el radiador", "").replace("Balística, ", "Medicina, "))
    page = widow.view()["clue_pages"][casing]
    assert page["markdown"] == "Un casquillo del **45**."
    assert page["gm_notes"] == "It matches Moretti's gun.\n\nHuele a pólvora."
    assert widow.view()["clues"][casing]["talents"] == ["Química", "Medicina"]


def test_titles_typed_in_the_casebook_stay_and_the_file_still_finds_them(widow):
    widow.do("write_case", case=id_of(widow, "La carta de la viuda"), title="Primero")
    widow.do("write_place", place=id_of(widow, "Despacho de Whitlock"), title="Oficina")
    widow.do("write_clue", clue=id_of(widow, "El casquillo"), title="La vaina")
    assert widow.do("import_case", text=WIDOW).changes == {}


def test_what_the_file_drops_stays_if_it_was_edited_or_is_in_use(widow):
    type_notes(widow)
    widow.do("adjust_hp", id_of(widow, "Matón 1"), amount=-1)
    widow.do("start_encounter", characters=["sam", id_of(widow, "Matón 2")])
    widow.do("import_case", text="# La carta de la viuda")
    case = described(widow)
    assert [each["name"] for each in case["people"]] == ["Sal Moretti", "Matón 1", "Matón 2"]
    assert [[clue["title"] for clue in place["clues"]] for place in case["places"]] == [["El casquillo"]]


def test_notes_that_do_not_fit_together_are_refused_by_name(widow):
    widow.edit(id_of(widow, "Sal Moretti"), gm_notes="a" * 9_000)
    refusal = widow.refusal("import_case", text=WIDOW.replace("He did it", "b" * 2_000))
    assert (refusal.cause, refusal.value) == ("notes_full", "Sal Moretti")


@pytest.mark.parametrize("alias", ["El hombre del sombrero", "El del clavel"])
def test_an_export_has_the_alias_of_someone_unmasked(widow, alias):
    sal = id_of(widow, "Sal Moretti")
    widow.edit(sal, hidden=False, alias=alias)
    widow.edit(sal, alias=None)
    assert described(at_another_table(widow))["people"][0]["alias"] == alias
    text = widow.ask("export_case", case=id_of(widow, "La carta de la viuda"))["text"]
    widow.do("import_case", text=text, tell=True)
    assert widow.sheet(sal, ANA)["name"] == "Sal Moretti"


def test_an_export_leaves_out_what_stays_only_because_players_know_it(widow):
    widow.do("give_clue", "sam", clue=id_of(widow, "La carta"))
    widow.edit(id_of(widow, "Matón 3"), hidden=False)
    widow.do("import_case", text=WIDOW.partition("## Despacho")[0].replace("×3", "×2"))
    case = described(at_another_table(widow))
    assert (case["places"], case["clues"], len(case["people"])) == ([], [], 3)


def test_an_export_with_a_pasted_replacement_character_imports(widow):
    widow.do("write_clue", clue=id_of(widow, "La carta"), title="Ma\ufffdana", markdown="Se\ufffdor")
    assert described(at_another_table(widow)) == described(widow)


def test_an_export_keeps_the_two_kinds_of_notes_apart(widow):
    notes = {"notes": "a" * 6_000, "gm_notes": "Notas de la ficha:\n> " + "b" * 6_000}
    widow.edit(id_of(widow, "Sal Moretti"), **notes, portrait=PICTURES["sal.jpg"])
    assert described(at_another_table(widow)) == described(widow)


def test_a_long_export_imports(widow):
    for number in range(15):
        case = id_of(widow, "La carta de la viuda")
        widow.do("write_place", place=f"p{number}", case=case, title=f"Place {number}", gm_notes="a" * 20_000)
    assert described(at_another_table(widow)) == described(widow)


def drop_its_export(table):
    table.do("import_case", text=table.ask("export_case", case=id_of(table, "La carta de la viuda"))["text"])


@pytest.mark.parametrize("times", [1, 2])
def test_typed_notes_that_came_back_in_an_export_stay_under_an_older_file(widow, times):
    type_notes(widow)
    typed = notes_on(widow)
    for _ in range(times):
        drop_its_export(widow)
    widow.do("import_case", text=WIDOW)
    assert notes_on(widow) == typed


def test_a_players_lines_and_a_clues_that_came_back_in_an_export_are_still_typed_ones(widow):
    text, casing = f"{WIDOW}## Investigadores\n### Effie\nPV 40\n> You owe rent.", id_of(widow, "El casquillo")
    widow.do("import_case", text=text)
    effie = id_of(widow, "Effie")
    widow.edit(effie, owners=["ana"])
    widow.edit(effie, by=ANA, notes="You owe rent.\nAsk Sal.")
    widow.do("write_clue", clue=casing, markdown="Un casquillo del **45** bajo el radiador.\nHuele a pólvora.")
    drop_its_export(widow)
    widow.do("import_case", text=text, tell=True)
    assert widow.sheet(effie)["notes"] == "You owe rent.\nAsk Sal."
    assert widow.view()["clue_pages"][casing]["gm_notes"] == "It matches Moretti's gun.\n\nHuele a pólvora."


def test_what_was_made_in_the_casebook_and_came_back_in_an_export_stays_under_an_older_file(widow):
    case = id_of(widow, "La carta de la viuda")
    widow.do("write_place", place="bar", case=case, title="El bar")
    widow.do("write_clue", clue="glass", case=case, title="El vaso")
    widow.do("put_character", {"id": "joe", "name": "Joe", "max_hp": 9, "hidden": True})
    widow.do("write_case", case=case, people=[*widow.state.cases[case].people, "joe"])
    drop_its_export(widow)
    assert changes(widow, WIDOW) == dict.fromkeys(["Joe", "El bar", "El vaso"], "kept")
    widow.do("import_case", text=WIDOW)
    assert described(at_another_table(widow)) == described(widow)


@pytest.mark.parametrize(("letters", "places", "too_large"), [("a", 39, False), ("a", 41, True), ("ñ", 27, True)])
def test_an_export_says_if_it_is_too_large_to_import(table, letters, places, too_large):
    table.do("write_case", case="case", title="Case")
    for number in range(places):
        table.do("write_place", place=f"p{number}", case="case", title=f"P{number}", gm_notes=letters * 20_000)
    assert table.ask("export_case", case="case").get("too_large", False) == too_large
