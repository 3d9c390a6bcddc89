"""Random moves of creation and improvement, for `moves.py`."""

from tests.rules.harness import request

TYPED = {"name": "Newcomer", "max_hp": 12}


def create(moves):
    """Mostly the next step of whatever Cleo is making."""
    user = moves.pick(*["cleo"] * 9, "ana")
    creation = moves.state.creations.get(user)
    if moves.chance(0.3):
        return improve(moves)
    if creation is None or moves.chance(0.1):
        return request("start_creation", user=user, method=moves.pick("steps", "random", "typed"))
    if creation.step == "submitted":
        return request(moves.pick(*["approve_creation"] * 4, "return_creation", "discard_creation"), user=user)
    if creation.step == "details":
        return request("submit_creation", user=user, sheet=TYPED if creation.method == "typed" else {})
    return moves.pick(
        request("choose_profession", user=user, profession=moves.pick("spy", "professor")),
        *[request("complete_creation", user=user)] * 2,
    )


def improve(moves):
    rewarded = [key for key, each in moves.state.characters.items() if each.rewards]
    if rewarded:
        return request("improve", moves.pick(*rewarded), skills={"shooting": moves.pick(2, 2, 50)})
    return request("grant_improvement", characters=moves.several(), levels=1, skill_points=2)
