"""From columns of labels and scores to a classification task."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from metricslab.datasets import columns
from metricslab.datasets.labels import Classes, meaning, read_classes
from metricslab.datasets.numbers import any_number, in_percent, is_numeric, refuse, sampled
from metricslab.datasets.reading import Predictions, Reading, Role
from metricslab.datasets.wording import all_cited, cited, on_lines
from metricslab.metrics.classes import Label
from metricslab.metrics.errors import InputError
from metricslab.metrics.words import listed

_LABEL_ROLES: tuple[Role, ...] = ("truth", "prediction")
_PLAIN_PAIRS: list[tuple[Label, Label]] = [(1, 0), (1, -1), ("positive", "negative"), ("pos", "neg"), ("+", "-")]


def read_classification(reading: Reading, pos_label: object, threshold: float | None, *, asked: bool) -> Predictions:
    """`asked` says that the user chose this task, so odd labels are meant as classes."""
    _check_no_draws(reading)
    if threshold is not None and "score" not in reading.columns and not _score_columns(reading):
        raise InputError('A threshold needs scores, and no column plainly holds them. Say which does: score="COLUMN"')
    if threshold is None and "prediction" not in reading.columns:
        _take_labels(reading, asked)
    label_columns = [reading.columns[role] for role in _LABEL_ROLES if role in reading.columns]
    _check_not_scores(reading)
    classes = read_classes(reading.table, label_columns)
    reading.notes += classes.notes
    actual = Counter(classes.columns[0].tolist())
    if "prediction" in reading.columns:
        _check_predicted_labels(reading, classes, actual, asked)
    if len(classes.labels) <= 2:
        return _binary(reading, classes, pos_label, threshold)
    if "score" in reading.columns or pos_label is not None or "prediction" not in reading.columns:
        _refuse_third_class(reading, classes, actual)
    if not asked and len(_score_columns(reading)) == 1 and len(set(classes.columns[1].tolist())) == 2:
        _refuse_third_class(reading, classes, actual)  # a model of two classes, so the third is likely a slip
    if left := [name for name in reading.unused if columns.named_as_score(name) or columns.named_as_confidence(name)]:
        reading.notes.append(f"Left out {all_cited(left, most=4)}: with several classes, only the labels are judged.")
    return reading.finished("multiclass", classes.columns[0], y_pred=classes.columns[1])


def _take_labels(reading: Reading, asked: bool) -> None:
    table = reading.table
    named = [name for name in reading.unused if columns.named_as_prediction(name)]
    half_marks = asked and columns.holds_fractions(table, reading.columns["truth"])
    found = [name for name in named if half_marks or not columns.holds_fractions(table, name)]
    if len(found) == 1:
        reading.take("prediction", found[0], "by its name")
    elif found and "score" not in reading.columns:
        columns.ask(table, "the predictions", "prediction", found)
    elif not found and "score" not in reading.columns:
        for name in columns.only_column_left(table, reading.columns["truth"]):
            if not columns.named_as_score(name) and not columns.holds_fractions(table, name):
                reading.take("prediction", name, "as the only column left")


def _check_not_scores(reading: Reading) -> None:
    table, truth, prediction = reading.table, reading.columns["truth"], reading.columns.get("prediction")
    if prediction and columns.holds_fractions(table, prediction) and not columns.holds_fractions(table, truth):
        why = f'which is not a class. Use score="{prediction}" for scores, or task="regression" for amounts.'
        refuse(table, prediction, reading.numbers(prediction) % 1 != 0, why)


def _check_no_draws(reading: Reading) -> None:
    y_true, meanings = reading.table[reading.columns["truth"]], {}
    for cell in set(y_true):
        meanings[cell] = meaning(cell)
        if meanings[cell] not in (0, 0.5, 1):
            return
    if halves := [y_true == cell for cell, meant in meanings.items() if meant == 0.5]:
        draws = reading.table.lines[np.logical_or.reduce(halves)]
        rows = f"{len(draws):,} of {len(y_true):,} rows, {on_lines(draws)}"
        raise InputError(
            f"{cited(reading.columns['truth'])} holds 0.5 in {rows}. That usually marks a draw, which is neither "
            "0 nor 1 and cannot be scored as a class. Remove those rows, or recode each as 0 or 1."
        )


def _check_predicted_labels(reading: Reading, classes: Classes, actual: Counter[Label], asked: bool) -> None:
    table, truth, prediction = reading.table, reading.columns["truth"], reading.columns["prediction"]
    y_pred = classes.columns[1]
    unknown = [label for label in classes.labels if label not in actual]
    if not unknown or (len(classes.labels) <= 2 and not _of_two_kinds(classes.labels)):
        return
    strays, known = np.isin(y_pred, np.array(unknown, dtype=y_pred.dtype)), all_cited(sorted(actual))
    if strays.all():
        why = f"and no row of it matches the classes of {cited(truth)}, {known}. Use the same labels in both."
        refuse(table, prediction, np.arange(len(strays)) == 0, why)
    if not asked and (len(actual) == 2 or (is_numeric(table[truth]) and _of_two_kinds(classes.labels))):
        fix = f'Correct it; or use score="{prediction}" for scores, or task="classification" for a class of its own.'
        refuse(table, prediction, strays, f"but the classes in {cited(truth)} are {known}. {fix}")


def _of_two_kinds(labels: Sequence[Label]) -> bool:
    return len({isinstance(meaning(str(label)), str) for label in labels}) > 1


def _refuse_third_class(reading: Reading, classes: Classes, actual: Counter[Label]) -> None:
    if "prediction" not in reading.columns and "score" not in reading.columns and not _score_columns(reading):
        columns.ask(reading.table, "the predictions", "prediction", [])
    column = reading.columns["truth" if len(actual) > 2 else "prediction"]
    y = classes.columns[0 if len(actual) > 2 else 1]
    counts = Counter(y.tolist()).most_common()
    found = listed([f"{cited(label)} ({count:,})" for label, count in counts])
    rarest = counts[-1][0]
    raise InputError(
        f"Scores and a positive class need exactly two classes, but the rows of {cited(column)} hold {found}; "
        f"{cited(rarest)} is {on_lines(reading.table.lines[y == rarest])}. Correct the rows that do not belong, "
        'or evaluate all the classes from predicted labels alone: prediction="COLUMN" task="classification"'
    )


def _binary(reading: Reading, classes: Classes, pos_label: object, threshold: float | None) -> Predictions:
    positive = _positive_class(reading, classes, pos_label)
    y_true, y_pred = classes.columns[0], classes.columns[1] if "prediction" in reading.columns else None
    if "score" not in reading.columns:
        _take_scores(reading, classes, positive, None if y_pred is None else y_pred == positive)
    y_score = _scores(reading, classes, positive) if "score" in reading.columns else None
    if y_score is not None and threshold is not None:
        negative = next((label for label in classes.labels if label != positive), None)
        if negative is None:
            negative = f"not {positive}" if isinstance(positive, str) else int(not positive)
        y_pred = np.array([negative, positive])[(y_score >= threshold).astype(np.intp)]
        reading.notes.append(f"Predictions: a case is flagged when its score is {threshold:g} or more, as you asked.")
    elif y_pred is None:
        reading.notes.append("There are no predicted labels. For precision and recall, add a threshold: threshold=0.5")
    return reading.finished("binary", y_true, y_pred=y_pred, y_score=y_score, pos_label=positive)


def _positive_class(reading: Reading, classes: Classes, pos_label: object) -> Label:
    found = f"The classes are {all_cited(classes.labels)}"
    plain = next((yes for yes, no in _PLAIN_PAIRS if set(map(meaning, map(str, classes.labels))) <= {yes, no}), None)
    of_score = _class_named_by(reading.columns.get("score", ""), classes)
    if pos_label is not None:
        positive, reason = classes.find(pos_label), "as you asked"
        if positive is None:
            raise InputError(f"{found}, so {cited(pos_label)} cannot be the positive one.")
    elif plain is not None:
        positive, reason = classes.by_meaning.get(plain, plain), "by convention"
    elif of_score is not None:
        positive, reason = of_score, "which the score column is named after"
    else:
        raise InputError(f'{found}. Say which is positive, the one to be found: pos_label="{classes.labels[0]}"')
    reading.notes.append(f"Positive class: {cited(positive)}, {reason}.")
    return positive


def _class_named_by(column: str, classes: Classes) -> Label | None:
    """Spam, for a column called spam or prob_spam."""
    if not columns.subject(column):
        return None
    about = "".join(columns.subject(column))
    named = [label for label in classes.labels if "".join(columns.subject(str(label))) == about and label != -1]
    return named[0] if len(named) == 1 else classes.find(about)


def _score_columns(reading: Reading) -> list[str]:
    """A feature can be called credit_score, so a name that says more than 'score' must hold probabilities."""
    table = reading.table

    def is_score(name: str) -> bool:
        if not is_numeric(table[name]):
            return False
        top = 100 if columns.named_in_percent(name) else 1
        return not columns.subject(name) or all(0 <= (any_number(cell) or 0) <= top for cell in sampled(table[name]))

    predicted = [name for name in reading.unused if columns.named_as_prediction(name)]
    named = [name for name in reading.unused if columns.named_as_score(name) and name not in predicted]
    return [name for name in named + [n for n in predicted if columns.holds_fractions(table, n)] if is_score(name)]


def _take_scores(reading: Reading, classes: Classes, positive: Label, flagged: NDArray[np.bool_] | None) -> None:
    table = reading.table
    of_class = {_class_named_by(name, classes): name for name in reading.unused if is_numeric(table[name])}
    found, reason = _score_columns(reading), "by its name"
    if len(classes.labels) == 2 and all(label in of_class for label in classes.labels):
        if all(name in of_class.values() and _class_named_by(name, classes) is not None for name in found):
            found, reason = [of_class[positive]], "named after the positive class"
    elif not found and flagged is None:
        found = [name for name in columns.only_column_left(table, reading.columns["truth"]) if is_numeric(table[name])]
        reason = "as the only column left"
    if flagged is None and len(found) != 1:
        columns.ask(table, "the scores" if found else "the predictions", "score" if found else "prediction", found)
    if len(found) > 1:
        reading.notes.append(f'{all_cited(found)} could each be the scores. To use one: score="{found[0]}"')
    elif found and flagged is not None and _is_confidence(reading.numbers(found[0]), flagged):
        reading.notes.append(
            f"Left out {cited(found[0])}: it looks like confidence in whichever class was predicted, "
            f'not a score for the positive class. To use it anyway: score="{found[0]}"'
        )
    elif found:
        reading.take("score", found[0], reason)


def _is_confidence(scores: NDArray[np.float64], flagged: NDArray[np.bool_]) -> bool:
    if flagged.all() or not flagged.any() or scores.min() < 0.5 or scores.max() > 1:
        return False
    return bool(scores[~flagged].max() > scores[flagged].min())


def _scores(reading: Reading, classes: Classes, positive: Label) -> NDArray[np.float64]:
    column = reading.columns["score"]
    scores = reading.numbers(column)
    if (other := _class_named_by(column, classes)) not in (None, positive):
        reading.notes.append(
            f"{cited(column)} is named after the class {cited(other)}, but was read as scores for {cited(positive)}."
        )
    if in_percent(reading.table[column]).any():
        reading.notes.append("The scores are percentages, so 100% is 1.")
    elif columns.named_in_percent(column) and scores.min() >= 0 and 1 < scores.max() <= 100:
        reading.notes.append("The score column's name says per cent, so its values were divided by 100.")
        return scores / 100
    return scores
