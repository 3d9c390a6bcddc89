"""Commands: each one that is accepted makes exactly one entry in the table's journal."""

from recamara_protocol.commands.ammunition import *
from recamara_protocol.commands.base import *
from recamara_protocol.commands.board import *
from recamara_protocol.commands.cases import *
from recamara_protocol.commands.cast import *
from recamara_protocol.commands.checks import *
from recamara_protocol.commands.clues import *
from recamara_protocol.commands.combat import *
from recamara_protocol.commands.contests import *
from recamara_protocol.commands.creation import *
from recamara_protocol.commands.evenings import *
from recamara_protocol.commands.journal import *
from recamara_protocol.commands.wounds import *

RollCommand = Check | OpposedCheck | GroupCheck | Shoot | Strike | Answer | FirstAid | Medicine

AnyCommand = (
    CastCommand
    | CheckCommand
    | ContestCommand
    | CombatCommand
    | AmmunitionCommand
    | WoundCommand
    | ClueCommand
    | CaseCommand
    | BoardCommand
    | CreationCommand
    | JournalCommand
    | EveningCommand
)
