"""Matplotlib pictures of the metrics. Each takes `ax=` and returns the axes."""

from metricslab.plots.showing import picture, show
from metricslab.plots.style import axes

__all__ = ["axes", "picture", "show"]
