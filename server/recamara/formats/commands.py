"""The commands that bring a file to the table. The table hands them to the rules, which play them like any other."""

from recamara.formats.actors.importing import import_actor
from recamara.formats.case_file.importing import import_case
from recamara.rules.engine.game import Handlers
from recamara_protocol.commands import ImportActor, ImportCase

IMPORTING = Handlers(commands={ImportActor: import_actor, ImportCase: import_case})
