"""Importing again applies what has changed in the actor, and keeps all that was typed or played since."""

from contextlib import suppress
from random import Random

import pytest

from recamara_protocol.errors import Refusal
from tests.formats.actors.actors import detective, field, gun, item, soldier, thing
from tests.rules.cast import COLT, KNIFE, SAM, hardboiled_table, sombra_table
from tests.rules.harness import ANA, request

SHOOTING = item("skill", "Disparar", value=75)


def blank_actor():
    actor = detective(hp=0, maxhp=0, auto=True)
    actor["system"]["characteristics"] = {key: {"value": 0} for key in actor["system"]["characteristics"]}
    return actor


@pytest.fixture
def table():
    return hardboiled_table()


def bring(table, actor, character="ines", **fields):
    return table.do("import_actor", character, actor=actor, **fields)


def guns(table, character="ines"):
    weapons = table.sheet(character)["weapons"]
    return [(weapon["name"], weapon.get("ammo", {}).get("status")) for weapon in weapons]


def run_dry(table, weapon="astra-400"):
    table.do("shoot", "ines", weapon=weapon, roll=[69])


def test_a_sheet_typed_over_a_blank_actor_survives(table):
    bring(table, blank_actor())
    table.edit("ines", max_hp=55, attributes=SAM["attributes"], skills=SAM["skills"], notes="Owes money")
    table.do("move_weapon", "thug", weapon="pistol", target="ines")
    table.do("adjust_hp", "ines", amount=-12)
    before = table.sheet("ines")
    bring(table, blank_actor())
    assert table.sheet("ines") == before


def test_a_gun_that_was_handed_over_does_not_come_back(table):
    bring(table, detective(gun()))
    table.do("move_weapon", "ines", weapon="astra-400", target="vera")
    bring(table, detective(gun(damage="3d6")))
    assert guns(table) == []


def test_only_what_the_actor_changed_is_applied(table):
    bring(table, detective(SHOOTING, item("skill", "Juego", value=20), item("talent", "Química"), gun()))
    typed = {"id": "astra-400", "name": "Astra 400", "damage": "2D6 + 3", "capacity": 9, "range": 12}
    table.edit("ines", skills={"shooting": 80, "gambling": 20, "riding": 30}, weapons=[typed, KNIFE])
    bring(table, detective(SHOOTING, item("skill", "Pelear", value=40), gun(damage="3d6"), maxhp=50))
    sheet = table.sheet("ines")
    assert (sheet["skills"], sheet["talents"]) == ({"shooting": 80, "riding": 30, "fighting": 40}, [])
    assert [(each["damage"], each.get("capacity")) for each in sheet["weapons"]] == [("3d6", 9), ("1d6", None)]
    assert (sheet["hp"], sheet["max_hp"]) == (36, 50)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("Old", "New"), ("Old\nTyped", "New\nTyped"), ("Typed", "Typed\nNew"), ("Old or New", "Old or New")],
)
def test_typed_notes_are_kept_beside_the_actors(table, typed, expected):
    bring(table, detective(notes="Old"))
    table.edit("ines", notes=typed)
    bring(table, detective(notes="New"))
    assert table.sheet("ines")["notes"] == expected


@pytest.mark.parametrize("change", [{"name": "La Puro"}, {"_id": "another"}, {"_id": None, "name": "ASTRA  400"}])
def test_the_count_follows_a_gun_by_its_item_and_then_by_its_name(table, change):
    bring(table, detective(SHOOTING, gun()))
    run_dry(table)
    bring(table, detective(SHOOTING, gun() | change))
    assert [status for _, status in guns(table)] == ["empty"]


def test_two_guns_that_swap_names_keep_their_counts(table):
    first, second = gun("Astra 400"), gun("Star")
    bring(table, detective(SHOOTING, first, second))
    run_dry(table)
    bring(table, detective(SHOOTING, first | {"name": "Star"}, second | {"name": "Astra 400"}))
    assert guns(table) == [("Star", "empty"), ("Astra 400", "ready")]


def test_a_gun_whose_damage_can_no_longer_be_read_stays_as_it_was(table):
    bring(table, detective(SHOOTING, gun()))
    run_dry(table)
    bring(table, detective(SHOOTING, gun(damage="mucho")))
    assert guns(table) == [("Astra 400", "empty")]


def test_a_typed_gun_of_the_same_name_keeps_its_count_and_its_skill(table):
    table.edit("sam", weapons=[COLT | {"id": "k3j9", "trait": "fighting"}])
    table.do("shoot", "sam", weapon="k3j9", trait="shooting", roll=[69])
    bring(table, detective(gun("COLT")), "sam")
    assert guns(table, "sam") == [("COLT", "empty")]
    assert table.weapon("sam", "k3j9")["trait"] == "fighting"


@pytest.mark.parametrize("blank", [blank_actor(), soldier()], ids=["its own system", "worldbuilding"])
def test_with_no_record_of_an_import_whatever_the_actor_lacks_is_kept(table, blank):
    if "health" in blank["system"]:
        blank["system"]["health"] = {"value": 10, "min": 0, "max": 10}
    table.do("adjust_hp", "sam", amount=-12)
    before = table.sheet("sam")
    bring(table, blank | {"name": "Sam"}, "sam")
    assert table.sheet("sam") == before


def test_with_no_record_a_weapon_is_known_by_the_id_that_its_name_gave(table):
    table.edit("sam", weapons=[COLT | {"id": "astra-400", "name": "Renamed on the sheet"}])
    table.do("shoot", "sam", weapon="astra-400", roll=[69])
    bring(table, detective(gun()), "sam")
    assert guns(table, "sam") == [("Astra 400", "empty")]


