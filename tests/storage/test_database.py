import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from recamara.storage import create_table, database
from recamara.storage.database import DATABASE, ROWS_AT_ONCE, insert_rows, open_database, server_lock
from recamara.storage.errors import AlreadyServing, BadName, TableExists
from recamara.storage.schema import MIGRATIONS
from recamara.storage.tables import find_table, list_tables, table_id

CURRENT = len(MIGRATIONS)


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Data of today's format, and a way to become a later version with one more migration."""
    create_table(tmp_path, "Noir", "hardboiled")
    return lambda *statements: monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, statements])


def test_a_backup_is_taken_before_a_migration(tmp_path, upgrade):
    upgrade("UPDATE tables SET name = 'Migrated'")
    for _ in range(2):
        with open_database(tmp_path) as db:
            assert find_table(db, "noir").name == "Migrated"
    (backup,) = (tmp_path / "backups").iterdir()
    assert query(backup, "SELECT name, user_version FROM tables, pragma_user_version") == [("Noir", CURRENT)]


def test_a_migration_that_fails_changes_nothing(tmp_path, upgrade):
    upgrade("DROP TABLE entries", "NOT SQL")
    with pytest.raises(sqlite3.OperationalError), open_database(tmp_path):
        pass
    assert query(tmp_path / DATABASE, "SELECT count(*) FROM entries") == [(0,)]
    assert query(tmp_path / DATABASE, "PRAGMA user_version") == [(CURRENT,)]


def test_nothing_is_migrated_under_an_older_server(tmp_path, upgrade):
    upgrade("DROP TABLE entries")
    with server_lock(tmp_path), pytest.raises(AlreadyServing), open_database(tmp_path):
        pass
    assert query(tmp_path / DATABASE, "PRAGMA user_version") == [(CURRENT,)]


async def test_the_server_commits_durably(live):
    sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
    assert await live.server.lobby.services.store.write(lambda db: db.execute(sql).fetchone()) == ("wal", 2)


def test_tables_can_be_made_at_once_in_a_new_folder(tmp_path):
    for attempt in range(10):
        data = tmp_path / str(attempt)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(create_table, [data] * 4, "abcd", ["sombra"] * 4))
        with open_database(data) as db:
            assert len(list_tables(db)) == 4


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("El Halcón Maltés", "el-halcon-maltes"),
        ("  AÑO   1929! ", "ano-1929"),
        ("An\u0303o 1929", "ano-1929"),
        ("../../etc", "etc"),
        ("x" * 63 + " y", "x" * 63),
    ],
)
def test_an_id_is_the_name_made_safe_for_a_path(name, id):
    assert table_id(name) == table_id(id) == id


def test_a_name_with_no_latin_letters_still_has_an_id_of_its_own(tmp_path):
    (first, _), (second, _) = [create_table(tmp_path, name, "sombra") for name in ("夜 の街", "Ночь")]
    with open_database(tmp_path) as db:
        assert find_table(db, "夜  の街").id == find_table(db, first).id == first != second


@pytest.mark.parametrize(("name", "error"), [("NOÏR ", TableExists), (" \t", BadName), ("x" * 201, BadName)])
def test_a_name_that_will_not_do_makes_no_table(tmp_path, name, error):
    create_table(tmp_path, "Noir", "hardboiled")
    with pytest.raises(error):
        create_table(tmp_path, name, "sombra")
    assert query(tmp_path / DATABASE, "SELECT game FROM tables") == [("hardboiled",)]


@pytest.mark.parametrize("count", [0, 1, ROWS_AT_ONCE, ROWS_AT_ONCE + 1, 3 * ROWS_AT_ONCE - 1])
def test_rows_inserted_together_all_arrive_in_order(count):
    rows = [(number, f"{{}}'?{number}") for number in range(count)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE t (a, b)")
        insert_rows(db, "INSERT INTO t VALUES {}", rows)
        assert db.execute("SELECT * FROM t ORDER BY rowid").fetchall() == rows


def test_a_new_database_waits_for_another_process_that_is_making_it(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / DATABASE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(database.time, "sleep", lambda _: other.rollback())
        create_table(tmp_path, "uno", "sombra")
        assert not other.in_transaction
    assert query(tmp_path / DATABASE, "PRAGMA journal_mode") == [("wal",)]
