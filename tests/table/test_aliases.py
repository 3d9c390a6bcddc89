"""Until the GM reveals it, the name behind an alias is in nothing that a player gets."""

from collections import Counter
from random import Random

import pytest

from recamara.table import as_logged
from recamara.table.audience import worded_for
from recamara_protocol.errors import Refusal
from tests.rules.cast import THUG
from tests.rules.harness import ANA, BEA, GM, OBSERVER, wire
from tests.table.moves import FAMILIES, PLAYED, Moves, random_table
from tests.table.referee import ROLLS
from tests.table.test_twins import attempt, send, told

HAT = "The man in the hat"
PORTRAITS = ["pic-" + digit * 24 for digit in "01"]


@pytest.fixture
def table(table):
    table.do("put_character", THUG | {"id": "x1", "name": "Sal Moretti", "alias": HAT})
    return table


def names(table, viewer=GM):
    return {each["id"]: each["name"] for each in table.view(viewer)["characters"].values()}


def test_only_the_gm_and_the_owners_know_the_real_name_or_that_there_is_one(table):
    table.edit("x1", owners=["bea"])
    for viewer in (GM, BEA):
        assert table.sheet("x1", viewer).items() >= {"name": "Sal Moretti", "alias": HAT}.items()
    for viewer in (ANA, OBSERVER):
        assert table.sheet("x1", viewer) == {"id": "x1", "name": HAT, "owners": ["bea"], "condition": "fine"}

    roll = table.do("check", "x1", trait="luck")
    known = [roll.to(viewer).story.names["x1"] for viewer in (GM, BEA, ANA, OBSERVER)]
    assert known == ["Sal Moretti", "Sal Moretti", HAT, HAT]


def test_a_story_that_is_a_players_own_has_the_alias_too(table):
    entry = table.do("opposed_check", "sam", trait="luck", opponent="x1", visibility="gm")
    assert entry.to(ANA).story.names["x1"] == HAT
    assert entry.to(OBSERVER).story.names == {}


def test_a_refusal_names_the_character_as_its_reader_knows_them(table):
    table.do("aim", "sam", target="x1")
    aims = [table.refusal("aim", "sam", target="x1", by=viewer) for viewer in (GM, ANA)]
    assert [refusal.value for refusal in aims] == ["Sal Moretti", HAT]
    assert table.refusal("check", "x1", trait="luck", by=ANA).message == f"{HAT} is not yours"
    assert HAT in attempt(table.odds, "check", "x1", trait="luck", by=ANA)["message"]


def test_a_refusal_that_only_the_real_name_caused_says_nothing_of_it(table):
    refusal = Refusal("invalid", "Sal Moretti is taken", field="name", value="Sal Moretti", character="x1")
    worded = worded_for(ANA, table.state, refusal, lambda known: None)
    assert (worded.code, worded.field) == ("invalid", "name")
    assert "Sal" not in str(vars(worded))


def test_a_reveal_is_told_to_the_table_and_undoing_it_takes_it_back(table):
    before = table.do("check", "x1", trait="luck")
    reveal = table.edit("x1", alias=None)
    heard = reveal.to(ANA)
    assert heard.events == [{"type": "unmasked", "character": "x1", "alias": HAT}]
    assert heard.story.names["x1"] == heard.changes["characters"]["x1"]["name"] == "Sal Moretti"
    assert before.to(ANA).story.names["x1"] == HAT

    table.do("undo")
    assert names(table, ANA)["x1"] == HAT
    assert wire(as_logged(reveal.played.record.stories, ANA, undone=True)) == {}


@pytest.mark.parametrize("comes_out", [False, True])
def test_an_alias_that_no_player_saw_is_dropped_in_silence(table, comes_out):
    table.edit("x1", hidden=True)
    table.do("forget_person", person="x1")
    assert table.edit("x1", alias=None, hidden=not comes_out).to(ANA).events == []


@pytest.mark.parametrize(("typed", "kept"), [("  The   hat ", "The hat"), (" ", None), ("", None)])
def test_an_alias_is_read_as_it_is_typed(table, typed, kept):
    table.edit("x1", alias=typed)
    assert table.sheet("x1").get("alias") == kept


def test_an_older_program_that_replaces_the_sheet_keeps_the_alias_and_the_portrait(table):
    table.edit("x1", portrait=PORTRAITS[0])
    table.do("put_character", THUG | {"id": "x1", "name": "Salvatore"})
    assert table.sheet("x1", ANA).items() >= {"name": HAT, "portrait": PORTRAITS[0]}.items()


