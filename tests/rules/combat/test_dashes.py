"""A minus is read whichever dash a word processor has made of it."""

import pytest

from recamara.rules.dice.formula import parse
from recamara.rules.text.figures import read_figure

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u207b\u2212\u2e3a\ufe58\ufe63\uff0d"


@pytest.mark.parametrize("dash", DASHES, ids=lambda dash: f"{ord(dash):x}")
def test_any_dash_is_a_minus(dash):
    assert parse(f"1d6 {dash} 1") == parse("1d6-1")
    assert read_figure(f"{dash}5") == (-5, "")
