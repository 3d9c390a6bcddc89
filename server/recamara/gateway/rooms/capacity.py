"""How full a table is, in its state and in what is stored beside it."""

from sqlite3 import Connection

from recamara.gateway.rooms.room import Room
from recamara.rules.model.capacity import fills
from recamara.storage.links import list_links
from recamara.storage.pictures import held
from recamara_protocol.queries import CapacityResult, Fill


def capacity(db: Connection, room: Room) -> CapacityResult:
    limits, pictures = room.services.limits, held(db, room.key)
    stored = [
        Fill("links", len(list_links(db, room.key)), limits.links),
        Fill("pictures", sum(each.room for each in pictures if not each.player), limits.pictures.gm),
        Fill("players_pictures", sum(each.room for each in pictures if each.player), limits.pictures.all_players),
    ]
    return CapacityResult([*fills(room.state), *stored])
