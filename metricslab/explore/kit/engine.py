"""The explorer engine: controls, a picture in two layers, a sentence, and a still for when no kernel is running."""

import asyncio
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import Any, ParamSpec
from uuid import uuid4

import ipywidgets
from IPython.display import display
from matplotlib.axes import Axes

from metricslab.display.templates import environment
from metricslab.explore.kit import layers
from metricslab.explore.kit.controls import Control
from metricslab.explore.kit.widgets import control_widget
from metricslab.metrics.errors import UndefinedMetricWarning
from metricslab.plots.showing import Still, image_html, picture
from metricslab.plots.style import HEIGHT, new_figure, styled

P = ParamSpec("P")
Example = Callable[[int], tuple[Any, ...]]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HEAD_START = 0.04  # seconds

# Each explorer's name, and what makes its arguments for a given number of rows. Tests and benchmarks run on these.
EXAMPLES: dict[str, Example] = {}


@dataclass(frozen=True)
class Readout:
    """One state in words: a sentence, shown as typed, and any lines of TeX with the live numbers in them."""

    sentence: str
    formulas: Sequence[str] = ()


class Explorer:
    """A live picture. As the last line of a notebook cell it shows itself.

    What is on the figure of `ax` already is fixed. `draw` gets each control's value by keyword, adds the parts
    that move, and returns what to say. The engine clears those parts away before it calls `draw` again.
    """

    def __init__(self, ax: Axes, draw: Callable[..., Readout], *, alt: str, controls: Mapping[str, Control]) -> None:
        self._figure: Any = ax.figure.figure  # the whole figure, even from inside one of its bands
        self._draw = draw
        self.alt = alt
        self.controls = dict(controls)
        self.values = {name: control.value for name, control in controls.items()}
        with _drawing():
            layers.freeze(self._figure)

    @property
    def readout(self) -> Readout:
        """What the explorer says, with its controls where they are now."""
        with _drawing(), layers.moving(self._figure):
            return self._draw(**self.values)

    @cached_property
    def widget(self) -> Any:
        """The controls, the picture and the words, as one ipywidgets box."""
        controls = [control_widget(control, partial(self._move, name)) for name, control in self.controls.items()]
        with _drawing(uuid4().hex):
            fixed = ipywidgets.HTML(self._layer([self._figure], self.alt))
        self._moving, self._formulas, self._sentence = ipywidgets.HTML(), ipywidgets.HTMLMath(), ipywidgets.HTML()
        self._redraw()
        self._typeset()
        parts = [
            ipywidgets.VBox(controls).add_class("ml-controls"),
            ipywidgets.Box([fixed, self._moving]).add_class("ml-picture"),
            self._formulas.add_class("ml-formulas"),
            self._sentence.add_class("ml-sentence"),
            ipywidgets.HTML(_render("setup.html")).add_class("ml-setup"),
        ]
        return ipywidgets.VBox(parts).add_class("ml-explorer")

    def still(self) -> Still:
        """The present state as a plain picture, with its sentence."""
        with _drawing(), layers.moving(self._figure) as fixed:
            sentence = self._draw(**self.values).sentence
            layers.lift(layers.added(self._figure, fixed))
            self._figure.patch.set_visible(True)
            shown = picture(self._figure, self.alt)
            self._figure.patch.set_visible(False)
        html = _render("still.html", image=image_html(shown), sentence=sentence)
        return Still(shown, f"{self.alt}\n{sentence}", html)

    def __repr__(self) -> str:
        return self.readout.sentence

    def _ipython_display_(self) -> None:
        # The widget's output has no text of its own, so where it cannot run there is only the still to see.
        view = {WIDGET_VIEW: self.widget._repr_mimebundle_()[WIDGET_VIEW]}
        display(self.still())
        display(view, raw=True)

    def _move(self, name: str, value: Any) -> None:
        self.values[name] = value
        self._redraw()
        _in_a_moment(self._typeset)

    def _redraw(self) -> None:
        with _drawing(uuid4().hex), layers.moving(self._figure) as fixed:
            readout = self._draw(**self.values)
            self._moving.value = self._layer(layers.added(self._figure, fixed))
        self._sentence.value = _render("sentence.html", sentence=readout.sentence)
        self._latest = readout

    def _typeset(self) -> None:
        self._formulas.value = _render("formulas.html", formulas=self._latest.formulas)

    def _layer(self, artists: Sequence[Any], alt: str = "") -> str:
        return _render("layer.html", size=self._figure.bbox.size, alt=alt, inside=layers.svg(self._figure, artists))


def explorer(*, example: Example) -> Callable[[Callable[P, Explorer]], Callable[P, Explorer]]:
    """Declare an explorer: it draws in the course's style, and is tested on the arguments that `example` makes."""

    def declare(build: Callable[P, Explorer]) -> Callable[P, Explorer]:
        @wraps(build)
        def built(*args: P.args, **kwargs: P.kwargs) -> Explorer:
            with _drawing():
                return build(*args, **kwargs)

        EXAMPLES[build.__name__] = example
        return built

    return declare


def axes(rows: int = 1, columns: int = 1, *, height: float = HEIGHT, **options: Any) -> Any:
    """An explorer's axes: one, or an array of them. Options such as `width_ratios` go to `Figure.subplots`."""
    return new_figure(height=height).subplots(rows, columns, **options)


def bands(*rows: tuple[float, Sequence[float]]) -> list[Axes]:
    """Rows of panels that need not line up, in reading order. A row is its height in inches and its panels' widths.

    `bands((2.5, [2, 1]), (1, [1]))` is a wide panel and a narrow one, above a low one that spans the figure.
    """
    heights = [height for height, _ in rows]
    strips = new_figure(height=sum(heights)).subfigures(len(rows), squeeze=False, height_ratios=heights)
    return [
        ax
        for strip, (_, widths) in zip(strips.flat, rows, strict=True)
        for ax in strip.subplots(1, len(widths), squeeze=False, width_ratios=widths).flat
    ]


@contextmanager
def _drawing(salt: str | None = None) -> Iterator[None]:
    """Text stays as typed, and an undefined metric is the sentence's to explain. The salt keeps SVG ids apart."""
    with styled({"svg.fonttype": "none", "svg.hashsalt": salt, "text.parse_math": False}), warnings.catch_warnings():
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # the browser has fonts that matplotlib lacks
        yield


def _in_a_moment(action: Callable[[], None]) -> None:
    """MathJax holds up the browser for longer than a new picture takes, so the picture is given a head start."""
    try:
        asyncio.get_running_loop().call_later(HEAD_START, action)
    except RuntimeError:  # no kernel is running, so no browser is waiting
        action()


def _render(template: str, **values: Any) -> str:
    return environment("metricslab.explore").get_template(template).render(**values)
