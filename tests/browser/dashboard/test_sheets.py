"""Making, changing, copying and importing characters."""

import json

import pytest
from playwright.async_api import expect

from recamara.gateway import Limits
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_both_games, in_sombra, link_for, saved, sheet
from tests.formats.actors.actors import detective, gun, item


async def edit(person, character="sam"):
    """Open a sheet in a dialog, as a link to it does."""
    await person.page.evaluate("id => { location.hash = `character=${id}`; }", character)
    await expect(person.dialog).to_be_visible()


async def save_in_panel(person, **fields):
    await person.fill(person.panel, **fields)
    await person.panel.locator("[type=submit]").click()
    await expect(person.panel.locator(".rc-editor")).to_have_count(0)


async def test_a_sheet_is_saved_as_people_type_it(gm, socket):
    await gm.open("new")
    await gm.add_row("skills", trait_name="Ganzúa", score="+ 35")
    await gm.add_row("weapons", name="Astra", damage=" 2D6 + 1", trait="DISPARAR ", point_blank="2,5", range="12.5")
    await gm.submit(
        name="  Inés Muñoz ", max_hp="44,0", new_owner=" ÁNA", talents="balistica", **{"skills.driving": 50}
    )

    ines = await saved(socket, "Inés Muñoz")
    assert (ines["max_hp"], ines["owners"], ines.get("hidden", False)) == (44, ["ana"], False)
    assert ines["skills"] == {"driving": 50, "Ganzúa": 35}
    assert ines["talents"] == ["balistica"]
    [astra] = ines["weapons"]
    assert (astra["trait"], astra["point_blank"], astra["range"]) == ("shooting", 2.5, 12.5)


async def test_a_mistake_is_named_beside_its_field_and_loses_nothing(gm, socket):
    await gm.open("new")
    await gm.add_row("weapons", name="Astra", damage="1d6")
    await gm.add_row("weapons", name="Star", damage="2d", range="1.500")
    second = gm.dialog.locator("[data-row=weapons]").last
    await gm.fill(name="Inés", max_hp="mucha", notes="A long past.")
    for scope, name, message, mended in [
        (gm.dialog, "max_hp", "“mucha” is not a number", "44"),
        (second, "range", "thousands or decimals", "1500"),
        (second, "damage", "damage formula", "2d6"),
    ]:
        await expect(await gm.refusal()).to_contain_text(message)
        await expect(scope.locator(f"[name={name}]")).to_be_focused()
        await gm.fill(scope, **{name: mended})
    await gm.submit()
    ines = await saved(socket, "Inés")
    assert (ines["notes"], ines["weapons"][1]["range"], ines["hidden"]) == ("A long past.", 1500, True)


async def test_saving_a_sheet_keeps_what_happened_while_it_was_open(gm, socket):
    await gm.take("Sam")
    await gm.do("edit")
    await gm.fill(gm.panel, name="Sam Spade", damage="5")
    await socket.do("adjust_hp", character="sam", amount=-7)
    await socket.do("shoot", character="sam", weapon="gun", roll=[78])
    await socket.do("move_weapon", character="thug", weapon="gun", target="sam")
    await expect(gm.row("Sam").locator(".gun")).to_have_count(2)
    await save_in_panel(gm)

    sam = await saved(socket, "Sam Spade")
    assert sam["hp"] == 33
    assert [(each["damage"], each["ammo"]["counter"]["dry"]) for each in sam["weapons"]] == [("5", True), ("4", False)]


async def test_live_updates_take_neither_the_focus_nor_what_is_half_typed(gm, socket):
    async def survives(selector, text):
        box = gm.page.locator(f"{selector}:visible")
        await box.fill(text)
        await box.press("ArrowLeft")
        await socket.do("put_character", character=sheet(f"Extra {len(socket.entries)}"))
        await socket.do("ask_roll", characters=["sam", "thug"], trait="luck")
        await socket.do("reorder_encounter", order=socket.state["encounter"]["order"][::-1])
        await socket.do("configure", settings={"critical_width": len(socket.entries)})
        await socket.do("next_turn")
        minutes = (await socket.do("advance_clock", minutes=1))["changes"]["clock"]
        await expect(gm.page.locator(".clock")).to_have_text(f"Day 1, 00:{minutes:02}")
        await gm.page.keyboard.type("0")
        await expect(box).to_have_value(f"{text[:-1]}0{text[-1]}")

    await socket.do("start_encounter", characters=["sam", "thug"])
    await gm.take("Sam", "combat")
    await gm.fill(gm.panel, target="Thug")
    await survives(".rc-panel [name=distance]", "12")
    await survives(".filters [name=text]", "sam")
    await survives(".cast [name=find]", "th")
    await gm.panel.locator("[name=character]").select_option("sam")
    await expect(gm.panel.locator("[name=target]")).to_have_value("thug")
    await expect(gm.panel.locator("[name=distance]")).to_have_value("102")
    await gm.open("ask_roll")
    await survives("dialog [name=modifier]", "15")
    await gm.dismiss()
    await gm.go("settings")
    await survives("[name=critical_width]", "15")


