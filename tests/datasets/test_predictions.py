import numpy as np
import pytest

from metricslab.datasets import read_predictions
from metricslab.metrics.errors import InputError
from tests.datasets.files import saved, workbook


@pytest.fixture
def read(tmp_path):
    """Reads a file whose lines are written with ' / ' between them."""
    return lambda text, **options: read_predictions(saved(tmp_path, text.replace(" / ", "\n")), **options)


@pytest.mark.parametrize(
    "text",
    [
        "y_true,y_pred,y_score / 1,1,0.83 / 0,1,0.57 / 0,0,0.083",
        "Y_TRUE;Y Pred;yScore / 1;1;0,83 / 0;1;0,57 / 0;0;,083",
        'actual,predicted,probability / 1.0,1,"0,83" / 0.0,1,"0,57" / 0.0,0,"8,3E-02"',
        ",label,prediction,score / 0,TRUE,Yes,83% / 1,FALSE,yes ,57 % / 2,false,NO,8.3%",
        "id;target;pred_label;pred_proba / a;Y;WAHR;83,0% / b;N;WAHR;57,0% / c;N;FALSCH;8,3%",
        "truth,predicted,score (%) / 1,1,83 / 0,1,57 / 0,0,8.3",
        "truth,predicted,prob_0,prob_1 / 1,1,0.17,0.83 / 0,1,0.43,0.57 / 0,0,0.917,0.083",
        "y,y_hat,credit_score,p / 1,1,700,0.83 / 0,1,650,0.57 / 0,0,610,0.083",
    ],
)
def test_every_spelling_of_a_binary_file_gives_the_same_predictions(read, text):
    found = read(text)
    assert (found.task, found.pos_label) == ("binary", 1)
    assert (found.y_true.tolist(), found.y_pred.tolist()) == ([1, 0, 0], [1, 1, 0])
    assert found.y_score == pytest.approx([0.83, 0.57, 0.083], abs=1e-15)


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted / 1234.5,1200 / -7,0.25",
        'actual,predicted / "1,234.5","1,200" / −7,.25',
        "actual;predicted / 1.234,5;1.200 / -7;0,25",
        "actual;predicted / 1\xa0234,50 €;1 200 € / -7 €;0,25 €",
        "actual\tpredicted / $1,234.50\t$1,200 / ($7)\t+$0.25",
        "actual;predicted / 1'234.5;1.2e3 / -7;0.25",
        "rownames,price,prediction / 1,1234.5,1200 / 2,-7,0.25",
        "actual,predicted / １２３４．５,1200 / －７,0.25",
        "observed,forest / 1234.5,1200 / -7,0.25",
    ],
)
def test_every_spelling_of_numbers_gives_the_same_predictions(read, text):
    found = read(text)
    assert (found.task, found.y_true.tolist(), found.y_pred.tolist()) == ("regression", [1234.5, -7], [1200, 0.25])


def test_a_workbook_reads_like_text(tmp_path):
    found = read_predictions(workbook(tmp_path, Test=[["Run 4"], ["actual", "score"], [True, 0.75], [False, 0.125]]))
    assert (found.y_true.tolist(), found.y_score.tolist(), found.lines.tolist()) == ([1, 0], [0.75, 0.125], [3, 4])


def test_the_notes_say_what_was_taken_and_why(read):
    found = read("truth,Ham,Spam,guess / Spam,0.1,0.9,spam / Ham,0.8,0.2,Ham", prediction="GUESS", pos_label="spam")
    assert found.y_score.tolist() == [0.9, 0.2]
    assert found.notes == (
        'Actual outcomes: the column "truth", by its name.',
        'Predictions: the column "guess", as you asked.',
        'Scores: the column "Spam", named after the positive class.',
        'Read "spam" as "Spam".',
        'Positive class: "Spam", as you asked.',
    )
    assert "2 cases" in str(found)


