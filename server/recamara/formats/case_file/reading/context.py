"""What reading any part of a case file needs to hand."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy

from recamara.formats.case_file.reading.lines import Line, Problems, items, joined, unescaped
from recamara.formats.case_file.reading.pictures import Pictures
from recamara.rules.casebook.gm_notes import read_notes
from recamara.rules.casebook.prose import read_prose
from recamara.rules.engine.book import Book
from recamara.rules.model.casebook import Prose
from recamara.rules.model.state import State
from recamara.rules.sheets.armoury import name_key
from recamara.rules.text.names import fold
from recamara_protocol.cases import MAX_NOTES
from recamara_protocol.errors import Refusal

_AND = re.compile(r" (?:y|e|o|u|and|or) | ?/ ?", re.IGNORECASE)
_MOST_WORDS = 5


class Context:
    def __init__(
        self, book: Book, state: State, problems: Problems, given: Mapping[str, str], kept: Mapping[str, str]
    ) -> None:
        self.book = book
        self.problems = problems
        self.pictures = Pictures(given, kept, self.problems)
        self.partly_read: set[int] = set()
        """The numbers of the lines that say more than a sheet has a place for, and so stay in the notes too."""
        self.armoury = {name_key(stocked.weapon.name): stocked.weapon for stocked in state.armoury.values()}
        self._table_skills = {fold(skill) for skills in state.settings.skill_list.values() for skill in skills}

    def for_a_trial(self) -> "Context":
        """One in which reading leaves no trace."""
        trial = copy(self)
        trial.problems, trial.partly_read = Problems(), set()
        return trial

    def knows_trait(self, name: str) -> bool:
        traits = self.book.every_trait
        return traits.key(name) in traits.spanish or fold(name) in self._table_skills

    def check_trait(self, name: str, line: Line) -> None:
        """Where the game lists its skills, another name is more likely a slip than a skill."""
        if self.book.skills and not self.knows_trait(name):
            self.problems.add(line.number, "unknown_trait", name)

    def talents(self, typed: str, line: Line) -> list[str]:
        """Those that the game lists, as it spells them."""
        names, found = self.book.talent_names, []
        for item in map(unescaped, items(typed)):
            several = [names.spanish.get(names.key(part)) for part in _AND.split(item)]
            if known := names.spanish.get(names.key(item)):
                found.append(known)
            elif all(several):
                found += filter(None, several)
            elif item:
                found.append(item)
                if self.book.talents:
                    self.problems.add(line.number, "unknown_talent", item)
        return found

    def text(self, lines: Iterable[Line]) -> str:
        return joined([self.pictures.in_text(line) for line in lines])

    def notes(self, text: str, lines: list[Line]) -> Prose:
        return self.prose(text, lines, MAX_NOTES, read_notes)

    def prose(
        self, text: str, lines: list[Line], longest: int, read: Callable[[str, str], Prose] = read_prose
    ) -> Prose:
        """`lines` are those that the text came from."""
        try:
            if len(text) <= longest:
                return read(text, "text")
        except Refusal:
            pass
        self.problems.add(next(line.number for line in lines if line.text), "too_long", text)
        return Prose()


def is_terse(value: str) -> bool:
    """Whether what follows a label with no colon is a list, and not the rest of a sentence."""
    return bool(value) and all(len(item.split()) <= _MOST_WORDS for item in items(value))
