"""Weapons pasted from a spreadsheet."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recamara.games import GAMES
from tests.rules.cast import sombra_table
from tests.rules.harness import Table
from tests.rules.sheets.test_armoury import COLT, COSH, stock, typed

TOMMY = {"name": "Thompson", "damage": "2d10+2", "capacity": 50, "point_blank": 7.5, "range": 30}
TOMMY |= {"bursts": {"short": 3, "medium": 10, "full": 20}}


def pasted(table, text):
    read = table.ask("preview_armoury", text=text)
    return [typed(weapon) for weapon in read["weapons"]], [tuple(row.values()) for row in read["bad_rows"]]


@pytest.mark.parametrize(
    "text",
    [
        "Arma\tDaño\tAlcance\tCdF\tMunición\nThompson\t2d10+2\t7,5/30\t3/10/20\t50\nPorra\t1d6\t-\t\t—\n",
        "\ufeffsep=;\r\nArmas de 1931;;\r\n\r\nMUNICION;dano;Nombre del arma;Alcance (m);Cadencia\r\n"
        "50 balas; 2d10+2 ;Thompson;7.5 / 30;3/10/20\r\n;1d6;Porra;;1\r\n;;;;\r\n",
        "Weapon,Damage,Capacity,Point blank,Range,Short burst,Medium burst,Full burst\n"
        'Thompson, 2d10+2, 50.0, "7,5", ３０, 3, 10, 20\n"Porra\t",1d6',
        "| Modelo | Daño | Balas | Alcance | CdF |\n|---|:-:|---|---|---|\n"
        "| Thompson | 2d10+2 | 50 | 7,5/30 m | 3/10/20 |\n| Porra | 1d6 | | | |",
        "\tThompson\t2d10+2\t50\t7,5/30\t3/10/20\r\tPorra\t1d6",
    ],
    ids=["tabs", "excel-csv", "commas", "markdown", "no-headings"],
)
def test_rows_are_read_as_spreadsheets_and_people_write_them(table, text):
    assert pasted(table, text) == ([TOMMY, COSH], [])


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Pistolas", ("blank", "damage")),
        ("\t1d6", ("blank", "name")),
        ("Star\t2d", ("bad_formula", "damage", "2d")),
        ("Star\t1d6\t1.000", ("bad_number", "capacity", "1.000")),
        ("Star\t1d6\t7\t15 leguas", ("bad_unit", "range", "15 leguas")),
        ("Star\t1d6\t7\t15-mar", ("excel_date", "range", "15-mar")),
        ("Star\t1d6\t7\t3/15/30", ("bad_number", "range", "3/15/30")),
        ("Star\t1d6\t7\t20/3", ("conflict", "point_blank")),
        ("Star\t1d6\t7\t20\t3", ("bad_number", "bursts", "3")),
        ("Star\t1d6\t7\t20\t\t55", ("unknown_name", "trait", "55")),
        ("Star\t1d6\t\t\t\t\t12 $", ("extra_cells", "12 $")),
        ("PORRA\t1d8", ("duplicate", "name", "PORRA")),
    ],
)
def test_a_row_that_cannot_be_read_is_named_by_its_line_and_spoils_no_other(table, row, problem):
    assert pasted(table, f"Porra\t1d6\n\n{row}") == ([COSH], [(3, *problem)])


def test_the_preview_says_what_it_passes_over_and_what_it_would_replace(table):
    table.do("stock_weapons", weapons=[COLT, COSH])
    read = table.ask("preview_armoury", text="Año\tArma\tDaño\tRange (ft)\tPrecio\n1911\tcolt 45\t2d10\t10/50\t$30")
    assert (read["ignored"], read["replaces"]) == (["Año", "Precio"], ["Colt .45"])
    assert [(each["name"], each["point_blank"], each["range"]) for each in read["weapons"]] == [
        ("colt 45", 3.048, 15.24)
    ]


def test_rows_in_a_game_of_range_edges_and_one_rate_of_fire():
    text = (
        "Arma;Daño;Alcance;CdF;Habilidad;Causa\nSten;mayor+sombra;5/15/30/60/120;3;Subfusil;heridas\nLuger;1d6;5/9/50"
    )
    sten = {"name": "Sten", "damage": "mayor+sombra", "trait": "Subfusil", "rate_of_fire": 3, "deals": "wounds"}
    assert pasted(sombra_table(), text) == (
        [sten | {"range_edges": [5, 15, 30, 60, 120]}],
        [(3, "conflict", "range_edges")],
    )


PIECES = [
    *'\t;|,\n\r"/- \0',
    "Arma",
    "Daño",
    "Alcance",
    "CdF",
    "Munición",
    "1d6",
    "3",
    "0",
    "-2",
    "7,5",
    "ft",
    "9" * 30,
]


@pytest.mark.parametrize("game", GAMES)
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(rows=st.lists(st.lists(st.sampled_from(PIECES), max_size=3).map("".join), max_size=8), start=st.booleans())
def test_whatever_is_pasted_what_is_read_can_be_stocked(game, rows, start):
    table = Table(game)
    weapons = table.ask("preview_armoury", text="\t".join(["Star", "1d6"] * start + rows))["weapons"]
    if weapons:
        table.do("stock_weapons", weapons=weapons)
    assert [each["weapon"] for each in stock(table).values()] == weapons


def test_a_full_stop_after_a_pasted_skill_is_dropped_unless_it_may_be_an_abbreviation(table):
    read = table.ask("preview_armoury", text="Arma;Daño;Habilidad\nColt;2d10;Disparar.\nArco;1d6;Armas arroj.")
    assert [weapon["trait"] for weapon in read["weapons"]] == ["shooting", "Armas arroj."]
