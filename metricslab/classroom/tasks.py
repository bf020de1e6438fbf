"""What an assignment adds to the kinds of exercise: personal data, and answers in words."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any

from numpy.random import Generator

from metricslab.metrics.errors import InputError
from metricslab.practice import Task, all_exercises

Draw = Callable[[Generator], Mapping[str, Any]]

BLANK_WORDS = "Write your answer here."


@dataclass(frozen=True)
class Personal:
    """A task whose data differs from student to student.

    `draw(rng)` returns the data by name: numbers, text, lists or arrays. A handout sets those names, with arrays as
    lists, just above the task's own `setup`.
    """

    task: Task
    draw: Draw


@dataclass(frozen=True, kw_only=True, eq=False)
class WrittenTask(Task):
    """Answer in words. The instructor marks it by the `guide`, which students never see."""

    guide: str

    @property
    def starter_code(self) -> str:
        return f'{self.name} = r"""\n{BLANK_WORDS}\n"""'

    @property
    def solution_code(self) -> str:
        return f'{self.name} = "Marked by the instructor, with the guide below."'


@cache
def exercises_in(filename: str, source: str) -> dict[str, Task | Personal]:
    """Run an exercise module, and return by id the tasks that it lists in `EXERCISES` or passes to `register`."""
    before = set(all_exercises())
    module = ModuleType(f"metricslab_exercises_{filename.removesuffix('.py')}")
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, filename, "exec"), vars(module))
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == filename]
        where = f" at line {lines[-1]}" if lines else ""
        raise InputError(f"{filename} stopped{where}: {type(error).__name__}: {error}") from None
    exercises = getattr(module, "EXERCISES", [])
    if not isinstance(exercises, list | tuple) or not all(isinstance(each, Task | Personal) for each in exercises):
        raise InputError(f"EXERCISES in {filename} must be a list of tasks, each plain or wrapped in Personal.")
    registered = [task for task in all_exercises() if task not in before]
    return {(each.task if isinstance(each, Personal) else each).id: each for each in (*registered, *exercises)}
