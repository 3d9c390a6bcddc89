"""Every refusal that a form can bring about, as the real server gives it and as a Spanish page shows it.

A panel hides most of what would be refused, so people meet these when the table changes under them. Here the requests
skip the boxes, and go straight to the two things that show a refusal: a form and a lone button.
"""

import asyncio
from contextlib import asynccontextmanager
from typing import get_args
from unittest.mock import patch

from playwright.async_api import expect

from recamara.gateway import Limits
from recamara.rules.casebook import board
from recamara.rules.model import capacity
from recamara.storage.pictures import Quotas
from recamara_protocol.errors import Cause, Code
from recamara_protocol.queries import NetworkAddress
from recamara_protocol.sheets import MAX_WEAPONS
from tests.browser.dashboard.scenes import GUN, in_both_games, link_for, sheet
from tests.browser.dashboard.spanish.reader import Reader, spanish_of
from tests.formats.actors.actors import detective, soldier
from tests.support.pictures import chunks, png

NO_FORM_CAUSES = {
    "table_damaged": "It comes of the disk, whatever was typed.",
    "unsupported_protocol": "The server serves the page, so both speak the same version.",
    "wrong_world": "It answers Foundry's bridge, when it claims the table.",
    "id_reused": "The page draws a new id for each request.",
    "rate_limited": "It takes more requests a second than anyone can click.",
    "excel_date": "It marks a row in the preview of a paste, and refuses no request.",
    "storage_failed": "It comes of the disk, whatever was typed.",
    "internal_error": "It comes of a bug, whatever was typed.",
}
NO_FORM_CAUSES_IN = {
    "hardboiled": {"not_in_this_game": "It has every rule that a form offers."},
    "sombra": {
        "attribute_needed": "It has no untrained rolls.",
        "no_actions_left": "It has no budget of actions.",
        "rest_under_way": "Only an optional rule stops its clock, and the words are Hardboiled's too.",
        **dict.fromkeys(
            ("no_fresh_starts", "not_qualified", "not_as_rolled", "not_offered", "overspent", "too_few", "too_high"),
            "Its characters are typed, and do not improve.",
        ),
    },
}

# The page runs a bundle, so the modules imported here are fresh copies, which need the language and a connection.
CONNECT = """async (token) => {
  await (await import("/web/dashboard/shell/preferences.mjs")).applyPreferences();
  const { Connection } = await import("/web/dashboard/shell/connection.mjs");
  window.connection = new Connection({ token });
  await new Promise((welcomed) => connection.client.on("welcome", welcomed));
}"""
PROVOKE = """async (request) => {
  const { showForm } = await import("/web/dashboard/shell/dialogs.mjs");
  let refusal;
  const send = () => connection.send(request).catch((error) => Promise.reject((refusal = error)));
  const form = showForm(connection, { title: "", action: "", body: () => null, send });
  await form.finish(send);
  if (!refusal) return null;
  await connection.run(request);
  const toast = document.querySelector(".toast.refused:last-child");
  const shown = [form.element.querySelector("[role=alert]"), toast];
  const texts = shown.map((alert) => [...alert.children].map((part) => part.innerText).join(" "));
  form.element.closest("dialog").close();
  toast.remove();
  return { code: refusal.code, cause: refusal.cause, texts };
}"""


class Provoker:
    """Someone's page, and a socket of the GM's for setting the scene."""

    def __init__(self, person, socket, reader, caused):
        self.person, self.socket, self.reader, self.caused = person, socket, reader, caused

    async def sit(self, link):
        await self.person.follow(link)
        await self.person.page.evaluate(CONNECT, link.partition("token=")[2])
        return self

    async def meets(self, expected, naming, type, /, **fields):
        """`expected` is a code or a cause, and `naming` is what the text must mention."""
        refusal = await self.person.page.evaluate(PROVOKE, {"type": type, **fields})
        assert refusal, f"{type} was accepted, and not refused as {expected}"
        assert expected == (refusal["cause"] or refusal["code"]), refusal
        self.caused |= {refusal["code"], expected}
        for text in refusal["texts"]:
            self.reader.check(expected, text)
            if missing := [name for name in naming if name not in text]:
                self.reader.faults[f"{missing} not in {text!r}"] = expected

    @asynccontextmanager
    async def after(self, type, /, **fields):
        """The table as one command leaves it, and then as it was."""
        await self.socket.do(type, **fields)
        yield
        await self.socket.do("undo")


def armed(name, game, *more, **fields):
    made = sheet(name, game, **fields)
    return made | {"weapons": [made["weapons"][0] | {"name": "Astra", "bursts": {"full": 20}}, *more]}


