"""Small real tables with their credits, and the reader for your own tables."""

from metricslab.datasets.shipped import NAMES, Credit, Dataset, load

__all__ = ["NAMES", "Credit", "Dataset", "load"]
