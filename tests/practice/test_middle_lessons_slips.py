"""A beginner's slips in the exercises of lessons 04 to 07, and the names that the checker gives them."""

import numpy as np
import pytest

import metricslab as ml
from metricslab.practice import check


def wins(t, s):
    return sum((a > b) + (a == b) / 2 for a in s[t == 1] for b in s[t == 0])


SLIPS = [
    ("fowlkes_mallows", "root_of_one", lambda t, p: ml.precision(t, p) * ml.recall(t, p) ** 0.5),
    ("fowlkes_mallows", "halved", lambda t, p: (ml.precision(t, p) * ml.recall(t, p)) ** 1 / 2),
    ("beta_from_costs", "root_of_one", lambda a, b: b / a**0.5),
    ("beta_from_costs", "halved", lambda a, b: (b / a) ** 1 / 2),
    ("expected_cost", "fixed_prices", lambda t, p, a, b: np.mean((p > t) + 5 * (p < t))),
    ("auc_by_hand", "count", 8.5),
    ("precision_from_roc", "rate_of_all_cases", 0.153),
    ("roc_auc", "not_over_pairs", wins),
    ("roc_auc", "not_over_pairs", lambda t, s: wins(t, s) / len(t)),
    ("mse", "square_of_one", lambda t, p: np.mean(t - p**2)),
    ("rmse", "halved", lambda t, p: np.mean((t - p) ** 2) ** 1 / 2),
    ("median_ae", "unsorted", lambda t, p: abs(t - p)[len(t) // 2]),
    ("r2_from_rmse", "sign_dropped", 0.44),
    ("r2_from_rmse", "complement", 1.44),
    ("r2", "mean_against_sum", lambda t, p: 1 - np.mean((t - p) ** 2) / sum((t - t.mean()) ** 2)),
    ("adjusted_r2", "brackets", lambda t, p, k: 1 - (1 - ml.r2(t, p)) * (len(t) - 1) / len(t) - k - 1),
]


@pytest.mark.parametrize(("id", "mistake", "answer"), SLIPS, ids=[f"{id}-{mistake}" for id, mistake, _ in SLIPS])
def test_a_slip_is_named(id, mistake, answer):
    feedback = check(id, answer)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake), str(feedback)


def test_both_recipes_for_average_precision_pass():
    def by_catches(t, s):
        return np.mean([ml.precision(t, s >= cut) for cut in s[t == 1]])

    def by_recall_gained(t, s):
        return sum(ml.precision(t, s >= cut) * np.mean(s[t == 1] == cut) for cut in set(s))

    assert [check("average_precision", recipe).status for recipe in (by_catches, by_recall_gained)] == ["correct"] * 2
