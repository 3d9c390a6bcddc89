"""The way into the rules: which function plays each command, answers each prompt and gives each roll's odds."""

from msgspec import Struct
from msgspec.structs import replace

from recamara.rules import actions, casebook, cast, checks, encounter, hardboiled, harm, melee, shots, sombra, weapons
from recamara.rules import prompts as p
from recamara.rules.ammunition import gm
from recamara.rules.dice import Dice
from recamara.rules.draft import Draft
from recamara.rules.game import Game, Handlers
from recamara.rules.names import fold
from recamara.rules.state import Patch, State
from recamara_protocol import commands as c
from recamara_protocol.base import GameName
from recamara_protocol.errors import invalid
from recamara_protocol.events import AnyEvent, PromptDismissed
from recamara_protocol.queries import OddsResult

GAMES: dict[GameName, Game] = {"hardboiled": hardboiled, "sombra": sombra}


class Outcome(Struct, frozen=True):
    patch: Patch
    events: list[AnyEvent]


def resolve(state: State, command: c.Command, dice: Dice, *, by_gm: bool) -> Outcome:
    """What a command does to a state, with nothing hidden yet. Raises a Refusal if the rules do not allow it."""
    draft = Draft(state, GAMES[state.game], dice, by_gm=by_gm, force=command.force)
    handler = draft.game.HANDLERS.commands.get(type(command)) or _SHARED.commands.get(type(command))
    if handler is None:
        raise draft.not_in_this_game("type")
    _check_faces(draft, command)
    handler(draft, command)
    draft.game.settle(draft)
    return Outcome(draft.patch(), draft.events)


def odds(state: State, command: c.RollCommand, *, by_gm: bool) -> OddsResult:
    """Odds take the command's own path up to the dice, noting a refusal that could be forced instead of raising it."""
    draft = Draft(state, GAMES[state.game], Dice(_no_dice), by_gm=by_gm, force=True)
    own = draft.game.HANDLERS
    _check_faces(draft, command)
    if isinstance(command, c.Answer):
        prompt, answer = _question(draft, command)
        of_answer = own.answer_odds.get(type(prompt)) or _SHARED.answer_odds.get(type(prompt))
        if of_answer is None:
            raise invalid("choice", "bad_choice", "it rolls no dice", command.choice)
        result = of_answer(draft, answer, prompt)
    elif of_command := own.command_odds.get(type(command)) or _SHARED.command_odds.get(type(command)):
        result = of_command(draft, command)
    else:
        raise draft.not_in_this_game("type")
    return replace(result, refusal=next(iter(draft.passed_over), None))


def supplied_faces(command: c.Command) -> list[list[int]]:
    rolls = [getattr(command, "roll", None)]
    if isinstance(command, c.OpposedCheck):
        rolls.append(command.opponent_roll)
    elif isinstance(command, c.GroupCheck):
        rolls += [helper.roll for helper in command.helpers]
    return [faces for faces in rolls if faces is not None]


def _check_faces(draft: Draft, command: c.Command) -> None:
    book = draft.game.BOOK
    for faces in supplied_faces(command):
        if len(faces) != book.dice or max(faces) > book.sides:
            raise invalid("roll", "bad_faces", f"{book.title} rolls {book.dice}d{book.sides}", str(faces))


def _no_dice(sides: int) -> int:
    raise AssertionError("asking for odds throws no dice")


def _question(draft: Draft, answer: c.Answer) -> tuple[p.AnyPrompt, c.Answer]:
    prompt = _prompt(draft, answer.prompt)
    choice = fold(answer.choice)
    if choice not in prompt.options:
        raise invalid("choice", "bad_choice", f"it is one of {', '.join(prompt.options)}", answer.choice)
    return prompt, replace(answer, choice=choice)


def _prompt(draft: Draft, prompt_id: str) -> p.AnyPrompt:
    if prompt_id not in draft.before.prompts:
        raise p.unknown_prompt()
    return draft.before.prompts[prompt_id]


def _answer(draft: Draft, command: c.Answer) -> None:
    prompt, answer = _question(draft, command)
    draft.close(prompt)
    handler = draft.game.HANDLERS.answers.get(type(prompt)) or _SHARED.answers[type(prompt)]
    handler(draft, answer, prompt)


def _cancel(draft: Draft, command: c.CancelPrompt) -> None:
    prompt = _prompt(draft, command.prompt)
    if prompt.when_cancelled:
        _answer(draft, c.Answer(prompt.id, prompt.when_cancelled))
    else:
        draft.close(prompt)
        draft.tell(PromptDismissed(prompt.character, prompt.kind))


_SHARED = Handlers(
    commands={
        c.PutCharacter: cast.put_character,
        c.EditCharacter: cast.edit_character,
        c.ImportActor: cast.import_actor,
        c.CopyCharacter: cast.copy_character,
        c.DeleteCharacter: cast.delete_character,
        c.Configure: cast.configure,
        c.Check: checks.check,
        c.OpposedCheck: checks.opposed_check,
        c.AskRoll: checks.ask_roll,
        c.Answer: _answer,
        c.CancelPrompt: _cancel,
        c.Shoot: shots.shoot,
        c.Reload: shots.reload,
        c.Strike: melee.strike,
        c.Release: melee.release,
        c.Act: actions.act,
        c.Resupply: gm.resupply,
        c.AnnounceLastMagazine: gm.announce_last_magazine,
        c.SetCounter: gm.set_counter,
        c.DropWeapon: weapons.drop,
        c.PickUpWeapon: weapons.pick_up,
        c.MoveWeapon: weapons.move,
        c.AdjustHp: harm.adjust_hp,
        c.SetWounds: harm.set_wounds,
        c.AdvanceClock: harm.advance_clock,
        c.StartEncounter: encounter.start,
        c.JoinEncounter: encounter.join,
        c.LeaveEncounter: encounter.leave,
        c.ReorderEncounter: encounter.reorder,
        c.NextTurn: encounter.next_turn,
        c.PreviousTurn: encounter.previous_turn,
        c.EndEncounter: encounter.end,
        c.PutClue: casebook.put_clue,
        c.DeleteClue: casebook.delete_clue,
        c.GiveClue: casebook.give_clue,
        c.Search: casebook.search,
        c.ShareClue: casebook.share_clue,
        c.CoverTracks: casebook.cover_tracks,
    },
    answers={
        p.DefencePrompt: melee.answer_defence,
        p.OpposePrompt: checks.answer_oppose,
        p.RollPrompt: casebook.answer_roll,
        p.StrayPrompt: shots.answer_victims,
        p.SpreadPrompt: shots.answer_victims,
        p.SearchPrompt: casebook.answer_search,
    },
    command_odds={
        c.Check: checks.check_odds,
        c.OpposedCheck: checks.opposed_check_odds,
        c.Shoot: shots.shot_odds,
        c.Strike: melee.strike_odds,
    },
    answer_odds={
        p.DefencePrompt: melee.defence_odds,
        p.OpposePrompt: checks.oppose_odds,
        p.RollPrompt: checks.asked_odds,
    },
)
