"""From format 1 to format 2."""

from recamara.storage.upgrades.steps import Json, each_object


def _set_apart_the_games_own(character: Json, game: str) -> Json:
    """Format 1 kept aim, spent actions and the timers of a wound on every character, for the one game with them."""
    wounds = character.get("wounds", {})
    shared = {field: value for field, value in wounds.items() if field in ("dead", "unconscious")}
    injury = {field: value for field, value in wounds.items() if field not in shared}
    own = {"injury": injury, "aiming": character.get("aiming"), "spent": character.get("spent")}
    part = {field: value for field, value in own.items() if value}
    kept = {field: value for field, value in character.items() if field not in ("wounds", "aiming", "spent")}
    return kept | ({"wounds": shared} if shared else {}) | ({"part": {"type": game, **part}} if part else {})


def _list_the_turns(encounter: Json, game: str) -> Json:
    """In format 1 everyone before the current character had acted, and everyone after was still to."""
    if encounter["current"] is None:
        return encounter
    order = encounter["order"]
    place = order.index(encounter["current"])
    return encounter | {"finished": order[:place], "still_to_act": order[place + 1 :]}


STEP = [each_object("characters", _set_apart_the_games_own), each_object("encounter", _list_the_turns)]
