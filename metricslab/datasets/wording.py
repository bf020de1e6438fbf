"""Phrases that messages about tables share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def listed(items: Iterable[object], *, most: int = 12, joiner: str = "and") -> str:
    """'a, b and c'; a long list ends in 'and 4 more'."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def did_you_mean(name: str, names: Sequence[str]) -> str:
    """A sentence with a space before it that offers the nearest name, or nothing if none is near."""
    by_folded = {known.casefold(): known for known in names}
    near = get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[near[0]]!r}?" if near else ""


def quoted(cell: object) -> str:
    """A user's text in quotation marks, cut short if it is long."""
    text = str(cell)
    return repr(text if len(text) <= 50 else text[:49] + "…")


def on_lines(lines: Iterable[int]) -> str:
    """'on line 4', or 'on lines 4, 9 and 12'."""
    numbers = list(lines)
    return f"on line{'s' if len(numbers) > 1 else ''} {listed(numbers, most=8)}"
