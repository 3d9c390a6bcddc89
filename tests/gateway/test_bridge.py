import asyncio

from tests.support.sockets import until


async def stand(table, world="noir", **fields):
    tab = await table.connect()
    await tab.send({"type": "bridge_stand", "world": world, **fields})
    return tab, await tab.take("bridge_term", "error")


async def answer_pings(tab, count):
    for _ in range(count):
        await tab.send({"type": "bridge_pong", "term": (await tab.take("bridge_ping"))["term"]})


async def test_the_first_to_stand_is_the_bridge_until_it_leaves_or_resigns(live, table):
    await live.restart(bridge_ping=600)
    (first, won), (second, lost), (third, _) = [await stand(table) for _ in range(3)]
    assert (won["yours"], lost["yours"], lost["term"]) == (True, False, won["term"])
    await first.close()
    next_term = await second.take("bridge_term", yours=True)
    await third.take("bridge_term", yours=False, term=next_term["term"])
    await second.send({"type": "bridge_resign"})
    assert (await third.take("bridge_term", yours=True))["term"] > next_term["term"] > won["term"]


async def test_a_bridge_that_answers_keeps_its_term(live, table):
    await live.restart(bridge_ping=0.3)
    tab, _ = await stand(table)
    await answer_pings(tab, 5)
    assert [frame["yours"] for frame in tab.frames if frame["type"] == "bridge_term"] == [True]


async def test_a_frozen_bridge_is_replaced_and_can_come_back(live, table):
    await live.restart(bridge_ping=0.05)
    frozen, won = await stand(table)
    await frozen.take("bridge_term", yours=False)
    assert sum(frame["type"] == "bridge_ping" for frame in frozen.frames) == 3
    awake, took = await stand(table)
    assert took["yours"]
    await frozen.take("bridge_term", yours=False, term=took["term"])
    await answer_pings(frozen, 1)
    await awake.close()
    assert (await frozen.take("bridge_term", yours=True))["term"] > took["term"] > won["term"]


async def test_terms_rise_across_a_restart_even_if_the_clock_goes_back(live, table, monkeypatch):
    _, before = await stand(table)
    await live.restart()
    monkeypatch.setattr("recamara.gateway.rooms.bridge.time_ns", lambda: 0)
    assert (await stand(table))[1]["term"] > before["term"]


async def test_a_table_belongs_to_one_world_until_another_takes_over(live, table):
    await stand(table)
    await live.restart(bridge_ping=600)
    _, refusal = await stand(table, "other")
    assert (refusal["code"], refusal["value"]) == ("wrong_world", "noir")
    old, _ = await stand(table)
    _, won = await stand(table, "other", take_over=True)
    assert won["yours"]
    await old.take("bridge_term", yours=False)
    await old.take("error", code="wrong_world")
    assert (await stand(table))[1]["code"] == "wrong_world"


async def test_of_two_worlds_that_stand_at_once_one_is_refused(table):
    answers = await asyncio.gather(stand(table, "a"), stand(table, "b"))
    assert sorted(answer["type"] for _, answer in answers) == ["bridge_term", "error"]


async def test_foundrys_users_are_remembered_for_the_dashboard(live, table):
    await live.restart(bridge_ping=600)
    gm = await table.connect()
    await gm.ask("follow_presence")
    tab, won = await stand(table, users={"u1": "Ana"})
    await gm.take("presence", bridge=True, users={"u1": "Ana"})
    await tab.send({"type": "bridge_stand", "world": "noir", "users": {"u2": "Beto"}})
    assert await tab.take("bridge_term") == won
    await tab.close()
    await until(lambda: not gm.frames[-1]["bridge"])
    await live.restart()
    gm = await table.connect()
    await gm.ask("follow_presence")
    await gm.take("presence", bridge=False, users={"u2": "Beto"})
