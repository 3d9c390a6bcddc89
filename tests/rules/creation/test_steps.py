"""A player's way through creation, what is refused on the way, and who sees any of it."""

import pytest

from recamara.games.hardboiled.book import BOOK
from recamara.table import Viewer
from recamara.testing import ScriptedDice
from tests.rules.creation.maker import Maker
from tests.rules.harness import ANA, BEA, GM, OBSERVER, Table, wire

# The faces give a lawyer primary values of 55, 70, 75 and 95, and secondary ones of 30, 40, 60, 70, 75 and 80.
PLACED = {"academics": 95, "humanities": 55, "persuasion": 75, "presence": 70}
PLACED |= {"driving": 30, "leadership": 80, "bargaining": 75, "perception": 70, "preparation": 60, "surveillance": 40}
TALENTS = ["law", "flattery", "bureaucracy", "research", "streetwise", "negotiation", "interrogation", "reassurance"]
TYPED = {"name": "Inés", "max_hp": 18, "skills": {"Disparar": 14}, "weapons": [{"name": "Astra", "damage": "1d6"}]}


@pytest.fixture
def lawyer():
    """Vigor 70, Dexterity 45, Insight 55 (30 points), Charisma 80 (20 points) and Luck 16."""
    return Maker().start([60, 20, 40, 75, 33]).choose("Abogado", [10, 40, 60, 95, 10, 30, 60, 80, 95, 100])


@pytest.fixture
def finished(lawyer):
    lawyer.do("place_skills", skills=PLACED).spend(insight={"academics": 5, "shooting": 25}, charisma={"presence": 20})
    return lawyer.do("pick_talents", talents=TALENTS, dice=[3, 9, 1, 2, 3, 10, 4])


def test_h22_to_h25_make_the_sheet_that_the_gm_approves(finished):
    finished.do("submit_creation", sheet={"name": " Nora  Voss", "dossier": {"age": "34"}})
    assert finished.table.view()["characters"] == {}
    entry, (made,) = finished.do("approve_creation", by=GM).entry, finished.table.view(ANA)["characters"].values()
    assert (made["name"], made["owners"], made["hidden"], made["hp"]) == ("Nora Voss", ["ana"], False, 62)
    assert made["attributes"] == {"vigor": 70, "dexterity": 45, "insight": 55, "charisma": 80, "luck": 16}
    assert made["skills"] == PLACED | {"academics": 100, "shooting": 25, "presence": 90}
    assert made["talents"][:2] == ["Derecho", "Adulación"]
    assert made["dossier"] == {"profession": "Abogado", "age": "34", "level": 1}
    assert made["belongings"] == {"savings": 3000, "goods": 35000, "salary": 3000}
    assert (entry.to(BEA).types, entry.to(ANA).changes["creations"]) == (["creation_approved"], {"ana": None})


def test_h24_a_profession_that_the_attributes_do_not_meet_is_refused(lawyer):
    maker = lawyer.start([60, 20, 40, 75, 33])
    assert maker.refused("choose_profession", profession="MEDICO") == ("profession", "not_qualified", "insight")
    assert maker.refused("choose_profession", profession="Torero") == ("profession", "unknown_name", "Torero")


@pytest.mark.parametrize(
    ("changed", "refusal"),
    [
        ({"academics": 96}, ("not_as_rolled", "96")),
        ({"humanities": 95}, ("not_as_rolled", "95")),
        ({"academics": 30, "driving": 95}, ("not_as_rolled", "30")),
        ({"shooting": 40}, ("not_offered", "shooting")),
        ({"driving": None}, ("too_few", None)),
        ({"Conducir": 30}, ("duplicate", "Conducir")),
    ],
)
def test_h24_an_illegal_placing_is_refused_with_its_cause(lawyer, changed, refusal):
    skills = {skill: value for skill, value in (PLACED | changed).items() if value}
    assert lawyer.refused("place_skills", skills=skills) == ("skills", *refusal)


def test_h24_an_elective_cannot_stand_in_for_a_listed_skill_or_take_a_value_twice():
    maker = Maker().start().choose("athlete")
    both = maker.placing("natural_science") | {"humanities": maker.placing()["driving"]}
    assert maker.refused("place_skills", skills=both)[1] == "not_as_rolled"
    del both["driving"]
    assert maker.refused("place_skills", skills=both)[1] == "too_few"


