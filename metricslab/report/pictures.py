"""The pictures that suit the predictions."""

from matplotlib.axes import Axes

from metricslab import plots
from metricslab.metrics.blocks import Picture
from metricslab.plots.style import new_figure, styled
from metricslab.report.cases import Cases

MOST_CLASSES = 20


def pictures(cases: Cases) -> list[Picture]:
    """Drawn apart from pyplot, so that no window opens and a notebook's own figures are left alone."""
    drawn = []
    with styled():
        if cases.numbers is not None:
            drawn += [plot(*cases.numbers, ax=_axes()) for plot in (plots.predicted_vs_actual, plots.residuals)]
        if cases.matrix is not None and (classes := len(cases.matrix.labels)) <= MOST_CLASSES:
            drawn.append(plots.confusion_matrix(cases.matrix, ax=_axes(max(4, 0.4 * classes))))
        if cases.scored is not None and len(cases.class_sizes) == 2:
            curves = [plots.roc, plots.pr, *[plots.calibration] * cases.has_probabilities]
            drawn += [plot(cases.scored.actual, cases.scored.scores, ax=_axes()) for plot in curves]
        return [plots.picture(ax) for ax in drawn]


def _axes(inches: float = 4) -> Axes:
    return new_figure(inches, 0.9 * inches).subplots()
