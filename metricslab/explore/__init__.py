"""Live pictures for a notebook. Each takes data, so you can point it at your own model."""

from metricslab.explore.outcomes import outcomes
from metricslab.explore.prevalence import prevalence
from metricslab.explore.screening import screening
from metricslab.explore.threshold import threshold

__all__ = [
    "outcomes",
    "prevalence",
    "screening",
    "threshold",
]
