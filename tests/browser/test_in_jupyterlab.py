"""The course as a learner meets it, in real JupyterLab. One server serves them all, since starting it is slow."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from metricslab import explore
from tests.browser.checks import assert_only_stills, errors, outside_requests, serious_faults
from tools.browser import driven_lab, write_notebook

GALLERY = [
    "import metricslab as ml\nfrom metricslab import explore, plots\nfrom metricslab.explore import kit\n"
    "from metricslab.practice import check, hint, progress, quiz, solution",
    *(f"explore.{name}(*kit.EXAMPLES[{name!r}](60))" for name in explore.__all__),
    "quiz('quiz_precision_divides')",
    "check('recall', lambda y_true, y_pred: (y_true * y_pred).sum() / y_pred.sum())",
    "check('recall', lambda y_true, y_pred: (y_true * y_pred).sum() / y_true.sum())",
    "check('recall', ...)",
    "hint('recall', 2)",
    "solution('recall')",
    "progress()",
    "ml.explain(ml.precision, *kit.examples.labels(20))",
    "ml.explain(ml.roc_auc, *kit.examples.scores(20))",
    "ml.explain(ml.r2, *kit.examples.numbers(20))",
    "ml.confusion_matrix(range(12), range(12))",  # so wide that it scrolls
    "plots.show(plots.roc(*kit.examples.scores(60)))",
]


@pytest.fixture(scope="module")
def lab(chromium_path):
    with driven_lab() as lab:
        yield lab


def cell_with(notebook, code):
    return next(index for index, source in enumerate(notebook.sources()) if code in source)


def brightness(element):
    """How light the element's ground is on the screen, from 0 to 255."""
    return np.median(Image.open(BytesIO(element.screenshot())).convert("L"))


def test_a_lesson_from_a_fresh_clone_to_the_next_day(lab):
    lesson = lab.open("notebooks/03_precision_recall.ipynb", width=900)
    page = lesson.page
    assert_only_stills(lesson)
    assert serious_faults(lesson, ".ml-still") == []

    lesson.run_all()
    assert errors(lesson) == []
    expect(page.locator(".ml-still:visible")).to_have_count(0)
    explorer = lesson.cell(cell_with(lesson, "explore.threshold("))
    slider, sentence = explorer.get_by_role("slider", name="Threshold"), explorer.locator(".ml-sentence")
    expect(sentence).to_have_attribute("aria-live", "polite")
    slider.press("ArrowRight")
    expect(sentence).to_contain_text("At threshold 0.51")
    expect(slider).to_have_attribute("aria-valuetext", "0.51")
    slider.press("Home")
    expect(sentence).to_contain_text("recall is 100%")
    expect(explorer.locator(".ml-formulas mjx-container")).to_have_count(2)
    expect(explorer.locator(".ml-formulas mjx-container").last.locator("mjx-mn").last.locator("mjx-c")).to_have_class(
        [re.compile(f"mjx-c{ord(digit):X}") for digit in "100"]
    )

    options = lesson.cell(cell_with(lesson, 'quiz("')).locator("details")
    right = options.filter(has=page.get_by_text("Yes, this one", exact=True)).first
    expect(right.get_by_text("Yes, this one", exact=True)).to_be_hidden()
    right.locator("summary").click()
    expect(right.get_by_text("Yes, this one", exact=True)).to_be_visible()

    lesson.save_and_reopen()
    assert "widget-view" in (lab.folder / "notebooks/03_precision_recall.ipynb").read_text(encoding="utf-8")
    page.get_by_text("Error displaying widget").first.wait_for(state="attached")
    assert_only_stills(lesson)
    lesson.set_dark(True)
    assert brightness(page.locator(".ml-still img").first) < 40
    assert outside_requests(lesson) == []
    lesson.close()


def test_a_saved_widget_shows_no_error_where_the_notebook_is_untrusted(lab):
    start = lab.open("notebooks/00_start_here.ipynb")
    start.run_cell(cell_with(start, "import metricslab"))
    expect(start.run_cell(cell_with(start, "explore.prevalence(")).get_by_role("slider")).to_be_visible()
    start.save_and_reopen()  # the cells that were not run keep it untrusted
    assert "widget-view" in (lab.folder / "notebooks/00_start_here.ipynb").read_text(encoding="utf-8")
    expect(start.page.locator(".jp-OutputArea-output > style")).to_have_count(0)
    assert_only_stills(start)
    assert outside_requests(start) == []
    start.close()


