"""The words that the cards use: the catalogues in `web/lang`, and the game's own from its rulebook."""

import json
from collections.abc import Iterator
from datetime import date
from importlib.resources import files
from typing import Any

from recamara.rules.text.names import fold
from recamara_protocol.queries import RulebookResult


def flatten(catalogue: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in catalogue.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class Vocabulary:
    def __init__(self, language: str, rulebook: RulebookResult) -> None:
        catalogue = json.loads((files("recamara") / "web" / "lang" / f"{language}.json").read_bytes())
        self._messages = dict(flatten(catalogue)) | rulebook.words.get(language, {})
        self._traits = {trait: names[language] for trait, names in rulebook.traits.items()}
        self._keys_by_text = {
            (key.partition(".")[0], fold(text)): key for words in rulebook.words.values() for key, text in words.items()
        }

    def first(self, *keys: str) -> str | None:
        """The first of these keys that has a message."""
        return next((key for key in keys if key in self._messages), None)

    def text(self, key: str, /, **values: object) -> str:
        """A `count` chooses between a message's `one` and `other`."""
        plural = f"{key}.{'one' if values.get('count') == 1 else 'other'}"
        return self._messages[self.first(key) or plural].format_map(values)

    def term(self, group: str, value: str | None) -> str:
        """The word for a value. One that has none, such as an action that a GM typed, is said as it is."""
        return self._messages.get(f"{group}.{value}", value) if value else ""

    def trait(self, trait: str | None) -> str:
        return self._traits.get(trait, trait) if trait else ""

    def translated(self, group: str, typed: str) -> str:
        """Text that is stored as it was typed, in whichever language, and may be one of the game's words."""
        return self._messages.get(self._keys_by_text.get((group, fold(typed)), ""), typed)

    def duration(self, minutes: int) -> str:
        hours, minutes = divmod(minutes, 60)
        counts = {"days": hours // 24, "hours": hours % 24, "minutes": minutes}
        said = [self.text(f"time.{unit}", count=count) for unit, count in counts.items() if count]
        return " ".join(said) or self.text("time.minutes", count=0)

    def clock(self, minutes: int, calendar: int | None) -> str:
        days, minute = divmod(minutes + (calendar or 0), 24 * 60)
        time = f"{minute // 60:02}:{minute % 60:02}"
        if calendar is None:
            return self.text("time.clock", day=days + 1, time=time)
        ordinal = min(date(1970, 1, 1).toordinal() + days, date.max.toordinal())
        return self.text("time.dated", date=date.fromordinal(ordinal), time=time)
