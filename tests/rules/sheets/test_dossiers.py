"""The parts of a sheet that no roll reads: the dossier, the belongings and the notes."""

import pytest

from recamara.games import GAMES
from recamara.table.rulebook import rulebook
from tests.rules import cast
from tests.rules.harness import ANA, BEA, GM, OBSERVER
from tests.support.dossier import BELONGINGS, DOSSIER

WHOLE = {"dossier": DOSSIER, "belongings": BELONGINGS, "gm_notes": "He did it."}


@pytest.fixture
def table():
    table = cast.hardboiled_table()
    table.edit("sam", **WHOLE)
    return table


def parts(table, viewer=GM):
    return {field: value for field, value in table.sheet("sam", viewer).items() if field in {*WHOLE, "punch"}}


def test_owners_get_all_but_the_gms_notes_and_the_rest_get_none_of_it(table):
    punch = {"punch": -(-cast.SAM["attributes"]["vigor"] // 10)}
    assert parts(table) == WHOLE | punch
    assert parts(table, ANA) == {"dossier": DOSSIER, "belongings": BELONGINGS} | punch
    assert parts(table, BEA) == parts(table, OBSERVER) == {}


def test_a_player_is_not_told_that_the_gm_has_written_about_them(table):
    alone = table.edit("sam", gm_notes="He did not.").to(ANA)
    assert (alone.events, alone.changes) == ([], {})
    along = table.edit("sam", gm_notes="He might have.", notes="Tired.").to(ANA)
    assert [change["field"] for change in along.one("character_saved")["changes"]] == ["notes"]


def test_an_older_programs_sheet_erases_none_of_it(table):
    before = parts(table)
    table.do("put_character", cast.SAM)
    assert parts(table) == before


def test_a_wound_passes_the_sections_on_untouched(table):
    before = table.state.characters["sam"]
    sent = table.do("adjust_hp", "sam", amount=-1).played.changes.of(ANA).state.characters["sam"]
    assert sent.dossier is before.dossier
    assert sent.belongings is before.belongings


@pytest.mark.parametrize("empty", [None, {}])
def test_an_emptied_section_takes_no_room(table, empty):
    table.edit("sam", dossier=empty, belongings=empty and {"carried": [" "]})
    assert not {"dossier", "belongings"} & parts(table).keys()


def test_owners_keep_their_belongings_and_notes_and_nothing_else_without_players_edit(table):
    pawned = BELONGINGS | {"savings": 2452, "carried": ["Licence", "Skeleton keys", "Pawn ticket"]}
    saved = table.edit("sam", by=ANA, belongings=pawned, notes="Dry since Tuesday.").one("character_saved")
    assert saved["by_player"]
    assert [(each.get("part"), each.get("before"), each["after"]) for each in saved["changes"][1:]] == [
        ("savings", "2450.5", "2452"),
        ("carried", "Hip flask", "Pawn ticket"),
    ]
    for changes in ({"dossier": {"level": 9}}, {"gm_notes": ""}):
        assert table.refused("edit_character", "sam", changes=changes, by=ANA) == "forbidden"
    assert table.refused("edit_character", "sam", changes={"notes": "Mine"}, by=BEA) == "forbidden"


def test_two_people_at_one_sheet_keep_each_others_changes(table):
    def edit(field, by=GM, **changed):
        table.do("edit_character", "sam", by=by, changes={field: WHOLE[field] | changed}, base={field: WHOLE[field]})

    edit("belongings", savings=10, carried=["Licence", "Hip flask"])
    edit("belongings", ANA, carried=[*BELONGINGS["carried"], "Hip flask", "Torch"])
    edit("dossier", level=3, counters={"Police attention": 3})
    edit("dossier", vices="None.", counters={"police ATTENTION": 2, "Morality": 7})
    now = parts(table)
    assert now["belongings"] == BELONGINGS | {"savings": 10, "carried": ["Licence", "Hip flask", "Hip flask", "Torch"]}
    assert now["dossier"] == DOSSIER | {
        "level": 3,
        "vices": "None.",
        "counters": {"police ATTENTION": 3, "Morality": 7},
    }


def test_merging_cannot_overfill_a_list(table):
    changes = {"belongings": {"carried": [f"Thing {number}" for number in range(48)]}}
    assert table.refused("edit_character", "sam", changes=changes, base={"belongings": None}) == "too_many"


@pytest.mark.parametrize(("counters", "cause"), [({" ": 1}, "blank"), ({"Atención": 1, "atencion": 2}, "duplicate")])
def test_each_counter_has_a_name_of_its_own(table, counters, cause):
    refusal = table.refusal("edit_character", "sam", changes={"dossier": {"counters": counters}})
    assert (refusal.field, refusal.cause) == ("dossier.counters", cause)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["es", "en"])
def test_every_skill_and_talent_on_offer_has_our_line(game, language):
    book = GAMES[game].book
    usual = {book.usual.shoot, book.usual.strike, book.usual.dodge} - book.attributes.keys()
    skills = {*book.skills, *usual, *(skill for listed in book.skill_list.values() for skill in listed)}
    lines = {key: line for key, line in rulebook(book).words[language].items() if key.startswith("about_")}
    assert lines.keys() == {
        *(f"about_trait.{each}" for each in skills),
        *(f"about_talent.{each}" for each in book.talents),
    }
    assert len(set(lines.values())) == len(lines)


def test_the_log_has_only_the_talents_that_came_and_went(table):
    table.edit("sam", talents=["Boxing", "Chess"])
    learnt = table.edit("sam", talents=["Boxing", "Chess", "Tango"]).one("character_saved")
    assert learnt["changes"] == [{"field": "talents", "after": "Tango"}]
    swapped = table.edit("sam", talents=["Tango", "Chess", "Poker"]).one("character_saved")
    assert swapped["changes"] == [{"field": "talents", "before": "Boxing", "after": "Poker"}]
