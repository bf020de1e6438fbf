RIGHT = {
    "mend_majority_baseline": ["def majority_accuracy(y):\n    return np.bincount(y).max() / len(y)"],
    "accuracy_misleads": [
        "y_true = [0] + [1] * 19\nmodel_a = [1] * 20\nmodel_b = [0] * 3 + [1] * 17",
        "y_true = np.arange(100) < 2\nmodel_a = np.arange(100) < 0\nmodel_b = np.arange(100) < 10",
    ],
}
WRONG = {
    "accuracy_misleads": [
        "y_true = [1, 0, 0, 0]\nmodel_a = [0, 0, 0, 0]\nmodel_b = [1, 1, 0, 0]",
        "y_true = [1, 0, 0, 0, 0]\nmodel_a = [0, 0, 0, 0, 0]\nmodel_b = [1, 1, 1, 0, 0]",
    ],
}
