import numpy as np
import pytest
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

import metricslab as ml
from metricslab import explore
from metricslab.explore import kit


@pytest.mark.parametrize(("boldness", "odds"), [(1, 1), (3, 1), (0.2, 10), (1, 0.1)])
def test_the_figures_are_those_of_the_bent_probabilities(boldness, odds):
    y_true, y_score = kit.examples.scores(400)
    bent = 1 / (1 + np.exp(-boldness * np.log(y_score / (1 - y_score))) / odds)
    sentence = repr(explore.calibration(y_true, y_score, cost_fn=4, boldness=boldness, odds=odds))
    assert f"AUC is {roc_auc_score(y_true, bent):.3f}, log loss {log_loss(y_true, bent):.3f}" in sentence
    assert f"Brier score {brier_score_loss(y_true, bent):.3f}" in sentence
    cost = np.where(y_true, 4 * (bent < 0.2), bent >= 0.2).mean()
    assert sentence.endswith(f"from 20% upwards costs {kit.number(cost)} a case.")


@pytest.mark.filterwarnings("error")
def test_a_certain_mistake_is_named_and_does_not_warn():
    sentence = repr(explore.calibration([1, 0, 1, 0], [0, 0, 1, 0.4], boldness=2))
    assert "certain and wrong in 1 case" in sentence


def test_scores_that_are_not_probabilities_are_refused():
    with pytest.raises(ml.InputError, match="from 0 to 1"):
        explore.calibration([0, 1], [-1.5, 2])