def test_an_owner_may_choose_a_portrait_but_never_an_alias(table):
    table.edit("sam", by=ANA, portrait=PORTRAITS[0])
    table.configure(players_edit=True)
    assert table.refused("edit_character", "sam", by=ANA, changes={"alias": "Nobody"}) == "forbidden"


@pytest.mark.parametrize(
    ("sheet", "reasons"),
    [
        ({"hidden": True}, []),
        ({}, ["name_told"]),
        ({"hidden": True, "actor_uuid": "Actor.a"}, ["name_on_actor"]),
        ({"actor_uuid": "Actor.a"}, ["name_told"]),
        ({"hidden": True, "id": "kasper-gutman"}, ["name_in_id"]),
    ],
)
def test_the_gm_alone_is_told_what_a_late_alias_cannot_unsay(table, sheet, reasons):
    sheet = THUG | {"id": "x2", "name": "Kasper Gutman"} | sheet
    table.do("put_character", sheet)
    entry = table.edit(sheet["id"], alias="The fat man")
    assert [warning["reason"] for warning in entry.all("alias_warned")] == reasons
    assert entry.to(ANA).events == []
    assert "alias_warned" not in table.edit(sheet["id"], alias="The very fat man").types


def test_the_name_that_the_players_know_can_become_the_alias_and_the_name_again_unnoticed(table):
    entry = table.edit("thug", name="Wilmer Cook", alias=THUG["name"])
    assert entry.types == ["character_saved"]
    for each in (entry, table.edit("thug", name=THUG["name"], alias=None)):
        assert (each.to(ANA).events, each.to(ANA).changes) == ([], {})


def test_copies_are_numbered_under_both_names(table):
    copies = [saved["character"] for saved in table.do("copy_character", "x1", count=2).all("character_saved")]
    for copy in copies:
        table.edit(copy, hidden=False)
    assert [names(table)[copy] for copy in copies] == ["Sal Moretti 2", "Sal Moretti 3"]
    assert [names(table, ANA)[copy] for copy in copies] == [f"{HAT} 2", f"{HAT} 3"]


def test_a_copys_number_does_not_step_round_a_real_name(table):
    table.edit("x1", name=f"{THUG['name']} 2")
    copy = table.do("copy_character", "thug").one("character_saved")["character"]
    assert names(table)[copy] == f"{THUG['name']} 2"


def test_a_copy_does_not_inherit_an_id_that_spells_the_real_name(table):
    table.do("put_character", THUG | {"id": "moretti", "name": "Sal Moretti", "alias": HAT, "hidden": True})
    copies = [saved["character"] for saved in table.do("copy_character", "moretti", count=2).all("character_saved")]
    assert len(set(copies)) == 2
    assert not any("moretti" in copy for copy in copies)


@pytest.mark.parametrize("actors_name", [HAT, "Salvatore Moretti"])
def test_importing_an_actor_changes_neither_name(table, actors_name):
    actor = {"name": actors_name, "system": {"health": {"value": 9, "max": 9}, "attributes": {}}, "items": []}
    table.do("import_actor", "x1", actor=actor)
    assert table.sheet("x1").items() >= {"name": "Sal Moretti", "alias": HAT, "max_hp": 9}.items()


@pytest.mark.parametrize("game", PLAYED)
def test_twins_that_differ_in_real_names_and_a_hidden_portrait_tell_players_the_same(game):
    reached = Counter()
    for random in map(Random, range(8)):
        twins = random_table(game), random_table(game)
        for table, name, portrait in zip(twins, ("Sal Moretti", "Sam"), PORTRAITS, strict=True):
            table.edit("thug", name=name, alias=HAT)
            table.edit("spy", name=f"{name} 2", alias="A shadow")
            table.do("put_character", THUG | {"id": "ghost", "hidden": True, "portrait": portrait})
            table.journal.clear()
        for _ in range(80):
            viewer, frame = Moves(twins[0], random).make(random.choice(FAMILIES))
            if gives_a_secret_away(frame):
                continue
            if viewer != GM and frame["type"] in ROLLS:
                first, second = (attempt(table.ask, "odds", by=viewer, command=frame) for table in twins)
                assert first == second
            seed = random.random()
            first, second = (told(table, send(table, frame, viewer, seed), viewer) for table in twins)
            assert first == second, frame
            if twins[0].state != twins[1].state and HAT in str(first):
                reached["refusals" if isinstance(first, dict) else "entries"] += 1
    assert reached["refusals"] > 0
    assert reached["entries"] > 100


def gives_a_secret_away(frame):
    shows_the_ghost = "ghost" in str([frame.get("character"), frame.get("reveal"), frame["type"] == "meet" and frame])
    return shows_the_ghost or not {"alias", "owners"}.isdisjoint(frame.get("changes", ()))
