"""How the course's pictures look. Nothing here changes a matplotlib setting for longer than a call."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from metricslab.display import colours

# An explorer swaps these two for the theme's own text and background colours.
INK = "#000000"
PAPER = "#ffffff"

WIDTH = 6.4  # inches: 10-point type stays readable in a window 900 pixels wide
HEIGHT = 3.4
SERIES = (colours.MODEL, colours.RIVAL, colours.TP, colours.FN, colours.POSITIVE, colours.ERROR)
DASHES = ("-", "--", "-.", ":")

LOOKS = (
    "axes",
    "figure",
    "font",
    "grid",
    "image",
    "legend",
    "lines",
    "patch",
    "savefig",
    "svg",
    "text",
    "xtick",
    "ytick",
)
DEFAULTS: dict[Any, Any] = {
    name: matplotlib.rcParamsDefault[name] for name in matplotlib.rcParamsDefault if name.startswith(LOOKS)
}
STYLE: dict[str, Any] = {
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 10,
    "axes.edgecolor": colours.BASELINE,
    "axes.facecolor": "none",
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "figure.constrained_layout.use": True,
    "grid.alpha": 0.25,
    "grid.color": colours.BASELINE,
    "legend.fontsize": 9.5,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "xtick.color": colours.BASELINE,
    "xtick.labelcolor": INK,
    "xtick.labelsize": 9.5,
    "ytick.color": colours.BASELINE,
    "ytick.labelcolor": INK,
    "ytick.labelsize": 9.5,
}


def styled(extra: dict[str, Any] | None = None) -> AbstractContextManager[None]:
    """The course's settings in place of the user's, for the length of a `with` block."""
    wanted: dict[Any, Any] = DEFAULTS | STYLE | (extra or {})
    # Setting only what differs is far quicker, and an explorer does this at every step of a slider.
    return matplotlib.rc_context({name: value for name, value in wanted.items() if matplotlib.rcParams[name] != value})


def axes(rows: int = 1, columns: int = 1, *, width: float = WIDTH, height: float = HEIGHT, **options: Any) -> Any:
    """Axes in the course's style on a new pyplot figure: one, or an array of them.

    Sizes are in inches. Other options, such as `sharey` and `width_ratios`, go to `Figure.subplots`.
    """
    from matplotlib import pyplot

    with styled():
        return pyplot.figure(figsize=(width, height)).subplots(rows, columns, **options)


def new_figure(width: float = WIDTH, height: float = HEIGHT) -> Figure:
    """A figure that pyplot knows nothing of, so it opens no window. One dot is one point, as in SVG."""
    with styled():
        return Figure(figsize=(width, height), dpi=72)
