"""One command, from the right to give it to what each audience hears of it; and taking it back."""

from msgspec import Struct
from msgspec.structs import replace

from recamara.formats.commands import IMPORTING
from recamara.games import GAMES
from recamara.rules.casebook.meeting import strangers
from recamara.rules.dice import Dice, Roller
from recamara.rules.model.state import Patch, State, within_undo
from recamara.rules.resolve import resolve, with_meetings
from recamara.table.audience import Viewer, worded_for
from recamara.table.changes import CharacterChanges, EntryChanges, changes_of
from recamara.table.marks import characters_named
from recamara.table.record import Past, Record, Status, adjusted_command, adjusted_modifiers, nothing_to_undo
from recamara.table.rights import authorise
from recamara.table.shortlist import Shortlist
from recamara.table.stories import labelled, stories
from recamara_protocol.base import GameName
from recamara_protocol.commands import AnyCommand, BoardCommand, Meet, Repeat, RevealClue, ShareClue, Undo, WriteNote
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Repeated, Undone


class _Outcome(Struct, frozen=True):
    """`after` is what to store of `state`, and `marks` an earlier entry with its new status."""

    state: State
    after: Patch
    record: Record
    status: Status = "live"
    marks: tuple[int, Status] | None = None


class Played(_Outcome, frozen=True, kw_only=True):
    changes: EntryChanges | CharacterChanges


def new_state(game: GameName) -> State:
    if game not in GAMES:
        raise invalid("game", "unknown_name", f"it is one of {', '.join(GAMES)}", game)
    return State(game, GAMES[game].book.default_settings)


def play(
    state: State,
    viewer: Viewer,
    command: AnyCommand,
    roller: Roller,
    past: Past | None = None,
    shortlist: Shortlist | None = None,
) -> Played:
    """`past` is the latest live entry for an undo, and the entry named for a repeat. Raises a Refusal.

    `shortlist` is that of the last entry's changes. Without it, all that is put away is gone through.
    """
    outcome = _play(state, viewer, command, roller, past)
    if isinstance(command, ShareClue | RevealClue) and not outcome.record.stories.gm.events:
        outcome = replace(outcome, status="silent")
    changes = changes_of(shortlist or Shortlist.of(state), outcome.state, outcome.after)
    return Played(outcome.state, outcome.after, outcome.record, outcome.status, outcome.marks, changes=changes)


def _play(state: State, viewer: Viewer, command: AnyCommand, roller: Roller, past: Past | None) -> _Outcome:
    if viewer.role != "gm":
        return _play_as_player(state, viewer, command, roller)
    if isinstance(command, Undo):
        return _undo(state, command, past)
    if isinstance(command, Repeat):
        return _repeat(state, command, roller, past)
    return _act(state, command, Dice(roller), {}, by_gm=True)


def _play_as_player(state: State, viewer: Viewer, command: AnyCommand, roller: Roller) -> _Outcome:
    dice = Dice(roller)
    try:
        return _authorised(state, viewer, command, dice)
    except Refusal as first:
        again = Dice(roller, dice.tape)
        refusal = worded_for(viewer, state, first, lambda known: _authorised(known, viewer, command, again))
        refusal.forceable = False
        raise refusal from None


def _authorised(state: State, viewer: Viewer, command: AnyCommand, dice: Dice) -> _Outcome:
    authorise(state, viewer, command)
    return _act(state, command, dice, {}, by_gm=False)


def _act(state: State, command: AnyCommand, dice: Dice, modifiers: dict[str, int], *, by_gm: bool) -> _Outcome:
    game = GAMES[state.game]
    outcome = resolve(game, state, command, dice, by_gm=by_gm, modifiers=modifiers, more=IMPORTING)
    patch = outcome.patch
    after = state.patched(patch)
    told = stories(outcome.events, state, after, patch, forced=command.force)
    if strangers(after, told.public.names):
        patch = with_meetings(game, after, patch, characters_named(told.public.events))
        after = state.patched(patch)
    record = Record(command, told, state.parts(patch), dice.tape, by_gm, modifiers)
    played = _Outcome(after, patch, record)
    return _outside_undo(played) if isinstance(command, WriteNote | BoardCommand) else played


def _outside_undo(played: _Outcome) -> _Outcome:
    """Undo passes over notes and the board. A note that was also a meeting is that meeting, to undo and to repeat."""
    record = replace(played.record, before=within_undo(played.record.before))
    if not record.before.people:
        return replace(played, record=record, status="final" if record.stories.gm.events else "silent")
    return replace(played, record=replace(record, command=Meet(list(record.before.people)), by_gm=True))


def _undo(state: State, command: Undo, past: Past | None) -> _Outcome:
    """Put back what the entry replaced. No rule runs, so it works whatever has become of the rules since."""
    if past is None:
        raise nothing_to_undo()
    if command.seq not in (None, past.seq):
        raise Refusal("stale", f"the latest entry that can be undone is {past.seq}")
    patch = past.record.before
    after = state.patched(patch)
    record = Record(command, labelled(past.record.stories, Undone(past.seq), alone=True), Patch(), by_gm=True)
    return _Outcome(after, patch, record, "final", (past.seq, "undone"))


def _repeat(state: State, command: Repeat, roller: Roller, past: Past | None) -> _Outcome:
    if past is None or past.status != "undone":
        raise Refusal("stale", f"entry {command.seq} is not an undone one that is still to be repeated")
    record = past.record
    again, modifiers = adjusted_command(record, command), adjusted_modifiers(record, command)
    played = _act(state, again, Dice(roller, record.tape), modifiers, by_gm=record.by_gm)
    told = labelled(played.record.stories, Repeated(past.seq), alone=False)
    return replace(played, record=replace(played.record, stories=told), marks=(past.seq, "repeated"))
