"""The corkboard: what it shows, what it refuses, and how it stands outside undo."""

from collections import Counter
from random import Random

import pytest

from recamara.rules.casebook import board
from recamara.table import changes
from recamara_protocol.errors import Refusal
from tests.rules.cast import hardboiled_table
from tests.rules.harness import ANA, BEA, EVERYONE, GM, OBSERVER, request, wire

PICTURE = "pic-" + "a" * 24


def office():
    table = hardboiled_table()
    table.do("write_clue", clue="match", title="A match", markdown=f"From the **Skylark**\n\n![]({PICTURE})")
    table.do("put_character", {"id": "x1", "name": "Doyle", "alias": "The cop", "max_hp": 9, "hidden": True})
    table.do("meet", characters=["x1"])
    table.do("reveal_clue", clue="match")
    return table


@pytest.fixture
def table():
    table = office()
    pin(table, "a", clue="match")
    pin(table, "b", person="x1")
    pin(table, "c", text="He was paid")
    table.do("tie", "sam", ends=["a", "b"], text="dropped it", string="ab", by=ANA)
    return table


def pin(table, key, x=0, y=0, **subject):
    return table.do("pin", "sam", pin=key, x=x, y=y, by=ANA, **subject)


def seen(table, part="pins"):
    views = [table.known(viewer).get(part, {}) for viewer in EVERYONE]
    assert all(view == views[0] for view in views)
    return views[0]


def test_everyone_sees_the_same_cards_and_strings(table):
    cards = seen(table)
    assert (cards["a"]["title"], cards["a"]["text"], cards["a"]["picture"]) == ("A match", "From the Skylark", PICTURE)
    assert cards["b"]["title"] == "The cop"
    assert cards["c"] == {"id": "c", "board": 1, "x": 0, "y": 0, "text": "He was paid", "kind": "theory"}
    assert seen(table, "strings") == {"ab": {"id": "ab", "ends": ["a", "b"], "text": "dropped it"}}


def test_a_move_changes_only_the_position_and_is_told_to_nobody(table, monkeypatch):
    table.do("edit_pin", "vera", pin="c", text="He was bribed", done=True, by=BEA)
    before = seen(table)["c"]
    monkeypatch.setitem(changes.OBJECT_VIEWS, "clues", lambda *_: pytest.fail("a move looked at the casebook"))
    entry = pin(table, "c", 40, -7.5, text="He was paid")
    for viewer in EVERYONE:
        assert entry.to(viewer).changes == {"pins": {"c": before | {"x": 40, "y": -7.5}}}
        assert wire(entry.to(viewer).story) == {}


def test_undo_passes_over_the_board_and_an_orphan_comes_back_with_its_strings(table):
    whole = seen(table), seen(table, "strings")
    assert table.do("undo").to(OBSERVER).changes["strings"] == {"ab": None}
    assert (list(seen(table)), seen(table, "strings")) == (["b", "c"], {})
    assert table.refusal("pin", "sam", pin="a", x=1, y=1, by=ANA).cause == "card_gone"
    table.do("untie", "sam", ends=["a", "b"], by=ANA)
    table.do("reveal_clue", clue="match")
    table.do("forget_person", person="x1")
    assert list(seen(table)) == ["a", "c"]
    table.do("undo")
    assert (seen(table), seen(table, "strings")) == whole


def test_a_card_follows_what_the_players_know(table):
    table.edit("x1", alias="The sergeant")
    assert seen(table)["b"]["title"] == "The cop"
    entry = table.do("edit_character", "x1", changes={"alias": None})
    assert entry.to(BEA).changes["pins"]["b"]["title"] == "Doyle"


def test_cards_keep_their_words_when_their_case_is_closed(table):
    before = seen(table)
    table.do("put_away", characters=["x1"], clues=["match"])
    assert seen(table) == before


