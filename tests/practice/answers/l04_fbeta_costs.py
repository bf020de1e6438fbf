RIGHT = {
    "mend_cost_at": ["def cost_at(y, s, t):\n    return ml.expected_cost(y, s >= t, cost_fp=1, cost_fn=5)"],
    "better_f1_higher_cost": ["y_true = [1, 0, 0]\npred_a = [1, 1, 1]\npred_b = [0, 0, 0]"],
}
WRONG = {
    "better_f1_higher_cost": [
        "y_true = [1, 1, 0, 0]\npred_a = [1, 1, 1, 0]\npred_b = [1, 0, 0, 0]",
        "y_true = [1, 1, 0, 0]\npred_a = [1, 1, 1, 1]\npred_b = [1, 0, 0, 0]",
    ],
}
