"""Pictures: portraits and handouts. The state holds only their ids, and their bytes travel apart, in chunks."""

import re
from typing import Annotated

from msgspec import Meta

CHUNK_BYTES = 256 * 2**10
MAX_PICTURE_BYTES = 2 * 2**20
MAX_PLAYER_PICTURE_BYTES = CHUNK_BYTES
MAX_PICTURE_SIDE = 4_096

_ID = re.compile("pic-[0-9a-f]{24}")

PictureId = Annotated[str, Meta(pattern=f"^{_ID.pattern}$", max_length=28)]
"""Drawn at random by the server, so it says nothing of the picture or of any other."""
Chunk = Annotated[bytes, Meta(max_length=CHUNK_BYTES)]
Offset = Annotated[int, Meta(ge=0, le=2**53)]


def picture_ids(text: str) -> set[str]:
    """Those that stand anywhere in a text, be it Markdown or JSON."""
    return set(_ID.findall(text))
