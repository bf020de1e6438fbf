"""What a model that knows nothing would score. These are the baselines that the worked steps quote."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

import metricslab as ml
from metricslab.metrics.declarations import Declaration
from metricslab.metrics.inputs import Floats
from metricslab.metrics.scored import Scored
from metricslab.report.cases import Cases


def baseline_of(about: Declaration, cases: Cases, options: Mapping[str, Any]) -> tuple[float, str]:
    """The baseline's value on this metric, and what it does to get it."""
    if cases.numbers is not None:
        return _for_numbers(about, cases.numbers[0])
    if about.kind == "labels" and cases.matrix is not None:
        return _for_labels(about, cases.matrix, options)
    if cases.scored is not None:
        return _for_scores(about, cases.scored)
    shares = np.array(list(cases.class_sizes.values())) / len(cases)
    value = -shares @ np.log(shares) if about.name == "log_loss" else 1 - shares @ shares
    return float(value), "predicts each class's share"


def _for_numbers(about: Declaration, actual: Floats) -> tuple[float, str]:
    squared = about.name in ("mse", "rmse", "r2")
    constant = actual.mean() if squared and np.ptp(actual) else np.median(actual)
    value = about.function(actual, np.full(len(actual), constant))
    if about.name == "r2" and not math.isnan(value):
        value = 0.0
    return value, f"predicts the {'mean' if squared else 'median'}"


def _for_labels(about: Declaration, matrix: ml.ConfusionMatrix, options: Mapping[str, Any]) -> tuple[float, str]:
    actual, predicted = matrix.counts.sum(axis=1), matrix.counts.sum(axis=0)
    if about.name in ("mcc", "cohen_kappa"):
        return 0.0, "guesses at random"
    if about.name in ("accuracy", "balanced_accuracy"):
        guesses, does = np.arange(len(actual)) == actual.argmax(), "picks the commonest class"
    elif about.name in ("f1", "fowlkes_mallows") and "average" not in options:
        guesses, does = np.array([label == matrix.pos_label for label in matrix.labels]), "flags every case"
    else:
        guesses, does = predicted, "shuffles the predictions"
    blind = ml.ConfusionMatrix(np.outer(actual, guesses), matrix.labels, matrix.pos_label)
    return about.function(blind, **options), does


def _for_scores(about: Declaration, scored: Scored) -> tuple[float, str]:
    prevalence = float(scored.actual.mean())
    value = about.function(scored.actual, np.full(len(scored.actual), prevalence))
    return value, "scores all cases alike" if about.direction == "higher" else "predicts the prevalence"
