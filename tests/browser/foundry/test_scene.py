"""An evening of questions from the scene, in Spanish, in Foundry and on the dashboard, with its clicks counted."""

from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.conftest import visit as visit
from tests.browser.dashboard.gunfight import Clicks
from tests.browser.dashboard.people import LAPTOP
from tests.browser.foundry.cast import ANA, DOCK, ident

SAMPLE = (files("recamara.games.hardboiled") / "sample/es.md").read_text("utf-8")
CLUB = ident("club")
NEVER_TOLD = ["Vince Carbone", "en su coche", "Querrá ir", "alcohol de madera", "conservera"]


class Evening:
    """The GM at the scene, in `window`, with Ana playing Sam and Vera in Foundry."""

    def __init__(self, stage, gm, window, ana, clicks):
        self.stage, self.gm, self.page, self.window, self.ana, self.clicks = stage, gm, gm.page, window, ana, clicks

    def clue(self, title):
        return self.window.locator(".rc-finds [data-clue]", has=self.page.get_by_role("heading", name=title))

    async def took(self, clicks):
        assert await self.clicks.since_last_asked() == clicks

    async def ana_holds(self, title, place):
        held = "Object.values(standin.api.state.clues).map(({ place, title }) => `${place}: ${title}`)"
        await self.ana.until(f"clue => {held}.includes(clue)", f"{place}: {title}")

    async def sam_searches(self, text):
        await self.ana.panel.locator("[name=text]").fill(text)
        await self.ana.do("search")
        return self.page.locator(".rc-prompt[data-kind=search]")


async def the_sample(stage):
    await stage.set(system=True)
    stage.world.seed("Scene", {"_id": DOCK, "name": "Taller", "active": True}, {"_id": CLUB, "name": "Mapa 2"})
    await stage.server.do("import_case", text=SAMPLE)
    await stage.server.do("edit_character", character=stage.named("Sam Corrigan")["id"], changes={"owners": [ANA]})
    await stage.server.do("edit_character", character=stage.named("Vera Quintana")["id"], changes={"owners": ["bea"]})
    return {place["title"]: key for key, place in stage.server.state["places"].items()}


@pytest.mark.parametrize("where", ["foundry", "dashboard"])
async def test_two_places_a_witness_a_search_a_roll_a_made_up_clue_a_chase_and_a_recap(stage, visit, where):
    await the_sample(stage)
    gm, ana = await stage.seat(ANA, language="es")
    if where == "foundry":
        await gm.page.set_viewport_size(LAPTOP)
        await gm.page.locator("[data-open=scene]").click()
        # The stand-in opens every window in one place, whatever its position says.
        await gm.page.locator("#recamara-scene").evaluate("window => (window.style.left = '215px')")
    else:
        gm = await visit(stage.table.link, locale="es")
        await gm.page.locator("button[data-desk=scene]").click()
    await ana.open_panel("clues")
    evening = Evening(stage, gm, gm.page.locator(".rc-here"), ana, await Clicks.on(gm))

    await _arrive(evening)
    if where == "foundry":
        await _put_its_people_on_the_map(evening)
    for beat in _hear_the_witness, _answer_a_search, _roll_for_a_clue, _tail_the_car, _make_up_clues_at_the_club:
        await beat(evening)
    await _recap(evening, where)
    known = await ana.everything()
    assert [secret for secret in NEVER_TOLD if secret in known.text] == []
    assert not (known.has(type="scene_set") or known.has("id", "known_by") or known.has("clock", "scene"))


async def _arrive(evening):
    await evening.window.get_by_role("button", name="El taller de Roth").first.click()
    await expect(evening.window.locator(".rc-aloud")).to_contain_text("Un bajo que huele a cola")
    for title in "El encargo", "La agenda":
        for button in "give_clue", "reveal_clue", "show_clue":
            await expect(evening.clue(title).locator(f"[data-do={button}]")).to_be_in_viewport(ratio=0.9999)
    await evening.took(1)
    assert "huele a cola" not in (await evening.ana.everything()).text
    await evening.window.locator(".rc-aloud [data-do=send_line]").click()
    await expect(evening.ana.log).to_contain_text("Un bajo que huele a cola")
    await evening.took(1)


async def _put_its_people_on_the_map(evening):
    for row, name in enumerate(["Nora Roth", "Vince Carbone"], 2):
        await evening.gm.drag_to_map(evening.window.locator("[data-drag]", has_text=name), 2, row, hidden=row == 3)
        await evening.stage.until(lambda _, name=name: evening.stage.named(name).get("actor_uuid"))
        await evening.took(1)


async def _hear_the_witness(evening):
    await evening.window.locator(".rc-present [data-person]", has_text="Nora Roth").click()
    witness = evening.window.locator(".rc-opened")
    await expect(witness.locator("[data-person]")).to_contain_text("se fía de Doyle")
    await expect(witness.locator("[data-clue] h4")).to_have_text(["El encargo"])
    await witness.locator("[data-do=reveal_clue]").click()
    await evening.ana_holds("El encargo", "El taller de Roth")
    await evening.took(2)
    await witness.get_by_role("button", name="Doyle", exact=True).click()
    await expect(witness.locator("h3, h4")).to_have_text(["Sargento Doyle", "El reloj de Doyle"])
    await witness.locator("[data-do=close_opened]").click()
    await evening.took(2)


