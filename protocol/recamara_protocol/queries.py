"""Queries, which make no entry, each followed by the `result` frame that answers it."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from recamara_protocol.base import Band, Cost, Extra, Id, Limit, Manoeuvre, Name, Output, Role, Seq, Topic
from recamara_protocol.commands import AnyCommand, Request, RollCommand
from recamara_protocol.events import FieldChange, LeftOut, Modifier, Purpose, SheetWarning
from recamara_protocol.frames import Entry, Topics
from recamara_protocol.sheets import Settings, Sheet, WeaponTraits


class Query(Request, frozen=True):
    pass


class Result(Output, frozen=True, kw_only=True, tag_field="type", tag="result"):
    id: str = ""


class Ping(Query, frozen=True):
    """Answered with an empty result: the way for a browser to tell a quiet link from a dead one."""

    for_players = True


class Odds(Query, frozen=True):
    """The exact chances of a command, which the asker must be allowed to give."""

    for_players = True
    command: RollCommand


class OddsResult(Result, frozen=True):
    """Chances run from 0 to 1. `refusal` is the code that the command would get unless forced.

    For the GM only: `win` and `lose` against a known defence or opponent, `defences` (the chance of a hit for
    each one possible), `runs_dry` for this shot, and `click` if there will be no roll. In a group check
    `success` and `critical` take in the helpers, and `target` does not. `forceable`, that `force` gets past the
    refusal, is for the GM too, and so is `reveals`: the hidden characters whom the roll's modifiers will give away.
    """

    trait: str
    target: int
    modifiers: list[Modifier]
    success: float
    critical: float
    untrained: str | None = None
    refusal: str | None = None
    win: float | None = None
    lose: float | None = None
    defences: dict[str, float] = {}
    runs_dry: float | None = None
    click: bool = False
    forceable: bool = False
    reveals: list[str] = []


class Rulebook(Query, frozen=True):
    """The lists that a page needs to draw this game's forms."""

    for_players = True


class Preset(Output, frozen=True):
    """A named shot modifier. A shot takes one from each `line`, unless they stack."""

    id: str
    line: str
    value: int
    stacks: bool = False


class HitPointsRule(Output, frozen=True):
    """Hit points are an `attribute` multiplied by one of `times`, the usual one first."""

    attribute: str
    times: list[int]


class RulebookResult(Result, frozen=True):
    """`features` may hold `aim`, `budget`, `group`, `untrained`, `first_aid`, `wound_clock`, `strays`, `extras`,
    `movement`, `open_attributes`, `critical_width` and `declaring`.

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
    words: dict[str, dict[str, str]] = {}
    dice_labels: list[str | None] = []
    samples: int = 0
    limits: dict[str, Limit] = {}
    extras: list[Extra] = []
    attribute_groups: dict[str, list[str]] = {}
    skill_list: dict[str, list[str]] = {}
    hit_points: HitPointsRule | None = None
    range_presets: list[str] = []


class PreviewSheet(Query, frozen=True):
    """What is wrong with a sheet, without saving it. It is refused if saving it would be."""

    for_players = True
    sheet: Sheet


class PreviewSheetResult(Result, frozen=True):
    warnings: list[SheetWarning]


class PreviewImport(Query, frozen=True):
    """What `import_actor` would do: to `character` or, without one, to whichever character the actor is of."""

    actor: dict[str, Any] | str
    character: Id | None = None
    traits: WeaponTraits = {}


class PreviewImportResult(Result, frozen=True):
    """`character` is null if the import would make a new one. `name` and `sheet` are as they would be afterwards."""

    character: str | None
    name: str
    changes: list[FieldChange]
    left_out: list[LeftOut]
    needs_trait: list[str]
    warnings: list[SheetWarning]
    sheet: Sheet


class History(Query, frozen=True):
    """The latest entries before `before` that the asker saw, narrowed to some topics or one character.

    With `text`, even an empty one, the whole log is searched at once for entries that have each of its words.
    """

    for_players = True
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    topics: Topics | None = None
    character: Id | None = None
    text: Annotated[str, Meta(max_length=200)] | None = None


class HistoryResult(Result, frozen=True):
    """Entries are oldest first. While `before` is not null, asking again with it may bring more."""

    entries: list[Entry]
    before: int | None


class PreviewUndo(Query, frozen=True):
    """What `undo` would take back or, given a `seq`, what that entry was."""

    seq: Seq | None = None


class AdjustableRoll(Output, frozen=True):
    """One character's roll in an entry, with the free `modifier` that it had."""

    character: str
    purpose: Purpose
    trait: str
    modifier: int


