"""95% intervals hold the true value 93% to 97% of the time. Run: python benchmarks/metrics_coverage.py [TRIALS]

Test sets are simulated from a known population, whose true values come from four million cases.
"""

import math
import sys
import warnings
from statistics import NormalDist

import numpy as np

import metricslab as ml

CASES = 300
PARAMETERS = {"beta": 2, "cost_fp": 1, "cost_fn": 5, "n_features": 1}


def population(rng, n):
    """For each kind of metric, the truth and two models. About 31% are positive, and the first AUC is 0.79."""
    signal, noise = 1.3 * rng.normal(size=n) - 1, rng.normal(size=n)
    a, b = 1 / (1 + np.exp(-signal)), 1 / (1 + np.exp(-signal - noise))
    y, level = rng.random(n) < a, 20 + 2 * rng.normal(size=n)
    return {
        "labels": (y, a >= 0.4, b >= 0.4),
        "scores": (y, a, b),
        "numbers": (level + rng.normal(size=n), level, level + noise / 2),
    }


def metric_coverage(name, everyone, trials, *, paired=False):
    about, rng = ml.declaration(name), np.random.default_rng(1)
    options = {key: PARAMETERS[key] for key in about.parameters}
    y, a, b = everyone[about.kind]
    true = about.function(y, a, **options) - (about.function(y, b, **options) if paired else 0)
    held = 0
    for seed in range(trials):
        data = population(rng, CASES)[about.kind][: 2 + paired]
        found = (ml.compare if paired else ml.interval)(name, *data, resamples=500, seed=seed, **options)
        held += found.low <= true <= found.high
    return held / trials, found.method


def auc_coverage(auc, positives, negatives, trials):
    """Normal scores, with the classes far enough apart to give this AUC."""
    rng, y = np.random.default_rng(1), np.repeat([1, 0], [positives, negatives])
    shift = math.sqrt(2) * NormalDist().inv_cdf(auc)
    found = (ml.interval(ml.roc_auc, y, rng.normal(size=len(y)) + shift * y) for _ in range(trials))
    return sum(each.low <= auc <= each.high for each in found) / trials, "delong"


def rows(trials):
    everyone = population(np.random.default_rng(0), 4_000_000)
    for auc in (0.6, 0.7, 0.8):
        for sizes in ((30, 30), (30, 300), (100, 100)):
            yield f"AUC {auc}, classes of {sizes[0]} and {sizes[1]}", *auc_coverage(auc, *sizes, 10 * trials)
    for name in ml.METRICS:
        yield f"{name}, {CASES} cases", *metric_coverage(name, everyone, trials)
    for name in ("accuracy", "f1", "roc_auc", "mae"):
        yield f"difference in {name}, {CASES} cases", *metric_coverage(name, everyone, trials, paired=True)


def main():
    warnings.simplefilter("error")
    missed = False
    for name, coverage, method in rows(int(sys.argv[1]) if sys.argv[1:] else 2000):
        within = 0.93 <= coverage <= 0.97
        print(f"{name:40}{method:10}{coverage:7.1%}{'' if within else '  missed'}", flush=True)
        missed |= not within
    return missed


if __name__ == "__main__":
    sys.exit(main())
