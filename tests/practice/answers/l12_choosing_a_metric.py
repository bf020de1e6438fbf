RIGHT = {
    "metrics_disagree": ["y_true = [1] * 5 + [0] * 4\nmodel_a = [1] * 4 + [0] * 5\nmodel_b = [1] * 9"],
    "audit_mend_recall": ["def share_caught(bad, refused):\n    return refused[bad == 1].mean()"],
    "audit_mend_auc": [
        "from sklearn.metrics import roc_auc_score\ndef ranking_quality(y, s):\n    return roc_auc_score(y, s)"
    ],
    "audit_saving": [
        "def saving(t, p):\n"
        "    bill = lambda p: (sum(p[t == 0]) + 5 * sum(1 - p[t == 1])) / len(t)\n"
        "    return min(bill(0 * p), bill(0 * p + 1)) - bill(p)"
    ],
}
WRONG = {
    "metrics_disagree": ["y_true = [1] * 5 + [0] * 5\nmodel_a = [1] * 4 + [0] * 6\nmodel_b = [1] * 10"],
}
