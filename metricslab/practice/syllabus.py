"""The lessons, by file name, with their titles."""

WARM_UP = "00_start_here"
LESSONS = {
    "01_accuracy_trap": "01 The accuracy trap",
    "02_confusion_matrix": "02 The confusion matrix",
    "03_precision_recall": "03 Precision and recall",
    "04_fbeta_costs": "04 F-beta and costs",
    "05_roc_auc": "05 ROC and AUC",
    "06_regression_errors": "06 Regression errors",
    "07_r_squared": "07 R²",
    "08_cross_validation": "08 Cross-validation",
    "09_multiclass": "09 More than two classes",
    "10_probabilities": "10 Probabilities",
    "11_uncertainty": "11 Uncertainty",
    "12_choosing_a_metric": "12 Choosing a metric",
}


def lesson_of(module: str) -> str:
    """The lesson that a module's name implies by its number, or else "".

    >>> lesson_of("l12_capstone"), lesson_of("ratios")
    ('12_choosing_a_metric', '')
    """
    return next((lesson for lesson in (WARM_UP, *LESSONS) if module.startswith(f"l{lesson[:2]}_")), "")
