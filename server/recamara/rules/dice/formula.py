"""Damage formulas: sums, differences and products of whole numbers, dice and the names of an attack's dice."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from itertools import product
from operator import add, mul, sub

from msgspec import Struct

from recamara.rules.dice import MAX_SIDES
from recamara.rules.text.names import plain_dashes

MAX_LENGTH = 100
MAX_DICE = 100
MAX_RESULT = 100_000
MAX_PAIRS = 10_000
"""How many pairs of results one step of working out chances may go through."""

Chances = dict[int, float]
"""The chance of each result."""

_OPERATIONS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul}
_AS_TYPED = str.maketrans("×x·", "***", "\ufeff")
_AS_PASTED = re.compile(r"^(?:\[\[)?\s*(?:/r(?:oll)?\s)?|\]\]$")
"""What Foundry's chat puts around a formula, as in [[/r 1d6]]."""
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_WORDS_FOR_A_DIE = ("dado", "die")
"""They add nothing to a die's name, as in "dado mayor" or "high die"."""
_TOKEN = re.compile(r"[0-9]*\s*d\s*[0-9]+|[0-9]+|[a-z]+|\S")


class FormulaError(ValueError):
    pass


class TooManyResultsError(Exception):
    pass


class NamedDice(Struct, frozen=True):
    """The dice of an attack that a formula may use, as pairs of a spelling and the die that it means."""

    spellings: tuple[tuple[str, str], ...] = ()
    sides: int = 1


_NO_NAMES = NamedDice()


class _Pool(Struct, frozen=True):
    count: int
    sides: int


class _Operation(Struct, frozen=True):
    sign: str
    left: "_Term"
    right: "_Term"


_Term = int | str | _Pool | _Operation


class Formula(Struct, frozen=True):
    """`most` is a result that it cannot pass, whatever the dice."""

    root: _Term
    most: int

    def roll(self, throw: Callable[[int, int], list[int]], named: Mapping[str, int]) -> int:
        """The result, where `throw(sides, count)` gives the faces of some dice."""
        return _evaluate(self.root, throw, named)

    def dice(self) -> list[int]:
        """The sides of each of its own dice, in the order in which `roll` throws them."""
        return _dice(self.root)

    def maximum(self, named: Mapping[str, int]) -> int:
        """The most that its own dice can make it."""
        return _bounds(self.root, {name: (face, face) for name, face in named.items()})[1]

    def minimum(self) -> int:
        """A result that it cannot go under, for a formula that names no die of an attack."""
        return _bounds(self.root, {})[0]

    def chances(self) -> Chances:
        """For a formula that names no die of an attack. Raises TooManyResultsError."""
        return _chances(self.root)


def combined(left: Chances, right: Chances, operation: Callable[[int, int], int] = add) -> Chances:
    """Of two independent results put together. Raises TooManyResultsError."""
    if len(left) * len(right) > MAX_PAIRS:
        raise TooManyResultsError
    both: Chances = defaultdict(float)
    for (one, chance), (other, its_chance) in product(left.items(), right.items()):
        both[operation(one, other)] += chance * its_chance
    return both


def _chances(term: _Term) -> Chances:
    if isinstance(term, _Operation):
        return combined(_chances(term.left), _chances(term.right), _OPERATIONS[term.sign])
    if isinstance(term, _Pool):
        return reduce(combined, [dict.fromkeys(range(1, term.sides + 1), 1 / term.sides)] * term.count)
    return {int(term): 1.0}


def _evaluate(term: _Term, throw: Callable[[int, int], list[int]], named: Mapping[str, int]) -> int:
    if isinstance(term, _Operation):
        return _OPERATIONS[term.sign](_evaluate(term.left, throw, named), _evaluate(term.right, throw, named))
    if isinstance(term, _Pool):
        return sum(throw(term.sides, term.count))
    return named[term] if isinstance(term, str) else term


def _dice(term: _Term) -> list[int]:
    if isinstance(term, _Operation):
        return _dice(term.left) + _dice(term.right)
    return [term.sides] * term.count if isinstance(term, _Pool) else []


def _bounds(term: _Term, named: Mapping[str, tuple[int, int]]) -> tuple[int, int]:
    if isinstance(term, _Operation):
        lefts, rights = _bounds(term.left, named), _bounds(term.right, named)
        if term.sign == "+":
            return lefts[0] + rights[0], lefts[1] + rights[1]
        if term.sign == "-":
            return lefts[0] - rights[1], lefts[1] - rights[0]
        corners = [left * right for left in lefts for right in rights]
        return min(corners), max(corners)
    if isinstance(term, _Pool):
        return term.count, term.count * term.sides
    return named[term] if isinstance(term, str) else (term, term)


class _Parser:
    def __init__(self, text: str, named: NamedDice) -> None:
        self.spellings = dict(named.spellings)
        typed = _FULL_WIDTH.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text).lower().translate(_AS_TYPED)
        tokens = _TOKEN.findall(_AS_PASTED.sub("", plain_dashes(typed).strip()).replace("d%", "d100"))
        self.tokens = deque(token for token in tokens if not (self.spellings and token in _WORDS_FOR_A_DIE))
        self.names: set[str] = set()
        self.dice = 0

    def next_is(self, *signs: str) -> bool:
        return bool(self.tokens) and self.tokens[0] in signs

    def sum(self) -> _Term:
        term = self.product()
        while self.next_is("+", "-"):
            term = _Operation(self.tokens.popleft(), term, self.product())
        return term

    def product(self) -> _Term:
        term = self.operand()
        while self.next_is("*"):
            term = _Operation(self.tokens.popleft(), term, self.operand())
        return term

    def operand(self) -> _Term:
        if not self.tokens:
            raise FormulaError("it ends where a number or a die should be")
        token = self.tokens.popleft()
        if token in ("+", "-"):
            return _Operation(token, 0, self.operand())
        if token == "(":
            inner = self.sum()
            if not self.next_is(")"):
                raise FormulaError("a bracket is not closed")
            self.tokens.popleft()
            return inner
        if token in self.spellings:
            self.names.add(self.spellings[token])
            return self.spellings[token]
        if token[-1] not in "0123456789":
            raise FormulaError(f"{token!r} is not a whole number or a die")
        count, d, sides = token.partition("d")
        return self.pool(int(count.strip() or 1), int(sides.strip())) if d else int(token)

    def pool(self, count: int, sides: int) -> _Pool:
        self.dice += count
        if count < 1 or self.dice > MAX_DICE:
            raise FormulaError(f"it may throw from 1 to {MAX_DICE} dice")
        if not 1 <= sides <= MAX_SIDES:
            raise FormulaError(f"a die has from 1 to {MAX_SIDES} sides")
        return _Pool(count, sides)


@lru_cache(maxsize=4096)
def parse(text: str, named: NamedDice = _NO_NAMES) -> Formula:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters")
    parser = _Parser(text, named)
    root = parser.sum()
    if parser.tokens:
        raise FormulaError(f"{parser.tokens[0].strip()!r} comes where +, - or * should be")
    least, most = _bounds(root, dict.fromkeys(parser.names, (1, named.sides)))
    if max(-least, most) > MAX_RESULT:
        raise FormulaError(f"it can come to more than {MAX_RESULT}")
    return Formula(root, most)
