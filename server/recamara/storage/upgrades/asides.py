"""Moving the asides in what was stored for players to the GM's notes, and out of what the journal tells them.

It uses today's rules for what an aside is, since an old table should keep secret all that a new one does.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from msgspec import convert, to_builtins

from recamara.rules.casebook.asides import Aside, Parted, part, part_title, with_asides
from recamara.rules.casebook.prose import as_markdown, plain_text, read_prose
from recamara.rules.model.casebook import Prose
from recamara.storage.upgrades.steps import EntryChange, Json
from recamara_protocol.cases import Element
from recamara_protocol.errors import Refusal

_LONGEST_ON_A_SHEET = 10_000
_UNTITLED = "?"
_CLUE_EVENTS = ("clue_found", "clue_shared", "clue_shown")
_ADDED_PICTURES = re.compile(r"(?:\n\n!\[\]\(pic-[0-9a-f]{24}\)){1,200}\Z")


def withhold_asides(state: Json) -> EntryChange:
    return _Table(state).change


class _Table:
    """Goes back through the journal, and remembers what it needs of later objects as they were before the upgrade."""

    def __init__(self, state: Json) -> None:
        self._clues: Json = {}
        self._pages: Json = {}
        self._texts: dict[tuple[str, str], str] = {}
        """By a clue's id and a plain text that it once had, what players may read of it."""
        self._reworked: set[str] = set()
        self._filed: dict[str, dict[str, Parted]] = defaultdict(dict)
        """By character, the notes that a file gave them and that have asides."""
        self._remember_files(state)
        self._upgrade(state)

    def change(self, entry: Json) -> None:
        stories, command = entry["record"]["stories"], entry["record"]["command"]
        self._remember_files(entry["record"]["before"])
        for story in stories["gm"], stories["public"], *stories.get("private", {}).values():
            for event in story.get("events", []):
                if event["type"] in _CLUE_EVENTS:
                    self._retell(event)
                elif event["type"] == "character_saved":
                    for change in event.get("changes", []):
                        if change["field"] == "notes":
                            self._clear(event["character"], change, "before", "after")
        # Repeating it would write the sheet's notes again, and nothing takes asides out of those.
        if entry["status"] == "undone" and command["type"] == "edit_character":
            for sheet in filter(None, (command["changes"], command.get("base"))):
                self._clear(command["character"], sheet, "notes")
        elif entry["status"] == "undone" and command["type"] == "put_character":
            self._clear(command["character"]["id"], command["character"], "notes")
        self._upgrade(entry["record"]["before"])

    def _retell(self, event: Json) -> None:
        """Only a page shows where a callout ended. With none, it takes the rest of the text."""
        for field in event.keys() & {"title", "place"}:
            event[field] = _title(event[field])
        if "text" in event:
            known = self._texts.get((event["clue"], event["text"]))
            event["text"] = part(event["text"]).shown if known is None else known

    def _upgrade(self, parts: Json) -> None:
        clues, pages = parts.get("clues", {}), parts.get("clue_pages", {})
        self._clues |= clues
        self._pages |= pages
        for page in filter(None, pages.values()):
            body = page.get("body", {})
            told = plain_text(convert(body.get("elements", []), list[Element]))
            self._texts[page["id"], told] = _parted_text(told, body)[0]
        for clue_id in dict.fromkeys([*clues, *pages]):
            if clue := self._clues.get(clue_id):
                had_page = self._pages.get(clue_id)
                new_clue, new_page = self._parted_clue(clue, had_page)
                if clue_id in clues:
                    clues[clue_id] = new_clue
            else:
                new_page = had_page = None
            # A page may now stand for asides alone, so whatever brings back the clue brings back its page, or none.
            if new_page != had_page:
                self._reworked.add(clue_id)
            if clue_id in self._reworked:
                parts.setdefault("clue_pages", {})[clue_id] = new_page
        for place in filter(None, parts.get("places", {}).values()):
            title, asides = part_title(place["title"])
            if title != place["title"]:
                place |= {"title": title or _UNTITLED, "notes": _noted(place.get("notes", {}), asides)}
        for character in filter(None, parts.get("characters", {}).values()):
            self._clear(character["id"], character, "notes")
            for written in self._filed.get(character["id"], {}).values():
                character["gm_notes"] = with_asides(character.get("gm_notes", ""), written.asides)

    def _clear(self, character_id: str, holder: Json, *fields: str) -> None:
        """Of the fields that hold that character's notes."""
        for as_filed, written in self._filed.get(character_id, {}).items():
            holder |= {each: _without_asides(holder[each], written, as_filed) for each in fields if holder.get(each)}

    def _parted_clue(self, clue: Json, page: Json | None) -> tuple[Json, Json | None]:
        title, place = part_title(clue.get("title", "")), part_title(clue.get("place", ""))
        body = page.get("body", {}) if page else None
        text, body, asides = _parted_text(clue["text"], body)
        asides = title.asides + ([] if clue.get("place_id") else place.asides) + asides
        said = {"text": text, "title": title.shown, "place": place.shown or (_UNTITLED if clue.get("place_id") else "")}
        clue = clue | {field: value for field, value in said.items() if field in clue}
        if page or asides:
            page = page or {"id": clue["id"]}
            notes = _noted(page.get("notes", {}), asides)
            written = {"body": _prose(as_markdown(text))[1] if body is None else body, "notes": notes}
            page = page | {field: prose for field, prose in written.items() if prose or field in page}
        return clue, page

    def _remember_files(self, parts: Json) -> None:
        for case in filter(None, parts.get("cases", {}).values()):
            for character_id, filed in case.get("filed", {}).items():
                self._upgrade_record(character_id, filed["sheet"])

    def _upgrade_record(self, character_id: str, sheet: Json) -> None:
        written = sheet.get("notes", "")
        shown, asides = part(written)
        if shown != written:
            self._filed[character_id][written] = Parted(shown, asides)
            gm_notes = with_asides(sheet.get("gm_notes", ""), asides)
            sheet |= {"notes": shown, "gm_notes": gm_notes[:_LONGEST_ON_A_SHEET]}


