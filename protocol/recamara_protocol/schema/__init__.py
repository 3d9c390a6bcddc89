"""The public protocol as one JSON Schema, worked out from the structs."""

from typing import Any

import msgspec

from recamara_protocol.base import PROTOCOL
from recamara_protocol.commands import AnyCommand
from recamara_protocol.errors import Cause, Code
from recamara_protocol.events import AnyEvent
from recamara_protocol.frames import CaughtUp, Entry, Error, Hello, Ok, Presence, Welcome
from recamara_protocol.queries import AnyQuery, Result

NAMED = {
    "AnyCommand": (AnyCommand, "A request that makes an entry, and is answered with `ok`."),
    "AnyQuery": (AnyQuery, "A request that makes no entry, and is answered with `result`."),
    "AnyEvent": (AnyEvent, "Something that happened in an entry."),
    "Code": (Code, "The values of an error's `code` so far."),
    "Cause": (Cause, "The values of an error's `cause` so far."),
}


def json_schema() -> dict[str, Any]:
    """Describe any frame. `$defs` has each struct under its Python name, and the unions that group them."""
    results: list[type] = [Result, *Result.__subclasses__()]
    replies: list[type] = [Welcome, Entry, Ok, Error, CaughtUp, Presence]
    schemas, defs = msgspec.json.schema_components(
        [*(union for union, _ in NAMED.values()), Hello, *replies, *results], ref_template="#/$defs/{name}"
    )
    for (name, (_, description)), schema in zip(NAMED.items(), schemas, strict=False):
        defs[name] = {"title": name, "description": description, **schema}

    defs["Entry"]["properties"]["events"]["items"] = ref("AnyEvent")
    defs["PreviewUndoResult"]["properties"]["command"] = ref("AnyCommand")
    defs["AnyResult"] = {
        "title": "AnyResult",
        "description": "The answer to a query: the one named after it, or else the empty `Result`.",
        **any_of(*(result.__name__ for result in results)),
    }
    has_id = {"type": "object", "properties": {"id": {"type": "string", "minLength": 1}}, "required": ["id"]}
    defs["Request"] = {"title": "Request", "allOf": [any_of("AnyCommand", "AnyQuery"), has_id]}
    defs["ClientFrame"] = {"title": "ClientFrame", **any_of("Hello", "Request")}
    defs["ServerFrame"] = {"title": "ServerFrame", **any_of(*(reply.__name__ for reply in replies), "AnyResult")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Frame",
        "description": f"A frame of Recámara's protocol {PROTOCOL}. A later server may add frames, fields and values.",
        **any_of("ClientFrame", "ServerFrame"),
        "$defs": dict(sorted(defs.items())),
    }


def ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def any_of(*names: str) -> dict[str, Any]:
    return {"anyOf": [ref(name) for name in names]}
