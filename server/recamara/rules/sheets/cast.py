"""Adding, changing, copying and deleting characters."""

from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.meeting import reveal
from recamara.rules.casebook.people import cases_of, join_cases_of, leave_case
from recamara.rules.combat import encounter
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.state import Clue
from recamara.rules.sheets import aliases, reading
from recamara.rules.sheets.merging import merged
from recamara.rules.sheets.samples import sample_sheet
from recamara.rules.sheets.saving import require_room, save
from recamara.rules.text.names import unused
from recamara_protocol.commands import (
    AddSamples,
    CopyCharacter,
    DeleteCharacter,
    EditCharacter,
    PutCharacter,
)
from recamara_protocol.events import CharacterDeleted, CharacterSaved
from recamara_protocol.sheets import SheetChanges


def put_character(resolution: Resolution, command: PutCharacter) -> None:
    save(resolution, command.character)
    if command.meet:
        reveal(resolution, command.character.id)


def edit_character(resolution: Resolution, command: EditCharacter) -> None:
    character = resolution.character(command.character)
    current = reading.sheet_of(character)
    if command.changes.hp is not UNSET:  # Hit points that the author left as they were stay so under a new maximum.
        current = replace(current, hp=character.hp)
    base = command.base or SheetChanges()
    save(resolution, merged(resolution.game.book, current, base, command.changes))
    if command.meet and command.changes.hidden is False and base.hidden is not False:
        reveal(resolution, character.id)


def add_samples(resolution: Resolution, command: AddSamples) -> None:
    book = resolution.game.book
    if not book.samples.characters:
        raise resolution.not_in_this_game("type")
    for sample in book.samples.characters:
        added = save(resolution, sample_sheet(book, sample, resolution.dice.random_id("sample"), command.language))
        reveal(resolution, added.id)


def copy_character(resolution: Resolution, command: CopyCharacter) -> None:
    original = reading.sheet_of(resolution.character(command.character))
    require_room(resolution, command.count)
    unplayed = replace(original, hidden=original.hidden or not original.owners, actor_uuid=None)
    model = reading.read(unplayed, reading.blank(unplayed), resolution.game.book)
    cast = resolution.characters()
    ids = {other.id for other in cast}
    for name, alias in islice(aliases.copy_names(model, cast), command.count):
        copy_id = unused(resolution.dice.random_id("copy"), ids)
        ids.add(copy_id)
        resolution.save(replace(model, id=copy_id, name=name, alias=alias))
        join_cases_of(resolution, original.id, copy_id)
        resolution.tell(CharacterSaved(copy_id, created=True))


def delete_character(resolution: Resolution, command: DeleteCharacter) -> None:
    """Nothing is left pointing at the character: no turn, prompt, hold, aim or clue."""
    gone = resolution.character(command.character).id
    encounter.forget(resolution, gone)
    for prompt in resolution.prompts():
        if prompt.character == gone:
            resolution.close(prompt)
        elif prompt.opened_by == gone:
            resolution.withdraw(prompt)
    for other in resolution.characters():
        if other.holds:
            resolution.update(other.id, holds=[hold for hold in other.holds if hold.by != gone])
    resolution.game.deleted(resolution, gone)
    for clue in resolution.all(Clue):
        if gone in clue.found_by:
            resolution.put(replace(clue, found_by=[finder for finder in clue.found_by if finder != gone]))
    for case in cases_of(resolution, gone):
        leave_case(resolution, case.id, {gone})
    resolution.delete(gone)
    resolution.tell(CharacterDeleted(gone))
