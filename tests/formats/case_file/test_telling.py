"""An import changes what players already have only where the GM says so."""

import pytest

from tests.formats.case_file.files import PICTURES, WIDOW, id_of, part, told
from tests.rules.harness import ANA, BEA, OBSERVER

EFFIE = "# Case\n## Investigators\n### Effie\nHP 40, Shooting 30\n> You owe rent.\n\nShe is the heir.\n"
OTHER_PICTURES = {"sal.jpg": "pic-" + "c" * 24, "carta.png": "pic-" + "d" * 24}


def drop_unheard(table, text, **fields):
    entry = table.do("import_case", text=text, **fields)
    assert [(entry.to(each).events, entry.to(each).changes) for each in (ANA, BEA, OBSERVER)] == [([], {})] * 3


@pytest.fixture
def casing(widow):
    widow.do("give_clue", "sam", clue=id_of(widow, "El casquillo"))
    return id_of(widow, "El casquillo")


@pytest.fixture
def sal(widow):
    widow.edit(id_of(widow, "Sal Moretti"), hidden=False)
    return id_of(widow, "Sal Moretti")


@pytest.mark.parametrize("tell", [False, True])
@pytest.mark.parametrize("line", ["Alais: El hombre del sombrero\n", "Alias:\n", ""])
def test_no_file_takes_an_alias_away(widow, sal, line, tell):
    drop_unheard(widow, WIDOW.replace("Alias: El hombre del sombrero\n", line), **({"tell": True} if tell else {}))
    assert widow.sheet(sal, ANA)["name"] == "El hombre del sombrero"


def test_a_found_clue_changes_only_when_ticked_and_is_offered_until_then(widow, casing):
    edited = WIDOW.replace("radiador", "sofá").replace("It matches", "It may match")
    for _ in range(2):
        drop_unheard(widow, edited)
        before, after = (f"Un casquillo del **45** bajo el {each}." for each in ("radiador", "sofá"))
        assert told(widow, edited) == {"El casquillo": {"text": (before, after)}}
    assert widow.view()["clue_pages"][casing]["gm_notes"] == "It may match Moretti's gun."
    widow.do("import_case", text=edited, tell=True)
    assert widow.view(ANA)["clues"][casing]["text"] == "Un casquillo del 45 bajo el sofá."
    assert told(widow, edited) == {}


def test_each_change_is_ticked_by_itself(widow, casing, sal):
    edited = WIDOW.replace("radiador", "sofá").replace("del sombrero", "del clavel")
    widow.do("import_case", text=edited, tell=[sal])
    assert widow.sheet(sal, ANA)["name"] == "El hombre del clavel"
    assert list(told(widow, edited)) == ["El casquillo"]


def test_the_place_of_a_found_clue_keeps_its_title(widow, casing):
    edited = WIDOW.replace("Despacho de Whitlock", "Guarida del asesino")
    drop_unheard(widow, edited)
    place = id_of(widow, "Despacho de Whitlock")
    assert widow.do("write_place", place=place, gm_notes="Dusty").to(ANA).changes == {}
    assert told(widow, edited) == {"Despacho de Whitlock": {"title": ("Despacho de Whitlock", "Guarida del asesino")}}
    widow.do("import_case", text=edited, tell=[place])
    assert widow.view(ANA)["clues"][casing]["place"] == "Guarida del asesino"


def test_a_found_clue_stays_where_it_was_found(widow, casing):
    edited = WIDOW.replace("### El casquillo", "### Polvo\n> Polvo\n## Sótano\n### El casquillo").replace(
        "### La carta\n", "## Despacho de Whitlock\n### La carta\n"
    )
    drop_unheard(widow, edited)
    assert told(widow, edited) == {"El casquillo": {"place": ("Despacho de Whitlock", "Sótano")}}


def test_a_new_face_or_handout_waits_and_need_not_come_again(widow, sal):
    widow.do("reveal_clue", clue=id_of(widow, "La carta"))
    drop_unheard(widow, WIDOW, pictures=OTHER_PICTURES)
    assert {title: list(fields) for title, fields in told(widow, WIDOW).items()} == {
        "Sal Moretti": ["portrait"],
        "La carta": ["pictures"],
    }
    widow.do("import_case", text=WIDOW, tell=True)
    assert widow.sheet(sal, ANA)["portrait"] == OTHER_PICTURES["sal.jpg"] != PICTURES["sal.jpg"]


def test_a_real_name_behind_an_alias_is_the_gms_to_change(widow, sal):
    drop_unheard(widow, WIDOW.replace("Sal Moretti", "Sal Moreno"))
    assert widow.sheet(sal)["name"] == "Sal Moreno"


def test_someone_met_and_out_of_sight_keeps_their_public_name(widow, sal):
    widow.edit(sal, hidden=True)
    drop_unheard(widow, WIDOW.replace("del sombrero", "del clavel"))
    assert widow.sheet(sal)["alias"] == "El hombre del sombrero"


def test_fewer_hit_points_fell_nobody_in_sight(widow, sal):
    widow.do("adjust_hp", sal, amount=-10)
    edited = WIDOW.replace("PV 56", "PV 5")
    drop_unheard(widow, edited)
    assert told(widow, edited) == {"Sal Moretti": {"max_hp": ("56", "5")}}


def test_a_played_investigators_sheet_waits_and_the_gms_notes_do_not(table):
    assert part(table, EFFIE, "Effie")["text"] == "You owe rent."
    table.do("import_case", text=EFFIE)
    effie = id_of(table, "Effie")
    table.edit(effie, owners=["ana"])
    edited = EFFIE.replace("rent", "Sal").replace("30", "35").replace("heir", "killer")
    drop_unheard(table, edited)
    assert table.sheet(effie)["gm_notes"] == "She is the killer."
    assert told(table, edited) == {"Effie": {"skills": ("30", "35"), "notes": ("You owe rent.", "You owe Sal.")}}
    table.do("import_case", text=edited, tell=True)
    assert table.sheet(effie, ANA)["notes"] == "You owe Sal."
