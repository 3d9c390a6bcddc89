"""A person's figures, as books print them and PDFs wrap them."""

import pytest

from tests.formats.case_file.files import described
from tests.rules.harness import Table

FIGURES = {"attributes": {"vigor": 35, "dexterity": 55, "insight": 70}, "max_hp": 34}
SKILLS = {"skills": {"persuasion": 75, "first_aid": 40}}
UNSAID = {"rate_of_fire": None, "range_edges": [], "deals": None}
WEAPONS = {
    "weapons": [{"name": "Revólver .38", "damage": "2d10"} | UNSAID, {"name": "porra", "damage": "1d6"} | UNSAID]
}


def person(table, lines):
    read = table.ask("read_person", text=lines)
    return read["sheet"], [(each["line"], each["kind"]) for each in read["problems"]]


@pytest.mark.parametrize(
    ("lines", "sheet"),
    [
        ("VIG 35 DES 55 PER 70 PV 34", FIGURES),
        ("**Vig.** 35 · **Dex.** 55 · **Ins.** 70 · **HP** 34", FIGURES),
        ("VIG: 35 | DES: 55 | PER: 70 | PV: 34", FIGURES),
        ("| VIG | DES | PER | PV |\n|:-:|---|---|---|\n| 35 | 55 | **70** | 34 |", FIGURES),
        ("| Atributo | Valor |\n|---|---|\n| Vigor | 35 |\n| DES | 55 |\n| PER | 70 |\n| PV | 34 |", FIGURES),
        ("| VIG | 35 | DES | 55 |\n|---|---|---|---|\n| PER | 70 | PV | 34 |", FIGURES),
        ("VIG\tDES\tPER\tPV\n35\t55\t70\t34", FIGURES),
        ("VIG DES PER PV\n35 55 70 34", FIGURES),
        ("Vigor 35, Des-\ntreza 55, Perspicacia\n70, PV 34", FIGURES),
        ("Habilidades: Persua\xad\nsión 75%, Primeros\nAuxilios 40%", SKILLS),
        ("Habilidades:\nPersuasión 75%,\nPrimeros Auxilios 40%", SKILLS),
        ("| Habilidad | % |\n|---|---|\n| Persuasión | 75% |\n| Primeros Auxilios | 40 |", SKILLS),
        ("Armas: Revólver .38 (2d10), porra (1d6)", WEAPONS),
        ("Armas: Revól-\nver .38 (2d10),\nporra\n(1d6)", WEAPONS),
        ("| Arma | Daño | Alcance |\n|---|---|---|\n| Revólver .38 | 2d10 | — |\n| porra | 1d6 | |", WEAPONS),
        ("Alias:: El cojo", {"alias": "El cojo"}),
        ("VIG 35 • DES 55 / PER 70 - PV 34", FIGURES),
        ("VIG | DES | PER | PV\n--- | --- | --- | ---\n35 | 55 | 70 | 34", FIGURES),
        ("Habilidades: Persuasión 75% y Primeros Auxilios 40%", SKILLS),
        ("Skills: Lockpicks 40% and Knots 20%", {"skills": {"Lockpicks": 40, "Knots": 20}}),
        ("Persuasión ........ 75%\nPrimeros Auxilios — 40%", SKILLS),
        ("Armas: Revólver .38 (2d10) y porra (1d6)", WEAPONS),
        ("Armas: Revólver .38 2d10, porra 1d6", WEAPONS),
        ("**Armas:**\n- Revólver .38 (2d10)\n- porra (1d6)", WEAPONS),
        ("Dotes:\n- Química\n- Balística", {"talents": ["Química", "Balística"]}),
    ],
)
def test_however_they_are_printed_they_are_the_same_figures(table, lines, sheet):
    assert person(table, lines) == (sheet, [])


def test_sombra_has_its_own_abbreviations_and_an_export_keeps_a_name_that_looks_like_one():
    table, other = Table("sombra"), Table("sombra")
    assert person(table, "FUE 6 AGI 5 RES 7")[0]["attributes"] == {"Fuerza": 6, "agility": 5, "Resistencia": 7}
    table.do("put_character", {"id": "a", "name": "A", "max_hp": 9, "hidden": True, "attributes": {"FUE": 6}})
    table.edit("a", gm_notes="| AGI | RES |\n|---|---|\n| 5 | 7 |\n\nAgili-\ndad 4")
    table.do("write_case", case="case", title="C", people=["a"])
    other.do("import_case", text=table.ask("export_case", case="case")["text"])
    assert described(other) == described(table)


@pytest.mark.parametrize(
    "lines",
    [
        "STR 60 CON 50 SIZ 70",
        "STR: 13 CON: 13 HP: 14 Skills: Fast Talk 39%, First Aid 38%",
        "> VIG 35 DES 55 PER 70",
        "Navaja (1d4)",
        "Vigor:: 35",
        "60% Disparar, 40% Pelear",
        "VIG\n\n35",
        "| VIG | DES |\n|---|---|\n| 3d6 | alta |",
        "| VIG | DES | PER |\n|---|---|---|\n| 35 | 55 |",
        "| VIG | DES |\n|---|---|\n| 35 %%o 90%% | 55 |",
    ],
)
def test_what_looks_like_figures_and_is_not_read_is_named_and_kept(table, lines):
    sheet, found = person(table, f"### Sal\n{lines}")
    assert sheet == {"name": "Sal", "gm_notes": lines}
    assert "unreadable_figures" in dict(found).values()


@pytest.mark.parametrize(
    "lines",
    [
        "| Alias | Motivo |\n|---|---|\n| El cojo | Dinero |",
        "Es el ase-\nsino, y lo sabe,\naunque calla.",
        "Su coche es el Car 54",
    ],
)
def test_prose_and_other_tables_stay_as_they_were_typed(table, lines):
    assert person(table, f"### Sal\n{lines}") == ({"name": "Sal", "gm_notes": lines}, [])


def test_an_alias_never_runs_on_to_the_next_line(table):
    assert person(table, "Alias: El cojo,\nque es el asesino.")[0]["gm_notes"] == "que es el asesino."
