import pytest
from sklearn.metrics import multilabel_confusion_matrix

import metricslab as ml
from metricslab import explore
from metricslab.explore import kit


@pytest.mark.parametrize("tree", ["ash", "elm", "oak"])
def test_the_small_matrix_is_scikit_learns(tree):
    y_true, y_pred = kit.examples.classes(300)
    (tn, fp), (fn, tp) = multilabel_confusion_matrix(y_true, y_pred, labels=[tree])[0].tolist()
    readout = explore.one_vs_rest(y_true, y_pred, pos_label=tree).readout
    assert f'catches {tp} of the {tp + fn} cases of "{tree}", with {fp} false alarms.' in readout.sentence
    assert readout.sentence.endswith(f"accuracy of {kit.percent((tp + tn) / 300)}.")
    assert rf"\frac{{{tp}}}{{{tp + fp}}}" in readout.formulas[0]
    assert rf"\frac{{{tp}}}{{{tp + fn}}}" in readout.formulas[1]


def test_it_starts_on_the_commonest_class():
    assert explore.one_vs_rest([1, 2, 2, 3], [1, 1, 1, 3]).values == {"pos_label": 2}


@pytest.mark.parametrize(("label", "words"), [(3, "so precision is undefined"), (4, "so its recall is undefined")])
def test_a_class_missing_from_one_side_is_explained(label, words):
    assert words in repr(explore.one_vs_rest([1, 2, 3], [1, 2, 4], pos_label=label))


def test_too_many_classes_are_sent_to_the_report():
    with pytest.raises(ml.InputError, match=r"have 13.*classification_report"):
        explore.one_vs_rest(list(range(13)) * 5, list(range(13)) * 5)


def test_an_unknown_class_is_refused():
    with pytest.raises(ml.InputError, match="one of 1, 2, 3"):
        explore.one_vs_rest([1, 2, 3], [1, 2, 2], pos_label=9)
