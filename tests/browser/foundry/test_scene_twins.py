"""Twin worlds play one evening with different secrets behind it, and a player's browser must get the same."""

import json

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA
from tests.browser.foundry.test_aliases import IDS

CASE = """\
# Twins
## People
### Doyle
HP 40
See [[{link}]].
### Nora
HP 30
## The pier
People: {witness}
> It rains on [[{link}|the roof]].
### The ash
Known by: {witness}
> Grey, and still warm.

See [[{link}]].
## The bar
People: {other}
### The key
> Brass.
"""


async def evening(stage, *, scene, behind_the_roll, **secrets):
    """The frames that Ana is relayed, all that is written into Foundry, and what she has after a reload."""
    await stage.set(system=True)
    await stage.staff()
    server = stage.server
    gm, ana = await stage.seat(ANA)
    await server.do("import_case", text=CASE.format(**secrets))
    places, clues = ({each["title"]: id for id, each in server.state[kind].items()} for kind in ("places", "clues"))
    clue = clues.get(behind_the_roll)

    async def asked():
        (prompt,) = (await server.settle())["prompts"]
        return prompt

    async def sam_fails(rolls):
        stage.live.dice.push(95)
        await ana.prompts.locator("[data-choice=roll]").click()
        await expect(ana.events("rolled")).to_have_count(rolls)

    await server.do("set_scene", place=places[scene])
    await gm.page.locator("[data-open=scene]").click()
    await gm.drag_to_map(gm.page.locator(".rc-here [data-drag]", has_text="Doyle"), 20, hidden=True)
    await stage.until(lambda _: stage.named("Doyle").get("actor_uuid"))
    await server.do("narrate", text=server.state["places"][places["The pier"]]["notes"][0]["aloud"])
    await server.do("ask_roll", characters=["sam"], trait="luck", clue=clue)
    await sam_fails(1)
    await server.do("search", character="sam", text="I ask Doyle about the ash")
    await server.do("answer", prompt=await asked(), choice="check", trait="luck", clue=clue)
    await sam_fails(2)
    await server.do("reveal_clue", clue=clues["The ash"])
    await server.do("end_evening")
    (last,) = (await server.ask("history", limit=1))["entries"]
    await ana.until("seq => game.settings.get('recamara', 'cursor').seq === seq", last["seq"])

    relayed = [json.loads(each["data"]["text"]) for each in stage.world.emitted if each["data"].get("kind") == "down"]
    sent = {
        "frames": [frame for frame in relayed if frame["type"] == "entry"],
        "documents": [each | {"request": 0} for each in stage.world.writes if each.get("name") != "recamara.table"],
    }
    await ana.reload()
    await ana.has_status("connected")
    sent["state"] = [await ana.page.evaluate("standin.api.state")]
    for person in (ana, gm):
        await person.leave()
    # Ids are random, so those of the case give way to what they stand for, and the rest are blanked.
    names = {id: title for title, id in (places | clues).items()}
    names |= {id: each["name"] for id, each in server.state["characters"].items()}
    return {
        part: sorted(IDS.sub(lambda id: names.get(id[0], ""), json.dumps(each)) for each in things)
        for part, things in sent.items()
    }


async def test_the_scene_who_knows_what_links_and_a_clue_behind_a_failed_roll_show_nowhere(stage):
    one = await evening(stage, scene="The pier", behind_the_roll="The ash", witness="Doyle", other="Nora", link="Nora")
    twin = await evening(stage, scene="The bar", behind_the_roll=None, witness="Nora", other="Doyle", link="The key")
    for part in "frames", "documents":
        assert [told for told in ("It rains on the roof", "still warm") if told not in "".join(one[part])] == []
    assert [(part, each) for part in one for each in set(one[part]) ^ set(twin[part])] == []
    assert twin == one
