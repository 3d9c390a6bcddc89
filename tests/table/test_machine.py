"""Random play, legal and illegal, under the referee's eye."""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from recamara_protocol.base import PromptKind
from recamara_protocol.errors import Code
from recamara_protocol.events import AnyEvent
from tests.rules.harness import GM
from tests.table.moves import FAMILIES, PLAYED, Moves, random_table
from tests.table.referee import Referee

SEEDED = settings(
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # A seed cannot be made simpler, so shrinking one only takes minutes.
    deadline=None,
    suppress_health_check=list(HealthCheck),
    max_examples=15,
    stateful_step_count=30,
)


def play_some(referee, random, count):
    for _ in range(count):
        viewer, frame = Moves(referee.table, random).make(random.choice(FAMILIES))
        referee.play(viewer, frame, with_odds=random.random() < 0.2)


@pytest.mark.parametrize("game", PLAYED)
def test_whatever_is_played_the_table_holds(game):
    reached = Counter()

    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.referee, self.steps = Referee(random_table(game), reached), 0

        @rule(family=st.sampled_from(FAMILIES), seed=st.integers(0, 2**32))
        def play(self, family, seed):
            self.steps += 1
            random = Random(f"{seed} {self.steps}")
            self.referee.play(*Moves(self.referee.table, random).make(family), with_odds=True)
            play_some(self.referee, random, 3)

        def teardown(self):
            while self.referee.way_back:
                self.referee.play(GM, {"type": "undo"})

    run_state_machine_as_test(Evening, settings=SEEDED)
    felled = "dying" if game == "hardboiled" else "down"
    assert reached.keys() >= {"struck", felled, "defence prompt", "clue_found", "undone", "repeated"}


def test_random_play_reaches_every_event_prompt_and_refusal_of_the_rules():
    """The same moves from fixed seeds, for as many tables as it takes, so that a new move does not upset it."""
    codes = get_args(Code)
    wanted = {
        *(event.__struct_config__.tag for event in get_args(AnyEvent)),
        *(f"{kind} prompt" for kind in get_args(PromptKind)),
        *codes[codes.index("unknown_character") :],
    }
    wanted -= {"actor_imported"}
    reached = Counter()
    for seed in range(100):
        if seed >= 12 and wanted <= reached.keys():
            break
        play_some(Referee(random_table("sombra" if seed % 3 == 2 else "hardboiled"), reached), Random(seed), 300)
    assert wanted - reached.keys() == set()
