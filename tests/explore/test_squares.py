import pytest

from metricslab import explore

Y_TRUE, Y_PRED = [1, 3, 5], [2, 3, 4]  # sums of squares: 2 and 8


@pytest.mark.parametrize(
    ("controls", "words"),
    [
        ({}, "cover 25% of the area of the baseline's, so R² is 0.75. The squared correlation is 1.00."),
        ({"shift": 2}, "so R² is −0.75: worse than the baseline. The squared correlation is 1.00."),
        ({"shrink": 0.5}, "so R² is 0.44."),
        ({"shrink": 1}, "so R² is 0.00. The squared correlation is undefined"),
    ],
)
def test_r2_and_correlation_are_as_by_hand(controls, words):
    assert words in explore.squares(Y_TRUE, Y_PRED, **controls).readout.sentence


def test_the_formula_holds_both_sums():
    assert explore.squares(Y_TRUE, Y_PRED).readout.formulas[0].endswith(r"1 - \frac{2}{8} = 0.75")


def test_a_constant_outcome_has_no_r2():
    assert "R² is undefined" in explore.squares([0.7] * 6, range(6)).readout.sentence
