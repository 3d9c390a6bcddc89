"""Clues, and the searches that find them (H7). The GM judges every search; the rules only lay out the leads."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import replace

from recamara.rules.casebook.clues import make_up_clue
from recamara.rules.casebook.lookup import find_clue, unknown_clue
from recamara.rules.checks import party
from recamara.rules.checks.simple import answer_roll, asked_attempt, open_prompts
from recamara.rules.engine.book import Book
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.capacity import ROOM
from recamara.rules.model.casebook import Clue
from recamara.rules.model.character import Character, unknown_character
from recamara.rules.model.prompts import Asked, RollPrompt, SearchPrompt
from recamara.rules.model.state import State
from recamara.rules.text.names import Glossary, tidy, words
from recamara_protocol.commands import Answer, AskRoll, CoverTracks, GiveClue, RevealClue, Search, ShareClue, ShowClue
from recamara_protocol.errors import invalid
from recamara_protocol.events import ClueFound, ClueShared, ClueShown, FoundNothing, Searched, TracksCovered
from recamara_protocol.queries import TalentGrid, TalentGridResult, TalentRow
from recamara_protocol.views import Lead

MAX_CLUES = ROOM["clues"].in_play
OPENING = 200
"""How many characters of a clue's text a search is compared with."""


def leads(book: Book, state: State, searcher: Character, search: str) -> list[Lead]:
    """The clues that are news to the searcher: those at the scene, those in a place that is named, and the rest.

    In each, those that the search names come first, then those here whose opening has most of its words, then those
    that a talent finds, and then the case's order.
    """
    said, talents = set(words(search)), _by_key(book.talent_names, tuple(searcher.talents))
    scene = state.places.get(state.scene or "")
    present = set(scene.people if scene else ())
    order = {each: number for case in state.cases.values() for number, each in enumerate(case.clues)}
    mentioned = {each.id for each in state.characters.values() if _names(said, each.name, each.alias or "")}

    def ranked(clue: Clue) -> tuple[tuple[bool | int | str, ...], Lead]:
        in_place = here = _names(said, clue.place)
        if scene:
            here = clue.place_id == scene.id if clue.place_id else not present.isdisjoint(clue.known_by)
        by_title = not said.isdisjoint(_telling_words(clue.title) - _telling_words(clue.place))
        named = by_title or not mentioned.isdisjoint(clue.known_by)
        talent = _talent_for(book, talents, clue)
        echoes = len(said & _long_words(clue.text[:OPENING])) if here else 0
        rank = not here, not (here or in_place), not named, -echoes, talent is None
        return (*rank, order.get(clue.id, MAX_CLUES), clue.id), Lead(clue.id, here, talent, named)

    news = (clue for clue in state.clues.values() if not (searcher.id in clue.found_by or clue.shared or clue.put_away))
    return [lead for _, lead in sorted(map(ranked, news), key=itemgetter(0))]


def _names(said: set[str], *names: str) -> bool:
    return any(not said.isdisjoint(_telling_words(name)) for name in names)


@lru_cache(maxsize=4 * MAX_CLUES)
def _telling_words(name: str) -> frozenset[str]:
    """A hint and no more. Short words are mostly articles, and count only in a name that has no others."""
    named = words(name)
    return frozenset([word for word in named if len(word) > 3] or named[-1:])


@lru_cache(maxsize=2 * MAX_CLUES)
def _long_words(text: str) -> frozenset[str]:
    return frozenset(word for word in words(text) if len(word) > 4)


@lru_cache(maxsize=2 * MAX_CLUES)
def _by_key(names: Glossary, talents: tuple[str, ...]) -> dict[str, str]:
    return {names.key(talent): talent for talent in talents}


def _talent_for(book: Book, talents: Mapping[str, str], clue: Clue) -> str | None:
    """The first of the clue's talents that the searcher has, as their sheet spells it. `talents` is by key."""
    wanted = _by_key(book.talent_names, tuple(clue.talents))
    return None if wanted.keys().isdisjoint(talents.keys()) else next(talents[key] for key in wanted if key in talents)


def give_clue(resolution: Resolution, command: GiveClue) -> None:
    for finder in dict.fromkeys([command.character, *command.also]):
        _find(resolution, resolution.character(finder), find_clue(resolution, command.clue), command.with_talent)


def reveal_clue(resolution: Resolution, command: RevealClue) -> None:
    _share(resolution, find_clue(resolution, command.clue))


def show_clue(resolution: Resolution, command: ShowClue) -> None:
    clue = find_clue(resolution, command.clue)
    if command.characters is None:
        _share(resolution, clue)
        resolution.tell(ClueShown(clue.id, clue.title))
    for reader in map(resolution.character, dict.fromkeys(command.characters or ())):
        if not (clue.shared or reader.id in clue.found_by):
            _find(resolution, reader, find_clue(resolution, clue.id))
        resolution.tell(ClueShown(clue.id, clue.title, reader.id))


