"""Adding, changing and copying characters, and a game's sample ones."""

from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.cases import join, join_cases_of
from recamara.rules.casebook.meeting import reveal
from recamara.rules.engine.book import Book, SampleCharacter, SampleWeapon, Words
from recamara.rules.engine.resolution import Resolution
from recamara.rules.sheets import aliases, reading
from recamara.rules.sheets.merging import merged, skills_changed
from recamara.rules.sheets.saving import save
from recamara.rules.text.names import unused
from recamara_protocol.base import Language
from recamara_protocol.commands import AddSamples, CopyCharacter, EditCharacter, PutCharacter
from recamara_protocol.events import CharacterSaved
from recamara_protocol.sheets import Sheet, SheetChanges, WeaponSheet

_MADE_UP = Words(
    es="Personaje de ejemplo: todas las cifras son inventadas, también las de las armas.",
    en="Sample character: every figure is made up, weapons included.",
)


def put_character(resolution: Resolution, command: PutCharacter) -> None:
    save(resolution, command.character)
    join(resolution, command.character.id, command.case, command.place)
    if command.meet:
        reveal(resolution, command.character.id)


def edit_character(resolution: Resolution, command: EditCharacter) -> None:
    character = resolution.character(command.character)
    current = reading.sheet_of(character)
    if command.changes.hp is not UNSET:  # Hit points that the author left as they were stay so under a new maximum.
        current = replace(current, hp=character.hp)
    base = command.base or SheetChanges()
    book = resolution.game.book
    save(resolution, merged(book, current, base, command.changes), skills_changed(book, base, command.changes))
    if command.meet and command.changes.hidden is False and base.hidden is not False:
        reveal(resolution, character.id)


def add_samples(resolution: Resolution, command: AddSamples) -> None:
    book = resolution.game.book
    if not book.samples.characters:
        raise resolution.not_in_this_game("type")
    for sample in book.samples.characters:
        added = save(resolution, sample_sheet(book, sample, resolution.dice.random_id("sample"), command.language))
        resolution.update(added.id, investigator=not sample.hidden)
        reveal(resolution, added.id)


def copy_character(resolution: Resolution, command: CopyCharacter) -> None:
    original = reading.sheet_of(resolution.character(command.character))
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


def sample_sheet(book: Book, sample: SampleCharacter, character_id: str, language: Language) -> Sheet:
    return Sheet(
        character_id,
        sample.name.of(language),
        sample.max_hp,
        hidden=sample.hidden,
        attributes=sample.attributes,
        skills={_skill(book, skill, language): value for skill, value in sample.skills.items()},
        talents=sample.talents,
        weapons=[_weapon(book, book.samples.weapons[weapon], language) for weapon in sample.weapons],
        notes=f"{sample.about.of(language)} {_MADE_UP.of(language)}",
        defence=sample.defence,
    )


def _weapon(book: Book, weapon: SampleWeapon, language: Language) -> WeaponSheet:
    trait = weapon.trait and _skill(book, weapon.trait, language)
    return WeaponSheet(
        weapon.name.of(language), weapon.damage, None, trait, weapon.capacity, weapon.point_blank, weapon.range
    )


def _skill(book: Book, skill: str, language: Language) -> str:
    words = book.samples.skills.get(skill)
    return words.of(language) if words else skill
