"""A stored Hardboiled table whose GM keeps the count changes to the secret pair, and no undo brings the tell back."""

from pathlib import Path

import pytest

from recamara.storage.exports import import_table
from recamara.storage.upgrades import format_4
from tests.support.live import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("export", sorted(FIXTURES.glob("format-[123]/*.recamara")), ids=lambda path: path.stem)
async def test_it_holds_back_to_the_first_entry(export, live):
    gm = await Table(live, *import_table(live.data, export)).connect()
    while True:
        settings = gm.state["settings"]
        secret = (gm.state["game"], settings["ammo_visibility"]) == ("hardboiled", "gm")
        assert settings["ammo_dice"] == ("secret" if secret else "roll")
        if (await gm.request("undo"))["type"] != "ok":
            break


@pytest.mark.parametrize(
    ("game", "stored", "dice"),
    [
        ("hardboiled", {}, "secret"),
        ("hardboiled", {"ammo_visibility": "gm", "ammo_dice": "roll"}, "secret"),
        ("hardboiled", {"ammo_visibility": "owner", "ammo_dice": "roll"}, "roll"),
        ("hardboiled", {"ammo_visibility": "table", "ammo_dice": "secret"}, "secret"),
        ("sombra", {"ammo_visibility": "gm", "ammo_dice": "roll"}, "roll"),
    ],
)
def test_no_other_table_changes(game, stored, dice):
    assert format_4._secret_pair(stored, game) == stored | {"ammo_dice": dice}
