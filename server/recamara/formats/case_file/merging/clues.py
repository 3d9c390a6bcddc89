"""Bringing a file's clues to the table."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from recamara.formats.case_file.merging.intake import Intake, Pairs, paired
from recamara.formats.case_file.merging.texts import displaced, merged_prose, without_picture_ids
from recamara.formats.case_file.reading.case import FileClue
from recamara.rules.casebook.clues import page_of
from recamara.rules.casebook.lookup import clues_of, find_place, new_id
from recamara.rules.casebook.prose import plain_text
from recamara.rules.model.casebook import Clue, CluePage, GivenClue, Wording
from recamara.rules.text.merging import lines_added
from recamara.rules.text.names import fold
from recamara_protocol.events import FieldChange


class _Marks(NamedTuple):
    """What a clue is known by."""

    title: str
    place: str
    text: str


_Likeness = Callable[[_Marks], Hashable]
_TWO_AGREE: list[_Likeness] = [
    lambda marks: marks,
    lambda marks: marks.title and (marks.title, marks.place),
    lambda marks: marks.title and marks.text and (marks.title, marks.text),
    lambda marks: marks.text and (marks.place, marks.text),
]
_ONE_AGREES: list[_Likeness] = [lambda marks: marks.title, lambda marks: marks.text]


def recognise_clues(intake: Intake, written: list[FileClue]) -> Pairs:
    """One that players hold needs two of its heading, place and text to agree, and any other its heading or its text.

    Each is compared as the last file had it, and as it stands in the casebook.
    """
    clues = {clue.id: clue for clue in clues_of(intake.resolution, intake.case)}
    pages = {clue.id: page_of(intake.resolution, clue) for clue in clues.values()}
    as_filed = {each: _marks(page.given.wording) for each, page in pages.items() if page.given}
    as_held = {each: _marks(wording_of(clue, pages[each])) for each, clue in clues.items()}
    arriving = [_marks(Wording(each.title, each.place, each.body.markdown)) for each in written]
    unfound = [each for each, clue in clues.items() if not clue.is_known]

    pairs = intake.choices("clue", len(written), clues)
    for likenesses, among in (_TWO_AGREE, list(clues)), (_ONE_AGREES, unfound):
        for likeness in likenesses:
            for version in as_filed, as_held:
                held = {each: version[each] for each in among if each in version}
                pairs = paired(arriving, held, (likeness, likeness), settled=pairs)
    return pairs


def import_clues(
    intake: Intake, written: list[FileClue], known: Pairs, places: Mapping[str, str], people: list[str]
) -> list[str]:
    """`places` are ids, by their titles in the file, and `people` are ids in its order. Returns the id of each clue."""
    resolution, case, ids = intake.resolution, intake.case, []
    for index, each in enumerate(written):
        clue_id = known.get(index) or new_id(resolution, Clue)
        clue = resolution.get(Clue, clue_id) or Clue(clue_id, "", put_away=case.closed, case=case.id)
        _import(intake, clue, each, places.get(each.place), [people[knower] for knower in each.known_by])
        ids.append(clue_id)
    return ids


def wording_of(clue: Clue, page: CluePage) -> Wording:
    return Wording(clue.title, clue.place, page.body.markdown, clue.place_id)


def _marks(wording: Wording) -> _Marks:
    return _Marks(fold(wording.title), fold(wording.place), " ".join(without_picture_ids(wording.markdown).split()))


def _import(intake: Intake, clue: Clue, written: FileClue, place_id: str | None, knowers: list[str]) -> None:
    page = page_of(intake.resolution, clue)
    last = page.given or GivenClue(Wording())
    wording = Wording(written.title, written.place, written.body.markdown, place_id)
    reworded, repaged, moved = _reworded(intake, clue, page, written, wording)
    taken = last.taken
    if intake.may_tell(clue.id, wording_changes(clue, page, reworded, repaged) if clue.is_known else []):
        clue, page, taken = reworded, repaged, wording
    else:
        moved = []

    gone = set(last.talents) - set(written.talents)
    added = [talent for talent in written.talents if talent not in last.talents]
    talents = list(dict.fromkeys(talent for talent in (*clue.talents, *added) if talent not in gone))
    skill = clue.skill if written.skill == last.skill else written.skill
    base = intake.base_for(clue.id, last.notes if page.given else None, page.notes.markdown, written.notes.markdown)
    notes = merged_prose(base, page.notes, written.notes, moved, written.title)
    given = GivenClue(wording, taken, written.notes.markdown, written.talents, written.skill, knowers)
    known_by = intake.merged_people(clue.id, last.known_by if page.given else None, clue.known_by, knowers)
    intake.resolution.put(replace(clue, talents=talents, skill=skill, known_by=known_by))
    intake.resolution.put(replace(page, notes=notes, given=given))


def _reworded(
    intake: Intake, clue: Clue, page: CluePage, written: FileClue, new: Wording
) -> tuple[Clue, CluePage, list[str]]:
    """What the file has changed is the file's whole, so that a spoiler can be taken out.

    The lines that were typed in the casebook, and so lose their place, come last.
    """
    base, moved = page.given.taken if page.given else None, []
    if base is None or new.title != base.title:
        moved += displaced(base.title, clue.title, new.title) if base else []
        clue = replace(clue, title=new.title)
    if base is None or new.place_id != base.place_id:
        place = find_place(intake.resolution, new.place_id).title if new.place_id else ""
        clue = replace(clue, place_id=new.place_id, place=place)
    filed = intake.base_for(clue.id, base.markdown if base else None, page.body.markdown, new.markdown)
    if base is None or new.markdown != base.markdown:
        moved += lines_added(f"{filed}\n{new.markdown}", page.body.markdown)
        clue, page = replace(clue, text=plain_text(written.body.elements)), replace(page, body=written.body)
    return clue, page, moved


def wording_changes(clue: Clue, page: CluePage, new: Clue, new_page: CluePage) -> list[FieldChange]:
    def read(each: Clue, its: CluePage) -> dict[str, str]:
        text, pictures = without_picture_ids(its.body.markdown), ", ".join(its.body.pictures)
        return {"title": each.title, "place": each.place, "text": text, "pictures": pictures}

    before, after = read(clue, page), read(new, new_page)
    changed = [field for field in before if before[field] != after[field]]
    if not changed and page.body.elements != new_page.body.elements:  # The same pictures, in other places.
        changed = ["pictures"]
    return [FieldChange(field, None, before[field] or None, after[field] or None) for field in changed]