def _parted_text(text: str, body: Json | None) -> tuple[str, Json | None, list[Aside]]:
    """A body that was only made from a plain text has every mark escaped, so it is judged by that text."""
    markdown = body.get("markdown", "") if body else ""
    unillustrated = _ADDED_PICTURES.sub("", markdown)
    if body is None or unillustrated == as_markdown(text):
        shown, asides = part(text)
        if body is not None and shown != text:
            body = _prose(as_markdown(shown) + markdown[len(unillustrated) :])[1]
        return shown, body, asides
    shown, asides = part(markdown)
    return (text, body, []) if shown == markdown else (*_prose(shown), asides)


def _without_asides(notes: str, written: Parted, as_filed: str) -> str:
    """Takes out only those that the file wrote. The player may have written around them since, or changed the rest."""
    if as_filed in notes:
        return notes.replace(as_filed, written.shown).strip()
    left = notes
    for aside in written.asides:
        whole = rf"{re.escape(aside.text)}(?!(?<=\w)\w)"
        left = aside.shown.join(re.split(whole if aside.shown else rf"^[ >]*{whole}$\n?| ?{whole}", left, flags=re.M))
    theirs = {line.strip() for aside in written.asides for line in aside.text.split("\n")} - {""}
    theirs -= {line.strip() for line in written.shown.split("\n")}
    return "\n".join(line for line in left.split("\n") if line.strip() not in theirs)


@lru_cache(maxsize=1024)
def _title(title: str) -> str:
    return part_title(title).shown


def _noted(notes: Json, asides: list[Aside]) -> Json:
    markdown = with_asides(notes.get("markdown", ""), asides)
    return notes if markdown == notes.get("markdown", "") else _prose(markdown)[1]


def _prose(markdown: str) -> tuple[str, Json]:
    """Its plain text, and what is stored. Nothing can be refused here, so too much formatting stays as it was typed."""
    pictures = list(dict.fromkeys(re.findall(r"pic-[0-9a-f]{24}", markdown)))
    prose = Prose(markdown, [Element("paragraph", children=[Element("text", markdown)])], pictures)
    with suppress(Refusal):
        prose = read_prose(markdown, "markdown")
    return plain_text(prose.elements), to_builtins(prose)
