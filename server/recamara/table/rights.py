"""Who may do what. A player's refusal depends on nothing outside that player's view."""

from recamara.rules.combat.encounter import require_unmoved
from recamara.rules.model import prompts as p
from recamara.rules.model.character import Character, unknown_character
from recamara.rules.model.state import State, fields_given
from recamara.rules.resolve import supplied_faces
from recamara.table.audience import Viewer
from recamara.table.marks import WRITTEN_BY_OWNERS, characters_named, owner_rights
from recamara.table.views import encounter_view
from recamara_protocol import commands as c
from recamara_protocol.base import Role, Visibility
from recamara_protocol.errors import Refusal
from recamara_protocol.queries import Query

_GM_COMMAND_FIELDS = ("force", "cost", "opponent_modifier", "opponent_untrained", "opponent_roll")


def require_role(role: Role, kind: type) -> None:
    """What the type of a frame decides by itself. For a query, that is all."""
    if role == "gm":
        return
    if role == "observer" and issubclass(kind, c.Command):
        raise _forbidden("an observer can only watch")
    if not (issubclass(kind, c.Request) and kind.for_players):
        raise _forbidden(f"only the GM may {'ask' if issubclass(kind, Query) else 'do'} that")


def authorise(state: State, viewer: Viewer, command: c.Command) -> None:
    if viewer.role == "gm":
        return
    require_role(viewer.role, type(command))
    for field in _GM_COMMAND_FIELDS:
        if getattr(command, field, None):
            raise _forbidden(f"only the GM may give {field!r}", field)

    visibility: Visibility = getattr(command, "visibility", "public")
    if isinstance(command, c.OwnerCommand):
        _authorise_owner(state, viewer, command)
    elif isinstance(command, c.Answer):
        visibility = _authorise_answer(state, viewer, command)
    elif isinstance(command, c.CreatorCommand):
        _authorise_creator(viewer, command)
    elif isinstance(command, c.NextTurn):
        _authorise_next_turn(state, viewer, command)
    else:
        raise _forbidden("only the GM may do that")

    typed = supplied_faces(command) or getattr(command, "damage_roll", None)
    if typed and visibility not in owner_rights(viewer, state.settings).type_dice:
        whose = "a blind roll" if state.settings.player_dice else "at this table every roll"
        raise _forbidden(f"{whose} is the server's", "roll")
    if isinstance(command, c.OwnerCommand):
        for named in characters_named([command]):
            if named != command.character:
                _seen(state, viewer, named)


def owned_character(state: State, viewer: Viewer, character_id: str) -> Character:
    character = _seen(state, viewer, character_id)
    if not viewer.owns(character):
        raise _forbidden(f"{character.name} is not yours")
    return character


def _authorise_owner(state: State, viewer: Viewer, command: c.OwnerCommand) -> None:
    owned_character(state, viewer, command.character)
    if isinstance(command, c.SetSituation):
        for other in (_seen(state, viewer, each) for each in command.also):
            if not viewer.owns(other):
                raise _forbidden(f"{other.name} is not yours", "also")
    if isinstance(command, c.EditCharacter):
        editable = owner_rights(viewer, state.settings).edit
        for field in fields_given(command.changes):
            if field not in editable:
                raise _forbidden(f"only the GM may change {field!r}", field)


def _authorise_creator(viewer: Viewer, command: c.CreatorCommand) -> None:
    """The GM will read the sheet before it counts, so typing one needs no `players_edit`."""
    if command.user != viewer.user:
        raise _forbidden("that is another player's character")
    if isinstance(command, c.SubmitCreation):
        for field in fields_given(command.sheet):
            if field not in WRITTEN_BY_OWNERS:
                raise _forbidden(f"only the GM may give {field!r}", field)


def _seen(state: State, viewer: Viewer, character_id: str) -> Character:
    character = state.characters.get(character_id)
    if character is None or not viewer.sees(character):
        raise unknown_character(character_id)
    return character


def _authorise_answer(state: State, viewer: Viewer, answer: c.Answer) -> Visibility:
    """Returns who will see the roll."""
    prompt = state.prompts.get(answer.prompt)
    if prompt is None or not viewer.sees(state.characters[prompt.character]):
        raise p.unknown_prompt()
    if not viewer.owns(state.characters[prompt.character]) or prompt.gm_decides:
        raise _forbidden("that prompt is not yours to answer")
    return prompt.asked.visibility if isinstance(prompt, p.RollPrompt | p.OpposePrompt) else "public"


def _authorise_next_turn(state: State, viewer: Viewer, command: c.NextTurn) -> None:
    """Against the player's own view of the encounter, or guessing at `current` would find a hidden character."""
    seen = encounter_view(state, viewer)
    if seen is None:
        return
    require_unmoved(command, seen.round, seen.current)
    if not seen.may_end_turn:
        raise _forbidden("only the GM, or whoever is acting, may end a turn")


def _forbidden(message: str, field: str | None = None) -> Refusal:
    return Refusal("forbidden", message, field=field)
