"""Where a document may not have been read as its author meant."""

from itertools import groupby, pairwise

from recamara.formats.case_file.reading.headings import Heading
from recamara.formats.case_file.reading.kinds import has_figures, is_a_cast
from recamara.formats.case_file.reading.labels import LINES, SECTIONS, split_label
from recamara.formats.case_file.reading.lines import Problems
from recamara.formats.figures.printed import is_stat_line

WHOLE = 0
"""The line of what is said of a whole document."""


def name_doubts(root: Heading, problems: Problems) -> None:
    kinds = {heading.kind for heading, _ in root.walk()}
    if "person" not in kinds:
        problems.add(WHOLE, "no_people")
    if "clue" not in kinds:
        problems.add(WHOLE, "no_clues")
    _name_under(root, None, problems)


def _name_under(heading: Heading, owner: Heading | None, problems: Problems) -> None:
    """`owner` is the person or the clue that its lines are part of."""
    owner = heading if heading.kind in ("person", "clue") else owner if heading.kind == "part" else None
    number, is_unsaid = heading.line.number, not heading.pointed
    if is_unsaid and heading.kind in ("place", "clue") and _looks_like_people(heading):
        problems.add(number, "looks_like_people", heading.title)
    elif owner is None or owner.kind == "clue":
        runs = groupby(heading.lines, lambda line: is_stat_line(line.text) and not line.text.startswith("\\"))
        for line in (next(run) for are_figures, run in runs if are_figures):
            problems.add(line.number, "nobodys_figures", line.text)
    if is_unsaid and heading.kind == "notes" and heading.level == 1:
        problems.add(number, "second_title", heading.title)
    if owner and owner.kind == "clue":
        if is_unsaid and heading.kind == "part" and any(line.quoted for line in heading.lines):
            problems.add(number, "merged_heading", heading.title)
        for before, line in pairwise(heading.lines):
            if before.quoted and before.quoted.text and line.bare and not split_label(line.bare, LINES.meanings):
                problems.add(line.number, "run_on", line.text)
    for each in heading.under:
        _name_under(each, owner, problems)


def _looks_like_people(heading: Heading) -> bool:
    unsorted = any(each.kind in ("clue", "part") and not each.pointed for each in heading.under)
    is_miscast = heading.kind == "clue" and (has_figures(heading) or SECTIONS.meaning(heading.shown_title))
    return (unsorted and is_a_cast(heading)) or bool(is_miscast)
