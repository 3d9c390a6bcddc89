"""What each audience sees and hears, and what a player may do."""

import pytest

from recamara.table import dice_stats, narrow
from recamara_protocol.errors import Refusal
from tests.rules.cast import COLT
from tests.rules.harness import ANA, BEA, EVERYONE, GM, OBSERVER, wire


@pytest.fixture
def ambush(table):
    table.edit("thug", hidden=True)
    return table


def test_the_shape_of_the_state(fight):
    state = fight.view(ANA)
    assert state.keys() == {"game", "settings", "clock", "characters", "prompts", "encounter", "clues", "people"}
    assert state["encounter"] == {"round": 1, "order": ["sam", "vera", "thug"], "current": "sam", "may_end_turn": True}
    assert state["characters"]["sam"].keys() == {
        *("id", "name", "owners", "hidden", "attributes", "skills", "talents"),
        *("max_hp", "hp", "condition", "movement", "weapons", "actions_left", "rights", "punch"),
    }
    assert fight.weapon("sam", "colt", ANA) == COLT | {"ammo": {"status": "ready"}, "ranged": True}


@pytest.mark.parametrize("viewer", [BEA, OBSERVER])
def test_of_anyone_else_there_is_only_the_outside(table, viewer):
    outside = {"id": "sam", "name": "Sam", "owners": ["ana"], "condition": "fine"}
    assert table.sheet("sam", viewer) == outside
    table.configure(ammo_visibility="table")
    guns = [{"id": "colt", "name": "Colt", "ammo": table.ammo()}, {"id": "knife", "name": "Knife"}]
    assert table.sheet("sam", viewer) == outside | {"weapons": guns}
    assert table.sheet("thug", viewer) == {"id": "thug", "name": "Thug", "owners": [], "condition": "fine"}


def test_the_numbers_behind_a_roll_are_public_only_for_a_players_character(table):
    assert table.do("check", "sam", trait="luck", modifier=5).to(OBSERVER).roll["target"] == 55
    roll = table.do("check", "thug", trait="driving", untrained="luck", modifier=5, roll=[8]).to(ANA).roll
    assert roll.keys() == {"type", "character", "trait", "purpose", "faces", "success", "grade", "supplied"}


def test_what_is_left_after_a_wound_is_for_the_owner(table):
    shot = table.do("shoot", "thug", weapon="pistol", target="sam", roll=[11])
    assert [shot.to(viewer).one("wounded").get("hp") for viewer in EVERYONE] == [43, 43, None, None]


@pytest.mark.parametrize(("visibility", "told"), [("public", list(EVERYONE)), ("gm", [GM, ANA]), ("blind", [GM])])
def test_who_sees_a_roll(table, visibility, told):
    own = table.do("check", "sam", trait="luck", visibility=visibility, by=ANA)
    table.do("ask_roll", characters=["sam"], trait="luck", visibility=visibility)
    asked = table.answer("roll", "roll", by=ANA)
    opposed = table.do("opposed_check", "sam", trait="luck", opponent="thug", visibility=visibility)
    for entry in (own, asked, opposed):
        assert [viewer for viewer in EVERYONE if entry.to(viewer).events] == told


def test_moving_a_hidden_character_in_the_order_tells_players_nothing(ambush):
    ambush.do("start_encounter", characters=["sam", "vera", "thug"])
    unseen = ambush.do("reorder_encounter", order=["sam", "thug", "vera"]).to(ANA)
    assert (unseen.events, unseen.changes) == ([], {})
    seen = ambush.do("reorder_encounter", order=["vera", "sam", "thug"]).to(ANA)
    assert seen.changes["encounter"]["order"] == ["vera", "sam"]


def test_a_hidden_character_is_out_of_the_order_and_its_turn_is_nobodys(ambush):
    ambush.do("start_encounter", characters=["sam", "thug"])
    assert ambush.do("next_turn", by=ANA).to(ANA).events == []
    assert ambush.view(ANA)["encounter"] == {"round": 1, "order": ["sam"], "current": None}
    guesses = [ambush.refused("next_turn", current=guess, by=ANA) for guess in ("thug", "nobody", None)]
    assert guesses == ["stale", "stale", "forbidden"]


def test_a_hidden_characters_victims_get_the_wound_or_prompt_with_no_source(ambush):
    shot = ambush.do("shoot", "thug", weapon="pistol", target="sam", roll=[11]).to(ANA)
    assert (shot.events, shot.story.names) == (
        [{"type": "wounded", "character": "sam", "amount": 7, "hp": 43}],
        {"sam": "Sam"},
    )
    ambush.do("strike", "thug", target="sam", weapon="pistol")
    assert ambush.prompts(by=ANA)[0].keys() == {"id", "kind", "character", "options", "for_owners"}


