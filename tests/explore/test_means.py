import pytest

import metricslab as ml
from metricslab import explore


def test_the_three_means_of_one_and_a_quarter():
    assert "62.5%, the geometric mean is 50% and F1 is 40%" in repr(explore.means(precision=1, recall=0.25))


def test_it_starts_at_the_learners_own_precision_and_recall():
    explorer = explore.means(["a", "a", "a", "a", "b"], ["a", "b", "b", "b", "a"], pos_label="a")
    assert explorer.values == {"precision": 0.5, "recall": 0.25}


def test_f1_is_zero_when_nothing_is_caught():
    assert "F1 is 0%" in repr(explore.means(precision=0, recall=0))


def test_an_undefined_start_is_named():
    with pytest.raises(ml.InputError, match="precision is undefined"):
        explore.means([1, 0], [0, 0])