INES = {"character": "inés"}
ASTRA = INES | {"weapon": "gun"}
SHOT = ASTRA | {"target": "quiroga"}
KNIFE = {"id": "knife", "name": "Navaja", "damage": "2"}


async def things_that_are_gone(gm):
    await gm.meets("unknown_character", ["personaje"], "delete_character", character="gone")
    await gm.meets("unknown_weapon", ["Inés", "arma"], "reload", **INES, weapon="gone")
    await gm.meets("unknown_prompt", ["pregunta"], "answer", prompt="gone", choice="roll")
    await gm.meets("unknown_clue", ["pista"], "give_clue", **INES, clue="gone")
    await gm.meets("unknown_name", ["enlace"], "revoke_link", link="gone")
    await gm.meets("no_encounter", ["combate"], "next_turn")
    await gm.meets("stale", [], "undo", seq=1)
    await gm.meets("stale", [], "pick_up_weapon", **ASTRA)


async def rolls_and_shots(gm):
    await gm.meets("unknown_trait", ["Inés", "Ganzúa"], "check", **INES, trait="Ganzúa")
    await gm.meets("none_able", ["tirada"], "secret_roll", characters=["inés"], trait="Ganzúa")
    async with gm.after("put_clue", clue={"id": "ash", "text": "Ceniza"}), gm.after("reveal_clue", clue="ash"):
        await gm.meets("all_asked", ["pista"], "ask_roll", characters=["inés"], trait="Ganzúa", clue="ash")
    await gm.meets("bad_faces", ["7 8"], "shoot", **SHOT, roll=[7, 8])
    await gm.meets("no_line_of_sight", ["Inés", "Quiroga"], "shoot", **SHOT, in_sight=False)
    await gm.meets("untracked_weapon", ["Navaja"], "set_counter", **INES, weapon="knife", marks=1)
    await gm.meets("too_many", ["Bea", "Astra"], "move_weapon", **ASTRA, target="bea")
    async with gm.after("set_wounds", **INES, unconscious=True):
        await gm.meets("incapacitated", ["Inés"], "shoot", **SHOT)
    async with gm.after("drop_weapon", **ASTRA):
        await gm.meets("weapon_dropped", ["Inés", "Astra"], "shoot", **SHOT)
    async with gm.after("set_counter", **ASTRA, dry=True, last_magazine=True), gm.after("shoot", **SHOT):
        await gm.meets("no_magazines", ["Inés", "Astra"], "reload", **ASTRA)


async def turns(gm):
    async with gm.after("start_encounter", characters=["quiroga", "inés"]):
        await gm.meets("not_your_turn", ["Inés"], "shoot", **SHOT)
        await gm.meets("encounter_running", ["combate"], "start_encounter", characters=["inés"])
        await gm.meets("not_in_encounter", ["Bea"], "leave_encounter", character="bea")
        await gm.meets("stale", [], "next_turn", round=2)
        await gm.meets("conflict", ["orden"], "reorder_encounter", order=["inés"])


async def sheets(gm, ana):
    for cause, naming, weapon in [
        ("bad_formula", ["Daño", "2d"], {"damage": "2d"}),
        ("bad_number", ["Alcance", "¿?"], {"range": "¿?"}),
        ("bad_unit", ["Alcance", "3 leguas"], {"range": "3 leguas"}),
        ("conflict", ["alcance"], {"point_blank": 20, "range": 10}),
    ]:
        await gm.meets(cause, naming, "edit_character", **INES, changes={"weapons": [GUN | weapon]})
    await gm.meets("blank", ["Nombre"], "edit_character", **INES, changes={"name": " "})
    await gm.meets("duplicate", ["ganzúa"], "edit_character", **INES, changes={"skills": {"Ganzúa": 1, "ganzúa": 2}})
    await ana.meets("forbidden", ["permiso"], "edit_character", **INES, changes={"max_hp": 5})
    async with gm.after("configure", settings={"players_edit": True}):
        await ana.meets("changes_condition", ["máximo"], "edit_character", **INES, changes={"max_hp": 5})


