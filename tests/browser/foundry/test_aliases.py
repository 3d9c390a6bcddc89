"""Foundry's documents carry a character's public name alone, and no portrait that is a secret."""

import json
import re

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, SHEET, THUG, actor_js, thug_uuid, token_js
from tests.support.pictures import png, upload

HAT = "The man in the hat"
IDS = re.compile(r'\b[A-Za-z0-9]{14,24}\b|\d{4}-\d\d-\d\dT[\d:.]+Z|(?<="timestamp": )\d+')


async def test_the_real_name_is_typed_in_our_sheet_and_reaches_no_player_until_it_is_revealed(agency):
    gm, ana = await agency.seat(ANA)
    await gm.create_actor("Stranger", "npc")
    sheet = gm.sheet("Stranger")
    await sheet.get_by_label("Real name").fill("Sal Moretti")
    await gm.fill_in(sheet, max_hp="37", gun="Colt")
    await agency.until(lambda _: (agency.named("Sal Moretti") or {}).get("alias") == "Stranger")

    await gm.edit_actor("Stranger", {"name": HAT})
    await agency.until(lambda _: agency.named("Sal Moretti")["alias"] == HAT)
    await gm.until("name => game.actors.find((actor) => actor.name === name)?.prototypeToken.name === name", HAT)
    await gm.place(HAT, "hat", 6)
    await expect(ana.token("hat")).to_contain_text(f"{HAT} 1")
    copy = await agency.until(lambda _: agency.named("Sal Moretti 1"))
    await agency.server.do("start_encounter", characters=[copy["id"]])
    await ana.sees_order(f"{HAT} 1")
    await gm.macro("shoot", {"character": f"{HAT} 1"})
    await expect(ana.events("shot")).to_contain_text([f"{HAT} 1"])
    await expect(gm.events("shot")).to_contain_text(["Sal Moretti 1"])
    assert "Moretti" in (await gm.everything()).text
    assert "Moretti" not in (await ana.everything()).text
    assert await agency.events("alias_warned") == []

    await gm.close(sheet)
    await gm.token("hat").dblclick()
    await gm.page.get_by_role("button", name="Reveal the real name").click()
    await expect(ana.events("unmasked")).to_contain_text([f"“{HAT} 1” turns out to be Sal Moretti 1"])
    await expect(ana.token("hat")).to_contain_text("Sal Moretti 1")
    await ana.sees_order("Sal Moretti 1")

    await agency.server.do("undo")
    await expect(ana.token("hat")).to_contain_text(f"{HAT} 1")
    await ana.sees_order(f"{HAT} 1")
    await expect(ana.events("unmasked")).to_have_count(0)
    assert "Moretti" not in json.dumps(await ana.documents("messages"))


async def test_a_late_alias_covers_the_name_even_on_a_hidden_actor_of_another_system_and_the_gm_is_told(dock):
    gm, ana = await dock.seat(ANA)
    await dock.server.do("put_character", character=SHEET | {"id": "x", "name": "Thug", "hidden": True})
    await dock.server.do("edit_character", character="x", changes={"actor_uuid": f"Actor.{THUG}"})
    await dock.server.do("edit_character", character="x", changes={"alias": HAT})
    await expect(gm.events("alias_warned")).to_contain_text(["unsays nothing"])
    await ana.until(
        f"name => [{actor_js(THUG)}, {actor_js(THUG)}.prototypeToken].every((each) => each.name === name)", HAT
    )
    assert dock.server.state["characters"]["x"]["name"] == "Thug"
    # Its token is a character of its own, who has no alias.
    assert dock.server.state["characters"]["thug"]["actor_uuid"] == thug_uuid("thug")
    assert await ana.page.evaluate(f"{token_js('thug')}.name") == "Thug"


async def evening(stage, name, colour):
    """All that Ana is sent, from Foundry and through the relay, with random ids and times blanked."""
    await stage.set(system=True)
    await stage.staff()
    for id, hidden, face in (("hat", False, (9, 9, 9)), ("spy", True, colour)):
        own = {"id": id, "name": f"{name} {id}", "alias": f"Some {id}", "hidden": hidden, "gm_notes": name}
        await stage.server.do(
            "put_character", character=SHEET | own | {"portrait": await upload(stage.server, png(colour=face))}
        )
    gm, ana = await stage.seat(ANA)
    for id, shown in (("hat", "Some hat"), ("spy", "Someone 2")):
        await gm.give_actor(id)
        await stage.until(lambda state, id=id: state["characters"][id].get("actor_uuid"))
        await ana.until("name => game.actors.some((actor) => actor.name === name)", shown)
    await stage.server.do("edit_character", character="sam", changes={"gm_notes": f"Owes {name}"})
    await stage.server.do("start_encounter", characters=["hat", "spy", "sam"])
    await ana.until("game.actors.some((actor) => actor.img.includes('recamara-faces'))")
    await stage.server.do("check", character="hat", trait="luck", roll=[12])
    await expect(ana.cards.filter(has=ana.page.locator("[data-event=rolled]")).locator("img")).to_be_visible()
    await expect(ana.tracker.locator(".name")).to_have_count(2)

    documents = {kind: await ana.documents(kind) for kind in ("actors", "scenes", "combats", "messages")}
    documents["combatants"] = await ana.page.evaluate("game.combats.contents[0].turns.map((each) => each.toObject())")
    documents["state"] = await ana.page.evaluate("standin.api.state")
    relayed = [each["data"] for each in stage.world.emitted if each["data"].get("kind") == "down"]
    frames = [json.loads(each["text"]) for each in relayed]
    told = [frame for frame in frames if frame["type"] == "entry" or "media_type" in frame]
    assert "Moretti" not in (await ana.everything()).text
    assert list(stage.world.files.values()) == [png(colour=(9, 9, 9))]
    for person in (ana, gm):
        await person.leave()
    return IDS.sub("", json.dumps([documents, sorted(told, key=lambda frame: frame.get("seq", 0))], indent=1))


async def test_twin_worlds_that_differ_in_names_notes_and_a_hidden_portrait_send_a_player_the_same(stage):
    first = await evening(stage, "Sal Moretti", (200, 0, 0))
    assert "Some hat" in first
    assert "image/png" in first
    assert await evening(stage, "Kasper Gutman", (0, 200, 0)) == first