@pytest.mark.parametrize(
    ("text", "options", "positive"),
    [
        ("y,pred / -1,1 / 1,1", {}, 1),
        ("y,pred / Positive,negative / Negative,negative", {}, "Positive"),
        ("y,pred / yes,no / no,no", {"pos_label": "No"}, 0),
        ("y,pred / 1,0 / 0,0", {"pos_label": False}, 0),
        ("y,pred / 1,2 / 2,2", {"pos_label": "2"}, 2),
        ("y,pred / 0,0 / 0,0", {}, 1),
        ("y,pred / +,- / -,-", {}, "+"),
        ("actual_date,label,pred / Monday,1,0 / Friday,0,0", {}, 1),
        ("y,p_cat,p_dog / cat,0.9,0.1 / dog,0.2,0.8", {"score": "p_dog"}, "dog"),
    ],
)
def test_the_positive_class(read, text, options, positive):
    assert read(text, **options).pos_label == positive


@pytest.mark.parametrize(
    ("text", "options", "task"),
    [
        ("y,pred / a,b / b,c / c,c", {}, "multiclass"),
        ("y,pred / None,Mild / Mild,Severe / Severe,None", {}, "multiclass"),
        ("y,pred / 3,4 / 4,4 / 5,4", {}, "multiclass"),
        ("y,pred / 3,4 / 4,4 / 5,4", {"task": "regression"}, "regression"),
        ("y,pred / 3,3.2 / 4,4 / 5,4", {}, "regression"),
        ("y,pred / 150,141 / 320,355 / 95,90", {}, "regression"),
        ("y,pred / 3.5,4 / 4,4.0 / 4.5,3.5", {"task": "classification"}, "multiclass"),
        ("y,pred / 0,0.2 / 1,0.9", {}, "binary"),
        ("y,pred / 0,0.2 / 1,0.9", {"task": "regression"}, "regression"),
        ("y,pred / 0,0 / 1,unsure / 1,1", {"task": "classification"}, "multiclass"),
    ],
)
def test_the_task(read, text, options, task):
    assert read(text, **options).task == task


def test_scores_become_labels_only_at_a_threshold_that_was_asked_for(read):
    text = "y,score / cat,0.4 / dog,0.3"
    assert read(text, pos_label="cat").y_pred is None
    assert read(text, pos_label="cat", threshold=0.4).y_pred.tolist() == ["cat", "dog"]


@pytest.mark.parametrize("name", ["confidence", "score"])
def test_confidence_in_the_predicted_class_is_not_taken_for_a_score(read, name):
    assert read(f"y,pred,{name} / 1,1,0.7 / 0,0,0.99 / 0,1,0.6").y_score is None


def test_a_score_column_with_nothing_in_it_is_mentioned(read):
    assert 'Nothing is filled in under "score".' in read("y,pred,score / 1,1, / 0,1,").notes


def test_scores_beside_several_classes_are_said_to_be_left_out(read):
    assert read("y,pred,confidence / a,b,.5 / b,c,.6 / c,a,.7").notes[-1].startswith('Left out "confidence"')


def test_an_ambiguous_mark_is_settled_by_the_option(read):
    text = "actual;predicted / 1.234;1.100 / 2.500;2.750"
    assert read(text, decimal=",").y_true.tolist() == [1234, 2500]
    assert read(text, decimal=".").y_true.tolist() == [1.234, 2.5]


def test_long_labels_do_not_widen_every_cell(read):
    found = read(f"y,pred / a,b / b,{'c' * 500} / {'c' * 500},a")
    assert found.y_true.nbytes == 3 * np.dtype(object).itemsize
    assert found.y_true.tolist() == ["a", "b", "c" * 500]


