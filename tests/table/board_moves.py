"""Random work on the corkboard."""

from tests.rules.harness import request


def work_on_the_board(moves, line="He lies"):
    state, who = moves.state, moves.pick("sam", "vera")
    ends = [moves.pick(*state.pins or ["p0"]) for _ in range(2)]
    place = {"x": moves.random.randint(-9, 9), "y": 0}
    new = place | {"pin": f"p{len(state.pins)}"}
    string = moves.pick(*state.strings.values() or [None])
    if len(state.pins) < 2:
        return request("pin", who, **new, text=line)
    if moves.chance(0.08):
        return moves.pick(request("start_board", who), request("delete_board", board=moves.pick(1, 2)))
    return moves.pick(
        request("pin", who, **new, text=line),
        request("pin", who, **new, clue=moves.clue()),
        request("pin", who, **new, person=moves.pick(*state.people or [moves.anyone()])),
        request("pin", who, **place, pin=ends[0], **moves.some(0.5, text=["Stale"])),
        request("edit_pin", who, pin=ends[0], text=line, base="", done=moves.chance(0.5)),
        request("unpin", who, pin=ends[0], back=moves.chance(0.5)),
        *[request("tie", who, ends=ends, text=line, base="")] * 3,
        request("untie", who, ends=string.ends if string else ends, base=string.text if string else ""),
    )
