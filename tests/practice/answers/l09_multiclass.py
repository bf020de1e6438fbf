RIGHT = {
    "mend_macro_recall": ["def macro_recall(y, p):\n    return np.mean(np.bincount(y, y == p) / np.bincount(y))"],
    "weighted_hides_a_class": ['y_true = ["a"] * 97 + ["b", "c", "d"]\ny_pred = ["a"] * 97 + ["c", "d", "b"]'],
    "f1_without_skill": ["actual = [1] * 98 + [0, 0]\nflagged = [0] * 3 + [1] * 97"],
}
WRONG = {
    "weighted_hides_a_class": [
        "y_true = [0] * 18 + [1, 2]\ny_pred = [0] * 20",
        "y_true = [0] * 38 + [1, 2]\ny_pred = [0] * 39 + [2]",
        "y_true = [0] * 39 + [1]\ny_pred = [0] * 39 + [2]",
    ],
    "f1_without_skill": [
        "actual = [1] * 11 + [0]\nflagged = [1] * 12",
        "actual = [1] * 5 + [0]\nflagged = [0] + [1] * 5",
    ],
}
