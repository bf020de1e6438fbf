"""An exercise as notebook cells. The blank and the worked notebook are both made from these."""

from __future__ import annotations

from typing import Literal, NamedTuple

from metricslab.practice.model import ChoiceTask, NumberTask, Task, tidy


class NotebookCell(NamedTuple):
    role: Literal["prompt", "setup", "answer", "explanation"]
    kind: Literal["markdown", "code"]
    source: str


def answer_form(task: Task) -> str:
    """How the answer should be written, where the kind of task settles that."""
    if isinstance(task, ChoiceTask) and task.several:
        return f'Set `{task.name}` to a list of the letters of all that apply, each in quotes: `["x", "y"]`.'
    if isinstance(task, ChoiceTask):
        return f'Set `{task.name}` to one letter, in quotes: `"x"`.'
    if isinstance(task, NumberTask) and task.places == 0:
        return "You may round to a whole number."
    if isinstance(task, NumberTask) and task.places:
        return f"If you round, keep at least {task.places} decimal place{'s' * (task.places > 1)}."
    return ""


def prompt_markdown(task: Task) -> str:
    """The whole question: the prompt, any options, and the form of the answer."""
    options = task.lettered if isinstance(task, ChoiceTask) else {}
    listed = "\n".join(f"- **{letter}.** {task.say(option.text)}" for letter, option in options.items())
    return "\n\n".join(filter(None, [task.say(task.prompt), listed, answer_form(task)]))


def notebook_cells(task: Task, *, solved: bool, number: int | None = None) -> list[NotebookCell]:
    """The cells of one exercise. The check ends the answer's cell, so it never judges a stale answer."""
    heading = f"## {number}. {task.title}" if number else f"## {task.title}"
    code = task.solution_code if solved else task.starter_code
    gap = "\n\n\n" if code.splitlines()[-1].startswith(" ") else "\n\n"
    cells = [
        NotebookCell("prompt", "markdown", f"{heading}\n\n{prompt_markdown(task)}"),
        NotebookCell("setup", "code", f"{tidy(task.setup)}\n{tidy(task.show)}".strip()),
        NotebookCell("answer", "code", f'{code}{gap}check("{task.id}", {task.name})'),
        NotebookCell("explanation", "markdown", task.say(task.explanation) if solved else ""),
    ]
    return [cell for cell in cells if cell.source]
