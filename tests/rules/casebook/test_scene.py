"""The scene: where the party is, who is there, and what a search there turns up."""

import pytest

from tests.formats.case_file.files import id_of
from tests.rules.harness import ANA, BEA, OBSERVER, Table

CASE = """\
# The drowned jockey
## People
### Doctor Amaro
HP 30
### Lefty
HP 30
## The dog track
People: Lefty
### The betting slip
Talents: Balística
> Torn in two.
## The morgue
People: Amaro
### The drawer
Talents: Balística
> It sticks.
### The corpse
> No water in the lungs.
### The visitor
Known by: Amaro
> A man came by at six.
"""


@pytest.fixture
def morgue(table):
    table.do("import_case", text=CASE, case="jockey")
    table.do("set_scene", place=id_of(table, "The morgue"))
    return table


def leads(table):
    clues = table.view()["clues"]
    return [(clues[lead["clue"]]["title"], lead["here"]) for lead in table.prompts()[0]["leads"]]


def test_the_scene_is_the_gms_alone_and_undo_takes_it_back(morgue):
    was, track = morgue.view()["scene"], id_of(morgue, "The dog track")
    moved = morgue.do("set_scene", place=track)
    assert (was, morgue.view()["scene"]) == (id_of(morgue, "The morgue"), track)
    for player in ANA, BEA, OBSERVER:
        assert (moved.to(player).types, moved.to(player).changes, "scene" in morgue.view(player)) == ([], {}, False)
    morgue.do("undo")
    assert morgue.view()["scene"] == was
    assert morgue.refused("set_scene", place=track, by=ANA) == "forbidden"
    assert morgue.refused("set_scene", place="nowhere") == "invalid"


@pytest.mark.parametrize("ending", ["set_scene", "delete_place", "close_case", "delete_case"])
def test_the_scene_ends_with_its_place_or_its_case_and_comes_back_with_them(morgue, ending):
    place = morgue.view()["scene"]
    morgue.do(
        ending, **{"set_scene": {"place": None}, "delete_place": {"place": place}}.get(ending, {"case": "jockey"})
    )
    assert morgue.view()["scene"] is None
    morgue.do("undo")
    assert morgue.view()["scene"] == place


@pytest.mark.parametrize(
    ("search", "order"),
    [
        ("I look for dog bites and track marks on the CORPSE", ["The corpse", "The drawer", "The visitor"]),
        ("I ask the doctor", ["The visitor", "The drawer", "The corpse"]),
        ("I look around", ["The drawer", "The corpse", "The visitor"]),
    ],
)
def test_a_search_starts_at_the_scene_with_what_it_names(morgue, search, order):
    morgue.do("search", "sam", text=search, by=ANA)
    assert leads(morgue) == [*((title, True) for title in order), ("The betting slip", False)]


def test_a_waiting_search_follows_the_scene_and_whoever_comes_to_it(morgue):
    morgue.do("write_clue", clue="tip", title="The tip", case="jockey", known_by=[id_of(morgue, "Lefty")])
    morgue.do("search", "sam", text="I look around", by=ANA)
    track = id_of(morgue, "The dog track")
    assert len(morgue.do("set_scene", place=track).changes["prompts"]) == 1
    assert [title for title, here in leads(morgue) if here] == ["The betting slip", "The tip"]
    assert len(morgue.do("write_place", place=track, people=[]).changes["prompts"]) == 1
    assert [title for title, here in leads(morgue) if here] == ["The betting slip"]


def test_a_clue_made_up_is_filed_at_the_scene_with_its_title(morgue):
    morgue.do("search", "sam", text="His pockets", by=ANA)
    morgue.answer("search", "give", title="A key %%to the stables%%", text="Brass, and new.")
    (held,) = morgue.view(ANA)["clues"].values()
    assert (held["title"], held["place"], held["text"]) == ("A key", "The morgue", "Brass, and new.")
    view = morgue.view()
    assert (view["clues"][held["id"]]["place_id"], view["cases"]["jockey"]["clues"][-1]) == (view["scene"], held["id"])
    assert view["clue_pages"][held["id"]]["gm_notes"] == "%%to the stables%%"


def test_whoever_is_put_in_a_place_joins_its_case_and_leaves_both_together(morgue):
    place, clue = morgue.view()["scene"], id_of(morgue, "The corpse")
    morgue.do("put_character", {"id": "clerk", "name": "Clerk", "max_hp": 9, "hidden": True})
    before = morgue.view()["cases"]["jockey"]["people"]
    morgue.do("write_place", place=place, people=["clerk", "clerk"])
    morgue.do("write_clue", clue=clue, known_by=["clerk"])
    assert morgue.view()["cases"]["jockey"]["people"] == [*before, "clerk"]
    for leaving in ("write_case", {"case": "jockey", "people": before}), ("delete_character", {"character": "clerk"}):
        trial = morgue.fork()
        trial.do(leaving[0], **leaving[1])
        assert (trial.state.places[place].people, trial.state.clues[clue].known_by) == ([], [])
    assert morgue.refused("write_place", place=place, people=["nobody"]) == "unknown_character"


def test_a_copy_is_where_its_original_is(morgue):
    morgue.do("copy_character", id_of(morgue, "Lefty"), count=2)
    assert len(morgue.state.places[id_of(morgue, "The dog track")].people) == 3


def test_a_scene_in_foundry_is_tied_to_one_place(morgue):
    for title in "The morgue", "The dog track":
        morgue.do("write_place", place=id_of(morgue, title), scene_uuid="Scene.a")
    assert [place.scene_uuid for place in morgue.state.places.values()] == ["Scene.a", None]


@pytest.mark.parametrize("language", ["es", "en"])
def test_no_search_of_the_samples_workshop_offers_the_flask(language):
    table = Table("hardboiled")
    table.do("import_case", text=table.ask("sample_case", language=language)["text"])
    workshop, flask = {"es": ("El taller de Roth", "El frasco"), "en": ("Roth's workshop", "The flask")}[language]
    for scene in None, id_of(table, workshop):
        trial = table.fork()
        trial.do("set_scene", place=scene)
        trial.do("search", id_of(trial, "Doc Halloran"), text=workshop)
        assert (flask, False) in leads(trial)


def test_a_search_that_has_a_clues_own_words_offers_it_first_but_does_not_name_it(morgue):
    morgue.do("search", "sam", text="Is there anything in his LUNGS?", by=ANA)
    assert leads(morgue)[0] == ("The corpse", True)
    assert not morgue.prompts()[0]["leads"][0].get("named")