def test_undoing_an_import_forgets_it_too(table):
    bring(table, detective())
    bring(table, detective(SHOOTING))
    table.do("undo")
    bring(table, detective(SHOOTING))
    assert table.sheet("ines")["skills"] == {"shooting": 75}


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(
    ("new_table", "actor"),
    [
        (hardboiled_table, detective(SHOOTING, item("talent", "Química"), gun(), gun(), gun("Colt"), notes="Fuma")),
        (hardboiled_table, blank_actor()),
        (sombra_table, soldier(thing("Colt", dano=field("high"), cargador=field(5)), tiro={"disparar": field(15)})),
    ],
    ids=["whole", "blank", "worldbuilding"],
)
def test_importing_an_unchanged_actor_changes_nothing_whatever_play_came_between(new_table, actor, seed):
    random, table = Random(seed), new_table().fork()
    bring(table, actor, "sam" if seed % 2 else "ines")
    who = "sam" if seed % 2 else "ines"
    for _ in range(25):
        giver, taker = random.sample([who, "thug"], 2)
        held = [weapon.id for weapon in table.state.characters[giver].weapons] or ["none"]
        edits = {
            "name": "Someone else",
            "max_hp": random.randint(1, 90),
            "skills": {random.choice(["Disparar", "Juego", "Piano"]): random.randint(0, 90)},
            "attributes": {"luck": random.randint(0, 90)},
            "talents": random.sample(["Química", "Derecho"], random.randint(0, 2)),
            "weapons": random.sample([COLT, KNIFE, COLT | {"id": "astra-400"}], random.randint(0, 3)),
            "notes": random.choice(["", "Typed"]),
            "movement": random.choice([None, 4]),
        }
        frame = random.choice(
            [
                request("edit_character", who, changes=dict(random.sample(sorted(edits.items()), 2))),
                request("move_weapon", giver, weapon=random.choice(held), target=taker),
                request("drop_weapon", giver, weapon=random.choice(held)),
                request("shoot", giver, weapon=random.choice(held), target=taker, force=True),
                request("adjust_hp", who, amount=random.randint(-20, 20)),
            ]
        )
        with suppress(Refusal):
            table.send(frame)
        before = table.state
        bring(table, actor, who)
        assert table.state == before


# The preview


def test_the_preview_tells_what_the_import_then_does_and_does_none_of_it(table):
    bring(table, detective(gun()))
    changed, before = detective(SHOOTING, gun(damage="3d6"), item("equipment", "Pipa"), maxhp=4), table.state
    preview = table.ask("preview_import", actor=changed)
    assert table.state == before
    entry = bring(table, changed)
    assert (preview["character"], preview["changes"]) == ("ines", entry.one("character_saved")["changes"])
    assert preview["left_out"] == entry.one("actor_imported")["left_out"] != []
    assert {"field": "hp", "before": "30", "after": "-10"} in preview["changes"]
    assert preview["sheet"]["skills"] == {"shooting": 75}


def exported(actor_id, **changes):
    return detective() | {"_stats": {"exportSource": {"uuid": f"Actor.{actor_id}"}}} | changes


@pytest.mark.parametrize(
    ("dropped", "expected"),
    [
        (exported("abc", name="Renamed in Foundry"), "ines"),
        (detective() | {"_id": "abc", "name": "Renamed in Foundry"}, "ines"),
        (detective(), "ines"),
        (exported("xyz"), None),
        (exported("tied", name="Whoever"), "vera"),
        (detective() | {"name": " SAM"}, "sam"),
        (detective() | {"name": "A stranger"}, None),
    ],
)
def test_the_preview_finds_the_character_that_a_file_is_of(table, dropped, expected):
    bring(table, exported("abc"))
    table.edit("ines", name="Renamed on the sheet")
    table.edit("vera", actor_uuid="Actor.tied")
    assert table.ask("preview_import", actor=dropped)["character"] == expected


def test_the_preview_of_a_free_id_is_of_a_new_character(table):
    bring(table, detective())
    preview = table.ask("preview_import", actor=detective(), character="twin")
    assert (preview["character"], preview["changes"], preview["name"]) == (None, [], "Inés Quiroga")


def test_the_preview_is_the_gms(table):
    with pytest.raises(Refusal, match="forbidden"):
        table.ask("preview_import", actor=detective(), by=ANA)


# A weapon's skill


@pytest.mark.parametrize("name", ["Su egin", "Armas de fuego"])
def test_the_gm_is_asked_for_a_guns_skill_where_shooting_goes_by_another_name(table, name):
    actor = detective(item("skill", name, value=62), gun())
    assert bring(table.fork(), actor).one("actor_imported")["needs_trait"] == ["astra-400"]
    assert bring(table, actor, traits={"astra-400": name}).one("actor_imported")["needs_trait"] == []
    assert bring(table, actor).one("actor_imported")["needs_trait"] == []
    assert table.odds("shoot", "ines", weapon="astra-400")["target"] == 62


def test_one_who_is_simply_untrained_gets_a_warning_and_no_question(table):
    entry = bring(table, detective(item("skill", "Pelear", value=62), gun()))
    assert entry.one("actor_imported")["needs_trait"] == []
    assert [warning["reason"] for warning in entry.one("character_saved").get("warnings", [])] == ["untrained"]


def test_an_actor_imported_over_a_blank_sheet_brings_its_hit_points(table):
    table.do("put_character", {"id": "ines", "name": "New", "max_hp": 10})
    bring(table, detective(hp=30, maxhp=44))
    assert (table.sheet("ines")["hp"], table.sheet("ines")["max_hp"]) == (30, 44)
