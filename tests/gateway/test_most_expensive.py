"""The benchmark's most expensive requests: none is missing, and each still does what it is there to measure."""

from collections import defaultdict
from typing import get_args

import pytest

from recamara_protocol.commands import AnyCommand
from recamara_protocol.queries import AnyQuery
from tests.bench.bench import TRIAL, Bench
from tests.bench.most_expensive import TABLES, play
from tests.bench.versions import CURRENT


def test_every_command_and_query_has_a_most_expensive_form():
    kinds = {kind.__struct_config__.tag for kind in get_args(AnyCommand | AnyQuery)}
    assert {case.request["type"] for table in TABLES for case in table.cases(50, defaultdict(str))} == kinds


@pytest.mark.posix
@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.GAME)
def test_each_gets_the_answer_that_it_expects(tmp_path, table):
    played = [name for name, _ in play(Bench(tmp_path, TRIAL, [CURRENT]), table, 10)]
    assert played[1:] == [case.name for case in table.cases(10, defaultdict(str))]
