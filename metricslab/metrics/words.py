"""Numbers and labels as a reader should see them."""

import math
from collections.abc import Sequence

__all__ = ["counted", "listed", "number", "percent", "quoted", "tex"]


def number(value: float, digits: int = 3) -> str:
    """Rounded to `digits` significant figures, but never before the decimal point, and never to a perfect 1.

    >>> number(2 / 3), number(1234.5678), number(0.5), number(0.99996), number(-3), number(math.nan)
    ('0.667', '1,235', '0.5', '0.99996', '−3', 'undefined')
    """
    if math.isnan(value):
        return "undefined"
    size = abs(value)
    if math.isinf(size):
        text = "∞"
    elif size == 0:
        text = "0"
    elif not 1e-6 <= size < 1e15:
        text = f"{size:.{digits}g}" if size < 1 else f"{size:.{min(digits, 6)}g}"
    else:
        places = max(0, digits - 1 - math.floor(math.log10(size)))
        while size < 1 - 1e-12 and round(size, places) == 1:
            places += 1
        text = f"{size:,.{places}f}"
        text = text.rstrip("0").rstrip(".") if places else text
    return f"−{text}" if value < 0 else text


def tex(value: float, digits: int = 3) -> str:
    r"""The same number, for a formula.

    >>> tex(12345), tex(-2.5e-9)
    ('12{,}345', '-2.5 \\times 10^{-9}')
    """
    if math.isnan(value):
        return r"\text{undefined}"
    mantissa, _, power = number(value, digits).replace(",", "{,}").replace("−", "-").partition("e")
    return rf"{mantissa} \times 10^{{{int(power)}}}" if power else mantissa


def percent(share: float) -> str:
    """A share as a percentage that is 0% or 100% only when it really is.

    >>> percent(2 / 3), percent(0.5), percent(0.0001), percent(0.99996)
    ('66.7%', '50%', '0.01%', '99.996%')
    """
    if math.isnan(share):
        return "undefined"
    places = 1
    while 1e-12 < share < 1 - 1e-12 and round(100 * share, places) in (0, 100):
        places += 1
    return f"{100 * share:,.{places}f}".rstrip("0").rstrip(".").replace("-", "−") + "%"


def counted(count: float, one: str, many: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "case"), counted(2000, "case"), counted(0, "miss", "misses")
    ('1 case', '2,000 cases', '0 misses')
    """
    return f"{int(count):,} {one if count == 1 else many or one + 's'}"


def quoted(label: object) -> str:
    """A label inside a sentence: text in quotes, exactly as typed, and anything else bare."""
    return f'"{label}"' if isinstance(label, str) else str(label)


def listed(items: Sequence[str], most: int = 6, last: str = "and") -> str:
    """Items in a sentence.

    >>> listed(["a", "b", "c"]), listed(["a", "b", "c", "d"], most=2)
    ('a, b and c', 'a, b and 2 more')
    """
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else list(items)
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)
