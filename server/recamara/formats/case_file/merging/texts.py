"""Merging a file's titles and notes with those in the casebook."""

from collections.abc import Sequence

from recamara.rules.casebook.gm_notes import read_notes
from recamara.rules.casebook.prose import PICTURE, is_remote
from recamara.rules.model.casebook import Given, Prose
from recamara.rules.text.merging import merge_text
from recamara.rules.text.names import fold
from recamara_protocol.cases import MAX_NOTES
from recamara_protocol.errors import Refusal, invalid


def merged_title(last: Given | None, current: str, new: str) -> tuple[str, list[str]]:
    """The title to keep, and any typed title that it replaces. The file's wins only if the file has changed it."""
    if last and last.title == new:
        return current, []
    return new, displaced(last.title, current, new) if last else []


def displaced(base: str, current: str, new: str) -> list[str]:
    """The line that was typed over `base`, if `new` is to take its place."""
    return [current] if fold(current) not in ("", fold(base), fold(new)) else []


def merged_notes(base: str, current: str, new: str, moved: Sequence[str] = ()) -> str:
    """With no `base`, the file only adds. The lines `moved` from elsewhere go last."""
    notes = merge_text(base, current, new).strip() if new != base else current
    held = set(notes.splitlines())
    return "\n\n".join(filter(None, (notes, "\n".join(line for line in moved if line not in held))))


def merged_prose(base: str, current: Prose, new: Prose, moved: Sequence[str], title: str) -> Prose:
    markdown = merged_notes(base, current.markdown, new.markdown, moved)
    if unchanged := next((each for each in (current, new) if each.markdown == markdown), None):
        return unchanged
    if len(markdown) > MAX_NOTES:
        raise notes_full(title)
    try:
        return read_notes(markdown, "text")
    except Refusal:
        raise notes_full(title) from None


def notes_full(title: str) -> Refusal:
    return invalid("text", "notes_full", f"the file's notes on {title!r} do not fit beside those at the table", title)


def without_picture_ids(markdown: str) -> str:
    """A picture may have another id each time that it is dropped, and that means nothing to a reader."""
    return PICTURE.sub(lambda picture: picture[0] if is_remote(picture) else f"![{picture['shows'] or ''}]", markdown)
