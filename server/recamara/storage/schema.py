"""The database's layout. Its format is the number of migrations that it has had."""

APPLICATION_ID = int.from_bytes(b"RCMR")

_FORMAT_1 = [
    # A key is never reused, so a server that holds a deleted or restored table cannot write to its successor.
    """CREATE TABLE tables (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        created TEXT NOT NULL,
        epoch TEXT NOT NULL,
        world TEXT,
        users TEXT NOT NULL DEFAULT '{}',
        term INTEGER NOT NULL DEFAULT 0
    )""",
    # The current state: a row for each character, prompt and clue, and one with an empty id for each other part.
    """CREATE TABLE objects (
        table_key INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        part TEXT NOT NULL,
        id TEXT NOT NULL,
        body BLOB NOT NULL,
        UNIQUE (table_key, part, id)
    )""",
    """CREATE TABLE entries (
        table_key INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        at TEXT NOT NULL,
        sender TEXT NOT NULL,
        request TEXT NOT NULL,
        digest TEXT NOT NULL,
        status TEXT NOT NULL,
        record BLOB NOT NULL,
        UNIQUE (table_key, seq),
        UNIQUE (table_key, sender, request)
    )""",
    """CREATE TABLE links (
        id TEXT NOT NULL,
        table_key INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        token_hash BLOB NOT NULL,
        role TEXT NOT NULL,
        user TEXT,
        label TEXT NOT NULL,
        created TEXT NOT NULL,
        provisional INTEGER NOT NULL,
        UNIQUE (table_key, token_hash)
    )""",
    # A running server watches this one number to learn what another process has revoked, deleted or restored.
    "CREATE TABLE revocations (count INTEGER NOT NULL)",
    "INSERT INTO revocations VALUES (0)",
    "CREATE TRIGGER count_revocation AFTER DELETE ON links BEGIN UPDATE revocations SET count = count + 1; END",
]

MIGRATIONS = [_FORMAT_1]
