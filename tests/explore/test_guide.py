import pytest

from metricslab import datasets, explore


@pytest.mark.parametrize(
    ("table", "column", "metric"),
    [
        ("claims", "costly", "F1"),
        ("heights", "male", "accuracy"),
        ("wine", "grade", "macro F1"),
        ("houses", "price", "MAE"),
    ],
)
def test_it_starts_from_the_outcomes_kind_and_balance(table, column, metric):
    assert explore.guide(datasets.load(table)[column]).readout.sentence.startswith(f"Lead with {metric} (")


@pytest.mark.parametrize(
    ("answers", "metric"),
    [
        ({"errors": "priced"}, "expected cost"),
        ({"errors": "miss"}, "recall"),
        ({"output": "ranking", "imbalanced": True}, "average precision"),
        ({"output": "number", "outliers_matter": True, "errors": "miss"}, "RMSE"),
    ],
)
def test_the_answers_lead_to_the_metric(answers, metric):
    assert explore.guide(**answers).readout.sentence.startswith(f"Lead with {metric} (")
