"""Fills the sentences of en.toml and es.toml from an event's fields."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from msgspec.structs import asdict

from recamara_protocol import events
from recamara_protocol.base import snake_case
from recamara_protocol.events import Event, FieldChange, Modifier
from recamara_protocol.queries import RulebookResult

CHARACTER_FIELDS = {"character", "target", "winner", "also", "order", "surprised"}
TRAIT_FIELDS = {"trait", "untrained"}
FIELD = re.compile(r"\{(\w+)\}")
OPTIONAL = re.compile(r"\[(.*?)\]")


def load_phrases(package: str, language: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{language}.toml").read_text(encoding="utf-8"))


class Narrator:
    """What it returns holds users' text as typed, and has to be made safe by whoever prints it."""

    def __init__(self, language: str, rulebook: RulebookResult) -> None:
        phrases = load_phrases(__package__, language)
        self._sentences: dict[str, str] = phrases["events"]
        self._words: dict[str, Any] = phrases["words"]
        self._traits = {trait: names[language] for trait, names in rulebook.traits.items()}

    def tell(self, event: Event, names: Mapping[str, str]) -> str:
        fields = self._fields(event, names)
        parts = OPTIONAL.split(self._sentences[snake_case(type(event).__name__)])
        # Splitting leaves the optional parts at the odd places.
        said = [part for place, part in enumerate(parts) if place % 2 == 0 or all(map(fields.get, FIELD.findall(part)))]
        sentence = "".join(said).format_map(fields)
        return f"{sentence} ({fields['forced']})" if event.forced else sentence

    def audience(self, event: Event) -> str:
        """Who an event is kept for, or nothing if the whole table gets it."""
        return self._word("seen_by", event.seen_by)

    def _fields(self, event: Event, names: Mapping[str, str]) -> dict[str, str]:
        fields = {field: self._say(field, value, names) for field, value in asdict(event).items()}
        for field, stand_in in [("character", "someone"), ("target", "someone"), ("winner", "nobody")]:
            fields[f"{field}_or_{stand_in}"] = fields.get(field) or self._words[stand_in]
        return fields | self._worked_out(event)

    def _say(self, field: str, value: object, names: Mapping[str, str]) -> str:
        match value:
            case list():
                return ", ".join(self._say(field, each, names) for each in value)
            case Modifier():
                return f"{self._word('reason', value.reason)} {value.value:+}"
            case FieldChange():
                return f"{self._traits.get(value.key or '', value.key or value.field)} {value.after or '-'}"
            case str() if field in CHARACTER_FIELDS:
                return names.get(value, value)
            case str() if field in TRAIT_FIELDS:
                return self._traits.get(value, value)
            case float():
                return f"{value:g}"
            case _:
                return self._word(field, value)

    def _word(self, field: str, value: object) -> str:
        if value is None:
            return ""
        words: dict[str, str] = self._words.get(field, {})
        if isinstance(value, bool):
            return words.get(str(value).lower(), "")
        return words.get(str(value), str(value))

    def _worked_out(self, event: Event) -> dict[str, str]:
        match event:
            case events.Rolled():
                return {
                    "faces": "+".join(map(str, event.faces)),
                    "outcome": self._word("outcome", f"{event.grade}_{'success' if event.success else 'failure'}"),
                }
            case events.HpAdjusted():
                return {"amount": f"{event.amount:+}"}
            case events.Aided() if not event.healed:
                return {"healed": ""}
            case events.ActorImported():
                return {"left_out": ", ".join(each.name for each in event.left_out)}
            case events.Configured():
                return {"settings": ", ".join(f"{name} = {value}" for name, value in event.settings.items())}
            case events.ClockAdvanced():
                units = zip(divmod(event.minutes, 60), ["h", "min"], strict=True)
                return {"minutes": " ".join(f"{count} {unit}" for count, unit in units if count) or "0 min"}
            case _:
                return {}
