"""Made-up data of any size, on which every explorer is tested and timed. Each gives an explorer's first arguments."""

from typing import Any

import numpy as np

Arguments = tuple[Any, ...]


def nothing(rows: int) -> Arguments:
    """For an explorer that takes no data."""
    return ()


def scores(rows: int) -> Arguments:
    """y_true, of which three in ten are 1, and y_score, the probabilities of a fair model."""
    y_true = (np.arange(rows) * 7 % 10 < 3).astype(int)
    evidence = np.random.default_rng(0).normal(1.8 * y_true - 0.9)
    return y_true, 1 / (1 + np.exp(0.85 - 1.8 * evidence))


def labels(rows: int) -> Arguments:
    """y_true and y_pred, both 0 or 1."""
    y_true, y_score = scores(rows)
    return y_true, (y_score >= 0.5).astype(int)


def classes(rows: int) -> Arguments:
    """y_true and y_pred, with four classes of unequal size."""
    random = np.random.default_rng(0)
    y_true, guess = random.choice(["ash", "birch", "elm", "oak"], (2, rows), p=[0.5, 0.3, 0.15, 0.05])
    return y_true, np.where(random.random(rows) < 0.6, y_true, guess)


def points(rows: int) -> Arguments:
    """x and y, scattered about a line."""
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, rows)
    return x, 20 + 3 * x + random.normal(0, 4, rows)


def numbers(rows: int) -> Arguments:
    """y_true and y_pred, both numbers."""
    x, y = points(rows)
    return y, 20 + 3 * x


def table(rows: int) -> Arguments:
    """X, with three features, and y, a number that depends on two of them."""
    random = np.random.default_rng(0)
    features = random.normal(size=(rows, 3))
    return features, 40 + 6 * features[:, 0] + 3 * np.abs(features[:, 1]) + random.normal(0, 3, rows)
