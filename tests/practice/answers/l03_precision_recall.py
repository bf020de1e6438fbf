RIGHT = {
    "mend_recall_at": ["def recall_at(y, s, t):\n    return np.mean(s[y == 1] >= t)"],
    "precision_dips": ["y_true = [0] + [1] * 9\ny_score = [0.7] + [0.3] * 9"],
}
WRONG = {
    "precision_dips": [
        "y_true = [0, 1, 1, 1]\ny_score = [0.9, 0.8, 0.6, 0.5]",
        "y_true = [0, 1, 1, 1, 1]\ny_score = [0.6, 0.6, 0.6, 0.5, 0.4]",
    ],
}
