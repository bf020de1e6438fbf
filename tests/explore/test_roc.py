from sklearn.metrics import roc_auc_score

from metricslab import explore
from metricslab.explore import kit

Y_TRUE, Y_SCORE = [1, 0, 1, 0, 0], [0.9, 0.7, 0.4, 0.4, 0.1]


def test_tied_cases_come_in_together_and_earn_half_a_tile():
    explorer = explore.roc(Y_TRUE, Y_SCORE, flagged=4)
    assert [value for _, value in explorer.controls["flagged"].options] == [0, 1, 2, 4, 5]
    assert "2 of 2 positives and 2 of 3 negatives" in repr(explorer)
    assert "2.5 of the grid's 6 tiles" in repr(explorer)


def test_a_start_inside_a_tie_leaves_the_tie_out():
    assert "1 of 2 positives and 1 of 3 negatives" in repr(explore.roc(Y_TRUE, Y_SCORE, flagged=3))


def test_the_finished_area_is_the_auc_of_every_row():
    y_true, y_score = kit.examples.scores(5000)
    y_score = y_score.round(3)
    assert f"AUC is {kit.number(roc_auc_score(y_true, y_score))}." in repr(explore.roc(y_true, y_score, flagged=5000))
