"""Live pictures for a notebook. Each takes data, so you can point it at your own model."""

from metricslab.explore.calibration import calibration
from metricslab.explore.cost import cost
from metricslab.explore.means import means
from metricslab.explore.outcomes import outcomes
from metricslab.explore.prevalence import prevalence
from metricslab.explore.roc import roc
from metricslab.explore.roc_vs_pr import roc_vs_pr
from metricslab.explore.screening import screening
from metricslab.explore.threshold import threshold

__all__ = [
    "calibration",
    "cost",
    "means",
    "outcomes",
    "prevalence",
    "roc",
    "roc_vs_pr",
    "screening",
    "threshold",
]
