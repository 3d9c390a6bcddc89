"""The sheet tab."""

import pytest
from playwright.async_api import expect


@pytest.mark.parametrize(
    ("game", "trait", "faces", "outcome"),
    [("hardboiled", "perception", [52], "Critical"), ("sombra", "Pistola", [8, 7, 2], "High success")],
)
async def test_one_click_rolls_a_trait_for_the_whole_table(stage, game, trait, faces, outcome):
    await stage.set(game)
    ana, beto = await stage.open("ana"), await stage.open("beto")
    stage.dice.push(*faces)
    await ana.trait(trait).dblclick()
    await expect(beto.card("rolled").locator(".rc-die")).to_have_text([str(face) for face in faces])
    await expect(beto.card("rolled").locator(".rc-outcome")).to_have_text(outcome)
    await ana.settle()
    assert await stage.count("rolled") == 1


async def test_a_player_has_their_own_sheet_and_none_of_the_gms_controls(stage):
    await stage.set()
    await stage.put("sam", owners=["ana"], notes="Owes Gutman.\nTrusts nobody.")
    ana = await stage.open("ana")
    await expect(ana.panel.locator(".rc-name")).to_have_text("Sam")
    await expect(ana.panel).to_contain_text("Owes Gutman. Trusts nobody.")
    offered = set()
    for tab in ("sheet", "combat", "actions", "clues"):
        await ana.tab(tab)
        offered |= set(await ana.panel.locator("[data-do]").evaluate_all("all => all.map(each => each.dataset.do)"))
    assert offered == {
        *("check", "shoot", "strike", "aim", "reload", "drop_weapon", "move_weapon", "situation"),
        *("edit", "act", "first_aid", "search", "cover_tracks", "note"),
    }
    await stage.gm.do("configure", settings={"players_edit": True})
    await ana.settle()
    await ana.button("edit").click()
    await expect(ana.field("max_hp")).to_have_value("20")
    await stage.put("sam", owners=["beto"])
    await expect(ana.panel).to_contain_text("You have no character yet")


async def test_the_odds_come_before_the_roll_and_a_modifier_lasts_for_one(stage):
    await stage.set()
    ana = await stage.open("ana", "es")
    await ana.panel.locator("[data-difficulty='-20']").click()
    await ana.unfold("roll")
    await ana.field("trait").select_option("perception")
    await ana.field("modifier").fill(" + 5")
    await expect(ana.panel.locator(".rc-odds")).to_contain_text("40 % de éxito")
    await ana.button("check").click()
    assert (await stage.roll())["modifiers"] == {"modifier": -15}
    await expect(ana.field("modifier")).to_have_value("")
    await ana.trait("vigor").click()
    assert (await stage.roll(2))["target"] == 50


async def test_an_untrained_skill_asks_for_an_attribute(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.unfold("untrained")
    await ana.trait("stealth").click()
    await ana.alert.get_by_role("button", name="Dexterity").click()
    await expect(ana.card("rolled")).to_contain_text("Untrained: Dexterity")
    assert (await stage.roll())["target"] == 6
    await expect(ana.alert).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "trait", "wrong", "typed", "faces"),
    [("hardboiled", "luck", "8 8 3", " 00 ", [100]), ("sombra", "agility", "47", "8, 0, 3", [8, 10, 3])],
)
async def test_physical_dice_are_checked_kept_and_labelled(stage, game, trait, wrong, typed, faces):
    await stage.set(game)
    ana = await stage.open("ana")
    await expect(ana.field("roll")).to_have_count(0)
    await stage.gm.do("configure", settings={"player_dice": True})
    await ana.field("roll").fill(wrong)
    await ana.trait(trait).click()
    await expect(ana.alert).to_contain_text("Those are not this game's dice")
    await expect(ana.field("roll")).to_have_value(wrong)
    await ana.field("roll").fill(typed)
    await expect(ana.alert).to_have_count(0)
    await ana.trait(trait).click()
    assert (await stage.roll())["faces"] == faces
    await expect(ana.card("rolled")).to_contain_text("Physical dice")


async def test_the_hosts_roll_mode_is_honoured_and_overrules_an_older_choice(stage):
    await stage.set()
    ana = await stage.open("ana")
    await ana.unfold("roll")
    await ana.field("visibility").select_option("gm")
    await ana.trait("luck").click()
    await expect(ana.card("rolled")).to_contain_text("Their player and the GM only")
    await ana.field("visibility").select_option("public")
    await ana.map(visibility="blind")
    await ana.trait("luck").click()
    await expect(ana.panel.get_by_role("status")).to_contain_text("only the GM sees the result")
    assert (await stage.roll(2))["visibility"] == "blind"
    await expect(ana.page.locator(".rc-roll")).to_have_count(1)
    await ana.tab("combat")
    await expect(ana.panel.locator(".rc-tab-body > :first-child")).to_contain_text("always public")


async def test_a_player_contests_another(stage):
    await stage.set()
    ana, beto = await stage.open("ana"), await stage.open("beto")
    await ana.unfold("roll")
    await ana.field("opponent").select_option("effie")
    await ana.field("opponent_trait").select_option("insight")
    await ana.trait("charisma").click()
    await expect(ana.panel.get_by_role("status")).to_contain_text("Challenge sent")
    stage.dice.push(30, 65)
    await beto.choice("oppose", "roll").click()
    await expect(ana.card("opposed")).to_contain_text("Effie beats Sam")


