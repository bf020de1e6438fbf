"""Advice on the exceptions that beginners meet most, whose own words do not point to the fix."""

import re

from metricslab.practice.outcomes import Error

# A pattern in the exception's type and text, and what to say.
ADVICE = {
    r"'ellipsis'": "A `...` is still standing in for some of your code.",
    r"^AttributeError.*numpy\.ndarray": "The inputs are NumPy arrays, not lists or pandas columns.",
    r"truth value of an array": (
        "`and`, `or`, `not` and `if` take one value, and were given a whole array. NumPy's advice below is seldom "
        "the fix. To work case by case, use `&`, `|` and `~` with brackets round each condition, as in "
        "`(a == 1) & (b == 0)`; or `np.where(condition, this, that)`; or a loop."
    ),
    r"bitwise_xor|for \^": "A power is written `**`, as in `x ** 2`. In Python `^` means something else.",
    r"'(numpy\.)?(int|float)\d*' object is not callable": (
        "A number is followed by a bracket, so Python tried to call it. Write `*` to multiply, and check that no "
        "variable has taken the name of a function such as `sum`."
    ),
}


def advice(error: Error) -> str:
    """A sentence or two on how to mend the error, or nothing."""
    return next((words for pattern, words in ADVICE.items() if re.search(pattern, f"{error.type}: {error.text}")), "")
