"""An entry's events as each audience is told them. This is fixed when the entry is made, and stored with it."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from recamara.rules.model.character import Character
from recamara.rules.model.state import Patch, State
from recamara.table.audience import PUBLIC, Cast, Reader, Viewer, Views, changes_sight
from recamara.table.event_audiences import EVENTS
from recamara.table.event_views import event_view, is_gm_only
from recamara.table.marks import anyone_named, people_named
from recamara_protocol.base import Topic
from recamara_protocol.events import AnyEvent, Repeated, Undone


class Story(Struct, frozen=True, omit_defaults=True):
    """`names` are those of the characters in the events, as they were at the time."""

    events: list[AnyEvent] = []
    names: dict[str, str] = {}


_Heard = list[AnyEvent | None]
"""An entry's events as one audience gets them, with None in the place of each that it does not."""


def stories(events: list[AnyEvent], before: State, after: State, patch: Patch, *, forced: bool) -> Views[Story]:
    cast = after.characters
    if None in patch.characters.values():  # The events name a character whom the entry has deleted.
        cast = before.characters | cast
    if met := people_named(events):
        cast = cast | _as_last_seen(met, after)
    earlier = cast | before.characters if patch.characters and changes_sight(before, patch) else None
    if forced:
        events = [replace(event, forced=True) for event in events]
    names = _names(events, cast)

    reader = _reader(PUBLIC, names, cast, earlier, before, after)
    public = [event_view(reader, event) for event in events]
    if public == events:  # Nobody can be told more than all of it.
        whole = Story(events, names)
        return _aliased(Views(whole, whole), cast)

    # Only the owners of a character in an event that the public does not get whole can be told more.
    partial = {
        n: anyone_named([event]) for n, event in enumerate(events) if public[n] is not event and not is_gm_only(event)
    }
    private = []
    for users, positions in _owners_of(partial, cast, earlier):
        viewer, own = Viewer("player", users[0]), public.copy()
        for n in positions:
            own[n] = event_view(_reader(viewer, partial[n], cast, earlier, before, after), events[n])
        if own != public:
            private.append((users, own))

    def story(heard: _Heard) -> Story:
        told = list(filter(None, heard))
        return Story(told, _names(told, cast))

    marked = events if all(public) else _mark_seen_by(events, public, [own for _, own in private])
    by_user: dict[str, Story] = {}
    for users, own in private:
        by_user |= dict.fromkeys(users, story(own))
    return _aliased(Views(Story(marked, names), story(public), by_user), cast)


def _as_last_seen(people: list[str], state: State) -> dict[str, Character]:
    """Those of them who are out of sight, each with the name that the table knows as their alias."""
    cast = {}
    for person in filter(None, map(state.people.get, people)):
        character = state.characters.get(person.id) or Character(person.id, person.name, 1, 1, hidden=True)
        if character.hidden:
            cast[person.id] = replace(character, alias=person.name if person.name != character.name else None)
    return cast


def _aliased(told: Views[Story], cast: Cast) -> Views[Story]:
    """Each story under the names that its audience knows. That can give an owner a story of their own."""
    aliased = [cast[key] for key in told.gm.names if cast[key].alias]
    if not aliased:
        return told

    def known_to(viewer: Viewer) -> Story:
        story = told.of(viewer)
        return Story(story.events, {key: viewer.name_of(cast[key]) for key in story.names})

    owners = [user for character in aliased if character.id in told.public.names for user in character.owners]
    private = {user: known_to(Viewer("player", user)) for user in dict.fromkeys([*told.private, *owners])}
    return Views(told.gm, known_to(PUBLIC), private)


def _reader(
    viewer: Viewer, named: Collection[str], cast: Cast, earlier: Cast | None, before: State, after: State
) -> Reader:
    unseen = {key for key in named if cast[key].hidden and not viewer.owns(cast[key])}
    as_before = _reader(viewer, named, earlier, None, before, after) if earlier else None
    return Reader(viewer, cast, after.settings, unseen, before.people, as_before)


def _owners_of(named: dict[int, list[str]], cast: Cast, earlier: Cast | None) -> list[tuple[list[str], set[int]]]:
    """Given the characters in some events, by position: their owners, each with the positions that concern them.

    Users who own, and owned, the same characters are told the same, and so come together.
    """
    owned: dict[str, list[tuple[int, str, str]]] = {}
    for n, keys in named.items():
        for key in keys:
            for user in cast[key].owners:
                owned.setdefault(user, []).append((n, key, "now"))
            for user in earlier[key].owners if earlier else ():
                owned.setdefault(user, []).append((n, key, "before"))
    if not owned:
        return []
    groups: dict[tuple[tuple[int, str, str], ...], list[str]] = {}
    for user, theirs in owned.items():
        groups.setdefault(tuple(theirs), []).append(user)
    return [(users, {n for n, _, _ in theirs}) for theirs, users in groups.items()]


def _mark_seen_by(events: list[AnyEvent], public: _Heard, private: list[_Heard]) -> list[AnyEvent]:
    """Sets `seen_by` on each event that the public does not get: in `private` itself, and in the GM's, returned."""
    marked = [event if public[n] else replace(event, seen_by="gm") for n, event in enumerate(events)]
    for own in private:
        for n, view in enumerate(own):
            if view and not public[n]:
                own[n], marked[n] = replace(view, seen_by="owners"), replace(events[n], seen_by="owners")
    return marked


def _names(events: Iterable[AnyEvent], cast: Cast) -> dict[str, str]:
    return {key: cast[key].name for key in anyone_named(events)}


def labelled(told: Views[Story], label: Undone | Repeated, *, alone: bool) -> Views[Story]:
    """`label` for exactly those who were `told` something: before that story or, if `alone`, in its place."""
    if not told.public.events:
        label = replace(label, seen_by="owners" if told.private else "gm")

    def with_label(story: Story) -> Story:
        return Story([label]) if alone else Story([label, *story.events], story.names)

    return Views(
        with_label(told.gm),
        with_label(told.public) if told.public.events else told.public,
        {user: with_label(own) for user, own in told.private.items()},
    )


def narrow(story: Story, topics: Collection[Topic] | None, character: str | None = None) -> Story:
    """Only the events of some topics and, given a character, nothing unless the story names them."""
    if character is not None and character not in story.names:
        return Story()
    if topics is None:
        return story
    return _only(story, [event for event in story.events if event.topic in topics])


def as_logged(told: Views[Story], viewer: Viewer, *, undone: bool) -> Story:
    """What the viewer's log has of an entry now. Undoing a clue takes it back from the players who were told it."""
    story = told.of(viewer)
    if not undone or viewer.role == "gm":
        return story
    return _only(story, [event for event in story.events if not EVENTS[type(event)].retracted])


def _only(story: Story, events: list[AnyEvent]) -> Story:
    return Story(events, {key: story.names[key] for key in anyone_named(events)})
