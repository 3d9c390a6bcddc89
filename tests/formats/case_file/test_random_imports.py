"""Random edits of a case file, dropped in the middle of random play."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from recamara.table.views import pictures_shown
from recamara_protocol.errors import Refusal
from tests.formats.case_file.files import PICTURES, WIDOW
from tests.rules.harness import ANA, BEA, OBSERVER, request
from tests.table.moves import FAMILIES, PLAYED, Moves, random_table

PLAYERS = (ANA, BEA, OBSERVER)
FILE = f"{WIDOW}\n## Muelle\n### Nota\n> Ven.\n## Investigadores\n### Effie\nPV 40\n> Debes dinero.\n\nEs la heredera."
SEQUEL = "# Otro\n## People\n### Sal Moretti\nVuelve.\n### Thug\nAlias: Nadie\n### Sam\n## Bar\n### Nota\n> Ceniza."


class Campaign:
    """Every word that is typed in the casebook or the file is one of a kind, so that it can be traced."""

    def __init__(self, game, seed):
        self.table, self.random, self.numbers = random_table(game), Random(f"{game} {seed}"), count()
        self.table.dice = lambda sides: self.random.randint(1, sides)
        self.files = {"widow": FILE, "sequel": SEQUEL}
        self.table.send(request("import_case", case="widow", text=FILE, pictures=PICTURES))

    def word(self, kind):
        return f"{kind}{next(self.numbers)}x"

    def play(self):
        for _ in range(self.random.randint(1, 6)):
            with suppress(Refusal):
                if self.random.random() < 0.3:
                    viewer, frame = Moves(self.table, self.random).make(self.random.choice(FAMILIES))
                    self.table.send(frame, viewer)
                else:
                    self.table.send(self.random.choice(list(self.casebook_moves())))

    def casebook_moves(self):
        state, pick = self.table.state, self.random.choice

        def typed_in(text):
            lines = text.splitlines()
            lines.insert(self.random.randint(0, len(lines)), self.word("typed"))
            return "\n".join(lines)

        who = pick(list(state.characters.values()))
        yield request("adjust_hp", who.id, amount=-self.random.randint(1, 30))
        for changes in (
            *({"hidden": hidden} for hidden in (False, False, True)),
            {"owners": ["ana"]},
            {"notes": typed_in(who.notes), "gm_notes": typed_in(who.gm_notes)},
        ):
            yield request("edit_character", who.id, changes=changes)
        if met := [each for each in state.people if each in state.characters]:
            yield request("delete_character", pick(met))
        if state.clue_pages:
            page = pick(list(state.clue_pages.values()))
            yield request("give_clue", "sam", clue=page.id)
            yield request("reveal_clue", clue=page.id)
            yield request("write_clue", clue=page.id, markdown=typed_in(page.body.markdown))
            yield request("write_clue", clue=page.id, gm_notes=typed_in(page.notes.markdown))
        if state.places:
            place = pick(list(state.places.values()))
            yield request("write_place", place=place.id, gm_notes=typed_in(place.notes.markdown))
        if state.cases:
            case = pick(list(state.cases.values()))
            yield request("write_case", case=case.id, gm_notes=typed_in(case.notes.markdown))
            yield request(pick(["close_case", "reopen_case"]), case=case.id)

    def edited(self, text):
        title, *lines = text.splitlines()
        for _ in range(self.random.randint(0, 4) if lines else 0):
            at, word = self.random.randrange(len(lines)), self.word("filed")
            line = lines[at]
            lines[at] = self.random.choice(
                [
                    *[f"{line} {word}"] * 3,
                    re.sub(r"\w+\W*$", word, line),
                    re.sub(r"[0-9]+$", str(self.random.randint(1, 9)), line),
                    f"{line}\n{self.random.choice(['> ', '### ', '## ', 'Alias: ', 'Dotes: ', ''])}{word}",
                    self.random.choice(lines),
                    "",
                ]
            )
        lacking = self.random.choice(["Alias", "![", "Arma", ">", "Dotes"]) if self.random.random() < 0.3 else None
        return "\n".join([title, *(line for line in lines if not (lacking and line.startswith(lacking)))])

    def drop(self, *, telling):
        """An edit of the last file or of the first, perhaps with new pictures and with the GM's own pairings."""
        case = self.random.choice(["widow", "widow", "sequel"])
        older = {"widow": FILE, "sequel": SEQUEL}[case]
        text = self.edited(older if self.random.random() < 0.2 else self.files[case])
        pictures = {name: f"pic-{next(self.numbers):024x}" for name in PICTURES if self.random.random() < 0.3}
        parts = self.table.ask("preview_case", case=case, text=text)["parts"]
        if not parts:
            return None
        self.files[case] = text
        asked = self.random.choice(parts)
        same_as = {asked["key"]: self.random.choice([None, *asked.get("candidates", [])])} if "key" in asked else {}
        fields = {"same_as": same_as if self.random.random() < 0.3 else {}, "tell": telling}
        return request("import_case", case=case, text=text, pictures=pictures, **fields)


def had_by_players(table, leaving_out=()):
    views = [table.view(viewer) for viewer in PLAYERS]
    for view in views:
        view["characters"] = {key: each for key, each in view["characters"].items() if key not in leaving_out}
    portraits = {table.state.characters[each].portrait for each in leaving_out}
    return views, [pictures_shown(table.state, viewer) - portraits for viewer in PLAYERS], portraits


@pytest.mark.parametrize("game", PLAYED)
def test_no_import_without_tell_sends_a_player_a_new_word_or_picture(game):
    reached = Counter()
    for seed in range(12):
        campaign = Campaign(game, seed)
        table = campaign.table
        for _ in range(12):
            campaign.play()
            if not (frame := campaign.drop(telling=False)):
                continue
            with_tell = table.fork()
            with_tell.send(frame | {"tell": True})
            cast, (views, pictures, _) = set(table.state.characters), had_by_players(table)
            entry = table.send(frame)
            newcomers = {each for case in table.state.cases.values() for each in case.investigators} - cast
            views_now, pictures_now, new_faces = had_by_players(table, newcomers)
            assert (views_now, pictures_now) == (views, [each - new_faces for each in pictures]), (seed, frame)
            assert [entry.to(viewer).events for viewer in PLAYERS] == [[]] * 3, (seed, frame)
            reached["withheld"] += not newcomers and had_by_players(with_tell)[0] != views
            reached["newcomers"] += bool(newcomers)
            reached["remembered"] += any(each in table.state.people for each in table.state.characters.keys() - cast)
    assert reached["withheld"] > 20
    assert reached["newcomers"] > 0
    assert reached["remembered"] > 0


@pytest.mark.parametrize("game", PLAYED)
def test_no_import_loses_a_typed_line_or_an_alias(game):
    def typed(table):
        return set(re.findall(r"typed[0-9]+x", str(table.known())))

    traced = 0
    for seed in range(12):
        campaign = Campaign(game, seed)
        table = campaign.table
        for _ in range(12):
            campaign.play()
            if frame := campaign.drop(telling=campaign.random.random() < 0.5):
                lines, aliased = typed(table), [key for key, each in table.state.characters.items() if each.alias]
                table.send(frame)
                assert typed(table) == lines, (seed, frame)
                assert all(table.state.characters[key].alias for key in aliased if key in table.state.characters)
                traced += len(lines)
    assert traced > 500
