"""Sombra's sheet: attributes, the table's skill list, armour and a weapon's figures."""

import pytest

from tests.rules.cast import SAM
from tests.rules.harness import ANA, BEA
from tests.rules.sombra.squad import EVERY_ROLL, SMG, fire, squad, succeeds

GROUPS = [
    "Fuerza, Vitalidad, Resistencia",
    "Agilidad, Coordinación, Velocidad",
    "Percepción, Concentración, Intuición",
    "Memoria, Lógica, Inventiva",
    "Carisma, Voluntad, Apariencia",
]
SKILLS = {
    "Fuerza": "Lanzar, Ametralladora, Lanzagranadas",
    "Agilidad": "Nadar, Saltar, Trepar, Paracaidismo, Bayoneta, Armas Arrojadizas, Armas Blancas",
    "Coordinación": "Equitación, Falsificar, Robar, Cerradura, Pilotar, Pistola, Fusil, Subfusil, Lanzallamas",
    "Percepción": "Descubrir, Escuchar",
    "Concentración": "Comunicaciones, Mecánica, Artillería de Campaña, Artillería Pesada, Armamento Aéreo",
    "Intuición": "Callejeo, Esconder, Primeros Auxilios",
    "Memoria": "Burocracia, Conocimiento, Geografía, Medicina, Química, Idioma",
    "Lógica": "Orientación, Rastrear, Explosivos",
    "Inventiva": "Camuflar, Ocultar, Ingenios",
    "Carisma": "Dialéctica, Seducción",
    "Voluntad": "Interrogación",
}


def target(table, trait):
    return table.odds("check", "sam", trait=trait)["target"]


def test_s8_the_rulebook_offers_fifteen_attributes_and_the_skills_under_each(sombra):
    book = sombra.ask("rulebook", by=ANA)

    def spanish(*traits):
        return ", ".join(book["traits"][trait]["es"] for trait in traits)

    assert [spanish(*group) for group in book["attribute_groups"].values()] == GROUPS
    assert {spanish(under): spanish(*skills) for under, skills in book["skill_list"].items()} == SKILLS
    assert (spanish(book["hit_points"]["attribute"]), book["hit_points"]["times"]) == ("Resistencia", [3, 1, 2, 5, 6])


@pytest.mark.parametrize("spell", [str, str.upper, lambda name: name.lower().replace("ó", "o")])
def test_s8_a_sheet_keeps_its_keys_and_its_rolls_however_they_were_typed(sombra, spell):
    names = [name for group in GROUPS for name in group.split(", ") if name != "Agilidad"]
    attributes = {spell(name): value for value, name in enumerate(names, 1)}
    skills = {spell(name): value for value, name in enumerate(", ".join(SKILLS.values()).split(", "), 20)}
    sombra.do("put_character", SAM | {"attributes": attributes, "skills": skills})
    sombra.edit("sam", notes="Saved again")
    assert (sombra.sheet("sam")["attributes"], sombra.sheet("sam")["skills"]) == (attributes, skills)
    for name, value in (attributes | skills).items():
        roll = sombra.do("check", "sam", trait=name.swapcase()).roll
        assert (roll["trait"], roll["target"]) == (name, value)


def test_s8_a_translation_is_understood_but_never_stands_in_for_the_sheets_own_name(sombra):
    sombra.edit("sam", attributes={"Fuerza": 7}, skills={"Strength": 19, "Pistola": 18, "Pistol": 12, "Nadar": 11})
    assert [target(sombra, trait) for trait in ("fuerza", "strength", "PISTOLA", "pistol")] == [7, 19, 18, 12]
    assert target(sombra, "swimming") == 11


def test_s8_a_table_keeps_its_own_skill_list(sombra):
    sombra.configure(skill_list={" LOGICA": ["Astrogación ", "nadar", "astrogacion"], "will": ["  "]})
    assert sombra.view(ANA)["settings"]["skill_list"] == {"logic": ["Astrogación", "swimming"], "will": []}
    sombra.do("undo")
    assert sombra.view(ANA)["settings"]["skill_list"] == {}


@pytest.mark.parametrize(
    ("listed", "cause", "value"),
    [({"Maña": ["Nadar"]}, "unknown_name", "Maña"), ({"Fuerza": ["Remo"], "Agilidad": ["remo"]}, "duplicate", "remo")],
)
def test_s8_a_skill_goes_under_one_of_the_attributes(sombra, listed, cause, value):
    refusal = sombra.refusal("configure", settings={"skill_list": listed})
    assert (refusal.cause, refusal.value) == (cause, value)


