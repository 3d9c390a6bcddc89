"""Writes the fixtures of today's format, from a real server: `python -m tests.storage.write_fixtures`.

Run it when a format is about to be released. Until then its folder can be deleted and written again; afterwards, never.
"""

import asyncio
import gzip
import hashlib
import json
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from recamara.storage.backups import back_up
from recamara.storage.database import DATABASE, open_database
from recamara.storage.log_index import add_rows, next_rows
from recamara.storage.schema import FORMAT
from recamara.storage.tables import list_tables
from tests.formats.actors.actors import detective, gun
from tests.support.cast import COLT, seat_cast, sheet
from tests.support.evening import play_an_evening, snapshot
from tests.support.live import Live
from tests.support.pictures import png, upload

FIXTURES = Path(__file__).parents[1] / "fixtures"
TOKEN = "fixture-token"


async def empty_a_gun_unnoticed(table):
    gm = await table.connect()
    await seat_cast(gm, "sombra")
    await gm.do("set_counter", character="sam", weapon="colt", marks=2, dry=True)


async def play_the_rest(table):
    """What is stored and the evening lacks. Add to it whenever something new is."""
    gm = await table.connect()
    await seat_cast(gm)
    await gm.do("add_samples", language="es")
    await gm.do("import_actor", character="ines", actor=detective(gun()) | {"_id": "ines"}, owners=["ana"])
    (astra,) = gm.state["characters"]["ines"]["weapons"]
    await gm.do("edit_character", character="ines", changes={"talents": ["Callejeo"]}, base={"talents": []})
    changed = detective(gun(damage="2d6+1"), maxhp=50) | {"_id": "ines"}
    await gm.do("import_actor", character="ines", actor=changed, traits={astra["id"]: "shooting"})
    await gm.do("put_character", character=sheet("lurker", hidden=True, weapons=[COLT | {"damage": "1-3d6"}]))
    await gm.do("start_encounter", characters=["sam", "effie", "thug", "lurker"], reveal=["lurker"], hide=["thug"])
    await gm.do("next_turn")
    await gm.do("reorder_encounter", order=gm.state["encounter"]["order"][::-1])
    await gm.do("aim", character="sam", target="thug", force=True)
    shot = await gm.do("shoot", character="ines", weapon=astra["id"], target="thug", roll=[1], force=True)
    await gm.do("undo")
    await gm.do("repeat", seq=shot["seq"], modifiers={"ines": 20})
    await gm.do("ask_roll", characters=["sam"], trait="shooting", text="¿Aguanta el pulso?")
    await gm.do("strike", character="effie", target="sam", force=True)
    await gm.do("adjust_hp", character="effie", amount=-25)
    await gm.do("set_wounds", character="effie", dead=True)
    await gm.do("put_clue", clue={"id": "ash", "text": "Ceniza de puro."})
    await gm.do("give_clue", character="sam", clue="ash")
    await gm.do("undo")
    await gm.ask("revoke_link", link=(await gm.ask("create_link", role="observer"))["link"]["id"])


