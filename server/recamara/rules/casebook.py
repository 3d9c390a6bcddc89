"""Clues, and the searches that find them (H7). The GM judges every search; the rules only lay out the leads."""

from collections.abc import Iterable

from msgspec.structs import replace

from recamara.rules import checks
from recamara.rules.character import Character
from recamara.rules.draft import Draft
from recamara.rules.names import find_talent, tidy, words
from recamara.rules.prompts import Asked, RollPrompt, SearchPrompt
from recamara.rules.state import Clue
from recamara_protocol.commands import Answer, CoverTracks, DeleteClue, GiveClue, PutClue, Search, ShareClue
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import (
    ClueDeleted,
    ClueFound,
    ClueSaved,
    ClueShared,
    FoundNothing,
    Searched,
    TracksCovered,
)
from recamara_protocol.views import Lead

MAX_CLUES = 500


def leads(searcher: Character, search: str, clues: Iterable[Clue]) -> list[Lead]:
    """The clues that are news to the searcher: first those in the place named, then those that a talent finds."""
    said = set(words(search))
    found = [
        Lead(clue.id, here=_names_place(said, clue.place), talent=_talent_for(searcher, clue))
        for clue in clues
        if searcher.id not in clue.found_by and not clue.shared
    ]
    return sorted(found, key=lambda lead: (not lead.here, lead.talent is None, lead.clue))


def _names_place(said: set[str], place: str) -> bool:
    """A hint and no more. Short words are mostly articles, and count only in a name that has no others."""
    named = words(place)
    telling = [word for word in named if len(word) > 3]
    return not said.isdisjoint(telling or named[-1:])


def _talent_for(searcher: Character, clue: Clue) -> str | None:
    return next(filter(None, (find_talent(talent, searcher.talents) for talent in clue.talents)), None)


def put_clue(draft: Draft, command: PutClue) -> None:
    sheet = command.clue
    kept = draft.before.clues.get(sheet.id) or _new_clue(draft, sheet.id, sheet.text)
    talents = [tidy(talent) for talent in sheet.talents if tidy(talent)]
    skill = tidy(sheet.skill or "") or None
    clue = replace(kept, text=_written(sheet.text), place=tidy(sheet.place), talents=talents, skill=skill)
    draft.save_clue(clue)
    draft.tell(ClueSaved(clue.id, clue.place))


def delete_clue(draft: Draft, command: DeleteClue) -> None:
    clue = _clue(draft, command.clue)
    draft.delete_clue(clue.id)
    draft.tell(ClueDeleted(clue.id, clue.place))


def give_clue(draft: Draft, command: GiveClue) -> None:
    _find(draft, draft.character(command.character), _clue(draft, command.clue))


def search(draft: Draft, command: Search) -> None:
    searcher, text = draft.character(command.character), _written(command.text)
    draft.require_conscious(searcher)
    draft.require_room_for_prompt(searcher)
    draft.tell(Searched(searcher.id, text))
    draft.open(SearchPrompt(draft.new_prompt_id(searcher.id), searcher.id, text))


def answer_search(draft: Draft, answer: Answer, prompt: SearchPrompt) -> None:
    searcher = draft.character(prompt.character)
    if answer.choice == "nothing":
        draft.tell(FoundNothing(searcher.id))
        return
    clue = None if answer.clue is None else _clue(draft, answer.clue)
    if answer.choice == "give":
        clue = clue or _new_clue(draft, draft.dice.random_id("clue"), answer.text)
        _find(draft, searcher, clue, _talent_for(searcher, clue))
        return
    trait = answer.trait or (clue and clue.skill)
    if not trait:
        raise invalid("trait", "blank", "name the skill to check")
    asked = Asked(trait, answer.modifier, answer.untrained)
    checks.ask(draft, [searcher.id], asked, prompt.text, searching=True, clue=answer.clue)


def answer_roll(draft: Draft, answer: Answer, prompt: RollPrompt) -> None:
    """A failed search looks the same whether or not there was a clue. With none prepared, a success asks the GM."""
    attempt = checks.as_asked(draft, prompt.character, prompt.asked, answer)
    verdict = draft.roll(attempt, answer.roll, "search" if prompt.searching else "check", prompt.asked.visibility)
    if not prompt.searching:
        return
    if not verdict.success:
        draft.tell(FoundNothing(prompt.character))
    elif clue := draft.before.clues.get(prompt.clue or ""):
        _find(draft, draft.character(prompt.character), clue)
    else:
        draft.open(SearchPrompt(draft.new_prompt_id(prompt.character), prompt.character, prompt.text))


def share_clue(draft: Draft, command: ShareClue) -> None:
    finder, clue = draft.character(command.character), _clue(draft, command.clue)
    if finder.id not in clue.found_by:
        raise _unknown_clue(command.clue)
    draft.save_clue(replace(clue, shared=True))
    draft.tell(ClueShared(clue.id, clue.place, clue.text, finder.id))


def cover_tracks(draft: Draft, command: CoverTracks) -> None:
    character = draft.character(command.character)
    talent = find_talent(command.talent, character.talents)
    if talent is None:
        draft.refuse("unknown_trait", f"{character.name} has no talent {command.talent!r}")
    draft.require_conscious(character)
    draft.tell(TracksCovered(character.id, talent or tidy(command.talent), command.text))


def _find(draft: Draft, finder: Character, clue: Clue, talent: str | None = None) -> None:
    if finder.id not in clue.found_by:
        draft.save_clue(replace(clue, found_by=[*clue.found_by, finder.id]))
    draft.tell(ClueFound(finder.id, clue.id, clue.place, clue.text, talent))


def _new_clue(draft: Draft, clue_id: str, text: str) -> Clue:
    if len(draft.before.clues) >= MAX_CLUES:
        raise Refusal("too_many", f"a casebook holds {MAX_CLUES} clues")
    return Clue(clue_id, _written(text))


def _written(text: str) -> str:
    if not tidy(text):
        raise invalid("text", "blank", "it is empty")
    return text.strip()


def _clue(draft: Draft, clue_id: str) -> Clue:
    if clue_id not in draft.before.clues:
        raise _unknown_clue(clue_id)
    return draft.before.clues[clue_id]


def _unknown_clue(clue_id: str) -> Refusal:
    """One refusal for a clue that is not there and for one not found yet."""
    return Refusal("unknown_clue", f"there is no clue {clue_id!r}", value=clue_id)
