"""Pictures are told by their headers, and go wherever their table goes."""

import gzip
import sqlite3
import struct
from base64 import b64decode
from contextlib import closing

import pytest

from recamara.storage.backups import back_up, delete_table, restore
from recamara.storage.database import DATABASE
from recamara.storage.errors import Damaged, NotAnExport
from recamara.storage.exports import import_table
from recamara.storage.pictures import media_type_of
from recamara_protocol.errors import Refusal
from tests.support.cast import sheet
from tests.support.live import Table
from tests.support.pictures import download, png, upload

FACE = png(size=100_000)


def jpeg(width, height):
    """With EXIF data that holds a thumbnail's frame, and then a padded marker."""
    exif = b"Exif\0\0\xff\xc0\0\x11\x08\0\x01\0\x01"
    frame = struct.pack(">HBHH", 17, 8, height, width)
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", 2 + len(exif)) + exif + b"\xff\xff\xc2" + frame


def webp(kind, body):
    return b"RIFF\0\0\0\0WEBP" + kind + b"\0\0\0\0" + body


HEADERS = [
    ("image/png", png),
    ("image/jpeg", jpeg),
    ("image/webp", lambda w, h: webp(b"VP8 ", b"\0\0\0\x9d\x01\x2a" + struct.pack("<HH", w, h))),
    ("image/webp", lambda w, h: webp(b"VP8L", b"\x2f" + struct.pack("<I", w - 1 | h - 1 << 14))),
    ("image/webp", lambda w, h: webp(b"VP8X", bytes(4) + (w - 1 | h - 1 << 24).to_bytes(6, "little"))),
]


def cause_of(data):
    with pytest.raises(Refusal) as refused:
        media_type_of(data)
    return refused.value.cause


@pytest.mark.parametrize(("media_type", "header"), HEADERS)
def test_each_kind_is_known_and_measured_by_its_header(media_type, header):
    assert media_type_of(header(4096, 1)) == media_type_of(header(1, 4096)) == media_type
    assert cause_of(header(4097, 1)) == cause_of(header(1, 4097)) == "picture_too_large"
    assert {cause_of(header(1, 1)[:length]) for length in range(24)} == {"not_a_picture"}


@pytest.fixture
async def pictured(live):
    """A table with a player's portrait in use, and its id."""
    table = await live.table(name="Noir")
    await (await table.connect()).do("put_character", character=sheet("sam", owners=["ana"]))
    ana = await table.connect(as_user="ana")
    picture = await upload(ana, FACE)
    await ana.do("edit_character", character="sam", changes={"portrait": picture})
    return table, picture


async def exported(table):
    return b64decode((await (await table.connect()).ask("export_table"))["data"])


async def test_an_export_carries_them_to_another_table(live, pictured, tmp_path):
    table, picture = pictured
    (file := tmp_path / "noir.recamara").write_bytes(await exported(table))
    copy = Table(live, *import_table(live.data, file, "Copy"))
    assert await download(await copy.connect(as_role="observer"), picture) == FACE
    assert (await (await copy.connect()).ask("picture_usage"))["gm_bytes"] == 0


async def test_a_backup_brings_them_back_after_their_table_has_taken_them_with_it(live, pictured):
    table, picture = pictured
    backup = delete_table(live.data, table.id)
    with closing(sqlite3.connect(live.data / DATABASE)) as db:
        assert db.execute("SELECT count(*) FROM pictures").fetchone() == (0,)
    restore(live.data, backup)
    assert await download(await table.connect(as_role="observer"), picture) == FACE


async def test_a_backup_or_an_export_whose_picture_has_changed_is_refused(live, pictured, tmp_path):
    backup = back_up(live.data)
    with closing(sqlite3.connect(backup)) as db, db:
        db.execute("UPDATE pictures SET data = ?", (png(),))
    with pytest.raises(Damaged):
        restore(live.data, backup)

    text = gzip.decompress(await exported(pictured[0]))
    (file := tmp_path / "noir.recamara").write_bytes(gzip.compress(text.replace(b"eHh4eHh4", b"eXl5eXl5", 1)))
    with pytest.raises(NotAnExport):
        import_table(live.data, file, "Copy")


async def test_the_picture_of_an_imported_clue_or_person_is_freed_when_they_are_deleted(live):
    gm = await (await live.table()).connect()
    text = "# Caso\n\n## Muelle\n\n### Nota\n\n![](nota.png)\n\n### Foto\n\n![](foto.png)\n"
    text += "\n## Personajes\n\n### Rita\n\n![](rita.png)\n\nPV: 10\n"
    pictures = {f"{name}.png": await upload(gm, png()) for name in ("nota", "foto", "rita")}
    await gm.do("import_case", text=text, pictures=pictures)
    assert (await gm.ask("picture_usage"))["unused"] == 0
    (clue,) = (key for key, clue in gm.state["clues"].items() if clue["title"] == "Nota")
    await gm.do("delete_clue", clue=clue)
    await gm.do("delete_character", character=next(iter(gm.state["characters"])))
    await gm.ask("remove_unused_pictures")
    assert (await gm.ask("picture_usage"))["pictures"] == 1
    problems = (await gm.ask("preview_case", text=text))["problems"]
    assert [each["kind"] for each in problems].count("missing_picture") == 2
