"""The way into the rules: which function plays each command, answers each prompt and gives each roll's odds."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from recamara.rules import deleting, settings
from recamara.rules.ammunition import gm
from recamara.rules.casebook import board, cases, clues, meeting, notes, places, searches
from recamara.rules.checks import contests, opposed, party, simple
from recamara.rules.combat import actions, encounter, harm, hit_points, melee, shots, situations, weapons
from recamara.rules.combat.withdrawal import withdraw_from_the_fallen
from recamara.rules.dice import Dice
from recamara.rules.engine.game import Game, Handlers
from recamara.rules.engine.resolution import Resolution
from recamara.rules.evenings import clock, narration, rest
from recamara.rules.model import capacity
from recamara.rules.model import prompts as p
from recamara.rules.model.state import NO_PATCH, Patch, State
from recamara.rules.sheets import approval, armoury, cast
from recamara.rules.text.names import fold
from recamara_protocol import commands as c
from recamara_protocol.errors import invalid
from recamara_protocol.events import AnyEvent, PromptDismissed
from recamara_protocol.queries import OddsResult, PreviewRest, PreviewRestResult


class Outcome(Struct, frozen=True):
    patch: Patch
    events: list[AnyEvent]


def resolve(
    game: Game,
    state: State,
    command: c.Command,
    dice: Dice,
    *,
    by_gm: bool,
    modifiers: Mapping[str, int],
    more: Handlers,
) -> Outcome:
    """What a command does to a state, with nothing hidden yet. Raises a Refusal if the rules do not allow it.

    `more` has the commands that are written above the rules, such as importing a file.
    """
    resolution = Resolution(state, game, dice, by_gm=by_gm, force=command.force, modifiers=modifiers)
    kind = type(command)
    handler = game.handlers.commands.get(kind) or _SHARED.commands.get(kind) or more.commands.get(kind)
    if handler is None:
        raise resolution.not_in_this_game("type")
    _check_faces(resolution, command)
    handler(resolution, command)
    _settle(resolution)
    meeting.follow_sight(resolution)
    patch = resolution.patch()
    capacity.require_room(state, patch)
    return Outcome(patch, resolution.events)


def with_meetings(game: Game, state: State, patch: Patch, named: list[str]) -> Patch:
    """`state` is as `patch` left it, and `named` are those in what the whole table was told of that."""
    strangers = meeting.strangers(state, named)
    if not strangers:
        return patch
    resolution = Resolution(state, game, Dice(_no_dice), by_gm=True, force=False, modifiers={})
    meeting.take_part(resolution, strangers)
    more = resolution.patch()
    if more == NO_PATCH:
        return patch
    return replace(patch, characters=patch.characters | more.characters, people=patch.people | more.people)


def odds(game: Game, state: State, command: c.RollCommand, *, by_gm: bool) -> OddsResult:
    """Odds take the command's own path up to the dice, noting a refusal that could be forced instead of raising it."""
    resolution = Resolution(state, game, Dice(_no_dice), by_gm=by_gm, force=True, modifiers={})
    own = resolution.game.handlers
    _check_faces(resolution, command)
    if isinstance(command, c.Answer):
        prompt, answer = _question(resolution, command)
        of_answer = own.answer_odds.get(type(prompt)) or _SHARED.answer_odds.get(type(prompt))
        if of_answer is None:
            raise invalid("choice", "bad_choice", "it rolls no dice", command.choice)
        result = of_answer(resolution, answer, prompt)
    elif of_command := own.command_odds.get(type(command)) or _SHARED.command_odds.get(type(command)):
        result = of_command(resolution, command)
    else:
        raise resolution.not_in_this_game("type")
    return replace(result, refusal=next(iter(resolution.passed_over), None))


def preview_rest(game: Game, state: State, query: PreviewRest) -> PreviewRestResult:
    resolution = Resolution(state, game, Dice(_no_dice), by_gm=True, force=False, modifiers={})
    return rest.preview(resolution, query)


def supplied_faces(command: c.Command) -> list[list[int]]:
    rolls = [getattr(command, "roll", None)]
    if type(command) is c.OpposedCheck or type(command) is c.RollContest:
        rolls.append(command.opponent_roll)
    elif type(command) is c.Shoot:
        rolls += command.rolls
    elif type(command) is c.GroupCheck:
        rolls += [helper.roll for helper in command.helpers]
    elif type(command) is c.Harm:
        rolls += command.rolls.values()
    return list(filter(None, rolls))


def _settle(resolution: Resolution) -> None:
    _settle_prompts(resolution)
    if resolution.before.prompts and clock.run_on(resolution):
        _settle_prompts(resolution)
    situations.halt_the_fallen(resolution)


def _settle_prompts(resolution: Resolution) -> None:
    """A withdrawal may let the game carry on, and its carrying on may fell someone else."""
    withdraw_from_the_fallen(resolution)
    resolution.game.settle(resolution)
    while withdraw_from_the_fallen(resolution):
        resolution.game.settle(resolution)


def _check_faces(resolution: Resolution, command: c.Command) -> None:
    book = resolution.game.book
    for faces in supplied_faces(command):
        if len(faces) != book.dice or max(faces) > book.sides:
            raise invalid("roll", "bad_faces", f"{book.title} rolls {book.dice}d{book.sides}", str(faces))


def _no_dice(sides: int) -> int:
    raise AssertionError("asking for odds throws no dice")


