"""The GM on a laptop and a player on a phone, until the gun clicks."""

GUN = {"id": "gun", "name": "Colt", "damage": "4", "capacity": 6, "point_blank": 3, "range": 15}


def sheet(name, dexterity, **fields):
    traits = {"attributes": {"vigor": 50, "dexterity": dexterity}, "skills": {"shooting": 60}}
    return {"id": name.lower(), "name": name, "max_hp": 40, "weapons": [GUN], **traits, **fields}


async def test_a_gunfight_on_the_dashboard_and_a_phone(live, firefox):
    table = await live.table("hardboiled")
    socket = await table.connect()
    await socket.do("put_character", character=sheet("Sam", 70, owners=["ana"]))
    await socket.do("put_character", character=sheet("Thug", 40))
    gm = await firefox(table.link, language="en", width=1280, height=720)
    link = (await socket.ask("create_link", role="player", user="ana"))["url"]
    ana = await firefox(link, language="es", width=390, height=780)

    await gm.click("[data-open=start_encounter]")
    await gm.click("dialog[open] [type=submit]")
    await gm.sees(".current", "Sam")

    await ana.click("[data-tab=combat]")
    await ana.click("[data-fold=aim] summary")
    await ana.choose("[name=target]", "thug")
    await ana.type("[name=distance]", "7,5")
    live.dice.push(78)
    await ana.click("[data-do=shoot]")
    await gm.sees(".stamp.dry")
    await ana.sees(".rc-card", "78")
    await socket.settle()
    assert socket.events("shot")[0]["distance"] == 7.5
    assert "vací" not in (await ana.evaluate("document.body.textContent")).lower()
    await ana.click("[data-do=next_turn]")

    await gm.sees(".current", "Thug")
    await gm.click(".character button.name", "Thug")
    await gm.sees(".rc-panel [data-character=thug]")
    await gm.click("[data-tab=combat]")
    await gm.click(".cast [data-target=sam]")
    live.dice.push(21)
    await gm.click("[data-do=shoot]")
    await ana.sees(".rc-panel", "36/40")
    await gm.click("[data-do=next_turn]")

    await gm.sees(".current", "Sam")
    await ana.click("[data-do=shoot]")
    await ana.sees(".rc-card", "Clic")
    await gm.sees(".rc-card", "Click")
    assert await ana.evaluate("[innerWidth, document.documentElement.scrollWidth <= innerWidth]") == [390, True]
