"""The board on a real server: it outlasts a restart, and takes no room in the log."""

from recamara.gateway.rooms import history
from recamara.gateway.sockets.limits import Limits
from recamara.storage import log_index
from tests.gateway.test_recaps import clues, seated


async def drag(ana, times):
    for x in range(times):
        await ana.do("pin", character="sam", pin="a", x=x, y=0, text="Kessler did it")


async def test_drags_crowd_nothing_out_of_a_recap_a_replay_or_a_page(live, table, monkeypatch):
    monkeypatch.setattr(history, "LONGEST_EVENING", 10)
    monkeypatch.setattr(log_index, "BATCH", 4)
    await live.restart(limits=Limits(replay_entries=3, history_scan=3))
    gm = await seated(table)
    ana = await table.connect(as_user="ana")
    since = (await gm.do("put_clue", clue={"id": "ash", "text": "Ash"}))["seq"]
    given = (await gm.do("give_clue", character="sam", clue="ash"))["seq"]
    await drag(ana, 20)
    ended = (await gm.do("end_evening"))["seq"]

    recap = await ana.ask("recap", seq=ended)
    assert (recap["complete"], clues(recap)) == (True, ["Ash"])
    late = await table.connect(as_user="ana", since=since)
    assert (await late.take("caught_up"))["complete"]
    assert [entry["seq"] for entry in late.entries] == [given, ended]
    assert [entry["seq"] for entry in (await ana.ask("history"))["entries"]] == [given, ended]
    assert [entry["seq"] for entry in (await ana.ask("history", text="ash"))["entries"]] == [given]
    assert (await gm.ask("history", text="Kessler"))["entries"] == []


async def test_the_board_outlasts_a_restart_and_undo_still_passes_over_it(live, table):
    await seated(table)
    ana = await table.connect(as_user="ana")
    await drag(ana, 2)
    await ana.do("pin", character="sam", pin="b", x=0, y=9, text="Why?", kind="question")
    await ana.do("tie", character="sam", ends=["a", "b"], text="for money")
    await ana.do("start_board", character="sam")
    await live.restart()
    gm = await table.connect()
    await gm.do("undo")
    assert gm.state["characters"]["sam"]["max_hp"] != 9
    assert gm.state["boards"] == ana.state["boards"] != {}
    old = (await gm.ask("archive", board=1))["archive"]
    assert [(card["x"], card.get("text")) for card in old["pins"].values()][1:] == [(0, "Why?")]
    assert [(string["ends"], string["text"]) for string in old["strings"].values()] == [(["a", "b"], "for money")]
