"""An evening in brief. It is made from one audience's own stories, and so holds nothing that they were not told."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from recamara.table.stories import Story
from recamara_protocol import events as e
from recamara_protocol.base import Condition
from recamara_protocol.queries import RecapClue, RecapContest, RecapFight, RecapHurt, RecapLine, RecapResult

MAX_LINES = 500
_FALLEN = ("dying", "down", "dead")


def evening_ended(story: Story) -> e.EveningEnded | None:
    return next((event for event in story.events if isinstance(event, e.EveningEnded)), None)


def recap(stories: list[Story], at: str, *, complete: bool, later: Sequence[Story] = ()) -> RecapResult:
    """`stories` are oldest first, and the last ends the evening. Each person goes by their latest name in them.

    `later` are those since that may have added to a recap, this one or another.
    """
    ended = evening_ended(stories[-1])
    assert ended
    names = {key: name for story in stories for key, name in story.names.items()}
    events = [event for story in stories for event in story.events]

    def named(people: Iterable[str]) -> list[str]:
        return [names[person] for person in dict.fromkeys(people)]

    clues = [RecapClue(clue.title, clue.place, clue.text, named(finders)) for clue, finders in _clues(events).values()]
    fights = [
        RecapFight(named(fight.people), len(fight.rounds) or 1, fight.shots, named(fight.clicks), named(fight.fallen))
        for fight in _fights(events)
    ]
    contests = [
        RecapContest(names[event.character], names[event.target], caught=event.winner == event.character)
        for event in events
        if isinstance(event, e.ContestEnded) and event.winner
    ]
    hurt = [RecapHurt(names[person], lost, condition) for person, lost, condition in _hurt(events)]
    lines = [
        RecapLine(line.text, [story.names[each] for each in line.characters], line.aside)
        for story in (*stories, *later)
        for line in story.events
        if (isinstance(line, e.RecapAdded) and line.evening == ended.number) or isinstance(line, e.Narrated)
    ]
    complete = complete and len(lines) <= MAX_LINES
    met = named(ended.met)
    return RecapResult(
        ended.number, at, ended.clock, ended.calendar, met, clues, fights, hurt, complete, lines[-MAX_LINES:], contests
    )


def _clues(events: list[e.AnyEvent]) -> dict[str, tuple[e.ClueFound | e.ClueShared, list[str]]]:
    """Each as it was last told, with those who found or shared it."""
    clues: dict[str, tuple[e.ClueFound | e.ClueShared, list[str]]] = {}
    for event in events:
        if isinstance(event, e.ClueFound | e.ClueShared):
            _, finders = clues.get(event.clue, (event, []))
            clues[event.clue] = event, [*finders, event.character] if event.character else finders
    return clues


@dataclass
class _Fight:
    people: list[str] = field(default_factory=list)
    rounds: set[int] = field(default_factory=set)
    shots: int = 0
    clicks: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)

    def hear(self, event: e.AnyEvent) -> None:
        match event:
            case e.EncounterStarted():
                self.people += event.order
            case e.Joined():
                self.people.append(event.character)
            case e.RoundStarted():
                self.rounds.add(event.round)
            case e.TurnStarted():
                self.people.append(event.character)
                self.rounds.add(event.round)
            case e.Shot() | e.Struck():
                self.people += filter(None, (event.character, event.target))
                self.shots += isinstance(event, e.Shot)
            case e.Clicked():
                self.people.append(event.character)
                self.clicks.append(event.character)
            case e.ConditionChanged() if event.condition in _FALLEN:
                self.fallen.append(event.character)


def _fights(events: list[e.AnyEvent]) -> list[_Fight]:
    """A fight that the evening before left unfinished has no start, and one may have no end."""
    fights: list[_Fight] = []
    running = False
    for event in events:
        if not running and isinstance(event, e.EncounterStarted | e.RoundStarted | e.TurnStarted):
            fights.append(_Fight())
            running = True
        if running:
            fights[-1].hear(event)
            running = not isinstance(event, e.EncounterEnded)
    return [fight for fight in fights if fight.people]


def _hurt(events: list[e.AnyEvent]) -> Iterator[tuple[str, int, Condition | None]]:
    lost: Counter[str] = Counter()
    conditions: dict[str, Condition] = {}
    for event in events:
        match event:
            case e.Wounded() | e.Bled() | e.HarmNoticed() if event.amount > 0:
                lost[event.character] += event.amount
            case e.HpAdjusted() if event.amount < 0:
                lost[event.character] -= event.amount
            case e.ConditionChanged():
                conditions[event.character] = event.condition
    worse = [person for person, condition in conditions.items() if condition != "fine"]
    for person in dict.fromkeys([*lost, *worse]):
        yield person, lost[person], conditions.get(person)
