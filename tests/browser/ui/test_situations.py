"""Situations from the panel, and what a fight remembers of its distances."""

from playwright.async_api import expect


async def test_a_player_takes_cover_from_the_sheet_and_others_odds_follow(stage):
    await stage.set("sombra")
    await stage.gm.do("start_encounter", characters=["sam", "effie", "wilmer"])
    ana, beto = await stage.open("ana"), await stage.open("beto")
    await ana.button("situation").click()
    for preset in ("cover_full", "cover_half", "target_moving", "target_in_melee", "target_in_melee"):
        await ana.panel.locator(f"[data-preset={preset}]").click()
    assert await ana.violations() == []
    await ana.panel.locator("[type=submit]").click()
    assert (await stage.event("situation_set"))["presets"] == ["cover_half", "target_moving"]
    await expect(ana.panel.locator(".rc-header .rc-situation")).to_have_count(2)
    # Against 18, 3d10 succeed 648 times in 1,000, and with +10 they must show 8 or less: 56 times.
    await expect(beto.panel.locator(".rc-target strong")).to_have_text(["65%", "6%"])


async def test_a_distance_is_the_pairs_and_lasts_as_long_as_the_fight(stage):
    await stage.set()
    await stage.gm.do("start_encounter", characters=["sam", "effie", "wilmer"])
    gm = await stage.open()
    distance = gm.field("distance")

    async def aim(shooter, target):
        await gm.field("character").select_option(shooter)
        await gm.panel.locator(f"[data-target={target}]").click()
        await gm.unfold_all()

    await aim("sam", "wilmer")
    await distance.fill("70")
    await aim("sam", "effie")
    await expect(distance).to_have_value("")
    await expect(gm.panel.locator(".rc-target strong")).to_have_text(["—", "60%"])
    await aim("wilmer", "sam")
    await expect(distance).to_have_value("70")
    await stage.gm.do("shoot", character="sam", weapon="colt", target="wilmer", distance=2.5, roll=[91])
    await expect(distance).to_have_value("2.5")

    await aim("wilmer", "effie")
    await gm.field("band").select_option("triple")
    await aim("wilmer", "sam")
    await expect(gm.field("band")).to_have_value("")
    await expect(gm.panel.locator(".rc-target strong")).to_have_text(["70%", "40%"])

    await stage.gm.do("start_encounter", characters=["sam", "effie", "wilmer"], force=True)
    await aim("wilmer", "sam")
    await expect(distance).to_have_value("")
    await expect(gm.panel.locator(".rc-target strong")).to_have_text(["60%", "60%"])
