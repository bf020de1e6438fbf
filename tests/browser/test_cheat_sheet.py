"""The cheat sheet as it comes out of a printer."""

import re

import pytest

import metricslab as ml
from tools.course.running import ROOT


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_metric_fits_on_one_page(page, paper):
    page.goto((ROOT / "handbook/cheat-sheet.html").as_uri())
    assert page.locator("math").count() == len(ml.METRICS)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
