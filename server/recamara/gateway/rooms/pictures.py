"""Pictures on their way in and out. Who may have one is decided afresh for every chunk."""

from base64 import b64encode
from sqlite3 import Connection

from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room, unknown_picture
from recamara.storage import pictures
from recamara.storage.pictures import read_picture, require_size
from recamara_protocol import queries
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.pictures import CHUNK_BYTES, MAX_PICTURE_BYTES, MAX_PLAYER_PICTURE_BYTES


async def keep_picture(room: Room, data: bytes, player: str | None = None) -> str:
    """Store a whole picture, for a player or else for the GM, and return its id."""
    allowed = room.services.limits.pictures
    return await room.services.store.write(lambda db: pictures.add_picture(db, room.key, data, player, allowed))


async def upload(room: Room, member: Member, query: queries.UploadPicture) -> queries.UploadPictureResult:
    viewer = member.viewer
    if viewer.role == "observer":
        raise Refusal("forbidden", "An observer can only watch.")
    # Whatever is refused, what had come of the picture is forgotten.
    received, member.upload = member.upload if query.offset else b"", b""
    require_size(query.size, MAX_PICTURE_BYTES if viewer.role == "gm" else MAX_PLAYER_PICTURE_BYTES)
    if query.offset != len(received):
        raise Refusal("stale", "That chunk does not follow the last one. Start again from offset 0.", field="offset")
    received += query.data
    if len(received) > query.size:
        raise invalid("size", "conflict", "more bytes than that have come")
    if len(received) < query.size:
        member.upload = received
        return queries.UploadPictureResult(None)
    return queries.UploadPictureResult(await keep_picture(room, received, None if viewer.role == "gm" else viewer.user))


async def download(room: Room, member: Member, query: queries.GetPicture) -> queries.GetPictureResult:
    await room.require_sight(member.viewer, {query.picture})
    picture = await room.services.store.read(lambda db: read_picture(db, room.key, query.picture))
    if picture is None:
        raise unknown_picture()
    chunk = picture.data[query.offset : query.offset + CHUNK_BYTES]
    return queries.GetPictureResult(picture.media_type, len(picture.data), b64encode(chunk).decode())


def usage(db: Connection, room: Room) -> queries.PictureUsageResult:
    held = pictures.held(db, room.key)
    return queries.PictureUsageResult(
        pictures=len(held),
        unused=len(pictures.unused(db, room.key, held)),
        gm_bytes=sum(each.room for each in held if not each.player),
        gm_quota=room.services.limits.pictures.gm,
    )


async def remove_unused(room: Room) -> queries.Result:
    await room.services.store.write(lambda db: pictures.remove_unused(db, room.key))
    return queries.Result()
