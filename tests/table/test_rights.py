"""What a view says that its reader may do is just what the server then accepts."""

import pytest
from msgspec.structs import asdict

from recamara.rules.sheets.reading import sheet_of
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import SheetChanges
from tests.rules.cast import KNIFE
from tests.rules.harness import ANA, BEA, EVERYONE, GM, OBSERVER, wire


def allowed(table, kind, character=None, **fields):
    try:
        table.fork().do(kind, character, **fields)
    except Refusal as refusal:
        assert refusal.code == "forbidden"
        return False
    return True


def test_only_those_who_play_a_character_have_rights_over_it(table):
    assert [viewer for viewer in EVERYONE if "rights" in table.sheet("sam", viewer)] == [GM, ANA]


@pytest.mark.parametrize("players_edit", [False, True])
@pytest.mark.parametrize("viewer", [GM, ANA])
def test_the_fields_listed_are_those_that_can_be_edited(table, viewer, players_edit):
    table.configure(players_edit=players_edit)
    sheet = wire(asdict(sheet_of(table.state.characters["sam"]))) | {"hp": 50}
    editable = [
        field
        for field in SheetChanges.__struct_fields__
        if allowed(table, "edit_character", "sam", changes={field: sheet[field]}, by=viewer)
    ]
    assert table.sheet("sam", viewer)["rights"]["edit"] == editable
    assert {"notes", "belongings"} <= set(editable)
    assert ("skills" in editable) == ("dossier" in editable) == (viewer == GM or players_edit)
    assert ("hp" in editable) == ("gm_notes" in editable) == (viewer == GM)


@pytest.mark.parametrize("player_dice", [False, True])
@pytest.mark.parametrize("viewer", [GM, ANA])
@pytest.mark.parametrize("visibility", ["public", "gm", "blind"])
def test_a_view_says_where_dice_may_be_typed(table, viewer, player_dice, visibility):
    table.configure(player_dice=player_dice)
    table.do("ask_roll", characters=["sam"], trait="luck", visibility=visibility)
    (prompt,) = table.prompts(by=viewer)
    assert [
        visibility in table.sheet("sam", viewer)["rights"]["type_dice"],
        prompt.get("may_type_dice", False),
        allowed(table, "check", "sam", trait="luck", visibility=visibility, roll=[11], by=viewer),
        allowed(table, "answer", prompt=prompt["id"], choice="roll", roll=[11], by=viewer),
    ] == [viewer == GM or (player_dice and visibility != "blind")] * 4


def test_the_encounter_says_who_may_end_the_turn(fight):
    for acting in (ANA, BEA, None):
        said = [viewer for viewer in EVERYONE if fight.view(viewer)["encounter"].get("may_end_turn")]
        assert said == [viewer for viewer in EVERYONE if allowed(fight, "next_turn", by=viewer)]
        assert said == ([GM, acting] if acting else [GM])
        assert "may_end_turn" not in fight.do("next_turn").to(OBSERVER).changes["encounter"]


def test_a_prompt_says_whether_it_is_put_to_the_owners(table):
    table.do("ask_roll", characters=["sam"], trait="luck")
    table.do("search", "sam", text="The desk")
    assert {prompt["kind"]: "for_owners" in prompt for prompt in table.prompts()} == {"roll": True, "search": False}


@pytest.mark.parametrize("figure", [{}, {"capacity": 6}, {"range": 9}, {"point_blank": 2}, {"trait": "Disparar"}])
@pytest.mark.parametrize("game", ["table", "sombra"])
def test_a_weapon_says_whether_it_is_fired(request, game, figure):
    table = request.getfixturevalue(game)
    table.edit("sam", weapons=[KNIFE | figure])
    assert table.weapon("sam", "knife").get("ranged", False) == bool(figure)


@pytest.mark.parametrize("viewer", [GM, BEA])
def test_only_the_gm_is_told_that_a_refusal_can_be_forced(fight, viewer):
    out_of_turn = {"target": "thug", "by": viewer}
    refusal, odds = fight.refusal("strike", "vera", **out_of_turn), fight.odds("strike", "vera", **out_of_turn)
    assert (refusal.code, odds["refusal"]) == ("not_your_turn", "not_your_turn")
    assert (refusal.forceable, odds.get("forceable", False)) == (viewer == GM, viewer == GM)


def test_a_refusal_that_force_would_not_pass_is_not_offered(fight):
    assert not fight.refusal("shoot", "sam", weapon="nothing").forceable
    assert "forceable" not in fight.odds("shoot", "sam", weapon="colt")


def test_the_rulebook_gives_the_limits_that_the_structs_enforce(table):
    limits = table.ask("rulebook", by=OBSERVER)["limits"]
    assert limits["check.modifier"] == {"min": -1_000, "max": 1_000}
    assert limits["sheet.notes"] == {"max_length": 10_000}
    assert limits["sheet.skills"] == {"min": -1_000, "max": 1_000, "max_length": 200, "max_items": 200}
    assert limits["weapon_sheet.capacity"] == {"min": 0, "max": 100_000}
    assert limits["settings_changes.high_threshold"] == {"min": 2, "max": 20}
    assert "sheet.hidden" not in limits
