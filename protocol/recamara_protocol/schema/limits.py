"""The limits of everything that a client writes, worked out from the structs, for a form to check as it is filled."""

from functools import cache
from typing import Any

from msgspec import inspect

from recamara_protocol.base import Limit, snake_case
from recamara_protocol.commands import AnyCommand
from recamara_protocol.queries import AnyQuery


@cache
def field_limits() -> dict[str, Limit]:
    """By struct and field, as in `weapon_sheet.capacity`. A field with no limit is left out."""
    limits: dict[str, Limit] = {}
    for shape in inspect.multi_type_info([AnyCommand, AnyQuery]):
        _bounds(shape, limits)
    return dict(sorted(limits.items()))


def _bounds(shape: inspect.Type, limits: dict[str, Limit]) -> dict[str, Any]:
    """The bounds of a value or of what it holds. The fields of any struct on the way are added to `limits`."""
    match shape:
        case inspect.IntType() | inspect.FloatType():
            return {"min": shape.ge, "max": shape.le}
        case inspect.StrType():
            return {"max_length": shape.max_length}
        case inspect.ListType():
            return _bounds(shape.item_type, limits) | {"max_items": shape.max_length}
        case inspect.DictType():
            return _bounds(shape.key_type, limits) | _bounds(shape.value_type, limits) | {"max_items": shape.max_length}
        case inspect.UnionType():
            return {name: bound for member in shape.types for name, bound in _bounds(member, limits).items()}
        case inspect.StructType():
            for field in shape.fields:
                bounds = {name: bound for name, bound in _bounds(field.type, limits).items() if bound is not None}
                if bounds and field.name != "id":
                    limits[f"{snake_case(shape.cls.__name__)}.{field.name}"] = Limit(**bounds)
    return {}
