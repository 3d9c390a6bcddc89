"""A case as a file that reads as the same case. What play has done to it is no part of that."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from msgspec.structs import replace

from recamara.formats.case_file.reading.asides import as_written, may_open_a_comment
from recamara.formats.case_file.reading.case import COPIES, MAX_COPIES, UNDECODED, UNDECODED_ON_PURPOSE, clue_label
from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.labels import LINES, SECTIONS
from recamara.formats.case_file.reading.lines import Line, Problems, escaped_sentence, split_lines
from recamara.formats.case_file.reading.outline import heading_of
from recamara.formats.case_file.reading.person import PersonReader, begins_sheet_notes
from recamara.formats.case_file.sheet_lines import SheetWriter
from recamara.rules.casebook.prose import PICTURE, as_markdown
from recamara.rules.engine.book import Book
from recamara.rules.model.casebook import Case, CluePage, Prose
from recamara.rules.model.character import Character
from recamara.rules.model.state import Clue, State
from recamara.rules.text.names import fold, slug
from recamara_protocol.base import Language
from recamara_protocol.pictures import picture_ids
from recamara_protocol.queries import ExportCaseResult


def write_case(book: Book, state: State, case: Case, language: Language) -> ExportCaseResult:
    names = picture_names(state, case)

    def by_name(picture: re.Match[str]) -> str:
        name = names.get((picture["address"] or "").strip())
        return f"![{picture['shows']}]({quote(name)})" if name else picture[0]

    text = "\n\n".join(filter(None, _CaseWriter(book, state, language).blocks(case)))
    text = PICTURE.sub(by_name, text).replace(UNDECODED, UNDECODED_ON_PURPOSE)
    return ExportCaseResult(
        f"{slug(case.title) or 'case'}.md", f"{text}\n", {name: each for each, name in names.items()}
    )


def picture_names(state: State, case: Case) -> dict[str, str]:
    """The name of the file of each of a case's pictures, by id. One that came with no name goes by its id."""
    cast = [state.characters[each] for each in (*case.investigators, *case.people)]
    pages = [state.clue_pages[each] for each in case.clues if each in state.clue_pages]
    proses = [case.notes, *(state.places[each].notes for each in case.places)]
    proses += [prose for page in pages for prose in (page.body, page.notes)]
    used = [picture for prose in proses for picture in prose.pictures]
    used += [each.portrait for each in cast if each.portrait]
    used += [picture for each in cast for picture in sorted(picture_ids(each.gm_notes))]
    came_as = {picture: name for name, picture in case.picture_names.items()}
    return {picture: came_as.get(picture, f"{picture}.jpg") for picture in used}


class _CaseWriter:
    def __init__(self, book: Book, state: State, language: Language) -> None:
        self._state, self._language = state, language
        self._sheets = SheetWriter(book, language)
        self._context = Context(book, state, Problems(), {}, {})

    def blocks(self, case: Case) -> Iterator[str]:
        state = self._state
        yield f"# {escaped_sentence(case.title)}"
        yield _notes(case.notes.markdown)
        clues = [state.clues[each] for each in case.clues]
        yield from self._clues(clue for clue in clues if clue.place_id is None)
        for section, ids in ("investigators", case.investigators), ("people", case.people):
            if ids:
                yield f"## {SECTIONS.word(section, self._language)}"
                people = [_before_play(state.characters[each], case) for each in ids]
                yield from self._people(people, playable=section == "investigators")
        for place in map(state.places.__getitem__, case.places):
            backslash = "\\" if SECTIONS.meaning(place.title) else ""
            yield f"## {backslash}{escaped_sentence(place.title)}"
            yield _notes(place.notes.markdown)
            yield from self._clues(clue for clue in clues if clue.place_id == place.id)

    def _clues(self, clues: Iterable[Clue]) -> Iterator[str]:
        for clue in clues:
            page = self._state.clue_pages.get(clue.id) or CluePage(clue.id, Prose(as_markdown(clue.text)))
            lines = [f"### {escaped_sentence(clue.title)}".rstrip(), *self._sheets.talents(clue.talents)]
            if clue.skill:
                lines.append(f"{LINES.word('check', self._language)}: {self._sheets.trait(clue.skill)}")
            yield "\n".join(lines)
            yield _quoted(page.body.markdown)
            yield _notes(page.notes.markdown, lambda line: bool(line.quoted or clue_label(line, self._context)))

    def _people(self, people: list[Character], *, playable: bool) -> Iterator[str]:
        while people:
            first, count = people[0], self._alike(people, playable=playable)
            if count > 1:
                first = _unnumbered(first, 1) or first
            name = COPIES.sub(lambda found: re.sub("[xX×]", r"\\\g<0>", found[0]), escaped_sentence(first.name))
            yield f"### {name}{f' ×{count}' if count > 1 else ''}\n{self._person(first, playable=playable)}"
            people = people[count:]

    def _alike(self, people: list[Character], *, playable: bool) -> int:
        """How many, from the first, are numbered copies of one person."""
        written = []
        for number, person in enumerate(people[:MAX_COPIES], 1):
            model = _unnumbered(person, number)
            if model is None:
                break
            written.append((model.name, self._person(model, playable=playable)))
            if written[-1] != written[0]:
                return number - 1
        return max(1, len(written))

    def _person(self, person: Character, *, playable: bool) -> str:
        def is_understood(line: Line) -> bool:
            is_picture = bool(PICTURE.fullmatch(line.text.strip())) and not person.portrait
            is_for_the_sheet = bool(playable and line.quoted) or begins_sheet_notes(line)
            return is_for_the_sheet or is_picture or PersonReader(self._context).takes(line)

        blocks = ["\n".join(self._sheets.lines(person)), _notes(person.gm_notes, is_understood)]
        if playable:
            blocks.insert(1, _quoted(as_written(person.notes)))
        elif person.notes:
            blocks.append(f"{LINES.word('sheet_notes', self._language)}:\n{_quoted(as_written(person.notes))}")
        return "\n\n".join(filter(None, blocks))


def _before_play(character: Character, case: Case) -> Character:
    """With the alias that they had before their real name was revealed."""
    filed = case.filed.get(character.id)
    return replace(character, alias=character.alias or character.former_alias or (filed and filed.sheet.alias) or None)


def _unnumbered(person: Character, number: int) -> Character | None:
    """The person as a heading with `×` would give them, if they could be that copy."""
    suffix = f" {number}"
    if not all(name.endswith(suffix) for name in (person.name, person.alias) if name):
        return None
    name, alias = person.name.removesuffix(suffix), person.alias and person.alias.removesuffix(suffix)
    return replace(person, name=name, alias=alias) if fold(name) and fold(alias or name) else None


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line.text}".rstrip() for line in split_lines(markdown)) if markdown else ""


def _notes(markdown: str, is_understood: Callable[[Line], bool] = lambda line: False) -> str:
    """A backslash keeps a line of notes from being read as anything else, and above all from reaching players."""

    def needs_one(line: Line) -> bool:
        return bool(line.text.startswith("\\") or heading_of(line) or may_open_a_comment(line) or is_understood(line))

    return "\n".join(f"\\{line.text}" if needs_one(line) else line.text for line in split_lines(markdown.strip()))
