"""The reference is up to date, and what the other pages show is what happens."""

import doctest

import pytest

from tools.build_reference import PAGE, reference


def test_the_reference_is_not_stale():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run: python -m tools.build_reference"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("page", ["input.md", "intervals.md", "scikit-learn.md"])
def test_the_examples_on_a_page(page):
    text = PAGE.with_name(page).read_text(encoding="utf-8").replace("```", "\n")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert tried
    assert not failed