async def test_crossing_half_hit_points_is_the_same_by_attack_panel_and_sheet(gm, socket):
    victims = ["Shot", "Panel", "Sheet"]
    for name in victims:
        await socket.do("put_character", character=sheet(name, hp=24))
    entries = len(socket.entries)

    await gm.take("Thug", "combat")
    await gm.panel.locator("[data-fold=attack] summary").click()
    await gm.fill(gm.panel, target="Shot", roll=12)
    await gm.do("shoot")
    await gm.take("Panel")
    await gm.adjust_hp("wound", 4)
    await gm.take("Sheet")
    await gm.do("edit")
    await save_in_panel(gm, hp=20)

    for name in victims:
        await expect(gm.row(name)).to_contain_text("Seriously wounded")
        victim = await saved(socket, name)
        assert (victim["hp"], victim["wounds"]) == (20, {"penalised": True, "luck_check_at": 25 * 60})
    assert len(socket.entries) == entries + 3


async def test_characters_are_copied_hidden_given_a_known_weapon_and_deleted(visit, gm, socket):
    ana = await visit(await link_for(socket, "player", "ana"))
    await gm.take("Thug")
    await gm.tool("copy", count=2)
    await gm.tool("hide")
    await expect(gm.names).to_have_text(["Sam", "Thug", "Thug 2", "Thug 3"])
    await expect(ana.names).to_have_text(["Sam"])

    await gm.take("Thug 3")
    await gm.do("edit")
    await save_in_panel(gm, reuse="Revolver (4)", hidden=False)
    await expect(gm.row("Thug 3").locator(".gun")).to_have_count(2)
    await expect(ana.names).to_have_text(["Sam", "Thug 3"])
    await gm.tool("delete")
    await gm.panel.locator("[type=submit]").click()
    await expect(gm.names).to_have_text(["Sam", "Thug", "Thug 2"])


async def test_a_player_edits_their_own_figures_only_at_a_table_that_allows_it(visit, socket):
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await expect(ana.panel).to_contain_text("Sam")
    await ana.do("edit")
    await expect(ana.panel.locator("[name=notes]")).to_be_visible()
    await expect(ana.panel.locator("[name='skills.shooting']")).to_have_count(0)
    await ana.do("cancel")
    await socket.do("configure", settings={"players_edit": True})
    await expect(ana.panel.locator("[data-edit=dossier]")).to_be_visible()
    await ana.do("edit")
    await expect(ana.panel.locator("[name=hp], [name=hidden], [name=owners]")).to_have_count(0)
    await save_in_panel(ana, **{"skills.shooting": 65})
    assert (await saved(socket, "Sam"))["skills"]["shooting"] == 65


@pytest.mark.parametrize(
    ("typed", "expected"), [({"max_hp": 30}, (22, 30)), ({"hp": ""}, (40, 40)), ({"max_hp": 44, "hp": ""}, (44, 44))]
)
async def test_the_hit_points_that_the_form_shows_are_the_ones_saved(gm, socket, typed, expected):
    await socket.do("adjust_hp", character="sam", amount=-18)
    await expect(gm.row("Sam")).to_contain_text("22/40")
    await edit(gm)
    await gm.submit(**typed)
    sam = await saved(socket, "Sam")
    assert (sam["hp"], sam["max_hp"]) == expected


async def test_more_hit_points_than_the_maximum_are_refused(gm):
    await edit(gm)
    await expect(await gm.refusal(hp=60)).to_have_text("It cannot be more than 40.")


@in_both_games
async def test_two_people_at_one_sheet_keep_each_others_talents_and_a_gun_handed_over_stays_one(gm, socket):
    await edit(gm)
    await gm.fill(talents="Química", damage="5")
    await socket.do("edit_character", character="sam", changes={"talents": ["Balística"]})
    await socket.do("move_weapon", character="sam", weapon="gun", target="thug")
    await expect(gm.row("Thug").locator(".gun")).to_have_count(2)
    await gm.submit()
    sam = await saved(socket, "Sam")
    assert (sam["talents"], sam["weapons"]) == (["Balística", "Química"], [])


async def test_enter_goes_to_the_next_box(gm):
    await edit(gm)
    await gm.dialog.locator("[name='attributes.vigor']").press("Enter")
    await expect(gm.dialog.locator("[name='attributes.dexterity']")).to_be_focused()


async def test_a_half_written_sheet_is_not_dropped_without_asking(gm):
    await gm.open("new")
    await gm.fill(name="Inés")
    await gm.dialog.locator("> .dialog-close button").click()
    await expect(gm.dialog).to_contain_text("Your changes have not been saved.")
    await gm.do("keep")
    await expect(gm.dialog.locator("[name=name]")).to_have_value("Inés")
    await gm.page.keyboard.press("Escape")
    await gm.do("discard")
    await expect(gm.dialog).to_have_count(0)


