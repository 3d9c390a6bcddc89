"""Reading an evening back from the journal."""

from sqlite3 import Connection

from recamara.storage.journal import read_stories
from recamara.table import Viewer
from recamara.table.audience import PUBLIC
from recamara.table.recap import evening_ended, recap
from recamara_protocol.errors import Refusal
from recamara_protocol.queries import Recap, RecapResult

LONGEST_EVENING = 5_000
"""In entries, whoever was told of them: so whether a recap is complete says nothing about hidden ones."""


def read_recap(db: Connection, table_key: int, asker: Viewer, query: Recap) -> RecapResult:
    viewer = _audience(asker, query)
    floor = max(0, query.seq - LONGEST_EVENING)
    live = (told for told in read_stories(db, table_key, floor, query.seq) if told.status == "live")
    last = next(live, None)
    if last is None or last.seq != query.seq or not evening_ended(last.stories.public):
        raise Refusal("stale", f"Entry {query.seq} does not end an evening.")
    stories, complete = [last.stories.of(viewer)], floor == 0
    for told in live:
        if evening_ended(told.stories.public):
            complete = True
            break
        stories.append(told.stories.of(viewer))
    return recap(stories[::-1], last.at, complete=complete)


def _audience(asker: Viewer, query: Recap) -> Viewer:
    if query.user is None:
        return PUBLIC if query.public else asker
    if asker.role != "gm":
        raise Refusal("forbidden", "Only the GM may ask for someone else's recap.", field="user")
    return Viewer("player", query.user)
