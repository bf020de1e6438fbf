"""`metricslab lab`, for real: the command, its server, a kernel and a browser."""

import json
import sys
from ast import literal_eval

import psutil
import pytest

from metricslab.cli.course_folder import START
from tools.lab_server import METRICSLAB, PATIENCE, press_ctrl_c, private_jupyter, running_lab


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A learner whose own `python3` kernel is some other Python."""
    home = tmp_path_factory.mktemp("home") / "chez Zoé"
    (home / "data/kernels/python3").mkdir(parents=True)
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (home / "data/kernels/python3/kernel.json").write_text(json.dumps(other), encoding="utf-8")
    return home


@pytest.fixture(scope="module")
def lab(home):
    environment = private_jupyter(home) | {"JUPYTER_PREFER_ENV_PATH": "0"}
    with running_lab([*METRICSLAB, "lab"], home, environment) as lab:
        yield lab


def test_the_printed_address_opens_the_first_lesson_with_no_news_and_no_network(lab, page):
    page.goto(lab.address)
    page.locator(".jp-Notebook h1").wait_for()
    assert page.locator(".lm-TabBar-tab.jp-mod-current").inner_text() == "00_start_here.ipynb"

    page.locator(".jp-BreadCrumbs-home").click()
    for name in ("handbook", "glossary.md"):
        page.locator(".jp-DirListing-item", has_text=name).dblclick()
    page.locator(".jp-MarkdownViewer h1").wait_for()
    assert page.get_by_text("Nbgrader").count() == 0
    assert page.get_by_text("Jupyter news").count() == 0
    assert [url for url in page.requested if not url.startswith((lab.origin, "data:", "blob:"))] == []
    # The server would fetch these for the page.
    assert [url for url in page.requested if url.split("?")[0].endswith(("/news", "/update", "/extensions"))] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_the_kernel_is_this_python_and_ctrl_c_stops_it_too(lab, home):
    with lab.kernel(START) as kernel:
        questions = {"prefix": "sys.prefix", "pid": "os.getpid()"}
        reply = kernel.execute("import os, sys", user_expressions=questions, reply=True, timeout=PATIENCE)
    answers = {
        name: literal_eval(got["data"]["text/plain"]) for name, got in reply["content"]["user_expressions"].items()
    }
    assert answers["prefix"] == sys.prefix
    process = psutil.Process(answers["pid"])

    press_ctrl_c(lab.process)
    assert lab.process.returncode == 0
    assert not process.is_running()
    assert list((home / "runtime").glob("*.json")) == []
    assert "KeyboardInterrupt" not in (home / "lab.log").read_text(encoding="utf-8")