async def imports(gm):
    lifeless = soldier()
    lifeless["system"]["health"]["max"] = "¿?"
    foreign = detective() | {"system": {"abilities": {}}, "_stats": {"systemId": "dnd5e"}}
    for cause, naming, actor in [
        ("not_an_actor", ["actor"], "PNG"),
        ("wrong_game", ["juego"], foreign),
        ("newer_file", ["versión"], {"recamara_character": 2}),
        ("damaged_file", ["archivo"], {"recamara_character": 1, "game": gm.socket.state["game"]}),
        ("bad_number", ["PV máximos", "¿?"], lifeless),
        ("too_large", ["grande"], "x" * Limits().frame_bytes),
    ]:
        await gm.meets(cause, naming, "import_actor", character="new", actor=actor)
    await gm.meets("bad_case_file", ["caso", "línea"], "import_case", text=" ")
    await gm.socket.do("write_case", case="largo", title="Largo", gm_notes="a" * 20_000)
    await gm.meets("too_long_merged", ["largos"], "write_case", case="largo", gm_notes="Otra", base={"gm_notes": ""})
    await gm.meets("notes_full", ["Largo", "caben"], "import_case", text="# Largo\nUna línea más")


async def pictures(gm):
    await gm.meets("not_a_picture", ["Imagen", "archivo"], "upload_picture", **chunks(b"Querido diario")[0])
    await gm.meets("picture_too_large", ["grande"], "upload_picture", **chunks(png(5000, 1))[0])
    await gm.meets("pictures_full", ["imágenes"], "upload_picture", **chunks(png())[0])
    await gm.meets("unknown_picture", ["imagen"], "get_picture", picture="pic-" + "0" * 24)


async def the_board(gm):
    card = {"x": 0, "y": 0, "text": "Miente"} | INES
    for pin in "abc":
        await gm.socket.do("pin", pin=pin, **card)
    await gm.socket.do("tie", **INES, ends=["a", "b"], text="pagó")
    await gm.meets("card_gone", ["tarjeta"], "unpin", **INES, pin="z")
    await gm.meets("card_rewritten", ["tarjeta"], "unpin", **INES, pin="a", base="")
    note = {"person": INES["character"]} | INES
    await gm.socket.do("write_note", **note, text="Miente", shared=True)
    await gm.meets("note_shared", ["nota"], "write_note", **note, text="Bebe", base="", base_shared=False)
    await gm.meets("string_rewritten", ["hilo"], "untie", **INES, ends=["a", "b"], base="")
    with patch.multiple(board, MAX_CARDS=3, MAX_STRINGS=1), patch.dict(capacity.MOST, boards=0):
        await gm.meets("board_full", ["tarjetas"], "pin", pin="d", **card)
        await gm.meets("strings_full", ["hilos"], "tie", **INES, ends=["a", "c"])
        await gm.meets("boards_full", ["tablones"], "start_board", **INES)


async def a_full_table(gm):
    for cause, room in ("play_full", capacity.Room(2, 9)), ("table_full", capacity.Room(9, 2)):
        with patch.dict(capacity.ROOM, characters=room):
            await gm.meets(cause, ["No caben"], "copy_character", **INES)


async def phones(gm, adapters, port):
    await gm.meets("no_network", ["red"], "set_phones", on=True)
    await gm.meets("bad_choice", ["127.0.0.2"], "set_phones", on=True, address="127.0.0.2")
    adapters.append(NetworkAddress("127.0.0.2", "Wi-Fi", likely=True))
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.2", port):
        await gm.meets("cannot_listen", ["127.0.0.2"], "set_phones", on=True)


async def rolling_a_character(gm, dice):
    bea = {"user": "bea"}
    for _ in range(11):
        dice.push(1, 1, 1, 1, 1)
        await gm.socket.do("start_creation", **bea)
    await gm.meets("no_fresh_starts", ["empezar"], "start_creation", **bea)
    await gm.meets("not_qualified", ["Profesión", "Perspicacia"], "choose_profession", **bea, profession="doctor")
    dice.push(*[100] * 12)
    await gm.socket.do("choose_profession", **bea, profession="sailor")
    await gm.meets("not_as_rolled", ["99"], "place_skills", **bea, skills={"fighting": 99})
    await gm.meets("not_offered", ["Conducir"], "place_skills", **bea, skills={"driving": 80})
    await gm.meets("too_few", ["Habilidades"], "place_skills", **bea, skills={})
    await gm.socket.do("complete_creation", **bea)
    await gm.meets("overspent", ["Puntos extra"], "spend_points", **bea, points={"insight": {"driving": 21}})
    await gm.meets("too_high", ["Pelear"], "spend_points", **bea, points={"insight": {"fighting": 1}})


