"""What every lesson promises a reader: its shape, live links, alt text, and nothing from another machine."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from metricslab.practice import ChoiceTask, CounterexampleTask, FunctionTask, NumberTask
from metricslab.practice.registry import all_exercises, all_quizzes
from tools.course.notebooks import SOURCES
from tools.course.running import ROOT

LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
NOTEBOOKS = [*LESSONS, *sorted(ROOT.glob("exercises/*.ipynb")), *sorted(ROOT.glob("solutions/*.ipynb"))]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("handbook/*"))]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(ROOT).as_posix())


def text_of(path, kind):
    return "\n\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind)


def outputs_of(path):
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


def page_of(path):
    """All that a reader sees of the file, as HTML."""
    markdown = MarkdownIt().enable("table")
    if path.suffix != ".ipynb":
        text = path.read_text(encoding="utf-8")
        return BeautifulSoup(markdown.render(text) if path.suffix == ".md" else text, "html.parser")
    shown = [output.get("data", {}).get("text/html", "") for output in outputs_of(path)]
    return BeautifulSoup(markdown.render(text_of(path, "markdown")) + "".join(shown), "html.parser")


def test_every_notebook_has_a_source():
    folders = {"lessons": ["notebooks"], "exercises": ["exercises", "solutions"]}
    built = {ROOT / folder / f"{source.stem}.ipynb" for source in SOURCES for folder in folders[source.parent.name]}
    assert built == set(NOTEBOOKS)
    assert [path.name[:2] for path in LESSONS] == [f"{number:02}" for number in range(max(13, len(LESSONS)))]


@each(LESSONS[1:])
def test_a_lesson_has_the_courses_shape(path):
    prose, code = text_of(path, "markdown"), text_of(path, "code")
    words = re.findall(r"[^\s|]*[A-Za-z0-9][^\s|]*", re.sub(r"\$\$.*?\$\$", "", prose, flags=re.DOTALL))
    assert 1200 <= len(words) <= 1700
    assert "**Guess first.**" in prose
    assert "## Summary" in prose
    assert f"(../exercises/{path.name})" in prose
    assert "explore." in code
    assert "sklearn" in code
    quizzes = re.findall(r'quiz\("(\w+)"\)', code)
    assert len(quizzes) >= 3
    assert sorted(quizzes) == sorted(quiz.id for quiz in all_quizzes() if quiz.lesson == path.stem)


@each(LESSONS[1:])
def test_a_lessons_exercises_are_all_in_its_notebook_and_of_every_kind(path):
    tasks = [task for task in all_exercises() if task.lesson == path.stem]
    placed = re.findall(r'^check\("(\w+)"', text_of(ROOT / "exercises" / path.name, "code"), flags=re.MULTILINE)
    assert sorted(placed) == sorted(task.id for task in tasks)
    assert len(tasks) >= 6
    assert {type(task) for task in tasks} >= {NumberTask, FunctionTask, ChoiceTask, CounterexampleTask}
    assert any(isinstance(task, FunctionTask) and "..." not in task.starter_code for task in tasks), "none to mend"


@each([*NOTEBOOKS, *PAGES])
def test_links_are_alive_and_pictures_are_local_and_described(path):
    page = page_of(path)
    for link in page.select("a[href]"):
        target = unquote(link["href"].partition("#")[0])
        assert target.startswith("https://") or (path.parent / target).exists(), link
    for picture in page.select("img"):
        assert len(picture.get("alt", "")) > 20, picture["src"][:50]
        assert picture["src"].startswith("data:") or (path.parent / picture["src"]).exists()


@each(NOTEBOOKS)
def test_nothing_is_saved_that_needs_a_kernel_or_this_machine(path):
    assert "widgets" not in nbformat.read(path, 4).metadata
    for output in outputs_of(path):
        data = output.get("data", {})
        assert not any("widget" in kind for kind in data)
        assert "image/png" not in data or "<img" in data.get("text/html", ""), "show it with plots.show"
        words = output.get("text", "") + data.get("text/plain", "") + "".join(output.get("traceback", []))
        assert not re.search(r"site-packages|ipykernel_\d|\.py:\d| at 0x", words)
        assert str(ROOT) not in words
