"""A player may neither fetch a picture that they have not been shown, nor come by it by making it their portrait."""

from functools import partial

import msgspec
from msgspec.structs import replace

from recamara.gateway.rooms.services import Services
from recamara.storage.pictures.rows import uploaded_by
from recamara.table import State, Viewer
from recamara.table.views import pictures_shown
from recamara_protocol.commands import AnyCommand, EditCharacter
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.pictures import picture_ids


def pictures_named(command: AnyCommand) -> set[str]:
    """In whichever field, so that a new command needs no declaration. An edit's `base` is never stored."""
    written = replace(command, base=None) if isinstance(command, EditCharacter) else command
    return picture_ids(msgspec.json.encode(written).decode())


async def require_sight(services: Services, table_key: int, state: State, viewer: Viewer, pictures: set[str]) -> None:
    """It never looks up a picture that is another's, so not even the time taken tells the hidden from the missing."""
    if viewer.role == "gm" or not pictures:
        return
    unseen = pictures - await services.aside(partial(pictures_shown, state, viewer))
    if unseen and viewer.role == "player":
        unseen -= await services.store.read(lambda db: uploaded_by(db, table_key, viewer.user or ""))
    if unseen:
        raise unknown_picture()


def unknown_picture() -> Refusal:
    return invalid("picture", "unknown_picture", "there is no such picture")