async def test_deleting_someone_who_holds_unshared_clues_says_so(gm, socket):
    await socket.do("put_clue", clue={"id": "ash", "text": "Cigar ash."})
    await socket.do("give_clue", character="sam", clue="ash")
    await expect(gm.feed).to_contain_text("Cigar ash.")
    await gm.take("Sam")
    await gm.tool("delete")
    await expect(gm.panel).to_contain_text("Sam holds a clue that has not been shared")


@in_both_games
async def test_a_mistyped_skill_is_questioned_before_it_is_saved(gm, socket):
    await edit(gm)
    await expect(await gm.refusal(trait="Pistoal")).to_contain_text("would not work in a fight")
    await expect(gm.dialog.locator("[data-row=weapons]")).to_contain_text("The sheet has no “Pistoal”")
    assert (await saved(socket, "Sam"))["weapons"][0].get("trait") != "Pistoal"
    await gm.submit()
    assert (await saved(socket, "Sam"))["weapons"][0]["trait"] == "Pistoal"


@in_sombra
async def test_a_game_with_open_attributes_takes_another(gm, socket):
    await edit(gm)
    await gm.add_row("attributes", trait_name="Temple", score=7)
    await gm.submit()
    assert (await saved(socket, "Sam"))["attributes"]["Temple"] == 7


ACTOR = json.dumps(detective(gun(), item("equipment", "Gabardina")), ensure_ascii=False, indent=2)


@pytest.mark.parametrize(
    "data", [ACTOR.encode(), ACTOR.replace("\n", "\r\n").encode("utf-8-sig")], ids=["plain", "bom"]
)
async def test_an_actor_dropped_anywhere_is_imported_hidden_with_a_report(gm, socket, data):
    assert await gm.drop(gm.feed, {"ines.json": data})
    await expect(gm.dialog).to_contain_text("Gabardina")
    assert len((await socket.settle())["characters"]) == 2
    await gm.submit()
    ines = await saved(socket, "Inés Quiroga")
    assert (ines["hp"], ines["attributes"]["dexterity"], ines["hidden"]) == (30, 66, True)
    assert [(each["name"], each["capacity"]) for each in ines["weapons"]] == [("Astra 400", 8)]


async def test_a_file_that_is_no_actor_spoils_nothing_and_one_that_is_can_update_any_sheet(gm, socket):
    await gm.open("import")
    files = {"photo.png": b"\x89PNG\r\n", "ines.json": ACTOR.encode()}
    picked = [{"name": name, "mimeType": "application/json", "buffer": data} for name, data in files.items()]
    await gm.dialog.locator("[type=file]").set_input_files(picked)
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("nor an actor exported from Foundry.")
    await gm.dismiss()
    await gm.fill(character="Update Sam")
    await expect(gm.dialog).to_contain_text("Name: Sam → Inés Quiroga")
    await gm.submit()
    await expect(gm.names).to_have_text(["Inés Quiroga", "Thug"])
    assert (await saved(socket, "Inés Quiroga"))["owners"] == ["ana"]


async def test_the_same_actor_dropped_again_is_offered_as_an_update(gm, socket):
    await socket.do("import_actor", character="ines", actor=ACTOR)
    assert await gm.drop(gm.feed, {"ines.json": ACTOR.replace('"Astra 400"', '"Astra 900"').encode()})
    await expect(gm.dialog).to_contain_text("Update Inés Quiroga's sheet?")
    await expect(gm.dialog).to_contain_text("Astra 400 → Astra 900")
    await gm.submit()
    assert [each["name"] for each in (await saved(socket, "Inés Quiroga"))["weapons"]] == ["Astra 900"]


async def test_an_import_asks_on_the_spot_for_a_skill_that_it_cannot_place(gm, socket):
    actor = json.dumps(detective(item("skill", "Su egin", value=62), gun()))
    entries = len(socket.entries)
    assert await gm.drop(gm.feed, {"ines.json": actor.encode()})
    await gm.dialog.get_by_label("Which skill is Astra 400 used with?").select_option("Su egin")
    await gm.submit()
    assert (await saved(socket, "Inés Quiroga"))["weapons"][0]["trait"] == "Su egin"
    assert len(socket.entries) == entries + 1


async def test_a_file_that_is_too_large_is_refused_in_the_readers_language(visit, table, socket):
    gm = await visit(table.link, locale="es")
    await gm.open("import")
    padded = json.dumps(detective(notes="x" * Limits().frame_bytes)).encode()
    await gm.dialog.locator("[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/json", "buffer": padded}
    )
    await expect(gm.dialog.get_by_role("alert")).to_have_text("Es demasiado grande para enviarlo al servidor.")
