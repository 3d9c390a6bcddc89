"""Every face of every table of creation, and every profession. The figures here are typed from the rules."""

import csv
from pathlib import Path

import pytest

from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.creation_tables import roll_attribute, roll_hit_points, roll_skill
from recamara.rules.dice import Dice
from tests.rules.creation.maker import Maker

D100 = range(1, 101)
with (Path(__file__).parent / "professions.csv").open(encoding="utf-8") as file:
    PROFESSIONS = {row["id"]: row for row in csv.DictReader(file)}
each_profession = pytest.mark.parametrize("key", PROFESSIONS)


def showing(face):
    return Dice(lambda sides: face)


def by_face(*stretches):
    """A list of 100, from how many faces in a row give each figure."""
    figures = [figure for count, figure in stretches for _ in range(count)]
    return dict(zip(D100, figures, strict=True))


@pytest.mark.parametrize("attribute", ["vigor", "dexterity", "insight", "charisma"])
def test_h22_an_attribute_on_every_face(attribute):
    bonus = by_face((25, 25), (25, 15), (20, 10), (10, 5), (20, 0))
    assert [roll_attribute(showing(face), attribute).value for face in D100] == [face + bonus[face] for face in D100]


def test_h22_luck_is_half_the_face_rounded_down():
    assert [roll_attribute(showing(face), "luck").value for face in D100] == sorted([0, *range(1, 50), *range(1, 51)])


def test_h23_hit_points_for_every_vigor_and_face():
    dice = by_face((60, 1), (10, 2), (10, 3), (20, 5))
    added = by_face((10, 0), (10, 10), (10, 20), (10, 30), (10, 40), (50, 50))
    for vigor in D100:
        for face in range(1, 11):
            roll = roll_hit_points(showing(face), vigor)
            assert (roll.sides, roll.faces, roll.value) == (10, [face] * dice[vigor], face * dice[vigor] + added[vigor])


@pytest.mark.parametrize(
    ("group", "bonus"),
    [
        ("primary", by_face((25, 45), (25, 30), (20, 15), (30, 0))),
        ("secondary", by_face((25, 20), (25, 10), (20, 0), (20, -10), (10, -20))),
    ],
)
def test_h24_a_skill_on_every_face(group, bonus):
    assert [roll_skill(showing(face), group).value for face in D100] == [face + bonus[face] for face in D100]


def test_h25_extra_points_for_every_insight_and_charisma():
    insight = by_face((20, 10), (20, 20), (20, 30), (20, 40), (10, 45), (10, 50))
    charisma = by_face((20, 5), (20, 10), (20, 15), (20, 20), (10, 25), (10, 30))
    maker = Maker().start().choose("soldier").place()
    for score in D100:
        maker.set_attributes(insight=score, charisma=101 - score)
        first, second = maker.offer["pools"]
        assert (first["id"], first["points"], len(first["skills"])) == ("insight", insight[score], 24)
        assert (second["id"], second["points"]) == ("charisma", charisma[101 - score])
        assert second["skills"] == ["leadership", "bargaining", "persuasion", "presence"]


def test_h24_there_are_26_professions_each_with_its_spanish_name():
    assert BOOK.professions == {key: row["spanish"] for key, row in PROFESSIONS.items()}
    assert len(Maker().start().offer["professions"]) == len(PROFESSIONS) == 26


@each_profession
def test_h24_a_profession_is_offered_from_exactly_the_attributes_that_it_needs(key):
    words = PROFESSIONS[key]["needs"].split()
    needs = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    least = dict.fromkeys(BOOK.attributes, 1) | needs

    def offered(attributes):
        return key in [each["id"] for each in Maker().start().set_attributes(**attributes).offer["professions"]]

    assert offered(least)
    for attribute, score in needs.items():
        assert not offered(least | {attribute: score - 1})


