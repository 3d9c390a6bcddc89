"""Any case comes back from its file, and any file gets a case or a refusal with a code."""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recamara.games import GAMES
from recamara_protocol.errors import Cause, Code, Refusal
from tests.formats.case_file.files import PICTURES, WIDOW, described, without
from tests.rules.harness import Table

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

NAMES = [
    "Sal",
    "Ñu, el Viejo",
    "Personajes",
    "Agente x3",
    "Dos (x2)",
    "A*B_c",
    "# 9",
    "Fin.",
    "Nota:",
    "a\\b",
    "Matón 1",
    "Matón 2",
    "Calibre 7,65",
    "{#x}",
]
LINES = [
    *("Plain words.", "**Bold** and *slanted*", "- A bullet", "", "<b>x</b> [[/r 1d6]]", "\\*starred\\*", "```"),
    *("People: Sal", "Lo sabe: Sal", "[[Sal|him]]", "| a | b |\n|---|---|"),
    *("# A title", "## Personajes", "### Someone", "#### Aside", "> Quoted", "  > Quoted too"),
    *(
        "Dotes: Química",
        "Tirada: Percepción",
        "Alias: Nobody",
        "Vigor 60, PV 3",
        "Arma: Porra, daño 1d6",
        "Arma: Bazuca",
    ),
    *(f"![A map]({picture})" for picture in PICTURES.values()),
]
OWN_FIGURES = {
    "hardboiled": {"bursts": {"short": 3, "full": 20}, "point_blank": 2.125, "range": 15, "trait": "shooting"},
    "sombra": {"rate_of_fire": 3, "range_edges": [1.5, 15, 30, 60, 120], "deals": "blows", "trait": "Subfusil"},
}


def write_by_hand(table, random: Random):
    """A case whose every name and note tries to be taken for something else."""

    def some(*options):
        return random.sample(options, random.randint(0, min(3, len(options))))

    def fields(**options):
        return dict(some(*options.items()))

    def text():
        return "\n".join(random.choice(LINES) for _ in range(random.randint(0, 5))).replace("\n\n\n", "\n").strip()

    def sheet():
        own = OWN_FIGURES[table.state.game]
        weapons = [{"name": name, "damage": "2d6+1", **fields(capacity=7, **own)} for name in some(*NAMES)]
        return {
            "max_hp": random.randint(1, 90),
            "hidden": True,
            "attributes": fields(vigor=60, luck=-5, charisma=0),
            "skills": {name: random.randint(-9, 99) for name in some("shooting", "Ganzúa", *NAMES)},
            "talents": some("Química", *NAMES),
            "weapons": weapons,
            "gm_notes": text(),
            **fields(alias=random.choice(NAMES), portrait=PICTURES["sal.jpg"], movement=8, defence="parry"),
            **fields(
                dossier={"age": "45", "description": random.choice(NAMES)}, armour=3, armour_covers=["chest", "head"]
            ),
        }

    people = [{"name": random.choice(NAMES), **sheet()} for _ in range(random.randint(0, 3))]
    if random.random() < 0.3:
        model = sheet() | {"alias": None}
        people += [model | {"name": f"Matón {n}"} for n in (1, 2, 3)]
    for number, person in enumerate(people):
        table.do("put_character", person | {"id": f"person {number}"})
    table.do(
        "write_case", case="case", title=random.choice(NAMES), gm_notes=text(), people=list(table.state.characters)
    )
    for title in some(*NAMES):
        table.do(
            "write_place", place=title, case="case", title=title, gm_notes=text(), people=some(*table.state.characters)
        )
    for number in range(random.randint(0, 5)):
        table.do(
            "write_clue",
            clue=f"clue {number}",
            case="case",
            place_id=random.choice([None, *table.state.places]),
            title=random.choice([*NAMES, ""]),
            markdown=f"Clue {number}\n{text()}",
            gm_notes=text(),
            talents=some("Química", *NAMES),
            skill=random.choice([None, "perception", *NAMES]),
            known_by=some(*table.state.characters),
        )


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("game", OWN_FIGURES)
def test_exporting_a_case_and_importing_it_gives_the_same_case(game, language):
    for seed in range(40):
        first, second = Table(game), Table(game)
        write_by_hand(first, Random(f"{game} {language} {seed}"))
        file = first.ask("export_case", case="case", language=language)
        second.do("import_case", text=file["text"], pictures=file["pictures"])
        assert described(second) == described(first), file["text"]

        before = first.view()
        first.do("import_case", text=file["text"])
        assert first.view() | {"cases": None} == before | {"cases": None}, file["text"]


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.book.sample_case])
def test_a_games_sample_comes_back_from_its_export_with_its_investigators(game):
    first, second = Table(game), Table(game)
    first.do("import_case", text=first.ask("sample_case", language="es")["text"], case="case")
    second.do("import_case", text=first.ask("export_case", case="case", language="en")["text"])
    casts = [[without(each, "id") for each in table.view()["characters"].values()] for table in (first, second)]
    assert (described(second), casts[1]) == (described(first), casts[0])


def test_an_export_has_its_copies_and_its_pictures_as_they_came(widow):
    (case,) = widow.view()["cases"]
    file = widow.ask("export_case", case=case, language="en")
    assert (file["filename"], file["pictures"]) == ("la-carta-de-la-viuda.md", PICTURES)
    assert "### Matón ×3\nAttributes: Vigor 55, Dexterity 45\nHP 48\nSkills: Shooting 40\n" in file["text"]


PIECES = [
    *WIDOW.replace("\n", " \n ").split(" "),
    *"#>\\*_`,;:/()[]!×x%-.0 \t\r",
    "99999999999",
    "\n## People\n### ×2\n",
    "\ufffd",
    "Armadura",
    "CdF",
    "Defensa",
]
SCRAPS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map(" ".join)
EDITS = st.lists(st.tuples(st.integers(0, len(WIDOW)), st.integers(0, 12), SCRAPS), max_size=6)


@pytest.mark.parametrize("game", OWN_FIGURES)
def test_any_text_gets_a_case_or_a_coded_refusal_and_the_preview_knows_which(game):
    reached, start = Counter(), Table(game)
    start.do("import_case", text=WIDOW)

    @settings(SEEDED, max_examples=150)
    @given(EDITS, st.just(WIDOW) | st.just(WIDOW) | st.text() | st.just(""))
    def dropped(edits, text):
        for at, length, scrap in edits:
            text = text[:at] + scrap + text[at + length :]
        table = start.fork()
        table.ask("read_person", text=text)
        blocked = any(problem.get("blocks") for problem in table.ask("preview_case", text=text)["problems"])
        try:
            case = table.do("import_case", text=text).one("case_imported")["case"]
        except Refusal as refusal:
            assert (blocked, refusal.code in get_args(Code), refusal.cause in get_args(Cause)) == (True, True, True)
            reached["refused"] += 1
        else:
            assert not blocked
            table.ask("export_case", case=case)
            reached["imported"] += 1

    dropped()
    assert min(reached["refused"], reached["imported"]) > 10
