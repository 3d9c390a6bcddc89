"""What makes a shot easier or harder: the presets, the distance and the aim (S9)."""

from recamara.games.sombra import turns
from recamara.games.sombra.book import BOOK
from recamara.rules.ammunition import counter
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Weapon
from recamara_protocol.commands import Shoot
from recamara_protocol.events import Modifier
from recamara_protocol.queries import Preset

AIM = Modifier("aim", -5)


def shot_modifiers(resolution: Resolution, weapon: Weapon, shot: Shoot) -> list[Modifier]:
    """A range that the shot names wins over the one that its distance would pick."""
    shooter = resolution.character(shot.character)
    if not (shot.presets or weapon.range_edges or shooter.part):
        return []
    presets = BOOK.pick_presets(shot.presets)
    if shot.distance is not None and weapon.range_edges and not any(each in BOOK.range_presets for each in presets):
        presets.insert(0, _range(resolution, weapon, shot.character, shot.distance))
    modifiers = [Modifier(preset.id, preset.value) for preset in presets if preset.value]
    moving = BOOK.presets["target_moving"] in presets
    aimed = turns.has_aimed(resolution, shooter, shot.target, moving=moving)
    # The reload that comes before firing an empty gun is another action, and loses the aim.
    if aimed and counter.status(weapon, resolution.settings) != "empty":
        modifiers.append(AIM)
    return modifiers


def _range(resolution: Resolution, weapon: Weapon, shooter: str, distance: float) -> Preset:
    """An edge belongs to the nearer range, and there is no shot beyond the last."""
    for edge, preset in zip(weapon.range_edges, BOOK.range_presets, strict=True):
        if distance <= edge:
            return preset
    resolution.refuse("out_of_range", f"{distance:g} m is beyond the range of {weapon.name}", shooter, weapon.name)
    return BOOK.range_presets[-1]
