"""G1: whoever falls stops moving, and keeps the rest of their situation."""

import pytest

from tests.rules.cast import sombra_table


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("set_wounds", {"unconscious": True}), ("set_wounds", {"dead": True}), ("adjust_hp", {"amount": -30})],
)
def test_g1_a_runner_who_falls_runs_no_more(table, kind, fields):
    table.do("set_situation", "thug", presets=["target_running", "cover_some", "target_vehicle_slow"])
    table.do(kind, "thug", **fields)
    assert table.fork().shoot(99, target="thug").modifiers == {"cover_some": -10, "target_vehicle_slow": -10}
    table.do("undo")
    assert "target_running" in table.sheet("thug")["situation"]


def test_g1_one_who_is_down_is_a_moving_target_only_if_the_gm_says_so_again():
    table = sombra_table()
    table.do("set_situation", "thug", presets=["target_moving", "cover_half"])
    table.do("adjust_hp", "thug", amount=-30)
    assert table.sheet("thug")["situation"] == ["cover_half"]
    table.do("set_situation", "thug", presets=["target_moving"])
    assert table.sheet("thug")["situation"] == ["target_moving"]
