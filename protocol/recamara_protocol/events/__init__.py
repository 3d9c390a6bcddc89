"""Events: what happened in an entry. `character` is always who it is about, and `target` who it is done to.

The one exception is `rolled`, whose `target` is a number. A character that the reader may not know of is left out.
"""

from recamara_protocol.events.ammunition import *
from recamara_protocol.events.base import *
from recamara_protocol.events.cases import *
from recamara_protocol.events.clues import *
from recamara_protocol.events.combat import *
from recamara_protocol.events.contests import *
from recamara_protocol.events.creation import *
from recamara_protocol.events.evenings import *
from recamara_protocol.events.rolls import *
from recamara_protocol.events.table import *
from recamara_protocol.events.wounds import *

AnyEvent = (
    RollEvent
    | ContestEvent
    | CombatEvent
    | WoundEvent
    | AmmunitionEvent
    | ClueEvent
    | CaseEvent
    | TableEvent
    | CreationEvent
    | EveningEvent
)