def test_a_clue_that_only_its_finder_holds_is_refused_until_shared(table):
    table.do("write_clue", clue="key", title="A key")
    table.do("give_clue", "sam", clue="key")
    for sender in ANA, GM:
        assert table.refused("pin", "sam", pin="k", x=0, y=0, clue="key", by=sender) == "unknown_clue"
    table.do("share_clue", "sam", clue="key", by=ANA)
    pin(table, "k", clue="key")
    assert seen(table)["k"]["title"] == "A key"


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("pin", {"pin": "n", "x": 0, "y": 0, "text": " "}, "blank"),
        ("pin", {"pin": "n", "x": 0, "y": 0, "text": "Both", "clue": "match"}, "conflict"),
        ("pin", {"pin": "n", "x": 0, "y": 0}, "card_gone"),
        ("edit_pin", {"pin": "c", "text": ""}, "blank"),
        ("edit_pin", {"pin": "a", "text": "Mine"}, "conflict"),
        ("edit_pin", {"pin": "c", "text": "ñ" * 1_000, "base": ""}, "too_long_merged"),
        ("tie", {"ends": ["a", "a"]}, "conflict"),
        ("tie", {"ends": ["a", "n"]}, "card_gone"),
        ("tie", {"ends": ["a", "c"], "string": "ab"}, "duplicate"),
        ("untie", {"ends": ["b", "a"], "base": ""}, "string_rewritten"),
    ],
)
def test_what_cannot_be_done_names_its_cause(table, kind, fields, cause):
    assert table.refusal(kind, "sam", by=ANA, **fields).cause == cause


def test_two_who_write_on_one_card_or_string_lose_nothing(table):
    for who, sender, line in ("sam", ANA, "By Kessler"), ("vera", BEA, "In cash"):
        table.do("edit_pin", who, pin="c", text=f"He was paid\n{line}", base="He was paid", by=sender)
        table.do("tie", who, ends=["c", "b"][:: 1 if who == "sam" else -1], text=line, base="", string=who, by=sender)
    assert seen(table)["c"]["text"] == "He was paid\nBy Kessler\nIn cash"
    assert [string["text"] for string in seen(table, "strings").values()] == ["dropped it", "By Kessler\nIn cash"]


def test_a_card_that_was_taken_down_goes_back_with_its_strings(table):
    whole = seen(table), seen(table, "strings")
    table.do("unpin", "vera", pin="a", by=BEA)
    pin(table, "a")
    assert seen(table)["a"]["down"]
    table.do("unpin", "vera", pin="a", back=True, by=BEA)
    assert (seen(table), seen(table, "strings")) == whole


def test_only_the_latest_cards_taken_down_are_kept(table, monkeypatch):
    monkeypatch.setattr(board, "MAX_TAKEN_DOWN", 2)
    for key in "bca":
        table.do("unpin", "sam", pin=key, by=ANA)
    assert (list(seen(table)), table.state.strings) == (["a", "c"], {})


def test_a_fresh_board_is_started_once_and_late_work_lands_on_the_old_one(table):
    table.do("start_board", "sam", after=1, by=ANA)
    table.do("start_board", "sam", by=ANA)
    pin(table, "new", text="Who is she?")
    table.do("start_board", "vera", after=1, by=BEA)
    pin(table, "late", text="Ask the singer", board=1)
    table.do("tie", "sam", ends=["late", "c"], by=ANA)
    assert list(seen(table, "boards")) == ["1", "2"]
    assert [seen(table)[key]["board"] for key in ("a", "new", "late")] == [1, 2, 1]
    assert table.refusal("tie", "sam", ends=["late", "new"], by=ANA).cause == "conflict"

    assert table.refused("delete_board", board=1, by=ANA) == "forbidden"
    table.do("delete_board", board=1)
    pin(table, "later", text="Too late", board=1)
    assert ({key: card["board"] for key, card in seen(table).items()}, table.state.strings) == (
        {"new": 2, "later": 2},
        {},
    )


