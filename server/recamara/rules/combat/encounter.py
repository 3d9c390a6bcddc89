"""The order of a fight, and its rounds (H8, S6, G3)."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.combat import situations, withdrawal
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.state import Encounter
from recamara_protocol.commands import (
    ChangeRound,
    EndEncounter,
    JoinEncounter,
    LeaveEncounter,
    NextTurn,
    PreviousTurn,
    ReorderEncounter,
    StartEncounter,
)
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import (
    CharacterSaved,
    EncounterEnded,
    EncounterReordered,
    EncounterStarted,
    FieldChange,
    Joined,
    Left,
    RoundStarted,
    TurnStarted,
)


def start(resolution: Resolution, command: StartEncounter) -> None:
    """Initiative takes no roll, and full ties go by order of joining."""
    joining = _newcomers(resolution, command, already=[])
    if resolution.encounter:
        resolution.refuse("encounter_running", "an encounter is already under way")
        end(resolution, EndEncounter())
    _reveal_and_hide(resolution, command)
    order = sorted(joining, key=lambda joiner: _initiative(resolution, joiner), reverse=True)
    surprised = _among(order, command.surprised)
    resolution.encounter = encounter = Encounter(1, order, None, surprised, still_to_act=order)
    resolution.tell(EncounterStarted(order, surprised))
    resolution.tell(RoundStarted(1))
    _pass_turn(resolution, encounter)


def join(resolution: Resolution, command: JoinEncounter) -> None:
    """A latecomer goes before the first who is slower, and acts in this round if that is after the current turn."""
    joining = _newcomers(resolution, command, already=resolution.encounter.order if resolution.encounter else [])
    encounter = _running(resolution)
    _reveal_and_hide(resolution, command)
    order = list(encounter.order)
    speeds = {each: _initiative(resolution, each) for each in [*order, *joining]}
    for joiner in joining:
        order.insert(next((n for n, other in enumerate(order) if speeds[other] < speeds[joiner]), len(order)), joiner)
        resolution.tell(Joined(joiner))
    in_time = _without(_among(_after(order, encounter.current), joining), encounter.finished)
    resolution.encounter = replace(
        encounter,
        order=order,
        surprised=[*encounter.surprised, *_among(joining, command.surprised)],
        still_to_act=_among(order, [*encounter.still_to_act, *in_time]),
    )


def leave(resolution: Resolution, command: LeaveEncounter) -> None:
    character = resolution.character(command.character)
    encounter, gone = _running(resolution), [character.id]
    if character.id not in encounter.order:
        raise invalid("character", "not_in_encounter", f"{character.name} is not in the encounter", character.name)
    resolution.tell(Left(character.id))
    withdrawal.withdraw_blows(resolution, gone)
    situations.clear(resolution, gone)
    resolution.encounter = encounter = replace(
        encounter,
        order=_without(encounter.order, gone),
        surprised=_without(encounter.surprised, gone),
        still_to_act=_without(encounter.still_to_act, gone),
    )
    if encounter.current == character.id:
        _pass_turn(resolution, encounter)


def forget(resolution: Resolution, character_id: str) -> None:
    """Take every trace of a character out of the encounter."""
    if resolution.encounter and character_id in resolution.encounter.order:
        leave(resolution, LeaveEncounter(character_id))
    if encounter := resolution.encounter:
        resolution.encounter = replace(encounter, finished=_without(encounter.finished, [character_id]))


def reorder(resolution: Resolution, command: ReorderEncounter) -> None:
    """The turn goes to the first in the new order whose turn in this round is under way or to come (G3)."""
    order = [resolution.character(listed).id for listed in command.order]
    encounter = _running(resolution)
    if sorted(order) != sorted(encounter.order):
        raise invalid("order", "conflict", "it must name everyone in the encounter, once")
    resolution.tell(EncounterReordered(order))
    if order == encounter.order:
        return
    unfinished = _without(order, encounter.finished)
    # One whose place has gone by, as a latecomer's may have, acts in this round only if put after the turn.
    due = _among(order, [encounter.current, *encounter.still_to_act]) if encounter.current else unfinished
    # One who has fallen in mid-turn keeps it until it is ended, so that a reordering never ends a round.
    able = (each for each in due if each == encounter.current or _has_turn(resolution, encounter, each))
    current = next(able, None)
    resolution.encounter = replace(encounter, order=order, current=current, still_to_act=_after(unfinished, current))
    if current is not None and current != encounter.current:
        resolution.tell(TurnStarted(current, encounter.round))


def next_turn(resolution: Resolution, command: NextTurn) -> None:
    encounter = _as_expected(resolution, command)
    if encounter.current is not None:
        resolution.game.turn_ended(resolution, encounter.current, encounter.round)
    _pass_turn(resolution, encounter)


def previous_turn(resolution: Resolution, command: PreviousTurn) -> None:
    """Only the marker moves. What a round's end has done stays done, and is not done again."""
    encounter = _as_expected(resolution, command)
    order, present = encounter.order, set(encounter.order)
    earlier = [each for each in encounter.finished if each in present]
    current = _first_to_act(resolution, encounter, reversed(earlier))
    if current is None and encounter.round > 1:
        encounter = replace(encounter, round=encounter.round - 1, current=None, finished=order, still_to_act=[])
        current = _first_to_act(resolution, encounter, reversed(order))
    if current is None:
        raise Refusal("stale", "there is no earlier turn")
    finished = encounter.finished[: encounter.finished.index(current)]
    to_come = [
        *_after(encounter.finished, current),
        encounter.current,
        *encounter.still_to_act,
        *_after(order, current),
    ]
    still_to_act = _without(_among(order, to_come), finished)
    resolution.encounter = replace(encounter, current=current, finished=finished, still_to_act=still_to_act)
    resolution.tell(TurnStarted(current, encounter.round, rewound=True))


