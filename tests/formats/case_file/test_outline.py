"""Any document comes in whole, as an outline that the GM corrects."""

import json
import re
from collections import Counter
from random import Random
from typing import get_args

import pytest

from recamara_protocol.cases import MAX_HEADINGS, HeadingKind
from recamara_protocol.errors import Refusal
from tests.formats.case_file.files import WIDOW, described, id_of, problems
from tests.formats.case_file.notes import EDITED, HTML, NOTES
from tests.rules.harness import ANA, OBSERVER, Table

AS_NOTES = dict.fromkeys(["Resumen", "Horario", "Pistas", "Si preguntan al capataz"], "notes")


def kinds(table, **fields):
    return {each["title"]: each["kind"] for each in table.ask("preview_case", **fields)["outline"]}


def pointing(table, said, **fields):
    """The request that says so of the headings with those titles. One that ends in `/*` is all under it."""
    keys = {each["title"]: each["key"] for each in table.ask("preview_case", **fields)["outline"]}
    keys |= {f"{title}/*": f"{key}/*" for title, key in keys.items()}
    return fields | {"outline": {keys[title]: kind for title, kind in said.items()}}


def titles(table):
    case, view = described(table), table.view()
    others = ([each["title"] for each in view.get(kind, {}).values()] for kind in ("places", "clues"))
    return [each["name"] for each in case["people"]], *others


def test_the_gm_points_at_what_is_only_notes(table):
    assert kinds(table, text=NOTES)["Pistas"] == "clue"
    table.do("import_case", **pointing(table, AS_NOTES, text=NOTES))
    assert titles(table) == (
        ["Sargento Quiroga", "Nieves Ibarra"],
        ["Escena 1: Las cocheras", "Escena 2: La pensión"],
        ["La libreta"],
    )
    case = described(table)
    assert case["gm_notes"].startswith("## Resumen\nAl cobrador")
    assert "### Si preguntan al capataz\nPor dos pesetas" in case["places"][0]["gm_notes"]
    assert case["places"][1]["clues"][0]["text"] == "Diez pagos a «Q.», firmados por el Casero."


def test_what_was_said_is_remembered_even_under_a_renamed_heading_and_undone_with_the_import(table):
    table.do("import_case", **pointing(table, AS_NOTES, text=NOTES))
    renamed = EDITED.replace("## Escena 1: Las cocheras", "## Las cocheras")
    assert kinds(table, text=renamed).items() >= AS_NOTES.items()
    table.do("import_case", **pointing(table, {"Pistas": "clue"}, text=NOTES))
    assert kinds(table, text=NOTES)["Pistas"] == "clue"
    table.do("undo")
    assert kinds(table, text=NOTES)["Pistas"] == "notes"


def test_a_place_that_is_renamed_and_rewritten_keeps_the_clue_that_was_made_in_it(table):
    table.do("import_case", **pointing(table, AS_NOTES, text=NOTES))
    table.do("write_clue", clue="made", place_id=id_of(table, "Escena 1: Las cocheras"), title="Botón", markdown="Ahí.")
    table.do("import_case", text=EDITED.replace("## Escena 1: Las cocheras", "## Las cocheras"))
    assert titles(table)[1] == ["Las cocheras", "Escena 2: La pensión"]
    assert table.view()["clues"]["made"]["place"] == "Las cocheras"


def test_what_is_said_of_all_under_a_heading_holds_for_a_new_one(table):
    text = "# C\n## Los del puerto\n### Sal\nPV 4\n### Rita\nPV 3\n"
    table.do("import_case", **pointing(table, {"Los del puerto/*": "person"}, text=text))
    table.do("import_case", text=f"{text}### Doyle\nPV 5")
    assert titles(table) == (["Sal", "Rita", "Doyle"], ["Los del puerto"], [])
    assert described(table)["places"][0]["people"] == [0, 1, 2]


