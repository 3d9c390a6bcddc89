"""Reading what a server sends, which may be newer than this package."""

from functools import cache
from typing import Any, TypeVar

from msgspec import UNSET, Struct, inspect
from msgspec.structs import asdict, replace

from recamara_protocol.views import Changes, StateView

S = TypeVar("S", bound=Struct)
T = TypeVar("T")

type_info = cache(inspect.type_info)


def read(frame: dict[str, Any], kind: type[S]) -> S:
    """Like `msgspec.convert`, but an unknown field or event is dropped and an unknown enum value is kept as text."""
    struct: S = build(frame, type_info(kind))
    return struct


def build(value: Any, shape: inspect.Type | None) -> Any:
    match shape, value:
        case inspect.StructType(cls=cls, fields=fields), dict():
            return cls(**{field.name: build(value[field.name], field.type) for field in fields if field.name in value})
        case inspect.DictType(value_type=each), dict():
            return {key: build(item, each) for key, item in value.items()}
        case inspect.ListType(item_type=inspect.UnionType() as union), list():
            return [build(item, member) for item in value if (member := member_for(item, union))]
        case inspect.ListType(item_type=each), list():
            return [build(item, each) for item in value]
        case inspect.UnionType() as union, dict() | list():
            return build(value, member_for(value, union))
        case _:
            return value


def member_for(value: Any, union: inspect.UnionType) -> inspect.Type | None:
    for member in union.types:
        match member, value:
            case inspect.StructType(tag=tag), dict() if tag in (None, value.get("type")):
                return member
            case (inspect.DictType(), dict()) | (inspect.ListType(), list()):
                return member
    return None


def merge(state: StateView, changes: Changes) -> StateView:
    """The state that a fresh welcome would bring."""
    parts = {key: value for key, value in asdict(changes).items() if value is not UNSET}
    for key, value in parts.items():
        if isinstance(value, dict) and key != "clues":
            parts[key] = merge_by_id(getattr(state, key), value)
    return replace(state, **parts)


def merge_by_id(held: dict[str, T], changed: dict[str, T | None]) -> dict[str, T]:
    return {key: value for key, value in {**held, **changed}.items() if value is not None}
