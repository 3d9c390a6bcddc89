"""Two actions a turn (H9), and the aim that lasts from one turn to the next (H13)."""

from collections.abc import Sequence

from msgspec.structs import replace

from recamara.games.hardboiled.part import Aiming, Spent, part_of, update_part
from recamara.rules.combat import actions
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.state import Encounter
from recamara_protocol.base import Cost
from recamara_protocol.commands import Aim
from recamara_protocol.events import Aimed
from recamara_protocol.views import ActionsLeft

FULL_TURN = ActionsLeft(total=2, complex=1)
NONE_LEFT = ActionsLeft(total=0, complex=0)


def actions_left(character: Character, encounter: Encounter | None) -> ActionsLeft | None:
    """None where nothing is budgeted. A turn that the GM has stepped back to gives no action twice."""
    if encounter is None or character.id not in encounter.order:
        return None
    spent = part_of(character).spent
    if encounter.current != character.id or (spent and spent.round > encounter.round):
        return NONE_LEFT
    if spent is None or spent.round < encounter.round:
        return FULL_TURN
    total = max(0, FULL_TURN.total - spent.total)
    return ActionsLeft(total, max(0, min(total, FULL_TURN.complex - spent.complex)))


def acted(resolution: Resolution, character_id: str, costs: Sequence[Cost]) -> None:
    """Any action loses the aim. One that is let pass out of turn comes out of no budget."""
    update_part(resolution, character_id, aiming=None)
    character, encounter = resolution.character(character_id), resolution.encounter
    left = actions_left(character, encounter)
    if left is None or encounter is None or encounter.current != character_id:
        return
    total, complex_ones = len(costs), costs.count("complex")
    if total > left.total or complex_ones > left.complex:
        problem = f"{character.name} has not the actions left for that"
        actions.refuse_or_warn(resolution, character, "no_actions_left", problem)
    spent = part_of(character).spent
    if spent is None or spent.round < encounter.round:
        update_part(resolution, character_id, spent=Spent(encounter.round, total, complex_ones))
    elif spent.round == encounter.round:
        more = Spent(spent.round, spent.total + total, spent.complex + complex_ones)
        update_part(resolution, character_id, spent=more)


def aiming_at(character: Character) -> str | None:
    aiming = part_of(character).aiming
    return aiming.target if aiming else None


def aim(resolution: Resolution, command: Aim) -> None:
    """It counts only once; aiming at somebody else starts afresh (H13)."""
    character, target = resolution.character(command.character), resolution.character(command.target)
    resolution.require_conscious(character)
    if aiming_at(character) == target.id:
        problem = f"{character.name} is already aiming at {target.name}"
        resolution.refuse("already_aiming", problem, character.id, target.name)
    actions.spend(resolution, character.id, "simple")
    update_part(
        resolution, character.id, aiming=Aiming(target.id, _round_of_latest_turn(resolution.encounter, character.id))
    )
    resolution.tell(Aimed(character.id, target.id))


def _round_of_latest_turn(encounter: Encounter | None, character_id: str) -> int:
    """Whoever aims before their turn in a round has their next turn in that same round."""
    if encounter is None or character_id not in encounter.order:
        return 0
    return encounter.round - 1 if character_id in encounter.still_to_act else encounter.round


def turn_ended(resolution: Resolution, character_id: str, number: int) -> None:
    """An aim lasts through the next turn."""
    aiming = part_of(resolution.character(character_id)).aiming
    if aiming and aiming.round < number:
        update_part(resolution, character_id, aiming=None)


def encounter_ended(resolution: Resolution) -> None:
    for character in resolution.characters():
        aiming = part_of(character).aiming
        update_part(resolution, character.id, spent=None, aiming=aiming and replace(aiming, round=0))


def forget_target(resolution: Resolution, gone: str) -> None:
    for character in resolution.characters():
        if aiming_at(character) == gone:
            update_part(resolution, character.id, aiming=None)
