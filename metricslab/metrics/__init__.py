"""The library: input checks, the metrics, their worked steps and their intervals. It needs NumPy and nothing else.

Input:     inputs (columns and numbers), classes (labels), scored (labels beside scores)
Counting:  confusion, counts, thresholds, curves
Metrics:   agreement, rates, tradeoffs, ranking, probabilities, regression; each is entered in declarations
Results:   steps (explain), summaries, uncertainty (interval, compare); they are shown through blocks and words
"""

# Importing a module declares its metrics, and this is the order in which METRICS lists them.
from metricslab.metrics import agreement, rates, tradeoffs, ranking, probabilities, regression  # noqa: F401, I001
