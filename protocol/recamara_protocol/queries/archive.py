"""What is put away, which no state has."""

from typing import Annotated, Literal

from msgspec import Meta

from recamara_protocol.base import Id, Output
from recamara_protocol.board import BoardNumber
from recamara_protocol.queries.base import Query, Result
from recamara_protocol.views import ArchiveView

ArchiveKind = Literal["case", "place", "clue", "person"]


class Archive(Query, frozen=True):
    """A page of what is put away and is the asker's to see. Each field that is given narrows it.

    It has each word of `text`, is of that `kind`, is among `ids`, or is a character `tied` to an actor in Foundry.
    For the GM it may be of one `case`, or `loose`: of no closed one. `board` asks instead for an old board, whole.
    """

    for_players = True
    text: Annotated[str, Meta(max_length=200)] = ""
    kind: ArchiveKind | None = None
    ids: Annotated[list[Id], Meta(max_length=500)] | None = None
    tied: bool = False
    case: Id | None = None
    loose: bool = False
    board: BoardNumber | None = None
    after: Annotated[str, Meta(max_length=500)] = ""
    limit: Annotated[int, Meta(ge=1, le=500)] = 200


class Found(Output, frozen=True):
    kind: ArchiveKind
    id: str


class ArchiveResult(Result, frozen=True):
    """`found` is the page, by kind and then by title. While `after` is not null, asking again with it brings more.

    `archive` has what was found, with its pages and notes. The GM also gets the closed cases that it is of, and in
    `closed` the title of every closed case, by id and oldest first.
    """

    found: list[Found]
    archive: ArchiveView
    after: str | None
    closed: dict[str, str] = {}
