"""What a name stands for: `[[a name]]` in the GM's notes, and the people whom a case file puts somewhere."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar
from urllib.parse import unquote

from recamara.rules.model.state import State
from recamara.rules.text.names import fold, tidy, words
from recamara_protocol.queries import FollowLink, FollowLinkResult, Linked

T = TypeVar("T")

MOST_MATCHES = 10

LINK = re.compile(
    r"\[\[(?!\s*(?:/|[0-9]*[dD][0-9]))(?P<name>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<shown>[^\[\]\n]{0,300}))?\]\]"
)
"""As Obsidian writes it. What begins like one of Foundry's inline rolls is none."""
MARKDOWN_LINK = re.compile(
    r"""\[(?P<shown>[^\[\]\n]{0,300}+)\]
    \((?P<angled><)?(?=https?://|\#|(?(angled)[^:<>\n]|[^:\s()]){1,300}?\.md[\#>)])
    (?P<name>(?(angled)[^<>\n]{1,900}+|(?:[^\s()]|\([^\s()]{0,50}+\)){1,900}+))(?(angled)>)\)""",
    re.IGNORECASE | re.VERBOSE,
)
"""To a web page, a heading or another note. With any other address, or with a title, it is none."""
HTML_LINK = re.compile(r'<a href="(?P<name>https?://[^\s"<>]{1,900}+)">(?P<shown>[^<\n]{0,300}+)</a>', re.IGNORECASE)


class Directory(Generic[T]):
    """Things by name. A person also answers to part of theirs, as Sergeant Doyle does to "Doyle"."""

    def __init__(self) -> None:
        self._whole: dict[str, dict[T, None]] = defaultdict(dict)
        self._by_word: dict[str, dict[T, None]] = defaultdict(dict)

    def add(self, thing: T, *names: str | None, is_person: bool = False) -> None:
        for name in filter(None, names):
            self._whole[fold(name)][thing] = None
            for word in words(name) if is_person else ():
                self._by_word[word][thing] = None

    def find(self, name: str) -> list[T]:
        if whole := self._whole.get(fold(name)):
            return list(whole)
        having = sorted((self._by_word.get(word, {}) for word in words(name)), key=len)
        return [thing for thing in having[0] if all(thing in others for others in having)] if having else []


class Links:
    """Every person, place and clue at a table, put away or not, by each name that they have or a file gave them."""

    def __init__(self, state: State) -> None:
        self._directory = Directory[Linked]()
        cases = state.cases.values()
        self._in_case = {case.id: {*case.people, *case.investigators, *case.places, *case.clues} for case in cases}
        headings = {each: filed.heading for case in cases for each, filed in case.filed.items()}
        for person in state.characters.values():
            names = person.name, person.alias, person.former_alias, headings.get(person.id)
            self._directory.add(Linked("person", person.id), *names, is_person=True)
        for place in state.places.values():
            self._directory.add(Linked("place", place.id), place.title, place.given.title if place.given else None)
        for clue in state.clues.values():
            given = page.given if (page := state.clue_pages.get(clue.id)) else None
            self._directory.add(Linked("clue", clue.id), clue.title, given.wording.title if given else None)

    def follow(self, name: str, case: str | None) -> list[Linked]:
        """What the `case` itself has by that name or, failing that, whatever else has it."""
        found = next(filter(None, map(self._directory.find, _readings(name))), list[Linked]())
        own = self._in_case.get(case or "", ())
        return [each for each in found if each.id in own] or found

    def cited_in(self, notes: Iterable[str], case: str | None) -> set[str]:
        names = {link["name"] for text in notes for kind in (LINK, MARKDOWN_LINK) for link in kind.finditer(text)}
        return {each.id for name in names for each in self.follow(name, case)}


def _readings(name: str) -> Iterator[str]:
    """Obsidian's links may be to `Folder/Note#Heading`, and Markdown's to `Folder/My%20note.md#heading`."""
    note, _, heading = unquote(name).partition("#")
    return filter(tidy, (name, heading, note.rpartition("/")[2].removesuffix(".md")))


def follow_link(state: State, query: FollowLink) -> FollowLinkResult:
    return FollowLinkResult(Links(state).follow(query.name, query.case)[:MOST_MATCHES])
