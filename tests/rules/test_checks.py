"""Hardboiled's checks, H1 to H6."""

import pytest

from tests.rules.cast import THUG
from tests.rules.harness import ANA, BEA


def faces_where(table, wanted, **fields):
    return [face for face in range(1, 101) if wanted(table.do("check", "sam", roll=[face], **fields).roll)]


def contest(table, mine, theirs):
    """Sam's Persuasion 45 against Vera's 65."""
    entry = table.do("opposed_check", "sam", trait="persuasion", opponent="vera", roll=[mine], opponent_roll=[theirs])
    return entry.one("opposed")["winner"]


def leaders_roll(entry):
    (roll,) = (roll for roll in entry.all("rolled") if roll["purpose"] == "group")
    return roll


@pytest.mark.parametrize(
    ("trait", "modifier", "target"),
    [("vigor", 0, 55), ("shooting", 0, 75), ("shooting", -74, 1), ("shooting", -75, 0), ("shooting", 30, 105)],
)
def test_h1_equal_or_lower_succeeds(table, trait, modifier, target):
    successes = faces_where(table, lambda roll: roll["success"], trait=trait, modifier=modifier)
    assert successes == list(range(1, min(target, 100) + 1))
    assert table.do("check", "sam", trait=trait, modifier=modifier).roll["target"] == target


def test_h1_double_zero_is_100(table):
    assert table.do("check", "sam", trait="luck", roll=[0]).roll["faces"] == [100]
    assert table.refusal("check", "sam", trait="luck", roll=[4, 7]).cause == "bad_faces"


def test_h1_difficulties(table):
    assert table.ask("rulebook")["difficulties"] == [30, 20, 10, 0, -10, -20, -30]


@pytest.mark.parametrize(
    ("width", "modifier", "lowest", "highest"),
    [(5, 0, 70, 75), (5, -20, 50, 55), (5, 40, 95, 100), (5, -72, 1, 3), (0, 0, 75, 75), (10, 0, 65, 75)],
)
def test_h2_criticals_lie_just_under_the_target(table, width, modifier, lowest, highest):
    table.configure(critical_width=width)
    criticals = faces_where(table, lambda roll: roll["grade"] == "critical", trait="shooting", modifier=modifier)
    assert criticals == list(range(lowest, highest + 1))


def test_h3_the_success_level_is_the_number_rolled(table):
    assert contest(table, 31, 30) == "sam"
    assert contest(table, 45, 46) == "vera"  # Although Sam's is a critical.


@pytest.mark.parametrize("skills", [{}, {"driving": 0}])
def test_h4_untrained_starts_from_an_attributes_tens(table, skills):
    table.edit("sam", skills=skills)
    assert table.refused("check", "sam", trait="driving") == "attribute_needed"
    roll = table.do("check", "sam", trait="driving", untrained="Perspicacia", modifier=10).roll
    assert (roll["target"], roll["untrained"]) == (16, "insight")


@pytest.mark.parametrize(("skill", "target"), [("shooting", 7), ("fighting", 5), ("first_aid", 6)])
def test_h4_three_skills_have_a_usual_attribute(table, skill, target):
    table.edit("sam", skills={}, attributes={"dexterity": 79, "vigor": 50, "insight": 64, "luck": 21})
    assert table.do("check", "sam", trait=skill).roll["target"] == target
    assert table.do("check", "sam", trait=skill, untrained="luck").roll["target"] == 2


def test_h4_a_trained_skill_ignores_the_attribute(table):
    assert table.do("check", "sam", trait="shooting", untrained="luck").roll["target"] == 75


@pytest.mark.parametrize(
    ("mine", "theirs", "winner"), [(1, 66, "sam"), (46, 1, "vera"), (20, 20, None), (46, 66, None), (46, 46, "vera")]
)
def test_h5_opposed(table, mine, theirs, winner):
    assert contest(table, mine, theirs) == winner


def test_h5_a_refusal_says_which_side_is_untrained(table):
    assert table.refusal("opposed_check", "sam", trait="perception", opponent="vera").field == "untrained"
    assert table.refusal("opposed_check", "vera", trait="perception", opponent="sam").field == "opponent_untrained"