async def test_the_gm_plays_both_sides_of_a_contest(stage):
    await stage.set()
    await stage.put("sam", owners=["ana"], skills={"stealth": 50})
    gm = await stage.open()
    await gm.unfold("roll")
    await gm.field("opponent").select_option("effie")
    await gm.field("ask").uncheck()
    for name, text in {"roll": "40", "opponent_roll": "3", "opponent_modifier": "10"}.items():
        await gm.field(name).fill(text)
    await gm.trait("stealth").click()
    await gm.alert.get_by_role("button", name="Insight").click()
    theirs = await stage.roll(2)
    assert (theirs["character"], theirs["faces"], theirs["target"]) == ("effie", [3], 17)


async def test_the_gm_asks_for_a_roll(stage):
    await stage.set()
    gm, ana = await stage.open(), await stage.open("ana")
    await gm.map(visibility="blind")
    await gm.unfold("roll")
    await gm.field("trait").select_option("driving")
    await gm.field("modifier").fill("−10")
    await gm.button("ask_roll").click()
    await gm.field("text").fill("The road is wet.")
    await gm.field("text").press("Enter")
    await expect(gm.card("prompted")).to_contain_text("The road is wet.")
    await expect(ana.prompt("roll")).to_contain_text("25% to succeed")
    await ana.choice("roll", "roll").click()
    await expect(ana.panel.get_by_role("status")).to_contain_text("only the GM sees the result")
    await expect(gm.card("rolled")).to_contain_text("Blind, GM only")


async def test_the_gm_leads_a_group_and_finishes_for_an_absent_helper(stage):
    await stage.set()
    gm = await stage.open()
    await gm.unfold("roll")
    for helper in ("effie", "wilmer"):
        await gm.field("helpers").select_option(helper)
    stage.dice.push(10, 20, 70)
    await gm.trait("perception").click()
    await expect(gm.prompt("group")).to_contain_text("Waiting for Effie")
    await gm.choice("group", "finish").click()
    await gm.choice("roll", "roll").click()
    leader = await stage.roll(3)
    assert (leader["character"], leader["modifiers"], leader["success"]) == ("sam", {"helpers": 20}, True)
    await expect(gm.panel.locator(".rc-prompt")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "trait", "hindrance", "reason"),
    [
        ("hardboiled", "perception", {"unconscious": True}, "in no state to act"),
        ("sombra", "Esquivar", None, "The sheet has no “Esquivar”"),
    ],
)
async def test_someone_who_cannot_make_a_roll_is_named_and_not_asked(stage, game, trait, hindrance, reason):
    await stage.set(game)
    if hindrance:
        await stage.gm.do("set_wounds", character="effie", **hindrance)
    else:
        await stage.put("effie", owners=["beto"], skills={"Pistola": 12})
    gm = await stage.open()
    await gm.field("character").select_option("wilmer")
    await gm.unfold("roll")
    await gm.field("trait").select_option(trait)
    await gm.button("ask_roll").click()
    effie = gm.panel.locator("label:has([value=effie][name=characters])")
    await expect(effie).to_contain_text(reason)
    await expect(effie.locator("input")).not_to_be_checked()

    await effie.locator("input").check()
    await gm.panel.locator("[type=submit]").click()
    await expect(gm.alert).to_contain_text("Effie: ")
    await effie.locator("input").uncheck()
    await gm.panel.locator("[type=submit]").click()
    assert (await stage.event("prompted"))["character"] == "sam"
    assert await stage.count("prompted") == 1


async def test_a_helpers_die_is_asked_for_only_once_they_help_and_is_used(stage):
    await stage.set()
    gm = await stage.open()
    await gm.unfold("roll")
    await expect(gm.field("roll_effie")).to_have_count(0)
    await gm.field("helpers").select_option("effie")
    await gm.field("roll_effie").fill("17")
    await gm.trait("perception").click()
    helper = await stage.roll()
    assert (helper["character"], helper["faces"]) == ("effie", [17])


async def test_a_group_whose_helpers_have_all_been_dropped_rolls_a_plain_check(stage):
    await stage.set()
    gm = await stage.open()
    await gm.unfold("roll")
    await gm.field("helpers").select_option("effie")
    await gm.field("roll_effie").fill("17")
    await gm.panel.get_by_role("button", name="Effie").click()
    await expect(gm.field("roll_effie")).to_have_count(0)
    await gm.trait("perception").click()
    assert (await stage.roll())["character"] == "sam"
    assert (await stage.gm.ask("preview_undo"))["command"]["type"] == "check"


async def test_the_gm_is_warned_that_a_hidden_helper_will_show_in_the_modifier(stage):
    await stage.set()
    await stage.put("wilmer", hidden=True)
    gm = await stage.open()
    await gm.unfold("roll")
    await gm.field("helpers").select_option("wilmer")
    await expect(gm.panel.locator(".rc-odds")).to_contain_text("someone hidden is taking part")


@pytest.mark.parametrize(
    ("game", "typed", "shown"), [("hardboiled", "percepcion", "Percepción"), ("sombra", "PISTOLA ", "Pistola")]
)
async def test_a_trait_is_named_as_the_sheet_has_it_however_it_was_typed(stage, game, typed, shown):
    await stage.set(game)
    gm = await stage.open(language="es")
    await stage.gm.do("ask_roll", characters=["sam"], trait=typed)
    await expect(gm.card("prompted").locator(".rc-said")).to_have_text(f"Sam debe tirar {shown}")
    await stage.gm.do("opposed_check", character="wilmer", trait=typed, opponent="effie", ask=True)
    await expect(gm.prompt("oppose").locator(".rc-prompt-title")).to_have_text(
        f"Wilmer se enfrenta a Effie, que tira {shown}"
    )
