import pytest

from recamara_protocol.sheets import Belongings, Dossier, Sheet, WeaponSheet
from tests.formats.actors.actors import field, imported, soldier, thing


def test_a_whole_actor():
    actor = soldier(
        thing(
            "Naranjero",
            dmg=field("high + shadow", "Daño", "String"),
            balas=field(12, "Munición", "Resource", min=0, max="36"),
            alcance=field("37,5"),
            habilidad=field("Armas largas", dtype="String"),
            fabricante=field("Star", "Fabricante", "String"),
        ),
        thing("Cantimplora"),
        ini=field(7, "INICIATIVA"),
        agilidad=field("5", "Agi", "String"),
        fuerza=field(6, "Fuerza"),
        rango=field("cabo", "Rango", "String"),
        fatiga=field(2, "Fatiga", "Resource", max=9),
        combate={"largas": field("16", "Armas largas"), "cuchillo": field("?", "Cuchillo")},
        atributos={"voluntad": field(4, "Voluntad")},
    )
    actor["system"]["biography"] = "<h2>Ebro</h2><ul><li>1938</li></ul>"
    sheet, left_out = imported(actor, "sombra")
    assert sheet == Sheet(
        id="someone",
        name="Cabo Núñez",
        max_hp=19,
        hp=15,
        attributes={"initiative": 7, "agility": 5, "Fuerza": 6, "Voluntad": 4},
        skills={"Armas largas": 16},
        weapons=[
            WeaponSheet(
                id="naranjero", name="Naranjero", damage="high + shadow", trait="Armas largas", capacity=36, range=37.5
            )
        ],
        notes="Ebro\n1938",
        dossier=Dossier(counters={"Fatiga": 2}),
        belongings=Belongings(carried=["Cantimplora"]),
    )
    assert left_out == [
        ("Rango", "no_place", "cabo"),
        ("Cuchillo", "not_a_number", "?"),
        ("Naranjero: Fabricante", "no_place", "Star"),
    ]


@pytest.mark.parametrize("name", ["daño", "DAÑO", "dano", "dan\u0303o", " Damage "])
def test_a_weapon_is_known_by_its_damage_and_its_skill_is_never_guessed(name):
    actor = soldier(thing("Fusil", **{name: field("high", dtype="Formula")}), habilidades={"fusil": field(17, "Fusil")})
    assert imported(actor, "sombra")[0].weapons == [WeaponSheet(id="fusil", name="Fusil", damage="high")]


def test_at_a_hardboiled_table():
    actor = soldier(
        thing("Star", dano=field("2d6", dtype="Formula"), a_quemarropa=field(3)),
        thing("Sable", dano=field("high", dtype="Formula")),
        des=field(61, "Destreza"),
        disparar=field(45),
        movimiento=field(5),
        dotes={"a": field(True, "Callejeo", "Boolean"), "b": field(False, "Derecho", "Boolean")},
    )
    sheet, left_out = imported(actor)
    assert (sheet.attributes, sheet.skills, sheet.talents) == ({"dexterity": 61}, {"disparar": 45}, ["Callejeo"])
    assert (sheet.movement, [(each.name, each.point_blank) for each in sheet.weapons]) == (5, [("Star", 3)])
    assert left_out == [("Sable", "bad_formula", "high")]


def test_a_groups_members_may_be_named_like_an_attributes_own_keys():
    sheet, _ = imported(soldier(otras={"value": field(11, "Valor"), "dtype": field(12, "Tipo")}), "sombra")
    assert sheet.skills == {"Valor": 11, "Tipo": 12}


def test_power_is_a_counter_and_spare_copies_of_a_weapon_are_reported():
    actor = soldier(thing("Granada", dano=field("3d10")))
    actor["system"]["power"] = {"value": 3, "max": 5}
    actor["items"][0]["system"]["quantity"] = 4
    sheet, left_out = imported(actor, "sombra")
    assert sheet.dossier.counters == {"Power": 3}
    assert left_out == [("Granada: quantity", "no_place", "4")]


@pytest.mark.parametrize("label", ["Damage Roll", "damageRoll", "Tirada de daño", "Daño base", "damage_dice"])
def test_a_weapons_damage_is_known_under_a_longer_name(label):
    sheet, left_out = imported(soldier(thing("Sable", x=field("1d8", label), tipo=field("2", "Damage Type"))))
    assert ([weapon.damage for weapon in sheet.weapons], left_out) == (
        ["1d8"],
        [("Sable: Damage Type", "no_place", "2")],
    )


@pytest.mark.parametrize(("label", "metres"), [("Range (ft)", 15.24), ("Alcance en metros", 50)])
def test_a_ranges_unit_may_be_in_its_label(label, metres):
    sheet, _ = imported(soldier(thing("Fusil", dano=field("1d8"), x=field(50, label))))
    assert sheet.weapons[0].range == metres


def test_an_item_with_dice_under_an_unknown_name_is_reported_as_lacking_its_damage():
    assert imported(soldier(thing("Sable", corte=field("1d8", "Corte"))))[1] == [("Sable: damage", "missing", None)]
