import pytest

from tests.rules.harness import ANA, BEA, Table

NORA = {"id": "nora", "name": "Nora", "max_hp": 40, "owners": ["ana"], "dossier": {"profession": "marino", "level": 2}}
NORA |= {"attributes": {"vigor": 50}, "skills": {"fighting": 98, "Ganzúa": 30}, "talents": ["tozudo"]}


@pytest.fixture
def table():
    table = Table("hardboiled", NORA)
    table.do("grant_improvement", characters=["nora"], skill_points=10, attribute_points=3, talents=1)
    return table


def test_h26_the_gm_grants_and_only_the_owner_is_told(table):
    entry = table.do("grant_improvement", characters=["nora", "nora"], levels=1, experience=250, skill_points=5)
    assert entry.to(ANA).one("improvement_granted")["level"] == 3
    assert (entry.to(BEA).events, entry.to(BEA).changes) == ([], {})
    sheet = table.sheet("nora", ANA)
    assert (sheet["dossier"]["level"], sheet["dossier"]["experience"], sheet["rewards"]["skill_points"]) == (3, 250, 15)


def test_h26_the_player_spends_a_little_at_a_time_and_it_is_logged(table):
    entry = table.do("improve", "nora", by=ANA, skills={"Pelear": 4, "ganzua": 1, "driving": 2}, talents=["locksmith"])
    changes = [
        (change.get("key"), change.get("before"), change["after"]) for change in entry.one("improved")["changes"]
    ]
    assert changes == [
        ("fighting", "98", "102"),
        ("Ganzúa", "30", "31"),
        ("driving", None, "2"),
        (None, None, "Cerrajería"),
    ]
    assert (entry.to(BEA).events, entry.to(BEA).changes) == ([], {})
    assert table.sheet("nora", ANA)["rewards"] == {"skill_points": 3, "attribute_points": 3}
    table.do("improve", "nora", by=ANA, skills={"driving": 3}, attributes={"vigor": 3})
    sheet = table.sheet("nora", ANA)
    assert (sheet["attributes"], sheet["max_hp"], "rewards" in sheet) == ({"vigor": 53}, 40, False)


@pytest.mark.parametrize(
    ("spend", "refusal"),
    [
        ({"skills": {"fighting": 6, "driving": 5}}, ("skills", "overspent")),
        ({"attributes": {"vigor": 4}}, ("attributes", "overspent")),
        ({"talents": ["locksmith", "craft"]}, ("talents", "overspent")),
        ({"skills": {"vigor": 1}}, ("skills", "not_offered")),
        ({"attributes": {"fighting": 1}}, ("attributes", "not_offered")),
        ({"talents": ["chemistry"]}, ("talents", "not_offered")),
        ({"talents": ["stubborn"]}, ("talents", "not_offered")),
        ({"skills": {"driving": 0}}, ("skills", "blank")),
    ],
)
def test_h26_an_illegal_spend_is_refused_with_its_cause(table, spend, refusal):
    refused = table.refusal("improve", "nora", by=ANA, **spend)
    assert (refused.field, refused.cause) == refusal


def test_h26_levels_stop_at_ten(table):
    assert table.refusal("grant_improvement", characters=["nora"], levels=9).cause == "too_high"
    assert table.do("grant_improvement", characters=["nora"], levels=8).one("improvement_granted")["level"] == 10


def test_with_a_profession_of_the_tables_own_any_talent_can_be_learnt(table):
    assert len(table.sheet("nora")["rewards"]["options"]) == 11
    table.edit("nora", dossier={"profession": "Contrabandista"})
    assert table.do("improve", "nora", by=ANA, talents=["Química"]).types == ["improved"]


def test_unspent_rewards_outlast_an_edit_and_can_be_taken_back(table):
    table.do("put_character", NORA)
    table.do("grant_improvement", characters=["nora"], skill_points=-4, attribute_points=-9, talents=-1)
    assert table.sheet("nora")["rewards"] == {"skill_points": 6}


def test_nothing_is_raised_past_what_a_sheet_can_hold(table):
    table.edit("nora", skills={f"Skill {number}": 999 for number in range(200)})
    assert table.refusal("improve", "nora", skills={"Skill 1": 2}).cause == "too_high"
    assert table.refused("improve", "nora", skills={"driving": 1}) == "too_many"
