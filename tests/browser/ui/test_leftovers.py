"""What the panel keeps from one moment to the next, and what it lets go."""

from playwright.async_api import expect


async def in_a_fight(stage, **settings):
    await stage.set(**settings)
    await stage.gm.do("start_encounter", characters=["sam", "effie", "wilmer"])
    return await stage.open("ana")


async def test_the_target_and_the_weapon_in_hand_outlast_the_panel(stage):
    ana = await in_a_fight(stage)
    await ana.panel.locator("[data-target=wilmer]").click()
    await ana.wield("knife")
    await ana.remount({})
    await expect(ana.attack).to_contain_text("Navaja → Wilmer")


async def test_in_a_fight_a_shot_at_nobody_asks_first(stage):
    ana = await in_a_fight(stage)
    await ana.button("shoot").click()
    await ana.settle()
    assert await stage.count("shot") == 0
    await expect(ana.alert).to_contain_text("Shoot at nobody?")
    await ana.button("confirm").click()
    assert (await stage.event("shot")).get("target") is None


async def test_a_typed_die_goes_with_its_turn_and_one_typed_ahead_waits_for_its_own(stage):
    ana = await in_a_fight(stage, player_dice=True)
    beto = await stage.open("beto")
    for screen in ana, beto:
        await screen.field("roll", screen.attack).fill("47")
    await ana.button("next_turn").click()
    await expect(beto.panel).to_contain_text("Your turn!")
    await expect(ana.field("roll", ana.attack)).to_have_value("")
    await expect(beto.field("roll", beto.attack)).to_have_value("47")


async def test_a_refusal_goes_with_its_cause(stage):
    await stage.set()
    await stage.gm.do("set_wounds", character="sam", unconscious=True)
    ana = await stage.open("ana")
    await ana.trait("luck").click()
    await expect(ana.alert).to_be_visible()
    await stage.gm.do("check", character="wilmer", trait="luck")
    await expect(ana.card("rolled")).to_be_visible()
    await expect(ana.alert).to_be_visible()
    await stage.gm.do("set_wounds", character="sam", unconscious=False)
    await expect(ana.alert).to_have_count(0)


async def test_a_challenge_names_each_sides_own_skill_and_its_notice_goes_with_the_answer(stage):
    await stage.set()
    ana, beto = await stage.open("ana"), await stage.open("beto")
    await ana.unfold("roll")
    await ana.field("opponent").select_option("effie")
    await ana.field("opponent_trait").select_option("perception")
    await ana.trait("driving").click()
    await expect(ana.panel.get_by_role("status")).to_be_visible()
    await expect(beto.prompt("oppose")).to_contain_text("Sam challenges Effie, who rolls Perception")
    await beto.choice("oppose", "roll").click()
    await expect(ana.panel.get_by_role("status")).to_have_count(0)


async def test_what_the_gm_has_typed_for_a_leader_with_no_player_outlasts_the_last_helpers_answer(stage):
    await stage.set(player_dice=True)
    gm, beto = await stage.open(), await stage.open("beto")
    await stage.gm.do("group_check", character="wilmer", trait="perception", helpers=[{"character": "effie"}])
    await gm.field("roll", gm.prompt("group")).fill("61")
    await gm.unfold("answer", gm.prompt("group"))
    await gm.field("modifier", gm.prompt("group")).fill("5")
    await beto.choice("help", "decline").click()
    await gm.choice("roll", "roll").click()
    roll = await stage.roll()
    assert (roll["faces"], roll["modifiers"].get("modifier")) == ([61], 5)
