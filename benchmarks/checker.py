"""A typical check answers within 100 ms, feedback and all. Run: python benchmarks/checker.py

Each exercise is checked with a right answer and with its first known mistake. "First" is the first check of that
exercise in a kernel, which also works out its inputs and the values of its mistakes.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from typing import Any

from metricslab.practice import FunctionTask, all_exercises, check

TARGET_MS = 100


def milliseconds(id: str, answer: Any, status: str) -> float:
    start = time.perf_counter()
    feedback = check(id, answer)
    str(feedback), feedback._repr_html_()
    elapsed = 1000 * (time.perf_counter() - start)
    if bool(feedback) != (status == "correct"):
        sys.exit(f"{id}: expected {status}, got {feedback.status}")
    return elapsed


def measure() -> dict[str, dict[str, float]]:
    times: dict[str, dict[str, float]] = {"first, right": {}, "again, right": {}, "again, wrong": {}}
    for task in all_exercises():
        if isinstance(task, FunctionTask) and task.mistakes:
            times["first, right"][task.id] = milliseconds(task.id, task.answer, "correct")
            times["again, right"][task.id] = milliseconds(task.id, task.answer, "correct")
            times["again, wrong"][task.id] = milliseconds(task.id, task.mistakes[0].forms[0], "wrong")
    return times


def main() -> int:
    os.environ.pop("METRICSLAB_PROGRESS", None)
    with tempfile.TemporaryDirectory() as course, chdir(course):
        Path(".metricslab").mkdir()
        times = measure()
    print(f"{'Check of a function':22}{'median':>10}{'slowest':>10}")
    for name, each in times.items():
        slowest = max(each, key=lambda id: each[id])
        print(f"{name:22}{statistics.median(each.values()):7.0f} ms{each[slowest]:7.0f} ms  ({slowest})")
    met = all(statistics.median(each.values()) <= TARGET_MS for each in times.values())
    print(f"Target: every median within {TARGET_MS} ms. {'Met' if met else 'Missed'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