@pytest.mark.parametrize(
    ("points", "refusal"),
    [
        ({"insight": {"driving": 20, "shooting": 11}}, ("overspent", None)),
        ({"charisma": {"presence": 21}}, ("overspent", None)),
        ({"charisma": {"driving": 1}}, ("not_offered", "driving")),
        ({"insight": {"vigor": 1}}, ("not_offered", "vigor")),
        ({"luck": {"driving": 1}}, ("not_offered", "luck")),
        ({"insight": {"academics": 6}}, ("too_high", "academics")),
        ({"insight": {"leadership": 11}, "charisma": {"leadership": 10}}, ("too_high", "leadership")),
    ],
)
def test_h25_an_illegal_spend_is_refused_with_its_cause(lawyer, points, refusal):
    assert lawyer.do("place_skills", skills=PLACED).refused("spend_points", points=points) == ("points", *refusal)


@pytest.mark.parametrize(
    ("talents", "refusal"),
    [
        ([*TALENTS, "high_society"], ("overspent", None)),
        ([*TALENTS[:7], "Derecho"], ("too_few", None)),
        ([*TALENTS[:7], "chemistry"], ("not_offered", "chemistry")),
    ],
)
def test_h24_illegal_talents_are_refused_with_their_cause(lawyer, talents, refusal):
    assert lawyer.place().spend().refused("pick_talents", talents=talents) == ("talents", *refusal)


def test_names_are_read_in_either_language_however_they_are_spelt(lawyer):
    lawyer.do("place_skills", skills={BOOK.skills[skill].upper(): value for skill, value in PLACED.items()})
    assert lawyer.spend(Perspicacia={" percepcion ": 3}).sheet["skills"] == PLACED | {"perception": 73}


def test_a_step_is_refused_before_its_time_and_a_profession_is_chosen_once(lawyer):
    for kind, fields in [
        ("choose_profession", {"profession": "spy"}),
        ("spend_points", {"points": {}}),
        ("pick_talents", {"talents": TALENTS}),
        ("submit_creation", {"sheet": {"name": "Nora"}}),
    ]:
        assert lawyer.refused(kind, **fields)[1] == "stale"
    assert lawyer.refused("approve_creation", by=GM)[1] == "stale"


def test_going_back_takes_back_the_later_choices_and_rolls_nothing_again(finished):
    rolls = finished.view["rolls"]
    finished.table.dice = lambda sides: pytest.fail("a die was thrown")
    finished.table.send({"type": "place_skills", "user": "ana", "skills": PLACED}, ANA)
    assert (finished.view["step"], finished.sheet["skills"], finished.sheet["talents"]) == ("points", PLACED, [])
    finished.table.send({"type": "spend_points", "user": "ana", "points": {}}, ANA)
    finished.table.send({"type": "pick_talents", "user": "ana", "talents": TALENTS[::-1]}, ANA)
    assert (finished.view["rolls"], finished.sheet["max_hp"]) == (rolls, 62)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"max_hp": 99}, "max_hp"),
        ({"skills": {"shooting": 99}}, "skills"),
        ({"attributes": {}}, "attributes"),
        ({"movement": 9}, "movement"),
        ({"dossier": {"level": 5}}, "dossier.level"),
        ({"belongings": {"savings": 9e6}}, "belongings.savings"),
    ],
)
def test_what_was_rolled_cannot_be_typed_over(finished, typed, field):
    assert finished.refused("submit_creation", sheet={"name": "Nora"} | typed) == (field, "not_as_rolled", None)


def test_the_gm_sees_every_roll_and_fresh_start_and_the_eleventh_is_refused():
    maker = Maker().start([1, 26, 51, 71, 81])
    told = maker.entry.one("creation_changed")
    assert [(roll["faces"], roll["then"], roll["value"]) for roll in told["rolls"]] == [
        ([1], "+25", 26),
        ([26], "+15", 41),
        ([51], "+10", 61),
        ([71], "+5", 76),
        ([81], "÷2", 40),
    ]
    assert len(maker.choose("sailor").entry.one("creation_changed")["rolls"]) == 12
    maker.do("start_creation", method="typed")
    for _ in range(10):
        maker.start()
    assert maker.entry.one("creation_changed")["how"] == "restarted"
    seen = maker.table.view()["creations"]["ana"]
    assert ([tried["vigor"] for tried in seen["abandoned"]], seen["fresh_starts_left"]) == ([26, *[85] * 9], 0)
    assert maker.refused("start_creation", method="random")[1] == "no_fresh_starts"
    assert maker.do("discard_creation", by=GM).start().view["fresh_starts_left"] == 10


