"""A Sombra table where everyone bleeds from as many wounds as a body keeps, and the requests that this makes expensive.

It has no prompts, so that its everyday commands are played on the event loop.
"""

from recamara.games.sombra.hits import MAX_WOUNDS
from tests.bench.expensive_requests import Case, frame, names, sheet, traits, weapons

GAME = "sombra"
_EXTRAS = ["multiple_actions", "bursts", "armour", "located_wounds", "attribute_checks"]
_HITS = [[1, 2, 3]] * MAX_WOUNDS


def _burst(shooter, target, **fields):
    return frame("shoot", character=shooter, weapon="gun-49", target=target, burst="full", rolls=_HITS, **fields)


def crowded_table(size):
    cast = names(size)
    guns = [gun | {"rate_of_fire": MAX_WOUNDS} for gun in weapons("100d1")]
    skills = traits()["skills"] | {"first_aid": 20}
    del skills["fighting"]
    yield frame("configure", settings={"extras": _EXTRAS, "enforce": "warn", "ammo": "off"})
    for id in cast:
        yield frame("put_character", character=sheet(id, attributes={"endurance": 60}, skills=skills, weapons=guns))
    for id in cast:
        yield _burst(id, id, modifier=-1000, force=True)
    yield frame("configure", settings={"ammo": "narrative", "high_threshold": 10})
    yield frame("start_encounter", characters=cast[:1])


def cases(size, prompts, picture=""):
    cast = names(size)
    burst = _burst("c0", "c1", also=cast[2:5], modifier=-1000)
    unnoticed = frame("harm", characters=cast[:50], damage="100d1000", unnoticed=True)
    a_round = frame("next_turn")

    yield Case(burst, "a burst of 30 in Sombra")
    yield Case(frame("odds", command=burst), "of that burst")
    yield Case(frame("target_odds", attacks=[burst] * 50), "of 50 such bursts")
    yield Case(a_round, "ending a round in which everyone bleeds", before=(a_round,) * 15)
    yield Case(frame("advance_clock", minutes=366 * 24 * 60), "a year of bleeding")
    yield Case(frame("preview_rest", days=90), "while everyone bleeds")
    yield Case(unnoticed, "unnoticed")
    yield Case(
        frame("reveal_harm", character="c0"), before=(frame("adjust_hp", character="c0", amount=-1, unnoticed=True),)
    )
    yield Case(frame("treat_wound", character="c0", wound=1))
    yield Case(frame("first_aid", character="c0", target="c1", roll=[1, 2, 3]), "on 30 wounds")
