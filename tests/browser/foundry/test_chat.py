"""Cards and roll modes."""

import pytest
from playwright.async_api import expect

from tests.browser.clocks import stop_clock
from tests.browser.foundry.cast import ANA, BETO
from tests.browser.foundry.observer import tap

MODES = {
    13: {"publicroll": "public", "gmroll": "gm", "blindroll": "blind", "selfroll": "gm", "teamroll": "gm"},
    14: {"public": "public", "ic": "public", "gm": "gm", "blind": "blind", "self": "gm", "team": "gm"},
}


@pytest.mark.parametrize("generation", [13, 14])
async def test_every_roll_mode_is_honoured_and_an_unknown_one_is_private(stage, generation):
    await stage.set(generation)
    await stage.cast()
    gm, ana, beto = await stage.seat(ANA, BETO)
    await ana.open_panel()
    faces = {}
    for face, (mode, visibility) in enumerate(MODES[generation].items(), 11):
        faces[str(face)] = visibility
        await ana.roll_mode(mode)
        stage.live.dice.push(face)
        await ana.panel.locator("[data-trait=perception]").click()
        await expect(gm.log.locator(".rc-die")).to_have_text(list(faces))

    await ana.target("thug")
    await expect(ana.panel.locator("[data-public]")).to_contain_text("Your roll mode is private")
    stage.live.dice.push(91)
    await ana.do("shoot")
    faces["91"] = "public"
    for person, sees in [(gm, {"public", "gm", "blind"}), (ana, {"public", "gm"}), (beto, {"public"})]:
        await expect(person.log.locator(".rc-die")).to_have_text([face for face in faces if faces[face] in sees])
    assert len(await gm.documents("messages")) == list(faces.values()).count("public")


async def test_a_blind_roll_leaves_no_face_with_any_player(stage):
    await stage.set(dice=True)
    await stage.cast()
    gm, ana, beto = await stage.seat(ANA, BETO)
    await ana.type("/rec check Luck")
    await expect(gm.cards).to_have_count(1)
    await ana.roll_mode("blind")
    stage.live.dice.push(73, 12)
    await ana.type("/rec check Perception")
    await ana.is_told("only the GM sees the result")
    await ana.roll_mode("public")
    await ana.type("/rec check Luck")
    await expect(beto.cards).to_have_count(2)
    await expect(gm.cards).to_have_count(3)

    async def knows(person, face):
        haul = await person.everything()
        thrown = await person.page.evaluate("standin.diceTray.thrown.map(die => die.results[0].result)")
        return [haul.has(faces=[face]) or haul.has(result=face), f'rc-die\\">{face}<' in haul.text, face in thrown]

    assert await knows(gm, 73) == await knows(beto, 12) == [True, True, True]
    assert await knows(ana, 73) == await knows(beto, 73) == [False, False, False]
    await gm.reload()
    await expect(gm.log.locator(".rc-die").nth(1)).to_have_text("73")


async def test_private_cards_keep_their_place_among_the_shared_ones(dock):
    gm, ana = await dock.seat(ANA)
    faces = range(11, 19)
    for face in faces:
        await dock.server.do("check", character="sam", trait="luck", roll=[face], visibility=["gm", "public"][face % 2])
    for person in (gm, ana):
        await expect(person.log.locator(".rc-die")).to_have_text([str(face) for face in faces])
    await ana.reload()
    await expect(ana.log.locator(".rc-die")).to_have_text([str(face) for face in faces])


async def test_an_undone_roll_is_struck_through_for_all_who_saw_it(dock):
    gm, ana = await dock.seat(ANA)
    await dock.server.do("shoot", character="thug", weapon="colt", target="sam", roll=[11])
    await gm.open_table()
    await gm.table.get_by_text("Undo…").click()
    await expect(gm.undo).to_contain_text("Thug shoots at Sam")
    await gm.confirm_undo()
    await expect(gm.undo).to_have_count(0)
    await dock.server.do("check", character="lola", trait="luck")
    for person in (gm, ana):
        await expect(person.log.locator(".rc-undone")).to_contain_text(["Physical dice"])
    await ana.sees_token("sam", "30/30")
    await gm.leave()
    await ana.reload()
    await expect(ana.log.locator(".rc-undone")).to_have_count(1)


async def test_each_reader_gets_a_card_in_their_own_language(dock):
    (gm,) = await dock.seat()
    ana = await dock.enter(ANA, language="es")
    await dock.server.do("shoot", character="sam", weapon="colt", target="thug", roll=[88])
    await dock.server.do("announce_last_magazine", character="sam", weapon="colt")
    await expect(gm.log).to_contain_text("Last magazine!")
    await expect(ana.log).to_contain_text("¡Último cargador!")
    await ana.has_status("connected")
    await ana.type("/rec apuntar > nadie")
    await ana.is_told("Aquí no hay nada que se llame «nadie»")