def change_round(resolution: Resolution, command: ChangeRound) -> None:
    """Turn by turn, so that no rule is passed over. Of the turns on the way, only the last is told."""
    _as_expected(resolution, NextTurn(command.round))
    if command.back:
        previous_turn(resolution, PreviousTurn())
        with suppress(Refusal):  # Round 1 has none before it, so there it stops at the first turn.
            while _running(resolution).round == command.round:
                previous_turn(resolution, PreviousTurn())
    else:
        while _running(resolution).round == command.round:
            next_turn(resolution, NextTurn())
    last = resolution.events[-1]
    resolution.events = [event for event in resolution.events if event is last or not isinstance(event, TurnStarted)]


def end(resolution: Resolution, command: EndEncounter) -> None:
    fighters = _running(resolution).order
    resolution.encounter = None
    resolution.tell(EncounterEnded())
    withdrawal.withdraw_blows(resolution, fighters)
    situations.clear(resolution, fighters)
    resolution.game.encounter_ended(resolution)


def require_unmoved(command: NextTurn | PreviousTurn, number: int | None, current: str | None) -> None:
    """Two people who end the same turn end it once."""
    if command.round not in (None, number) or command.current not in (UNSET, current):
        raise Refusal("stale", "the encounter has moved on")


def _as_expected(resolution: Resolution, command: NextTurn | PreviousTurn) -> Encounter:
    encounter = resolution.encounter
    require_unmoved(command, encounter.round if encounter else None, encounter.current if encounter else None)
    return _running(resolution)


def _running(resolution: Resolution) -> Encounter:
    if resolution.encounter is None:
        raise Refusal("no_encounter", "there is no encounter under way")
    return resolution.encounter


def _newcomers(resolution: Resolution, command: StartEncounter | JoinEncounter, already: list[str]) -> list[str]:
    named = dict.fromkeys(resolution.character(listed).id for listed in command.characters)
    for surprised in [resolution.character(listed) for listed in command.surprised]:
        if surprised.id not in named:
            raise invalid("surprised", "not_in_encounter", f"{surprised.name} is not joining", surprised.name)
    return _without(named, already)


def _initiative(resolution: Resolution, character_id: str) -> tuple[int, ...]:
    return resolution.game.initiative(resolution.character(character_id))


def _reveal_and_hide(resolution: Resolution, command: StartEncounter | JoinEncounter) -> None:
    if both := _among(command.reveal, command.hide):
        name = resolution.character(both[0]).name
        raise invalid("hide", "conflict", f"{name} cannot be both revealed and hidden", name)
    for hidden, named in ((False, command.reveal), (True, command.hide)):
        for character_id in named:
            if resolution.character(character_id).hidden != hidden:
                resolution.update(character_id, hidden=hidden)
                change = FieldChange("hidden", None, str(not hidden), str(hidden))
                resolution.tell(CharacterSaved(character_id, created=False, changes=[change]))


def _has_turn(resolution: Resolution, encounter: Encounter, character_id: str) -> bool:
    """The dead and the unconscious have none, nor the surprised in round 1."""
    surprised = encounter.round == 1 and character_id in encounter.surprised
    return not surprised and resolution.can_act(resolution.character(character_id))


def _first_to_act(resolution: Resolution, encounter: Encounter, candidates: Iterable[str]) -> str | None:
    return next((each for each in candidates if _has_turn(resolution, encounter, each)), None)


def _pass_turn(resolution: Resolution, encounter: Encounter) -> None:
    """To the first still to act who can or, when there is none, into the next round."""
    if encounter.current is not None:
        encounter = replace(encounter, finished=[*encounter.finished, encounter.current])
    current = _first_to_act(resolution, encounter, encounter.still_to_act)
    if current is None:
        resolution.game.round_ended(resolution, encounter.round)
        encounter = replace(encounter, round=encounter.round + 1, finished=[], still_to_act=encounter.order)
        resolution.tell(RoundStarted(encounter.round))
        current = _first_to_act(resolution, encounter, encounter.order)
    resolution.encounter = replace(encounter, current=current, still_to_act=_after(encounter.still_to_act, current))
    if current is not None:
        resolution.tell(TurnStarted(current, encounter.round))


def _after(ids: list[str], first: str | None) -> list[str]:
    return [] if first is None else ids[ids.index(first) + 1 :]


def _among(ids: Iterable[str], others: Iterable[str | None]) -> list[str]:
    wanted = set(others)
    return [each for each in ids if each in wanted]


def _without(ids: Iterable[str], others: Iterable[str]) -> list[str]:
    unwanted = set(others)
    return [each for each in ids if each not in unwanted]