def search(resolution: Resolution, command: Search) -> None:
    searcher, text = resolution.character(command.character), _written(command.text)
    resolution.require_conscious(searcher)
    resolution.require_room_for_prompt(searcher)
    resolution.tell(Searched(searcher.id, text))
    resolution.open(SearchPrompt(resolution.new_prompt_id(searcher.id), searcher.id, text))


def answer_search(resolution: Resolution, answer: Answer, prompt: SearchPrompt) -> None:
    searcher = resolution.character(prompt.character)
    if answer.choice == "nothing":
        resolution.tell(FoundNothing(searcher.id))
        return
    if answer.choice == "give":
        clues = [find_clue(resolution, each) for each in dict.fromkeys([answer.clue, *answer.clues]) if each]
        for found in clues or [make_up_clue(resolution, answer.title, answer.text)]:
            _find(resolution, searcher, found, with_talent=True)
        return
    if answer.clues:
        raise invalid("clues", "conflict", "a check is for one clue")
    clue = None if answer.clue is None else find_clue(resolution, answer.clue)
    trait = answer.trait or (clue and clue.skill)
    if not trait:
        raise invalid("trait", "blank", "name the skill to check")
    asked = Asked(trait, answer.modifier, answer.untrained)
    attempt = asked_attempt(resolution, searcher.id, asked)
    open_prompts(resolution, [(attempt, asked)], prompt.text, searching=True, clue=answer.clue)


def answer_check(resolution: Resolution, answer: Answer, prompt: RollPrompt) -> None:
    """A failed search looks the same whether or not there was a clue. With none prepared, a success asks the GM."""
    verdict = answer_roll(resolution, answer, prompt, "search")
    if not verdict.success:
        resolution.tell(FoundNothing(prompt.character))
    elif clue := resolution.before.clues.get(prompt.clue or ""):
        _find(resolution, resolution.character(prompt.character), clue)
    else:
        resolution.open(SearchPrompt(resolution.new_prompt_id(prompt.character), prompt.character, prompt.text))


def ask_roll(resolution: Resolution, command: AskRoll) -> None:
    party.ask_roll(resolution, command, find_clue(resolution, command.clue) if command.clue else None)


def answer_asked(resolution: Resolution, answer: Answer, prompt: RollPrompt) -> None:
    """A roll that the GM asked for. Until it finds its clue, it is told like one that has none."""
    verdict = answer_roll(resolution, answer, prompt)
    clue = resolution.get(Clue, prompt.clue or "")
    if verdict.success and clue and not (clue.shared or prompt.character in clue.found_by):
        _find(resolution, resolution.character(prompt.character), clue)


def share_clue(resolution: Resolution, command: ShareClue) -> None:
    finder, clue = resolution.character(command.character), find_clue(resolution, command.clue)
    if finder.id not in clue.found_by:
        raise unknown_clue(command.clue)
    _share(resolution, clue, finder.id)


def cover_tracks(resolution: Resolution, command: CoverTracks) -> None:
    character = resolution.character(command.character)
    talent = resolution.game.book.talent_names.find(command.talent, character.talents)
    if talent is None:
        resolution.refuse(
            "unknown_trait", f"{character.name} has no talent {command.talent!r}", character.id, command.talent
        )
    resolution.require_conscious(character)
    resolution.tell(TracksCovered(character.id, talent or tidy(command.talent), command.text))


def _share(resolution: Resolution, clue: Clue, finder: str | None = None) -> None:
    if not clue.shared:
        resolution.put(replace(clue, shared=True))
        resolution.tell(ClueShared(clue.id, clue.place, clue.text, finder, clue.title))


def _find(resolution: Resolution, finder: Character, clue: Clue, with_talent: bool = False) -> None:
    book = resolution.game.book
    talent = _talent_for(book, _by_key(book.talent_names, tuple(finder.talents)), clue) if with_talent else None
    if finder.id not in clue.found_by:
        resolution.put(replace(clue, found_by=[*clue.found_by, finder.id]))
    resolution.tell(ClueFound(finder.id, clue.id, clue.place, clue.text, talent, clue.title))


def _written(text: str) -> str:
    if not tidy(text):
        raise invalid("text", "blank", "it is empty")
    return text.strip()


def talent_grid(book: Book, state: State, query: TalentGrid) -> TalentGridResult:
    """A talent is one row however each sheet and clue spells it."""
    rows: dict[str, TalentRow] = {}

    def rows_of(talents: list[str]) -> list[TalentRow]:
        spelt = {book.talent_names.key(talent): talent for talent in talents}
        rows.update({key: TalentRow(talent, [], []) for key, talent in spelt.items() if key not in rows})
        return [rows[key] for key in spelt]

    for character_id in dict.fromkeys(query.characters):
        if character_id not in state.characters:
            raise unknown_character(character_id)
        for row in rows_of(state.characters[character_id].talents):
            row.characters.append(character_id)
    for clue in state.clues.values():
        for row in rows_of(clue.talents):
            row.clues.append(clue.id)
    return TalentGridResult(list(rows.values()))
