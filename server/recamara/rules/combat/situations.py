"""Cover, posture and the like, which stay on a character and go into every shot that they bear on (G1)."""

from collections.abc import Iterable

from msgspec.structs import replace

from recamara.rules.engine.book import Book, slot_of
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara_protocol.commands import SetSituation, Shoot
from recamara_protocol.errors import invalid
from recamara_protocol.events import SituationSet
from recamara_protocol.queries import Preset


def set_situation(resolution: Resolution, command: SetSituation) -> None:
    """It takes no action and waits for no turn."""
    book = resolution.game.book
    characters = [resolution.character(each) for each in dict.fromkeys([command.character, *command.also])]
    if not book.situations:
        raise resolution.not_in_this_game("type")
    for line in command.lines:
        if line not in book.situations:
            raise invalid("lines", "unknown_name", f"each is one of {', '.join(book.situations)}", line)
    chosen = book.pick_presets(command.presets)
    for preset in chosen:
        if not preset.situation:
            raise invalid("presets", "bad_choice", f"{preset.id} belongs to a shot, not to its target", preset.id)

    replaced = {*command.lines, *(preset.line for preset in chosen)} if command.lines else book.situations
    for character in characters:
        kept = [preset for preset in _presets(book, character.situation) if preset.line not in replaced]
        situation = [preset.id for preset in book.presets.values() if preset in chosen or preset in kept]
        resolution.update(character.id, situation=situation)
        resolution.tell(SituationSet(character.id, situation))


def clear(resolution: Resolution, fighters: Iterable[str]) -> None:
    """Their fight is over."""
    for fighter in fighters:
        if resolution.character(fighter).situation:
            resolution.update(fighter, situation=[])


def halt_the_fallen(resolution: Resolution) -> None:
    """Only a fall in this very command counts, since the GM may say that one who is down is being carried."""
    moving = resolution.game.book.moving_presets
    for before, now in resolution.changed_characters():
        if now.situation and resolution.can_act(before) and not resolution.can_act(now):
            resolution.update(now.id, situation=[preset for preset in now.situation if preset not in moving])


def situated(book: Book, shot: Shoot, shooter: Character, targets: list[Character]) -> Shoot:
    """The shot with the presets that situations give it, on each line that it neither names nor ignores."""
    if not (shot.ignoring or shooter.situation or any(target.situation for target in targets)):
        return shot
    named = book.pick_presets(shot.presets)
    taken = {slot_of(preset) for preset in (*named, *book.pick_presets(shot.ignoring, "ignoring"))}

    def unnamed(ids: Iterable[str]) -> list[Preset]:
        return [preset for preset in _presets(book, ids) if slot_of(preset) not in taken]

    def hardness(presets: list[Preset]) -> int:
        easiest, hardest = book.difficulties[0], book.difficulties[-1]
        return sum(preset.value for preset in presets) * (hardest - easiest)

    # One roll at several targets is as hard as the hardest of them.
    theirs = max((unnamed(target.situation) for target in targets), key=hardness, default=[])
    own = unnamed(book.own_shot_presets[each] for each in shooter.situation if each in book.own_shot_presets)
    return replace(shot, presets=[preset.id for preset in (*named, *theirs, *own)])


def _presets(book: Book, ids: Iterable[str]) -> list[Preset]:
    return [book.presets[each] for each in ids]
