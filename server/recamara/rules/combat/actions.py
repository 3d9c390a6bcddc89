"""Taking an action, which waits for one's turn (H9, S6)."""

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.text.names import fold, tidy
from recamara_protocol.base import Cost
from recamara_protocol.commands import Act
from recamara_protocol.errors import Code, invalid
from recamara_protocol.events import Acted, Warned


def spend(resolution: Resolution, character_id: str, *costs: Cost) -> None:
    """Take some actions at once, all or none."""
    character, encounter = resolution.character(character_id), resolution.encounter
    if encounter and character_id in encounter.order and encounter.current != character_id:
        refuse_or_warn(resolution, character, "not_your_turn", f"it is not {character.name}'s turn")
    resolution.game.acted(resolution, character_id, costs)


def refuse_or_warn(resolution: Resolution, character: Character, code: Code, message: str) -> None:
    if resolution.settings.enforce == "warn":
        resolution.tell(Warned(character.id, code))
    else:
        resolution.refuse(code, message, character.id)


def act(resolution: Resolution, command: Act) -> None:
    """A listed action, or one of the GM's own. A game with no budget takes any, and just records it."""
    character = resolution.character(command.character)
    listed = resolution.game.book.actions
    key = fold(command.action).replace(" ", "_")
    if not key:
        raise invalid("action", "blank", "it needs a name")
    cost = command.cost or listed.get(key)
    if listed and cost is None:
        raise invalid("action", "unknown_name", "it is not listed, so the GM must give its cost", command.action)
    resolution.require_conscious(character)
    spend(resolution, character.id, cost or "simple")
    resolution.tell(Acted(character.id, key if key in listed else tidy(command.action), cost, command.text))
