"""Cases and clues as each viewer sees them. Of a case, a player has only the clues that they hold."""

from recamara.rules.model.state import Clue, State
from recamara.table.audience import Viewer
from recamara_protocol.cases import CaseView, CluePageView, PlaceView
from recamara_protocol.views import ClueView


def holds(state: State, viewer: Viewer, clue: Clue) -> bool:
    """A player has the clues that their characters found, and those shared. Of the rest, not even a count."""
    return viewer.role == "gm" or clue.shared or any(viewer.owns(state.characters[each]) for each in clue.found_by)


def clues_view(state: State, viewer: Viewer) -> dict[str, ClueView]:
    return {clue.id: _clue(state, viewer, clue) for clue in state.clues.values() if holds(state, viewer, clue)}


def _clue(state: State, viewer: Viewer, clue: Clue) -> ClueView:
    # Who else has found a clue is known only once it is shared.
    knows_of = viewer.sees if clue.shared else viewer.owns
    finders = [finder for finder in clue.found_by if knows_of(state.characters[finder])]
    if viewer.role != "gm":
        return ClueView(clue.id, clue.place, clue.text, finders, clue.shared, title=clue.title, put_away=clue.put_away)
    return ClueView(
        clue.id,
        clue.place,
        clue.text,
        finders,
        clue.shared,
        clue.talents,
        clue.skill,
        clue.title,
        clue.put_away,
        clue.case,
        clue.place_id,
    )


def clue_pages_view(state: State, viewer: Viewer) -> dict[str, CluePageView]:
    """A player gets none for plain text, or its arrival would tell them that the GM had written a note on the clue."""
    if viewer.role == "gm":
        return {
            page.id: CluePageView(
                page.id, page.body.elements, page.body.markdown, page.notes.markdown, page.notes.elements
            )
            for page in state.clue_pages.values()
        }
    pages = (state.clue_pages.get(clue.id) for clue in state.clues.values() if holds(state, viewer, clue))
    return {page.id: CluePageView(page.id, page.body.elements) for page in pages if page and page.body.is_formatted}


def cases_view(state: State, viewer: Viewer) -> dict[str, CaseView]:
    return {
        case.id: CaseView(
            case.id,
            case.title,
            case.places,
            case.clues,
            case.people,
            case.closed,
            case.notes.markdown,
            case.notes.elements,
        )
        for case in state.cases.values()
        if viewer.role == "gm"
    }


def places_view(state: State, viewer: Viewer) -> dict[str, PlaceView]:
    return {
        place.id: PlaceView(place.id, place.case, place.title, place.notes.markdown, place.notes.elements)
        for place in state.places.values()
        if viewer.role == "gm"
    }
