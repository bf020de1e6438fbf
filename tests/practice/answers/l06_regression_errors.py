RIGHT = {
    "mend_baseline_mae": ["def baseline_mae(y):\n    return min(np.abs(y - guess).mean() for guess in y)"],
    "mae_and_rmse_disagree": ["y_true = [0] * 10\nsteady = [1, -1] * 5\nerratic = [-4] + [0] * 9"],
}
WRONG = {
    "mae_and_rmse_disagree": [
        "y_true = [0] * 4\nsteady = [2] * 4\nerratic = [4, 0, 0, 0]",
        "y_true = [0] * 5\nsteady = [2] * 5\nerratic = [6, 0, 0, 0, 0]",
        "y_true = steady = erratic = [1, 2]",
    ],
}
