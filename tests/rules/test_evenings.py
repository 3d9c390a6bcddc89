import pytest

from recamara.table.recap import recap
from tests.rules.harness import ANA, BEA, GM, OBSERVER, Table, wire

DAY = 24 * 60


def person(id, **more):
    gun = {"id": "colt", "name": "Colt", "damage": "10", "capacity": 6, "range": 15}
    traits = {"attributes": {"luck": 90, "dexterity": 50}, "skills": {"shooting": 60}}
    return {"id": id, "name": id.title(), "max_hp": 40, "weapons": [gun], **traits, **more}


@pytest.fixture
def table():
    return Table(
        "hardboiled",
        person("sam", owners=["ana"]),
        person("vera", owners=["bea"]),
        person("lefty"),
        person("boss", hidden=True),
    )


def hp(table, who):
    return table.state.characters[who].hp


def test_h27_each_day_heals_by_the_formula_until_the_patient_is_whole(table):
    table.do("adjust_hp", "sam", amount=-12)
    table.do("adjust_hp", "vera", amount=-19)
    entry = table.do("rest", characters=["sam", "vera"], days=3, healing="1D6 + 1", dice=[6, 1, 6, 1, 2])
    assert (hp(table, "sam"), hp(table, "vera"), table.state.clock) == (40, 28, 3 * DAY)
    assert entry.one("clock_advanced")["minutes"] == 3 * DAY
    assert [(each["daily"], each["healed"]) for each in entry.all("rested")] == [([7, 7], 12), ([2, 2, 3], 7)]
    assert entry.to(ANA).all("rested")[1] == {"type": "rested", "character": "vera", "days": 3}
    table.do("undo")
    assert (hp(table, "sam"), table.state.clock) == (28, 0)


def test_h27_the_gm_is_shown_who_would_die_and_how_likely_it_is(table):
    table.do("adjust_hp", "sam", amount=-25)
    table.do("adjust_hp", "lefty", amount=-40, dice=[5, 95])
    assert table.ask("preview_rest", days=1)["at_risk"] == [
        {"character": "lefty", "peril": "no_first_aid", "chance": 1}
    ]
    # The checks fall at the end of the 25th hour and of each after it: 24 of them in two days.
    untreated = table.ask("preview_rest", days=2)["at_risk"][0]
    assert untreated == {"character": "sam", "peril": "untreated", "chance": pytest.approx(1 - 0.9**24)}
    table.do("treat", "sam")
    assert [each["character"] for each in table.ask("preview_rest", days=90)["at_risk"]] == ["lefty"]
    assert table.do("rest", characters=["lefty", "sam"], days=1, healing="1").one("rested")["character"] == "sam"
    assert table.state.characters["lefty"].wounds.dead


def test_h27_a_question_about_a_life_stops_the_rest_and_only_whole_days_count(table):
    table.do("adjust_hp", "sam", amount=-25)
    entry = table.do("rest", characters=["sam"], days=5, healing="2")
    assert (entry.one("rested")["days"], hp(table, "sam"), table.state.clock) == (1, 17, 25 * 60)
    assert entry.one("prompted")["kind"] == "deadline"


def test_h27_healing_out_of_a_serious_wound_ends_its_checks(table):
    table.do("adjust_hp", "sam", amount=-21)
    assert table.do("rest", characters=["sam"], days=5, healing="2").one("rested")["days"] == 5


def test_a_rest_needs_a_formula_and_no_fight(table):
    refusal = table.refusal("rest", characters=["sam"], days=1, healing="mucho")
    assert (refusal.field, refusal.cause) == ("healing", "bad_formula")
    table.do("start_encounter", characters=["sam"])
    assert table.refused("rest", characters=["sam"], days=1, healing="1") == "encounter_running"


def test_a_date_moves_no_deadline_and_keeps_the_hour_unless_given_one(table):
    table.do("advance_clock", minutes=DAY + 90)
    # 14 March 1931 is 14,173 days before 1970.
    table.do("set_date", date="1931-03-14")
    assert (table.state.clock, table.state.clock + table.state.settings.calendar) == (DAY + 90, -14_173 * DAY + 90)
    table.do("set_date", date="1931-03-14", minute=21 * 60)
    table.do("set_date", date="1931-03-15")
    moved = table.do("advance_clock", minutes=5).to(OBSERVER).one("clock_advanced")
    assert moved["clock"] + moved["calendar"] == -14_172 * DAY + 21 * 60 + 5
    table.do("set_date", date=None)
    assert table.state.settings.calendar is None


def test_someone_is_met_on_the_first_evening_that_they_are_in_sight(table):
    table.do("import_case", text="# La carta\n## Investigadores\n### Doc\nPV 40")
    assert table.do("end_evening").to(ANA).one("evening_ended")["met"] == ["lefty"]
    table.do("edit_character", "boss", changes={"hidden": False})
    second = table.do("end_evening").one("evening_ended")
    assert (second["number"], second["met"]) == (2, ["boss"])
    table.do("undo")
    assert table.do("end_evening").one("evening_ended") == second


def recap_for(table, viewer):
    stories = [past.record.stories.of(viewer) for past in table.journal.values() if past.status == "live"]
    return wire(recap(stories, "now", complete=True))


def test_a_recap_has_the_clues_the_fights_and_the_hurt_that_its_reader_knows_of(table):
    table.configure(ammo_dice="roll")
    for clue in ("casing", "letter"):
        table.do("put_clue", clue={"id": clue, "text": f"A {clue}", "place": "Office"})
    table.do("give_clue", "sam", clue="casing")
    table.do("start_encounter", characters=["sam", "lefty", "boss"])
    table.do("adjust_hp", "lefty", amount=-30)
    table.do("shoot", "sam", weapon="colt", target="lefty", distance=10, roll=[31], force=True, dice=[5, 10])
    table.do("adjust_hp", "boss", amount=-5)
    table.do("change_round", round=1)
    table.do("set_counter", "sam", weapon="colt", dry=True)
    table.do("shoot", "sam", weapon="colt", target="vera", distance=10, force=True)
    table.do("end_encounter")
    table.do("end_evening")

    told = recap_for(table, ANA)
    assert told["clues"] == [{"title": "", "place": "Office", "text": "A casing", "found_by": ["Sam"]}]
    (fight,) = told["fights"]
    assert fight == {"people": ["Sam", "Lefty"], "rounds": 2, "shots": 1, "clicks": ["Sam"], "fallen": ["Lefty"]}
    assert told["hurt"] == [{"name": "Lefty", "lost": 10, "condition": "dying"}]
    assert recap_for(table, BEA) == told | {"clues": []}
    assert recap_for(table, GM)["hurt"] == [{**told["hurt"][0], "lost": 40}, {"name": "Boss", "lost": 5}]
