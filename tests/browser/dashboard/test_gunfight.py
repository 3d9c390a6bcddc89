"""A gunfight at the speed of talk: few clicks, or none, and the main button always in sight."""

from playwright.async_api import expect

from tests.browser.dashboard.gunfight import ORDER, Clicks, four_against_six
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import ATTRIBUTES, link_for

MISS = 91
NINE = ORDER[:-1]
DUELS = {"Sam": "Lefty", "Vera": "Mugs", "Doc": "Knuckles", "Nora": "Slim"}
TARGETS = DUELS | {foe: player for player, foe in DUELS.items()} | {"Wheels": "Sam"}
AT_20_M = {"range_double": -10}
MODIFIERS = dict.fromkeys(NINE, AT_20_M) | {
    "Vera": AT_20_M | {"cover_partial": -20},
    "Nora": AT_20_M | {"target_vehicle_fast": -30},
    "Slim": AT_20_M | {"shooter_vehicle_fast": -30},
    "Wheels": {"shooter_vehicle_fast": -30},
}


async def shots(socket):
    """Each shot so far: who fired, at whom, and with which modifiers."""
    await socket.settle()
    rolls = [roll for roll in socket.events("rolled") if roll["purpose"] == "shot"]
    return [
        (shot["character"].title(), shot["target"].title(), {m["reason"]: m["value"] for m in roll["modifiers"]})
        for shot, roll in zip(socket.events("shot"), rolls, strict=True)
    ]


async def shows(person, name):
    await expect(person.panel.locator(".rc-header")).to_have_attribute("data-character", name.lower())


async def has_fired(person):
    await expect(person.panel.locator(".rc-turn")).to_contain_text("1 simple action left")


async def situate(gm, name, preset, also=()):
    await gm.row(name).locator("[data-do=situation]").click()
    await gm.dialog.locator(f"[data-preset={preset}]").click()
    await gm.submit(also=list(also))


async def set_the_scene(gm, socket):
    """Crates for Mugs, a car for three, and a stick of dynamite that leaves nine standing."""
    await situate(gm, "Mugs", "cover_partial")
    await situate(gm, "Wheels", "target_vehicle_slow", also=["Slim", "Rico"])
    await situate(gm, "Wheels", "target_vehicle_fast")
    await expect(gm.page.locator(".character", has_text="Fast vehicle").locator(".name")).to_have_text(ORDER[-3:])
    for character, luck in ("rico", 0), ("wheels", 100):
        await socket.do("edit_character", character=character, changes={"attributes": ATTRIBUTES | {"luck": luck}})
    await gm.open("harm")
    await gm.submit(damage="1d6+40", characters=["Wheels", "Rico"], resist="Luck", resisted_damage="2")
    await expect(gm.row("Wheels").locator(".rc-hp")).to_contain_text("38/40")
    assert (await socket.settle())["characters"]["rico"]["hp"] < 0


async def play_by_keyboard(gm):
    """Each player's character is told the distance, and the foe who shoots back is not."""
    keyboard = gm.page.keyboard
    for name in NINE:
        await shows(gm, name)
        foes = [each for each in ORDER if (each in DUELS) != (name in DUELS)]
        for _ in foes[: foes.index(TARGETS[name]) + 1]:
            await keyboard.press("t")
        if name in DUELS:
            await keyboard.type("d20")
        await keyboard.press("f")
        await has_fired(gm)
        await keyboard.press("n")


