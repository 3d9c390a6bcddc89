"""Two tables that differ only in unnoticed harm tell their players the same things, until the character finds out."""

from collections import Counter
from random import Random

from tests.rules.harness import GM, Entry, request
from tests.table.moves import FAMILIES, Moves, random_table
from tests.table.referee import ROLLS
from tests.table.test_twins import UNSEEN, attempt, send, told


def unnoticed_harm(moves):
    return moves.pick(
        request("adjust_hp", moves.anyone(), amount=moves.pick(-1, -3, -6, 2), unnoticed=True),
        request("harm", characters=moves.several(), damage="1d4", resist="Esquivar", text="Gas", unnoticed=True),
    )


def found_out(outcome):
    """Whether someone did, which only the three causes of S15 may bring about."""
    if not isinstance(outcome, Entry):
        return False
    command = outcome.played.record.command.__struct_config__.tag
    for noticed in outcome.all("harm_noticed"):
        assert command == "reveal_harm" or (command == "first_aid" and outcome.roll["success"]) or noticed["hp"] <= 0
    return "harm_noticed" in outcome.types


def play_twins(random, reached):
    plain = random_table("sombra")
    twin, secret_entries = plain.fork(), set()
    for _ in range(100):
        moves, seed = Moves(plain, random), random.random()
        if moves.chance(0.2):
            kept = send(twin, unnoticed_harm(moves), GM, seed)
            if found_out(kept):
                twin = plain.fork()
            elif isinstance(kept, Entry):
                assert told(twin, kept, GM) == told(plain, send(plain, UNSEEN, GM, seed), GM)
                secret_entries.add(kept.seq)
            continue

        viewer, frame = moves.make(random.choice(FAMILIES))
        if frame.get("clue") == "decoy" or (frame["type"] == "repeat" and frame["seq"] in secret_entries):
            continue
        if viewer != GM and frame["type"] in ROLLS:
            first, second = (attempt(table.ask, "odds", by=viewer, command=frame) for table in (plain, twin))
            assert first == second
        reached["moves at tables that differ"] += plain.state.characters != twin.state.characters
        first, second = (send(table, frame, viewer, seed) for table in (plain, twin))
        if found_out(first) or found_out(second):
            reached["found out"] += 1
            twin = plain.fork()
        else:
            assert told(plain, first, viewer) == told(twin, second, viewer), frame


def test_s15_players_get_the_same_frames_refusals_and_odds():
    reached = Counter()
    for seed in range(15):
        play_twins(Random(seed), reached)
    assert reached["moves at tables that differ"] > 300
    assert reached["found out"] > 5
