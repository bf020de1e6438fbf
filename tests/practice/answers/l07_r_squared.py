RIGHT = {
    "mend_r2": ["def score_heights(y, p):\n    return 1 - np.mean((y - p) ** 2) / np.var(y)"],
    "correlated_but_useless": ["y_true = [0.1, 0.2, 0.3]\ny_pred = [-0.1, 0.2, 0.5]"],
}
WRONG = {
    "correlated_but_useless": [
        "y_true = [1, 2, 3]\ny_pred = [11, 12, 13]",
        "y_true = [1, 2, 3]\ny_pred = [3, 2, 1]",
        "y_true = [1, 2, 3]\ny_pred = [0, 2, 4]",
        "y_true = [1, 2, 3]\ny_pred = [2, 2, 2]",
        "y_true = [2, 2, 2]\ny_pred = [1, 2, 3]",
    ],
}
