"""Reading a page for anything that is not Spanish.

A word passes only if a Spanish catalogue or the game's Spanish has it, or the scene typed it. So English is caught, and
so is any identifier that reaches the page, whoever added it.
"""

import json
import re
from pathlib import Path

from recamara.games import GAMES
from tests.browser.dashboard.scenes import CLUES

ROOT = Path(__file__).parents[4]
CATALOGUES = [ROOT / "server/recamara/web/lang/es.json", ROOT / "server/recamara/web/dashboard/lang/es.json"]
TYPED = "Muelle Ana Bea Iker Inés Quiroga Astra Gabardina ines json"
PROPER = "Recámara Foundry English Data recamara systems modules system module zip"
MONTHS = "ene feb mar abr may jun jul ago sept oct nov dic"

# All that is read or spoken, but not what a box holds or the name of a folder.
READ = """(root) => {
  const texts = [];
  for (const element of root.querySelectorAll(":not(code, textarea, script, .too-old p)")) {
    texts.push(...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name)));
    texts.push(...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data));
    if (element.matches("datalist > option")) texts.push(element.value);
  }
  return [...new Set(texts.filter(Boolean))];
}"""
RAW = re.compile(r"\w_\w|[`{}]|\[\d|[a-z]{2}\.[a-z_]+\.[a-z]|[a-z](?<!Cd)[A-Z]")
"""What looks like an identifier. CdF is the printed sheet's own word for the rate of fire."""


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"{\w+}|ñ{9,}", " ", text).lower()))


def texts(tree):
    if isinstance(tree, dict | list):
        return [text for branch in (tree.values() if isinstance(tree, dict) else tree) for text in texts(branch)]
    return [tree] if isinstance(tree, str) else []


async def spanish_of(socket, typed=""):
    rulebook = await socket.ask("rulebook")
    sheets = socket.state["characters"].values()
    sources = [
        [json.loads(catalogue.read_text("utf-8")) for catalogue in CATALOGUES],
        [rulebook["words"]["es"], rulebook["talents"], [names["es"] for names in rulebook["traits"].values()]],
        [
            [sheet["name"], sheet["notes"], sheet["talents"], [gun["name"] for gun in sheet["weapons"]]]
            for sheet in sheets
        ],
        [[skill for skill in sheet["skills"] if skill not in rulebook["traits"]] for sheet in sheets],
        [[clue["place"], clue["text"]] for clue in CLUES["es"]],
        [weapon.name.es for weapon in GAMES[socket.state["game"]].book.armoury.values()],
        [TYPED, typed, PROPER, MONTHS],
    ]
    return words(" ".join(texts(sources)))


class Reader:
    """`faults` has each wrong text, with where it was first met."""

    def __init__(self, spanish):
        self.spanish = spanish
        self.faults = {}

    def check(self, stop, text):
        if strangers := (words(text) - self.spanish) | set(RAW.findall(text)):
            self.faults.setdefault(f"{sorted(strangers)} in {text[:120]!r}", stop)

    async def read(self, stop, scope):
        for text in await scope.evaluate(READ):
            self.check(stop, text)
