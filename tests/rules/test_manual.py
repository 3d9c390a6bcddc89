"""The GM's pages name every rule and setting, agree with each other, and have a test behind each rule."""

import re
from pathlib import Path
from typing import get_args

import pytest

from recamara.games import GAMES
from recamara_protocol.base import Extra
from recamara_protocol.sheets import SettingsChanges

HERE = Path(__file__).parent
ENGLISH, SPANISH = ((HERE.parents[1] / "docs" / name).read_text("utf-8") for name in ("rules.md", "rules.es.md"))
NUMBERS = {
    "A": range(1, 18),
    "S": range(1, 17),
    "H": [*range(1, 8), 29, *range(8, 22), 27, 28, *range(22, 27)],
    "G": range(1, 4),
}
RULES = [f"{section}{number}" for section, numbers in NUMBERS.items() for number in numbers]


@pytest.mark.parametrize("page", [ENGLISH, SPANISH], ids=["en", "es"])
def test_every_rule_extra_and_setting_has_its_row(page):
    assert re.findall(r"^\| ([ASHG]\d+) \|", page, re.MULTILINE) == RULES
    rows = re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)
    assert rows == [*GAMES["hardboiled"].book.extras, *SettingsChanges.__struct_fields__]
    in_rules = re.findall(r"^\| S\d+ \| (?:With|Con) `(\w+)`", page, re.MULTILINE)
    assert list(dict.fromkeys(in_rules)) == GAMES["sombra"].book.extras


def test_both_languages_give_each_rule_the_same_standings():
    english, spanish = (re.findall(r"(?<=\| )[ASHG]\d+(?= \|.+\|)|(?<=\*\*\()\w", page) for page in (ENGLISH, SPANISH))
    assert english == [{"I": "R", "P": "O"}.get(mark, mark) for mark in spanish]


def test_every_rule_and_extra_has_a_test_named_after_it():
    source = "".join(path.read_text("utf-8") for path in HERE.rglob("test_*.py"))
    names = " ".join(re.findall(r"^def (test_\w+)", source, re.MULTILINE))
    wanted = [*RULES, *(f"extra_{extra}" for extra in get_args(Extra))]
    assert [rule for rule in wanted if not re.search(rf"_{rule.lower()}[_ ]", names)] == []