async def hardboiled(gm):
    await gm.meets("attribute_needed", ["Inés", "Conducir"], "check", **INES, trait="driving")
    await gm.meets("out_of_range", ["Inés", "Astra"], "shoot", **SHOT, distance=100)
    await gm.meets("extra_off", ["Ráfagas"], "shoot", **SHOT, burst="full")
    await gm.meets("extra_off", [], "medicine", **INES, target="quiroga")
    await gm.meets("unknown_name", ["Ganzúa"], "act", **INES, action="Ganzúa")
    await gm.meets("duplicate", ["Vigor"], "edit_character", **INES, changes={"skills": {"Vigor": 5}})
    async with gm.after("configure", settings={"ammo": "counted", "extras": ["bursts"]}):
        await gm.meets("not_enough_rounds", ["Inés", "Astra"], "shoot", **SHOT, burst="full")
        await gm.meets("bad_choice", ["Ráfaga"], "shoot", **SHOT, burst="short")
    async with gm.after("aim", **INES, target="quiroga"):
        await gm.meets("already_aiming", ["Inés", "Quiroga"], "aim", **INES, target="quiroga")
    async with gm.after("start_encounter", characters=["inés"]), gm.after("shoot", **SHOT, roll=[65]):
        await gm.meets("no_actions_left", ["Inés"], "shoot", **SHOT)
    rest = {"characters": ["inés"], "days": 2, "healing": "0"}
    async with gm.after("set_wounds", **INES, luck_check_in=60), gm.after("rest", **rest):
        await gm.meets("rest_under_way", ["descanso"], "rest", **rest)


async def sombra(gm):
    await gm.meets("not_in_this_game", ["juego"], "medicine", **INES, target="quiroga")
    await gm.meets("extra_off", ["Ráfagas"], "shoot", **SHOT, burst="full")
    async with gm.after("aim", **INES, target="quiroga"), gm.after("aim", **INES, target="quiroga"):
        await gm.meets("already_aiming", ["Inés", "Quiroga"], "aim", **INES, target="quiroga")
    gun = KNIFE | {"id": "gun", "trait": "Pistola", "capacity": 1, "rate_of_fire": 2, "range_edges": [1, 2, 3, 4, 5]}
    async with gm.after("edit_character", **INES, changes={"weapons": [gun]}):
        await gm.meets("out_of_range", ["Inés", "Navaja"], "shoot", **SHOT, distance=6)
        async with gm.after("configure", settings={"ammo": "counted", "extras": ["bursts"]}):
            await gm.meets("not_enough_rounds", ["Navaja"], "shoot", **SHOT, burst="full")
            await gm.meets("too_large", ["balas"], "shoot", **SHOT, burst="full", also=["bea", "inés"])
    unordered = {"weapons": [gun | {"range_edges": [5, 4, 3, 2, 1]}]}
    await gm.meets("conflict", ["alcances"], "edit_character", **INES, changes=unordered)
    await gm.meets("unknown_name", ["Ganzúa"], "configure", settings={"skill_list": {"Ganzúa": []}})


async def revoked_link(gm, person):
    made = await gm.socket.ask("create_link", role="observer")
    await gm.socket.ask("revoke_link", link=made["link"]["id"])
    await person.page.goto(made["url"])
    await expect(person.page.get_by_role("alert")).to_contain_text("Este enlace se ha revocado")
    await gm.reader.read("revoked", person.page.locator("body"))
    gm.caused |= {"unauthorized", "revoked"}


@in_both_games
async def test_every_refusal_that_a_form_can_cause_is_in_spanish_and_names_who_and_what(live, visit, table, game):
    adapters, caused = [], set()
    await live.restart(phones=lambda: adapters, limits=Limits(pictures=Quotas(gm=0)))
    socket = await table.connect()
    reader = Reader(await spanish_of(socket, typed="Navaja Ganzúa leguas"))
    gm = await Provoker(await visit(locale="es"), socket, reader, caused).sit(table.link)
    await gm.meets("nothing_to_undo", ["deshacer"], "undo")

    knives = [KNIFE | {"id": f"knife-{number}"} for number in range(MAX_WEAPONS - 1)]
    for character in armed("Inés", game, KNIFE, owners=["ana"]), armed("Quiroga", game), armed("Bea", game, *knives):
        await socket.do("put_character", character=character)
    ana = await Provoker(await visit(locale="es"), socket, reader, caused).sit(await link_for(socket, "player", "ana"))

    own_rules = {"hardboiled": hardboiled, "sombra": sombra}[game]
    for scene in things_that_are_gone, rolls_and_shots, turns, imports, pictures, own_rules, the_board, a_full_table:
        await scene(gm)
    await sheets(gm, ana)
    await ana.meets("has_character", ["Inés"], "start_creation", user="ana", method="typed")
    if game == "hardboiled":
        await rolling_a_character(gm, live.dice)
    await phones(gm, adapters, live.port)
    await revoked_link(gm, await visit(locale="es"))

    assert reader.faults == {}
    assert {*get_args(Code), *get_args(Cause)} - caused == {*NO_FORM_CAUSES, *NO_FORM_CAUSES_IN[game]}
