"""The order of a fight, and its rounds (H8, S6)."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.draft import Draft
from recamara.rules.state import Encounter
from recamara_protocol.commands import (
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
    EncounterEnded,
    EncounterReordered,
    EncounterStarted,
    Joined,
    Left,
    RoundStarted,
    TurnStarted,
)


def start(draft: Draft, command: StartEncounter) -> None:
    """Initiative takes no roll, and full ties go by order of joining."""
    joining = _newcomers(draft, command, already=[])
    if draft.encounter:
        draft.refuse("encounter_running", "an encounter is already under way")
        end(draft, EndEncounter())
    order = sorted(joining, key=lambda joiner: _initiative(draft, joiner), reverse=True)
    surprised = [joiner for joiner in order if joiner in command.surprised]
    encounter = Encounter(1, order, None, surprised)
    draft.encounter = encounter
    draft.tell(EncounterStarted(order, surprised))
    draft.tell(RoundStarted(1))
    _pass_turn(draft, encounter, order)


def join(draft: Draft, command: JoinEncounter) -> None:
    """A latecomer goes before the first who is slower. Whoever is in the order already stays put."""
    joining = _newcomers(draft, command, already=draft.encounter.order if draft.encounter else [])
    encounter = _running(draft)
    order = list(encounter.order)
    for joiner in joining:
        speed = _initiative(draft, joiner)
        place = next((n for n, other in enumerate(order) if _initiative(draft, other) < speed), len(order))
        order.insert(place, joiner)
        draft.tell(Joined(joiner))
    surprised = [*encounter.surprised, *(joiner for joiner in joining if joiner in command.surprised)]
    draft.encounter = replace(encounter, order=order, surprised=surprised)


def leave(draft: Draft, command: LeaveEncounter) -> None:
    character = draft.character(command.character)
    encounter = _running(draft)
    if character.id not in encounter.order:
        raise invalid("character", "not_in_encounter", f"{character.name} is not in the encounter", character.name)
    draft.tell(Left(character.id))
    draft.encounter = without = replace(
        encounter,
        order=[other for other in encounter.order if other != character.id],
        surprised=[other for other in encounter.surprised if other != character.id],
    )
    if encounter.current == character.id:
        _pass_turn(draft, without, encounter.still_to_act)


def reorder(draft: Draft, command: ReorderEncounter) -> None:
    order = [draft.character(listed).id for listed in command.order]
    encounter = _running(draft)
    if sorted(order) != sorted(encounter.order):
        raise invalid("order", "conflict", "it must name everyone in the encounter, once")
    draft.encounter = replace(encounter, order=order)
    draft.tell(EncounterReordered(order))


def next_turn(draft: Draft, command: NextTurn) -> None:
    encounter = _as_expected(draft, command)
    if encounter.current is not None:
        aiming = draft.character(encounter.current).aiming
        if aiming and aiming.round < encounter.round:  # An aim lasts through the next turn (H13).
            draft.update(encounter.current, aiming=None)
    _pass_turn(draft, encounter, encounter.still_to_act)


def previous_turn(draft: Draft, command: PreviousTurn) -> None:
    """Only the marker moves. What a round's end has done stays done, and is not done again."""
    encounter = _as_expected(draft, command)
    order = encounter.order
    earlier = order[: order.index(encounter.current)] if encounter.current is not None else []
    current = _first_to_act(draft, encounter, reversed(earlier))
    if current is None and encounter.round > 1:
        encounter = replace(encounter, round=encounter.round - 1)
        current = _first_to_act(draft, encounter, reversed(order))
    if current is None:
        raise Refusal("stale", "there is no earlier turn")
    draft.encounter = replace(encounter, current=current)
    draft.tell(TurnStarted(current, encounter.round, rewound=True))


def end(draft: Draft, command: EndEncounter) -> None:
    _running(draft)
    draft.encounter = None
    draft.tell(EncounterEnded())
    for character in draft.characters():
        if character.spent or character.aiming:
            draft.update(character.id, spent=None, aiming=character.aiming and replace(character.aiming, round=0))
    draft.game.round_ended(draft, None)


def require_unmoved(command: NextTurn | PreviousTurn, number: int | None, current: str | None) -> None:
    """Two people who end the same turn end it once."""
    if command.round not in (None, number) or command.current not in (UNSET, current):
        raise Refusal("stale", "the encounter has moved on")


def _as_expected(draft: Draft, command: NextTurn | PreviousTurn) -> Encounter:
    encounter = draft.encounter
    require_unmoved(command, encounter.round if encounter else None, encounter.current if encounter else None)
    return _running(draft)


def _running(draft: Draft) -> Encounter:
    if draft.encounter is None:
        raise Refusal("no_encounter", "there is no encounter under way")
    return draft.encounter


def _newcomers(draft: Draft, command: StartEncounter | JoinEncounter, already: list[str]) -> list[str]:
    named = dict.fromkeys(draft.character(listed).id for listed in command.characters)
    for surprised in [draft.character(listed) for listed in command.surprised]:
        if surprised.id not in named:
            raise invalid("surprised", "not_in_encounter", f"{surprised.name} is not joining", surprised.name)
    return [joiner for joiner in named if joiner not in already]


def _initiative(draft: Draft, character_id: str) -> tuple[int, int]:
    return draft.game.initiative(draft.character(character_id))


def _first_to_act(draft: Draft, encounter: Encounter, candidates: Iterable[str]) -> str | None:
    """The dead and the unconscious have no turn, nor the surprised in round 1."""
    for candidate in candidates:
        if draft.can_act(draft.character(candidate)) and not (
            encounter.round == 1 and candidate in encounter.surprised
        ):
            return candidate
    return None


def _pass_turn(draft: Draft, encounter: Encounter, waiting: list[str]) -> None:
    """To the first of `waiting` who can take it or, when there is none, into the next round."""
    current = _first_to_act(draft, encounter, waiting)
    if current is None:
        draft.game.round_ended(draft, encounter.round)
        encounter = replace(encounter, round=encounter.round + 1)
        draft.tell(RoundStarted(encounter.round))
        current = _first_to_act(draft, encounter, encounter.order)
    draft.encounter = replace(encounter, current=current)
    if current is not None:
        draft.tell(TurnStarted(current, encounter.round))
