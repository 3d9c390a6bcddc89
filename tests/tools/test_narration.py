"""The terminal tells events from the cards' catalogues, so these also fail when a key that it needs is renamed."""

import re
from typing import get_args

import pytest
from msgspec import inspect

from recamara.cli.demo import load_phrases
from recamara.cli.narration import Narrator
from recamara.cli.narration.vocabulary import flatten
from recamara.games import GAMES
from recamara.table.rulebook import rulebook
from recamara_protocol import events as e

NAMES = {"sam": "Sam", "max": "Max"}
PLAIN_VALUES = {inspect.StrType: ["sam"], inspect.IntType: [7, 0, -1], inspect.FloatType: [2.5]}


def narrator(language, game="hardboiled"):
    return Narrator(language, rulebook(GAMES[game].book))


def examples(shape):
    """Values of this type. A struct comes bare, full, and full but for each other value of each field."""
    match shape:
        case inspect.StructType(cls=cls, fields=fields):
            values = {field.name: examples(field.type) for field in fields}
            full = {name: first for name, (first, *_) in values.items()}
            others = [full | {name: value} for name, (_, *rest) in values.items() for value in rest]
            bare = {field.name: full[field.name] for field in fields if field.required}
            return [cls(**given) for given in (full, bare, *others)]
        case inspect.UnionType(types=types):
            return [value for each in types for value in examples(each)]
        case inspect.ListType(item_type=each):
            return [examples(each)]
        case inspect.LiteralType(values=values):
            return list(values)
        case inspect.BoolType():
            return [True, False]
        case inspect.NoneType():
            return [None]
        case inspect.DictType(value_type=inspect.FloatType()):
            return [{"sam": 2.5}]
        case inspect.DictType():
            return [{"ammo": "off", "players_edit": True, "extras": ["bursts"]}]
        case _:
            return PLAIN_VALUES[type(shape)]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", GAMES)
def test_every_form_of_every_event_makes_a_whole_sentence(language, game):
    tell = narrator(language, game).tell
    for kind in get_args(e.AnyEvent):
        for event in examples(inspect.type_info(kind)):
            told = tell(event, NAMES)
            assert told and not re.search(r"[{}\[\]]|None|True|False|\(\)", told), told


def test_no_identifier_reaches_the_reader():
    tell = narrator("es").tell
    told = [tell(event, NAMES) for kind in get_args(e.AnyEvent) for event in examples(inspect.type_info(kind))]
    assert [line for line in told if "_" in line] == []


def test_the_demo_has_the_same_phrases_in_both_languages():
    assert dict(flatten(load_phrases("en"))).keys() == dict(flatten(load_phrases("es"))).keys()


ROLL = {"character": "sam", "trait": "first_aid", "purpose": "aid", "faces": [42], "success": True, "grade": "critical"}
MODIFIERS = [e.Modifier("wounded", -20), e.Modifier("range_point_blank", 20), e.Modifier("cover_some", -10)]
BURST = {"dice": [e.Thrown(10, [8, 4])], "hp": 0}


@pytest.mark.parametrize(
    ("event", "parts"),
    [
        (
            e.Rolled(**ROLL, supplied=True, forced=True, target=45, modifiers=MODIFIERS),
            ["First Aid", "42: Critical", "45", "wounded -20", "Point blank +20", "cover -10", "dice", "Forced"],
        ),
        (e.Wounded("sam", 74, parts=[e.Modifier("burst_full", 62)], **BURST), ["74", "8, 4", "Full burst +62", "0 HP"]),
        (e.Wounded("sam", 74, **BURST), ["74", "8, 4", "+62"]),
        (e.Wounded("sam", 0), ["Sam takes no damage"]),
        (e.Aided("sam", "first_aid", "sam", stanched=True), ["Sam stops one of their own wounds"]),
        (e.HpAdjusted("sam", 6, 48), ["Sam recovers 6", "48"]),
        (e.HpAdjusted("sam", 0, 48), ["do not change"]),
        (e.Treated("sam", "no_first_aid"), ["First aid", "in time"]),
        (
            e.Prompted(prompt="p", kind="roll", character="sam", trait="perception", text="A noise"),
            ["Perception", "A noise"],
        ),
        (e.Struck("max", "none", hit=True), ["Max hits someone", "Unarmed"]),
        (e.Opposed("sam", "max", "max"), ["Max beats Sam"]),
        (e.SituationSet("sam", ["target_prone", "cover_some"]), ["Sam: Prone, Some cover"]),
        (e.ClockAdvanced(90, 1530), ["1 h 30 min", "Day 2, 01:30"]),
        (e.Searched("sam", "[{text}]"), ["Sam", "“[{text}]”"]),
    ],
)
def test_a_line_states_what_happened(event, parts):
    told = narrator("en").tell(event, NAMES)
    assert re.search(".*".join(map(re.escape, parts)), told), told


def test_an_unseen_attacker_is_not_called_unarmed():
    told = narrator("en").tell(e.Struck(character=None, defence="none", hit=True, target="sam"), NAMES)
    assert (told.startswith("Someone hits Sam"), "Unarmed" in told) == (True, False)
