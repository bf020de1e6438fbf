RIGHT = {
    "mend_out_of_fold": ["def out_of_fold(y, folds):\n    return [y[folds != fold].mean() for fold in folds]"],
    "unlucky_folds": ["eight_prices = [0, 1, 1, 0, 10, 11, 11, 10]", "eight_prices = [0] * 4 + [11] * 4"],
}
WRONG = {
    "unlucky_folds": [
        "eight_prices = [0, 10] * 4",
        "eight_prices = [0] * 4 + [9] * 4",
        "eight_prices = [0] * 4 + [13] * 4",
        "eight_prices = [0, 0, 10, 10]",
    ],
}
