"""Format 4 keeps whom the table has met, and keeps notes outside undo."""

import re

from recamara.storage.upgrades.steps import EntryChange, Json

_NUMBERED = re.compile(r"\s[#(]?[0-9]{1,3}\)?$")


def archive_for_players_too(character: Json, game: str) -> Json:
    """One flag served both the GM and the players."""
    return character | {"archived": True} if character.get("put_away") else character


def list_the_met(state: Json) -> EntryChange:
    """They are those in sight, those with a note on them, and those that a recap named as new faces.

    Going back through the journal finds how each was last seen, and gives every entry its way back for `people`.
    """
    cases = state.get("cases", {}).values()
    party = {each for case in cases for each in case.get("investigators", [])}
    case_of = {each: case["id"] for case in cases for each in case.get("people", [])}
    noted = {note.get("person") for note in state.get("notes", {}).values()}
    in_recaps = {each for evening in state.get("evenings", {}).values() for each in evening.get("met", [])}
    cast: Json = dict(state.get("characters", {}))
    people = state.setdefault("people", {})
    out_of_sight = {key for key, each in cast.items() if each.get("hidden") and (key in noted or key in in_recaps)}

    def as_met(character: Json) -> Json | None:
        key, name = character["id"], character.get("alias") or character["name"]
        if character.get("owners") or (key not in noted and (key in party or _NUMBERED.search(name))):
            return None
        dead = character.get("wounds", {}).get("dead")
        closed = state.get("cases", {}).get(case_of.get(key), {}).get("closed")
        return {
            "id": key,
            "name": name,
            "portrait": character.get("portrait"),
            "condition": "dead" if dead else "fine",
            "archived": bool(character.get("put_away") or closed),
            "case": case_of.get(key),
        }

    def go_back(entry: Json) -> None:
        if entry["status"] != "live":
            return
        before = entry["record"]["before"]
        for key, was in before.get("characters", {}).items():
            now, cast[key] = cast.get(key), was
            person = as_met(was) if _in_sight(was) else None
            if was is None or _in_sight(was) != _in_sight(now) or (person and now and now.get("owners")):
                before.setdefault("people", {})[key] = person
            if person and key in out_of_sight:
                out_of_sight.remove(key)
                people[key] = person

    people |= {key: person for key, each in cast.items() if _in_sight(each) and (person := as_met(each))}
    return go_back


def pass_over_notes(state: Json) -> EntryChange:
    def change(entry: Json) -> None:
        if entry["status"] == "live" and entry["record"]["command"]["type"] == "write_note":
            entry["status"], entry["record"]["before"] = "final", {}

    return change


def _in_sight(character: Json | None) -> bool:
    return character is not None and not character.get("hidden")
