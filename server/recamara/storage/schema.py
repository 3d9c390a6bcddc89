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

_FORMAT_2 = [
    # A large table is written and deleted a little at a time, unseen, so that nobody waits long for the write lock.
    # It is `arriving`, then `open`, then `frozen` while its safety copy is taken, and then `leaving`.
    "ALTER TABLE tables ADD COLUMN status TEXT NOT NULL DEFAULT 'open'",
    """CREATE TRIGGER refuse_late_entry BEFORE INSERT ON entries
        WHEN NOT EXISTS (SELECT 1 FROM tables WHERE key = NEW.table_key AND status IN ('open', 'arriving'))
        BEGIN SELECT RAISE(ABORT, 'the table is closed'); END""",
    # What each audience can find an entry by. It is worked out from the journal, so it can be emptied at any time.
    """CREATE TABLE log_index (
        table_key INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        audience TEXT NOT NULL,
        seq INTEGER NOT NULL,
        topics TEXT NOT NULL,
        characters TEXT NOT NULL,
        words TEXT NOT NULL,
        PRIMARY KEY (table_key, audience, seq)
    ) WITHOUT ROWID""",
    # So that whoever comes back with a revoked link can be told so.
    """CREATE TABLE revoked_links (
        table_key INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        token_hash BLOB NOT NULL,
        UNIQUE (table_key, token_hash)
    )""",
    # Empty, except in a backup.
    "CREATE TABLE checksum (sha256 TEXT NOT NULL)",
]

_FORMAT_3 = [
    # `player` is whoever uploaded it, or null for the GM. The data is last, so that the rest is read without it.
    """CREATE TABLE pictures (
        table_key INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        id TEXT NOT NULL,
        player TEXT,
        created TEXT NOT NULL,
        media_type TEXT NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (table_key, id)
    )""",
]

_FORMAT_4: list[str] = []

MIGRATIONS = [_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4]
FORMAT = len(MIGRATIONS)
"""Of databases, backups and exports alike. What a format changed in the stored JSON is in `upgrades`."""

FIRST_WITH_CHECKSUM = 2
FIRST_WITH_PICTURES = 3
