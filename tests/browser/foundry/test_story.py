"""A gun runs dry, and only the GM knows."""

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO, GM

# A hit whose quality dice make 15 or more, with its damage, and then a miss that does too.
DICE = {"hardboiled": ([60, 4], [78]), "sombra": ([7, 8, 1, 4], [9, 8, 6])}
THE_COUNT = {"a mark", "a counter", "the marks", "that it is dry", "a mark, drawn"}
GM_ONLY = THE_COUNT | {"a private event", "the thug's hit points", "the link"}


async def secrets_of(person, stage):
    haul = await person.everything()
    found = {
        "a mark": haul.has(type="ammo_marked"),
        "a counter": haul.has("counter"),
        "the marks": haul.has(marks=1) or haul.has(marks=2),
        "that it is dry": haul.has(dry=True),
        "a mark, drawn": "rc-pips" in haul.text,
        "a private event": haul.has(seen_by="gm"),
        "the thug's hit points": haul.has(hp=24) or haul.has(value=24),
        "the link": stage.table.token in haul.text,
        "Sam's sheet": haul.has("skills", id="sam"),
    }
    return {secret for secret, known in found.items() if known}


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_the_gun_clicks_and_nothing_gave_it_away(stage, game, generation):
    await stage.set(generation, game)
    await stage.cast()
    gm, ana, beto = [await stage.enter(user) for user in (GM, ANA, BETO)]
    await ana.has_status("not_set_up")
    await gm.paste(stage.table.link)
    for person in (gm, ana, beto):
        await person.has_status("connected")
    hit, miss = DICE[game]

    await ana.target("thug")
    await ana.open_panel()
    stage.live.dice.push(*hit)
    await ana.do("shoot")
    for person in (gm, ana, beto):
        await expect(person.events("wounded")).to_contain_text(["Thug takes 6 damage"])
        await expect(person.log.locator(".rc-die")).to_have_text([str(face) for face in hit[:-1]])
    await expect(gm.events("ammo_marked")).to_have_count(1)
    await stage.has_hp("thug", 24)

    stage.live.dice.push(*miss)
    await ana.do("shoot")
    await expect(gm.events("ammo_marked")).to_have_count(2)
    await stage.until(lambda state: state["characters"]["sam"]["weapons"][0]["ammo"]["counter"]["dry"])
    for player in (ana, beto):
        await expect(player.events("rolled")).to_have_count(2)
        haul = await player.everything()
        assert not haul.has(type="ran_dry") and not haul.has(status="empty")
    assert await secrets_of(gm, stage) == GM_ONLY | {"Sam's sheet"}

    await ana.do("shoot")
    await beto.reload()
    await beto.has_status("connected")
    for person in (gm, ana, beto):
        await expect(person.events("clicked")).to_contain_text(["Click!"])
        await expect(person.cards).to_have_count(3)

    assert await secrets_of(ana, stage) == {"Sam's sheet"}
    assert await secrets_of(beto, stage) == set()
    assert {url.split("/socket")[0] for url in ana.sockets + beto.sockets} == {stage.origin.replace("http", "ws")}
    assert all(message["recipients"] for message in stage.world.emitted)

    faces = "game.messages.contents[0].rolls.map(roll => roll.dice.map(die => die.results[0].result))"
    assert await ana.page.evaluate(faces) == [hit[:-1], hit[-1:]]


async def test_an_open_count_reaches_its_owner_and_nobody_else(dock):
    await dock.server.do("configure", settings={"ammo_visibility": "owner"})
    _, ana, beto = await dock.seat(ANA, BETO)
    for _ in range(2):
        await dock.server.do("shoot", character="sam", weapon="colt", roll=[78])
    await expect(ana.events("ammo_marked")).to_have_count(2)
    await expect(beto.cards).to_have_count(2)
    assert await secrets_of(ana, dock) == THE_COUNT | {"Sam's sheet"}
    assert await secrets_of(beto, dock) == {"a counter"}, "Lola's own"
