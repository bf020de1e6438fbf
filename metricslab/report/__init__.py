"""A model's predictions, evaluated: the verdict, the cautions, the fitting metrics, the pictures and the working."""

from metricslab.report.evaluation import Report, evaluate
from metricslab.report.measures import Measure

__all__ = ["Measure", "Report", "evaluate"]