async def work_a_case(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await seat_cast(gm)
    await gm.do("configure", settings={"ask_luck": True})
    await gm.do("stock_samples", language="es")
    sample = await gm.ask("sample_case", language="es")
    pictures = {name: await upload(gm, png()) for name in sample["pictures"]}
    await gm.do("import_case", text=sample["text"], pictures=pictures, case="sample")
    for clue in gm.state["cases"]["sample"]["clues"][:4]:
        await gm.do("show_clue", clue=clue, characters=["sam"])
    await ana.do("write_note", character="sam", clue=clue, text="Miente.", shared=True)
    dossier = {"profession": "Detective", "biography": "Nació en Cádiz.", "counters": {"Moralidad": 3}}
    changes = {"dossier": dossier, "belongings": {"savings": 12.5, "carried": ["Lupa"]}, "gm_notes": "Debe dinero."}
    await gm.do("edit_character", character="sam", changes=changes | {"portrait": await upload(gm, png())})
    await gm.do("edit_character", character="thug", changes={"alias": "El del sombrero"})
    await gm.do("generate_character", character="extra")
    await gm.do("put_away", characters=["extra"])
    await gm.do("start_creation", user="cleo", method="random")
    await gm.do("grant_improvement", characters=["sam"], levels=1, skill_points=5)
    await gm.do("set_date", date="1931-03-14")
    await gm.do("rest", characters=["sam"], days=1, healing="1d4")
    await gm.do("end_evening")
    await gm.do("start_encounter", characters=["sam", "thug"])
    await gm.do("set_situation", character="thug", presets=["cover_partial"])
    await gm.do("harm", characters=["sam"], damage="100")


async def follow_two_cases(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await seat_cast(gm)
    sample = await gm.ask("sample_case", language="es")
    pictures = {name: await upload(gm, png()) for name in sample["pictures"]}
    await gm.do("import_case", text=sample["text"], pictures=pictures, case="old")
    old = gm.state["cases"]["old"]
    clue, (witness, gunman, *_) = old["clues"][1], old["people"]
    await gm.do("meet", characters=[witness, gunman])
    await gm.do("reveal_clue", clue=clue)
    await ana.do("write_note", character="sam", person=gunman, text="Nos sigue.")
    await ana.do("pin", character="sam", pin="clue", clue=clue, x=0, y=0)
    await ana.do("pin", character="sam", pin="face", person=witness, x=200, y=0)
    await ana.do("tie", character="sam", ends=["clue", "face"], text="lo sabía")
    await gm.do("delete_character", character=gunman)
    await gm.do("narrate", text="Doyle escapó por el puente.", characters=["sam"])
    await gm.do("end_evening")
    await gm.do("close_case", case="old")
    await ana.do("start_board", character="sam")

    notes = "# El faro\n## La torre\nDe [[Nora Roth]].\n### El farero\nPV 30\n### La lámpara\n> Rota. %%A tiros.%%"
    outline = (await gm.ask("preview_case", text=notes))["outline"]
    keeper = next(heading["key"] for heading in outline if heading["title"] == "El farero")
    await gm.do("import_case", text=notes, outline={keeper: "person"}, case="new")
    (place,), (lamp,), people = (gm.state["cases"]["new"][part] for part in ("places", "clues", "people"))
    await gm.do("write_place", place=place, people=people, scene_uuid="Scene.tower")
    await gm.do("write_clue", clue=lamp, known_by=people)
    await gm.do("set_scene", place=place)
    await gm.do("secret_roll", characters=["sam", "effie"], trait="shooting")
    await gm.do("ask_roll", characters=["sam"], trait="shooting", clue=lamp)
    await gm.do("start_contest", character="sam", trait="shooting", opponent="thug", length=10)
    await gm.do("roll_contest", contest=next(iter(gm.state["contests"])))
    for pin in "theory", "doubt":
        await ana.do("pin", character="sam", pin=pin, text="¿Quién pagó?", kind="question", x=10.5, y=-20)
    await ana.do("unpin", character="sam", pin="doubt")


async def bleed_in_a_firefight(table):
    gm = await table.connect()
    await seat_cast(gm, "sombra")
    extras = (await gm.ask("rulebook"))["extras"]
    await gm.do("configure", settings={"extras": extras, "skill_list": {"Fuerza": ["Remar"]}})
    burp = COLT | {"damage": "9", "rate_of_fire": 2, "range_edges": [5, 15, 30, 60, 120], "deals": "wounds"}
    await gm.do("edit_character", character="thug", changes={"weapons": [burp]})
    await gm.do("edit_character", character="sam", changes={"armour": 1, "armour_covers": ["chest"]})
    await gm.do("start_encounter", characters=["thug", "sam", "effie"])
    shot = {"weapon": "colt", "target": "sam", "burst": "full", "rolls": [[2, 3, 1], [9, 3, 9]], "force": True}
    await gm.do("shoot", character="thug", **shot)
    await gm.do("aim", character="effie", target="thug", force=True)
    await gm.do("adjust_hp", character="effie", amount=-3, unnoticed=True)


async def write(folder, data):
    scripts = [
        ("El Halcón", "hardboiled", play_an_evening),
        ("La Sombra", "sombra", empty_a_gun_unnoticed),
        ("El Resto", "hardboiled", play_the_rest),
        ("El Caso", "hardboiled", work_a_case),
        ("El Archivo", "hardboiled", follow_two_cases),
        ("La Frontera", "sombra", bleed_in_a_firefight),
    ]
    seen, exports = {}, {}
    async with Live(data) as live:
        for name, game, script in scripts:
            table = await live.table(game, name)
            await script(table)
            seen[table.id] = await snapshot(table)
            exports[table.id] = b64decode((await (await table.connect()).ask("export_table"))["data"])
    with open_database(data) as db:
        db.execute("UPDATE links SET token_hash = ?", (hashlib.sha256(TOKEN.encode()).digest(),))
        for table in list_tables(db):
            add_rows(db, next_rows(db, table.key))

    folder.mkdir()
    back_up(data, folder / DATABASE)
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))
    for table, export in exports.items():
        (folder / f"{table}.recamara").write_bytes(export)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(write(FIXTURES / f"format-{FORMAT}", Path(scratch)))
