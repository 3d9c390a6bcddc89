"""Skills, talents, and names as people type them."""

import unicodedata

import pytest

from tests.rules.harness import ANA

SKILLS = {
    "natural_science": "Ciencia Natural",
    "driving": "Conducir",
    "academics": "Conocimiento Académico",
    "disguise": "Disfraz",
    "shooting": "Disparar",
    "explosives": "Explosivos",
    "humanities": "Humanidades",
    "pickpocketing": "Hurtar",
    "stealth": "Infiltración",
    "gambling": "Juego",
    "leadership": "Liderazgo",
    "maintenance": "Mantenimiento",
    "riding": "Montar",
    "bargaining": "Negociar",
    "concealment": "Ocultar",
    "fighting": "Pelear",
    "perception": "Percepción",
    "persuasion": "Persuasión",
    "piloting": "Pilotar",
    "preparation": "Preparación",
    "presence": "Presencia",
    "first_aid": "Primeros Auxilios",
    "survival": "Supervivencia",
    "surveillance": "Vigilancia",
}
ATTRIBUTES = {
    "vigor": "Vigor",
    "dexterity": "Destreza",
    "insight": "Perspicacia",
    "charisma": "Carisma",
    "luck": "Suerte",
}
TALENTS = """Adulación, Alta Sociedad, Análisis de Datos, Análisis de Documentos, Análisis de Textos, Antropología,
Antropología Forense, Arqueología, Arquitectura, Artes Marciales, Astronomía, Balística, Biología,
Botánica, Burocracia, Callejeo, Cerrajería, Consuelo, Contabilidad Forense, Criptografía, Demoliciones,
Derecho, Detección de Mentiras, Entomología Forense, Espionaje, Fabricar, Flirtear, Fotografía,
Geología, Hipnosis, Historia, Historia del Arte, Historia Oral, Huellas Dactilares, Idiomas, Imitar,
Interrogatorio, Intimidación, Investigar, Jerga Militar, Jerga Policial, Jugador Profesional,
Lengua de Plata, Líder Innato, Lingüística, Mecánica de Vehículos, Medicina, Negociación,
Negociador Innato, Ocultismo, Psicología Forense, Química, Recogida de Pruebas, Religión Comparada,
Robar Coches, Tozudo, Trivialidades, Vigilancia Electrónica"""


def spellings(name):
    apart = unicodedata.normalize("NFD", name)
    spaced = name.replace(" ", " \u00a0")
    return [name, name.upper(), apart, apart.encode("ascii", "ignore").decode().lower(), f"\ufeff {spaced}\t"]


def test_skills_and_talents_are_the_games_own(table):
    book = table.ask("rulebook")
    assert (book["attributes"], book["skills"]) == (list(ATTRIBUTES), list(SKILLS))
    assert book["talents"] == [talent.strip() for talent in TALENTS.split(",")]
    assert all(book["traits"][key]["es"] == name for key, name in (ATTRIBUTES | SKILLS).items())


@pytest.mark.parametrize(("field", "listed"), [("attributes", ATTRIBUTES), ("skills", SKILLS)])
def test_names_of_listed_traits_are_stored_by_id_and_match_however_typed(table, field, listed):
    for key, spanish in listed.items():
        for typed in [key, *spellings(spanish), *spellings(key.replace("_", " ").title())]:
            table.edit("sam", **{field: {typed: 37}})
            roll = table.do("check", "sam", trait=typed).roll
            assert (table.sheet("sam")[field], roll["trait"], roll["target"]) == ({key: 37}, key, 37), typed


@pytest.mark.parametrize("game", ["table", "sombra"])
def test_names_of_a_tables_own_skills_are_stored_as_typed(request, game):
    table = request.getfixturevalue(game)
    table.edit("sam", skills={" Esgrima  Española ": 17})
    assert table.sheet("sam")["skills"] == {"Esgrima Española": 17}
    for typed in spellings("Esgrima Española"):
        assert table.do("check", "sam", trait=typed).roll["trait"] == "Esgrima Española"


def test_names_in_sombra_stay_as_typed_and_still_match_in_english(sombra):
    sombra.edit("sam", skills={"Disparar": 17}, weapons=[{"id": "colt", "name": "Colt", "damage": "high"}])
    assert sombra.sheet("sam")["skills"] == {"Disparar": 17}
    assert sombra.shoot(1, 2, 3).roll["target"] == 17


def test_names_of_talents_match_however_typed_and_any_is_valid(table):
    table.edit("sam", talents=["Huellas Dactilares", "Ventriloquía"])
    for talent, english in [("Huellas Dactilares", ["fingerprints"]), ("Ventriloquía", [])]:
        for typed in spellings(talent) + english:
            assert table.do("cover_tracks", "sam", talent=typed, by=ANA).one("tracks_covered")["talent"] == talent


def test_names_that_are_the_same_trait_must_agree(table):
    table.edit("sam", skills={"Disparar": 60, "shooting": 60})
    assert table.sheet("sam")["skills"] == {"shooting": 60}
    clash = table.refusal("edit_character", "sam", changes={"skills": {"Disparar": 60, "shooting": 61}})
    assert (clash.code, clash.field, clash.cause) == ("invalid", "skills", "duplicate")


def test_names_that_nobody_knows_are_a_typo_unless_tried_untrained_on_purpose(table):
    assert table.refused("check", "sam", trait="Dispara") == "unknown_trait"
    assert table.do("check", "sam", trait="Nadar", untrained="vigor").roll["target"] == 5
    assert table.refused("check", "sam", trait="driving", untrained="shooting") == "unknown_trait"
    assert table.refused("check", "sam", trait=" ", untrained="vigor") == "unknown_trait"
