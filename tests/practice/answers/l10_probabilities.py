RIGHT = {
    "mend_bin_share": ["def top_bin(y, s, low):\n    return [s[s >= low].mean(), y[s >= low].mean()]"],
    "perfect_auc_poor_brier": ["y_true = [0, 1, 1]\ny_score = [0.01, 0.02, 0.03]"],
    "brier_and_log_loss_disagree": ["y_true = [1, 0]\nscore_a = [0.001, 0.01]\nscore_b = [0.2, 0.8]"],
}
WRONG = {
    "perfect_auc_poor_brier": ["y_true = [0, 1]\ny_score = [0.98, 0.99]", "y_true = [0, 0, 1]\ny_score = [0.9] * 3"],
    "brier_and_log_loss_disagree": [
        "y_true = [1, 0]\nscore_a = [0.9, 0.1]\nscore_b = [0.6, 0.4]",
        "y_true = [1, 0]\nscore_a = [0.2, 0.8]\nscore_b = [0.001, 0.01]",
    ],
}