def test_a_case_whose_title_was_pointed_at_is_found_at_the_next_drop(table):
    text = "# Prólogo\nAntes.\n# La viuda\n## Puerto"
    table.do("import_case", **pointing(table, {"La viuda": "case"}, text=text))
    table.do("import_case", text=text)
    assert (described(table)["title"], described(table)["gm_notes"]) == ("La viuda", "# Prólogo\nAntes.")


def test_a_lower_heading_is_part_of_its_clue_until_it_is_said_to_be_notes_or_a_clue(table):
    text = "# C\n### Desk\n> A key.\n#### The truth\nTirada: Percepción\n> Doyle did it."
    assert problems(table, text) == [(4, "merged_heading")]
    for kind, read in ("notes", ["A key."]), ("clue", ["A key.", "Doyle did it."]):
        other = table.fork()
        other.do("import_case", **pointing(other, {"The truth": kind}, text=text))
        clues = described(other)["clues"]
        assert ([each["text"] for each in clues], clues[0].get("skill")) == (read, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# C\nProse.", [(0, "no_clues"), (0, "no_people")]),
        ("# C\n## Los sospechosos\n### Sal\n> Hola", [(0, "no_people"), (2, "looks_like_people")]),
        ("# C\n## Bar\n### Sal\nVIG 35 DES 55 PV 30\n> Hola", [(0, "no_people"), (3, "looks_like_people")]),
        ("# C\n## Bar\n### NPCs\n**Sal:** miente.\n> Hola", [(0, "no_people"), (3, "looks_like_people")]),
        ("# C\n## Bar\nSTR 60 CON 50 SIZ 70\n### A\n> a", [(0, "no_people"), (3, "nobodys_figures")]),
        ("# C\n### A\n> It begins\nand runs on.\n> b\nDotes: Química", [(0, "no_people"), (4, "run_on")]),
    ],
)
def test_the_preview_says_where_it_doubts(table, text, expected):
    assert sorted((each["line"], each["kind"]) for each in table.ask("preview_case", text=text)["problems"]) == expected


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        ({"texts": {"a.md": '---\ntitle: "La viuda"\ntags: [x]\n---\n## Puerto'}}, "La viuda"),
        ({"texts": {"a.md": "---\ntitle: La viuda\n---\n# Acto 1\n# Acto 2"}}, "La viuda"),
        ({"texts": {"Casos/La viuda.txt": "#caso #noir\nAlgo pasa."}}, "La viuda"),
        ({"text": "La viuda\n========\nAlgo pasa."}, "La viuda"),
        ({"text": "\n**La viuda**\nAlgo pasa."}, "La viuda"),
    ],
)
def test_a_title_is_found_wherever_it_is(table, fields, title):
    table.do("import_case", **fields)
    assert described(table)["title"] == title
    assert "tags" not in json.dumps(described(table))


FOLDER = {
    "Viuda/Viuda.md": "La mató [[Doyle]].",
    "Viuda/Escena 10.md": "## Qué hay\nNada.",
    "Viuda/Escena 2.md": "# La morgue\n### La cerilla\n> Mordida.\n### El forense\n%% sin cerrar",
    "Viuda/PJs/Sam.md": "> Debe dinero.",
    "Viuda/PNJs/Doyle.md": "---\ntags: [pnj]\n---\n## Ficha\nVIG 65 DES 60 PV 58\nVigor 6O",
}


def test_each_file_of_a_folder_is_a_heading_and_nobody_comes_into_sight_by_a_guess(table):
    found = table.ask("preview_case", texts=FOLDER)["problems"]
    assert {"file": "Viuda/PNJs/Doyle.md", "line": 6, "kind": "unreadable_figures", "value": "Vigor 6O"} in found
    entry = table.do("import_case", texts=FOLDER)
    assert titles(table) == (["Sam", "Doyle"], ["La morgue", "Escena 10"], ["La cerilla"])
    assert (described(table)["title"], table.sheet(id_of(table, "Doyle"))["max_hp"]) == ("Viuda", 58)
    assert [entry.to(each).changes for each in (ANA, OBSERVER)] == [{}, {}]


