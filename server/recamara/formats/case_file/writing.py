"""A case as a file that reads as the same case. What play has done to it is no part of that."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import quote

from msgspec import json
from msgspec.structs import replace

from recamara.formats.case_file.reading.asides import as_written, may_open_a_comment
from recamara.formats.case_file.reading.case import MAX_COPIES, clue_label
from recamara.formats.case_file.reading.casting import as_named, names_in, not_copies
from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.documents import EXPORTED, MAX_LINES, UNDECODED, UNDECODED_ON_PURPOSE
from recamara.formats.case_file.reading.headings import heading_of
from recamara.formats.case_file.reading.labels import DEFENCES, DOSSIER, LINES, LOCATIONS, SECTIONS
from recamara.formats.case_file.reading.lines import Line, Problems, escaped, escaped_sentence, split_lines
from recamara.formats.case_file.reading.person import PersonReader, begins_sheet_notes
from recamara.formats.figures.labels import FIGURES
from recamara.formats.figures.printed import attribute_abbreviated
from recamara.formats.figures.weapons import BURSTS, DEALS, WEAPON
from recamara.rules.casebook.prose import PICTURE, as_markdown
from recamara.rules.engine.book import Book
from recamara.rules.model.casebook import Case, Clue, CluePage, Prose
from recamara.rules.model.character import Character, Weapon
from recamara.rules.model.state import State
from recamara.rules.text.names import fold, slug
from recamara_protocol.base import Language
from recamara_protocol.cases import MAX_FILE_BYTES, MAX_FILE_LENGTH, MAX_FILE_PICTURES
from recamara_protocol.pictures import picture_ids
from recamara_protocol.queries import ExportCaseResult

_IN_A_LINE = 8


def write_case(book: Book, state: State, case: Case, language: Language) -> ExportCaseResult:
    names = picture_names(state, case)

    def by_name(picture: re.Match[str]) -> str:
        name = names.get((picture["address"] or "").strip())
        return f"![{picture['shows']}]({quote(name)})" if name else picture[0]

    text = "\n\n".join(filter(None, _CaseWriter(book, state, language).blocks(case)))
    text = PICTURE.sub(by_name, text).replace(UNDECODED, UNDECODED_ON_PURPOSE) + "\n"
    pictures = {name: each for each, name in names.items()}
    fits = len(text) <= MAX_FILE_LENGTH and len(json.encode(text)) <= MAX_FILE_BYTES and len(names) <= MAX_FILE_PICTURES
    fits = fits and text.count("\n") < MAX_LINES
    return ExportCaseResult(f"{slug(case.title) or 'case'}.md", text, pictures, too_large=not fits)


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
        if case.outline:
            yield f"---\n{EXPORTED}\n---"
        yield f"# {escaped_sentence(case.title)}"
        yield _notes(case.notes.markdown)
        cast = [*case.investigators, *case.people]
        names = dict(zip(cast, as_named([state.characters[each].name for each in cast]), strict=True))
        clues = [state.clues[each] for each in case.clues]
        yield from self._clues([clue for clue in clues if clue.place_id is None], names)
        for section, ids in ("investigators", case.investigators), ("people", case.people):
            if ids:
                yield f"## {SECTIONS.word(section, self._language)}"
                people = [_before_play(state.characters[each], case) for each in ids]
                yield from self._people(people, playable=section == "investigators")
        for place in map(state.places.__getitem__, case.places):
            backslash = "\\" if SECTIONS.meaning(place.title) else ""
            present = self._sheets.labelled("present", [names[each] for each in place.people])
            yield "\n".join([f"## {backslash}{escaped_sentence(place.title)}", *present])
            yield _notes(place.notes.markdown, lambda line: bool(names_in(line, "present")))
            yield from self._clues([clue for clue in clues if clue.place_id == place.id], names)

    def _clues(self, clues: Iterable[Clue], names: Mapping[str, str]) -> Iterator[str]:
        def is_understood(line: Line) -> bool:
            return bool(line.quoted or clue_label(line, self._context) or names_in(line, "known_by"))

        for clue in clues:
            page = self._state.clue_pages.get(clue.id) or CluePage(clue.id, Prose(as_markdown(clue.text)))
            lines = [f"### {escaped_sentence(clue.title)}".rstrip()]
            lines += self._sheets.labelled("known_by", [names[each] for each in clue.known_by])
            lines += self._sheets.talents(clue.talents)
            if clue.skill:
                lines.append(f"{LINES.word('check', self._language)}: {self._sheets.trait(clue.skill)}")
            yield "\n".join(lines)
            yield _quoted(page.body.markdown)
            yield _notes(page.notes.markdown, is_understood)

    def _people(self, people: list[Character], *, playable: bool) -> Iterator[str]:
        while people:
            first, count = people[0], self._alike(people, playable=playable)
            if count > 1:
                first = _unnumbered(first, 1) or first
            name = not_copies(escaped_sentence(first.name))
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
        layouts = PersonReader(self._context).blocks(split_lines(person.gm_notes.strip()))
        laid_out = {line for block in layouts if block.said != block.lines for line in block.lines}

        def is_understood(line: Line) -> bool:
            is_picture = bool(PICTURE.fullmatch(line.text.strip())) and not person.portrait
            is_for_the_sheet = bool(playable and line.quoted) or begins_sheet_notes(line)
            return is_for_the_sheet or is_picture or line in laid_out or PersonReader(self._context).takes(line)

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


class SheetWriter:
    def __init__(self, book: Book, language: Language) -> None:
        self._book, self._language = book, language

    def lines(self, person: Character) -> Iterator[str]:
        dossier = {part: getattr(person.dossier, part) for part in DOSSIER} if person.dossier else {}
        for label, text in ({"alias": person.alias} | dossier).items():
            if text:
                yield from self.labelled(label, [escaped_sentence(text)])
        yield from self.labelled("attributes", self._figures(person.attributes))
        yield ", ".join(self._vitals(person))
        yield from self.labelled("skills", self._figures(person.skills))
        yield from self.talents(person.talents)
        for weapon in person.weapons:
            yield from self.labelled("weapon", [self._weapon(weapon)])
        if person.defence:
            trait = [self.trait(person.defence_trait)] if person.defence_trait else []
            yield from self.labelled("defence", [DEFENCES.word(person.defence, self._language), *trait])
        if person.portrait:
            yield f"![]({person.portrait})"

    def talents(self, talents: list[str]) -> Iterator[str]:
        names = self._book.talent_names
        keys = {talent: names.key(talent) for talent in talents}
        said = [names.names(key)[self._language] if key in names.spanish else talent for talent, key in keys.items()]
        return self.labelled("talents", list(map(escaped, said)))

    def trait(self, stored: str) -> str:
        """One that is stored by its id has a name in each language, and any other is written as it was typed."""
        book = self._book
        listed = book.trait_names.key(stored)
        is_listed = listed in book.attributes or listed in book.skills
        return escaped(book.trait_names.names(listed)[self._language] if is_listed else stored)

    def labelled(self, label: str, items: list[str]) -> Iterator[str]:
        for start in range(0, len(items), _IN_A_LINE):
            yield f"{LINES.word(label, self._language)}: {', '.join(items[start : start + _IN_A_LINE])}"

    def _figures(self, traits: Mapping[str, int]) -> list[str]:
        """A backslash keeps a short name from being read as an abbreviation."""
        marks = {name: "\\" if attribute_abbreviated(name, self._book) else "" for name in traits}
        return [f"{marks[name]}{self.trait(name)} {number}" for name, number in traits.items()]

    def _vitals(self, person: Character) -> Iterator[str]:
        language = self._language
        yield f"{FIGURES.word('max_hp', language)} {person.max_hp}"
        if person.movement is not None:
            yield f"{FIGURES.word('movement', language)} {person.movement}"
        if person.armour or person.armour_covers:
            covers = ", ".join(LOCATIONS.word(location, language) for location in person.armour_covers)
            yield f"{FIGURES.word('armour', language)} {person.armour}{covers and f' ({covers})'}"

    def _weapon(self, weapon: Weapon) -> str:
        near, far = _metres(weapon.point_blank), _metres(weapon.range)
        bursts = weapon.bursts and "/".join(str(weapon.bursts.get(burst, "-")) for burst in BURSTS)
        figures = [
            ("damage", escaped(weapon.damage)),
            ("range", f"{near}/{far}" if weapon.point_blank else weapon.range and far),
            ("range", "/".join(map(_metres, weapon.range_edges))),
            ("ammunition" if self._language == "es" else "capacity", weapon.capacity),
            ("rate_of_fire", weapon.rate_of_fire if "rate_of_fire" in self._book.features else bursts),
            ("trait", weapon.trait and self.trait(weapon.trait)),
        ]
        written = [f"{WEAPON.word(label, self._language)} {value}" for label, value in figures if value]
        if weapon.deals and "deals" in self._book.words:
            written.append(DEALS.word(weapon.deals, self._language))
        return ", ".join([escaped(weapon.name), *written])


def _metres(distance: float | None) -> str:
    """Three decimals would be refused, since "1.250" is a thousand and more in Spanish."""
    if distance is None:
        return "-"
    whole, _, decimals = f"{distance:.9f}".rstrip("0").partition(".")
    return f"{whole}.{decimals}{'0' * (len(decimals) == 3)}".rstrip(".")