def test_nobody_else_is_sent_any_of_it_or_may_touch_it():
    maker = Maker()
    for kind, by, fields in [
        ("start_creation", ANA, {}),
        ("complete_creation", ANA, {}),
        ("submit_creation", ANA, {"sheet": {}}),
        ("return_creation", GM, {"text": "Too rich."}),
    ]:
        entry = maker.do(kind, by, **fields).entry
        assert entry.to(ANA).changes == entry.changes != {}
        for other in (BEA, OBSERVER):
            assert (entry.to(other).events, entry.to(other).changes) == ([], {})
            assert maker.table.view(other) == Table("hardboiled").view(other)
            assert maker.refused(kind, other, **fields)[1] == "forbidden"


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
def test_a_typed_sheet_is_sent_back_mended_and_approved(game):
    maker = Maker(game).do("start_creation", method="typed").do("submit_creation", sheet=TYPED)
    assert maker.refused("start_creation", method="typed")[1] == "stale"
    view = maker.do("return_creation", GM, text=" No guns. ").view
    assert (view["step"], view["note"], view["sheet"]["weapons"][0]["name"]) == ("details", "No guns.", "Astra")
    maker.do("submit_creation", sheet={"name": "Inés", "max_hp": 18}).do("approve_creation", GM)
    (made,) = maker.table.view(ANA)["characters"].values()
    assert (made["name"], made["hp"], made["weapons"]) == ("Inés", 18, [])
    maker.table.do("undo")
    assert (maker.view["step"], maker.table.state.characters) == ("submitted", {})


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        ({"name": "Inés"}, ("max_hp", "blank")),
        (TYPED | {"name": " "}, ("name", "blank")),
        (TYPED | {"weapons": [{"name": "Astra", "damage": "1d"}]}, ("weapons[0].damage", "bad_formula")),
        *[(TYPED | {field: value}, (field, "forbidden")) for field, value in [("owners", []), ("gm_notes", "Rich")]],
    ],
)
def test_a_typed_sheet_is_checked_when_it_is_handed_in(sheet, refusal):
    assert Maker().do("start_creation", method="typed").refused("submit_creation", sheet=sheet)[:2] == refusal


def test_a_typed_sheet_has_no_rolled_steps_and_sombra_has_only_that():
    assert Maker().do("start_creation", method="typed").refused("place_skills", skills={})[1] == "stale"
    assert Maker("sombra").refused("start_creation")[1] == "not_in_this_game"
    assert Table("sombra").refusal("generate_character", "new").cause == "not_in_this_game"


@pytest.mark.parametrize(
    "gone", [{"type": "set_wounds", "character": "sam", "dead": True}, {"type": "put_away", "characters": ["sam"]}]
)
def test_a_player_makes_another_only_once_theirs_is_dead_or_put_away(table, gone):
    assert table.refusal("start_creation", by=ANA, user="ana").cause == "has_character"
    table.send(gone)
    assert table.do("start_creation", by=ANA, user="ana").types == ["creation_changed"]


def test_a_table_has_up_to_fifty_in_the_making():
    table = Table("sombra")
    for number in range(50):
        table.do("start_creation", by=Viewer("player", str(number)), user=str(number), method="typed")
    assert table.refused("start_creation", by=ANA, user="ana", method="typed") == "too_many"


@pytest.mark.parametrize("seed", range(40))
def test_rolling_it_all_spends_every_point_and_leaves_only_handing_it_in(seed):
    maker = Maker()
    maker.table.dice = ScriptedDice(seed=seed)
    view = maker.do("start_creation", method="random").view
    assert {pool: sum(shares.values()) for pool, shares in view["spent"].items()} == {
        pool["id"]: pool["points"] for pool in view["offer"]["pools"]
    }
    assert maker.entry.one("creation_changed")["rolls"] == view["rolls"]
    assert maker.do("submit_creation", sheet={}).view["step"] == "submitted"


@pytest.mark.parametrize("profession", BOOK.professions)
def test_the_gm_generates_a_hidden_character_of_any_profession(profession):
    table = Table("hardboiled")
    entry, made = table.do("generate_character", "new", profession=profession), table.sheet("new")
    assert (made["hidden"], made["owners"], made["dossier"]["profession"]) == (True, [], BOOK.professions[profession])
    assert len(made["talents"]) >= 5 and len(made["skills"]) >= 10 and made["hp"] == made["max_hp"] > 20
    assert (entry.to(ANA).events, entry.to(ANA).changes) == ([], {})


def test_a_generated_characters_attributes_are_rolled_until_they_meet_the_profession(table):
    table.do(
        "generate_character", "new", name="Dr. Orlac", profession="Profesor", dice=[9, 9, 59, 9, 9, 2, 2, 60, 2, 2]
    )
    made = table.sheet("new")
    assert (made["name"], made["attributes"]["vigor"], made["attributes"]["insight"]) == ("Dr. Orlac", 27, 70)
    assert table.refusal("generate_character", "new").cause == "duplicate"


def test_a_repeat_brings_back_the_same_character(table):
    seq, made = table.do("generate_character", "new").seq, wire(table.state.characters["new"])
    table.do("undo")
    table.do("repeat", seq=seq)
    assert wire(table.state.characters["new"]) == made
