"""No id that players get is made from a name that they were not told, or is shared with someone else."""

import json

import pytest

from tests.rules.cast import COLT, THUG, hardboiled_table
from tests.rules.harness import ANA, OBSERVER


@pytest.fixture
def table():
    return hardboiled_table()


def sent(*entries):
    return json.dumps([(each.to(to).events, each.to(to).changes) for each in entries for to in (ANA, OBSERVER)])


def armed(table, **weapon):
    """The id of the one gun of a new character, `hood`."""
    gun = {field: value for field, value in COLT.items() if field != "id"} | weapon
    table.do("put_character", THUG | {"id": "hood", "name": "Hood", "weapons": [gun]})
    return table.sheet("hood")["weapons"][0]["id"]


def test_nothing_links_a_copy_to_its_original(table):
    gun = armed(table, id="7f3a9c")
    copies = [saved["character"] for saved in table.do("copy_character", "hood", count=2).all("character_saved")]
    assert copies[0] not in copies[1]
    shown = table.edit(copies[0], alias="A stranger", hidden=False)
    assert "hood" not in sent(shown).lower()
    assert gun not in sent(table.do("shoot", copies[0], weapon=gun, roll=[11]))


def test_a_renamed_weapon_does_not_tell_its_old_name_when_it_is_used_or_taken(table):
    gun = armed(table, name="Pistola de Casals")
    table.edit("hood", weapons=[COLT | {"id": gun, "name": "Pistola"}])
    entries = [
        table.do("shoot", "hood", weapon=gun, roll=[78]),
        table.do("shoot", "hood", weapon=gun),
        table.do("reload", "hood", weapon=gun),
        table.do("announce_last_magazine", "hood", weapon=gun),
        table.do("move_weapon", "hood", weapon=gun, target="sam"),
    ]
    assert entries[1].to(ANA).one("clicked")["weapon_name"] == "Pistola"
    assert entries[1].one("clicked")["weapon"] == gun
    assert "casals" not in sent(*entries)
