"""Checks, and the prompts that ask for them."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, DamageFaces, Faces, Id, Input, Line, Name, Points, Text, Visibility
from recamara_protocol.cases import Title
from recamara_protocol.commands.base import Command, Few, OwnerCommand


class Check(OwnerCommand, frozen=True):
    """Roll a trait. `physical` overrides whether a serious wound hinders it."""

    trait: Name
    modifier: Points = 0
    untrained: Name | None = None
    physical: bool | None = None
    roll: Faces | None = None
    visibility: Visibility = "public"


class OpposedCheck(OwnerCommand, frozen=True):
    """Roll against `opponent`, who is asked first if a player starts it or `ask` is set.

    Of the `opponent_` fields, players may give only the trait, which defaults to `trait`.
    """

    trait: Name
    opponent: CharacterId
    modifier: Points = 0
    untrained: Name | None = None
    roll: Faces | None = None
    opponent_trait: Name | None = None
    opponent_modifier: Points = 0
    opponent_untrained: Name | None = None
    opponent_roll: Faces | None = None
    visibility: Visibility = "public"
    ask: bool = False


class Helper(Input, frozen=True):
    character: CharacterId
    roll: Faces | None = None


class GroupCheck(Command, frozen=True):
    """A check led by `character`. Whoever has an owner and no `roll` is asked, the leader last, unless `ask` is off."""

    character: CharacterId
    trait: Name
    helpers: Annotated[list[Helper], Meta(max_length=20)]
    modifier: Points = 0
    untrained: Name | None = None
    roll: Faces | None = None
    ask: bool = True


class AskRoll(Command, frozen=True):
    """Open a `roll` prompt for each character. Whoever passes gets the `clue`, and nobody who has it is asked.

    With `whoever_can`, those who cannot make the roll are passed over, and the untrained use their best attribute.
    """

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]
    trait: Name
    modifier: Points = 0
    untrained: Name | None = None
    visibility: Visibility = "public"
    text: Line = ""
    clue: Id | None = None
    whoever_can: bool = False


class SecretRoll(Command, frozen=True):
    """Roll at once for whichever of the characters can. Only the GM is told."""

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]
    trait: Name
    modifier: Points = 0
    untrained: Name | None = None


class Answer(Command, frozen=True):
    """Answer a prompt with one of its options.

    `hit` takes `targets`, and any `damage_rolls` by target.
    `give` takes a `clue`, several `clues` or the `text` and `title` of a new one, and `check` a `clue`, a `trait` or
    both. A roll may take `trait`, `untrained`, `modifier` and `roll`.
    """

    for_players = True
    prompt: Id
    choice: Name
    trait: Name | None = None
    untrained: Name | None = None
    modifier: Points = 0
    roll: Faces | None = None
    targets: Few = []
    clue: Id | None = None
    text: Text = ""
    damage_rolls: Annotated[dict[CharacterId, DamageFaces], Meta(max_length=20)] = {}
    clues: Annotated[list[Id], Meta(max_length=20)] = []
    title: Title = ""


class CancelPrompt(Command, frozen=True):
    """Close a prompt unanswered. A cancelled `deadline` or `death` spares the character."""

    prompt: Id


CheckCommand = Check | OpposedCheck | GroupCheck | AskRoll | SecretRoll | Answer | CancelPrompt