def test_an_exercise_untried_then_wrong_then_right(lab):
    exercises = lab.open("exercises/03_precision_recall.ipynb")
    exercises.run_all()
    assert errors(exercises) == []
    task = cell_with(exercises, 'check("recall"')
    blank = exercises.sources()[task]
    expect(exercises.cell(task)).to_contain_text("Not tried yet")
    wrong = exercises.run_cell(task, blank.replace("...", "(y_true * y_pred).sum() / y_pred.sum()"))
    expect(wrong).to_contain_text(re.compile("Not right yet.*precision", re.DOTALL | re.IGNORECASE))
    right = exercises.run_cell(task, blank.replace("...", "(y_true * y_pred).sum() / y_true.sum()"))
    expect(right.get_by_text("Correct", exact=True)).to_be_visible()
    assert outside_requests(exercises) == []
    exercises.close()


@pytest.fixture(scope="module")
def gallery(lab):
    """Every explorer and every other kind of output, in a window 900 pixels wide with the file browser open."""
    write_notebook(lab.folder / "gallery.ipynb", GALLERY)
    notebook = lab.open("gallery.ipynb", width=900)
    notebook.run_all()
    assert errors(notebook) == []
    expect(notebook.page.locator(".ml-explorer:visible")).to_have_count(len(explore.__all__))
    yield notebook
    notebook.close()


def test_every_control_works_by_keyboard(gallery):
    for explorer in gallery.page.locator(".ml-explorer").all():
        for control in explorer.locator(".ml-control").all():
            handle = control.locator("[role=slider], input[type=checkbox], input:checked, select, button").first
            key = handle.evaluate(
                """handle => {
                    handle.closest(".ml-explorer").querySelectorAll(".ml-picture svg, .ml-sentence p").forEach(
                        part => part.classList.add("stale"));
                    handle.focus();
                    if (handle.tabIndex < 0 || document.activeElement !== handle) return null;
                    if (handle.role === "slider") return +handle.ariaValueNow ? "ArrowLeft" : "ArrowRight";
                    if (handle.type === "radio") return "ArrowRight";
                    return handle.options ? (handle.selectedIndex ? "ArrowUp" : "ArrowDown") : "Space";
                }"""
            )
            assert key, f"Tab cannot reach {control.inner_text()}"
            gallery.page.keyboard.press(key)
            redrawn = explorer.locator(".ml-picture svg:not(.stale), .ml-sentence p:not(.stale)").first
            expect(redrawn, f"{key} does nothing on {control.inner_text()}").to_be_attached()


def test_explorers_fit_a_narrow_window_in_readable_type(gallery):
    misfits = gallery.page.locator(".ml-explorer").evaluate_all(
        """explorers => explorers.flatMap(explorer => {
            const name = explorer.closest(".jp-Cell").querySelector(".cm-content").textContent.split("(")[0];
            const frame = explorer.querySelector(".ml-picture").getBoundingClientRect();
            const clipped = [...explorer.querySelectorAll("svg text")].filter(text => {
                const box = text.getBoundingClientRect();
                return box.left < frame.left - 1 || box.right > frame.right + 1;
            });
            const tiny = [...explorer.querySelectorAll("svg text")].filter(text =>
                parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a < 9);
            return [
                ...explorer.scrollWidth > explorer.clientWidth + 1 ? [`${name} is too wide`] : [],
                ...clipped.map(text => `${name} clips ${text.textContent}`),
                ...tiny.map(text => `${name} has tiny ${text.textContent}`),
            ];
        })"""
    )
    assert misfits == []


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_outputs_follow_the_theme_and_have_no_serious_fault(gallery, dark):
    gallery.set_dark(dark)
    ink = gallery.page.locator(".ml-picture svg text").first.evaluate("text => getComputedStyle(text).fill")
    assert re.findall(r"\d+", ink)[:3] == ["255" if dark else "0"] * 3
    assert serious_faults(gallery) == []
    assert outside_requests(gallery) == []


def test_the_scan_finds_a_slider_without_a_name(gallery):
    output = gallery.run_cell(len(GALLERY) - 1, "import ipywidgets\nipywidgets.IntSlider()")
    expect(output.get_by_role("slider")).to_be_visible()
    faults = serious_faults(gallery, ".jp-mod-active .jp-OutputArea-output")
    gallery.run_cell(len(GALLERY) - 1, GALLERY[-1])
    assert [fault.split(":")[0] for fault in faults] == ["aria-input-field-name"]
