"""What is stored of an aliased character, and told later, has no more of the real name than what was told live."""

import json

import pytest

from recamara.storage.log_index import BATCH
from tests.support.cast import sheet


@pytest.mark.parametrize("later", [0, BATCH], ids=["unindexed", "indexed"])
async def test_a_player_finds_an_entry_by_the_alias_alone_even_after_the_reveal(table, later):
    gm = await table.connect()
    await gm.do("put_character", character=sheet("x1", name="Sal Moretti", alias="The stranger"))
    roll = await gm.do("check", character="x1", trait="shooting")
    for _ in range(later):
        await gm.do("advance_clock", minutes=1)
    ana = await table.connect(as_user="ana", since=0)
    await ana.take("caught_up")

    async def found(words):
        return [entry["seq"] for entry in (await ana.ask("history", text=words))["entries"]]

    assert (await found("stranger"), await found("moretti")) == ([roll["seq"]], [])
    assert "Moretti" not in json.dumps(ana.frames)

    reveal = await gm.do("edit_character", character="x1", changes={"alias": None})
    assert (await found("stranger"), await found("moretti")) == ([roll["seq"], reveal["seq"]], [reveal["seq"]])
    await gm.do("undo")
    assert await found("moretti") == []
