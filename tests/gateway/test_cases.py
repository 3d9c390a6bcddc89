"""Cases on a real server: what players are sent of one, and where its file is read."""

import json
import re
import threading
from itertools import count

from recamara.formats.case_file import importing
from tests.gateway.test_secrecy import VIEWERS, without_times
from tests.support.cast import seat_cast
from tests.support.live import Live
from tests.support.pictures import png, upload

FILE = """\
# {secret} case
{secret} did it.
## People
{others}
### Sal
HP 40
Sal is {secret}.
## The {secret} cellar
### {secret} ledger
> {secret} wrote it. ![](ledger.png)
{others}
## The pier
Mind {secret}.
### Ash
Talents: {secret}
> **Cigar** ash ![](ash.png) ![]({secret}.png)
It is {secret}'s.
### Unfound
> {secret} again
"""


def by_first_sight(text):
    """Random ids, numbered in the order in which they turn up."""
    numbers, seen = count(), {}
    return re.sub(r"\b(?:pic-[0-9a-f]{24}|[0-9a-f]{14})\b", lambda id: str(seen.setdefault(id[0], next(numbers))), text)


async def record_a_case(data, secret, others, colour):
    async with Live(data) as live:
        table = await live.table()
        gm = await table.connect()
        await seat_cast(gm, "hardboiled")
        sockets = [await table.connect(**hello) for hello in VIEWERS]
        ana = sockets[0]
        pictures = {"ash.png": await upload(gm, png()), "ledger.png": await upload(gm, png(colour=colour))}
        text = FILE.format(secret=secret, others="### Other\nHP 9\n" * others)
        await gm.do("import_case", text=text, pictures=pictures)
        (case,) = gm.state["cases"]
        (ash,) = (clue["id"] for clue in gm.state["clues"].values() if clue["title"] == "Ash")
        (sal,) = (each["id"] for each in gm.state["characters"].values() if each["name"] == "Sal")

        await ana.do("search", id="1", character="sam", text="The Kessler cellar")
        await gm.settle()
        await gm.do("answer", prompt=next(iter(gm.state["prompts"])), choice="give", clue=ash)
        await gm.do("edit_character", character=sal, changes={"hidden": False})
        await gm.do("write_clue", clue=ash, gm_notes="Kessler")
        await gm.do("import_case", text=text)
        await ana.do("share_clue", id="2", character="sam", clue=ash)
        await gm.do("close_case", case=case)
        ended = await gm.do("end_evening")
        sockets += [await table.connect(**hello, since=0) for hello in VIEWERS]
        for socket in sockets:
            await socket.ask("recap", id="3", seq=ended["seq"])
            await socket.ask("get_picture", id="4", picture=pictures["ash.png"])
            await socket.refused("get_picture", id="5", picture=pictures["ledger.png"])
            await socket.refused("export_case", id="6", case=case)
            for words in "", "ash", "Kessler", "Doyle", "ledger", "other":
                await socket.ask("archive", id=f"in the archive: {words}", text=words)
                await socket.ask("history", id=f"7 {words}", text=words)
        await gm.do("delete_case", case=case)
        for socket in sockets:
            await socket.ask("ping", id="8")
        return by_first_sight(json.dumps(without_times([socket.frames for socket in sockets])))


async def test_tables_that_differ_only_in_the_gms_side_of_a_case_send_players_the_same(tmp_path):
    first = await record_a_case(tmp_path / "first", "Kessler", 0, (0, 0, 0))
    second = await record_a_case(tmp_path / "second", "Doyle", 3, (9, 9, 9))
    assert first == second
    assert "Cigar ash" in first


async def test_a_file_is_read_off_the_event_loop(table, monkeypatch):
    read_case, threads = importing.read_case, []

    def noting_the_thread(*arguments):
        threads.append(threading.current_thread())
        return read_case(*arguments)

    monkeypatch.setattr(importing, "read_case", noting_the_thread)
    gm = await table.connect()
    await gm.ask("preview_case", text="# Case")
    await gm.do("import_case", text="# Case")
    assert [thread is threading.current_thread() for thread in threads] == [False, False]


async def test_an_exported_picture_is_named_for_what_it_is_and_is_known_again(table):
    gm = await table.connect()
    webp = b"RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0"
    files = {"sal.jpg": webp, "sal.png": webp, "la carta.JPG": webp, "ash.png": png()}
    ids = {name: await upload(gm, data) for name, data in files.items()}
    text = "# Case\n## People\n### Sal\nHP 9\n## Pier\n### Ash\n> " + " ".join(f"![](<{name}>)" for name in files)
    await gm.do("import_case", text=text, pictures=ids)
    (case,) = gm.state["cases"]

    exported = await gm.ask("export_case", case=case)
    assert exported["pictures"] == dict(
        zip(["sal.webp", "sal.png.webp", "la carta.webp", "ash.png"], ids.values(), strict=True)
    )
    again = await gm.ask("preview_case", text=exported["text"], pictures=list(exported["pictures"]))
    assert again["replaces"] == exported["pictures"]
    alone = await gm.ask("preview_case", text=exported["text"])
    assert (alone["problems"], {part["change"] for part in alone["parts"]}) == ([], {"same"})
