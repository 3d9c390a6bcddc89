"""What the GM may ask about case files. A preview is found by importing the file and keeping nothing."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files
from itertools import count, dropwhile

from msgspec.structs import replace

from recamara.rules.case_file.importing import Imported, read_for, take_in
from recamara.rules.case_file.reading.case import COPIES, with_hit_points
from recamara.rules.case_file.reading.context import Context, is_terse
from recamara.rules.case_file.reading.lines import Line, Problems, split_lines, unescaped
from recamara.rules.case_file.reading.outline import heading_of
from recamara.rules.case_file.reading.person import PersonReader
from recamara.rules.case_file.writing import write_case
from recamara.rules.dice import Dice
from recamara.rules.engine.game import Game
from recamara.rules.engine.resolution import Resolution
from recamara.rules.importing.builder import max_length
from recamara.rules.model.cases import Case
from recamara.rules.model.state import State
from recamara.rules.sheets.reading import sheet_of
from recamara_protocol import queries as q
from recamara_protocol.base import Name
from recamara_protocol.errors import invalid
from recamara_protocol.queries import CasePart, PartChange


def answer(game: Game, state: State, query: q.CaseQuery) -> q.Result:
    match query:
        case q.PreviewCase():
            return _preview(game, state, query)
        case q.ExportCase():
            if query.case not in state.cases:
                raise invalid("case", "unknown_name", f"there is no case {query.case!r}", query.case)
            return write_case(game.book, state, state.cases[query.case], query.language)
        case q.ReadPerson():
            return _read_person(game, state, query.text)
        case q.SampleCase():
            return _sample(game, query)


def _preview(game: Game, state: State, query: q.PreviewCase) -> q.PreviewCaseResult:
    stand_ins = {name: f"pic-{number:024x}" for number, name in enumerate(query.pictures)}
    arrival = read_for(state, game.book, query.text, stand_ins, query.case)
    problems, pictures, parts = arrival.context.problems, arrival.context.pictures, []
    if not problems.blocking:
        faces = count()
        dice = Dice(lambda sides: next(faces) % sides + 1)
        resolution = Resolution(state, game, dice, by_gm=True, force=False, modifiers={})
        imported = take_in(resolution, arrival, query.case)
        parts = list(_parts(state, state.patched(resolution.patch()), arrival.over, imported))
    handouts = [name for name in pictures.handouts if name in stand_ins]
    portraits = [name for name in pictures.portraits if name in stand_ins and name not in handouts]
    over = arrival.over.id if arrival.over else None
    return q.PreviewCaseResult(over, arrival.file.title, problems.listed(), parts, handouts, portraits)


def _parts(before: State, after: State, over: Case | None, imported: Imported) -> Iterator[CasePart]:
    old, new = over or Case("", ""), after.cases[imported.case]
    were_filed = {*old.filed, *old.from_file}

    def listed(in_file: list[str], held: list[str], *collections: str) -> Iterator[tuple[str, State, PartChange]]:
        """Each id, with the state to describe it from."""
        for each in in_file:
            was, now = ([getattr(state, name).get(each) for name in collections] for state in (before, after))
            yield each, after, "new" if was[0] is None else "same" if was == now else "changed"
        for each in held:
            if each in were_filed and each not in in_file:
                yield each, before, "kept" if each in getattr(after, collections[0]) else "removed"

    for each, state, change in listed(imported.people, [*old.investigators, *old.people], "characters"):
        person = state.characters[each]
        sheet = replace(sheet_of(person), gm_notes="", notes="")
        yield CasePart("investigator" if each in new.investigators else "person", person.name, change, sheet)
    for each, state, change in listed(imported.places, old.places, "places"):
        yield CasePart("place", state.places[each].title, change)
    for each, state, change in listed(imported.clues, old.clues, "clues", "clue_pages"):
        clue, pictures = state.clues[each], len(state.clue_pages[each].body.pictures)
        yield CasePart("clue", clue.title, change, None, clue.place, clue.text, pictures, clue.talents, clue.skill)


def _read_person(game: Game, state: State, text: str) -> q.ReadPersonResult:
    """The name is a heading at the top, or a few words there that are nothing else."""
    context = Context(game.book, state, Problems(), {}, {})
    lines, name = list(dropwhile(lambda line: not line.text, split_lines(text))), ""
    if lines and (heading := heading_of(lines[0])):
        name = heading[1]
    elif lines and is_terse(lines[0].bare) and not _says_something(game, state, lines[0]):
        name = lines[0].bare
    sheet = with_hit_points(PersonReader(context).read(lines[1:] if name else lines, 1, playable=False), context)
    name = unescaped(COPIES.sub("", name))[: max_length(Name)]
    return q.ReadPersonResult(replace(sheet, name=name) if name else sheet, context.problems.listed())


def _says_something(game: Game, state: State, line: Line) -> bool:
    trial = Context(game.book, state, Problems(), {}, {})
    return PersonReader(trial).takes(line) or bool(trial.problems.listed()) or line.text.endswith(".")


def _sample(game: Game, query: q.SampleCase) -> q.SampleCaseResult:
    """A game's folder `sample` has the case in each language, and its pictures."""
    if not game.book.sample_case:
        raise invalid("type", "not_in_this_game", f"{game.book.title} comes with no case")
    folder = files(type(game).__module__) / "sample"
    text = (folder / f"{query.language}.md").read_text(encoding="utf-8")
    pictures = {
        each.name: b64encode(each.read_bytes()).decode() for each in folder.iterdir() if f"({each.name})" in text
    }
    return q.SampleCaseResult(text, pictures)
