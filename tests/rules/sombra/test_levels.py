"""A skill is its attribute plus a level, so it follows that attribute (S8)."""

import pytest

from tests.rules.harness import ANA, Table

ATTRIBUTES = {"Agilidad": 8, "coordination": 6}
SKILLS = {"Trepar": 13, "Nadar": 10, "Pistola": 11, "Tejer": 9}
FOLLOWED = SKILLS | {"Trepar": 12, "Nadar": 9}
SLOWER = ATTRIBUTES | {"Agilidad": 7}
SHEET = {"id": "sam", "name": "Sam", "max_hp": 20, "owners": ["ana"], "attributes": ATTRIBUTES, "skills": SKILLS}


@pytest.fixture
def table():
    return Table("sombra", SHEET)


def skills(table):
    return table.sheet("sam")["skills"]


def test_s8_a_skill_follows_its_attribute_and_the_log_says_so(table):
    table.configure(players_edit=True)
    changes = table.edit("sam", by=ANA, attributes=SLOWER).one("character_saved")["changes"]
    assert skills(table) == FOLLOWED
    assert table.odds("check", "sam", trait="Trepar")["target"] == 12
    assert [(each["key"], each["after"]) for each in changes] == [("agility", "7"), ("Trepar", "12"), ("Nadar", "9")]
    table.do("undo")
    assert skills(table) == SKILLS


def test_s8_a_total_that_is_given_with_the_attribute_stands(table):
    base = {"attributes": ATTRIBUTES, "skills": SKILLS}
    table.do("edit_character", "sam", base=base, changes={"attributes": SLOWER, "skills": SKILLS | {"Nadar": 15}})
    assert skills(table) == FOLLOWED | {"Nadar": 15}
    table.edit("sam", attributes=ATTRIBUTES, skills={"Trepar": 12})
    assert skills(table) == {"Trepar": 12}
    table.do("put_character", SHEET | {"attributes": SLOWER})
    assert skills(table) == SKILLS


def test_s8_totals_stay_until_an_attribute_changes_its_figure(table):
    table.edit("sam", attributes={"agility": 8, "coordination": 6})
    table.configure(skill_list={"agility": ["Tejer"]})
    table.edit("sam", attributes={"agility": 8})
    table.edit("sam", attributes={"agility": 8, "coordination": 9})
    assert skills(table) == SKILLS
    table.edit("sam", attributes={"agility": 10, "coordination": 9})
    assert skills(table) == SKILLS | {"Tejer": 11}


def test_s8_a_skill_that_follows_stays_within_what_a_sheet_holds(table):
    table.edit("sam", attributes=ATTRIBUTES | {"Agilidad": 1000})
    assert skills(table)["Trepar"] == 1000


def test_s8_a_file_gives_its_own_totals_and_the_skills_typed_since_follow():
    table, text = Table("sombra"), "# Caso\n## Personajes\n### Sam\nPV 20\nAgilidad {}, Trepar 13\n"
    table.do("import_case", text=text.format(8))
    (sam,) = table.view()["characters"]
    table.do("edit_character", sam, base={"skills": {}}, changes={"skills": {"Nadar": 10}})
    table.do("import_case", text=text.format(7))
    assert sorted(table.sheet(sam)["skills"].values()) == [9, 13]


def test_s8_an_actor_gives_its_own_totals_and_the_skills_typed_since_follow():
    table = Table("sombra")

    def exported(attributes):
        source = Table("sombra", SHEET | {"attributes": attributes, "skills": {"Trepar": 13}})
        return source.ask("export_character", character="sam")["file"]

    table.do("import_actor", "sam", actor=exported(ATTRIBUTES))
    table.do("edit_character", "sam", base={"skills": {}}, changes={"skills": {"Nadar": 10}})
    table.do("import_actor", "sam", actor=exported(SLOWER))
    assert skills(table) == {"Trepar": 13, "Nadar": 9}


def test_a_hardboiled_skill_does_not_follow_an_attribute():
    table = Table("hardboiled", SHEET | {"attributes": {"dexterity": 60}, "skills": {"shooting": 40}})
    table.edit("sam", attributes={"dexterity": 50})
    assert skills(table) == {"shooting": 40}
