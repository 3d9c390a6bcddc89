"""A person is dragged from the casebook to the map, and Foundry learns of them only what the players know."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, DOCK, GM, GM2, ident
from tests.browser.foundry.test_aliases import IDS
from tests.support.pictures import png, upload
from tests.support.sockets import until

NO_FACE = "icons/svg/mystery-man.svg"
CELLAR = ident("cellar")
FACE = png(30, 40)
OURS = "game.actors.filter((actor) => actor.folder)"
TOKENS = f"game.scenes.contents.flatMap((scene) => scene.tokens.filter(({{ actor }}) => {OURS}.includes(actor)))"


async def prepare(stage, title="The pier", name="Doyle", face=FACE):
    """A case with two people, and a scene that is not active. Returns the id of the one with a face."""
    stage.world.seed("Scene", {"_id": CELLAR, "name": "Cellar"})
    await stage.server.do("import_case", text=f"# {title}\n## People\n### {name}\nHP 40\n### Vera\nHP 20\n")
    id = stage.named(name)["id"]
    await stage.server.do("edit_character", character=id, changes={"portrait": await upload(stage.server, face)})
    return id


async def handle(gm, name):
    book = gm.page.locator("#recamara-casebook")
    if not await book.count():
        await gm.page.locator("[data-open=casebook]").click()
        await book.locator("[data-page=people]").click()
    return book.locator("[data-drag]", has_text=name)


async def drag(gm, name, column=19, row=2, **how):
    await gm.drag_to_map(await handle(gm, name), column, row, **how)


async def wears(player, name, *, face=False):
    """Waits until the first actor that was made, its prototype and its tokens agree on these. Returns the picture."""
    await player.until(
        f"""([name, face]) => {{
          const [actor] = {OURS};
          const tokens = actor && [actor.prototypeToken, ...{TOKENS}.filter((token) => token.actor === actor)];
          return actor?.name === name && (actor.img !== "{NO_FACE}") === face
            && tokens.every((token) => token.name === name && token.texture.src === actor.img);
        }}""",
        [name, face],
    )
    return await player.page.evaluate(f"{OURS}[0].img")


async def is_tied(stage, name):
    await stage.until(lambda _: stage.named(name).get("actor_uuid"))


async def has_followed(gm):
    """Waits until the bridge has noted every token of the world as followed."""
    await gm.until("""() => {
      const noted = game.settings.get("recamara", "ledger").looks?.flatMap(([, look]) => look.tokens);
      const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actor }) => actor));
      return String(noted?.sort()) === String(tokens.map(({ uuid }) => uuid).sort());
    }""")


async def test_one_drag_puts_someone_in_sight_unmet_and_one_undo_takes_it_all_back(agency):
    await prepare(agency)
    gm, ana = await agency.seat(ANA)
    await drag(gm, "Doyle")
    await wears(ana, "Doyle")
    await expect(ana.page.locator(".token", has_text="Doyle")).to_have_css("left", "950px")
    assert not agency.named("Doyle")["hidden"]
    assert not agency.server.state.get("people")
    assert not agency.world.files

    await drag(gm, "Doyle", 21)
    await gm.is_told("Doyle already has a token in Dock")
    await drag(gm, "Vera", 21, 17)
    await drag(gm, "Vera", 21, hidden=True)
    await is_tied(agency, "Vera")
    await ana.catch_up()
    assert await ana.page.evaluate(f"{TOKENS}.map(({{ name, hidden }}) => [name, hidden])") == [
        ["Doyle", False],
        ["Someone 2", True],
    ]
    assert [folder["name"] for folder in await ana.documents("folders")] == ["Recámara"]
    assert len(agency.server.state["characters"]) == 4

    await gm.reload()
    await gm.has_status("connected")
    await expect(gm.page.locator(".token", has_text="Vera (Someone 2)")).to_be_visible()
    await expect(gm.page.locator("#actors")).to_contain_text("Vera (Someone 2)")
    for left in (1, 0):
        await agency.server.do("undo")
        await ana.until(f"{OURS}.length === {left} && canvas.scene.tokens.size === {2 + left}")
    assert agency.named("Doyle")["hidden"]
    assert "Vera" not in (await ana.everything()).text


async def test_only_the_gm_s_tracker_says_who_a_hidden_someone_is(agency):
    await prepare(agency)
    gm, ana = await agency.seat(ANA)
    await drag(gm, "Doyle", hidden=True)
    await gm.page.locator(".token", has_text="Doyle").click(button="right")
    await gm.page.locator("#token-hud").get_by_label("Toggle combat").click()
    await gm.sees_order("Doyle (Someone 1)")
    await ana.until("game.combats.contents[0]?.combatants.size")
    assert "Doyle" not in (await ana.everything()).text


async def test_a_face_is_in_foundry_as_last_seen_and_only_while_the_person_is_met(agency):
    doyle, server, files = await prepare(agency), agency.server, agency.world.files
    gm, ana = await agency.seat(ANA)
    await gm.page.evaluate(f"standin.viewScene('{CELLAR}')")
    await drag(gm, "Doyle")
    await is_tied(agency, "Doyle")
    await wears(ana, "Someone 1")

    for take_back in (lambda: server.do("undo"), lambda: server.do("forget_person", person=doyle)):
        await server.do("meet", characters=[doyle])
        path = await wears(ana, "Doyle", face=True)
        assert files[path] == FACE
        await take_back()
        await wears(ana, "Someone 1")
        await until(lambda: FACE not in files.values())
    assert len(files) == 2

    await server.do("meet", characters=[doyle])
    await wears(ana, "Doyle", face=True)
    disguise = png(colour=(1, 2, 3))
    changes = {"alias": "A tramp", "portrait": await upload(server, disguise)}
    await server.do("edit_character", character=doyle, changes=changes)
    await server.do("check", character="sam", trait="luck")
    await expect(ana.events("rolled")).to_have_count(1)
    assert "A tramp" not in (await ana.everything()).text
    assert disguise not in files.values()

    await gm.edit(f"game.scenes.get('{DOCK}')", {"active": False})
    await gm.edit(f"game.scenes.get('{CELLAR}')", {"active": True})
    await until(lambda: FACE not in files.values())
    assert files[await wears(ana, "A tramp", face=True)] == disguise
    assert agency.named("Doyle")["alias"] == "A tramp"

    await server.do("delete_character", character=doyle)
    await server.do("forget_person", person=doyle)
    await wears(ana, "Someone 1")
    await until(lambda: disguise not in files.values())


async def test_renaming_or_deleting_the_actor_costs_the_case_nothing(agency):
    await prepare(agency)
    gm, ana = await agency.seat(ANA)
    await drag(gm, "Doyle", hidden=True)
    await is_tied(agency, "Doyle")
    await has_followed(gm)
    await gm.edit_actor("Someone 1", {"name": "A docker"})
    await agency.until(lambda _: agency.named("Doyle").get("alias") == "A docker")
    await wears(ana, "A docker")
    await gm.page.evaluate(f"{OURS}[0].delete()")
    await agency.until(lambda _: not agency.named("Doyle").get("actor_uuid"))
    assert "Doyle" not in (await ana.everything()).text


async def test_a_name_typed_while_the_bridge_is_busy_with_someone_else_is_not_written_over(agency):
    await prepare(agency)
    gm, ana = await agency.seat(ANA)
    for name, column in ("Doyle", 19), ("Vera", 21):
        await drag(gm, name, column, hidden=True)
        await is_tied(agency, name)
    await has_followed(gm)
    await gm.page.evaluate(f"void [{TOKENS}[1].update({{ hidden: false }}), {OURS}[0].update({{ name: 'A docker' }})]")
    await ana.until(f"{OURS}[1]?.name === 'Vera'")
    await wears(ana, "A docker")
    await agency.server.settle()
    assert agency.named("Doyle")["alias"] == "A docker"


@pytest.mark.parametrize("options", [{"system": True}, {"generation": 13}], ids=["system", "module"])
async def test_a_second_gm_places_someone_who_is_then_given_to_a_player(stage, options):
    await stage.set(**options)
    await (stage.staff() if options.get("system") else stage.cast())
    doyle = await prepare(stage)
    _, ana = await stage.seat(ANA)
    cast = set(stage.server.state["characters"])
    other = await stage.enter(GM2, link=stage.table.link)
    await other.has_status("connected")
    await drag(other, "Doyle")
    await wears(ana, "Doyle")
    looks = f"{TOKENS}.map(({{ disposition, displayBars, sight }}) => [disposition, displayBars, sight.enabled])"
    assert await ana.page.evaluate(looks) == [[0, 0, False]]

    await stage.server.do("edit_character", character=doyle, changes={"owners": [ANA]})
    await wears(ana, "Doyle", face=True)
    assert await ana.page.evaluate(looks) == [[1, 50, True]]
    assert await ana.page.evaluate(f"{OURS}[0].isOwner")
    assert set(stage.server.state["characters"]) == cast


async def test_an_investigator_is_dragged_from_their_sheet_and_the_dashboard_offers_the_same_drag(agency):
    await agency.server.do("put_character", character={"id": "doc", "name": "Doc", "max_hp": 20, "owners": [ANA]})
    gm, ana = await agency.seat(ANA)
    await gm.macro("open", "doc")
    await gm.drag_to_map(gm.panel.locator("[data-drag=doc]"), 19)
    await expect(ana.page.locator(".token", has_text="Doc")).to_contain_text("20/20")
    assert await ana.page.evaluate(f"{TOKENS}.map((token) => token.sight.enabled && token.actor.isOwner)") == [True]

    dashboard = await gm.page.context.new_page()
    await dashboard.goto(agency.table.link)
    carried = await dashboard.evaluate_handle("new DataTransfer()")
    await dashboard.locator("li [data-drag=doc]").dispatch_event("dragstart", {"dataTransfer": carried})
    text = await carried.evaluate("carried => carried.getData('text/plain')")
    assert json.loads(text) == {"type": "RecamaraPerson", "character": "doc"}


async def test_a_gm_who_may_not_upload_is_told_and_the_name_still_shows(agency):
    doyle = await prepare(agency)
    agency.world.uploaders.remove(GM)
    gm, ana = await agency.seat(ANA)
    await agency.server.do("meet", characters=[doyle])
    await drag(gm, "Doyle")
    await gm.is_told("Upload New Files")
    await wears(ana, "Doyle")
    assert "refused the upload" in gm.errors.pop()


async def sent_to_a_player(stage, title, name, face):
    await stage.set(system=True)
    await stage.staff()
    await prepare(stage, title, name, face)
    gm, ana = await stage.seat(ANA)
    await drag(gm, name, hidden=True)
    await is_tied(stage, name)
    await gm.page.evaluate(f"standin.viewScene('{CELLAR}')")
    await drag(gm, name)
    await ana.until(f"{TOKENS}.length === 2")
    await drag(gm, "Vera", 21)
    await is_tied(stage, "Vera")
    await stage.server.do("meet", characters=[stage.named("Vera")["id"]])
    await ana.until(f"{OURS}[1].name === 'Vera'")
    await expect(ana.events("met")).to_have_count(1)

    writes = [each for each in stage.world.writes if each["type"] in ("Actor", "Token", "Folder", "ChatMessage")]
    settings = {each["name"]: each["value"] for each in stage.world.writes if each["type"] == "Setting"}
    relayed = [json.loads(each["data"]["text"]) for each in stage.world.emitted if each["data"].get("kind") == "down"]
    sent = {
        "writes": sorted(IDS.sub("", json.dumps(each | {"request": 0})) for each in writes),
        "settings": [settings.get(f"recamara.{key}") for key in ("ledger", "faces")],
        "files": list(stage.world.files),
        "entries": [frame for frame in relayed if frame["type"] == "entry"],
        "state": await ana.page.evaluate("standin.api.state"),
    }
    assert not re.search(f"{name}|{title}", (await ana.everything()).text)
    for person in (ana, gm):
        await person.leave()
    return IDS.sub("", json.dumps(sent, indent=1))


async def test_twin_worlds_that_differ_in_an_unmet_persons_name_face_and_case_send_a_player_the_same(stage):
    first = await sent_to_a_player(stage, "The pier", "Doyle", FACE)
    assert "Someone 1" in first
    assert "Vera" in first
    assert await sent_to_a_player(stage, "A death at the opera", "Zoltan Kovacs", png(colour=(0, 0, 200))) == first
