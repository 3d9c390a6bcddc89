"""The state of a table as one audience sees it. What that audience may not know is absent."""

from msgspec import UNSET, UnsetType

from recamara_protocol.base import (
    AmmoStatus,
    Burst,
    Condition,
    Deals,
    Defence,
    GameName,
    Location,
    Manoeuvre,
    Output,
    Peril,
    PromptKind,
    Severity,
    Visibility,
)
from recamara_protocol.board import BoardView, PinView, StringView
from recamara_protocol.cases import CaseView, CluePageView, NoteView, PlaceView
from recamara_protocol.creation import CreationView, RewardsView
from recamara_protocol.sheets import Belongings, Dossier, Settings, WeaponSheet


class CounterView(Output, frozen=True):
    """The truth about a gun. `dry` while its status is `ready` means that the next shot is a click."""

    marks: int
    needed: int
    dry: bool
    last_magazine: bool


class AmmoView(Output, frozen=True):
    """`status` is what the character knows; `announced`, that the last magazine has been called.

    `rounds` is what is left when the table counts them.
    """

    status: AmmoStatus
    announced: bool = False
    rounds: int | None = None
    counter: CounterView | None = None


class WeaponView(Output, frozen=True):
    """`ranged` says that its usual attack is `shoot`, and not `strike`."""

    id: str
    name: str
    damage: str | None = None
    trait: str | None = None
    capacity: int | None = None
    point_blank: float | None = None
    range: float | None = None
    bursts: dict[Burst, int] = {}
    dropped: bool = False
    ammo: AmmoView | None = None
    ranged: bool = False
    rate_of_fire: int | None = None
    range_edges: list[float] = []
    deals: Deals | None = None


class ActionsLeft(Output, frozen=True):
    """How many actions remain, and how many of those may be complex. Both are 0 outside one's turn."""

    total: int
    complex: int


class HoldView(Output, frozen=True):
    manoeuvre: Manoeuvre
    by: str | None = None


class LocatedWoundView(Output, frozen=True):
    """`effects` are what it is doing now, each a key of the game's `wound_effect` words.

    While it bleeds, it costs a point for each `bleeds_every` rounds.
    """

    id: int
    location: Location
    severity: Severity
    points: int
    effects: list[str] = []
    bleeds_every: int | None = None


class WoundsView(Output, frozen=True):
    """Times are minutes on the game clock.

    With `needs_first_aid` the character dies as round `dies_after_round` ends or, without one, when the clock
    next moves. `luck_check_at` is the next check for an untreated wound. Only the GM sees `wakes_at`.

    `wound_points` are those of the hit points lost that are wounds, and not just blows. The character's `hp` is what
    they believe: where harm has gone unnoticed, the GM alone has `true_hp`.
    """

    penalised: bool = False
    unconscious: bool = False
    needs_first_aid: bool = False
    dies_after_round: int | None = None
    luck_check_at: int | None = None
    wakes_at: int | None = None
    wound_points: int = 0
    located: list[LocatedWoundView] = []
    true_hp: int | None = None


class RightsView(Output, frozen=True):
    """The sheet's fields that this viewer may `edit`, and the visibilities of the rolls whose faces they may give."""

    edit: list[str]
    type_dice: list[Visibility]


class CharacterView(Output, frozen=True):
    """The fields from `hidden` on are for the GM and the owners.

    `movement` is the current figure, wounds included; `typed_movement` is the sheet's own, if it has one.
    `actions_left` is present in an encounter of a game that budgets actions. `aiming_at` names the target.
    `rights` is present if this viewer may give the character's commands. `gm_notes` is for the GM alone.
    `situation` is for everyone, and so is `investigator`: a case or the samples made them for a player to take.
    """

    id: str
    name: str
    owners: list[str]
    condition: Condition
    actor_uuid: str | None = None
    weapons: list[WeaponView] | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    attributes: dict[str, int] | UnsetType = UNSET
    skills: dict[str, int] | UnsetType = UNSET
    talents: list[str] | UnsetType = UNSET
    max_hp: int | UnsetType = UNSET
    hp: int | UnsetType = UNSET
    movement: int | UnsetType | None = UNSET
    typed_movement: int | None = None
    notes: str = ""
    defence: Defence | None = None
    defence_trait: str | None = None
    wounds: WoundsView | None = None
    holds: list[HoldView] = []
    aiming_at: str | None = None
    actions_left: ActionsLeft | None = None
    rights: RightsView | None = None
    dossier: Dossier | None = None
    belongings: Belongings | None = None
    gm_notes: str = ""
    armour: int = 0
    armour_covers: list[Location] = []
    situation: list[str] = []
    put_away: bool = False
    alias: str | None = None
    portrait: str | None = None
    rewards: RewardsView | None = None
    punch: int | None = None
    investigator: bool = False


class EncounterView(Output, frozen=True):
    round: int
    order: list[str]
    current: str | None
    surprised: list[str] = []
    may_end_turn: bool = False


class ContestView(Output, frozen=True):
    """`character` is after `opponent`, and wins at a `gap` of 0. The opponent wins at a gap of `length`."""

    id: str
    character: str
    trait: str
    opponent: str
    opponent_trait: str
    gap: int
    length: int
    rounds: int
    winner: str | None = None


