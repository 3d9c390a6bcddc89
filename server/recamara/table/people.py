"""Those whom the table has met, who look the same to everyone."""

from recamara.games import GAMES
from recamara.rules.cases.meeting import as_seen
from recamara.rules.model.state import State
from recamara_protocol.views import PersonView


def people_view(state: State) -> dict[str, PersonView]:
    return {key: view for key in state.people if (view := person_view(state, key))}


def person_view(state: State, person_id: str) -> PersonView | None:
    person, character = state.people.get(person_id), state.characters.get(person_id)
    if person is None:
        return None
    if character and not character.hidden:
        person = as_seen(GAMES[state.game], character)
    return PersonView(person.id, person.name, person.portrait, person.condition, person.archived)
