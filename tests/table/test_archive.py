"""What is put away leaves the state, and is found in the archive by those who had it."""

import pytest

from recamara.table import archive
from tests.rules.harness import ANA, BEA, EVERYONE, GM, OBSERVER

FILE = """\
# Secret case {n}
The butler did it.
## People
### Doyle {n}
HP 9
Alias: The hat {n}
### Kessler {n}
HP 9
## Pier {n}
### Ash {n}
> Cuban, from **Cádiz**. Worth 1,5 dollars.

Planted by the widow.
### Key {n}
> Brass.
### Ledger {n}
> Unread.
"""


def play_a_case(table, n):
    table.do("import_case", text=FILE.format(n=n), case=f"c{n}")
    case = table.state.cases[f"c{n}"]
    (ash, key, _), (doyle, _) = case.clues, case.people
    table.do("give_clue", "sam", clue=ash)
    table.do("reveal_clue", clue=key)
    table.edit(doyle, hidden=False)
    table.do("write_note", "sam", clue=ash, text="Smells of vanilla", by=ANA)
    table.do("write_note", "sam", person=doyle, text="Limps", shared=True, by=ANA)
    table.do("pin", "sam", pin=f"a{n}", clue=key, x=0, y=0, by=ANA)
    table.do("pin", "sam", pin=f"b{n}", person=doyle, x=0, y=0, by=ANA)
    table.do("tie", "sam", ends=[f"a{n}", f"b{n}"], by=ANA)
    return case


@pytest.fixture
def case(table):
    case = play_a_case(table, 1)
    table.do("close_case", case="c1")
    return case


def found(table, by, **query):
    answer = table.ask("archive", by=by, **query)
    held = {}
    for part in "people", "characters", "clues", "places", "cases":
        held |= answer["archive"].get(part, {})
    return [held[each["id"]].get("title") or held[each["id"]]["name"] for each in answer["found"]]


def found_ids(table, by, **query):
    return [each["id"] for each in table.ask("archive", by=by, **query)["found"]]


def test_closed_cases_and_old_boards_leave_nothing_in_any_state_but_the_boards_numbers(table):
    before = [table.view(viewer) for viewer in EVERYONE]
    for n in 1, 2, 3:
        play_a_case(table, n)
        table.do("close_case", case=f"c{n}")
        table.do("start_board", "sam", by=ANA)
    after = [table.view(viewer) for viewer in EVERYONE]
    assert [list(view.pop("boards")) for view in after] == [["1", "2", "3", "4"]] * 4
    assert after == before
    old = table.ask("archive", by=OBSERVER, board=2)["archive"]
    assert ([card["title"] for card in old["pins"].values()], len(old["strings"])) == (["Key 2", "The hat 2"], 1)


def test_each_finds_what_they_had_and_a_player_gets_no_case(table, case):
    assert found(table, GM) == ["Secret case 1", "Pier 1", "Ash 1", "Key 1", "Ledger 1", "Doyle 1", "Kessler 1"]
    assert found(table, ANA) == ["Ash 1", "Key 1", "The hat 1"]
    assert found(table, BEA) == found(table, OBSERVER) == ["Key 1", "The hat 1"]
    assert table.ask("archive")["closed"] == {"c1": "Secret case 1"}
    everything = str(table.ask("archive", by=ANA))
    assert "Pier 1" in everything
    assert [word for word in ("Secret", "'c1'", "butler", "widow", "Doyle", "Kessler") if word in everything] == []


@pytest.mark.parametrize(
    ("text", "gm", "ana", "bea"),
    [
        ("  CADIZ, cub ", ["Ash 1"], ["Ash 1"], []),
        ("1.5", ["Ash 1"], ["Ash 1"], []),
        ("vanilla", ["Ash 1"], ["Ash 1"], []),
        ("limps", ["Doyle 1"], ["The hat 1"], ["The hat 1"]),
        ("pier brass", ["Key 1"], ["Key 1"], ["Key 1"]),
        ("widow", ["Ash 1"], [], []),
        ("butler", ["Secret case 1"], [], []),
        ("doyle", ["Doyle 1"], [], []),
        ("unread", ["Ledger 1"], [], []),
    ],
)
def test_a_search_reads_only_what_the_asker_can(table, case, text, gm, ana, bea):
    assert [found(table, viewer, text=text) for viewer in (GM, ANA, BEA)] == [gm, ana, bea]


def test_no_narrowing_tells_a_player_of_a_case_or_of_a_hidden_actor(table, case):
    doyle, kessler = case.people
    table.edit(doyle, actor_uuid="Actor.doyle")
    assert found(table, ANA, tied=True) == ["The hat 1"]
    table.edit(doyle, hidden=True)
    assert (found(table, ANA, tied=True), found(table, GM, tied=True)) == ([], ["Doyle 1"])
    assert found(table, ANA, case="c1") == found(table, ANA, ids=["c1", kessler, case.clues[2], *case.places]) == []
    assert (found(table, ANA, loose=True), found(table, GM, loose=True)) == (found(table, ANA), [])


def test_pages_neither_skip_nor_repeat_when_the_archive_changes_between_them(table, case, monkeypatch):
    first = table.ask("archive", limit=3)
    table.do("put_away", clues=case.clues[:1], back=True)
    assert found(table, GM, after=first["after"]) == ["Key 1", "Ledger 1", "Doyle 1", "Kessler 1"]
    monkeypatch.setattr(archive, "PAGE_BYTES", 1)
    assert found(table, GM, kind="person") == ["Doyle 1"]


def test_undoing_a_closing_brings_it_all_back(table):
    play_a_case(table, 1)
    before = [table.view(viewer) for viewer in EVERYONE]
    closed = table.do("close_case", case="c1")
    assert [closed.to(viewer).archive for viewer in EVERYONE] == [table.archive(viewer) for viewer in EVERYONE]
    table.do("undo")
    assert [(table.view(viewer), table.archive(viewer)) for viewer in EVERYONE] == [(view, {}) for view in before]


def test_someone_put_away_stays_until_their_fight_is_over(table):
    table.do("start_encounter", characters=["sam", "thug"])
    table.do("put_away", characters=["thug"])
    assert all(table.sheet("thug", viewer)["put_away"] for viewer in EVERYONE)
    ended = table.do("end_encounter")
    assert all(ended.to(viewer).changes["characters"]["thug"] is None for viewer in EVERYONE)


def test_a_note_on_what_is_put_away_can_be_written_and_goes_only_to_its_readers(table, case):
    written = table.do("write_note", "sam", clue=case.clues[0], text="Or of cloves", by=ANA)
    assert [note["text"] for note in written.to(ANA).archive["notes"].values()] == ["Or of cloves"]
    assert (written.to(ANA).changes, written.to(BEA).archive) == ({}, {})


def test_putting_away_someone_who_is_hidden_changes_nothing_that_a_player_finds(table):
    doyle, _ = play_a_case(table, 1).people
    table.edit(doyle, hidden=True)
    table.do("put_away", characters=[doyle])
    for query in {}, {"text": "hat"}, {"ids": [doyle]}:
        assert [found_ids(table, viewer, **query) for viewer in EVERYONE] == [[doyle], [], [], []]


def test_titles_are_in_order_whatever_their_accents(table):
    for number, name in enumerate(["Zoe", "Ángel", "Bruno"]):
        table.do("write_clue", clue=f"c{number}", title=name, markdown="Ash")
        table.do("put_away", clues=[f"c{number}"])
    assert found(table, GM) == ["Ángel", "Bruno", "Zoe"]