def test_a_case_file_reads_the_same_beside_another_file(stocked):
    alone = stocked.fork()
    alone.do("import_case", text=WIDOW)
    stocked.do("import_case", texts={"viuda.md": WIDOW, "Léeme.txt": "Gracias por jugar."})
    case = described(stocked)
    assert case["places"].pop(0)["gm_notes"] == "Gracias por jugar."
    assert case == described(alone)


def test_rich_text_has_nothing_for_players(table):
    html = HTML.replace("PNJs", "Investigadores").replace("<blockquote>Diez", "<p>&gt; Uno</p><blockquote>Diez")
    entry = table.do("import_case", text=html, html=True)
    assert [each["max_hp"] for each in described(table)["people"]] == [60, 32]
    assert {each["text"] for each in table.view()["clues"].values()} == {""}
    assert entry.to(ANA).changes == {}


def test_plain_text_from_a_pdf_has_headings_too(table):
    text = "La viuda\nPERSONAJES\nRita Salas\nVIG 35 DES 55 PV 34\nEscena 1: La morgue\nHuele a formol y a\nTabaco\n"
    table.do("import_case", text=text)
    assert titles(table) == (["Rita Salas"], ["Escena 1: La morgue"], [])


def test_a_hundred_pages_with_no_heading_come_in_and_go_out_whole(table):
    paragraphs = [f"En el párrafo {number} " + "pasan muchas cosas, " * 14 + "y ya." for number in range(1_000)]
    table.do("import_case", texts={"El asesino es Doyle.txt": "\n\n".join(paragraphs)})
    case = described(table)
    assert "\n\n".join(each["gm_notes"] for each in (case, *case["places"])).split("\n\n") == paragraphs
    assert not any("Doyle" in each["title"] for each in case["places"])


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "<div>" * 101, "html": True},
        {"text": "<p>a</p>" * 30_001, "html": True},
        {"text": "<ol>" + "<li>a</li>" * 501, "html": True},
        {"texts": {"a.md": "a" * 400_001, "b.md": "b" * 400_000}},
    ],
    ids=["deep", "tags", "numbered", "long"],
)
def test_beyond_a_limit_it_is_refused(table, fields):
    assert table.refusal("import_case", **fields).cause == "too_large"


def test_too_many_headings_or_lines_block_and_a_person_who_is_too_long_can_still_be_pointed_at(table):
    assert problems(table, "# C\n" + "#### a\n" * MAX_HEADINGS) == [(MAX_HEADINGS + 1, "too_many")]
    assert problems(table, "a\n" * 60_000) == [(60_001, "too_many")]
    text = "# C\n## People\n### History\n" + "Long ago. \n" * 1_200
    assert table.refusal("import_case", text=text).cause == "bad_case_file"
    table.do("import_case", **pointing(table, {"History": "notes"}, text=text))


def test_an_export_is_the_same_case_after_pointing_and_making_a_clue(table):
    said = {"Resumen": "notes", "Escena 1: Las cocheras/*": "notes"}
    table.do("import_case", **pointing(table, said, text=NOTES))
    place = id_of(table, "Escena 1: Las cocheras")
    table.do("write_clue", clue="made", place_id=place, title="Un botón de latón", markdown="Entre dos asientos.")
    before, other = described(table), Table("hardboiled")
    export = table.ask("export_case", case=id_of(table, "El último tranvía"))["text"]
    for each, text in (other, export), (table, export), (table, NOTES):
        each.do("import_case", text=text)
        assert described(each) == before


