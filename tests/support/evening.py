"""A table with one of everything that is stored. The format fixtures were made from it."""

from tests.support.cast import COLT, seat_cast, sheet


async def play_an_evening(table):
    """Leaves prompts open, an encounter running, marks on a gun, and entries undone and repeated."""
    gm, ana = await table.connect(), await table.connect(as_user="ana")
    await seat_cast(gm)
    tommy = COLT | {"id": "tommy", "name": "Tommy", "capacity": 30, "bursts": {"short": 3}}
    await gm.do("edit_character", character="sam", changes={"weapons": [tommy, COLT], "talents": ["Forense"]})
    await gm.do("put_character", character=sheet("lurker", name="Señor Sombrío", hidden=True, defence="dodge"))
    await gm.do("configure", settings={"enforce": "warn", "extras": ["bursts"]})
    await gm.do("put_clue", clue={"id": "ash", "text": "Cigar ash.", "place": "Office", "talents": ["Forense"]})
    await gm.do("put_clue", clue={"id": "key", "text": "A locker key.", "skill": "shooting"})
    await gm.do("give_clue", character="sam", clue="ash")
    await ana.do("check", id="ana-1", character="sam", trait="fighting", visibility="gm")
    await gm.do("advance_clock", minutes=90)
    await gm.do("adjust_hp", character="effie", amount=-12)
    await gm.do("start_encounter", characters=["sam", "effie", "thug", "lurker"])
    shot = await gm.do("shoot", character="sam", weapon="tommy", target="thug", distance=10, roll=[28])
    await gm.do("undo")
    await gm.do("repeat", seq=shot["seq"], modifier=-10)
    await gm.do("next_turn")
    await gm.do("aim", character="effie", target="thug")
    await gm.do("strike", character="thug", target="sam", roll=[33])
    await gm.do("ask_roll", characters=["effie"], trait="shooting", visibility="blind")
    await ana.do("opposed_check", character="sam", trait="fighting", opponent="effie")
    await gm.do("group_check", character="sam", trait="fighting", helpers=[{"character": "effie"}])
    await ana.do("search", character="sam", text="Behind the office safe.")
    await gm.do("delete_character", character="lurker")
    await gm.do("undo")
    return gm


async def snapshot(table):
    """The state, with its archive, and the history that the GM, a player and an observer are given."""
    seen = []
    for hello in ({}, {"as_user": "ana"}, {"as_role": "observer"}):
        socket = await table.connect(**hello)
        history = await socket.ask("history", limit=500)
        archive = (await socket.ask("archive"))["archive"]
        state = socket.state | {part: objects | socket.state.get(part, {}) for part, objects in archive.items()}
        seen.append({"seq": socket.welcome["seq"], "state": state, "history": history["entries"]})
        await socket.close()
    return seen
