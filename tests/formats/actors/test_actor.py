import copy
import json
import unicodedata

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recamara.table import Viewer, new_state, play
from recamara.testing import ScriptedDice
from recamara_protocol.commands import PutCharacter
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import Sheet
from tests.formats.actors.actors import detective, field, gun, imported, item, read_actor, soldier, thing

ACTORS = [
    detective(item("skill", "Percepción", value=40), item("talent", "Química"), gun(), gun(), notes="<p>Año</p>"),
    soldier(
        thing("Fusil", dano=field("1d10"), cargador=field(5), habilidad=field("Tiro"), alcance=field(9)),
        agilidad=field(5, "Agilidad"),
        habilidades={"tiro": field(15, "Tiro"), "otra": field(9, "Otra")},
    ),
]


@pytest.mark.parametrize("actor", ACTORS)
@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda actor: "\ufeff" + json.dumps(actor, indent=2, ensure_ascii=False).replace("\n", "\r\n"),
        lambda actor: json.dumps(actor).replace("\\u00f3", "o\\u0301").replace("\\u00fa", "u\\u0301"),
        lambda actor: json.dumps(actor).replace('"system"', '"data"'),
        lambda actor: json.dumps(json.loads(json.dumps(actor), parse_int=lambda digits: f" {digits},0")),
    ],
    ids=["plain", "bom and crlf", "decomposed accents", "data key", "numbers as text"],
)
def test_a_saved_file_imports_as_the_live_actor_does(actor, save):
    assert imported(save(actor)) == imported(actor)


@pytest.mark.parametrize(
    ("actor", "game", "cause"),
    [
        ("", "sombra", "not_an_actor"),
        ("name,hp\nLola,12", "sombra", "not_an_actor"),
        (json.dumps(ACTORS[0])[:-20], "hardboiled", "not_an_actor"),
        ("[" * 100_000, "sombra", "not_an_actor"),
        (json.dumps(ACTORS), "hardboiled", "not_an_actor"),
        ({}, "sombra", "not_an_actor"),
        (gun(), "hardboiled", "not_an_actor"),
        (thing("Cuerda"), "sombra", "not_an_actor"),
        (detective() | {"items": "none"}, "hardboiled", "not_an_actor"),
        (detective(), "sombra", "wrong_game"),
        ({"system": {"health": {"max": 9}}, "items": [], "_stats": {"systemId": "wod5e"}}, "sombra", "wrong_game"),
        (detective(maxhp=0), "hardboiled", "bad_number"),
        (detective(maxhp="bastantes", auto=True), "hardboiled", "bad_number"),
    ],
    ids=lambda value: value if value in ("not_an_actor", "wrong_game", "bad_number") else "",
)
def test_refusals(actor, game, cause):
    with pytest.raises(Refusal) as refused:
        read_actor(game, "someone", actor)
    assert (refused.value.code, refused.value.field, refused.value.cause) == ("invalid", "actor", cause)


def test_the_report_is_bounded():
    assert len(imported(detective(*[None] * 1_000))[1]) == 1_000
    with pytest.raises(Refusal, match="too_many"):
        imported(detective(*[None] * 1_001))


@pytest.mark.parametrize("digits", [400, 4_000])
def test_a_number_beyond_any_float(digits):
    _, left_out = imported(json.dumps(detective(gun(range={"basic": 10**digits}))))
    assert [each[:2] for each in left_out] == [("Astra 400: range.basic", "not_a_number")]


def test_an_actor_with_no_name_goes_by_its_id():
    sheet, left_out = imported(detective() | {"name": " "})
    assert (sheet.name, left_out) == ("someone", [("name", "missing", None)])


def places(node):
    """Every (container, key) in a JSON value."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


AWKWARD = ["", " ", "\u0301", "?", "x" * 300, "ß" * 200, "Destreza", "Disparar", "tiro", "high", "9d9999", "__proto__"]
WORDS = st.sampled_from([*AWKWARD, "<![x", "&#" + "9" * 5000, "weapon", "skill", "talent", "dtype"]) | st.text(
    max_size=8
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.sampled_from(ACTORS), st.sampled_from(["hardboiled", "hardboiled", "sombra"]), st.data())
def test_a_damaged_actor_gives_a_sheet_that_a_table_accepts_or_a_coded_refusal(actor, game, data):
    actor = copy.deepcopy(actor)
    for _ in range(data.draw(st.integers(1, 5))):
        found = list(places(actor))
        node, key = found[data.draw(st.integers(0, len(found) - 1))]
        if isinstance(node, dict) and data.draw(st.integers(0, 4)) == 0:
            node[data.draw(WORDS)] = node.pop(key)
        else:
            node[key] = data.draw(WORDS | JUNK)
    try:
        sheet, *_ = read_actor(game, "someone", json.dumps(actor))
    except Refusal as refusal:
        assert refusal.code == "invalid"
        assert refusal.cause in ("not_an_actor", "wrong_game", "bad_number")
    else:
        checked = msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet)
        played = play(new_state(game), Viewer("gm", None), PutCharacter(character=checked), ScriptedDice())
        assert len(played.state.characters["someone"].weapons) == len(sheet.weapons)


def test_a_heap_of_accents_is_never_normalised_in_one_piece(monkeypatch):
    """Putting accents in order takes quadratic time."""
    longest, normalize = 0, unicodedata.normalize

    def measured(form, text):
        nonlocal longest
        longest = max(longest, len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    heap = "e" + "\u0301\u0323" * 2_000
    actor = soldier(thing(heap, dano=field(heap), alcance=field(heap)), **{heap: field(heap)}) | {"name": heap}
    actor["system"]["biography"] = heap
    assert imported(actor)[0].name.startswith("ẹ")
    assert 0 < longest <= 100


def test_what_cannot_be_seen_in_a_name_is_dropped():
    assert imported(detective() | {"name": "\x1b[32mInés\x1b[0m\x00"})[0].name == "Inés"
