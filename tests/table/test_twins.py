"""Two tables that differ only in a secret get the same commands, and must tell their players the same things."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recamara_protocol.errors import Refusal
from tests.rules.harness import ANA, BEA, GM, OBSERVER, Entry, request, wire
from tests.table.moves import FAMILIES, PLAYED, Moves, clue_sheet, random_table, sheet
from tests.table.referee import ROLLS
from tests.table.test_machine import SEEDED

PLAYERS = (ANA, BEA, OBSERVER)
UNSEEN = request("put_clue", clue=clue_sheet("decoy"))
"""What one table does while the other has its secret, so that their entries keep the same numbers."""
ARCHIVE_QUERIES = [
    {},
    {"text": "did it"},
    {"text": "ghost"},
    {"text": "a", "limit": 1},
    {"loose": True},
    {"tied": True},
]


def a_counter(moves):
    """Another count for a gun that its holder takes to be loaded."""
    guns = [
        (character.id, weapon.id)
        for character in moves.state.characters.values()
        for weapon in character.weapons
        if weapon.ammo.status == "ready" and not weapon.ammo.announced
    ]
    character, weapon = moves.pick(*guns) if guns else ("nobody", "nothing")
    count = {"marks": moves.pick(0, 1, 2), "dry": moves.chance(0.5), "last_magazine": moves.chance(0.5)}
    return request("set_counter", character, weapon=weapon, **count)


def a_hidden_character(moves):
    """The ghost comes, goes, and does whatever touches nobody else."""
    return moves.pick(
        *[request("put_character", sheet(moves.state.game, "ghost", hidden=True))] * 4,
        request("check", "ghost", trait="persuasion"),
        request("shoot", "ghost", weapon="colt"),
        request("set_situation", "ghost", presets=moves.situation()),
        request("reload", "ghost", weapon="colt"),
        request("aim", "ghost", target=moves.anyone()),
        request("adjust_hp", "ghost", amount=-8),
        request("search", "ghost", text="The alley"),
        request("give_clue", "ghost", clue=moves.clue()),
        request("announce_last_magazine", "ghost", weapon="colt"),
        request("delete_character", "ghost"),
    )


def an_unfound_clue(moves):
    return moves.pick(*[request("put_clue", clue=clue_sheet("ghost"))] * 3, request("delete_clue", clue="ghost"))


def the_gms_notes(moves):
    return request("edit_character", moves.anyone(), changes={"gm_notes": moves.pick("He did it.", "She did it.", "")})


def the_scene(moves):
    return request("set_scene", place=moves.pick(*moves.state.places, None))


def who_knows_what(moves):
    """Among those who are in the case already, since closing a case puts its people away."""
    place = moves.pick(*moves.state.places.values(), None)
    if place is None:
        return UNSEEN
    case = moves.state.cases[place.case]
    people = [each for each in case.people if moves.chance(0.6)]
    knowing = [request("write_clue", clue=clue, known_by=people) for clue in case.clues]
    return moves.pick(request("write_place", place=place.id, people=people), *knowing)


def links(moves):
    notes = f"See [[{moves.pick('Sam', 'Pier 9', 'Ash')}]]."
    in_places = [request("write_place", place=place, gm_notes=notes) for place in moves.state.places]
    return moves.pick(
        *in_places, *(request("write_clue", clue=clue, gm_notes=notes) for clue in moves.state.clues), UNSEEN
    )


OF_A_CASE = (the_scene, who_knows_what, links)
A_CASE = "# Twins\n## People\n### Doyle\nHP 9\n### Nora\nHP 9\n## Pier 9\n### Ash\n> Grey.\n## Bar\n### Key\n> Brass."


def dice(seed):
    """A d100 shows one face all through a command, so that a hidden character's Luck checks shift nobody's dice."""
    random, face = Random(seed), Random(seed).randint(1, 100)
    return lambda sides: face if sides == 100 else random.randint(1, sides)


def attempt(action, *arguments, **fields):
    try:
        return action(*arguments, **fields)
    except Refusal as refusal:
        return vars(refusal)


def send(table, frame, viewer, seed):
    table.dice = dice(seed)
    return attempt(table.send, frame, viewer)


def told(table, outcome, sender):
    """All that the players have of an entry or a refusal, and what a fresh welcome would bring them."""
    if not isinstance(outcome, Entry):
        return None if sender == GM else outcome
    entries = [outcome.to(each) for each in PLAYERS]
    asked = [table.ask("archive", by=ANA, **query) for query in ARCHIVE_QUERIES]
    return asked, [(wire(each.story), each.changes, each.archive, table.view(each.viewer)) for each in entries]


def noticed(outcome):
    return isinstance(outcome, Entry) and bool({"clicked", "ran_dry"} & set(outcome.types))


def casebook(table):
    state = table.state
    known = {clue.id: clue.known_by for clue in state.clues.values() if clue.known_by}
    return state.scene, state.places, known, [page for page in state.clue_pages.values() if page.notes.markdown]


def play_twins(game, secret, random, reached):
    plain = random_table(game)
    if secret in OF_A_CASE:
        plain.do("import_case", text=A_CASE)
    twin, secret_entries = plain.fork(), set()
    for _ in range(80):
        moves, seed = Moves(plain, random), random.random()
        if moves.chance(0.25):
            if isinstance(kept := send(twin, secret(moves), GM, seed), Entry):
                assert told(twin, kept, GM) == told(plain, send(plain, UNSEEN, GM, seed), GM)
                secret_entries.add(kept.seq)
            continue

        viewer, frame = moves.make(random.choice(FAMILIES))
        if secret is an_unfound_clue and moves.chance(0.05):
            viewer, frame = ANA, request("share_clue", "sam", clue="ghost")
        if frame.get("clue") == "decoy" or (frame["type"] == "repeat" and frame["seq"] in secret_entries):
            continue
        # A clue that is made up says where, and a file spares what is cited, whose id the GM's next command may name.
        if (secret is the_scene and frame["type"] == "answer" and frame.get("text")) or (
            secret in OF_A_CASE and frame["type"] == "import_case"
        ):
            continue
        if secret is a_counter:
            frame.get("settings", {}).pop("ammo_visibility", None)
        if viewer != GM and frame["type"] in ROLLS:
            first, second = (attempt(table.ask, "odds", by=viewer, command=frame) for table in (plain, twin))
            assert first == second
        reached["moves at tables that differ"] += (
            plain.state.characters != twin.state.characters
            or "ghost" in twin.state.clues
            or (secret in OF_A_CASE and casebook(plain) != casebook(twin))
        )
        first, second = (send(table, frame, viewer, seed) for table in (plain, twin))
        if secret is a_counter and (noticed(first) or noticed(second)):
            twin = plain.fork()
        else:
            assert told(plain, first, viewer) == told(twin, second, viewer), frame


@pytest.mark.parametrize("secret", [a_counter, a_hidden_character, an_unfound_clue, the_gms_notes, *OF_A_CASE])
@pytest.mark.parametrize("game", PLAYED)
def test_players_get_the_same_frames_refusals_and_odds(game, secret):
    reached = Counter()

    @settings(SEEDED, max_examples=10)
    @given(st.integers(0, 2**32))
    def evening(seed):
        play_twins(game, secret, Random(seed), reached)

    evening()
    assert reached["moves at tables that differ"] > 100
