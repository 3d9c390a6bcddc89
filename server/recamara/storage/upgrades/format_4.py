"""From format 3 to format 4."""

from contextlib import suppress

from msgspec import to_builtins

from recamara.games import GAMES
from recamara.rules.casebook.gm_notes import read_notes
from recamara.storage.upgrades import asides, people
from recamara.storage.upgrades.steps import Json, Upgrade, each_object
from recamara_protocol.errors import Refusal


def _secret_pair(settings: Json, game: str) -> Json:
    """Public dice give away a count that the GM keeps, so it moves to the secret pair where that is the default."""
    kept_by_gm = settings.get("ammo_visibility", "gm") == "gm"
    by_default = game in GAMES and GAMES[game].book.ammo_dice == "secret"
    return settings | {"ammo_dice": "secret"} if kept_by_gm and by_default else settings


def _with_links_and_tables(noted: Json, game: str) -> Json:
    """Its notes are read again, by today's rules. Any that these would refuse stay as they were."""
    with suppress(KeyError, Refusal):
        return noted | {"notes": to_builtins(read_notes(noted["notes"]["markdown"]))}
    return noted


STEP: list[Upgrade] = [
    people.pass_over_notes,
    people.list_the_met,
    each_object("characters", people.archive_for_players_too),
    each_object("settings", _secret_pair),
    asides.withhold_asides,
    *(each_object(part, _with_links_and_tables) for part in ("cases", "places", "clue_pages")),
]