def _question(resolution: Resolution, answer: c.Answer) -> tuple[p.AnyPrompt, c.Answer]:
    prompt = _prompt(resolution, answer.prompt)
    choice = fold(answer.choice)
    if choice not in prompt.options:
        raise invalid("choice", "bad_choice", f"it is one of {', '.join(prompt.options)}", answer.choice)
    return prompt, replace(answer, choice=choice)


def _prompt(resolution: Resolution, prompt_id: str) -> p.AnyPrompt:
    if prompt_id not in resolution.before.prompts:
        raise p.unknown_prompt()
    return resolution.before.prompts[prompt_id]


def _answer(resolution: Resolution, command: c.Answer) -> None:
    prompt, answer = _question(resolution, command)
    resolution.close(prompt)
    handler = resolution.game.handlers.answers.get(type(prompt)) or _SHARED.answers[type(prompt)]
    handler(resolution, answer, prompt)


def _answer_roll(resolution: Resolution, answer: c.Answer, prompt: p.RollPrompt) -> None:
    if prompt.searching:
        searches.answer_check(resolution, answer, prompt)
    else:
        searches.answer_asked(resolution, answer, prompt)


def _cancel(resolution: Resolution, command: c.CancelPrompt) -> None:
    prompt = _prompt(resolution, command.prompt)
    if prompt.when_cancelled:
        _answer(resolution, c.Answer(prompt.id, prompt.when_cancelled))
    else:
        resolution.close(prompt)
        resolution.tell(PromptDismissed(prompt.character, prompt.kind))


_SHARED = Handlers(
    commands={
        c.PutCharacter: cast.put_character,
        c.EditCharacter: cast.edit_character,
        c.AddSamples: cast.add_samples,
        c.CopyCharacter: cast.copy_character,
        c.DeleteCharacter: deleting.delete_character,
        c.StockWeapons: armoury.stock_weapons,
        c.StockSamples: armoury.stock_samples,
        c.UnstockWeapons: armoury.unstock_weapons,
        c.StartCreation: approval.start_typed,
        c.SubmitCreation: approval.submit,
        c.ApproveCreation: approval.approve,
        c.ReturnCreation: approval.send_back,
        c.DiscardCreation: approval.discard,
        c.Configure: settings.configure,
        c.Check: simple.check,
        c.OpposedCheck: opposed.opposed_check,
        c.AskRoll: searches.ask_roll,
        c.SecretRoll: party.secret_roll,
        c.StartContest: contests.start,
        c.RollContest: contests.roll,
        c.EndContest: contests.end,
        c.Answer: _answer,
        c.CancelPrompt: _cancel,
        c.Shoot: shots.shoot,
        c.Reload: shots.reload,
        c.Strike: melee.strike,
        c.Release: melee.release,
        c.Act: actions.act,
        c.SetSituation: situations.set_situation,
        c.Resupply: gm.resupply,
        c.AnnounceLastMagazine: gm.announce_last_magazine,
        c.SetCounter: gm.set_counter,
        c.DropWeapon: weapons.drop,
        c.PickUpWeapon: weapons.pick_up,
        c.MoveWeapon: weapons.move,
        c.Harm: harm.harm,
        c.AdjustHp: harm.adjust_hp,
        c.SetWounds: hit_points.set_wounds,
        c.AdvanceClock: clock.advance,
        c.SetDate: clock.set_date,
        c.Rest: rest.rest,
        c.Narrate: narration.narrate,
        c.EndEvening: rest.end_evening,
        c.StartEncounter: encounter.start,
        c.JoinEncounter: encounter.join,
        c.LeaveEncounter: encounter.leave,
        c.ReorderEncounter: encounter.reorder,
        c.NextTurn: encounter.next_turn,
        c.ChangeRound: encounter.change_round,
        c.PreviousTurn: encounter.previous_turn,
        c.EndEncounter: encounter.end,
        c.PutClue: clues.put_clue,
        c.DeleteClue: clues.delete_clue,
        c.WriteClue: clues.write_clue,
        c.WritePlace: places.write_place,
        c.SetScene: places.set_scene,
        c.DeletePlace: places.delete_place,
        c.WriteCase: cases.write_case,
        c.DeleteCase: deleting.delete_case,
        c.CloseCase: cases.close_case,
        c.ReopenCase: cases.reopen_case,
        c.PutAway: cases.put_away,
        c.GiveClue: searches.give_clue,
        c.RevealClue: searches.reveal_clue,
        c.ShowClue: searches.show_clue,
        c.Search: searches.search,
        c.ShareClue: searches.share_clue,
        c.CoverTracks: searches.cover_tracks,
        c.WriteNote: notes.write_note,
        c.Meet: meeting.meet,
        c.ForgetPerson: meeting.forget_person,
        c.Pin: board.pin,
        c.EditPin: board.edit_pin,
        c.Unpin: board.unpin,
        c.Tie: board.tie,
        c.Untie: board.untie,
        c.StartBoard: board.start_board,
        c.DeleteBoard: board.delete_board,
    },
    answers={
        p.DefencePrompt: melee.answer_defence,
        p.OpposePrompt: opposed.answer_oppose,
        p.RollPrompt: _answer_roll,
        p.SearchPrompt: searches.answer_search,
    },
    command_odds={
        c.Check: simple.check_odds,
        c.OpposedCheck: opposed.opposed_check_odds,
        c.Shoot: shots.shot_odds,
        c.Strike: melee.strike_odds,
    },
    answer_odds={
        p.DefencePrompt: melee.defence_odds,
        p.OpposePrompt: opposed.oppose_odds,
        p.RollPrompt: simple.asked_odds,
    },
)
