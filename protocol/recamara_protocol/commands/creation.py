"""Making a character, having the GM approve it, and improving it afterwards."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Id, Line, Name, Names, Points
from recamara_protocol.commands.base import Command, OwnerCommand
from recamara_protocol.creation import CreationMethod
from recamara_protocol.sheets import SheetChanges

Shares = Annotated[dict[Name, Annotated[int, Meta(ge=0, le=1_000)]], Meta(max_length=50)]
Spending = Annotated[dict[Name, Shares], Meta(max_length=10)]


class CreatorCommand(Command, frozen=True):
    """A command about the character that `user` is making, which they may give as well as the GM."""

    for_players = True
    user: Id


class StartCreation(CreatorCommand, frozen=True):
    """Begin, or begin again: by `steps`, with everything left to the dice (`random`), or with a `typed` sheet."""

    method: CreationMethod = "steps"


class ChooseProfession(CreatorCommand, frozen=True):
    """It rolls the skills, so only a fresh start changes it."""

    profession: Name


class PlaceSkills(CreatorCommand, frozen=True):
    """Give each skill one of the values rolled for its group. Doing it again takes back the later steps."""

    skills: Shares


class SpendPoints(CreatorCommand, frozen=True):
    """The extra points, by pool and skill. Any left over are lost. Doing it again takes back the talents."""

    points: Spending


class PickTalents(CreatorCommand, frozen=True):
    """The first time, it also rolls hit points and money."""

    talents: Names


class CompleteCreation(CreatorCommand, frozen=True):
    """Leave the rest to the dice. Each field has what is chosen so far, of a step that has been reached."""

    profession: Name | None = None
    skills: Shares | None = None
    points: Spending | None = None
    talents: Names | None = None


class SubmitCreation(CreatorCommand, frozen=True):
    """Hand it to the GM, with a name and whatever else of the sheet was not rolled."""

    sheet: SheetChanges


class ApproveCreation(Command, frozen=True):
    """Make what `user` has submitted a character of theirs."""

    user: Id


class ReturnCreation(Command, frozen=True):
    """Send what `user` has submitted back to them, to change."""

    user: Id
    text: Line = ""


class DiscardCreation(Command, frozen=True):
    """Throw away what `user` is making, with its count of fresh starts."""

    user: Id


class GenerateCharacter(Command, frozen=True):
    """A whole random character, hidden and with no owner. `character` is its new id."""

    character: CharacterId
    name: Name | None = None
    profession: Name | None = None


class GrantImprovement(Command, frozen=True):
    """Add levels and experience, and rewards for the players to spend. A negative reward takes unspent ones back."""

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=20)]
    levels: Annotated[int, Meta(ge=0, le=10)] = 0
    experience: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    skill_points: Points = 0
    attribute_points: Points = 0
    talents: Points = 0


class Improve(OwnerCommand, frozen=True):
    """Spend some of the rewards: `skills` and `attributes` have the points to add to each."""

    skills: Shares = {}
    attributes: Shares = {}
    talents: Names = []


CreationCommand = (
    StartCreation
    | ChooseProfession
    | PlaceSkills
    | SpendPoints
    | PickTalents
    | CompleteCreation
    | SubmitCreation
    | ApproveCreation
    | ReturnCreation
    | DiscardCreation
    | GenerateCharacter
    | GrantImprovement
    | Improve
)
