"""Each game is whole inside its folder, and nothing outside names it."""

import re
from pathlib import Path
from typing import get_args

import pytest

from recamara.games import GAMES
from recamara.rules.model.prompts import SHARED_PROMPTS
from recamara.table.rulebook import rulebook
from recamara_protocol.base import Burst, Manoeuvre
from tests.games.toy import Toy

ROOT = Path(__file__).parents[2]
EVERY_GAME = GAMES | {"toy": Toy()}
SHARED = ["protocol", "server", "foundry-module"]


@pytest.mark.parametrize("folder", SHARED)
def test_no_shared_source_names_a_game(folder):
    a_game = re.compile("|".join(GAMES), re.IGNORECASE)
    sources = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".mjs", ".css", ".html")]
    shared = [path for path in sources if not path.is_relative_to(ROOT / "server/recamara/games")]
    assert shared
    assert [str(path.relative_to(ROOT)) for path in shared if a_game.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_book_has_words_for_all_that_it_lists(name):
    book = EVERY_GAME[name].book
    needed = {
        f"game.{name}",
        *(f"hint.{hint}" for hint in ("damage", "dice", "faces", "bad_faces")),
        *(f"action.{action}" for action in book.actions if action not in get_args(Manoeuvre)),
        *(f"preset.{preset}" for preset in book.presets),
        *(f"preset_line.{line}" for line in book.preset_lines),
        *(f"band.{band}" for band in book.bands),
        *filter(None, book.dice_labels),
    }
    needed |= {f"{group}.{extra}" for group in ("extra", "extra_about") for extra in book.extras}
    needed |= {f"attribute_group.{group}" for group in book.attribute_groups}
    if "bursts" in book.extras:
        needed |= {f"burst.{burst}" for burst in (get_args(Burst) if book.bands else ["full"])}
    words = rulebook(book).words
    assert needed - words["es"].keys() == needed - words["en"].keys() == set()


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_book_rolls_only_traits_that_it_knows(name):
    book = EVERY_GAME[name].book
    assert set(book.initiative) <= book.attributes.keys()
    assert {book.usual.shoot, book.usual.strike, book.usual.dodge, book.usual.parry} <= book.trait_names.spanish.keys()


def test_no_two_stored_structs_have_the_same_tag():
    prompts = {*SHARED_PROMPTS, *(prompt for game in GAMES.values() for prompt in game.handlers.answers)}
    parts = {game.part for game in GAMES.values() if game.part}
    tags = [struct.__struct_config__.tag for struct in prompts | parts]
    assert len(tags) == len(set(tags))
