"""What a case file is taken to say, however it was typed, and what is said to be wrong with it."""

import re
import unicodedata
from base64 import b64decode
from pathlib import Path

import pytest

from recamara.games import GAMES
from tests.formats.case_file.files import PICTURES, WIDOW, described, id_of, problems, without
from tests.rules.harness import ANA, OBSERVER, Table


def person(table, lines):
    read = table.ask("read_person", text=lines)
    return read["sheet"], [(each["line"], each["kind"]) for each in read["problems"]]


def test_a_file_is_one_entry_that_players_hear_nothing_of(stocked):
    before = stocked.view()
    entry = stocked.do("import_case", text=WIDOW, pictures=PICTURES)
    assert [(entry.to(each).events, entry.to(each).changes) for each in (ANA, OBSERVER)] == [([], {})] * 2
    told = without(entry.one("case_imported"), "type", "case", "seen_by")
    assert told == {"title": "La carta de la viuda", "created": True, "people": 4, "clues": 2}
    stocked.do("undo")
    assert stocked.view() == before


def test_people_arrive_hidden_with_their_figures(widow):
    sal, *thugs = described(widow)["people"]
    assert (
        sal.items()
        >= {
            "name": "Sal Moretti",
            "alias": "El hombre del sombrero",
            "hidden": True,
            "attributes": {"vigor": 60, "dexterity": 55, "insight": 50, "charisma": 40, "luck": 30},
            "skills": {"shooting": 65, "fighting": 50},
            "talents": ["Callejeo", "Intimidación"],
            "max_hp": 56,
            "portrait": PICTURES["sal.jpg"],
            "gm_notes": "He did it, and he will deny it.",
        }.items()
    )
    gun = {"name": "Automática del 45", "damage": "2d10", "point_blank": 3, "range": 15, "capacity": 7}
    assert sal["weapons"][0].items() >= gun.items()
    assert [(thug["name"], thug["weapons"][0]["capacity"]) for thug in thugs] == [(f"Matón {n}", 6) for n in (1, 2, 3)]


def test_only_quoted_text_is_the_clues(widow):
    (office,) = described(widow)["places"]
    casing, letter = office["clues"]
    assert office["gm_notes"] == "The GM's notes on the place."
    assert (casing["text"], casing["gm_notes"]) == (
        "Un casquillo del 45 bajo el radiador.",
        "It matches Moretti's gun.",
    )
    assert (casing["talents"], casing["skill"]) == (["Balística", "Recogida de Pruebas"], "perception")
    assert letter["body"][0]["children"][0] == {"kind": "picture", "picture": PICTURES["carta.png"]}


def test_a_note_straight_after_a_quotation_is_still_the_gms(table):
    table.do("import_case", text="# C\n### Ash\n> Ash\nKessler smokes\n> More ash\n# Act two\n> Not of the clue")
    (clue,) = described(table)["clues"]
    assert (clue["text"], clue["gm_notes"]) == ("Ash\n\nMore ash", "Kessler smokes")