async def _answer_a_search(evening):
    prompt = await evening.sam_searches("Me fijo en el Packard de enfrente, por si viene del club")
    first = prompt.locator("[data-clue]").first
    await expect(first).to_contain_text("El Packard verde")
    await first.locator("[data-choice=give]").click()
    await evening.ana_holds("El Packard verde", "El taller de Roth")
    await evening.took(1)


async def _roll_for_a_clue(evening):
    await evening.clue("La tecla muda").locator("[data-do=ask_roll]").click()
    evening.stage.live.dice.push(12)
    await evening.ana.prompts.locator("[data-choice=roll]").click()
    await evening.ana_holds("La tecla muda", "El taller de Roth")
    await evening.took(1)
    (veras,) = (await evening.stage.server.settle())["prompts"]
    await evening.stage.server.do("cancel_prompt", prompt=veras)


async def _tail_the_car(evening):
    page = evening.page
    await page.locator("[data-open=contest]:visible").click()
    form = page.locator("form", has=page.locator("[name=opponent_trait]"))
    for field, name in ("character", "Sam Corrigan"), ("opponent", "Vince Carbone"):
        await form.locator(f"[name={field}]").select_option(evening.stage.named(name)["id"])
    for field, trait in ("trait", "driving"), ("opponent_trait", "surveillance"):
        await form.locator(f"[name={field}]").select_option(trait)
    await form.locator("[type=submit]").click()
    await evening.clicks.since_last_asked()
    for gap in 1, 0:
        evening.stage.live.dice.push(20, 90)
        await page.locator("[data-do=roll_contest]").click()
        await expect(page.locator(".rc-contest")).to_have_attribute("data-gap", str(gap))
        await evening.took(1)
    await expect(page.locator(".rc-contest-won")).to_contain_text("Sam Corrigan")
    await page.locator("[data-do=end_contest]").click()
    await evening.took(1)


async def _make_up_clues_at_the_club(evening):
    await evening.window.locator(".rc-places").get_by_role("button", name="El Club Alondra").click()
    await evening.clue("Lo que sabe el camarero").get_by_role("button", name="Dar a Sam").click()
    await evening.ana_holds("Lo que sabe el camarero", "El Club Alondra")
    await evening.took(2)

    prompt = await evening.sam_searches("Miro en el guardarropa")
    await prompt.locator("[data-fold=improvise] summary").click()
    await expect(prompt).to_contain_text("Los jugadores la leerán bajo «El Club Alondra»")
    await prompt.locator("[name=title]").fill("El abrigo")
    await prompt.locator("[name=text]").fill("Huele a salmuera.")
    await prompt.locator("[data-fold=improvise] [data-choice=give]").click()
    await evening.ana_holds("El abrigo", "El Club Alondra")
    await evening.took(2)

    await evening.window.locator("[data-do=make_up]").click()
    await expect(evening.window).to_contain_text("Los jugadores la leerán bajo «El Club Alondra»")
    await evening.window.locator("form [name=title]").fill("Las cerillas")
    await evening.window.locator("form [type=submit]").click()
    await evening.window.locator(".rc-opened [data-do=reveal_clue]").click()
    await evening.ana_holds("Las cerillas", "El Club Alondra")
    await evening.took(3)


async def _recap(evening, where):
    await (evening.page.locator("[data-open=casebook]").click() if where == "foundry" else evening.gm.go("casebook"))
    await evening.page.locator("[data-folder=evenings]").click()
    await evening.page.locator("[data-do=end_evening]").click()
    await expect(evening.page.locator(".rc-recap")).to_be_visible()
    await evening.ana.panel.locator("[data-fold=evenings] summary").click()
    for told in "Un bajo que huele", "El encargo", "La tecla muda", "El abrigo", "Las cerillas":
        await expect(evening.ana.panel.locator(".rc-recap")).to_contain_text(told)


async def test_activating_a_scene_sets_the_place_tied_to_it_and_foundry_is_written_nothing(stage):
    places = await the_sample(stage)
    gm, ana = await stage.seat(ANA, language="es")
    await gm.page.locator("[data-open=casebook]").click()
    club = gm.page.locator("[data-place='El Club Alondra']")
    await club.locator("[data-do=edit_place]").click()
    await club.locator("[name=scene_uuid]").select_option(label="Mapa 2")
    frames, scenes = len(ana.frames), await ana.documents("scenes")
    await club.locator("[type=submit]").click()
    await stage.until(lambda state: state["places"][places["El Club Alondra"]].get("scene_uuid"))

    for scene, active in (DOCK, False), (CLUB, True):
        await gm.edit(f"game.scenes.get('{scene}')", {"active": active})
    await stage.until(lambda state: state["scene"] == places["El Club Alondra"])
    await stage.server.do("narrate", text="Llueve.")
    await expect(ana.log).to_contain_text("Llueve.")
    heard = "".join(map(str, ana.frames[frames:]))
    assert [secret for secret in ("Alondra", places["El Club Alondra"], "scene_set") if secret in heard] == []
    assert await ana.documents("scenes") == [each | {"active": each["_id"] == CLUB} for each in scenes]
