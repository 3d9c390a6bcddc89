"""SQLite storage: each table's current state, its journal and its links."""

from recamara.storage.tables import create_table

__all__ = ["create_table"]
