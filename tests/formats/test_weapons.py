"""A weapon is read alike from a spreadsheet's row, a case file's line and an actor's item."""

import pytest

from tests.formats.actors.actors import field, soldier, thing
from tests.rules.harness import Table


def pasted(table, figures):
    headings, cells = ("\t".join(each) for each in (figures, figures.values()))
    read = table.ask("preview_armoury", text=f"Arma\t{headings}\nStar\t{cells}")
    return read["weapons"], read["bad_rows"] or read["ignored"]


def in_a_case_file(table, figures):
    line = ", ".join(f"{label} {value}" for label, value in figures.items())
    read = table.ask("read_person", text=f"Arma: Star, {line}")
    return read["sheet"].get("weapons", []), read["problems"] or read["sheet"].get("gm_notes")


def on_an_actor(table, figures):
    attributes = {f"key{n}": field(value, label, "String") for n, (label, value) in enumerate(figures.items())}
    read = table.ask("preview_import", actor=soldier(thing("Star", **attributes)))
    return read["sheet"].get("weapons", []), read.get("left_out")


def through(way, game, figures):
    """The weapons read, by the figures that they have besides a damage of 2d6, and whatever is named as not read."""
    has_damage = any("d6" in value for value in figures.values())
    weapons, named = way(Table(game), figures if has_damage else {"Daño": "2d6"} | figures)
    usual = {"id": "star", "name": "Star", "damage": "2d6"}
    return [{key: value for key, value in each.items() if value and value != usual.get(key)} for each in weapons], named


every_way = pytest.mark.parametrize("way", [pasted, in_a_case_file, on_an_actor])
BURSTS = {"bursts": {"short": 3, "medium": 10, "full": 20}}
IN_ANY_GAME = [
    *(({label: "2d6"}, {}) for label in ("daño", "DANO", "Damage", "dmg", "Tirada de daño", "Damage Roll")),
    ({"Daño": "1d6 \u2011 1"}, {"damage": "1d6 \u2011 1"}),
    *(({label: "8"}, {"capacity": 8}) for label in ("Munición", "cargador", "magazine", "Ammo", "balas", "rounds")),
    *(({"Capacidad": value}, {"capacity": 8}) for value in ("8 rounds", "8.0", "８", "7+1", "7 + 1 balas")),
    ({"Munición": "8 balas"}, {"capacity": 8}),
    *(({"Cargador": nothing, "Alcance": nothing, "CdF": nothing}, {}) for nothing in ("-", "\u2011", "—", "n/a", "0")),
    ({"Alcance": "15"}, {"range": 15}),
    ({"Alcance": "-/15 m"}, {"range": 15}),
    ({"Alcances": "7,5 / 30"}, {"point_blank": 7.5, "range": 30}),
    ({"Range": "10/50 ft"}, {"point_blank": 3.048, "range": 15.24}),
    ({"Range (ft)": "10/50"}, {"point_blank": 3.048, "range": 15.24}),
    ({"A quemarropa": "3", "Alcance básico": "15 metros"}, {"point_blank": 3, "range": 15}),
    ({"Short range": "3", "Basic range": "15"}, {"point_blank": 3, "range": 15}),
    ({"Habilidad": "Arma corta"}, {"trait": "Arma corta"}),
]
SPELLINGS = [
    *((game, *row) for game in ("hardboiled", "sombra") for row in IN_ANY_GAME),
    *(("hardboiled", {label: "3/10/20"}, BURSTS) for label in ("CdF", "Rate of fire", "Cadencia de fuego", "Ráfagas")),
    ("hardboiled", {"CdF": "1", "Ráfaga corta": "3", "Medium burst": "10", "Ráfaga completa": "20"}, BURSTS),
    *(("hardboiled", {label: "3/10/20"}, BURSTS) for label in ("C.d.F.", "Cd F", "R.O.F.")),
    ("hardboiled", {"RoF": "3/–/20"}, {"bursts": {"short": 3, "full": 20}}),
    ("hardboiled", {"Skill": "Disparar."}, {"trait": "shooting"}),
    ("sombra", {"Cadencia": "3", "Causa": "heridas"}, {"rate_of_fire": 3, "deals": "wounds"}),
    ("sombra", {"Alcance": "5/15/30/60/120"}, {"range_edges": [5, 15, 30, 60, 120]}),
    ("sombra", {"Quemarropa": "5", "Alcance": "15/30/60/120"}, {"range_edges": [5, 15, 30, 60, 120]}),
]


@every_way
@pytest.mark.parametrize(("game", "figures", "weapon"), SPELLINGS, ids=str)
def test_a_spelling_gives_the_same_weapon_every_way(way, game, figures, weapon):
    weapons, named = through(way, game, figures)
    assert (weapons, named or None) == ([weapon], None)


@every_way
@pytest.mark.parametrize("order", [list, reversed])
def test_beside_a_magazine_the_ammunition_is_no_capacity_and_is_named(way, order):
    weapons, named = through(way, "hardboiled", dict(order([("Munición", "9 mm"), ("Cargador", "8")])))
    assert weapons == [{"capacity": 8}]
    assert "Munición" in str(named)


@every_way
@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("Munición", "9 mm"),
        ("Ammo", "38 Special"),
        ("Cargador", "7,5"),
        ("Cargador", "7+"),
        ("CdF", "03/10/2020"),
        ("CdF", "3"),
        ("Alcance", "15-mar"),
        ("Alcance", "1.500"),
        ("Habilidad", "55"),
    ],
)
def test_a_figure_that_makes_no_sense_is_named_and_never_guessed(way, label, value):
    weapons, named = through(way, "hardboiled", {label: value})
    assert weapons in ([], [{}])
    assert value in str(named)


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
@pytest.mark.parametrize("heading", ["CdF", "Alcance", "Range (ft)", "Cargador"])
@pytest.mark.parametrize(
    "date", ["03/10/2020", "3/10/2020 0:00", "2020-10-03", "15-mar", "may-30", "3-Oct-20", "15-sept.", "44107"]
)
def test_a_cell_that_excel_has_made_a_date_is_named_as_one(game, heading, date):
    weapons, (row,) = through(pasted, game, {heading: date})
    assert (weapons, row["cause"], row["value"]) == ([], "excel_date", date)


def test_a_case_file_takes_rounds_and_dice_with_no_label():
    read = Table("hardboiled").ask("read_person", text="Armas: Colt (2d10 \u2011 1, 6 rounds), Star, 2d6, 7+1 balas")
    assert [(each["damage"], each["capacity"]) for each in read["sheet"]["weapons"]] == [
        ("2d10 \u2011 1", 6),
        ("2d6", 8),
    ]


def test_any_dash_before_a_persons_figure_is_a_minus():
    read = Table("hardboiled").ask("read_person", text="Habilidades: Disparar –5, Ganzúa \u20117")
    assert read["sheet"]["skills"] == {"shooting": -5, "Ganzúa": -7}
