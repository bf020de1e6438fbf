"""Phrases that messages about tables share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from metricslab.metrics.words import listed, quoted

_LONGEST = 50


def cited(cell: object) -> str:
    """Something from a user's file, fit for a message: quoted, on one line, and cut short if it is long."""
    if not isinstance(cell, str):
        return str(cell)
    text = cell if len(cell) <= _LONGEST else cell[: _LONGEST - 1] + "…"
    return quoted("".join(c if c.isprintable() else repr(c)[1:-1] for c in text))


def all_cited(cells: Iterable[object], most: int = 12) -> str:
    return listed([cited(cell) for cell in cells], most)


def did_you_mean(name: str, names: Sequence[str]) -> str:
    """A sentence with a space before it that offers the nearest name, or nothing if none is near."""
    by_folded = {known.casefold(): known for known in names}
    near = get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean {cited(by_folded[near[0]])}?" if near else ""


def on_lines(lines: Iterable[int]) -> str:
    """'on line 4', or 'on lines 4, 9 and 12'."""
    numbers = [str(line) for line in lines]
    return f"on line{'s' if len(numbers) > 1 else ''} {listed(numbers, most=8)}"
