"""What the library raises, and warns of."""


class InputError(ValueError):
    """Input that cannot be used. The message says what was found, and the fix."""


class UndefinedMetricWarning(UserWarning):
    """The metric has no value on this data, so the result is nan."""
