import pytest

from tests.rules.conftest import fight, sombra, table

pytest.register_assert_rewrite("tests.table.referee")

__all__ = ["fight", "sombra", "table"]
