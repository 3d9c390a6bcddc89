"""What every query and result has."""

from recamara_protocol.base import Output
from recamara_protocol.commands import Request


class Query(Request, frozen=True):
    pass


class Result(Output, frozen=True, kw_only=True, tag_field="type", tag="result"):
    id: str = ""
