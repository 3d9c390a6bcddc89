from tests.rules.conftest import fight, sombra, table

__all__ = ["fight", "sombra", "table"]
