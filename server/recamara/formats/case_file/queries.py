"""What the GM may ask about case files."""

from itertools import dropwhile

from msgspec.structs import replace

from recamara.formats.actors.builder import max_length
from recamara.formats.case_file.merging.leftovers import without_the_dropped
from recamara.formats.case_file.reading.case import COPIES, with_hit_points
from recamara.formats.case_file.reading.context import Context, is_terse
from recamara.formats.case_file.reading.lines import Line, Problems, split_lines, unescaped
from recamara.formats.case_file.reading.outline import heading_of
from recamara.formats.case_file.reading.person import PersonReader
from recamara.formats.case_file.writing import write_case
from recamara.rules.engine.game import Game
from recamara.rules.model.state import State
from recamara_protocol import queries as q
from recamara_protocol.base import Name
from recamara_protocol.errors import invalid


def export_case(game: Game, state: State, query: q.ExportCase) -> q.ExportCaseResult:
    if query.case not in state.cases:
        raise invalid("case", "unknown_name", f"there is no case {query.case!r}", query.case)
    return write_case(game.book, state, without_the_dropped(state, state.cases[query.case]), query.language)


def read_person(game: Game, state: State, text: str) -> q.ReadPersonResult:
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
