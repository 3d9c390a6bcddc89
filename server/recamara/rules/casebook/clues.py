"""Writing clues, and filing them in a case and a place."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.asides import Aside, noted, part, part_title
from recamara.rules.casebook.lookup import find_case, find_clue, find_place, require_room, without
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
        page = replace(page, notes=read_prose(merged_markdown(command, "gm_notes", page.notes), "gm_notes"))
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


def make_up_clue(resolution: Resolution, text: str) -> Clue:
    """One that the GM gives in answer to a search. It is left for its finding to save, unless it has asides."""
    require_room(resolution, Clue)
    shown, asides = _part_plain(text)
    clue = Clue(resolution.dice.random_id("clue"), shown)
    if asides:
        _save(resolution, clue, asides)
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
        require_room(resolution, Clue)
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
    return _filed(resolution, clue, command), asides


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
