"""Which pictures a player or an observer may be sent, besides those that they uploaded. The GM may have any."""

from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara.table.casebook_views import holds
from recamara.table.creations import creations_view
from recamara.table.people import people_view


def pictures_shown(state: State, viewer: Viewer) -> set[str]:
    portraits = {each.portrait for each in state.characters.values() if each.portrait and viewer.sees(each)}
    portraits.update(each.sheet.portrait for each in creations_view(state, viewer).values() if each.sheet.portrait)
    portraits.update(each.portrait for each in people_view(state).values() if each.portrait)
    pages = (page for page in state.clue_pages.values() if holds(state, viewer, state.clues[page.id]))
    return portraits.union(*(page.body.pictures for page in pages))
