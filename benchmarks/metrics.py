"""The metrics beside scikit-learn, rapidstats and polars-ds. Run: python benchmarks/metrics.py

Needs the `bench` dependency group. All get the same NumPy arrays and one thread, and must agree on the value.
Times are the least CPU time of several runs, input checks included.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1", RAYON_NUM_THREADS="1")

import math
import sys
import time
import tracemalloc
from functools import partial

import numpy as np
import polars as pl
import polars_ds as pds
import rapidstats
from rapidstats import metrics as rapid
from sklearn import metrics as sk

import metricslab as ml

MILLION = 1_000_000


def seconds(work, budget=0.5):
    """The least CPU time of one call, over at least three timings unless a call takes seconds."""
    times, calls = [], 1
    while (len(times) < 3 and sum(times) < 2) or sum(times) * calls < budget:
        start = time.process_time()
        for _ in range(calls):
            work()
        elapsed = time.process_time() - start
        if elapsed < 0.002:
            calls *= 4
        else:
            times.append(elapsed / calls)
    return min(times)


def classified(n):
    rng = np.random.default_rng(0)
    y = (rng.random(n) < 0.3).astype(np.int64)
    scores = 1 / (1 + np.exp(1 - 1.2 * y - rng.normal(size=n)))
    return y, scores, (scores >= 0.5).astype(np.int64)


def ten_classes(n):
    rng = np.random.default_rng(0)
    y = rng.integers(10, size=n)
    return y, np.where(rng.random(n) < 0.7, y, rng.integers(10, size=n))


def measured(n):
    rng = np.random.default_rng(0)
    y = rng.normal(size=n)
    return y, y + rng.normal(size=n) / 2


def polars_ds(query, y, other, field=None):
    found = pl.DataFrame({"y": y, "other": other}).select(query("y", "other")).item()
    return found[field] if field else found


def looped_bootstrap(metric, y, other):
    """What a scikit-learn user writes. It gives the width of the interval."""
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(y), size=len(y)) for _ in range(1000))
    return np.ptp(np.percentile([metric(y[rows], other[rows]) for rows in draws], [2.5, 97.5]))


def our_bootstrap(metric, y, other):
    found = ml.interval(metric, y, other, method="bootstrap", resamples=1000)
    return found.high - found.low


def rapid_bootstrap(y, scores):
    low, _, high = rapidstats.Bootstrap(iterations=1000, seed=0, n_jobs=1).roc_auc(y, scores)
    return high - low


def races():
    """Each is a name, the least speed-up, the data, our way, scikit-learn's, and the peers'."""
    y, scores, labels = classified(MILLION)
    small, numbers = classified(10_000), measured(MILLION)
    f1_peers = {
        "rapidstats": lambda y, p: rapid.confusion_matrix(y, p).fbeta,
        "polars-ds": partial(polars_ds, partial(pds.query_confusion_matrix, all_metrics=True), field="f1"),
    }
    auc_peers = {"rapidstats": rapid.roc_auc, "polars-ds": partial(polars_ds, pds.query_roc_auc)}
    ap_peers = {
        "rapidstats": rapid.average_precision,
        "polars-ds": partial(polars_ds, pds.query_binary_metrics, field="avg_precision"),
    }
    mse_peers = {"rapidstats": rapid.mean_squared_error, "polars-ds": partial(polars_ds, pds.query_l2)}
    r2_peers = {"rapidstats": rapid.r2, "polars-ds": partial(polars_ds, pds.query_r2)}
    yield "F1, 100 rows", 50, (y[:100], labels[:100]), ml.f1, sk.f1_score, {}
    yield (
        "Confusion matrix, a million rows", 25, (y, labels),
        lambda y, p: ml.confusion_matrix(y, p).tp, lambda y, p: sk.confusion_matrix(y, p)[1, 1],
        {
            "rapidstats": lambda y, p: rapid.confusion_matrix(y, p).tp,
            "polars-ds": partial(polars_ds, pds.query_confusion_matrix, field="tp"),
        },
    )  # fmt: skip
    yield "F1, a million rows", 25, (y, labels), ml.f1, sk.f1_score, f1_peers
    yield (
        "Ten-class report, a million rows", 20, ten_classes(MILLION),
        lambda y, p: ml.classification_report(y, p).macro.f1,
        lambda y, p: sk.classification_report(y, p, output_dict=True)["macro avg"]["f1-score"], {},
    )  # fmt: skip
    yield "AUC, a million rows", 6, (y, scores), ml.roc_auc, sk.roc_auc_score, auc_peers
    yield (
        "Average precision, a million rows",
        5,
        (y, scores),
        ml.average_precision,
        sk.average_precision_score,
        ap_peers,
    )
    yield "MSE, a million rows", 1.5, numbers, ml.mse, sk.mean_squared_error, mse_peers
    yield "R², a million rows", 1.3, numbers, ml.r2, sk.r2_score, r2_peers
    yield (
        "Bootstrap of AUC, 10,000 rows", 30, small[:2],
        partial(our_bootstrap, ml.roc_auc), partial(looped_bootstrap, sk.roc_auc_score),
        {"rapidstats": rapid_bootstrap},
    )  # fmt: skip
    yield (
        "Bootstrap of F1, 10,000 rows", 1000, small[::2],
        partial(our_bootstrap, ml.f1), partial(looped_bootstrap, sk.f1_score), {},
    )  # fmt: skip


def race(name, target, data, ours, theirs, peers):
    value, own = ours(*data), seconds(partial(ours, *data))
    ratios, misses = {}, []
    for rival, work in {"scikit-learn": theirs, **peers}.items():
        if not math.isclose(work(*data), value, rel_tol=0.15 if name.startswith("Bootstrap") else 1e-6):
            misses.append(f"{name}: {rival} gives another value")
        ratios[rival] = seconds(partial(work, *data)) / own
        if ratios[rival] < (target if rival == "scikit-learn" else 1):
            misses.append(f"{name}: {ratios[rival]:.2f} times as fast as {rival}")
    others = "".join(f"  {rival} {ratios[rival]:.1f}×" for rival in peers)
    print(f"{name:35}{1000 * own:9.3f} ms  scikit-learn {ratios['scikit-learn']:,.1f}× (target {target:,}){others}")
    return misses


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(function, data, budget=2):
    """Ten million rows against the same rows a million at a time, by turns: the growth in user time, and in all.

    The target is held to user time. The rest is the kernel clearing fresh pages, which only the large call pays for:
    the allocator recycles the small calls' arrays.
    """
    tenths = [[column[at : at + MILLION] for column in data] for at in range(0, 10 * MILLION, MILLION)]
    spent = np.zeros((2, 2))
    while spent.sum() < budget:
        for row, calls in zip(spent, (tenths, [data]), strict=True):
            start = os.times()
            for columns in calls:
                function(*columns)
            row += np.subtract(os.times(), start)[:2]
    return 10 * spent[1, 0] / spent[0, 0], 10 * spent[1].sum() / spent[0].sum()


def scaling():
    """From one million rows to ten: the growth in time, and the extra memory as a multiple of the input."""
    (y, scores, labels), numbers = classified(10 * MILLION), measured(10 * MILLION)
    jobs = [(f, (y, labels)) for f in (ml.confusion_matrix, ml.f1)]
    jobs += [(ml.classification_report, ten_classes(10 * MILLION))]
    jobs += [(f, (y, scores)) for f in (ml.roc_auc, ml.average_precision, ml.log_loss, ml.brier)]
    jobs += [(f, numbers) for f in (ml.mse, ml.mae, ml.median_ae, ml.r2)]
    limit, misses = 10 * 7 / 6, []
    print(f"\nTen million rows against one million (n log n grows {limit:.1f} times)")
    for function, data in jobs:
        user, overall = growth(function, data)
        memory = peak_bytes(partial(function, *data)) / sum(column.nbytes for column in data)
        print(
            f"{function.__name__:35}{user:5.1f} times the user time ({overall:.1f} with the kernel's), "
            f"extra memory {memory:.2f} times the input"
        )
        misses += [f"{function.__name__}: time grows {user:.1f} times"] * bool(user > limit)
        misses += [f"{function.__name__}: memory is {memory:.1f} times the input"] * (memory >= 3)
    return misses


def ties():
    y, scores, _ = classified(MILLION)
    misses = []
    print("\nTied scores against distinct ones, a million rows")
    for function in (ml.roc_auc, ml.average_precision):
        distinct = seconds(partial(function, y, scores))
        for places in (1, 3):
            ratio = seconds(partial(function, y, scores.round(places))) / distinct
            print(f"{function.__name__:35}{ratio:5.2f} times the time with {10**places + 1:,} possible scores")
            misses += [f"{function.__name__}: ties take {ratio:.2f} times as long"] * (ratio > 1)
    return misses


def main():
    misses = [miss for entry in races() for miss in race(*entry)] + scaling() + ties()
    print("".join(f"\nMissed. {miss}" for miss in misses))
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