def test_h5_a_players_opponent_is_asked_and_no_die_shows_before(table):
    assert "rolled" not in table.do("opposed_check", "sam", trait="persuasion", opponent="vera", by=ANA).types
    assert table.answer("oppose", "roll", by=BEA, dice=[40, 39]).one("opposed")["winner"] == "sam"


@pytest.mark.parametrize(("vera", "thug", "target"), [(65, 30, 65), (65, 31, 45), (66, 31, 25)])
def test_h6_each_helper_gives_or_takes_ten(table, vera, thug, target):
    helpers = [{"character": "vera", "roll": [vera]}, {"character": "thug", "roll": [thug]}]
    roll = leaders_roll(table.do("group_check", "sam", trait="persuasion", helpers=helpers, roll=[45]))
    assert (roll["target"], roll["success"]) == (target, target >= 45)


def test_h6_helpers_are_asked_and_the_gm_finishes_for_the_absent(table):
    table.do("put_character", THUG | {"id": "leo", "owners": ["carlos"]})
    helpers = [{"character": "vera"}, {"character": "leo"}, {"character": "thug", "roll": [30]}]
    table.do("group_check", "sam", trait="persuasion", helpers=helpers)
    table.answer("help", "roll", about="vera", by=BEA, dice=[65])
    assert leaders_roll(table.answer("group", "finish", dice=[31], roll=[55]))["target"] == 55
    assert table.prompts() == []


@pytest.mark.parametrize(("choice", "dice", "target"), [("roll", [1], 55), ("decline", [], 45)])
def test_h6_the_last_helpers_answer_brings_the_leaders_roll(table, choice, dice, target):
    table.do("group_check", "sam", trait="persuasion", helpers=[{"character": "vera"}])
    table.answer("help", choice, by=BEA, dice=dice)
    assert leaders_roll(table.answer("roll", "roll", by=ANA))["target"] == target
    assert table.prompts() == []


@pytest.mark.parametrize("helpers", [["sam"], ["vera", "vera"]])
def test_h6_nobody_counts_twice(table, helpers):
    named = [{"character": helper} for helper in helpers]
    assert table.refused("group_check", "sam", trait="persuasion", helpers=named) == "invalid"


def test_the_gm_asks_several_players_for_a_roll(table):
    table.do("ask_roll", characters=["sam", "vera"], trait="Persuasión", modifier=-10)
    assert table.answer("roll", "roll", about="sam", by=ANA).roll["target"] == 35
    assert [prompt["character"] for prompt in table.prompts()] == ["vera"]
    assert table.answer("roll", "roll", roll=[55]).roll["success"]


def test_h6_without_asking_everyone_rolls_at_once(table):
    entry = table.do(
        "group_check", "sam", trait="persuasion", helpers=[{"character": "vera"}], ask=False, dice=[66, 35]
    )
    assert (leaders_roll(entry)["target"], table.prompts()) == (35, [])


def test_h6_cancelling_the_check_withdraws_the_helpers_prompts(table):
    table.do("group_check", "sam", trait="persuasion", helpers=[{"character": "vera"}])
    assert "rolled" not in table.do("cancel_prompt", prompt=table.prompts("group")[0]["id"]).types
    assert table.prompts() == []


def test_a_player_cannot_change_the_trait_that_was_asked_for(table):
    table.do("ask_roll", characters=["sam"], trait="persuasion")
    assert table.refused("answer", prompt=table.prompts()[0]["id"], choice="roll", trait="vigor", by=ANA) == "forbidden"
    assert table.answer("roll", "roll", trait="vigor").roll["trait"] == "vigor"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("opposed_check", {"character": "vera", "opponent": "sam"}),
        ("group_check", {"character": "vera", "helpers": [{"character": "sam"}]}),
        ("ask_roll", {"characters": ["vera", "sam"]}),
    ],
)
def test_refusals_keep_their_precedence_across_several_characters(table, kind, fields):
    table.do("set_wounds", "vera", unconscious=True)
    assert table.refused(kind, trait="perception", **fields) == "attribute_needed"
    assert table.refused(kind, trait="persuasion", **fields) == "incapacitated"


def test_an_attribute_that_the_sheet_leaves_out_is_0(table):
    table.edit("sam", attributes={})
    assert table.do("check", "sam", trait="luck").roll["target"] == 0