def test_ids_come_from_no_name(widow):
    view = widow.view()
    ids = [*view["cases"], *view["places"], *view["clues"], *next(iter(view["cases"].values()))["people"]]
    assert len(ids) == 8
    assert all(len(each) == 14 and int(each, 16) for each in ids)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \r"),
        lambda text: text.replace("### ", "\u200b\x1b[1m### \0"),
        lambda text: text.replace("### ", "###").replace("# La carta de", "#La carta de").replace("> ", "  >"),
        lambda text: text.replace("## Personajes", "## **NPCs:** ##").replace(" ×3", " (x3)"),
        lambda text: text.replace("Dotes:", "- **DOTES:**").replace("Tirada:", "* tirada").replace("Alias:", "_Alias_"),
        lambda text: text.replace("Arma:", "Weapon").replace("daño", "Damage:").replace("munición", "MUNICION"),
        lambda text: text.replace(", Destreza ", "; DEXTERITY: ").replace("PV 56", "56 hp").replace("%", " %"),
        lambda text: text.replace(", Perspicacia", "\u00a0Perspicacia").replace("Pelear 50%", "**Pelear** (50)."),
        lambda text: text.replace("Balística, Recogida", "balistica y recogida").replace("Percepción", "perception"),
        lambda text: text.replace(", daño 2d10, alcance 3/15, munición 7", " (2d10; alcance 3 / 15,0 m; balas 7)"),
        lambda text: text.replace("![](carta.png)", "![[Carta.PNG|300]]").replace(
            "(sal.jpg)", '(<./im%20g/sal.jpg> "S")'
        ),
        lambda text: text.replace("Intimidación", unicodedata.normalize("NFD", "Intimidación")),
    ],
)
def test_as_people_type_it_is_the_same_case(stocked, retyped):
    other, text = stocked.fork(), retyped(WIDOW)
    assert text != WIDOW
    assert problems(other, text, pictures=list(PICTURES)) == []
    stocked.do("import_case", text=WIDOW, pictures=PICTURES)
    other.do("import_case", text=text, pictures=PICTURES)
    assert described(other) == described(stocked)


def test_each_problem_is_named_by_its_line_and_its_line_is_not_lost(table):
    text = "\n".join(
        [
            "# Case",
            "## People",
            "### Sal",
            "Vigor 6O, Destreza 55",
            "Arma: Bazuca",
            "Disprar 40, Pelear 30",
            "Pelear 35",
            "![](sal.jpg)",
            "## Office",
            "### Ash",
            "Dotes: Balistca",
            "![](https://example.org/ash.png)",
            "### Map",
            "> ![](map.png)",
        ]
    )
    assert problems(table, text, pictures=["old/map.png", "new/map.png"]) == [
        (3, "no_hit_points"),
        (4, "unreadable_figures"),
        (5, "unknown_weapon"),
        (6, "unknown_trait"),
        (7, "repeated_figure"),
        (8, "missing_picture"),
        (10, "no_quoted_text"),
        (11, "unknown_talent"),
        (12, "remote_picture"),
        (14, "ambiguous_picture"),
    ]
    table.do("import_case", text=text)
    sal = table.sheet(id_of(table, "Sal"))
    assert (sal["attributes"], sal["skills"], sal["max_hp"]) == ({}, {"Disprar": 40, "fighting": 30}, 1)
    assert sal["gm_notes"] == "Vigor 6O, Destreza 55\nArma: Bazuca\nPelear 35\n![](sal.jpg)"


@pytest.mark.parametrize(
    "line",
    [
        "PV 30/56",
        "PV 0",
        "Vigor 5,5",
        "Vigor sesenta",
        "Disparar 30 si está borracho",
        "| Vigor | Destreza |",
        "Ganzúa 60",
        "Arma: Colt, daño mucho",
        "Arma: Colt, daño 1d6, alcance 15/3",
        "Arma: Colt, daño 1d6, alcance 1.500",
        "Arma: Colt, niquelada, daño 1d6",
    ],
)
def test_doubtful_figures_are_never_guessed_at(table, line):
    assert person(table, f"### Sal\n{line}") == ({"name": "Sal", "gm_notes": line}, [(2, "unreadable_figures")])


@pytest.mark.parametrize(
    "line",
    [
        "Vive en el muelle 9",
        "Llegó en 1929.",
        "Suerte que no sabe nada.",
        "Arma un escándalo en cuanto alguien le nombra a su hermano.",
        "> Yo no he sido.",
    ],
)
def test_prose_is_a_note_and_no_problem(table, line):
    assert person(table, f"### Sal\n{line}") == ({"name": "Sal", "gm_notes": line}, [])


