"""The GM's commands on ammunition, each accepted whatever the counter holds; and how soon each gun may run dry."""

from msgspec.structs import replace

from recamara.rules.ammunition import counter
from recamara.rules.ammunition.gun import Gun
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Ammo
from recamara.rules.model.state import State
from recamara_protocol.commands import AnnounceLastMagazine, Resupply, SetCounter
from recamara_protocol.errors import invalid
from recamara_protocol.events import CounterSet, Resupplied
from recamara_protocol.queries import ForecastResult, GunForecast


def resupply(resolution: Resolution, command: Resupply) -> None:
    """Clears everything (A9)."""
    gun = Gun(resolution, resolution.character(command.character), command.weapon)
    gun.set(Ammo())
    resolution.tell(Resupplied(*gun.whose))


def announce_last_magazine(resolution: Resolution, command: AnnounceLastMagazine) -> None:
    _tracked(resolution, command).announce_last_magazine()


def set_counter(resolution: Resolution, command: SetCounter) -> None:
    gun = _tracked(resolution, command)
    ammo = gun.weapon.ammo
    marks, dry = ammo.marks, ammo.dry
    if command.marks is not None:
        marks, dry = command.marks, command.marks >= counter.marks_needed(gun.weapon)
    ammo = counter.corrected(
        ammo,
        marks=marks,
        dry=dry if command.dry is None else command.dry,
        last_magazine=ammo.last_magazine if command.last_magazine is None else command.last_magazine,
    )
    if command.rounds is not None:
        ammo = replace(ammo, rounds_spent=max(0, (gun.weapon.capacity or 0) - command.rounds))
    gun.set(ammo)
    resolution.tell(CounterSet(*gun.whose))


def _tracked(resolution: Resolution, command: AnnounceLastMagazine | SetCounter) -> Gun:
    gun = Gun(resolution, resolution.character(command.character), command.weapon)
    if not gun.weapon.capacity:
        raise invalid("weapon", "untracked_weapon", f"{gun.weapon.name} has no capacity", gun.weapon.name)
    return gun


def forecast(state: State, shots: int) -> ForecastResult:
    settings = state.settings
    return ForecastResult(
        [
            GunForecast(character.id, weapon.id, counter.chances_dry(shots, weapon, settings))
            for character in state.characters.values()
            for weapon in character.weapons
            if counter.mode(weapon, settings) == "narrative"
        ]
    )
