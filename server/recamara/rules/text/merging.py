"""Merging two people's changes to one text, line by line, so that neither loses a line that they typed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from msgspec import UnsetType

from recamara_protocol.errors import invalid

_MOST_PAIRS = 10_000
"""About how many pairs of equal lines are tried in comparing two texts, which keeps the longest texts quick."""


def merge_text(base: str, current: str, new: str) -> str:
    """`current` with the changes from `base` to `new`. Where both sides changed the same lines, both are kept."""
    if current in (base, new):
        return new
    if new == base:
        return current
    return "\n".join(_merged(base.splitlines(), current.splitlines(), new.splitlines()))


def merge_within(most: int | UnsetType, field: str, base: str, current: str, new: str) -> str:
    """As `merge_text`, for a field that holds `most` characters."""
    text = merge_text(base, current, new)
    if most and len(text) > most:
        raise invalid(field, "too_long_merged", f"with what was added meanwhile, it is over {most} characters")
    return text


def add_text(current: str, new: str) -> str:
    """`current` with the lines of `new` that it lacks. It is for when nobody knows what either started from."""
    return "\n".join(_both(current.splitlines(), new.splitlines()))


def lines_added(base: str, current: str) -> list[str]:
    """The lines with words on them that were typed in `current` since it was `base`."""
    had = {line.strip() for line in base.splitlines()}
    return [line for line in current.splitlines() if line.strip() and line.strip() not in had]


def _merged(base: list[str], ours: list[str], theirs: list[str]) -> Iterator[str]:
    """Goes from each line that all three still have to the next, settling the stretch between them."""
    in_ours, in_theirs = _matches(base, ours), _matches(base, theirs)
    anchors = [(n, in_ours[n], in_theirs[n]) for n in in_ours if n in in_theirs]
    b = o = t = 0
    for b_end, o_end, t_end in [*anchors, (len(base), len(ours), len(theirs))]:
        yield from _stretch(base[b:b_end], ours[o:o_end], theirs[t:t_end])
        yield from base[b_end : b_end + 1]
        b, o, t = b_end + 1, o_end + 1, t_end + 1


def _stretch(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    if base in (ours, theirs):
        return theirs if base == ours else ours
    for adding, changing in (ours, theirs), (theirs, ours):
        # One side only wrote before or after the stretch, so the other's version of it goes in its place.
        if base and adding[: len(base)] == base:
            return list(_both(changing, adding[len(base) :]))
        if base and adding[-len(base) :] == base:
            return list(_both(adding[: -len(base)], changing))
    removed = set(filter(str.strip, base)) - (set(ours) & set(theirs))
    return [line for line in _both(ours, theirs) if line not in removed]


def _both(ours: list[str], theirs: list[str]) -> Iterator[str]:
    """Every line of either, with those that they share once."""
    had, shared = set(ours), _matches(ours, theirs)
    o = t = 0
    for o_end, t_end in [*shared.items(), (len(ours), len(theirs))]:
        yield from ours[o:o_end]
        fresh = [line for line in theirs[t:t_end] if not line.strip() or line not in had]
        yield from fresh if any(map(str.strip, fresh)) else ()
        yield from ours[o_end : o_end + 1]
        o, t = o_end + 1, t_end + 1


def _matches(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each of the old lines that remain is among the new: their longest common subsequence (Hunt-Szymanski)."""
    # ends[k] is the earliest new line on which k + 1 matches can end. A link is one match and the link before it.
    ends: list[int] = []
    last: list[int] = []
    links: list[tuple[int, int, int | None]] = []
    for o, n in _pairs(old, new):
        k = bisect_left(ends, n)
        if ends[k : k + 1] != [n]:
            links.append((o, n, last[k - 1] if k else None))
            ends[k : k + 1], last[k : k + 1] = [n], [len(links) - 1]
    found, link = [], last[-1] if last else None
    while link is not None:
        o, n, link = links[link]
        found.append((o, n))
    return dict(reversed(found))


def _pairs(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The places of equal lines, the new ones last first. Of a line's many repeats, only the nearest are paired."""
    places: dict[str, list[int]] = {}
    for n, line in enumerate(new):
        places.setdefault(line, []).append(n)
    reach = _MOST_PAIRS // (2 * len(old) + 1)
    seen: Counter[str] = Counter()
    for o, line in enumerate(old):
        repeat = seen[line]
        seen[line] += 1
        for n in reversed(places.get(line, [])[max(0, repeat - reach) : repeat + reach + 1]):
            yield o, n
