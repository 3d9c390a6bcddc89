"""Filling and emptying the armoury."""

from msgspec import convert
from msgspec.structs import replace

from recamara.rules.engine.book import Book, StarterWeapon
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Stocked
from recamara.rules.sheets import reading
from recamara.rules.text.names import fold, words
from recamara_protocol.base import Language
from recamara_protocol.commands import MAX_STOCKED, StockSamples, StockWeapons, UnstockWeapons
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import ArmouryChanged
from recamara_protocol.sheets import Sheet, WeaponSheet


def name_key(name: str) -> str:
    """Punctuation does not count either, so that "Colt .45" is "colt 45"."""
    return " ".join(words(name)) or fold(name)


def read_weapons(book: Book, typed: list[WeaponSheet]) -> list[WeaponSheet]:
    """As a sheet would keep them, and refused as a sheet would be."""
    sheet = Sheet("armoury", "armoury", 1, weapons=[replace(weapon, id=str(n)) for n, weapon in enumerate(typed)])
    kept = reading.sheet_of(reading.read(sheet, reading.blank(sheet), book)).weapons
    return [replace(weapon, id=None) for weapon in kept]


def stock_weapons(resolution: Resolution, command: StockWeapons) -> None:
    held = {stocked.id: stocked for stocked in resolution.all(Stocked)}
    by_name = {name_key(stocked.weapon.name): stocked.id for stocked in held.values()}
    saved: dict[str, Stocked] = {}
    for index, weapon in enumerate(read_weapons(resolution.game.book, command.weapons)):
        key = name_key(weapon.name)
        stocked_id = command.weapons[index].id or by_name.get(key) or resolution.dice.random_id("stocked")
        if by_name.setdefault(key, stocked_id) != stocked_id or stocked_id in saved:
            raise invalid(f"weapons[{index}].name", "duplicate", f"two weapons are {weapon.name!r}", weapon.name)
        old = held.get(stocked_id) or Stocked(stocked_id, weapon)
        hidden = old.hidden if command.hidden is None else command.hidden
        made_up = old.made_up and replace(weapon, name=old.weapon.name) == old.weapon
        saved[stocked_id] = Stocked(stocked_id, weapon, hidden, made_up)
    _save(resolution, list(saved.values()))


def stock_samples(resolution: Resolution, command: StockSamples) -> None:
    book = resolution.game.book
    if not book.armoury:
        raise resolution.not_in_this_game("type")
    taken = {name_key(stocked.weapon.name) for stocked in resolution.all(Stocked)}
    samples = [
        _sample(book, sample, command.language)
        for sample in book.armoury.values()
        if not taken & {name_key(sample.name.es), name_key(sample.name.en)}
    ]
    weapons = read_weapons(book, samples)
    _save(resolution, [Stocked(resolution.dice.random_id("stocked"), weapon, made_up=True) for weapon in weapons])


def _sample(book: Book, sample: StarterWeapon, language: Language) -> WeaponSheet:
    weapon = convert(sample.figures | {"name": sample.name.of(language)}, WeaponSheet)
    return replace(weapon, trait=weapon.trait and book.every_trait.names(weapon.trait)[language])


def unstock_weapons(resolution: Resolution, command: UnstockWeapons) -> None:
    gone = []
    for stocked_id in dict.fromkeys(command.stocked):
        stocked = resolution.get(Stocked, stocked_id)
        if stocked is None:
            raise invalid("stocked", "unknown_name", f"the armoury has no weapon {stocked_id!r}", stocked_id)
        resolution.remove(Stocked, stocked_id)
        gone.append(stocked)
    resolution.tell(ArmouryChanged(removed=len(gone), weapon_name=_only_name(gone)))


def _save(resolution: Resolution, weapons: list[Stocked]) -> None:
    added = sum(resolution.get(Stocked, stocked.id) is None for stocked in weapons)
    if len(resolution.all(Stocked)) + added > MAX_STOCKED:
        raise Refusal("too_many", f"an armoury holds {MAX_STOCKED} weapons", field="weapons")
    for stocked in weapons:
        resolution.put(stocked)
    resolution.tell(ArmouryChanged(added, len(weapons) - added, weapon_name=_only_name(weapons)))


def _only_name(weapons: list[Stocked]) -> str | None:
    return weapons[0].weapon.name if len(weapons) == 1 else None
