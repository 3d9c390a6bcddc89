"""A case's places, and which one is the scene. A clue keeps its place's title, all that a player gets of it."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.asides import part_title
from recamara.rules.casebook.cases import enlist
from recamara.rules.casebook.gm_notes import noted, read_notes
from recamara.rules.casebook.lookup import (
    clues_of,
    find_case,
    find_place,
    new_id,
    places_of,
    titled,
    without,
)
from recamara.rules.casebook.prose import merged_markdown
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Clue, Place
from recamara.rules.text.names import fold
from recamara_protocol.commands import DeletePlace, SetScene, WritePlace
from recamara_protocol.errors import invalid
from recamara_protocol.events import PlaceDeleted, PlaceSaved, SceneSet


def write_place(resolution: Resolution, command: WritePlace) -> None:
    place = resolution.get(Place, command.place) or Place(
        command.place, find_case(resolution, command.case or "").id, ""
    )
    if command.case not in (None, place.case):
        raise invalid("case", "conflict", "a place stays in its case")
    title, asides = (place.title, []) if command.title is UNSET else part_title(command.title)
    if command.gm_notes is not UNSET:
        place = replace(place, notes=read_notes(merged_markdown(command, "gm_notes", place.notes)))
    if command.people is not UNSET:
        place = replace(place, people=enlist(resolution, place.case, command.people))
    if command.scene_uuid is not UNSET:
        _untie(resolution, command.scene_uuid)
        place = replace(place, scene_uuid=command.scene_uuid)
    save_place(resolution, replace(place, title=title, notes=noted(place.notes, asides)))
    resolution.tell(PlaceSaved(place.id, title, len(asides)))


def _untie(resolution: Resolution, scene_uuid: str | None) -> None:
    """A scene in Foundry stands for one place at a time."""
    for place in resolution.all(Place):
        if scene_uuid and place.scene_uuid == scene_uuid:
            resolution.put(replace(place, scene_uuid=None))


def set_scene(resolution: Resolution, command: SetScene) -> None:
    place = None if command.place is None else find_place(resolution, command.place)
    resolution.scene = command.place
    resolution.tell(SceneSet(place.id, place.title) if place else SceneSet())


def delete_place(resolution: Resolution, command: DeletePlace) -> None:
    place = find_place(resolution, command.place)
    remove_place(resolution, place)
    resolution.tell(PlaceDeleted(place.id, place.title))


def place_titled(resolution: Resolution, case_id: str, title: str) -> Place:
    """The case's place of that title, which is made if there is none."""
    case = find_case(resolution, case_id)
    place = titled(title, places_of(resolution, case))
    if place is None:
        place = Place(new_id(resolution, Place), case.id, title)
        save_place(resolution, place)
    return place


def save_place(resolution: Resolution, place: Place) -> None:
    case = find_case(resolution, place.case)
    if not fold(place.title):
        raise invalid("title", "blank", "a place needs a title")
    if titled(place.title, (other for other in places_of(resolution, case) if other.id != place.id)):
        raise invalid("title", "duplicate", f"the case already has a place {place.title!r}", place.title)
    if place.id not in case.places:
        resolution.put(replace(case, places=[*case.places, place.id]))
    resolution.put(place)
    for clue in resolution.all(Clue):
        if clue.place_id == place.id:
            resolution.put(replace(clue, place=place.title))


def remove_place(resolution: Resolution, place: Place) -> None:
    """A clue that has been found goes on saying where."""
    case = find_case(resolution, place.case)
    for clue in clues_of(resolution, case):
        if clue.place_id == place.id:
            resolution.put(replace(clue, place_id=None, place=clue.place if clue.is_known else ""))
    resolution.put(replace(case, places=without(case.places, place.id)))
    resolution.remove(Place, place.id)
    if resolution.scene == place.id:
        resolution.scene = None