async def test_names_show_as_they_were_typed(dock):
    name = "<img src=x onerror=alert(1)> [[1d6]] @UUID[x] & {name}"
    gm, ana = await dock.seat(ANA)
    await dock.server.do("edit_character", character="sam", changes={"name": name})
    await dock.server.do("start_encounter", characters=["sam"])
    await dock.server.do("ask_roll", characters=["sam"], trait="luck", text=name)
    await gm.edit("game.actors.contents[0]", {"name": name})
    await gm.open_table()
    await ana.open_panel()
    await ana.type(f"/rec {name}")
    await ana.is_told(name)
    for place in (ana.cards, ana.prompts, ana.panel, gm.table):
        await expect(place).to_contain_text(name)

    # What Foundry draws by itself, as it does once the module is turned off.
    plain = """async () => {
      const { content } = game.messages.contents[0];
      const html = await new ChatMessage({ content }).renderHTML();
      return html.querySelector(".message-content").textContent.replaceAll("\\u2060", "");
    }"""
    assert name in await ana.page.evaluate(plain)
    for person in (gm, ana):
        await expect(person.page.locator("img, .enriched")).to_have_count(0)


async def test_private_cards_come_back_after_a_reload_until_the_chat_is_cleared(dock):
    await dock.server.do("check", character="sam", trait="luck", roll=[10], visibility="gm")
    (gm,) = await dock.seat()
    dice = gm.log.locator(".rc-die")
    await gm.macro("check", {"character": "Sam", "trait": "luck", "roll": [11], "visibility": "gm"})
    await gm.macro("check", {"character": "Sam", "trait": "luck", "roll": [12], "visibility": "blind"})
    await gm.reload()
    await expect(dice).to_have_text(["11", "12"])

    await dock.server.do("shoot", character="sam", weapon="colt", roll=[78])
    for _ in range(120):
        await dock.server.do("advance_clock", minutes=1)
    await gm.reload()
    await expect(dice).to_have_text(["11", "12", "78"])
    await expect(gm.events("ammo_marked")).to_have_count(1)

    await gm.page.evaluate("standin.clearChat()")
    await expect(gm.cards).to_have_count(0)
    await gm.macro("check", {"character": "Sam", "trait": "luck", "roll": [13], "visibility": "gm"})
    await gm.reload()
    await expect(dice).to_have_text(["13"])


async def test_dice_wear_their_player_s_colours_and_a_private_card_waits_for_them(stage):
    await stage.set(dice=True)
    await stage.cast()
    gm, ana = await stage.seat(ANA)
    await stop_clock(ana.page)
    for character, visibility in [("sam", "gm"), ("sam", "public"), ("thug", "public")]:
        await stage.server.do("check", character=character, trait="luck", visibility=visibility)
    for person in (gm, ana):
        await person.until("standin.diceTray.colours.length === 3")
        assert await person.page.evaluate("standin.diceTray.colours") == ["Ana", "Ana", "Marta"]
    await expect(ana.cards).to_have_count(2)
    await expect(ana.log.locator(".rc-private")).to_have_count(0)
    await ana.page.evaluate("standin.diceTray.land()")
    await expect(ana.cards.first.locator(".rc-private")).to_have_count(1)


@pytest.mark.parametrize("socket", ["observer", "own"])
async def test_a_link_that_drops_during_an_undo_leaves_no_card_behind(dock, socket):
    gm, ana = await dock.seat(ANA)
    await tap(gm)
    await dock.server.do("put_clue", clue={"id": "shell", "text": "A spent shell"})
    await dock.server.do("give_clue", character="sam", clue="shell")
    await dock.server.do("share_clue", character="sam", clue="shell")
    await ana.until("game.messages.some(({ content }) => content.includes('A spent shell'))")
    await gm.page.evaluate(f"void (window.doomed = {socket})")
    await dock.server.do("undo")
    await dock.server.do("check", character="lola", trait="luck")
    await ana.until("game.messages.some(({ content }) => content.includes('Lola'))")
    assert await gm.page.evaluate("doomed") is None
    assert "A spent shell" not in str(await ana.documents("messages"))


async def test_a_clue_that_is_undone_leaves_the_chat_and_its_documents(dock):
    gm, ana, beto = await dock.seat(ANA, BETO)
    await dock.server.do("put_clue", clue={"id": "shell", "text": "A spent shell"})
    await dock.server.do("give_clue", character="sam", clue="shell")
    await dock.server.do("share_clue", character="sam", clue="shell")
    await expect(beto.log).to_contain_text("A spent shell")
    await dock.server.do("undo")
    await expect(beto.log).not_to_contain_text("A spent shell")
    assert "spent shell" not in str(await beto.documents("messages"))
    await expect(ana.log).to_contain_text("A spent shell")
    await dock.server.do("undo")
    await expect(ana.log).not_to_contain_text("A spent shell")
    await expect(gm.log.locator(".rc-undone").first).to_contain_text("A spent shell")


async def test_preparation_stays_out_of_the_chat_even_after_a_reload(stage):
    await stage.set()
    await stage.cast()
    (gm,) = await stage.seat()
    await stage.server.do("put_clue", clue={"id": "ash", "text": "Cigar ash."})
    await stage.server.do("check", character="sam", trait="luck", visibility="blind")
    await expect(gm.cards).to_have_count(1)
    await gm.reload()
    await expect(gm.events("rolled")).to_have_count(1)
    await expect(gm.cards).to_have_count(1)


async def test_a_round_has_a_message_and_a_turn_has_none(dock):
    (gm,) = await dock.seat()
    await dock.server.do("start_encounter", characters=["sam", "thug"])
    for _ in range(2):
        await dock.server.do("next_turn")
    await expect(gm.events("round_started")).to_have_count(2)
    await expect(gm.events("turn_started")).to_have_count(0)
