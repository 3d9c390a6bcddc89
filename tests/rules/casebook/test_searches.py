"""H7. Sam has Balística, and Vera has Perception 55."""

import pytest

from tests.rules.harness import ANA, BEA, OBSERVER

CASING = {"id": "casing", "place": "El callejón", "text": "A .38", "talents": ["balistica"], "skill": "Percepción"}


@pytest.fixture
def case(table):
    table.do("put_clue", clue=CASING)
    return table


def test_h7_the_right_talent_finds_the_clue_with_no_roll(case):
    case.do("search", "sam", text="Registro el CALLEJON", by=ANA)
    assert case.prompts()[0]["leads"] == [{"clue": "casing", "here": True, "talent": "Balística"}]
    found = case.answer("search", "give", clue="casing")
    assert (found.to(ANA).types, found.to(BEA).types) == (["clue_found"], [])
    assert case.view(ANA)["clues"] == {
        "casing": {"id": "casing", "place": "El callejón", "text": "A .38", "found_by": ["sam"], "shared": False}
    }
    assert case.view(BEA)["clues"] == {}


@pytest.mark.parametrize(("face", "found"), [(55, ["casing"]), (56, [])])
def test_h7_without_the_talent_it_takes_a_check(case, face, found):
    case.do("search", "vera", text="Under the bins", by=BEA)
    assert case.prompts()[0]["leads"] == [{"clue": "casing", "here": False}]
    case.answer("search", "check", clue="casing")
    assert "casing" not in str(case.view(BEA))
    assert case.answer("roll", "roll", by=BEA, dice=[face]).roll["trait"] == "perception"
    assert list(case.view(BEA)["clues"]) == found


def test_h7_a_failed_check_reads_the_same_whether_or_not_there_was_a_clue(case):
    heard = []
    for behind in ({"clue": "casing"}, {"trait": "perception"}):
        trial = case.fork()
        trial.do("search", "vera", text="Under the bins", by=BEA)
        entries = [trial.answer("search", "check", **behind), trial.answer("roll", "roll", by=BEA, dice=[99])]
        heard.append([(entry.to(BEA).events, entry.to(BEA).changes) for entry in entries])
    assert heard[0] == heard[1]


def test_h7_there_may_be_nothing(case):
    case.do("search", "sam", text="The roof", by=ANA)
    assert case.answer("search", "nothing").to(ANA).types == ["found_nothing"]
    assert (case.prompts(), case.view(ANA)["clues"]) == ([], {})


def test_h7_it_works_with_no_preparation(table):
    table.do("search", "sam", text="The desk", by=ANA)
    table.answer("search", "give", text="A matchbook")
    assert [clue["text"] for clue in table.view(ANA)["clues"].values()] == ["A matchbook"]


def test_h7_only_a_finder_can_share(case):
    case.do("give_clue", "sam", clue="casing")
    assert case.refused("share_clue", "vera", clue="casing", by=BEA) == "unknown_clue"
    assert case.do("share_clue", "sam", clue="casing", by=ANA).to(OBSERVER).one("clue_shared")["text"] == "A .38"
    assert list(case.view(BEA)["clues"]) == ["casing"]


def test_h7_rewriting_a_clue_keeps_its_finders(case):
    case.do("give_clue", "sam", clue="casing")
    assert case.do("put_clue", clue=CASING | {"text": "A .45"}).to(ANA).changes["clues"]["casing"]["text"] == "A .45"
    assert case.do("delete_clue", clue="casing").to(ANA).changes == {"clues": {}}


def test_h7_a_talent_serves_in_reverse(table):
    covered = table.do("cover_tracks", "sam", talent="BALISTICA", text="Picks up the brass", by=ANA)
    assert covered.one("tracks_covered")["talent"] == "Balística"
    assert table.refused("cover_tracks", "sam", talent="Química", by=ANA) == "unknown_trait"
