"""A case's places. A clue keeps its place's title, which is all of the place that a player ever gets."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.casebook.asides import noted, part_title
from recamara.rules.casebook.lookup import (
    clues_of,
    find_case,
    find_place,
    new_id,
    places_of,
    require_room,
    titled,
    without,
)
from recamara.rules.casebook.prose import merged_markdown, read_prose
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Clue, Place
from recamara.rules.text.names import fold
from recamara_protocol.commands import DeletePlace, WritePlace
from recamara_protocol.errors import invalid
from recamara_protocol.events import PlaceDeleted, PlaceSaved


def write_place(resolution: Resolution, command: WritePlace) -> None:
    place = resolution.get(Place, command.place) or Place(
        command.place, find_case(resolution, command.case or "").id, ""
    )
    if command.case not in (None, place.case):
        raise invalid("case", "conflict", "a place stays in its case")
    title, asides = (place.title, []) if command.title is UNSET else part_title(command.title)
    if command.gm_notes is not UNSET:
        place = replace(place, notes=read_prose(merged_markdown(command, "gm_notes", place.notes), "gm_notes"))
    save_place(resolution, replace(place, title=title, notes=noted(place.notes, asides)))
    resolution.tell(PlaceSaved(place.id, title, len(asides)))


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
        require_room(resolution, Place)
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