COUNTS = "y,pred / " + " / ".join(f"{n},{n + 1}" for n in range(30, 10, -1))
DRAWS = "outcome,{} / 1,1 / 0.5,1 / 0,0 / 0.5,0"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("y,pred", {}, "no rows"),
        ("y pred / 1 0", {}, "one column"),
        ("a,b,c / 1,0,1", {}, 'columns are "a", "b" and "c".*truth='),
        ("prob1,prob1_outcome,prob2,prob2_outcome / .2,1,.8,0", {}, '"prob1_outcome" and "prob2_outcome".*truth='),
        ("y,prob1,prob2 / 1,.2,.8 / 0,.3,.7", {}, '"prob1" and "prob2".*score='),
        ("y,pred_a,pred_b / 1,1,0 / 0,1,1", {}, '"pred_a" and "pred_b".*prediction='),
        ("y,a,b / 1,1,0 / 0,1,1", {}, "plainly the predictions"),
        ("y,pred / 1,1", {"truth": "pre"}, 'Did you mean "pred"'),
        ("y,pred / 1,1", {"truth": "y", "prediction": "Y"}, "two parts"),
        ("y,pred / cat,dog / dog,dog", {}, '"cat" and "dog".*pos_label='),
        ("y,pred / T,N / N,N", {}, "pos_label="),
        ("y,pred / 1,2 / 2,2", {}, "pos_label="),
        ("y,pred / cat,dog / dog,dog", {"pos_label": "cow"}, '"cow" cannot be'),
        ("y,pred / cat,1 / dog,0", {}, "no row of it matches"),
        ("y,pred / 1,1 /  / 0, / 1,NA", {}, "line 4 .* is empty.* 2 of 3 rows"),
        ("y,pred / 1,1 / 0,O / 1,0", {}, 'line 3 .*"O"'),
        ("y,pred / 1,0.9 / 0,0 / 0,0.2", {"prediction": "pred"}, 'line 2 .*score="pred"'),
        ("y,pred / 1,0.9 / 0,0.2", {"prediction": "pred"}, 'line 2 .*score="pred"'),
        ("y,pred / 1.5,2 / 2.5,two / 3,3", {}, 'line 3 .*"two", which is not a number'),
        ("y,pred / 1.5,2 / 2.5,inf / 3,3", {}, 'line 3 .*"inf"'),
        ("y,pred / 1.5,2 / 2.5,1e999 / 3,3", {}, "line 3 .*too large"),
        ("y,pred / 1.5,2 / 2.5,1_0 / 3,3", {}, "line 3 .*not a number"),
        ("y;pred / 1,5;2 / 2.5;3 / 3,5;3", {}, "line 3 .*decimal comma"),
        ("y;pred / 1.234;1.100 / 2.500;2.750", {}, "line 2 .*decimal="),
        ('y,pred / "1,234",950 / 800,700', {}, "line 2 .*decimal="),
        ("y,score / 1,80% / 0,20 / 1,70%", {}, "line 3 .*mixes percentages"),
        ("y,pred / 12%,11.5 / 30%,28", {}, "different scales"),
        ("id,y,pred / a,1.5,2 / b,2.5,3 / Total,4,5", {}, "Line 4 .*summary"),
        ("y,pred / 1,1 / 0,1 / Exported on Monday", {}, "Line 4 .*note under the table"),
        ("y,pred / 1.5,2 / 2.5,10² / 3,3", {}, "line 3 .*not a number"),
        ("y,pred,p / yes,yes,.8 / no,no,.1 / no,yes,.6 / yes,no,.4 / yse,yes,.9", {}, '"yse" is on line 6'),
        ("outcome;prob / 1,0;0,7 / 0,5;0,2 / 0,0;0,4", {}, "0.5 in 1 of 3 rows, on line 3"),
        (COUNTS, {}, "classes or amounts.*task="),
        (DRAWS.format("prob"), {}, "0.5 in 2 of 4 rows, on lines 3 and 5.*draw"),
        (DRAWS.format("prob"), {"pos_label": 1}, "draw"),
        (DRAWS.format("pred"), {"task": "classification"}, "draw"),
        ("y,pred / " + "1,.8 / 0,.1 / " * 9 + "9,.5", {}, "9 is on line 20"),
        ("y,pred,p / a,a,.5 / b,b,.6 / c,b,.7", {"score": "p"}, "exactly two classes"),
        ("y,pred / 1,1 / 0,1", {"threshold": 0.5}, "threshold needs scores"),
        ("y,score / 1,.3", {"threshold": float("nan")}, "must be a number"),
        ("y,pred / 1,1", {"task": "ranking"}, 'no task "ranking"'),
        ("y,pred / 1,1", {"encoding": "klingon"}, "no encoding"),
        pytest.param("y,pred / " + " / ".join(f"c{n},c1" for n in range(1001)), {}, "1,000 classes", id="many"),
    ],
)
def test_what_is_not_plain_is_refused_with_the_cause(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)
