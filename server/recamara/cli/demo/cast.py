"""The evening's characters. Every figure is made up, the weapons' included."""

from recamara.cli.demo.stage import PLAYER
from recamara_protocol.sheets import Sheet, WeaponSheet

HEROINE = "lola"
GUN = "gun"


def attributes(*values: int) -> dict[str, int]:
    return dict(zip(["vigor", "dexterity", "insight", "charisma", "luck"], values, strict=True))


LOLA = Sheet(
    id=HEROINE,
    name="Lola",
    owners=[PLAYER],
    max_hp=30,
    attributes=attributes(50, 70, 65, 55, 40),
    skills={"shooting": 65, "fighting": 55, "first_aid": 50},
    talents=["Huellas Dactilares"],
    weapons=[WeaponSheet(id=GUN, name="Colt", damage="2d10", capacity=6, point_blank=3, range=15)],
)
RAMON = Sheet(id="ramon", name="Ramón", owners=["beto"], max_hp=18, attributes=attributes(45, 40, 60, 60, 35))
BRUNO = Sheet(
    id="bruno",
    name="Bruno",
    max_hp=20,
    attributes=attributes(70, 45, 30, 30, 30),
    skills={"fighting": 50},
    defence="dodge",
)
SALAZAR = Sheet(
    id="salazar",
    name="Salazar",
    hidden=True,
    max_hp=26,
    attributes=attributes(55, 60, 50, 40, 45),
    skills={"shooting": 55},
    weapons=[WeaponSheet(id=GUN, name="Luger", damage="2d10", capacity=8, point_blank=3, range=15)],
)
