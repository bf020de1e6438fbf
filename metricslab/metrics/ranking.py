"""Metrics of how well scores put positive cases above negative ones. Only the order of the scores counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricslab.metrics.classes import Label
from metricslab.metrics.counts import Average
from metricslab.metrics.declarations import declare
from metricslab.metrics.errors import undefined
from metricslab.metrics.inputs import Column, Floats, in_blocks
from metricslab.metrics.scored import Scored, class_scores

__all__ = ["Catches", "Pairs", "average_precision", "catches", "ranked_pairs", "roc_auc", "task_weights"]


@declare(
    title="ROC AUC",
    kind="scores",
    formula=r"\text{AUC} = \frac{\text{pairs ranked right} + 0.5 \times \text{tied pairs}}{\text{all pairs}}",
    synonyms=("AUC", "AUROC", "area under the ROC curve", "c-statistic", "concordance"),
    use_when="You care how well the model ranks cases, and no threshold has been chosen yet.",
    avoid_when="Positives are rare and only the top scores will be acted on, or the probabilities must be right.",
    lesson="05_roc_auc",
    scikit_learn="roc_auc_score",
)
def roc_auc(
    y_true: Column,
    y_score: Column,
    *,
    pos_label: Label | None = None,
    average: Average = "binary",
    labels: Column | None = None,
) -> float:
    """Given one positive case and one negative case, how often does the positive one score higher?

    >>> roc_auc([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1])  # 3 of the 4 pairs
    0.75
    """

    def auc(scored: Scored) -> float:
        right, tied, pairs = ranked_pairs(scored)
        if not pairs:
            which = "every" if scored.actual.any() else "no"
            return undefined("roc_auc", f"{which} case is actually {scored.positive!r}, so there are 0 pairs to rank")
        return (right + tied / 2) / pairs

    return _averaged(auc, class_scores("roc_auc", y_true, y_score, labels).tasks(pos_label, average), average)


@declare(
    title="average precision",
    kind="scores",
    formula=r"\text{AP} = \sum \text{gain in recall} \times \text{precision}",
    synonyms=("AP", "area under the precision–recall curve", "PR AUC"),
    use_when="Positives are rare, and what matters is how many of the top-scoring cases are real.",
    avoid_when="You are comparing data sets: its baseline is the prevalence, so it moves when that does.",
    lesson="05_roc_auc",
    scikit_learn="average_precision_score",
)
def average_precision(
    y_true: Column,
    y_score: Column,
    *,
    pos_label: Label | None = None,
    average: Average = "binary",
    labels: Column | None = None,
) -> float:
    """Going down from the top score, what is the precision, on average, each time a positive case is caught?

    >>> average_precision([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3])  # the mean of 1/1 and 2/4
    0.75
    """

    def step_sum(scored: Scored) -> float:
        if not scored.actual.any():
            return undefined("average_precision", f"no case is actually {scored.positive!r} (TP + FN = 0)")
        _, caught, tp, flagged = catches(scored)
        precision = tp / flagged
        precision *= caught
        return float(precision.sum() / caught.sum())

    tasks = class_scores("average_precision", y_true, y_score, labels).tasks(pos_label, average)
    return _averaged(step_sum, tasks, average)


class Pairs(NamedTuple):
    """Of the pairs of one positive and one negative case: those where the positive scores higher, ties, and all."""

    right: int
    tied: int
    total: int


def ranked_pairs(scored: Scored) -> Pairs:
    """Count the pairs without listing them: look each positive score up among the sorted negative ones."""
    positives, negatives = scored.split()
    total = len(positives) * len(negatives)
    if not total:
        return Pairs(0, 0, 0)
    right = tied = 0
    for (block,) in in_blocks(positives):
        levels, _, repeats = _runs(block)
        below = _count_below(negatives, levels)
        ties = np.flatnonzero(negatives.take(below, mode="clip") == levels)
        equal = np.searchsorted(negatives, levels[ties], side="right") - below[ties]
        right, tied = right + int(below @ repeats), tied + int(equal @ repeats[ties])
    return Pairs(right, tied, total)


class Catches(NamedTuple):
    """At each score that a positive case has, highest first: positives newly caught, all caught, and all flagged."""

    thresholds: Floats
    caught: NDArray[np.intp]
    tp: NDArray[np.intp]
    flagged: NDArray[np.intp]


def catches(scored: Scored) -> Catches:
    """The thresholds at which recall rises. There must be a positive case."""
    positives, negatives = scored.split()
    levels, starts, repeats = _runs(positives)
    below = _count_below(negatives, levels)
    below += starts
    tp, flagged = np.subtract(len(positives), starts, out=starts), np.subtract(len(scored.actual), below, out=below)
    return Catches(levels[::-1], repeats[::-1], tp[::-1], flagged[::-1])


def _count_below(ordered: Floats, levels: Floats) -> NDArray[np.intp]:
    """For each level, the values under it. Both are sorted, so a block of levels need search only its own stretch."""
    below = np.empty(len(levels), dtype=np.intp)
    for block, counts in in_blocks(levels, below):
        first, last = np.searchsorted(ordered, block[[0, -1]])
        np.add(np.searchsorted(ordered[first:last], block), first, out=counts)
    return below


def _runs(ordered: Floats) -> tuple[Floats, NDArray[np.intp], NDArray[np.intp]]:
    """The distinct values of a sorted array, where each starts, and how often it occurs."""
    edges = np.flatnonzero(np.concatenate(([True], ordered[1:] != ordered[:-1], [True])))
    starts = edges[:-1]
    return ordered if len(starts) == len(ordered) else ordered[starts], starts, np.diff(edges)


def task_weights(tasks: Sequence[Scored], average: Average) -> list[int]:
    """Each class's say in the average: equal, or its number of actual cases."""
    return [int(np.count_nonzero(task.actual)) if average == "weighted" else 1 for task in tasks]


def _averaged(measure: Callable[[Scored], float], tasks: Sequence[Scored], average: Average) -> float:
    weights = task_weights(tasks, average)
    return sum(measure(task) * weight for task, weight in zip(tasks, weights, strict=True)) / sum(weights)
