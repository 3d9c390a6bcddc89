"""From a client's bytes to a typed frame, or to a refusal that names the field at fault."""

import re
from itertools import chain
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import UNSET

from recamara.gateway.sockets.limits import Limits
from recamara.table import require_role
from recamara_protocol.base import PROTOCOL, Role
from recamara_protocol.commands import AnyCommand, ImportActor
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Hello
from recamara_protocol.frames.bridge import AnyBridgeInput, BridgeInput
from recamara_protocol.queries import AnyQuery, PreviewImport

T = TypeVar("T")
ClientFrame = AnyCommand | AnyQuery | AnyBridgeInput

MAX_QUOTED = 300
LARGE_FRAME = 16 * 2**10
_NULL = msgspec.Raw(b"null")
_KINDS: dict[object, type] = {kind.__struct_config__.tag: kind for kind in get_args(ClientFrame)}
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Envelope(msgspec.Struct):
    """What can be learnt from a frame that is otherwise wrong. Nothing in it is built, so any size is cheap."""

    type: msgspec.Raw = _NULL
    id: msgspec.Raw = _NULL
    protocol: msgspec.Raw = _NULL


_envelopes = msgspec.json.Decoder(_Envelope)
_hellos = msgspec.json.Decoder(Hello)
_frames: msgspec.json.Decoder[ClientFrame] = msgspec.json.Decoder(ClientFrame)


def decode_hello(data: bytes) -> Hello:
    envelope = _decode(_envelopes, data)
    if _short(envelope.type) != "hello":
        raise _invalid("type", "the first frame must be `hello`")
    # Another version may have other fields, so its number is judged before they are.
    protocol = _short(envelope.protocol)
    if type(protocol) is int and protocol != PROTOCOL:
        raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL}.")
    hello = _decode(_hellos, data)
    if hello.as_user is not UNSET and hello.as_role is not UNSET:
        raise _invalid("as_role", "cannot be given together with `as_user`")
    return hello


def decode_frame(data: bytes, limits: Limits, role: Role) -> ClientFrame:
    if len(data) > limits.frame_bytes:
        raise Refusal("invalid", f"The frame is larger than {limits.frame_bytes} bytes.", cause="too_large")
    # Early, so that nobody can have a large frame decoded for nothing.
    if len(data) > LARGE_FRAME and role != "gm" and (kind := _kind(data)):
        require_role(role, kind)
    frame = _decode(_frames, data)
    if not isinstance(frame, BridgeInput) and not frame.id:
        raise _invalid("id", "a request needs an id that is not empty")
    # Every other field has a type, which bounds its depth.
    if isinstance(frame, ImportActor | PreviewImport) and _deeper_than(limits.nesting, frame.actor):
        raise _invalid("actor", f"nested more than {limits.nesting} deep")
    return frame


def request_id(data: bytes) -> str | None:
    """The id of a refused frame, if it has one that can be read."""
    try:
        found = _short(_envelopes.decode(data).id)
    except _UNREADABLE:
        return None
    return found if isinstance(found, str) and 0 < len(found) <= MAX_QUOTED else None


def _kind(data: bytes) -> type | None:
    return _KINDS.get(str(_short(_decode(_envelopes, data).type)))


def _short(raw: msgspec.Raw) -> object:
    """The value, if it is short enough to be a type, an id or a version. A character takes 12 bytes at most."""
    try:
        return msgspec.json.decode(raw) if len(raw) <= 12 * MAX_QUOTED + 2 else None
    except _UNREADABLE:
        return None


def _decode(decoder: msgspec.json.Decoder[T], data: bytes) -> T:
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        raise _explain(str(error)) from None
    except RecursionError:
        raise Refusal("invalid", "The frame is nested too deeply.") from None
    except _UNREADABLE as error:
        raise Refusal("invalid", f"The frame is not JSON: {error}") from None


def _explain(message: str) -> Refusal:
    """msgspec says, for instance, "Object contains unknown field `hpp` - at `$.character`"."""
    located = re.fullmatch(r"(.*) - at (?:`key` in )?`\$\.?([\w.\[\]]*)`", message, re.DOTALL)
    problem, path = located.groups() if located else (message, "")
    named = re.fullmatch(r"Object (?:contains unknown|missing required) field `(.*)`", problem, re.DOTALL)
    field = ".".join(filter(None, [path.replace("[...]", ""), named and named[1]]))
    if not field:
        return Refusal("invalid", f"A frame is one JSON object. {problem[:MAX_QUOTED]}")
    return _invalid(field[:MAX_QUOTED], problem[:MAX_QUOTED])


def _invalid(field: str, problem: str) -> Refusal:
    return Refusal("invalid", f"{field}: {problem}", field=field)


def _deeper_than(limit: int, outermost: object) -> bool:
    """Goes level by level, which is many times quicker than a call for each value."""
    level: list[Any] = [outermost] if isinstance(outermost, dict) else []
    for _ in range(limit):
        values = chain.from_iterable(each.values() if type(each) is dict else each for each in filter(None, level))
        level = [value for value in values if type(value) in (dict, list)]
    return bool(level)