class PreviewUndoResult(Result, frozen=True):
    """`adjustable` lists the fields of `repeat` that this entry's `command` takes, and `rolls` its `modifiers`."""

    entry: Entry
    command: AnyCommand
    repeatable: bool
    adjustable: list[str]
    rolls: list[AdjustableRoll] = []


class Forecast(Query, frozen=True):
    """Each tracked gun's chance of running dry over the next `shots`."""

    shots: Annotated[int, Meta(ge=1, le=50)] = 12


class GunForecast(Output, frozen=True):
    """`dry_by[n]` is the chance that the gun is dry after n + 1 more shots."""

    character: str
    weapon: str
    dry_by: list[float]


class ForecastResult(Result, frozen=True):
    guns: list[GunForecast]


class DiceStats(Query, frozen=True):
    """The table's latest rolls against what fair dice would give."""


class Bin(Output, frozen=True):
    """Rolls that totalled from `low` to `high`."""

    low: int
    high: int
    count: int
    expected: float


class DiceStatsResult(Result, frozen=True):
    rolls: int
    bins: list[Bin]


class FollowPresence(Query, frozen=True):
    """Answered with an empty result; a `presence` frame follows now, and whenever it changes."""


class Link(Output, frozen=True):
    """A token's public side. `current` marks the one that this connection used."""

    id: str
    role: Role
    user: str | None
    label: str
    created: str
    current: bool = False


class ListLinks(Query, frozen=True):
    """The table's links, without their tokens."""


class ListLinksResult(Result, frozen=True):
    links: list[Link]


class CreateLink(Query, frozen=True):
    """Make a token. A player's needs a `user`. `origin` is where the asker reached the server."""

    role: Role
    user: Id | None = None
    label: Name | None = None
    origin: Name | None = None


class CreateLinkResult(Result, frozen=True):
    """The only time that `token` is shown. `qr` is `url` as rows of 0 and 1, without a margin.

    `local_only` warns that `url` works on the server's own computer and nowhere else.
    """

    link: Link
    token: str
    url: str
    qr: list[str]
    local_only: bool


class RevokeLink(Query, frozen=True):
    """Cancel a token and close its sockets. Answered with an empty result."""

    link: Id


class ExportTable(Query, frozen=True):
    """The whole table as a file, without its tokens."""


class ExportTableResult(Result, frozen=True):
    """`data` is the file, in base64."""

    filename: str
    data: str


class LastBackup(Query, frozen=True):
    """When the server's data was last backed up."""


class LastBackupResult(Result, frozen=True):
    """`at` is in UTC, or null if there is no backup yet. `failed` says that the server's latest attempt did.

    `automatic` is false if the server makes none by itself. A server with a public URL does not tell its `folder`.
    """

    at: str | None
    failed: bool
    automatic: bool
    folder: str | None


FoundryInstall = Literal["installed", "not_installed", "not_found"]
"""Whether a Foundry on the server's computer has Recámara's system. `not_found` means that there is no Foundry."""


class NetworkAddress(Output, frozen=True):
    """One of the computer's addresses. It is not `likely` to serve a phone if it is public, a VPN's or Docker's."""

    address: str
    adapter: str
    likely: bool


class Phones(Output, frozen=True):
    """`address` and `url` are where phones can join, or null while they cannot. The best of `addresses` is first."""

    address: str | None
    url: str | None
    addresses: list[NetworkAddress]


class Host(Query, frozen=True):
    """About the computer that the server runs on."""


class HostResult(Result, frozen=True):
    """Both are null unless the asker is at that computer and the server was started by `recamara` alone."""

    foundry: FoundryInstall | None
    phones: Phones | None


class SetPhones(Query, frozen=True):
    """Let phones on the network join, at `address` or else the likeliest one, or stop and disconnect them."""

    on: bool
    address: Name | None = None


class SetPhonesResult(Result, frozen=True):
    phones: Phones


AnyQuery = (
    Ping
    | Odds
    | Rulebook
    | PreviewSheet
    | PreviewImport
    | History
    | PreviewUndo
    | Forecast
    | DiceStats
    | FollowPresence
    | ListLinks
    | CreateLink
    | RevokeLink
    | ExportTable
    | LastBackup
    | Host
    | SetPhones
)