def test_each_game_takes_only_its_own_extras_and_lists(table, sombra):
    for game, settings in (
        (table, {"extras": ["armour"]}),
        (table, {"skill_list": {"vigor": ["Remo"]}}),
        (sombra, {"extras": ["bursts", "fumbles"]}),
    ):
        assert game.refusal("configure", settings=settings).cause == "not_in_this_game"
    assert sombra.view()["settings"]["extras"] == []


def test_s16_extra_attribute_checks_roll_under_three_times_the_attribute(sombra):
    sombra.edit("sam", attributes={"fuerza": 6, "agility": 5, "initiative": 9, "Maña": 8}, skills={"Percepción": 14})
    traits = ("Fuerza", "Agilidad", "Iniciativa", "Maña", "Percepción")
    assert [target(sombra, trait) for trait in traits] == [6, 5, 9, 8, 14]
    sombra.configure(extras=["attribute_checks"])
    assert [target(sombra, trait) for trait in traits] == [18, 15, 9, 8, 14]
    for faces in EVERY_ROLL:
        assert sombra.do("check", "sam", trait="Fuerza", roll=faces).roll["success"] == succeeds(faces, 18), faces


def test_s12_extra_armour_comes_off_a_hit_on_a_place_that_it_covers():
    table = squad("armour", capacity=None)
    table.edit("thug", armour=4, armour_covers=["chest", "abdomen"], max_hp=100_000)
    for faces in EVERY_ROLL:
        damage = 10 if len(set(faces)) == 1 else max(faces[:2])
        expected = max(0, damage - 4) if faces[2] in (1, 2, 3, 6, 7) else damage
        amounts = [wound["amount"] for wound in fire(table, faces).all("wounded")]
        assert amounts == [expected] * succeeds(faces, 20), faces


def test_s12_armour_covers_everything_by_default_and_stops_blows_too():
    table = squad("armour")
    table.edit("thug", armour=3)
    wound = fire(table, [2, 5, 10]).one("wounded")
    assert wound["parts"] == [{"reason": "weapon", "value": 5}, {"reason": "armour", "value": -3}]
    assert table.do("strike", "sam", target="thug", roll=[4, 5, 1]).one("wounded")["amount"] == 1
    assert table.do("adjust_hp", "thug", amount=-3).one("hp_adjusted")["amount"] == -3


def test_s12_armour_does_nothing_until_it_is_switched_on():
    table = squad()
    table.edit("thug", armour=3)
    assert fire(table, [2, 5, 10]).one("wounded")["amount"] == 5


def test_armour_is_for_the_owner_to_see(sombra):
    sombra.edit("sam", armour=2, armour_covers=["head"])
    assert (sombra.sheet("sam", ANA)["armour"], sombra.sheet("sam", ANA)["armour_covers"]) == (2, ["head"])
    assert not {"armour", "armour_covers"} & sombra.sheet("sam", BEA).keys()


def test_a_sheet_that_leaves_the_new_figures_out_keeps_them_and_null_clears_them():
    table = squad(range_edges=[5, "15 m", "30,5", 60, "100 yd"], deals="blows")
    table.edit("sam", armour=2)
    older = {field: value for field, value in SMG.items() if field != "rate_of_fire"}
    table.do("put_character", SAM | {"weapons": [older]})
    gun = table.weapon("sam", "smg")
    assert (gun["rate_of_fire"], gun["range_edges"], gun["deals"]) == (3, [5, 15, 30.5, 60, 91.44], "blows")
    assert table.sheet("sam")["armour"] == 2

    saved = table.edit("sam", weapons=[older | {"rate_of_fire": None, "range_edges": [], "deals": None}])
    assert not {"rate_of_fire", "range_edges", "deals"} & table.weapon("sam", "smg").keys()
    changes = {change["part"]: change["before"] for change in saved.one("character_saved")["changes"]}
    assert changes == {"rate_of_fire": "3", "range_edges": "5, 15, 30.5, 60, 91.44", "deals": "blows"}


@pytest.mark.parametrize(
    ("edges", "cause"),
    [([5, 15, 30], "conflict"), ([5, 15, 15, 60, 90], "conflict"), ([5, 15, "lejos", 60, 90], "bad_number")],
)
def test_range_edges_are_five_distances_that_grow(sombra, edges, cause):
    refusal = sombra.refusal("edit_character", "sam", changes={"weapons": [SMG | {"range_edges": edges}]})
    assert (refusal.field, refusal.cause) == ("weapons[0].range_edges", cause)


@pytest.mark.parametrize("damage", ["Dado Mayor + dado menor", "high die + low die", "mayor+menor"])
def test_s5_damage_may_be_typed_as_it_is_shown(damage):
    assert fire(squad(damage=damage), [2, 5, 10]).one("wounded")["amount"] == 7