@each_profession
def test_h24_a_profession_gives_its_skills_talents_and_money(key):
    row, maker = PROFESSIONS[key], Maker().start().choose(key)
    primary, secondary = maker.offer["groups"]
    assert (primary["skills"], secondary["skills"]) == (row["primary"].split(), row["secondary"].split())
    electives = {"athlete": 1, "dilettante": 10}.get(key, 0)
    assert [len(maker.values(group)) for group in ("primary", "secondary")] == [
        len(row["primary"].split()),
        len(row["secondary"].split()) + electives,
    ]

    talents = maker.place().spend().offer["talents"]
    if key not in ("athlete", "dilettante"):
        assert talents["options"] == row["among"].split()
    assert talents.get("given") == {
        "clergy": ["comparative_religion"],
        "dilettante": ["flattery", "high_society"],
    }.get(key)

    maker.table.dice = lambda sides: min(sides, 7)
    maker.table.send({"type": "complete_creation", "user": "ana"})
    sheet = maker.sheet
    assert len(set(sheet["talents"])) == int(row["talents"])
    assert sheet["belongings"] == {kind: on_sevens(row[kind]) for kind in ("savings", "goods", "salary")}


def on_sevens(money):
    count, rolled, times = money.partition("d10*")
    return int(count) * 7 * int(times) if rolled else int(money)


@pytest.mark.parametrize(
    ("elective", "opened"),
    [
        ("natural_science", "biology botany geology medicine chemistry"),
        ("humanities", "textual_analysis photography history art_history languages linguistics"),
    ],
)
def test_h24_an_athletes_elective_opens_one_talent_from_its_list(elective, opened):
    maker, usual = Maker().start().choose("athlete"), PROFESSIONS["athlete"]["among"].split()
    assert maker.offer["groups"][1]["elective"] == ["natural_science", "humanities"]
    assert maker.place(elective).spend().offer["talents"]["options"] == usual + opened.split()
    first, second, *_ = opened.split()
    assert maker.refused("pick_talents", talents=[*usual[:4], first, second]) == ("talents", "conflict", second)
    assert maker.do("pick_talents", talents=[*usual[:5], second]).view["step"] == "details"


RELATED = {
    "natural_science": "forensic_anthropology astronomy ballistics biology botany forensic_entomology geology "
    "fingerprints research medicine chemistry",
    "academics": "data_analysis document_analysis anthropology archaeology architecture cryptography research "
    "forensic_psychology",
    "disguise": "impersonation",
    "shooting": "ballistics",
    "explosives": "demolitions",
    "gambling": "professional_gambler",
    "humanities": "textual_analysis law photography history art_history languages research linguistics occultism "
    "comparative_religion trivia",
    "stealth": "locksmith espionage car_theft",
    "leadership": "high_society interrogation intimidation born_leader military_jargon police_jargon stubborn",
    "maintenance": "locksmith craft vehicle_mechanics car_theft",
    "bargaining": "forensic_accounting born_leader negotiation born_negotiator",
    "perception": "ballistics lie_detection forensic_entomology photography fingerprints evidence_collection",
    "persuasion": "flattery bureaucracy streetwise law espionage oral_history hypnosis languages interrogation "
    "silver_tongue born_negotiator",
    "presence": "high_society streetwise reassurance espionage flirting oral_history impersonation silver_tongue "
    "stubborn",
    "survival": "biology botany",
    "surveillance": "photography electronic_surveillance",
}
SOCIAL = ["leadership", "bargaining", "persuasion", "presence"]
UNRELATED = ["driving", "pickpocketing", "riding", "concealment", "fighting", "piloting", "preparation", "first_aid"]


@pytest.mark.parametrize("skill", RELATED)
def test_h24_a_dilettante_picks_among_the_talents_related_to_their_skills(skill):
    maker = Maker().start().choose("dilettante")
    assert {*maker.offer["groups"][1]["elective"]} == BOOK.skills.keys() - SOCIAL
    maker.place(*UNRELATED, "disguise", "gambling").spend(insight={skill: 1})
    related = {talent for each in (*SOCIAL, "disguise", "gambling", skill) for talent in RELATED[each].split()}
    assert {*maker.offer["talents"]["options"]} == related - {"flattery", "high_society"}


def test_h24_a_dilettante_must_be_one_kind_of_negotiator():
    maker, three = Maker().start().choose("dilettante").place().spend(), ["law", "flirting", "stubborn"]
    assert maker.refused("pick_talents", talents=[*three, "espionage"]) == ("talents", "too_few", None)
    talents = maker.do("pick_talents", talents=[*three, "born_negotiator"]).sheet["talents"]
    assert talents == ["Adulación", "Alta Sociedad", "Derecho", "Flirtear", "Tozudo", "Negociador Innato"]
