"""Exercises that say what went wrong. Learners need `check`, `hint`, `solution`, `quiz` and `progress`."""

from metricslab.practice import inputs
from metricslab.practice.cells import notebook_cells
from metricslab.practice.inputs import Inputs
from metricslab.practice.model import (
    ChoiceTask,
    Condition,
    CounterexampleTask,
    FunctionTask,
    Mistake,
    NumberTask,
    Option,
    Quiz,
    Task,
)
from metricslab.practice.registry import all_exercises, all_quizzes, find_exercise, find_quiz, mend, register

__all__ = [
    "ChoiceTask",
    "Condition",
    "CounterexampleTask",
    "FunctionTask",
    "Inputs",
    "Mistake",
    "NumberTask",
    "Option",
    "Quiz",
    "Task",
    "all_exercises",
    "all_quizzes",
    "find_exercise",
    "find_quiz",
    "inputs",
    "mend",
    "notebook_cells",
    "register",
]
