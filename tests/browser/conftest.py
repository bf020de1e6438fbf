import os
import shutil
from pathlib import Path

import pytest

from tests.browser.lab import chromium, running_lab

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """JupyterLab on a copy of the built course, which is untrusted, as in a fresh clone."""
    if not chromium():
        (pytest.fail if os.environ.get("METRICSLAB_REQUIRE_TOOLS") == "1" else pytest.skip)("chromium is not on PATH")
    folder = tmp_path_factory.mktemp("course")
    for part in ("notebooks", "exercises"):
        shutil.copytree(ROOT / part, folder / part)
    with running_lab(folder) as lab:
        yield lab
