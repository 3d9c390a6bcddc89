"""What each heading is: what the GM has said, now or at an earlier drop, or else what it looks like."""

from collections import Counter
from collections.abc import Mapping
from hashlib import blake2s

from recamara.formats.case_file.reading.documents import Documents
from recamara.formats.case_file.reading.headings import FILE, Heading
from recamara.formats.case_file.reading.labels import HEADINGS, SECTIONS, split_label
from recamara.formats.figures.printed import is_stat_line
from recamara.rules.text.names import fold
from recamara_protocol.cases import ALL_UNDER, MAX_OUTLINE, TOP, HeadingKind

Said = Mapping[str, HeadingKind]


def decide(documents: Documents, remembered: Said, said: Said) -> dict[str, HeadingKind]:
    """Gives each heading its key and its kind. Returns what is to be remembered from now on."""
    _give_keys(documents)
    keys = [heading.key for heading, _ in documents.root.walk()]
    present = {*keys, *(key + ALL_UNDER for key in keys)}
    # A heading that has moved, or whose parent has another name, is still known by its own.
    strays = {_less_its_parent(key): key for key in remembered if key not in present}
    known = dict(remembered)
    for key in (each for heading in keys for each in (heading, heading + ALL_UNDER)):
        if key not in known and (old := strays.pop(_less_its_parent(key), None)):
            known[key] = known.pop(old)
    known = {key: kind for key, kind in known.items() if key not in said} | dict(said)
    _decide_under(documents.root, documents, known, in_a_file=False)
    return dict(list(known.items())[-MAX_OUTLINE:])


def has_figures(heading: Heading) -> bool:
    sheets = (each for each in heading.under if HEADINGS.meaning(each.title) == "figures")
    return any(is_stat_line(line.text) for each in (heading, *sheets) for line in each.lines)


def _give_keys(documents: Documents) -> None:
    """A key is a heading's title, its parent's, and its turn among the like. The case's own title is in none."""
    seen, space = Counter[str](), "export " if documents.is_export else ""

    def name(heading: Heading) -> str:
        title = "" if heading in (documents.root, documents.main) else fold(heading.title)
        return blake2s(f"{space}{title}".encode(errors="replace"), digest_size=5).hexdigest()

    documents.root.key = TOP
    for parent in (documents.root, *(heading for heading, _ in documents.root.walk())):
        above = name(parent)
        for heading in parent.under:
            seen[both := f"{name(heading)}.{above}"] += 1
            heading.key = f"{both}.{seen[both]}"


def _less_its_parent(key: str) -> tuple[str, bool]:
    return key.partition(".")[0], key.endswith(ALL_UNDER)


def _decide_under(parent: Heading, documents: Documents, known: Said, *, in_a_file: bool) -> None:
    for_all = None if parent.key == TOP and documents.is_export else known.get(parent.key + ALL_UNDER)
    for heading in parent.under:
        is_main = heading is documents.main
        kind = known.get(heading.key) or (None if is_main else for_all) or _following(parent)
        heading.pointed = kind is not None
        if kind == "part" and parent.kind not in ("person", "clue", "part"):
            kind = "notes"
        heading.kind = kind or ("case" if is_main else _guess(heading, parent, in_a_file=in_a_file))
        is_a_note = heading.level == FILE and heading.kind == "place"
        _decide_under(heading, documents, known, in_a_file=in_a_file or is_a_note)


def _following(parent: Heading) -> HeadingKind | None:
    """What follows from the GM's word on the heading above."""
    if parent.pointed and parent.kind in ("people", "investigators"):
        return "person"
    return "notes" if parent.pointed and parent.kind == "notes" else None


def _guess(heading: Heading, parent: Heading, *, in_a_file: bool) -> HeadingKind:
    if parent.kind in ("person", "clue", "part"):
        return "part"
    return _by_its_contents(heading, parent, in_a_file=in_a_file) if heading.free else _by_its_level(heading, parent)


def _by_its_level(heading: Heading, parent: Heading) -> HeadingKind:
    if heading.level <= 2 and (cast := SECTIONS.meaning(heading.shown_title)):
        return "people" if cast == "people" else "investigators"
    if heading.level == 3:
        return "person" if parent.kind in ("people", "investigators") else "clue"
    return "place" if heading.level == 2 else "notes"


def _by_its_contents(heading: Heading, parent: Heading, *, in_a_file: bool) -> HeadingKind:
    """Never investigators, whom players would see at once."""
    is_a_folder = any(each.level == FILE for each in heading.under)
    if heading.under and is_a_cast(heading):
        return "people"
    if is_a_folder:
        return "people" if parent.kind == "people" else "notes"
    if parent.kind == "people" or has_figures(heading):
        return "person"
    labels = (split_label(line.bare, ("talents", "check")) for line in heading.lines)
    has_a_clue = any(line.quoted for line in heading.lines) or any(label and label.has_colon for label in labels)
    if has_a_clue and (heading.level == 3 or HEADINGS.meaning(parent.shown_title) == "clues"):
        return "clue"
    is_high = heading.level <= (3 if parent.kind == "case" else 2)
    return "place" if is_high and not in_a_file and fold(heading.shown_title) else "notes"


def is_a_cast(heading: Heading) -> bool:
    """Whether its title speaks of people, as "The suspects" and "NPCs present" do."""
    words = heading.shown_title.replace(":", " ").split()
    named = any(HEADINGS.meaning(word) == "people" for word in words) and len(words) <= 4
    return named or bool(SECTIONS.meaning(heading.shown_title))
