import gzip
from base64 import b64decode
from random import Random

import pytest

from recamara.storage.database import open_database
from recamara.storage.errors import NewerFormat, NotAnExport, TableExists
from recamara.storage.exports import import_table
from recamara.storage.tables import list_tables
from tests.support.evening import play_an_evening, snapshot
from tests.support.live import Live, Table


@pytest.fixture
async def exported(live, tmp_path):
    table = await live.table(name="El Halcón")
    result = await (await play_an_evening(table)).ask("export_table")
    file = tmp_path / result["filename"]
    file.write_bytes(b64decode(result["data"]))
    return table, file


async def test_a_table_arrives_elsewhere_whole_and_without_its_tokens(exported, tmp_path):
    table, file = exported
    async with Live(tmp_path / "elsewhere") as elsewhere:
        copy = Table(elsewhere, *import_table(elsewhere.data, file))
        assert (copy.id, await snapshot(copy)) == ("el-halcon", await snapshot(table))
        assert (await (await copy.open()).hello(table.token))["code"] == "unauthorized"

        here, there = await table.connect(), await copy.connect()
        assert here.welcome["epoch"] != there.welcome["epoch"]
        assert len((await there.ask("list_links"))["links"]) == 1
        ana = await copy.connect(as_user="ana")
        assert (await ana.request("check", id="ana-1", character="sam", trait="fighting", visibility="gm"))["seq"] == 10
        while (await here.request("undo"))["type"] == "ok":
            await there.do("undo")
            assert there.state == here.state
        assert there.state["characters"] == {}


async def test_a_large_export_arrives_whole(live, tmp_path):
    gm, random = await (await live.table()).connect(), Random(1)
    for number in range(120):
        await gm.do("put_clue", clue={"id": f"clue{number}", "text": random.randbytes(5_000).hex()})
    (file := tmp_path / "export").write_bytes(b64decode((await gm.ask("export_table"))["data"], validate=True))
    assert file.stat().st_size > 2**20
    assert (await Table(live, *import_table(live.data, file, "Copy")).connect()).state == gm.state


async def test_importing_never_replaces_a_table(live, exported):
    _, file = exported
    with pytest.raises(TableExists):
        import_table(live.data, file)
    assert import_table(live.data, file, "Otra")[0] == "otra"


async def test_a_file_that_is_not_a_whole_export_imports_nothing(exported, tmp_path):
    _, file = exported
    whole = file.read_bytes()
    text = gzip.decompress(whole)
    lines = text.splitlines(keepends=True)
    texts = [lines[:-1], lines[1:], [*lines, lines[-1]], [lines[0], *lines[:0:-1]], [b"[" * 100_000]]
    texts += [[text.replace(b'"type":"rolled"', b'"type":"rolld"')], [text.replace(b'"ana-1"', b"7")]]
    texts += [[lines[0], lines[1], lines[1].replace(b'"seq":1,', b'"seq":2,'), *lines[3:]]]
    broken = [b"", b"hello", whole[:-1], whole[: len(whole) // 2], whole[:200] + bytes(8) + whole[208:]]
    cases = [(content, NotAnExport) for content in broken + [gzip.compress(b"".join(parts)) for parts in texts]]
    cases.append((gzip.compress(b'{"recamara_export": 99, "anything": "else"}\n'), NewerFormat))
    for content, error in cases:
        file.write_bytes(content)
        with pytest.raises(error):
            import_table(tmp_path / "elsewhere", file)
    with open_database(tmp_path / "elsewhere") as db:
        assert list_tables(db) == []
