"""Wrote `fixtures/archive-format-3`, a table with closed cases and its states, when run on the release ba0834f."""

import asyncio
import gzip
import json
import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.cast import seat_cast
from tests.support.live import Live

FILE = """\
# Caso {n}
Lo hizo el mayordomo {n}.
## Personajes
### Testigo {n}
PV 30
Miente.
### Culpable {n}
PV 30
## Muelle {n}
Huele a brea.
### Carta {n}
> Firmada en **Cádiz**.
### Llave {n}
> De latón.
### Libro {n}
> Nadie lo ha visto.
"""


async def play(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await seat_cast(gm)
    for n in 1, 2, 3:
        await gm.do("import_case", text=FILE.format(n=n), case=f"case-{n}")
        case = gm.state["cases"][f"case-{n}"]
        (letter, key, _), (witness, _) = case["clues"], case["people"]
        await gm.do("give_clue", character="sam", clue=letter)
        await gm.do("reveal_clue", clue=key)
        await gm.do("edit_character", character=witness, changes={"hidden": False})
        await ana.do("write_note", character="sam", clue=letter, text=f"Es falsa {n}.")
        await ana.do("write_note", character="sam", person=witness, text=f"Suda {n}.", shared=True)
        if n < 3:
            await gm.do("close_case", case=f"case-{n}")
    await ana.settle()
    return b64decode((await gm.ask("export_table"))["data"]), {"gm": gm.state, "ana": ana.state}


async def write(folder, data):
    async with Live(data) as live:
        export, seen = await play(await live.table("hardboiled", "Los Casos"))
    (folder / "los-casos.recamara").write_bytes(export)
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(write(Path(sys.argv[1]), Path(scratch)))
