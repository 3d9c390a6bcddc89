"""An event as a player or an observer is told it, following the declarations in `event_audiences`."""

from collections import defaultdict
from typing import Any, get_args

from msgspec import NODEFAULT, Struct
from msgspec.structs import FieldInfo, fields, replace

from recamara.rules.text.names import public_weapon_id
from recamara.table.audience import Reader
from recamara.table.event_audiences import EVENTS, PARTS, Audience, Items, Told
from recamara.table.marks import character_fields
from recamara_protocol.events import AnyEvent, Event


class Filter:
    """One type of event's declaration, worked out once into the steps that each event of that type goes through."""

    def __init__(self, kind: type[Event], told: Told) -> None:
        own = {field.name: field for field in fields(kind) if field.name not in Event.__struct_fields__}
        self.to = told.to
        self.undeclared = [name for name, field in own.items() if not _is_declared(field, told)]
        self._withheld = {name: _default(own[name]) for name in self.undeclared}
        self._references = [(name, own[name].required) for name in character_fields(kind)]
        self._lists = [(name, rule.allowed) for name, rule in told.narrower.items() if isinstance(rule, Items)]
        guarded: dict[Audience, dict[str, Any]] = defaultdict(dict)
        for name, rule in told.narrower.items():
            if not isinstance(rule, Items):
                guarded[rule][name] = _default(own[name])
        self._guarded = list(guarded.items())
        self._passes_whole = not (self.undeclared or told.narrower)
        self._names_a_weapon = "weapon" in own
        # A required field cannot be left out, so keeping it from a reader would mean keeping the event from them.
        if any(own[name].required for name in (*self.undeclared, *told.narrower)):
            self.to = lambda reader, event: False

    def view(self, reader: Reader, event: AnyEvent) -> AnyEvent | None:
        if not self.to(reader, event):
            return None
        if self._names_a_weapon:
            event = _with_public_weapon(reader, event)
        if self._passes_whole and not reader.unseen:
            return event
        altered: dict[str, Any] = {}
        if unseen := reader.unseen:
            for name, required in self._references:
                named = getattr(event, name)
                if isinstance(named, list):
                    altered[name] = [each for each in named if each not in unseen]
                elif isinstance(named, dict):
                    altered[name] = {each: value for each, value in named.items() if each not in unseen}
                elif named in unseen:
                    if required:
                        return None
                    altered[name] = None
        for name, allowed in self._lists:
            altered[name] = list(filter(allowed, getattr(event, name)))
        for audience, defaults in self._guarded:
            if not audience(reader, event):
                altered |= defaults
        altered |= self._withheld
        return replace(event, **altered) if altered else event


def _with_public_weapon(reader: Reader, event: Any) -> Any:
    if reader.cast[event.character].owners:
        return event
    return replace(event, weapon=public_weapon_id(event.weapon_name))


def _is_declared(field: FieldInfo, told: Told) -> bool:
    return (field.name in told.fields or field.name in told.narrower) and _parts_are_declared(field.type)


def _parts_are_declared(hint: Any) -> bool:
    if not (isinstance(hint, type) and issubclass(hint, Struct)):
        return all(map(_parts_are_declared, get_args(hint)))
    declared = PARTS.get(hint, "").split()
    return all(field.name in declared and _parts_are_declared(field.type) for field in fields(hint))


def _default(field: FieldInfo) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


FILTERS = {kind: Filter(kind, told) for kind, told in EVENTS.items()}


def is_gm_only(event: AnyEvent) -> bool:
    return type(event) not in EVENTS or EVENTS[type(event)].gm_only


def event_view(reader: Reader, event: AnyEvent) -> AnyEvent | None:
    """None if the reader is not told of it."""
    steps = FILTERS.get(type(event))
    if steps is None:
        return None
    view = steps.view(reader, event)
    if view and reader.earlier and not EVENTS[type(event)].present:
        return steps.view(reader.earlier, view)
    return view
