"""Events told as plain text, in the cards' own words, for `recamara watch` and `recamara demo`."""

from collections.abc import Mapping

from msgspec.structs import asdict

from recamara.cli.narration.lines import line_for
from recamara.cli.narration.vocabulary import Vocabulary
from recamara_protocol.base import snake_case
from recamara_protocol.events import Event
from recamara_protocol.queries import RulebookResult


class Narrator:
    """What it returns holds users' text as typed, and has to be made safe by whoever prints it."""

    def __init__(self, language: str, rulebook: RulebookResult) -> None:
        self.words = Vocabulary(language, rulebook)

    def tell(self, event: Event, names: Mapping[str, str]) -> str:
        words, fields = self.words, asdict(event)
        someone = words.text("common.someone")

        def name(character: object) -> str:
            return names.get(character, someone) if isinstance(character, str) else someone

        line = line_for(event, words, name)
        key = f"event.{snake_case(type(event).__name__)}.{line.variant}".rstrip(".")
        values = {
            "character": name(fields.get("character")),
            "target": name(fields.get("target")),
            "weapon": fields.get("weapon_name", ""),
        }
        if fields.get("target") and fields["target"] == fields.get("character") and not fields.get("also"):
            key = words.first(f"reflexive.{key}") or key
        sentence = words.text(key, **{**values, **line.values})
        if sentence.startswith(f"{someone} "):
            sentence = words.text("card.someone") + sentence.removeprefix(someone)
        forced = words.text("card.forced") if event.forced else ""
        facts = "; ".join(filter(None, [*line.facts, forced]))
        quote = fields.get("text") and words.text("common.quoted", text=fields["text"])
        return " ".join(filter(None, [line.shout, sentence, facts and f"({facts})", quote]))

    def labels(self, event: Event, *, undone: bool) -> list[str]:
        """That it was undone, and who it is kept for unless the whole table gets it."""
        said = [self.words.text("card.undone") if undone else "", self.words.term("seen_by", event.seen_by)]
        return [label for label in said if label]
