"""What a page is told of the game in play."""

from recamara_protocol.base import Band, Cost, Extra, Limit, Manoeuvre, Output, SituationKind, Topic
from recamara_protocol.queries.base import Query, Result
from recamara_protocol.sheets import Settings


class Rulebook(Query, frozen=True):
    """The lists that a page needs to draw this game's forms."""

    for_players = True


class Preset(Output, frozen=True):
    """A named shot modifier. A shot takes one from each `line`, unless they stack.

    One with a `situation` can stay on a character. An `implied` one follows from the rest of the shot.
    """

    id: str
    line: str
    value: int
    stacks: bool = False
    situation: SituationKind | None = None
    implied: bool = False


class HitPointsRule(Output, frozen=True):
    """Hit points are an `attribute` multiplied by one of `times`, the usual one first."""

    attribute: str
    times: list[int]


class RulebookResult(Result, frozen=True):
    """`features` may hold `aim`, `budget`, `group`, `untrained`, `first_aid`, `wound_clock`, `strays`, `extras`,
    `movement`, `open_attributes`, `critical_width`, `declaring`, `rate_of_fire`, `skill_list`, `located_wounds` and
    `unnoticed`.

    `dice` has the sides of each die of a roll. `traits` names the listed attributes and skills by language.
    `actions` are those for `act`; `difficulties` run from easiest to hardest; `topics` is by event type.
    `limits` is by struct and field, as in `weapon_sheet.capacity`.
    `words` has the game's own terms by language, such as `preset.cover_partial`, and `dice_labels` the key there of
    each die that has a name. `samples` is how many characters `add_samples` adds.
    `attribute_groups` lays out further attributes, and `skill_list` has the skills to offer under each, unless the
    table's settings have their own. `range_presets` are those that a weapon's `range_edges` pick among.
    """

    dice: list[int]
    features: list[str]
    attributes: list[str]
    skills: list[str]
    traits: dict[str, dict[str, str]]
    talents: list[str]
    difficulties: list[int]
    actions: dict[str, Cost]
    manoeuvres: list[Manoeuvre]
    bands: dict[Band, int]
    presets: list[Preset]
    default_settings: Settings
    topics: dict[str, Topic]
    words: dict[str, dict[str, str]]
    dice_labels: list[str | None]
    samples: int
    limits: dict[str, Limit]
    extras: list[Extra]
    attribute_groups: dict[str, list[str]]
    skill_list: dict[str, list[str]]
    hit_points: HitPointsRule | None
    range_presets: list[str]
    professions: list[str]
    preparation: list[str]
    """The types of event that are no part of the story."""
    sample_case: bool
    """Whether the game comes with a case."""
