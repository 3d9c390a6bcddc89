"""The corkboard on which the party puts a case together.

Only these rules write it. A card outlives its subject: it is an orphan, which nobody sees or can name, until that
clue is shared or that person met again. A command may arrive days late, so each changes only what it names.
"""

from msgspec.structs import replace

from recamara.rules.casebook.lookup import unknown_clue
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.board import Board, Card, String
from recamara.rules.model.capacity import MOST
from recamara.rules.model.character import unknown_character
from recamara.rules.model.state import State
from recamara.rules.text.merging import merge_within
from recamara.rules.text.names import unused
from recamara_protocol.board import MAX_CARD_LENGTH, MAX_LABEL_LENGTH
from recamara_protocol.commands import DeleteBoard, EditPin, Pin, StartBoard, Tie, Unpin, Untie
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.queries import Counted

MAX_CARDS = 300
MAX_STRINGS = 600
MAX_TAKEN_DOWN = 100
"""These are for each board."""


def is_orphan(state: State, card: Card) -> bool:
    if card.clue is not None:
        return card.clue not in state.clues or not state.clues[card.clue].shared
    return card.person is not None and card.person not in state.people


def is_shown(state: State, string: String) -> bool:
    return not any(is_orphan(state, state.pins[end]) for end in string.ends)


# Cards


def pin(resolution: Resolution, command: Pin) -> None:
    state = resolution.before
    resolution.character(command.character)
    given = 3 - [command.clue, command.person, command.text].count(None)
    if given > 1:
        raise invalid("clue", "conflict", "give one of a clue, a person and a text")
    card = Card(command.pin, _board_meant(state, command.board), command.x, command.y, command.clue, command.person)
    if is_orphan(state, card):
        raise unknown_clue(card.clue) if card.clue else unknown_character(card.person or "")
    if command.pin in state.pins or not given:
        card = _card(state, command.pin)
        if command.base in (None, [card.x, card.y]):
            resolution.put(replace(card, x=command.x, y=command.y))
        return
    if command.text is not None:
        card = replace(card, text=_not_blank(command.text.strip()), kind=command.kind)
    _require_room(state, card.board)
    _require_room_at_table(state, "pins")
    resolution.put(card)


def edit_pin(resolution: Resolution, command: EditPin) -> None:
    resolution.character(command.character)
    card = _card(resolution.before, command.pin)
    if card.kind is None:
        raise invalid("pin", "conflict", "only a written card can be edited")
    text = _not_blank(_written(MAX_CARD_LENGTH, card.text, command))
    done = card.done if command.done is None else command.done
    resolution.put(replace(card, text=text, kind=command.kind or card.kind, done=done))


def unpin(resolution: Resolution, command: Unpin) -> None:
    state = resolution.before
    resolution.character(command.character)
    card = _card(state, command.pin)
    if command.back and card.down:
        _require_room(state, card.board)
        resolution.put(replace(card, down=0))
    elif not (command.back or card.down):
        if card.kind and command.base is not None and command.base.strip() != card.text:
            raise Refusal("stale", "somebody has written on that card meanwhile", cause="card_rewritten")
        pile = sorted((each for each in _cards_of(state, card.board) if each.down), key=lambda each: -each.down)
        resolution.put(replace(card, down=pile[0].down + 1 if pile else 1))
        _throw_away(resolution, {each.id for each in pile[MAX_TAKEN_DOWN - 1 :]})


def _card(state: State, card_id: str, field: str = "pin") -> Card:
    card = state.pins.get(card_id)
    if card is None or is_orphan(state, card):
        raise invalid(field, "card_gone", "there is no such card")
    return card


def _cards_of(state: State, board: int) -> list[Card]:
    return [card for card in state.pins.values() if card.board == board and not is_orphan(state, card)]


def _require_room(state: State, board: int) -> None:
    if sum(not card.down for card in _cards_of(state, board)) >= MAX_CARDS:
        raise Refusal("too_many", f"a board holds {MAX_CARDS} cards", cause="board_full")


def _throw_away(resolution: Resolution, cards: set[str]) -> None:
    for card in sorted(cards):
        resolution.remove(Card, card)
    for string in resolution.before.strings.values():
        if not cards.isdisjoint(string.ends):
            resolution.remove(String, string.id)


def _written(most: int, current: str, command: EditPin | Tie) -> str:
    if command.text is None:
        return current
    if command.base is None:
        return command.text.strip()
    return merge_within(most, "text", command.base.strip(), current, command.text.strip()).strip()


def _not_blank(text: str) -> str:
    if not text:
        raise invalid("text", "blank", "it is empty")
    return text


# Strings


def tie(resolution: Resolution, command: Tie) -> None:
    state = resolution.before
    resolution.character(command.character)
    one, other = (_card(state, end, "ends") for end in command.ends)
    if one is other or one.board != other.board:
        raise invalid("ends", "conflict", "a string joins two cards of one board")
    if string := _between(state, command.ends):
        resolution.put(replace(string, text=_written(MAX_LABEL_LENGTH, string.text, command)))
        return
    if command.string in state.strings:
        raise invalid("string", "duplicate", "another string has that id", command.string)
    _require_string(state, one.board)
    string_id = command.string or unused(resolution.dice.random_id("string"), state.strings)
    resolution.put(String(string_id, one.board, command.ends, (command.text or "").strip()))


def untie(resolution: Resolution, command: Untie) -> None:
    state = resolution.before
    resolution.character(command.character)
    string = _between(state, command.ends)
    if string and is_shown(state, string):
        if command.base is not None and command.base.strip() != string.text:
            raise Refusal("stale", "somebody has written on that string meanwhile", cause="string_rewritten")
        resolution.remove(String, string.id)


def _between(state: State, ends: list[str]) -> String | None:
    either_way = ends, ends[::-1]
    return next((string for string in state.strings.values() if string.ends in either_way), None)


def _require_string(state: State, board: int) -> None:
    cards = {card.id for card in _cards_of(state, board) if not card.down}
    if sum(cards.issuperset(string.ends) for string in state.strings.values()) >= MAX_STRINGS:
        problem = f"a board holds {MAX_STRINGS} strings"
        raise Refusal("too_many", problem, cause="strings_full")
    _require_room_at_table(state, "strings")


# Boards


def start_board(resolution: Resolution, command: StartBoard) -> None:
    state = resolution.before
    resolution.character(command.character)
    current = _board_meant(state, None)
    if current > (command.after or current) or not _cards_of(state, current):
        return
    _require_room_at_table(state, "boards")
    resolution.put(Board(str(current)))
    resolution.put(Board(str(current + 1)))


def delete_board(resolution: Resolution, command: DeleteBoard) -> None:
    state = resolution.before
    if _board_meant(state, command.board) != command.board:
        raise invalid("board", "unknown_name", "there is no such board", str(command.board))
    resolution.remove(Board, str(command.board))
    _throw_away(resolution, {card.id for card in state.pins.values() if card.board == command.board})


def _board_meant(state: State, number: int | None) -> int:
    return number if number and str(number) in state.boards else max(map(int, state.boards), default=1)


def _require_room_at_table(state: State, what: Counted) -> None:
    if len(getattr(state, what)) >= MOST[what]:
        problem = f"a table keeps {MOST[what]} {what}, and the GM can delete an old board"
        raise Refusal("too_many", problem, cause="boards_full")
