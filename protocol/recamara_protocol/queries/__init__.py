"""Queries, which make no entry, each followed by the `result` frame that answers it."""

from recamara_protocol.queries.archive import *
from recamara_protocol.queries.base import *
from recamara_protocol.queries.capacity import *
from recamara_protocol.queries.cases import *
from recamara_protocol.queries.dice import *
from recamara_protocol.queries.evenings import *
from recamara_protocol.queries.hosting import *
from recamara_protocol.queries.journal import *
from recamara_protocol.queries.pictures import *
from recamara_protocol.queries.rulebook import *
from recamara_protocol.queries.sheets import *

AnyQuery = (
    DiceQuery
    | Rulebook
    | CaseQuery
    | Archive
    | JournalQuery
    | HostingQuery
    | PictureQuery
    | EveningQuery
    | SheetQuery
    | Capacity
)
