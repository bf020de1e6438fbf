RIGHT = {
    "mend_roc_point": ["def roc_point(y, s, t):\n    return [ml.false_positive_rate(y, s >= t), ml.recall(y, s >= t)]"],
    "perfect_auc_poor_accuracy": ["y_true = [0, 0, 1]\ny_score = [0.6, 0.7, 0.8]"],
    "good_auc_poor_ap": ["y_true = [0] * 9 + [1] + [0] * 81\ny_score = list(range(91, 0, -1))"],
}
WRONG = {
    "perfect_auc_poor_accuracy": [
        "y_true = [0, 0, 0, 1, 1]\ny_score = [0.1, 0.1, 0.2, 0.3, 0.4]",
        "y_true = [0, 0, 1, 1]\ny_score = [0.1, 0.3, 0.3, 0.4]",
    ],
    "good_auc_poor_ap": [
        "y_true = [0] * 9 + [1] + [0] * 80\ny_score = list(range(90, 0, -1))",
        "y_true = [0] * 8 + [1] + [0] * 90\ny_score = list(range(99, 0, -1))",
    ],
}