def test_a_hidden_character_is_seen_by_its_owners_and_by_all_once_revealed(fight):
    hiding = fight.edit("sam", hidden=True)
    assert hiding.to(BEA).changes == {
        "characters": {"sam": None},
        "encounter": {"round": 1, "order": ["vera", "thug"], "current": None},
    }
    assert [viewer for viewer in EVERYONE if fight.do("check", "sam", trait="luck").to(viewer).events] == [GM, ANA]
    assert fight.edit("sam", hidden=False).to(BEA).changes["encounter"]["current"] == "sam"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("check", {"character": "thug", "trait": "luck"}),
        ("shoot", {"character": "sam", "weapon": "colt", "target": "thug"}),
        ("shoot", {"character": "sam", "weapon": "colt", "target": "vera", "also": ["thug"]}),
        ("shoot", {"character": "sam", "weapon": "colt", "bystanders": ["thug"]}),
        ("opposed_check", {"character": "sam", "trait": "luck", "opponent": "thug"}),
        ("move_weapon", {"character": "sam", "weapon": "colt", "target": "thug"}),
    ],
)
def test_naming_a_hidden_character_is_naming_nobody(ambush, kind, fields):
    hidden = ambush.refusal(kind, by=ANA, **fields)
    ambush.do("delete_character", "thug")
    assert (hidden.code, vars(hidden)) == ("unknown_character", vars(ambush.refusal(kind, by=ANA, **fields)))


def test_forbidden_comes_before_the_rules_refusals(table):
    assert table.refused("shoot", "sam", weapon="nothing", target="nobody", by=BEA) == "forbidden"
    assert table.refused("shoot", "sam", weapon="colt", target="nobody", roll=[11], by=ANA) == "forbidden"
    assert table.refused("shoot", "sam", weapon="colt", force=True, by=ANA) == "forbidden"
    assert table.refused("shoot", "sam", weapon="colt", by=OBSERVER) == "forbidden"


def test_setting_player_dice_lets_players_supply_faces_except_to_a_blind_roll(table):
    assert table.refused("check", "sam", trait="luck", roll=[11], by=ANA) == "forbidden"
    table.configure(player_dice=True)
    assert table.do("check", "sam", trait="luck", roll=[11], by=ANA).to(BEA).roll["supplied"]
    assert table.refused("check", "sam", trait="luck", roll=[11], visibility="blind", by=ANA) == "forbidden"
    assert (
        table.refused("opposed_check", "sam", trait="luck", opponent="vera", opponent_roll=[99], by=ANA) == "forbidden"
    )
    table.do("ask_roll", characters=["sam"], trait="luck", visibility="blind")
    assert table.refused("answer", prompt=table.prompts()[0]["id"], choice="roll", roll=[11], by=ANA) == "forbidden"


def test_a_prompt_is_its_owners_to_answer_once_and_blocks_nothing(table):
    (prompt,) = table.do("strike", "thug", target="sam").changes["prompts"]
    assert table.refused("answer", prompt=prompt, choice="none", by=BEA) == "forbidden"
    assert table.refusal("answer", prompt=prompt, choice="flee", by=ANA).cause == "bad_choice"
    table.shoot(by=ANA)
    assert table.do("answer", prompt=prompt, choice="Dodge", by=ANA).to(ANA).changes["prompts"] == {prompt: None}
    assert table.refused("answer", prompt=prompt, choice="dodge", by=ANA) == "unknown_prompt"


def test_a_player_cannot_bury_the_gm_in_prompts(table):
    for _ in range(20):
        table.do("search", "sam", text="Here", by=ANA)
    assert table.refused("search", "sam", text="Here", by=ANA) == "too_many"


def test_a_player_asks_no_odds_for_another_and_no_forecast(table):
    for ask in (lambda: table.odds("check", "thug", trait="luck", by=ANA), lambda: table.ask("forecast", by=ANA)):
        with pytest.raises(Refusal, match="forbidden"):
            ask()


def test_topics_narrow_a_story_and_its_names(table):
    story = table.shoot(69, target="thug").story
    ammo = narrow(story, ["ammo"])
    assert ([event["type"] for event in wire(ammo.events)], ammo.names) == (["ammo_marked", "ran_dry"], {"sam": "Sam"})
    assert (narrow(story, None, "thug"), narrow(story, None, "vera").events) == (story, [])


def test_dice_stats_set_the_rolls_beside_fair_dice():
    tens = dice_stats("hardboiled", [[1], [10], [11], [100]]).bins
    assert [(each.count, each.expected) for each in tens] == [(count, 0.4) for count in (2, 1, 0, 0, 0, 0, 0, 0, 0, 1)]
    totals = {each.low: (each.count, each.expected) for each in dice_stats("sombra", [[1, 1, 2]] * 1000).bins}
    assert (list(totals), totals[3], totals[4]) == (list(range(3, 31)), (0, 1), (1000, 3))