async def test_four_against_six_with_cover_a_car_and_dynamite(live, visit, table):
    socket = await table.connect()
    await four_against_six(socket)
    gm = await visit(table.link)
    ana = await visit(await link_for(socket, "player", "Ana"), viewport=PHONE)
    await set_the_scene(gm, socket)
    clicks, taps = await Clicks.on(gm), await Clicks.on(ana)
    live.dice.push(*[MISS] * 9)
    a_round = [(name, TARGETS[name], MODIFIERS[name]) for name in NINE]

    await play_by_keyboard(gm)
    assert await shots(socket) == a_round
    assert await clicks.since_last_asked() == 0

    # A page that has just opened knows no target, and still knows the distances.
    await gm.page.reload()
    await expect(gm.row("Lefty").locator("[data-target]")).to_have_text("50%")
    await expect(gm.row("Mugs").locator("[data-target]")).to_have_text("40%")
    await expect(gm.row("Wheels").locator("[data-target]")).to_have_text("30%")
    clicks, by_turn = await Clicks.on(gm), {}
    for name in NINE:
        await shows(gm, name)
        await gm.row(TARGETS[name]).locator("[data-target]").click()
        live.dice.push(MISS)
        await gm.do("shoot")
        await has_fired(gm)
        await gm.do("next_turn")
        by_turn[name] = await clicks.since_last_asked()
    assert await shots(socket) == a_round * 2
    assert max(by_turn.values()) <= 3
    assert len(by_turn) <= sum(by_turn.values()) <= 30

    await expect(ana.panel).to_contain_text("Your turn!")
    await expect(ana.panel.locator("[data-target=mugs]")).to_have_text("MugsPartial cover40%")
    await expect(ana.panel.locator("[data-target=mugs]")).to_be_in_viewport(ratio=0.9999)
    await ana.panel.locator("[data-target=mugs]").tap()
    live.dice.push(MISS)
    await ana.panel.locator("[data-do=shoot]").tap()
    await has_fired(ana)
    assert (await shots(socket))[-1] == ("Sam", "Mugs", {"cover_partial": -20})
    assert await taps.since_last_asked() == 2

    await ana.do("next_turn")
    await shows(gm, "Lefty")


async def test_the_main_button_stays_in_sight_with_everything_open_and_enter_fires_typed_dice(visit, table):
    socket = await table.connect()
    await four_against_six(socket, player_dice=True)
    await socket.do("ask_roll", characters=["sam", "lefty", "mugs"], trait="luck")
    gm = await visit(table.link)
    ana = await visit(await link_for(socket, "player", "Ana"), viewport=PHONE)
    await gm.row("Mugs").locator("[data-target]").click()
    for person in gm, ana:
        await person.unfold(person.page.locator(".play"))
        for control in "[data-do=shoot]", "[name=roll]":
            await expect(person.panel.locator(f".rc-attack {control}")).to_be_in_viewport(ratio=0.9999)

    await gm.page.keyboard.type("47\n")
    await has_fired(gm)
    assert await shots(socket) == [("Sam", "Mugs", {})]
    assert socket.events("rolled")[-1].items() >= {"faces": [47], "supplied": True}.items()
    await expect(ana.latest).to_contain_text("Mugs takes 4 damage")
    await expect(ana.panel.locator(".rc-attack [data-do=shoot]")).to_be_in_viewport(ratio=0.9999)


async def test_keys_undo_are_listed_can_be_turned_off_and_leave_writing_alone(gm, socket):
    await socket.do("start_encounter", characters=["sam", "thug"])
    keyboard = gm.page.keyboard
    await expect(gm.row("Thug").locator("[data-target]")).to_have_text("60%")
    await keyboard.type("ta")
    await expect(gm.row("Thug").locator("[data-target]")).to_have_text("70%")
    await keyboard.press("u")
    await expect(gm.dialog).to_contain_text("Sam aims at Thug")
    await keyboard.press("Enter")
    await expect(gm.row("Thug").locator("[data-target]")).to_have_text("60%")
    await keyboard.press("w")
    await expect(gm.panel.locator(".rc-attack .rc-primary")).to_have_text("StrikeUnarmed → Thug")
    await expect(gm.row("Thug").locator("[data-target]")).to_have_text("50%")

    await gm.tab("actions")
    await gm.panel.locator("[name=text]").press_sequentially("runs for the fence")
    await socket.do("next_turn")
    await expect(gm.page.locator(".current .name")).to_have_text("Thug")
    await expect(gm.panel.locator("[name=text]")).to_have_value("runs for the fence")

    await gm.open("keys")
    await expect(gm.dialog.locator("kbd")).to_have_text(["T", "⇧T", *"DWFARNPU?"])
    await gm.fill(keys=False)
    await gm.dismiss()
    await keyboard.press("n")
    await gm.do("previous_turn")
    await expect(gm.page.locator(".current .name")).to_have_text("Sam")
    await socket.settle()
    assert [turn["character"] for turn in socket.events("turn_started")] == ["sam", "thug", "sam"]