class Lead(Output, frozen=True):
    """A clue that a search could turn up.

    `talent` is the searcher's own that finds it with no roll; `here`, that it is at the scene or, with no scene, that
    the search names its place; `named`, that the search has a word of its title, or names someone who knows it.
    """

    clue: str
    here: bool
    talent: str | None = None
    named: bool = False


class PromptView(Output, frozen=True):
    """A question about `character`. `options` are this viewer's choices: none means that the GM decides.

    `for_owners` says that it is put to the character's owners, and `may_type_dice` that this viewer may give a `roll`.

    - `defence` (`dodge`, `parry`, `none`): `source` attacks, with `weapon_name` or a `manoeuvre`.
    - `roll` (`roll`): the GM asks for `trait`, or it decides the group check whose prompt it `follows`.
    - `oppose` (`roll`): `source` challenges them, and they answer with `trait`.
    - `help` (`roll`, `decline`): `source` leads a group check of `trait`.
    - `group` (GM: `finish`): the leader waits for the helpers in `candidates`.
    - `stray`, `spread` (GM: `hit`, `none`): which `candidates` a miss, or a shot at several, wounds.
    - `deadline` (GM: `roll`, `treated`, `spared`): a Luck check for an untreated wound is due.
    - `death` (GM: `dies`, `treated`, `spared`): the character is about to die of `peril`.
    - `search` (GM: `give`, `check`, `nothing`): `text` is the search, and `leads` the GM's clues.
    - `luck` (`roll`): the character has dropped to 0 hit points, and `trait` decides whether they live.
    """

    id: str
    kind: PromptKind
    character: str
    options: list[str]
    source: str | None = None
    trait: str | None = None
    modifier: int = 0
    visibility: Visibility = "public"
    weapon_name: str | None = None
    manoeuvre: Manoeuvre | None = None
    candidates: list[str] = []
    peril: Peril | None = None
    text: str = ""
    leads: list[Lead] = []
    for_owners: bool = False
    may_type_dice: bool = False
    follows: str | None = None


class ClueView(Output, frozen=True):
    """`text` is plain. `talents`, `skill`, `case`, `place_id` and `known_by` are for the GM."""

    id: str
    place: str
    text: str
    found_by: list[str]
    shared: bool
    talents: list[str] = []
    skill: str | None = None
    title: str = ""
    put_away: bool = False
    case: str | None = None
    place_id: str | None = None
    known_by: list[str] = []


class PersonView(Output, frozen=True):
    """Someone whom the table has met, as last seen. `id` is that of their character, which may be hidden or gone."""

    id: str
    name: str
    portrait: str | None = None
    condition: Condition = "fine"
    put_away: bool = False


class StockedView(Output, frozen=True):
    """A weapon in the armoury. Only the GM gets one that is `hidden`. `made_up` marks a sample's invented figures."""

    id: str
    weapon: WeaponSheet
    hidden: bool = False
    made_up: bool = False


class StateView(Output, frozen=True):
    game: GameName
    settings: Settings
    clock: int
    characters: dict[str, CharacterView]
    prompts: dict[str, PromptView]
    encounter: EncounterView | None
    clues: dict[str, ClueView]
    cases: dict[str, CaseView] = {}
    places: dict[str, PlaceView] = {}
    clue_pages: dict[str, CluePageView] = {}
    armoury: dict[str, StockedView] = {}
    creations: dict[str, CreationView] = {}
    notes: dict[str, NoteView] = {}
    people: dict[str, PersonView] = {}
    boards: dict[str, BoardView] = {}
    pins: dict[str, PinView] = {}
    strings: dict[str, StringView] = {}
    contests: dict[str, ContestView] = {}
    scene: str | UnsetType | None = UNSET


class Changes(Output, frozen=True):
    """What changed in a view: each collection by id (`null` removes); `clues` and every other key whole."""

    settings: Settings | UnsetType = UNSET
    clock: int | UnsetType = UNSET
    characters: dict[str, CharacterView | None] = {}
    prompts: dict[str, PromptView | None] = {}
    encounter: EncounterView | UnsetType | None = UNSET
    clues: dict[str, ClueView] | UnsetType = UNSET
    cases: dict[str, CaseView | None] = {}
    places: dict[str, PlaceView | None] = {}
    clue_pages: dict[str, CluePageView | None] = {}
    armoury: dict[str, StockedView | None] = {}
    creations: dict[str, CreationView | None] = {}
    notes: dict[str, NoteView | None] = {}
    people: dict[str, PersonView | None] = {}
    boards: dict[str, BoardView | None] = {}
    pins: dict[str, PinView | None] = {}
    strings: dict[str, StringView | None] = {}
    contests: dict[str, ContestView | None] = {}
    scene: str | UnsetType | None = UNSET


class ArchiveView(Output, frozen=True):
    """Some of what is put away, each collection by id and as a state would have it. In an entry, `null` removes."""

    characters: dict[str, CharacterView | None] = {}
    people: dict[str, PersonView | None] = {}
    clues: dict[str, ClueView | None] = {}
    clue_pages: dict[str, CluePageView | None] = {}
    cases: dict[str, CaseView | None] = {}
    places: dict[str, PlaceView | None] = {}
    notes: dict[str, NoteView | None] = {}
    pins: dict[str, PinView | None] = {}
    strings: dict[str, StringView | None] = {}
