import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score

from metricslab import datasets, explore

HOUSES = datasets.load("houses")
X, PRICE = HOUSES.X, HOUSES["price"]


@pytest.mark.parametrize(("k", "seed"), [(2, 0), (5, 3), (10, 9)])
@pytest.mark.parametrize("features", [X, np.column_stack([X, X[:, 1], np.ones(len(X))])], ids=["plain", "redundant"])
def test_the_scores_are_scikit_learns(features, k, seed):
    scores = cross_val_score(LinearRegression(), X, PRICE, cv=KFold(k, shuffle=True, random_state=seed))
    assert explore.folds(features, PRICE, k=k, seed=seed).readout.sentence.endswith(
        f"from {scores.min():.2f} to {scores.max():.2f}. "
        f"The mean is {scores.mean():.2f} and the standard deviation is {scores.std(ddof=1):.2f}."
    )


def test_one_feature_may_be_a_plain_list():
    assert "The mean is 1.00" in explore.folds(list(range(12)), list(range(0, 24, 2))).readout.sentence


def test_ten_rows_are_enough_and_a_fold_that_never_varies_is_explained():
    assert "R² is undefined" in explore.folds(range(10), [1] + [0] * 9).readout.sentence
