"""A weekly game, case after case: what it prepares, and what it does on an evening."""

import json
from random import Random

from tests.bench.groups import sheet
from tests.support.pictures import chunks, png

CLUES, PEOPLE, PLACES, HANDOUTS, PORTRAITS = 30, 17, 6, 4, 8
HANDOUT_BYTES, PORTRAIT_BYTES = 600_000, 40_000
PARTY = [f"pc{seat}" for seat in range(1, 5)]
NOTES, ROLLS = 8, 40
"""For each evening. One keen player writes all the notes."""

_SYLLABLES = ["ca", "ma", "ro", "te", "li", "bu", "san", "dor", "ve", "na", "mi", "rel", "co", "pa", "zu", "ti"]


class Campaign:
    """Played through a GM's client and the keen player's."""

    def __init__(self, gm, player):
        self.gm, self.player = gm, player
        self._random = Random(1931)
        self._words = ["".join(self._random.choices(_SYLLABLES, k=self._random.randint(1, 3))) for _ in range(3_000)]
        self._number = 0
        self.case = self._clues = self._people = None

    def begin(self):
        for seat, character in enumerate(PARTY, 1):
            self.gm.request({"type": "put_character", "character": sheet(character, [f"user{seat}"])})
        self.gm.request({"type": "put_character", "character": sheet("npc0", [])})

    def prepared(self):
        """The next case's `import_case`, with its pictures uploaded."""
        self._number += 1
        sizes = {f"handout{n}.png": HANDOUT_BYTES for n in range(HANDOUTS)}
        sizes |= {f"face{n}.png": PORTRAIT_BYTES for n in range(PORTRAITS)}
        pictures = {name: self._upload(size) for name, size in sizes.items()}
        return {"type": "import_case", "case": f"case{self._number}", "text": self._file(), "pictures": pictures}

    def open_case(self):
        command = self.prepared()
        self.gm.request(command)
        self.case = json.loads(self.gm.last_entry)["changes"]["cases"][command["case"]]
        self._clues, self._people = list(self.case["clues"]), list(self.case["people"])
        assert (len(self._clues), len(self._people)) == (CLUES, PEOPLE)

    def evening(self, left):
        """One of the evenings `left` in this case. By the last, they have met everyone and pinned every clue."""
        gm, keen = self.gm.request, lambda **fields: self.player.request({"character": PARTY[0], **fields})
        clues, people = _share(self._clues, left), _share(self._people, left)
        gm({"type": "set_scene", "place": self._random.choice(self.case["places"])})
        gm({"type": "meet", "characters": people})
        for clue in clues:
            gm({"type": "give_clue", "character": PARTY[0], "clue": clue})
            keen(type="share_clue", clue=clue)
        subjects = [{"clue": clue} for clue in clues] + [{"person": person} for person in people]
        for subject in self._random.sample(subjects, NOTES):
            keen(type="write_note", text=self._text(40), **subject)
        cards = [*subjects, {"text": self._text(15)}, {"text": self._text(15)}]
        pins = [f"pin-{self._number}-{left}-{n}" for n in range(len(cards))]
        for n, (pin, card) in enumerate(zip(pins, cards, strict=True)):
            keen(type="pin", pin=pin, x=n * 100, y=left * 200, **card)
            if n:
                keen(type="tie", ends=[pins[n - 1], pin], text=self._text(3))
        for n in range(ROLLS):
            gm({"type": "check", "character": PARTY[n % len(PARTY)], "trait": "perception"})
        gm({"type": "narrate", "text": self._text(20)})
        gm({"type": "end_evening"})

    def close_case(self):
        self.gm.request({"type": "close_case", "case": self.case["id"]})
        self.player.request({"type": "start_board", "character": PARTY[0]})

    @property
    def unfound(self):
        return self._clues[0]

    def _upload(self, size):
        """Noise, which no more compresses than a photograph does."""
        data = png(size=size)
        padding = data.count(b"x")
        data = data.replace(b"x" * (padding - 100), self._random.randbytes(padding - 100), 1)
        replies = [self.gm.exchange({"type": "upload_picture", "id": "upload", **chunk}) for chunk in chunks(data)]
        return json.loads(replies[-1])["picture"]

    def _file(self):
        names = [f"{self._name()} {self._name()}" for _ in range(PEOPLE)]
        lines = [f"# {self._name()} {self._number}", self._text(300), "## Personajes"]
        for n, name in enumerate(names):
            figures = "Vigor 50, Destreza 55, Perspicacia 60, Carisma 45, Suerte 50, PV 44\nDisparar 50%, Pelear 40%"
            lines += [f"### {name}\n{figures}\nArma: Revólver, daño 2d10, alcance 3/15, munición 6", self._text(60)]
            lines += [f"![](face{n}.png)"] * (n < PORTRAITS)
        for n in range(CLUES):
            if n % (CLUES // PLACES) == 0:
                lines += [f"## {self._name()} {n}", self._text(120)]
            handout = f"\n>\n> ![](handout{n}.png)" * (n < HANDOUTS)
            lines += [f"### {self._name()} {n}\nDotes: Callejeo", f"> {self._text(45)}{handout}"]
            lines += [f"{self._text(30)} [[{self._random.choice(names)}]]"]
        return "\n\n".join(lines)

    def _name(self):
        return "".join(self._random.choices(_SYLLABLES, k=4)).title()

    def _text(self, words):
        return " ".join(self._random.choices(self._words, k=words)).capitalize() + "."


def _share(items, evenings):
    """Takes one evening's share from the front."""
    count = -(-len(items) // evenings)
    taken, items[:count] = items[:count], []
    return taken
