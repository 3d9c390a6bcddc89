"""The backups that the server makes by itself."""

import io
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from recamara.storage import rolling
from recamara.storage.backups import back_up, restore
from recamara.storage.database import DATABASE
from recamara.storage.errors import Damaged, TableDamaged
from recamara.storage.files import STAMP
from recamara.storage.rolling import DAYS_KEPT, LATEST_KEPT, RollingBackups
from tests.support.evening import play_an_evening, snapshot
from tests.support.sockets import until


@pytest.fixture
def backups(live):
    return RollingBackups(live.data, automatic=True)


@pytest.fixture
async def gm(live):
    gm = await (await live.table()).connect()
    await gm.do("advance_clock", minutes=1)
    return gm


@pytest.fixture
async def eager(live, monkeypatch):
    """The server looks at once whether a backup is due."""
    monkeypatch.setattr(rolling, "CHECK_SECONDS", 0.01)
    await live.restart()


def named(folder, made, reason="automatic"):
    folder.mkdir(exist_ok=True)
    return folder / f"recamara-{made:{STAMP}}-{reason}.sqlite3"


def aged(backup, **time):
    return backup.rename(named(backup.parent, datetime.now() - timedelta(**time)))


async def test_a_server_backs_itself_up_and_tells_the_gm_when(live, monkeypatch):
    table = await live.table()
    gm = await play_an_evening(table)
    saved, folder, started = await snapshot(table), live.data / "backups", datetime.now(UTC)
    status = {"at": None, "failed": False, "automatic": True, "folder": str(folder)}
    assert status.items() <= (await gm.ask("last_backup")).items()

    monkeypatch.setattr(rolling, "CHECK_SECONDS", 0.01)
    await live.restart()
    (backup,) = await until(lambda: list(folder.glob("*.sqlite3")))
    gm = await table.connect()
    assert started <= datetime.fromisoformat((await gm.ask("last_backup"))["at"]) <= datetime.now(UTC)
    await gm.do("delete_character", character="sam")
    restore(live.data, backup)
    assert await snapshot(table) == saved


async def test_a_shared_server_keeps_its_paths_to_itself_and_counts_a_backup_made_by_its_host(live):
    await live.restart(public_url="https://mesa.example", backups=False)
    gm = await (await live.table()).connect()
    back_up(live.data)
    status = await gm.ask("last_backup")
    assert (bool(status["at"]), status["automatic"], status["folder"]) == (True, False, None)


async def test_a_failure_is_told_to_the_gm_until_a_backup_works(live, eager):
    (in_the_way := live.data / "backups").write_text("a file")
    gm, backups = await (await live.table()).connect(), live.server.lobby.services.store.backups
    await gm.do("advance_clock", minutes=1)
    await until(lambda: backups.failed)
    assert (await gm.ask("last_backup"))["failed"]
    in_the_way.unlink()
    await until(lambda: not backups.failed)
    assert (await gm.ask("last_backup"))["at"]


async def test_one_is_made_only_after_an_hour_and_after_play(live, backups):
    gm = await (await live.table()).connect()
    assert backups.roll() is None
    await gm.do("advance_clock", minutes=1)
    first = aged(backups.roll(), hours=2)
    assert backups.roll() is None
    await gm.do("advance_clock", minutes=1)
    first = aged(first, minutes=59)
    assert backups.roll() is None
    aged(first, minutes=61)
    assert backups.roll()


async def test_a_backup_dated_in_the_future_puts_off_no_other(gm, backups):
    aged(backups.roll(), days=-400)
    assert backups.roll()
    assert backups.roll() is None


async def test_old_ones_are_thinned_out_and_no_other_file_is_touched(gm, backups):
    noon = datetime.now().replace(hour=12) - timedelta(days=2)
    sessions = [[noon - timedelta(weeks=week, hours=hour) for hour in range(5)] for week in range(20)]
    long_ago = noon - timedelta(weeks=100)
    others = [named(backups.folder, long_ago, why) for why in ("backup", "before-delete", "before-restore", "format-1")]
    others += [named(backups.folder, long_ago, "automatic - copia"), backups.folder / "recamara-mine-automatic.sqlite3"]
    own = [named(backups.folder, made) for session in sessions for made in session]
    for file in [*own, *others, backups.folder / f"{own[0].name}.0a1b2c3d.partial"]:
        file.write_text("old")

    made = backups.roll()
    last_of_each_day = own[::5][: DAYS_KEPT - 1]
    assert set(backups.folder.iterdir()) == {made, *own[: LATEST_KEPT - 1], *last_of_each_day, *others}


async def test_a_damaged_database_pushes_out_no_good_backup(live, gm, backups):
    old = {named(backups.folder, datetime.now() - timedelta(days=day)) for day in range(1, 20)}
    for file in old:
        file.write_text("old")
    await live.stop()
    with (live.data / DATABASE).open("r+b") as database:
        database.seek(-4096, io.SEEK_END)
        database.write(b"scribble" * 512)
    with pytest.raises(Damaged):
        backups.roll()
    assert set(backups.folder.iterdir()) == old | set(backups.folder.glob("*-damaged.sqlite3"))


async def test_a_backup_never_takes_the_last_of_the_disk(live, gm, backups, monkeypatch):
    nearly_full = shutil.disk_usage(live.data)._replace(free=(live.data / DATABASE).stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    with pytest.raises(OSError, match=r"\[Errno 28\]"):
        backups.roll()
    assert list(backups.folder.iterdir()) == []


@pytest.mark.parametrize("every", [1, 3, 7])
async def test_those_of_a_large_database_take_four_times_its_size_and_reach_a_week_back(
    live, gm, backups, monkeypatch, every
):
    monkeypatch.setattr(rolling, "LEAST_ROOM", 0)

    def pass_time(**time):
        for file in list(backups.folder.glob("*")):
            made = datetime.strptime(file.name[9:33], STAMP) - timedelta(**time)
            file.rename(named(backups.folder, made, file.stem[34:]))

    def check(day):
        files = sorted(backups.folder.iterdir())
        assert sum(file.stat().st_size for file in files) <= 4 * files[-1].stat().st_size
        age = datetime.now() - datetime.strptime(files[0].name[9:33], STAMP)
        assert min(day, 7) <= age.days <= 14 + every

    for day in range(0, 25, every):
        for _ in range(2):
            pass_time(hours=1)
            await gm.do("advance_clock", minutes=1)
            assert backups.roll()
            check(day)
        pass_time(days=every)
    good = named(backups.folder, backups.latest().replace(tzinfo=None))
    await gm.do("advance_clock", minutes=1)
    with closing(sqlite3.connect(live.data / DATABASE)) as db, db:
        db.execute("UPDATE entries SET status = 'lave' WHERE seq = 1")
    with pytest.raises(TableDamaged):
        backups.roll()
    check(day)
    assert good.exists()