PIECES = [
    *("# @", "## @", "### @", "#### @ @", "###### @", "## Personajes", "## Investigators", "### @ ×2", "**@**", "@"),
    *("@ @.", "- **@** (@): @", "> @ @", "> @\n@", "> [!secret] @\n> @", "> [!quote] @\n> @", "%%@%%", "%% @\n\n@ %%"),
    *("> [[@|@]] ^[@]", "### @ %%@%%", "<!-- @", "\\@", "```\n@\n```", "@\n===", "@\n---", "Escena 3: @", "", ""),
    *("| @ | @ |\n|---|---|\n| @ | @ |", "| VIG | @ |\n|---|---|\n| 60 | 40 |", "@\t@", "| Alias | @ |\n| @ | 5 |"),
    *(
        "Alias:: @",
        "Dotes: @,\n@",
        "Tirada: @",
        "Vigor 60, @ 30%",
        "Armas: @ (2d10), @\n(1d6)",
        "People: @",
        "![](@.png)",
    ),
]


def document(random, words):
    pieces = [random.choice(PIECES) for _ in range(random.randint(1, 25))]
    if random.random() < 0.3:
        pieces.insert(0, "---\ntitle: @\ntags: [@]\n---")
    return re.sub("@", lambda _: next(words), "\n".join(pieces))


def test_every_word_is_in_the_case_or_is_named_as_left_out():
    reached = Counter()
    for seed in range(150):
        random, table = Random(seed), Table("hardboiled")
        words = (f"Zq{a}{b}{c}x" for a in "bcdfg" for b in "aeiouhjklm" for c in "npqrstvwyz")
        form = random.choice(["text", "files", "html"])
        if form == "files":
            folders = ["", "PNJs/", "Lugares/Puerto/"]
            fields = {"texts": {f"{random.choice(folders)}{n}.md": document(random, words) for n in ("a", "b", "c")}}
        elif form == "html":
            tags = [random.choice(["h1", "h2", "h3", "p", "li", "blockquote", "pre"]) for _ in range(12)]
            fields = {
                "text": "".join(f"<{tag}>{next(words)} <b>{next(words)}</b></{tag}>" for tag in tags),
                "html": True,
            }
        else:
            fields = {"text": document(random, words)}
        outline = table.ask("preview_case", **fields).get("outline", [])
        pointed = random.sample(outline, min(len(outline), random.randint(0, 4)))
        fields["outline"] = {
            each["key"] + random.choice(["", "/*"]): random.choice(get_args(HeadingKind)) for each in pointed
        }
        named = [each for each in table.ask("preview_case", **fields)["problems"] if each["kind"] == "front_matter"]
        try:
            table.do("import_case", **fields)
        except Refusal:
            continue
        reached[form] += 1
        typed, kept = (set(re.findall("zq...x", json.dumps(each).lower())) for each in (fields, [table.view(), named]))
        assert typed <= kept, fields
    assert min(reached.values()) > 35


def test_a_text_goes_by_its_only_top_heading_of_any_level_and_a_folder_by_its_own_note(table):
    files = {
        "Caso/Ayudas/1.md": "### La carta\n> Ven.",
        "Caso/PNJs.md": "## PNJs\nTodos mienten.",
        "Caso/PNJs/rita-salas.md": "### Rita Salas\nPV 34",
    }
    expected = {"Ayudas": "notes", "La carta": "clue", "PNJs": "people", "Rita Salas": "person"}
    assert kinds(table, texts=files) == expected
    alone = {"a.md": "## La viuda\n### El puerto\nLlueve."}
    assert kinds(table, texts=alone) == {"La viuda": "case", "El puerto": "place"}


def test_a_remark_after_a_name_is_the_gms_unless_the_file_is_in_our_own_format(table):
    people = "## PNJs\n### Aldric (el traidor)\n### Matón (x2)"
    table.do("import_case", texts={"Posada.md": people})
    assert [(each["name"], each.get("gm_notes")) for each in described(table)["people"]][:2] == [
        ("Aldric", "el traidor"),
        ("Matón 1", None),
    ]
    assert table.ask("preview_case", text=f"# C\n{people}")["parts"][0]["title"] == "Aldric (el traidor)"


def test_an_empty_file_is_no_case_though_it_has_a_name(table):
    assert table.refusal("import_case", texts={"La viuda.md": "\ufeff\n"}).cause == "bad_case_file"
