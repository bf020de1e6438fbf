RIGHT = {
    "mend_unpacking": ["def cancers_caught(t, p):\n    return sum(a == b == 1 for a, b in zip(t, p))"],
    "alarms_mostly_false": ["tp, fn, fp, tn = 19, 1, 171, 3249"],
}
WRONG = {
    "alarms_mostly_false": [
        "tp, fn, fp, tn = 19, 1, 170, 3249",
        "tp, fn, fp, tn = 19, 1, 171, 3248",
        "tp, fn, fp, tn = 18, 1, 171, 3249",
        "tp, fn, fp, tn = 0, 0, 1, 99",
    ],
}