def test_a_board_holds_300_cards(table):
    for number in range(297):
        pin(table, f"n{number}", text="More")
    full = table.refusal("pin", "sam", pin="over", x=0, y=0, text="More", by=ANA)
    assert (full.code, full.cause) == ("too_many", "board_full")
    pin(table, "c", 5, 5)
    table.do("unpin", "sam", pin="c", by=ANA)
    pin(table, "over", text="More")
    assert table.refusal("unpin", "sam", pin="c", back=True, by=ANA).cause == "board_full"


@pytest.mark.parametrize(
    ("limit", "most", "kind", "fields", "cause"),
    [
        ("MAX_STRINGS", 1, "tie", {"ends": ["a", "c"]}, "strings_full"),
        ("strings", 1, "tie", {"ends": ["a", "c"]}, "boards_full"),
        ("pins", 3, "pin", {"pin": "n", "x": 0, "y": 0, "text": "More"}, "boards_full"),
        ("boards", 0, "start_board", {}, "boards_full"),
    ],
)
def test_the_other_limits(table, monkeypatch, limit, most, kind, fields, cause):
    limits = board.MOST if limit in board.MOST else vars(board)
    monkeypatch.setitem(limits, limit, most)
    assert table.refusal(kind, "sam", by=ANA, **fields).cause == cause
    monkeypatch.setitem(limits, limit, most + 1)
    table.do(kind, "sam", by=ANA, **fields)


# Twin tables


def an_unshared_clue(table):
    table.do("write_clue", clue="ghost", title="Ghost", markdown=f"![]({PICTURE})")
    table.do("give_clue", "thug", clue="ghost")


def a_real_name(table):
    table.edit("x1", name="Kessler")


def an_unmet_person(table):
    table.do("put_character", {"id": "ghost", "name": "Ghost", "max_hp": 9, "hidden": True})


def guess(random):
    """A player works on the board, and tries the ids of what may be hidden."""
    sender, who = random.choice([(ANA, "sam"), (BEA, "vera")])
    key, ends = random.choice("abcdef"), random.sample("abcdef", 2)
    subject = random.choice(
        [{}, {"text": "Hm"}, {"clue": "match"}, {"clue": "ghost"}, {"person": "x1"}, {"person": "ghost"}]
    )
    return sender, random.choice(
        [
            *[request("pin", who, pin=key, x=random.randint(0, 9), y=0, **subject)] * 4,
            request("edit_pin", who, pin=key, text=random.choice(["Aha", ""]), base=""),
            request("unpin", who, pin=key, back=random.random() < 0.5),
            request("tie", who, ends=ends, text="knew", string="".join(ends)),
            request("untie", who, ends=ends),
            request("share_clue", who, clue="ghost"),
            request("pin", random.choice(["ghost", "x1"]), pin=key, x=0, y=0, text="As another"),
        ]
    )


def told(table, sender, frame):
    """The whole view stands for the tray, which a page makes of its clues, people and pins."""
    try:
        entry = table.send(frame, sender)
    except Refusal as refusal:
        return vars(refusal)
    return [(wire(entry.to(each).story), entry.to(each).changes, table.view(each)) for each in (ANA, BEA, OBSERVER)]


@pytest.mark.parametrize("secret", [an_unshared_clue, a_real_name, an_unmet_person])
def test_twin_tables_give_each_player_the_same_board_tray_and_refusals(secret):
    outcomes = Counter()
    for random in map(Random, range(5)):
        plain = office()
        twin = plain.fork()
        secret(twin)
        assert plain.view() != twin.view()
        for _ in range(60):
            move = guess(random)
            answer = told(plain, *move)
            assert answer == told(twin, *move), move
            outcomes[answer["code"] if isinstance(answer, dict) else "ok"] += 1
    assert min(outcomes[each] for each in ("ok", "unknown_clue", "unknown_character", "invalid")) > 10
