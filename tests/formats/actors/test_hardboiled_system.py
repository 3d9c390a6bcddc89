import pytest

from recamara_protocol.sheets import Belongings, Dossier, Sheet, WeaponSheet
from tests.formats.actors.actors import detective, gun, imported, item

MELEE = {"melee": True, "range": False, "automatic": False}


def test_a_whole_actor():
    actor = detective(
        item("skill", "Disparar", value=58),
        item("skill", "Tocar el piano", value="35"),
        item("skill", "Montar", value=0),
        item("skill", "Juego", value=None),
        item("talent", " Balística "),
        gun(),
        item("equipment", "Linterna"),
        profession="Periodista",
        notes="<p>Fuma&nbsp;en <b>pipa</b>.</p><p>3 &lt; 4<br>y 5 > 2</p>",
    )
    sheet, left_out = imported(actor)
    assert sheet == Sheet(
        id="someone",
        name="Inés Quiroga",
        max_hp=44,
        hp=30,
        attributes={"vigor": 48, "dexterity": 66, "insight": 73, "charisma": 39, "luck": 51},
        skills={"Disparar": 58, "Tocar el piano": 35},
        talents=["Balística"],
        weapons=[WeaponSheet(id="astra-400", name="Astra 400", damage="2D6 + 3", capacity=8, point_blank=2, range=12)],
        notes="Fuma en pipa.\n3 < 4\ny 5 > 2",
        dossier=Dossier(profession="Periodista"),
        belongings=Belongings(carried=["Linterna"]),
    )
    assert left_out == []


@pytest.mark.parametrize("typed", [58, 58.0, "58", " 58 ", "58,0", "58.00", "+58", "58 %", "058", "５８"])
def test_a_whole_number_however_it_is_typed(typed):
    assert imported(detective(item("skill", "Pelear", value=typed))) == imported(
        detective(item("skill", "Pelear", value=58))
    )


@pytest.mark.parametrize("typed", ["mucho", "58,5", 58.5, "1.000", "5 8", "1e2", 5000, 10**30, True, [58], "40-60"])
def test_a_doubtful_number_is_reported_rather_than_guessed(typed):
    sheet, left_out = imported(detective(item("skill", "Pelear", value=typed)))
    assert sheet.skills == {}
    assert [each[:2] for each in left_out] == [("Pelear", "not_a_number")]


@pytest.mark.parametrize(
    ("typed", "metres"),
    [
        ("2,5", 2.5),
        ("2.5 m", 2.5),
        ("0,125", 0.125),
        (1.125, 1.125),
        ("1.500", None),
        ("50 ft", 15.24),
        ("9 pasos", None),
    ],
)
def test_ranges(typed, metres):
    sheet, left_out = imported(detective(gun(range={"short": 0, "basic": typed})))
    assert (sheet.weapons[0].point_blank, sheet.weapons[0].range) == (None, metres)
    assert left_out == ([] if metres else [("Astra 400: range.basic", "not_a_number", typed)])


@pytest.mark.parametrize(
    ("stored", "hit_points", "left_out"),
    [
        ({"hp": 30, "maxhp": 44, "auto": True}, (30, 44), []),
        ({"hp": 7, "maxhp": 0, "auto": True}, (7, 10), [("maxhp", "missing", None)]),
        ({"hp": 0, "maxhp": 0, "auto": True}, (10, 10), [("maxhp", "missing", None)]),
        ({"hp": 0, "maxhp": 44}, (0, 44), []),
        ({"hp": "−3", "maxhp": 44}, (-3, 44), []),
        ({"hp": 50, "maxhp": 44}, (44, 44), [("hp", "no_place", "50")]),
        ({"hp": "", "maxhp": 44}, (None, 44), [("hp", "missing", None)]),
    ],
)
def test_hit_points(stored, hit_points, left_out):
    sheet, reported = imported(detective(**stored))
    assert ((sheet.hp, sheet.max_hp), reported) == (hit_points, left_out)


def test_typed_movement_is_kept_and_a_punch_of_ones_own_is_reported():
    actor = detective()
    actor["system"]["attributes"] |= {"movement": {"value": "6", "auto": True}, "punch": {"value": 5, "auto": True}}
    assert imported(actor)[0].movement == 6
    assert imported(actor)[1] == []
    actor["system"]["attributes"]["punch"]["value"] = 9
    assert imported(actor)[1] == [("punch", "no_place", "9")]


def test_a_missing_characteristic_and_a_death_are_reported():
    actor = detective(flags={"dead": True})
    del actor["system"]["characteristics"]["luck"]
    sheet, left_out = imported(actor)
    assert "luck" not in sheet.attributes
    assert left_out == [("luck", "missing", None), ("dead", "no_place", None)]


def test_only_the_figures_of_a_weapons_mode_count():
    rates = {"short": 3, "medium": "10", "complete": 0}
    sheet, _ = imported(
        detective(
            gun("Culata", flags=MELEE),
            gun("Pistola", fireRate=rates),
            gun("Naranjero", fireRate=rates, flags={"melee": False, "range": True, "automatic": True}),
        )
    )
    assert [(each.capacity, each.range, each.bursts) for each in sheet.weapons] == [
        (None, None, {}),
        (8, 12, {}),
        (8, 12, {"short": 3, "medium": 10}),
    ]


@pytest.mark.parametrize(
    ("damage", "reason"), [("1d6+@punch", "bad_formula"), ("high+low", "bad_formula"), (" ", "missing")]
)
def test_a_weapon_with_no_usable_damage_is_reported_and_the_rest_come_in(damage, reason):
    sheet, left_out = imported(detective(gun("Rota", damage=damage), gun(damage=7.0)))
    assert [(each.name, each.damage) for each in sheet.weapons] == [("Astra 400", "7")]
    assert left_out == [("Rota", reason, damage.strip() or None)]


def test_what_a_table_would_refuse_is_reported():
    sheet, left_out = imported(detective(gun(range={"short": 20, "basic": 12}), item("skill", "Suerte", value=9)))
    assert (sheet.weapons[0].point_blank, sheet.weapons[0].range, sheet.skills) == (None, 12, {})
    assert left_out == [("Astra 400: range.short", "no_place", "20"), ("Suerte", "duplicate", "9")]


def test_the_second_of_two_names_for_one_thing_is_reported():
    sheet, left_out = imported(
        detective(
            item("skill", "Percepción", value=40),
            item("skill", "PERCEPTION", value=70),
            item("talent", "Química"),
            item("talent", "quimica"),
        )
    )
    assert (sheet.skills, sheet.talents) == ({"Percepción": 40}, ["Química"])
    assert left_out == [("PERCEPTION", "duplicate", "70"), ("quimica", "duplicate", None)]


def test_weapon_ids_are_distinct_and_depend_on_neither_item_ids_nor_other_weapons():
    def ids(*items):
        return [each.id for each in imported(detective(*items))[0].weapons]

    assert ids(gun("Revólver"), gun("REVOLVER "), gun("Revólver 2")) == ["revolver", "revolver-2", "revolver-2-2"]
    assert ids(gun("Nueva"), gun("Revólver") | {"_id": None}) == ["nueva", "revolver"]
    assert ids(gun("Revólver", damage="?"), gun("Revólver")) == ["revolver-2"]


def test_what_goes_beyond_the_protocols_limits_is_reported():
    sheet, left_out = imported(detective(*(gun(f"Arma {n}") for n in range(51)), notes="a" * 10_000 + "fin"))
    assert (len(sheet.weapons), len(sheet.notes)) == (50, 10_000)
    assert left_out == [("notes", "no_place", "…fin"), ("Arma 50", "no_place", None)]
