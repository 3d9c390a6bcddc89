import re
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from recamara.cli.narration import Narrator, load_phrases
from recamara.table import Viewer, consult, new_state
from recamara_protocol import events as e
from recamara_protocol.queries import Rulebook

RULEBOOK = consult(new_state("hardboiled"), Viewer("gm", None), Rulebook())
NAMES = {"sam": "Sam", "max": "Max"}


def keys(phrases, prefix=""):
    for key, value in phrases.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [f"{prefix}{key}"]


def example(shape, *, full):
    """A value of this type: with every optional field, or with none."""
    match shape:
        case inspect.StructType(cls=cls, fields=fields):
            return cls(**{each.name: example(each.type, full=full) for each in fields if full or each.required})
        case inspect.UnionType(types=types):
            return example(types[0], full=full) if full else None
        case inspect.ListType(item_type=each):
            return [example(each, full=full)] * (2 if full or isinstance(each, inspect.IntType) else 0)
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.BoolType():
            return full
        case _:
            return {inspect.StrType: "sam", inspect.IntType: 7, inspect.FloatType: 2.5, inspect.DictType: {"a": 1}}[
                type(shape)
            ]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("full", [True, False])
def test_every_event_makes_a_whole_sentence(language, full):
    narrator, sentences = Narrator(language, RULEBOOK), load_phrases("recamara.cli.narration", language)["events"]
    for kind in get_args(e.AnyEvent):
        event = example(inspect.type_info(kind), full=full)
        if isinstance(event, e.Rolled):
            event = msgspec.structs.replace(event, grade="normal")
        told = narrator.tell(event, NAMES)
        assert not re.search(r"[{}\[\]]|None|True|False|  | [.,:]|\(\)", told), told
        if full:
            # A misspelt field in an optional part would silence that part for good.
            fields = narrator._fields(event, NAMES)
            assert all(fields.get(name) for name in re.findall(r"{(\w+)}", sentences[kind.__struct_config__.tag])), told


def test_spanish_lacks_nothing():
    for package in ["recamara.cli.narration", "recamara.cli.demo"]:
        assert set(keys(load_phrases(package, "en"))) <= set(keys(load_phrases(package, "es")))
    words = load_phrases("recamara.cli.narration", "es")["words"]
    assert {preset.id for preset in RULEBOOK.presets} <= words["reason"].keys()
    assert RULEBOOK.actions.keys() <= words["action"].keys()


ROLL = {"character": "sam", "trait": "first_aid", "purpose": "aid", "faces": [42], "success": True, "grade": "critical"}


@pytest.mark.parametrize(
    ("event", "english", "spanish"),
    [
        (
            e.Rolled(**ROLL, supplied=True, forced=True, target=45, modifiers=[e.Modifier("wounded", -20)]),
            "Sam, First Aid: 42 against 45 (wounded -20), a critical (dice supplied). (forced)",
            "Sam, Primeros Auxilios: 42 contra 45 (herida -20), crítico (dados aportados). (forzado)",
        ),
        (e.Wounded("sam", 9, hp=0), "Sam takes 9 damage (0 HP left).", "Sam sufre 9 de daño (le quedan 0 PV)."),
        (e.Struck("max", "none", hit=True), "Max hits someone.", "Max alcanza a alguien."),
        (e.Opposed("sam", "max", None), "Sam against Max: nobody wins.", "Sam contra Max. Gana: nadie."),
        (e.ClockAdvanced(90, 90), "The clock moves on 1 h 30 min.", "El reloj avanza 1 h 30 min."),
        (e.Searched("sam", "[{text}]"), "Sam searches: “[{text}]”", "Sam busca: «[{text}]»"),
    ],
)
def test_sentences(event, english, spanish):
    assert [Narrator(language, RULEBOOK).tell(event, NAMES) for language in ("en", "es")] == [english, spanish]
