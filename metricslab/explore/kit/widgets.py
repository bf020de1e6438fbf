"""Controls as ipywidgets."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from metricslab.explore.kit.controls import Control

MOST_RADIO_BUTTONS = 5


def control_widget(control: Control, changed: Callable[[Any], None]) -> Any:
    """The control's widget, which calls `changed` with each new value."""
    widget = _toggles(control, changed) if control.kind == "toggles" else _single(control, changed)
    return widget.add_class("ml-control").add_class(f"ml-{control.kind}")


def _single(control: Control, changed: Callable[[Any], None]) -> Any:
    common = {"description": control.label, "value": control.value}
    if control.kind == "checkbox":
        widget = ipywidgets.Checkbox(indent=False, **common)
    elif control.kind == "slider":
        widget = ipywidgets.SelectionSlider(options=control.options, **common)
    elif len(control.options) <= MOST_RADIO_BUTTONS:
        widget = ipywidgets.RadioButtons(options=control.options, **common)
    else:
        widget = ipywidgets.Dropdown(options=control.options, **common)
    widget.observe(lambda change: changed(change.new), "value")
    return widget


def _toggles(control: Control, changed: Callable[[Any], None]) -> Any:
    buttons = {
        option: ipywidgets.ToggleButton(option in control.value, description=words) for words, option in control.options
    }
    for button in buttons.values():
        button.observe(lambda _: changed(frozenset(option for option in buttons if buttons[option].value)), "value")
    return ipywidgets.HBox([ipywidgets.Label(control.label), ipywidgets.Box(list(buttons.values()))])
