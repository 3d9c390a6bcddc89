"""Asides reach no player by any way of writing for them, and come to the GM's notes once."""

import pytest

from recamara.table.audience import Viewer
from tests.formats.case_file.files import PICTURES, described, id_of, problems
from tests.rules.harness import Table

OBSERVER = Viewer("observer")
SIGNED = "Firma [[Doyle|la viuda]]. %%es de Doyle%% <!-- de Doyle -->"
MOVED = "[[Doyle|la viuda]]\n\n%%es de Doyle%%\n\n<!-- de Doyle -->"


def shown(table):
    """Everything that the table is sent, once every clue is shared."""
    told = [table.do("reveal_clue", clue=clue).to(OBSERVER).events for clue in table.state.clues]
    return repr((told, table.view(OBSERVER)))


def page(table, clue):
    return table.view()["clue_pages"][clue]


def imported(table, text):
    table.do("import_case", text=f"# Caso\n{text}", pictures=PICTURES)
    return [(clue["title"], clue["text"]) for clue in ({"title": ""} | each for each in table.view()["clues"].values())]


def test_what_is_typed_in_a_clue_moves_to_its_notes_once_and_the_gm_is_told(table):
    fields = {"clue": "letter", "title": "La carta #Doyle", "markdown": SIGNED, "place": "Casa ^[de Doyle]"}
    assert table.do("write_clue", **fields, gm_notes="Mine.").one("clue_saved")["asides"] == 5
    table.do("write_clue", **fields)
    clue = table.state.clues["letter"]
    assert (clue.title, clue.text, clue.place) == ("La carta", "Firma la viuda.", "Casa")
    assert page(table, "letter")["gm_notes"] == f"Mine.\n\n#Doyle\n\n^[de Doyle]\n\n{MOVED}"
    assert "asides" not in table.do("write_clue", clue="letter", markdown=clue.text).one("clue_saved")
    assert "Doyle" not in shown(table)


def test_a_plain_clue_has_its_asides_kept_on_a_page_that_players_do_not_get(table):
    for _ in range(2):
        table.do("put_clue", clue={"id": "letter", "text": f"2*3*4. {SIGNED}", "place": "Casa %%Doyle%%"})
    assert table.state.clues["letter"].text == "2*3*4. Firma la viuda."
    assert page(table, "letter")["gm_notes"] == f"%%Doyle%%\n\n{MOVED}"
    assert "Doyle" not in shown(table)
    assert not table.view(OBSERVER).get("clue_pages")


def test_a_clue_that_is_made_up_for_a_search_has_its_asides_kept(table):
    table.do("search", "sam", text="The desk")
    step = table.answer("search", "give", text=SIGNED)
    found = step.one("clue_found")
    assert (found["text"], step.one("clue_saved")["asides"]) == ("Firma la viuda.", 3)
    assert page(table, found["clue"])["gm_notes"] == MOVED


def test_an_aside_in_a_places_title_moves_to_the_places_notes(table):
    table.do("write_case", case="case", title="Caso")
    table.do("write_clue", clue="ash", case="case", place="Casa", markdown="Ceniza")
    (place,) = table.state.places
    assert table.do("write_place", place=place, title="Casa de [[Doyle|él]]").one("place_saved")["asides"] == 1
    assert (table.state.clues["ash"].place, table.state.places[place].notes.markdown) == ("Casa de él", "[[Doyle|él]]")


def test_a_clue_of_nothing_but_asides_and_notes_with_no_room_for_them_are_refused(table):
    assert table.refusal("put_clue", clue={"id": "a", "text": "%%Doyle%%"}).cause == "blank"
    assert table.refusal("write_clue", clue="a", markdown=SIGNED, gm_notes="n" * 19_990).cause == "too_large"


LETTER = f"""\
## Casa %%de Doyle%%
### La carta #Doyle
> {SIGNED}
> [!secret]- Solo DJ
> Doyle miente.

> [!quote] Al dorso
> No vengas.

Mine.
"""


