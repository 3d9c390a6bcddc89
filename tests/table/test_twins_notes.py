"""Twin tables that differ only in what Bea may not know of clues and notes must tell her the same things."""

from collections import Counter
from random import Random

import pytest

from recamara_protocol.errors import Refusal
from tests.rules.cast import hardboiled_table
from tests.rules.harness import ANA, BEA, GM, OBSERVER, request, wire

NOTHING = request("write_clue", clue="decoy", title="Decoy")
"""What one table does while the other has its secret, so that their entries keep the same numbers."""


def sams_clue(random):
    """Sam alone gets it, is shown it and writes about it, even for the party."""
    return random.choice(
        [
            (GM, request("write_clue", clue="ghost", title=f"Ghost {random.random()}", talents=["Medicina"])),
            (GM, request("give_clue", "sam", clue="ghost", also=["thug"], with_talent=True)),
            (GM, request("show_clue", clue="ghost", characters=["sam", "thug"])),
            (ANA, request("write_note", "sam", clue="ghost", text=random.choice(["Odd", ""]), shared=True)),
        ]
    )


def sams_private_notes(random):
    subject = random.choice([{"clue": "casing"}, {"person": "vera"}])
    return ANA, request("write_note", "sam", text=random.choice(["I trust nobody", "Least of all her", ""]), **subject)


def a_hidden_witness(random):
    return random.choice(
        [
            (GM, request("put_character", {"id": "ghost", "name": "Ghost", "max_hp": 9, "hidden": True})),
            (GM, request("give_clue", "ghost", clue="casing")),
            (GM, request("show_clue", clue="casing", characters=["ghost"])),
            (GM, request("write_note", "ghost", person="thug", text="He saw me", shared=True)),
            (GM, request("write_note", "sam", person="ghost", text="Someone was there", shared=True)),
        ]
    )


def open_play(random):
    """What both tables do, with Bea guessing at what may be hidden."""
    note = {"text": random.choice(["Hm", "Aha", ""]), "shared": random.random() < 0.5}
    clue = random.choice(["casing", "letter"])
    return random.choice(
        [
            (GM, request("give_clue", "sam", clue=clue, also=["vera"], with_talent=True)),
            (GM, request("show_clue", clue=clue, characters=["vera"])),
            (GM, request("show_clue", clue="casing")),
            (GM, request("reveal_clue", clue=clue)),
            (ANA, request("write_note", "sam", person="thug", **note)),
            (BEA, request("write_note", "vera", clue=random.choice([clue, "ghost"]), **note)),
            (BEA, request("write_note", "vera", person=random.choice(["thug", "ghost"]), **note)),
            (BEA, request("share_clue", "vera", clue="ghost")),
        ]
    )


def told(table, seed, sender, frame):
    """What Bea and an observer have of a command, and what a fresh welcome would bring them. A refusal is a dict."""
    dice = Random(seed)
    table.dice = lambda sides: dice.randint(1, sides)
    try:
        entry = table.send(frame, sender)
    except Refusal as refusal:
        return vars(refusal)
    return [(wire(entry.to(each).story), entry.to(each).changes, table.view(each)) for each in (BEA, OBSERVER)]


@pytest.mark.parametrize("secret", [sams_clue, sams_private_notes, a_hidden_witness])
def test_bea_gets_the_same_frames_and_refusals(secret):
    reached = Counter()
    for random in map(Random, range(8)):
        plain = hardboiled_table()
        for clue in "casing", "letter":
            plain.do("write_clue", clue=clue, markdown=f"The **{clue}**", talents=["Balística"])
        twin = plain.fork()
        for _ in range(60):
            seed = random.random()
            if random.random() < 0.6:
                move = open_play(random)
                assert told(plain, seed, *move) == told(twin, seed, *move), move
                reached["moves at tables whose notes differ"] += plain.state.notes != twin.state.notes
            elif isinstance(kept := told(twin, seed, *secret(random)), list):
                assert kept == told(plain, seed, GM, NOTHING)
    assert reached["moves at tables whose notes differ"] > 50