def test_pasted_lines_give_only_their_own_fields(stocked):
    lines = "Sal Moretti\nHabilidades: Ganzúa 60\nArmas: revolver del 38, munición 5; Tommy, daño 2d10, CdF 3/-/20"
    sheet, found = person(stocked, lines)
    assert (found, without(sheet, "weapons")) == ([], {"name": "Sal Moretti", "skills": {"Ganzúa": 60}})
    assert [(each["name"], each.get("capacity"), each.get("bursts")) for each in sheet["weapons"]] == [
        ("Revólver del 38", 5, None),
        ("Tommy", None, {"short": 3, "full": 20}),
    ]


def test_sombras_lines_follow_its_book():
    lines = """### Centinela
    Resistencia 6, Agilidad 5, Subfusil 16, Armadura 3 (pecho, abdomen)
    Arma: MP40, daño mayor+2, alcance 5/15/30/60/120, munición 32, CdF 3, habilidad Subfusil, heridas"""
    sheet, found = person(Table("sombra"), lines)
    assert (found, without(sheet, "weapons")) == (
        [],
        {
            "name": "Centinela",
            "max_hp": 18,
            "attributes": {"Resistencia": 6, "agility": 5},
            "skills": {"Subfusil": 16},
            "armour": 3,
            "armour_covers": ["chest", "abdomen"],
        },
    )
    figures = {"range_edges": [5, 15, 30, 60, 120], "rate_of_fire": 3, "trait": "Subfusil", "deals": "wounds"}
    assert sheet["weapons"] == [{"name": "MP40", "damage": "mayor+2", "capacity": 32} | figures]


@pytest.mark.parametrize(
    ("text", "line", "kind"),
    [
        (" \n", 1, "no_title"),
        ("# Case\n\nEl mat\ufffdn", 3, "not_text"),
        ("# Case\n## People\n### ×2", 3, "no_name"),
        ("# Case\n## People\n### Thug x51", 3, "too_many"),
        ("# Case\n" + "### Ash\n" * 501, 502, "too_many"),
        ("# Case\n### Ash\n\n> " + "a" * 10_001, 4, "too_long"),
        ("# Case\n### Ash\n" + ">" * 40, 3, "too_long"),
        ("# " + "a" * 201, 1, "too_long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_saved_is_refused_by_its_line(table, text, line, kind):
    preview = table.ask("preview_case", text=text)
    assert (without(preview["problems"][0], "value"), preview["parts"]) == (
        {"line": line, "kind": kind, "blocks": True},
        [],
    )
    refusal = table.refusal("import_case", text=text)
    assert (refusal.cause, refusal.value) == ("bad_case_file", str(line))


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.book.sample_case])
def test_a_games_sample_has_no_problem_and_the_same_figures_in_both_languages(game):
    figures = []
    for language in "es", "en":
        table = Table(game)
        sample = table.ask("sample_case", language=language)
        assert all(b64decode(data).startswith(b"\x89PNG") for data in sample["pictures"].values())
        preview = table.ask("preview_case", text=sample["text"], pictures=list(sample["pictures"]))
        assert (preview["problems"], bool(preview["handouts"])) == ([], True)
        table.do("import_case", text=sample["text"])
        cast = table.view()["characters"].values()
        assert sum(not each["hidden"] for each in cast) >= 3
        numbers = [[each["max_hp"], *each["attributes"].values(), *each["skills"].values()] for each in cast]
        figures.append((numbers, [clue.get("talents") for clue in table.view()["clues"].values()]))
    assert figures[0] == figures[1]


@pytest.mark.parametrize(("page", "language"), [("importing.md", "en"), ("importing.es.md", "es")])
def test_the_manuals_example_is_from_the_sample_and_has_no_problem(table, page, language):
    manual = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    (example,) = re.findall(r"```markdown\n(.*?)```", manual, re.DOTALL)
    sample = table.ask("sample_case", language=language)
    assert set(example.splitlines()) <= set(sample["text"].splitlines())
    assert problems(table, example, pictures=list(sample["pictures"])) == []
