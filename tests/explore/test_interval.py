import re

import pytest
from scipy.stats import binomtest

import metricslab as ml
from metricslab import explore
from metricslab.explore import kit
from tests.explore.driving import move, sentence
from tests.explore.test_every_explorer import visit_the_ends

# TP 15, FN 5, FP 10, TN 70
WORLD = [1] * 20 + [0] * 80, [1] * 15 + [0] * 5 + [1] * 10 + [0] * 70


@pytest.mark.parametrize(
    ("metric", "part", "whole"),
    [("accuracy", 85, 100), ("precision", 15, 25), ("recall", 15, 20), ("specificity", 70, 80)],
)
def test_the_typical_interval_is_wilsons(metric, part, whole):
    low, high = binomtest(4 * part, 4 * whole).proportion_ci(0.9, "wilson")
    words = repr(explore.interval(*WORLD, metric=metric, size=400, level=0.9))
    assert words.startswith(f"The true {metric} is {kit.percent(part / whole)}.")
    assert f"is {100 * (high - low):.1f} points wide" in words


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_the_intervals_hold_the_truth_as_often_as_their_level(level):
    explorer, held = explore.interval(*WORLD, metric=ml.recall, size=1600, level=level), 0
    for seed in range(10):
        move(explorer, "seed", seed)
        held += int(re.search(r"in (\d+) of 40", sentence(explorer))[1])
    assert held / 400 == pytest.approx(level, abs=3 * (level * (1 - level) / 400) ** 0.5)


def test_test_sets_with_no_positive_are_counted_apart():
    rare = [1, 1] + [0] * 198, [1] + [0] * 199
    explorer = explore.interval(*rare, metric="recall", size=25)
    scored, empty = re.search(r"of (\d+)\. The other (\d+) drew 0 out of 0", repr(explorer)).groups()
    assert int(scored) + int(empty) == 40
    visit_the_ends(explorer)


def test_a_metric_with_no_true_value_is_refused():
    with pytest.raises(ml.InputError, match="no flagged case"):
        explore.interval([0, 1], [0, 0], metric="precision")


def test_a_metric_that_is_not_a_share_is_refused():
    with pytest.raises(ml.InputError, match=r"ml\.interval"):
        explore.interval(*WORLD, metric=ml.f1)
