"""The people at the tests' tables. Ana plays Sam, Bea plays Vera, and the thug is the GM's. All figures are made up."""

from tests.rules.harness import Table, with_own_dice

COLT = {"id": "colt", "name": "Colt", "damage": "7", "capacity": 7, "point_blank": 5, "range": 20}
KNIFE = {"id": "knife", "name": "Knife", "damage": "1d6"}


def attributes(vigor=50, dexterity=50, insight=50, charisma=50, luck=50):
    return {"vigor": vigor, "dexterity": dexterity, "insight": insight, "charisma": charisma, "luck": luck}


SAM = {
    "id": "sam",
    "name": "Sam",
    "owners": ["ana"],
    "max_hp": 50,
    "attributes": attributes(vigor=55, dexterity=70, insight=64),
    "skills": {"shooting": 75, "fighting": 60, "first_aid": 50, "persuasion": 45},
    "talents": ["Balística"],
    "weapons": [COLT, KNIFE],
}
VERA = {
    "id": "vera",
    "name": "Vera",
    "owners": ["bea"],
    "max_hp": 40,
    "attributes": attributes(vigor=42, dexterity=60, insight=83),
    "skills": {"first_aid": 70, "persuasion": 65, "natural_science": 60, "perception": 55},
    "talents": ["Medicina"],
}
THUG = {
    "id": "thug",
    "name": "Thug",
    "max_hp": 30,
    "attributes": attributes(dexterity=40, luck=30),
    "skills": {"shooting": 40, "fighting": 50, "persuasion": 30},
    "weapons": [COLT | {"id": "pistol", "name": "Pistol"}],
}


def hardboiled_table():
    """Marks come from the shot's own dice, so that a test scripts only those."""
    table = Table("hardboiled", SAM, VERA, THUG)
    table.state = with_own_dice(table.state)
    return table


def sombra_table():
    """Everyone has Pistola 18 and Pelea 15."""
    colt = COLT | {"trait": "Pistola"}
    knife = KNIFE | {"trait": "Pelea", "damage": "high"}
    skills = {"skills": {"Pistola": 18, "Pelea": 15}, "talents": []}
    return Table(
        "sombra",
        SAM | skills | {"attributes": {"initiative": 9, "agility": 5}, "weapons": [colt, knife]},
        VERA | skills | {"attributes": {"initiative": 7, "agility": 8}},
        THUG | skills | {"attributes": {"initiative": 7, "agility": 6}, "weapons": [colt | {"id": "pistol"}]},
    )
