"""A released table had what was put away in its state."""

import pytest

from recamara.storage.exports import import_table
from tests.storage.test_formats import known_then, seen_at_the_time
from tests.storage.write_fixtures import FIXTURES
from tests.support.live import Live, Table

STORED = FIXTURES / "archive-format-3"


@pytest.mark.parametrize(("who", "hello"), [("gm", {}), ("ana", {"as_user": "ana"})])
async def test_a_format_3_table_with_closed_cases_opens_with_its_whole_archive(tmp_path, who, hello):
    then = seen_at_the_time(STORED)[who]
    table_id, token = import_table(tmp_path, STORED / "los-casos.recamara")
    async with Live(tmp_path) as live:
        socket = await Table(live, table_id, token).connect(**hello)
        state, archive = socket.state, (await socket.ask("archive"))["archive"]
    assert {clue["place"] for clue in state["clues"].values()} == {"Muelle 3"}
    assert {note["text"] for note in archive["notes"].values()} == {"Es falsa 1.", "Es falsa 2.", "Suda 1.", "Suda 2."}
    for part in "characters", "clues", "clue_pages", "cases", "places", "notes":
        now, old = archive.get(part, {}) | state.get(part, {}), then.get(part, {})
        assert (now.keys(), known_then(now, old)) == (old.keys(), old)
