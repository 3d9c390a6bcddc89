"""Taking out of a database what cannot be read, so that the rest passes the checks."""

from sqlite3 import Connection

import msgspec

from recamara.storage.checks import Faults, is_intact
from recamara.storage.damage import require
from recamara.storage.database import now
from recamara.storage.pictures import delete_picture
from recamara.table import Patch, Record, Story, Views
from recamara_protocol.commands import Undo

_BLANK = msgspec.json.encode(Record(Undo(), Views(Story(), Story()), Patch()))


def set_aside(db: Connection, table_key: int, faults: Faults) -> None:
    """A blank takes each entry's place, so that the numbers run on and its request is still not played twice."""
    db.executemany(
        """UPDATE entries SET at = ?, sender = CAST(sender AS TEXT), request = CAST(request AS TEXT),
        digest = 'lost', status = 'lost', record = ? WHERE table_key = ? AND seq = ?""",
        [(now(), _BLANK, table_key, seq) for seq in faults.entries],
    )
    for picture in faults.pictures:
        delete_picture(db, table_key, picture)
    db.executemany("DELETE FROM links WHERE rowid = ?", [(rowid,) for rowid in faults.links])


def rebuild_journal_index(db: Connection) -> None:
    """For an entry that no longer matches its index. Call it in a transaction and while `refusing`."""
    db.execute("REINDEX entries")
    require(is_intact(db), "the damage is elsewhere")
    gaps = """SELECT 1 FROM entries GROUP BY table_key
        HAVING min(seq) != 1 OR max(seq) != count(*) OR table_key NOT IN (SELECT key FROM tables)"""
    require(not db.execute(gaps).fetchall(), "an entry's number is damaged")
