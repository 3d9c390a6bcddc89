"""Sending and fetching pictures, and making room for more."""

from recamara_protocol.pictures import Chunk, Offset, PictureId
from recamara_protocol.queries.base import Query, Result


class UploadPicture(Query, frozen=True):
    """The chunk at `offset` of a PNG, JPEG or WebP of `size` bytes. Chunks go in order, and offset 0 starts afresh."""

    for_players = True
    size: Offset
    data: Chunk
    offset: Offset = 0


class UploadPictureResult(Result, frozen=True):
    """`picture` is null until the last chunk, and then its id."""

    picture: str | None


class GetPicture(Query, frozen=True):
    """The chunk at `offset` of a picture that the asker uploaded, or that is in their view now."""

    for_players = True
    picture: PictureId
    offset: Offset = 0


class GetPictureResult(Result, frozen=True):
    """`data` is the chunk, in base64, and `size` the whole picture's bytes."""

    media_type: str
    size: int
    data: str


class PictureUsage(Query, frozen=True):
    """How many pictures the table holds, and how much room they take."""


class PictureUsageResult(Result, frozen=True):
    """`unused` of the `pictures` are nowhere in the state. The GM's own take `gm_bytes` of `gm_quota`."""

    pictures: int
    unused: int
    gm_bytes: int
    gm_quota: int


class RemoveUnusedPictures(Query, frozen=True):
    """Delete them for good: no undo brings one back. Answered with an empty result."""


PictureQuery = UploadPicture | GetPicture | PictureUsage | RemoveUnusedPictures
