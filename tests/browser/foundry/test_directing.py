"""A secret roll, the GM's line and a chase, in Foundry."""

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO


async def test_only_what_is_for_the_table_reaches_its_chat_its_dice_and_its_track(stage):
    await stage.set(dice=True)
    await stage.cast()
    gm, ana, beto = await stage.seat(ANA, BETO)
    form = gm.page.locator("form.rc-form")

    async def narrate(text, to=None):
        await gm.page.locator("[data-open=narrate]").click()
        await form.locator("[name=text]").fill(text)
        if to:
            await form.get_by_label(to).check()
        await form.locator("[type=submit]").click()
        await expect(form).to_have_count(0)

    await gm.open_table()
    await gm.page.locator("[data-open=secret_roll]").click()
    stage.live.dice.push(73, 74)
    await form.locator("[data-trait=perception]").click()
    await expect(gm.log.locator(".rc-die")).to_have_text(["73", "74"])
    await narrate("A whisper", "Sam")
    await narrate("Doyle escaped %%to Cuba%%")
    await expect(ana.log.locator(".rc-quote")).to_have_text(["A whisper", "Doyle escaped"])
    await expect(beto.log.locator(".rc-quote")).to_have_text(["Doyle escaped"])
    assert len(await gm.documents("messages")) == 1
    for player in ana, beto:
        haul = await player.everything()
        assert not haul.has(type="rolled") and "Cuba" not in haul.text
        assert ("A whisper" in haul.text) == (player is ana)
        assert await player.page.evaluate("standin.diceTray.thrown") == []

    await gm.page.locator("[data-open=contest]").click()
    for name, label in ("character", "Sam"), ("opponent", "Thug"), ("trait", "Perception"):
        await form.locator(f"[name={name}]").select_option(label=label)
    await form.locator("[type=submit]").click()
    await gm.close(gm.page.locator(".application", has=gm.page.locator("[data-open=contest]")))
    stage.live.dice.push(90, 20)
    await gm.page.locator("[data-do=roll_contest]").click()
    await expect(beto.page.locator(".rc-contest")).to_have_attribute("data-gap", "3")
    await expect(beto.events("contest_moved")).to_contain_text("Thug pulls away from Sam")
