"""Wrote `fixtures/asides-format-3`, a table whose players were sent asides, when run on the release ba0834f."""

import asyncio
import hashlib
import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from recamara.storage.backups import back_up
from recamara.storage.database import DATABASE, open_database
from recamara.storage.log_index import add_rows, next_rows
from recamara.storage.tables import list_tables
from tests.storage.write_fixtures import TOKEN
from tests.support.cast import seat_cast
from tests.support.live import Live

FILE = """\
# La viuda
## Investigadores
### Inés
PV 40
> Debe dinero al [[Doyle A|Patrón]]. %%Doyle B%%
### Julio
PV 40
> Fue policía. %%Doyle C%%
> > [!secret]
> > Doyle D
## La oficina %%Doyle E%%
### La carta <!-- Doyle F -->
> Firma [[Doyle G|la viuda]]. %%Doyle H%% <!-- Doyle I -->
> [!secret]- Solo DJ
> Doyle J
### El libro
> Pagos **semanales**.
> > [!warning]
> > Doyle K
> >
> > - Doyle L
>
> Falta una hoja.
"""


async def play(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await seat_cast(gm)
    await gm.do("import_case", text=FILE, case="case")
    ines, julio = (each for each in gm.state["characters"].values() if each["name"] in ("Inés", "Julio"))
    for each, notes in (ines, f"{ines['notes']}\n%%mine%%"), (julio, julio["notes"].replace("policía", "#cabo")):
        await gm.do("edit_character", character=each["id"], changes={"owners": ["ana"]})
        await ana.do("edit_character", character=each["id"], changes={"notes": notes})
    letter, ledger = gm.state["cases"]["case"]["clues"]
    await gm.do("give_clue", character="sam", clue=letter)
    await gm.do("show_clue", clue=ledger)
    await gm.do("write_clue", clue=ledger, markdown="Pagos mensuales. ^[Doyle M]")
    for clue, secret in ("ash", "N"), ("key", "O"), ("gone", "P"):
        sheet = {"id": clue, "text": f"Un [[Doyle {secret}|objeto]].", "place": f"Muelle %%Doyle {secret}%%"}
        await gm.do("put_clue", clue=sheet)
        await gm.do("reveal_clue", clue=clue)
    await gm.do("write_clue", clue="key", gm_notes="Abre la taquilla.")
    await gm.do("delete_clue", clue="gone")
    await ana.do("search", character="sam", text="El cajón %%mine%%")
    await gm.settle()
    await gm.do("answer", prompt=next(iter(gm.state["prompts"])), choice="give", text="Una foto. %%Doyle Q%%")
    await gm.do("end_evening")
    await ana.do("edit_character", character=ines["id"], changes={"notes": f"{ines['notes']} Y a mí."})
    await gm.do("write_clue", clue=letter, markdown="Otra firma. %%Doyle R%%")
    await gm.do("reveal_clue", clue=letter)
    for _ in range(3):
        await gm.do("undo")
    return b64decode((await gm.ask("export_table"))["data"])


async def write(folder, data):
    async with Live(data) as live:
        (folder / "la-viuda.recamara").write_bytes(await play(await live.table("hardboiled", "La Viuda")))
    with open_database(data) as db:
        db.execute("UPDATE links SET token_hash = ?", (hashlib.sha256(TOKEN.encode()).digest(),))
        for table in list_tables(db):
            add_rows(db, next_rows(db, table.key))
    back_up(data, folder / DATABASE)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(write(Path(sys.argv[1]), Path(scratch)))
