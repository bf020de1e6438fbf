"""What the library raises, and warns of."""

import inspect
import math
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType

__all__ = ["InputError", "InputWarning", "UndefinedMetricWarning", "held_warnings", "undefined", "warn"]

_held: ContextVar[list[UserWarning] | None] = ContextVar("held_warnings", default=None)


class InputError(ValueError):
    """Input that cannot be used. The message says what was found, and the fix."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the caller's own line and the message, without the library's frames."""
        frames = [(frame, line) for frame, line in traceback.walk_tb(self.__traceback__) if _is_notebook(frame)]
        lines = [f"Line {at.lineno}: {at.line}" for at in traceback.StackSummary.extract(frames) if at.line]
        return [*lines[-1:], f"{type(self).__name__}: {self}"]


class InputWarning(UserWarning):
    """The input can be used, but it is probably not what was meant."""


class UndefinedMetricWarning(UserWarning):
    """The metric has no value on this data, so the result is nan."""


def warn(warning: UserWarning) -> None:
    """Issue the warning at the line that called the library, however deep inside it we are."""
    held = _held.get()
    if held is not None:
        held.append(warning)
        return
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").partition(".")[0] == "metricslab":
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)


def undefined(metric: str, reason: str) -> float:
    """Warn that the metric has no value, and give nan in its place."""
    warn(UndefinedMetricWarning(f"{metric} is undefined: {reason}."))
    return math.nan


@contextmanager
def held_warnings() -> Iterator[list[UserWarning]]:
    """Gather the library's warnings in a list, for a caller who will say them in its own way. Safe in threads."""
    held: list[UserWarning] = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)


def _is_notebook(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "__main__"
