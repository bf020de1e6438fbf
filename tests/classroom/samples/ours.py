from metricslab.classroom import Personal
from metricslab.practice import Condition, CounterexampleTask, Mistake, NumberTask

clinic = Personal(
    NumberTask(
        id="clinic_recall",
        title="The clinic's recall",
        lesson="03_precision_recall",
        name="clinic_recall",
        places=3,
        prompt=lambda v: f"A test finds {v.found} ill patients and misses {v.missed}. What is its recall?",
        solution="clinic_recall = found / (found + missed)",
        mistakes=[Mistake("odds", "Left TP out", "The ill include those found.", lambda v: v.found / v.missed)],
    ),
    draw=lambda rng: {"found": rng.integers(60, 200), "missed": rng.integers(10, 50)},
)

skewed = CounterexampleTask(
    id="skewed",
    title="A mean that misleads",
    name="errors",
    prompt="List five errors whose mean is above four of them.",
    solution="errors = [0, 0, 0, 0, 9]",
    conditions=lambda errors: [Condition("Four are below the mean", "", sum(errors < errors.mean()) == 4)],
)

EXERCISES = [clinic, skewed]
