"""Which of an actor's weapons are which of a character's: by Foundry item, and then by name."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from recamara.formats.actors.builder import Imported
from recamara.rules.model.character import Character, LastImport
from recamara.rules.text.names import fold, unused
from recamara_protocol.sheets import SheetChanges


def with_known_weapons(known: Character, imported: Imported) -> Imported:
    """Give each of the actor's weapons the id that it has here, or had until it was handed over."""
    last = known.imported or LastImport(SheetChanges())
    before = {weapon.id or "": weapon for weapon in last.sheet.weapons or []}
    arriving = {weapon.id or "": weapon for weapon in imported.sheet.weapons}
    ids: dict[str, str] = {}

    def pair(key_of: Callable[[str], str | None], candidates: Mapping[str, str]) -> None:
        """`candidates` has the key of each weapon that an arriving one might be."""
        for arrival in arriving:
            same = (known_id for known_id, key in candidates.items() if key == key_of(arrival))
            if arrival not in ids and (found := next((each for each in same if each not in ids.values()), None)):
                ids[arrival] = found

    def name_of(arrival: str) -> str:
        return fold(arriving[arrival].name)

    pair(imported.items.get, last.items)
    pair(name_of, {weapon_id: fold(weapon.name) for weapon_id, weapon in before.items()})
    if known.imported is None:  # An import that left no record made each weapon's id from its name.
        pair(str, {weapon.id: weapon.id for weapon in known.weapons})
    pair(name_of, {weapon.id: fold(weapon.name) for weapon in known.weapons if weapon.id not in before})
    for arrival in arriving:
        if arrival not in ids:
            ids[arrival] = unused(arrival, {*before, *ids.values(), *(weapon.id for weapon in known.weapons)})

    weapons = [replace(weapon, id=ids[arrival]) for arrival, weapon in arriving.items()]
    items = {ids[arrival]: item for arrival, item in imported.items.items()}
    # A weapon that can no longer be read has not left the actor.
    for weapon_id, weapon in before.items():
        if weapon_id not in ids.values() and imported.unread & {last.items.get(weapon_id), fold(weapon.name)}:
            weapons.append(weapon)
            items |= {weapon_id: last.items[weapon_id]} if weapon_id in last.items else {}
    return imported._replace(sheet=replace(imported.sheet, weapons=weapons), items=items)
