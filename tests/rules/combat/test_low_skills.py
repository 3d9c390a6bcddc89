"""H4: no skill rolls below what it would untrained."""

from random import Random

import pytest

from recamara.games import GAMES
from recamara_protocol.errors import Refusal
from tests.rules.cast import attributes, hardboiled_table
from tests.rules.harness import ANA

BOOK = GAMES["hardboiled"].book


@pytest.mark.parametrize(
    ("trait", "figure", "named", "expected"),
    [
        ("shooting", 5, None, (7, "dexterity")),
        ("shooting", 7, None, (7, None)),
        ("shooting", 5, "vigor", (5, None)),
        ("driving", 5, "dexterity", (7, "dexterity")),
        ("driving", 5, None, (8, "insight")),
        ("driving", 9, None, (9, None)),
    ],
)
def test_h4_a_low_skill_rolls_as_it_would_untrained(table, trait, figure, named, expected):
    table.edit("sam", attributes=attributes(vigor=30, dexterity=75, insight=83), skills={trait: figure})
    roll = table.do("check", "sam", trait=trait, untrained=named).roll
    assert (roll["target"], roll.get("untrained")) == expected


def targets(table, skills):
    """Of every check on those skills that can be made, by the skill and the attribute named."""
    found = {}
    for skill in skills:
        for named in (None, *BOOK.attributes):
            try:
                found[skill, named] = table.odds("check", "sam", trait=skill, untrained=named)["target"]
            except Refusal as refusal:
                assert refusal.code == "attribute_needed"
    return found


@pytest.mark.parametrize("seed", range(10))
def test_h26_spending_points_lowers_no_target(seed):
    random, table = Random(seed), hardboiled_table()
    skills = ["shooting", "first_aid", *random.sample(sorted(BOOK.skills), 2)]
    table.edit("sam", attributes={name: random.randint(1, 95) for name in BOOK.attributes}, skills={})
    table.do("grant_improvement", characters=["sam"], skill_points=50, attribute_points=50)
    for _ in range(4):
        before = targets(table, skills)
        spent = {"skills": {random.choice(skills): random.randint(1, 6)}}
        table.do("improve", "sam", by=ANA, attributes={random.choice(sorted(BOOK.attributes)): 1}, **spent)
        after = targets(table, skills)
        assert [(skill, named) for skill, named in before if after[skill, named] < before[skill, named]] == []
