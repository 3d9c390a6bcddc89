"""Writing clues, and filing them in a case and a place."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.asides import Aside, part, part_title
from recamara.rules.casebook.cases import enlist
from recamara.rules.casebook.gm_notes import noted, read_notes
from recamara.rules.casebook.lookup import find_case, find_clue, find_place, new_id, without
from recamara.rules.casebook.places import place_titled
from recamara.rules.casebook.prose import as_markdown, merged_markdown, plain_text, read_prose
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Clue, CluePage
from recamara.rules.text.names import fold, tidy
from recamara_protocol.commands import DeleteClue, PutClue, WriteClue
from recamara_protocol.errors import invalid
from recamara_protocol.events import ClueDeleted, ClueSaved


def write_clue(resolution: Resolution, command: WriteClue) -> None:
    clue, asides = _with_details(resolution, command)
    page = page_of(resolution, clue)
    if command.markdown is not UNSET:
        # The asides go before the merge, or another's lines could cut one in two. Merged lines may make a new one.
        typed, in_text = part(command.markdown)
        shown, in_merge = part(merged_markdown(replace(command, markdown=typed), "markdown", page.body))
        page, asides = replace(page, body=read_prose(shown, "markdown")), asides + in_text + in_merge
        clue = replace(clue, text=plain_text(page.body.elements))
    if command.gm_notes is not UNSET:
        page = replace(page, notes=read_notes(merged_markdown(command, "gm_notes", page.notes)))
    if not (clue.title or clue.text or page.body.pictures):
        raise invalid("title", "blank", "a clue needs a title or a text")
    resolution.put(page)
    _save(resolution, clue, asides)


def put_clue(resolution: Resolution, command: PutClue) -> None:
    """Its author may know nothing of formatting: the same text leaves that as it is, and another keeps the pictures."""
    sheet = command.clue
    details = WriteClue(sheet.id, talents=sheet.talents, skill=sheet.skill, place=sheet.place)
    clue, asides = _with_details(resolution, details)
    text, in_text = (clue.text, []) if clue.text and sheet.text.strip() == clue.text else _part_plain(sheet.text)
    page = resolution.get(CluePage, clue.id)
    if page and text != clue.text:
        pictures = "".join(f"\n\n![]({picture})" for picture in page.body.pictures)
        resolution.put(replace(page, body=read_prose(as_markdown(text) + pictures, "text")))
    _save(resolution, replace(clue, text=text), asides + in_text)


def make_up_clue(resolution: Resolution, title: str, text: str) -> Clue:
    """One that answers a search, filed at the scene. It is left for its finding to save, unless it has asides."""
    shown, in_text = _part_plain(text)
    details = WriteClue(new_id(resolution, Clue), title=title, place_id=resolution.scene)
    clue, asides = _with_details(resolution, details)
    clue = replace(clue, text=shown)
    if asides or in_text:
        _save(resolution, clue, asides + in_text)
    return clue


def delete_clue(resolution: Resolution, command: DeleteClue) -> None:
    clue = find_clue(resolution, command.clue)
    remove_clue(resolution, clue)
    resolution.tell(ClueDeleted(clue.id, clue.place, clue.title))


def remove_clue(resolution: Resolution, clue: Clue) -> None:
    move_to_case(resolution, clue, None)
    resolution.remove(Clue, clue.id)
    resolution.remove(CluePage, clue.id)


def page_of(resolution: Resolution, clue: Clue) -> CluePage:
    return resolution.get(CluePage, clue.id) or CluePage(clue.id, read_prose(as_markdown(clue.text), "text"))


def move_to_case(resolution: Resolution, clue: Clue, case_id: str | None) -> Clue:
    """The clue, last in that case and in none of its places. It is left for the caller to save."""
    if case_id == clue.case:
        return clue
    if clue.case:
        old = find_case(resolution, clue.case)
        resolution.put(replace(old, clues=without(old.clues, clue.id)))
    if case_id:
        new = find_case(resolution, case_id)
        resolution.put(replace(new, clues=[*new.clues, clue.id]))
    return replace(clue, case=case_id, place_id=None)


def _part_plain(text: str) -> tuple[str, list[Aside]]:
    shown, asides = part(text.strip())
    if not tidy(shown):
        raise invalid("text", "blank", "it has only asides, which players do not get" if asides else "it is empty")
    return shown, asides


def _with_details(resolution: Resolution, command: WriteClue) -> tuple[Clue, list[Aside]]:
    """The clue, and the asides that were in its title and its place's."""
    clue, asides = resolution.get(Clue, command.clue), list[Aside]()
    if clue is None:
        clue = Clue(command.clue, "")
    if command.title is not UNSET:
        title, asides = part_title(command.title)
        clue = replace(clue, title=title)
    if command.place is not UNSET:
        place, in_place = part_title(command.place)
        command, asides = replace(command, place=place), asides + in_place
    if command.talents is not UNSET:
        clue = replace(clue, talents=[tidy(talent) for talent in command.talents if tidy(talent)])
    if command.skill is not UNSET:
        clue = replace(clue, skill=tidy(command.skill or "") or None)
    clue = _filed(resolution, clue, command)
    known_by = clue.known_by if command.known_by is UNSET else command.known_by
    return replace(clue, known_by=enlist(resolution, clue.case, known_by)), asides


def _filed(resolution: Resolution, clue: Clue, command: WriteClue) -> Clue:
    if command.place_id:
        place = find_place(resolution, command.place_id)
        if command.case not in (UNSET, place.case):
            raise invalid("place_id", "conflict", "that place is in another case")
        return replace(move_to_case(resolution, clue, place.case), place_id=place.id, place=place.title)
    moved = clue if command.case is UNSET else move_to_case(resolution, clue, command.case)
    title = clue.place if command.place is UNSET else command.place
    if command.place_id is None and command.place is UNSET and moved.case:
        title = ""
    if (moved.case, title) == (clue.case, clue.place):
        return clue
    if moved.case and fold(title):
        place = place_titled(resolution, moved.case, title)
        return replace(moved, place_id=place.id, place=place.title)
    return replace(moved, place_id=None, place=title)


def _save(resolution: Resolution, clue: Clue, asides: list[Aside]) -> None:
    if asides:
        page = page_of(resolution, clue)
        resolution.put(replace(page, notes=noted(page.notes, asides)))
    resolution.put(clue)
    resolution.tell(ClueSaved(clue.id, clue.place, clue.title, len(asides)))