def test_a_files_asides_are_named_by_line_and_come_to_the_notes_once(table):
    assert problems(table, f"# Caso\n{LETTER}") == [(line, "aside") for line in (2, 3, 4, 4, 4, 5)]
    for _ in range(2):
        assert imported(table, LETTER) == [("La carta", "Firma la viuda.\n\nAl dorso\nNo vengas.")]
    notes = page(table, id_of(table, "La carta"))["gm_notes"]
    assert notes == f"#Doyle\n\nMine.\n\n{MOVED}\n\n[!secret]- Solo DJ\nDoyle miente."
    assert table.state.places[id_of(table, "Casa")].notes.markdown == "%%de Doyle%%"
    assert "Doyle" not in shown(table)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("> a %%Doyle\n> Doyle%% b", "a b"),
        ("> a\n%%\n> Doyle\n### Doyle\n> Doyle\n%%\n> b", "a\n\nb"),
        ("> a <!--\n## Doyle\n--> Doyle, in a note\n> b", "a\n\nb"),
        ("> a\n\nA note %% left open\n### Doyle\n> Doyle", "a"),
        ("> a %%left open\n### Doyle\n> Doyle", "a"),
        ("> a\n<details>\n\n> Doyle\n\n</details>", "a"),
        ("> a\n```ad-secret\n> Doyle\n```", "a"),
        ("> [!gm] Doyle\nDoyle runs on\n> Doyle\n\n> a", "a"),
        ("- > [!gm] Doyle\n  > Doyle\n\n> a", "a"),
        ("> [!gm]\n>\n> Doyle\n\n> a\n> > [!gm]\n> Doyle too\n>\n> b", "a\n\nb"),
        ("\\%% is how comments begin\n> a", "a"),
        ('> ![Un mapa](carta.png "Doyle") ![Doyle](doyle.png)', "Un mapa"),
        ("> a ![carta](carta.png) ![[sal.jpg|Doyle]]", "a"),
        ("Talents: Química %%Doyle\n> Doyle%%\n> a", "a"),
    ],
)
def test_an_aside_in_a_file_is_withheld_to_its_end_and_survives_an_export(table, lines, text):
    file = f"### Carta\n{lines}"
    assert imported(table, file) == [("Carta", text)]
    assert page(table, id_of(table, "Carta"))["gm_notes"].count("Doyle") == lines.count("Doyle")
    table.do("write_clue", clue="next", case=id_of(table, "Caso"), title="Next", markdown="More")
    export, second = table.ask("export_case", case=id_of(table, "Caso")), Table("hardboiled")
    second.do("import_case", text=export["text"], pictures=export["pictures"])
    assert described(second) == described(table)
    assert "Doyle" not in shown(table)


def test_a_comment_that_swallows_headings_is_named(table):
    assert problems(table, "# Caso\n%%only\nnotes%%\n\n%%\n### Carta\n> a\n%%") == [(5, "aside")]


def test_an_investigators_lines_and_anyones_public_name_have_no_asides(table):
    imported(
        table,
        "## Investigators\n### [[Doyle|Inés]] %%de Doyle%%\nHP 40 %%Doyle%%\nProfession: Actriz <!-- Doyle -->\n"
        f"Weapon: Colt ^[de Doyle], damage 1d6\n> {SIGNED}\n> [!secret]\n> Doyle\n"
        "## People %%all%%\n### Sal\nHP 9\nAlias: El [[Doyle|del sombrero]]",
    )
    ines, sal = (table.state.characters[id_of(table, name)] for name in ("Inés", "Sal"))
    assert (ines.notes, ines.max_hp, ines.dossier.profession) == ("Firma la viuda.", 40, "Actriz")
    assert ([weapon.name for weapon in ines.weapons], ines.gm_notes.count("Doyle")) == (["Colt"], 9)
    assert (sal.alias, sal.gm_notes) == ("El del sombrero", "[[Doyle|del sombrero]]")


def test_an_alias_that_is_written_as_a_field_of_dataview_still_hides_the_name(table):
    imported(table, "## People\n### Sal\nHP 9\nAlias:: El del sombrero")
    assert table.state.characters[id_of(table, "Sal")].alias == "El del sombrero"


def test_what_a_player_wrote_is_left_as_it_is_and_comes_back_from_an_export(table):
    imported(table, "## Investigators\n### Inés\nHP 40\n## Casa\n### Carta\n> a")
    ines, mine, second = id_of(table, "Inés"), "[[a|b]] #mine c:\\[d] %%left open", Table("hardboiled")
    table.edit(ines, owners=["ana"])
    table.edit(ines, by=Viewer("player", "ana"), notes=mine)
    second.do("import_case", text=table.ask("export_case", case=id_of(table, "Caso"))["text"])
    assert [each.state.characters[id_of(each, "Inés")].notes for each in (table, second)] == [mine, mine]
    assert len(second.state.clues) == 1


def test_an_investigators_line_that_runs_on_from_a_callout_is_the_gms(table):
    file = "## Investigators\n### Inés\n> [!secret]\n> Of Doyle\nDescription: Doyle\nWeapon: Doyle, damage 1\n\nHP 40"
    assert {(6, "aside"), (7, "aside")} <= set(problems(table, f"# Caso\n{file}"))
    imported(table, file)
    ines = table.state.characters[id_of(table, "Inés")]
    assert (ines.dossier, ines.weapons, ines.max_hp, ines.gm_notes.count("Doyle")) == (None, [], 40, 3)
