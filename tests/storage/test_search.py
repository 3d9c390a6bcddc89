"""Searching the whole log, with the index and without."""

from random import Random

import pytest

from recamara.gateway import Limits
from recamara.storage.log_index import indexed_up_to
from tests.support.cast import COLT, seat_cast, sheet
from tests.support.evening import play_an_evening
from tests.support.faults import full_disk

AUDIENCES = [{}, {"as_user": "ana"}, {"as_user": "beto"}, {"as_role": "observer"}]


@pytest.fixture(params=[1, 4, 1_000], ids=["indexed", "partly indexed", "not indexed"])
def batch(request, monkeypatch):
    for module in ("log_index", "store"):
        monkeypatch.setattr(f"recamara.storage.{module}.BATCH", request.param)
    return request.param


@pytest.fixture
async def table(live, batch):
    table = await live.table()
    await seat_cast(await table.connect())
    return table


async def found(socket, text, **filters):
    page = await socket.ask("history", text=text, **filters)
    return [entry["seq"] for entry in page["entries"]]


async def every_page(socket, **query):
    entries, before = [], None
    while True:
        page = await socket.ask("history", before=before, **query)
        entries, before = page["entries"] + entries, page["before"]
        if before is None:
            return entries


async def test_names_traits_and_typed_text_are_found_as_people_type_them(table):
    gm = await table.connect()
    gun = COLT | {"name": "Revólver .38"}
    skills = {"shooting": 50, "perception": 50, "first_aid": 40, "Cocina Criolla": 30}
    await gm.do("put_character", character=sheet("x", name="Íñigo Saint-Clair", skills=skills, weapons=[gun]))
    await gm.do("put_clue", clue={"id": "ash", "text": "100% ceniza_fría, ¿de quién?", "talents": ["Balística"]})
    await gm.do("write_clue", clue="ash", title="El habano")
    entries = [
        await gm.do("check", character="x", trait="perception", modifier=-10, roll=[77]),
        await gm.do("check", character="sam", trait="shooting", modifier=15, roll=[77]),
        await gm.do("check", character="x", trait="Cocina Criolla", roll=[77]),
        await gm.do("shoot", character="x", weapon="colt", distance=2.5, roll=[77]),
        await gm.do("give_clue", character="sam", clue="ash"),
        await gm.do("ask_roll", characters=["x"], trait="first_aid", text="Se desangra en el muelle"),
    ]
    perceives, aims, cooks, shoots, clue, asked = (entry["seq"] for entry in entries)
    expected = {
        (perceives,): ["Percepción", "PERCEPCION", "percepcio\u0301n", "perception", " percep ", "-10", "−10", "–10"],
        (aims,): ["+15", "sam disparar", "shooting  SAM"],
        (cooks,): ["cocina criolla", "iñigo COCINA"],
        (shoots,): ["revolver .38", "2,5", "2.5", "inigo saint clair revólver", "Saint-Clair revolver"],
        (clue,): ["ceniza fria", "100%", "%", "«¿De quién?»", "HABANO sam"],
        (asked,): ["desangra", "primeros auxilios", "first aid"],
        (): ["xyzzy", "sam cocina", "ash", "rolled", "'; --x", "c_n%za", "\\", "\x00zz\x00"],
    }
    for seqs, texts in expected.items():
        assert {text: await found(gm, text) for text in texts} == {text: list(seqs) for text in texts}


async def test_one_request_covers_the_whole_log_and_a_released_one_still_does_not(live, table, batch):
    await live.restart(limits=Limits(history_scan=2))
    gm = await table.connect()
    for _ in range(6):
        await gm.do("advance_clock", minutes=1)
    whole, span = [await gm.ask("history", character="effie", **text) for text in ({"text": ""}, {})]
    assert (len(whole["entries"]), whole["before"]) == (1, None)
    assert (span["entries"], span["before"]) == ([], 8)
    assert indexed_up_to(live.server.lobby.services.store.db, 1) == 9 - 9 % batch


async def test_filters_and_pages_give_what_reading_everything_gives(live, batch):
    table = await live.table()
    await play_an_evening(table)
    for hello in AUDIENCES:
        socket = await table.connect(**hello)
        for topics in (None, [], ["rolls"], ["clues", "ammo"]):
            for character in (None, "sam", "lurker", "sa"):
                filters = {"topics": topics, "character": character}
                assert await every_page(socket, text="", limit=4, **filters) == await every_page(socket, **filters)


async def test_a_search_that_has_to_read_many_entries_stops_and_says_where(table, monkeypatch):
    monkeypatch.setattr("recamara.gateway.rooms.history.MAX_CANDIDATES", 2)
    gm = await table.connect()
    for _ in range(3):
        await gm.do("shoot", character="sam", weapon="colt", roll=[72])
    query = {"text": "colt", "topics": ["rolls", "table"]}
    assert {"entries": [], "before": 5}.items() <= (await gm.ask("history", **query)).items()
    assert [entry["seq"] for entry in await every_page(gm, text="sam")] == [1, 4, 5, 6]


async def test_a_clue_that_is_undone_leaves_the_players_search(table):
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await gm.do("put_clue", clue={"id": "ash", "text": "Ceniza de puro"})
    await gm.do("give_clue", character="sam", clue="ash")
    assert await found(ana, "ceniza") == [5]
    await gm.do("undo")
    assert (await found(ana, "ceniza"), await found(gm, "ceniza")) == ([], [5])


async def test_twin_tables_that_differ_in_their_secrets_answer_a_player_alike(live, batch):
    words = ["moretti", "whitlock", "veneno", "chantaje", "pelear", "disparar", "-17", "-23", "sam", "colt", "e", ""]
    answers = []
    for name, secret, trait, modifier in [
        ("Moretti", "veneno", "fighting", -17),
        ("Whitlock", "chantaje", "shooting", -23),
    ]:
        table, random = await live.table(), Random(7)
        live.dice = lambda sides, random=random: random.randint(1, sides)
        gm = await table.connect()
        await seat_cast(gm)
        await gm.do("put_character", character=sheet(name.lower(), name=name, hidden=True))
        await gm.do("put_clue", clue={"id": "clue", "text": secret, "place": secret})
        await gm.do("give_clue", character="effie", clue="clue")
        await gm.do("check", character="sam", trait=trait, modifier=modifier, visibility="blind")
        await gm.do("check", character="thug", trait="shooting", modifier=modifier, roll=[100])
        await gm.do("shoot", character=name.lower(), weapon="colt", target="sam", roll=[1])
        await gm.do("shoot", character="sam", weapon="colt", target=name.lower(), roll=[99])
        assert all([await found(gm, word) for word in (name, secret, trait, str(modifier))])
        pages = []
        for hello in ({"as_user": "ana"}, {"as_role": "observer"}):
            socket = await table.connect(**hello)
            queries = [{"text": word} for word in words] + [{"text": "", "character": who} for who in words[:2]]
            pages += [await socket.ask("history", **query, limit=limit) for query in queries for limit in (1, 100)]
        answers.append([([entry | {"at": ""} for entry in page["entries"]], page["before"]) for page in pages])
    assert answers[0] == answers[1]
    assert any(entries for entries, _ in answers[0])


async def test_a_full_disk_does_not_stop_a_search(live, table):
    gm = await table.connect()
    for number in range(12):
        await gm.do("search", character="sam", text=f"{number}" * 400 + " cajón")
    async with full_disk(live):
        assert len(await found(gm, "cajon")) == 12
