"""Secrecy fails closed: what nobody has declared reaches the GM alone, and these tests ask for the declaration."""

from typing import Annotated, get_args

import msgspec
import pytest
from msgspec import inspect

from recamara.rules.model.state import Patch
from recamara.table.event_audiences import EVENTS, PARTS
from recamara.table.event_views import FILTERS, Filter
from recamara.table.marks import character_fields, field_access, field_marks
from recamara.table.stories import stories
from recamara_protocol import events as e
from recamara_protocol.base import NAMES_A_PERSON, Who
from recamara_protocol.commands import AnyCommand, Helper
from recamara_protocol.sheets import Access, Sheet, SheetChanges
from tests.rules.harness import ANA, EVERYONE, GM, OBSERVER, wire

NO_CHARACTERS = {
    *("pin", "ends", "string"),
    *("case", "place_id", "places", "clues", "title", "pictures", "markdown", "gm_notes", "talents", "skill"),
    *("id", "note", "base", "stocked", "weapon", "prompt", "clue", "owners", "actor_uuid", "needs_trait"),
    *(
        "trait",
        "opponent_trait",
        "untrained",
        "opponent_untrained",
        "talent",
        "presets",
        "ignoring",
        "lines",
        "action",
        "choice",
        "code",
    ),
    *("tell", "texts", "outline", "same_as", "contest", "scene_uuid"),
    *("damage", "healing", "resist", "resisted_damage", "effects"),
    *("text", "alias", "place", "weapon_name", "actor", "traits"),
    *("user", "name", "profession", "attributes", "skills", "talents", "points"),
}
"""The fields of commands and events that hold text which is not a character's id."""


def holds_text(shape):
    match shape:
        case inspect.UnionType():
            return any(map(holds_text, shape.types))
        case inspect.ListType():
            return holds_text(shape.item_type)
        case inspect.DictType():
            return holds_text(shape.key_type)
    return isinstance(shape, inspect.StrType)


def unclassified_text(kind):
    known = {*character_fields(kind), *character_fields(kind, NAMES_A_PERSON), *NO_CHARACTERS}
    return [
        field.name for field in inspect.type_info(kind).fields if holds_text(field.type) and field.name not in known
    ]


def test_every_field_of_every_event_has_an_audience():
    """Declare it in `server/recamara/table/event_audiences.py`."""
    assert set(EVENTS) == set(get_args(e.AnyEvent))
    assert {kind.__name__: each.undeclared for kind, each in FILTERS.items() if each.undeclared} == {}


def test_no_declaration_names_a_field_twice_or_one_that_is_gone():
    for kind, told in EVENTS.items():
        own = set(kind.__struct_fields__) - set(e.Event.__struct_fields__)
        assert sorted([*told.fields, *told.narrower]) == sorted(own), kind
    assert {kind: fields.split() for kind, fields in PARTS.items()} == {
        kind: list(kind.__struct_fields__) for kind in PARTS
    }


def test_every_field_of_a_sheet_says_who_reads_and_writes_it():
    """Give it an `Access` in `protocol/recamara_protocol/sheets.py`."""
    marks = field_marks(Sheet)
    assert [field for field in marks if not any(isinstance(mark, Access) for mark in marks[field])] == []
    assert set(SheetChanges.__struct_fields__) == set(Sheet.__struct_fields__) - {"id"}


def test_the_views_show_each_field_of_a_sheet_to_those_declared(table):
    table.edit("sam", notes="Left-handed", defence="dodge", defence_trait="luck", actor_uuid="Actor.sam")
    access, filled_in = field_access(Sheet), table.sheet("sam").keys()
    for viewer, readers in ((ANA, ("everyone", "owners")), (OBSERVER, ("everyone",))):
        declared = {field for field in access.keys() & filled_in if access[field].read in readers}
        assert table.sheet("sam", viewer).keys() & access.keys() == declared


def test_a_sheet_field_with_no_declaration_is_the_gms_alone():
    class Longer(Sheet, frozen=True):
        vice: str = ""
        motto: Annotated[str, Access(read="everyone")] = ""

    access = field_access(Longer)
    assert (access["vice"], access["motto"]) == (Access(read="gm", write="gm"), Access(read="everyone", write="gm"))


def test_every_text_in_a_command_or_an_event_is_known_to_be_a_character_or_not():
    """Type it `CharacterId` in a command and `Who` in an event, or else add its name to NO_CHARACTERS."""
    kinds = [*get_args(AnyCommand), Helper, *get_args(e.AnyEvent)]
    found = {kind.__name__: fields for kind in kinds if (fields := unclassified_text(kind))}
    assert found == {"Configured": ["settings"]}


def test_an_unmarked_reference_is_found():
    class Bribed(e.Event, frozen=True):
        character: Who
        witness: str | None = None

    assert unclassified_text(Bribed) == ["witness"]


def told_of(table, event):
    told = stories([event], table.state, table.state, Patch(), forced=False)
    return {viewer: wire(told.of(viewer).events) for viewer in EVERYONE}


def test_a_field_added_to_an_event_reaches_only_the_gm(table, monkeypatch):
    class Reloaded(e.Reloaded, frozen=True):
        magazines_left: int = 0

    monkeypatch.setitem(FILTERS, Reloaded, Filter(Reloaded, EVENTS[e.Reloaded]))
    told = told_of(table, Reloaded("sam", "colt", "Colt", magazines_left=2))
    public = {"type": "reloaded", "character": "sam", "weapon": "colt", "weapon_name": "Colt"}
    assert told == {viewer: [public | {"magazines_left": 2} if viewer == GM else public] for viewer in EVERYONE}
    assert FILTERS[Reloaded].undeclared == ["magazines_left"]


@pytest.mark.parametrize("declared", [True, False])
def test_a_new_event_or_one_with_a_new_required_field_reaches_only_the_gm(table, monkeypatch, declared):
    class Reloaded(e.Reloaded, frozen=True):
        magazines_left: int

    if declared:
        monkeypatch.setitem(FILTERS, Reloaded, Filter(Reloaded, EVENTS[e.Reloaded]))
    told = told_of(table, Reloaded("sam", "colt", "Colt", 2))
    assert [viewer for viewer in EVERYONE if told[viewer]] == [GM]


def test_a_field_added_to_a_struct_inside_an_event_reaches_only_the_gm(table, monkeypatch):
    monkeypatch.setitem(PARTS, e.Thrown, "sides")
    monkeypatch.setitem(FILTERS, e.Wounded, Filter(e.Wounded, EVENTS[e.Wounded]))
    told = told_of(table, e.Wounded("sam", 4, dice=[e.Thrown(6, [4])]))
    assert ["dice" in told[viewer][0] for viewer in (GM, ANA, OBSERVER)] == [True, False, False]


def test_a_change_to_a_field_that_owners_do_not_read_is_left_out_of_their_log(table):
    changes = [e.FieldChange("notes", after="Left-handed"), e.FieldChange("undeclared", after="The killer")]
    told = told_of(table, e.CharacterSaved("sam", created=False, changes=changes))
    assert told[ANA][0]["changes"] == msgspec.to_builtins(changes[:1])
    assert told[GM][0]["changes"] == msgspec.to_builtins(changes)
