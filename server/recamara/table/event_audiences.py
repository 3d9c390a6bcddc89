"""Who is told of each event, and of each of its fields. What is not declared here reaches the GM alone.

A character that the reader cannot see is never named: a field marked `Who` loses that id, and an event that
requires it is not told at all. So `_everyone` means everyone who can see those whom the event is about.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from recamara.table.audience import Reader
from recamara.table.marks import READ_BY_OWNERS
from recamara_protocol import events as e
from recamara_protocol.base import Visibility
from recamara_protocol.creation import CreationRoll

Audience = Callable[[Reader, Any], bool]
"""Whether a player or an observer is among those told, given the event."""


class Items(Struct, frozen=True):
    """For a list: everyone told of the event gets the items that pass the test."""

    allowed: Callable[[Any], bool]


class Told:
    """An event goes `to` an audience with those `fields`. Each other field has a narrower audience of its own.

    Whoever gains sight of a character in a command is told only of its `present` events, which say how things now
    stand. An event that is `retracted` leaves the players' logs when its entry is undone.
    """

    def __init__(
        self,
        to: Audience,
        fields: str = "",
        *,
        present: bool = False,
        retracted: bool = False,
        **narrower: Audience | Items,
    ) -> None:
        self.to = to
        self.gm_only = to is _gm
        self.fields = fields.split()
        self.present = present
        self.retracted = retracted
        self.narrower = narrower


def _everyone(reader: Reader, event: Any) -> bool:
    return True


def _gm(reader: Reader, event: Any) -> bool:
    return False


def _owners(reader: Reader, event: Any) -> bool:
    return reader.viewer.owns(reader.cast[event.character])


def _owners_if_news(reader: Reader, saved: e.CharacterSaved) -> bool:
    """A save that shows them nothing would say that the GM has written something about their character."""
    return _owners(reader, saved) and (saved.created or any(map(_ON_FIELDS_OWNERS_READ.allowed, saved.changes)))


def _owners_or_else_everyone(reader: Reader, event: Any) -> bool:
    return event.character is None or _owners(reader, event)


def _addressed(reader: Reader, line: e.Narrated | e.RecapAdded) -> bool:
    theirs = any(reader.viewer.owns(reader.cast[each]) for each in line.characters)
    return not line.aside and (theirs or not line.characters)


def _seeing_ammo(reader: Reader, event: Any) -> bool:
    return reader.viewer.sees_ammo(reader.cast[event.character], reader.settings)


def _seeing_counter(reader: Reader, event: Any) -> bool:
    return reader.viewer.sees_counter(reader.cast[event.character], reader.settings)


def _seeing_target(reader: Reader, event: Any) -> bool:
    return event.target not in reader.unseen


def _seeing_or_knowing(reader: Reader, event: Any) -> bool:
    return event.character not in reader.unseen or event.character in reader.met


def _noticing(reader: Reader, harm: e.Harmed) -> bool:
    return not harm.unnoticed and any(victim not in reader.unseen for victim in harm.characters)


def _shown_roll(reader: Reader, roll: e.Rolled) -> bool:
    return _shown(reader, roll.visibility, roll.character)


def _shown_either_roll(reader: Reader, result: e.Opposed) -> bool:
    return _shown(reader, result.visibility, result.character) or _shown(reader, result.visibility, result.target)


def _shown(reader: Reader, visibility: Visibility, roller: str) -> bool:
    return visibility == "public" or (visibility == "gm" and reader.viewer.owns(reader.cast[roller]))


def _if_played(reader: Reader, roll: e.Rolled) -> bool:
    """The numbers behind the roll of a character with no owner would give away a sheet that no player has.

    Those of a shot at someone unseen would give away that target's situation.
    """
    if roll.hidden_targets and any(target in reader.unseen for target in roll.hidden_targets):
        return False
    return bool(reader.cast[roll.character].owners)


def _if_source_played(reader: Reader, wound: e.Wounded) -> bool:
    return wound.source is not None and wound.source not in reader.unseen and bool(reader.cast[wound.source].owners)


def _if_time_passed(reader: Reader, time: e.ClockAdvanced) -> bool:
    return time.minutes > 0


_ON_FIELDS_OWNERS_READ = Items(lambda item: item.field in READ_BY_OWNERS)
_GUN = "character weapon weapon_name"

EVENTS: dict[type[e.Event], Told] = {
    # Rolls
    e.Rolled: Told(
        _shown_roll,
        "character trait purpose faces success grade supplied visibility hidden_targets",
        target=_if_played,
        modifiers=_if_played,
        untrained=_if_played,
        total=_if_played,
    ),
    e.Opposed: Told(_shown_either_roll, "character target winner visibility"),
    e.Prompted: Told(_owners, "character prompt kind trait text"),
    e.PromptDismissed: Told(_owners, "character kind withdrawn"),
    e.PassedOver: Told(_gm, "character reason"),
    e.ContestStarted: Told(_everyone, "character target gap length"),
    e.ContestMoved: Told(_everyone, "character target gap length step"),
    e.ContestEnded: Told(_everyone, "character target winner"),
    e.ContestCleared: Told(_gm, "character target"),
    # Combat
    e.Shot: Told(_everyone, f"{_GUN} target also distances burst", distance=_seeing_target, band=_seeing_target),
    e.BulletFired: Told(_everyone, "character number target"),
    e.StrikeDeclared: Told(_everyone, "character target weapon_name manoeuvre"),
    e.Struck: Told(_everyone, "character defence hit target weapon_name manoeuvre"),
    e.Aimed: Told(_everyone, "character target"),
    e.Acted: Told(_everyone, "character action cost text"),
    e.SituationSet: Told(_everyone, "character presets"),
    e.Released: Told(_everyone, "character"),
    e.Warned: Told(_everyone, "character code"),
    e.WeaponMoved: Told(_everyone, "character weapon_name how target"),
    e.EncounterStarted: Told(_everyone, "order surprised", present=True),
    e.EncounterReordered: Told(_gm, "order"),
    e.EncounterEnded: Told(_everyone),
    e.Joined: Told(_everyone, "character", present=True),
    e.Left: Told(_everyone, "character"),
    e.RoundStarted: Told(_everyone, "round"),
    e.TurnStarted: Told(_everyone, "character round rewound", present=True),
    # Wounds
    e.Harmed: Told(_noticing, "characters text unnoticed", damage=_gm),
    e.Wounded: Told(_everyone, "character amount source dice location supplied", hp=_owners, parts=_if_source_played),
    e.HpAdjusted: Told(_owners, "character amount hp dice"),
    e.ConditionChanged: Told(_everyone, "character condition peril"),
    e.KnockedOut: Told(_gm, "character minutes"),
    e.Woke: Told(_everyone, "character"),
    e.Aided: Told(_everyone, "character kind target saved healed dice stanched"),
    e.Treated: Told(_owners, "character peril"),
    e.Spared: Told(_owners, "character"),
    e.WoundsSet: Told(_owners, "character"),
    e.WoundTaken: Told(_owners, "character location severity effects bleeds_every"),
    e.Bled: Told(_owners, "character amount hp"),
    e.WoundTreated: Told(_owners, "character location removed"),
    e.HpUnnoticed: Told(_gm, "character amount true_hp dice"),
    e.HarmNoticed: Told(_everyone, "character amount", hp=_owners),
    # Ammunition
    e.AmmoMarked: Told(_seeing_counter, f"{_GUN} marks needed dry last_magazine"),
    e.AmmoRolled: Told(_gm, f"{_GUN} faces"),
    e.CounterSet: Told(_seeing_counter, _GUN),
    e.RanDry: Told(_everyone, _GUN, out=_seeing_ammo),
    e.Clicked: Told(_everyone, _GUN, out=_seeing_ammo),
    e.Reloaded: Told(_everyone, _GUN),
    e.Resupplied: Told(_seeing_ammo, _GUN),
    e.LastMagazine: Told(_everyone, _GUN),
    # The casebook
    e.Searched: Told(_owners, "character text"),
    e.FoundNothing: Told(_owners, "character"),
    e.ClueFound: Told(_owners, "character clue place text talent title", retracted=True),
    e.ClueShared: Told(_everyone, "clue place text character title", retracted=True),
    e.ClueShown: Told(_owners_or_else_everyone, "clue title character", retracted=True),
    e.NoteWritten: Told(_owners, "character erased"),
    e.TracksCovered: Told(_owners, "character talent text"),
    e.ClueSaved: Told(_gm, "clue place title asides"),
    e.ClueDeleted: Told(_gm, "clue place title"),
    e.CaseSaved: Told(_gm, "case title"),
    e.CaseImported: Told(_gm, "case title created people clues"),
    e.CaseDeleted: Told(_gm, "case title"),
    e.CaseClosed: Told(_gm, "case title"),
    e.CaseReopened: Told(_gm, "case title"),
    e.PlaceSaved: Told(_gm, "place title asides"),
    e.SceneSet: Told(_gm, "place title"),
    e.PlaceDeleted: Told(_gm, "place title"),
    e.Archived: Told(_gm, "characters clues back"),
    e.Met: Told(_everyone, "people", retracted=True),
    e.PersonForgotten: Told(_gm, "name"),
    # Creation and improvement
    e.CreationChanged: Told(_gm, "user how rolls profession text"),
    e.CreationApproved: Told(_everyone, "character"),
    e.ImprovementGranted: Told(_owners, "character level experience skill_points attribute_points talents"),
    e.Improved: Told(_owners, "character changes"),
    # The table
    e.CharacterSaved: Told(
        _owners_if_news, "character created by_player", changes=_ON_FIELDS_OWNERS_READ, warnings=_ON_FIELDS_OWNERS_READ
    ),
    e.CharacterDeleted: Told(_owners, "character"),
    e.Unmasked: Told(_seeing_or_knowing, "character alias", retracted=True),
    e.AliasWarned: Told(_gm, "character reason"),
    e.ActorImported: Told(_gm, "character left_out needs_trait"),
    e.ArmouryChanged: Told(_gm, "added replaced removed weapon_name"),
    e.Configured: Told(_everyone, "settings"),
    e.ClockAdvanced: Told(_if_time_passed, "minutes clock calendar", waiting=_gm),
    # Evenings
    e.Narrated: Told(_addressed, "text aside", characters=_gm, retracted=True),
    e.RecapAdded: Told(_addressed, "evening text aside", characters=_gm, retracted=True),
    e.EveningEnded: Told(_everyone, "number clock calendar met"),
    e.DateSet: Told(_everyone, "clock calendar"),
    e.Rested: Told(_everyone, "character days", daily=_owners, healed=_owners, hp=_owners),
    # These two go to whoever was told of the entry that they speak of: see `stories.labelled`.
    e.Undone: Told(_everyone, "seq"),
    e.Repeated: Told(_everyone, "seq"),
}

PARTS: dict[type[Struct], str] = {
    e.Modifier: "reason value",
    e.Thrown: "sides faces",
    CreationRoll: "of sides faces value then",
    e.FieldChange: "field key before after part name",
    e.SheetWarning: "field reason value key name",
    e.LeftOut: "name reason value",
}
"""The structs inside events, which are told whole. One with a field missing here is told to the GM alone."""
