"""What a passage of the GM's notes makes."""

import pytest

from tests.formats.case_file.files import without
from tests.rules.harness import ANA


def row(head, cells):
    return f"<table><tr><th>{'</th><th>'.join(head)}</th></tr><tr><td>{'</td><td>'.join(cells)}</td></tr></table>"


@pytest.mark.parametrize(
    ("html", "clue"),
    [
        (
            "<strong>Un botón</strong> (recogida de pruebas o Percepción): entre dos asientos. Lleva a la pensión.",
            ("Un botón", "Entre dos asientos.", "Lleva a la pensión.", ["Recogida de Pruebas"], "perception"),
        ),
        ("El freno (si llueve): untado. %%Fue él%%", ("El freno", "Untado.", "%%Fue él%%\n\nsi llueve", [], None)),
        ("<strong>Doyle</strong> estuvo allí.", ("Doyle", "**Doyle** estuvo allí.", "", [], None)),
        ("Percepción: una foto.", ("", "Una foto.", "", [], "perception")),
        ("<em>Success:</em> River clay.", ("", "River clay.", "", [], None)),
        ("23:00 Sale el tranvía.", ("", "23:00 Sale el tranvía.", "", [], None)),
        ("Una foto. (Nota DJ: es falsa.)", ("", "Una foto.", "(Nota DJ: es falsa.)", [], None)),
        (
            "Una foto.<ul><li><b>Nota para los GMs:</b> es falsa.</li></ul>",
            ("", "Una foto.", "- **Nota para los GMs:** es falsa.", [], None),
        ),
        (
            row(
                ["Lugar", "Notas del DJ", "Ambiente", "Pistas / Hallazgos"], ["Bar", "Fue él", "Mucho humo", "Un vaso"]
            ),
            ("Bar", "Un vaso", "Notas del DJ: Fue él\n\nAmbiente: Mucho humo", [], None),
        ),
        (row(["Lugar", "Ambiente", "Pistas"], ["Bar", "Humo", "–"]), ("Bar", "Humo", "", [], None)),
        ("<blockquote><p>[!secret] DJ<br>Fue él.</p></blockquote>", ("", "", "[!secret] DJ  \n> Fue él.", [], None)),
        (
            row(
                ["Dónde", "Tirada", "Pista", "Significa"],
                ["Bodega", "Percepción 12", "Huellas", "Los bandidos duermen aquí"],
            ),
            ("Bodega", "Huellas", "Significa: Los bandidos duermen aquí\n\nPercepción 12", [], "perception"),
        ),
    ],
)
def test_a_passage_is_parted_into_what_players_read_and_what_is_the_gms(table, html, clue):
    read = table.ask("read_passage", html=html)
    assert tuple(read[field] for field in ("title", "markdown", "gm_notes", "talents", "skill")) == clue


def test_what_is_shown_of_an_edited_clue_is_what_its_finder_gets(table):
    table.do("put_character", {"id": "sam", "name": "Sam", "max_hp": 9, "owners": [ANA.user]})
    read = table.ask("read_passage", html="Un botón de Doyle.", title="Botón #doyle", markdown="Un **botón** ^[suyo]")
    table.do("write_clue", clue="made", **without(read, "body", "person", "problems", "type", "id"))
    table.do("give_clue", "sam", clue="made")
    seen = table.view(ANA)
    assert (seen["clues"]["made"]["title"], seen["clue_pages"]["made"]["body"]) == ("Botón", read["body"])
    assert read["gm_notes"] == "Un botón de Doyle.\n\n#doyle\n\n^[suyo]"


@pytest.mark.parametrize(
    "html",
    [
        "<strong>Kara</strong>: Mercader.<br>VIG 35 PV 34",
        "<p>Kara</p><p>Mercader.</p><p>VIG 35 PV 34</p>",
        "Kara, Mercader.<br>VIG 35 PV 34",
        "<b>Kara (Mercader.):</b> VIG 35 PV 34",
        row(["Huésped", "VIG", "PV"], ["Kara (Mercader.)", "35", "34"]),
        row(["Huésped", "", "VIG", "PV"], ["<b>Kara</b>", "Mercader.", "35", "34"]),
    ],
)
def test_a_passage_makes_a_person(table, html):
    sheet = {"name": "Kara", "gm_notes": "Mercader.", "attributes": {"vigor": 35}, "max_hp": 34}
    assert table.ask("read_passage", html=html)["person"] == sheet
