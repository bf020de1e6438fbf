"""Base rates, in counts: when few are sick, even a good test flags mostly healthy people."""

import metricslab as ml
from metricslab.explore import kit

PEOPLE = 1000
DEFAULT_SKILL = 0.9
SICK_IN_A_THOUSAND = [*range(1, 20), *range(20, 100, 5), *range(100, 1000, 50), 999]
# The flagged come first, so that they make one block.
MEANINGS = {kit.TP: "sick, caught", kit.FP: "healthy, false alarm", kit.FN: "sick, missed", kit.TN: "healthy, cleared"}


@kit.explorer(example=kit.examples.nothing)
def screening(
    prevalence: float = 0.01,
    *,
    catches: float | None = None,
    clears: float | None = None,
    y_true: kit.Column | None = None,
    y_pred: kit.Column | None = None,
    pos_label: kit.Label | None = None,
) -> kit.Explorer:
    """Test 1,000 people, and see how many of those who are flagged are really sick.

    `catches` is the share of the sick that the test flags, and `clears` the share of the healthy that it does not.
    Both start at 0.9, or at what `y_pred` achieves on `y_true`. Counts are rounded to whole people.
    """
    skill = (DEFAULT_SKILL, DEFAULT_SKILL)
    if (y_true is None) != (y_pred is None):
        raise ml.InputError("Give both y_true and y_pred, or neither.")
    if y_true is not None and y_pred is not None:
        skill = kit.hit_rates(ml.confusion_matrix(y_true, y_pred, pos_label=pos_label))
    catches, clears = skill[0] if catches is None else catches, skill[1] if clears is None else clears

    legend, icons, bar = kit.bands((0.5, [1]), (2.5, [1]), (0.65, [1]))
    kit.blank(legend)
    kit.blank(icons)
    kit.bars_panel(bar, [""], "Of the people who are flagged, the share who are really sick")

    def draw(prevalence: float, catches: float, clears: float) -> kit.Readout:
        sick = round(prevalence * PEOPLE)
        caught, cleared = round(catches * sick), round(clears * (PEOPLE - sick))
        matrix = ml.ConfusionMatrix.from_counts(tp=caught, fn=sick - caught, tn=cleared, fp=PEOPLE - sick - cleared)
        kit.icon_array(icons, [kit.Group(cell.count(matrix), cell.colour, cell.shape) for cell in MEANINGS])
        for cell, meaning in MEANINGS.items():
            x, y = 0.2 if cell.actual else 0.52, 0.75 if cell.flagged else 0.25
            kit.key(legend, x, y, f"{cell.count(matrix)} {meaning}", cell.colour, cell.shape)
        kit.share_bar(bar, 0, ml.precision(matrix), kit.TP.colour)
        return kit.Readout(_in_words(matrix))

    legend.text(0, 0.75, "Flagged", va="center_baseline", weight="bold")
    legend.text(0, 0.25, "Not flagged", va="center_baseline", weight="bold")
    shares = [sick / PEOPLE for sick in SICK_IN_A_THOUSAND]
    skills = [*(n / 100 for n in range(101)), 0.995, 0.999]
    controls = {
        "prevalence": kit.slider_over("Share who are sick", shares, value=prevalence, show=kit.percent),
        "catches": kit.slider_over("Of the sick, it catches", skills, value=catches, show=kit.percent),
        "clears": kit.slider_over("Of the healthy, it clears", skills, value=clears, show=kit.percent),
    }
    alt = (
        "A grid of 1,000 people, marked as sick or healthy and as flagged or not. "
        "Below it, a bar shows what share of the flagged are really sick."
    )
    return kit.Explorer(icons, draw, alt=alt, controls=controls)


def _in_words(matrix: ml.ConfusionMatrix) -> str:
    flagged, sick = matrix.tp + matrix.fp, matrix.tp + matrix.fn
    opening = f"Of {PEOPLE:,} people, {sick} {'is' if sick == 1 else 'are'} sick."
    if not flagged:
        return f"{opening} The test flags nobody, so the share of the flagged who are sick is undefined."
    return (
        f"{opening} The test catches {matrix.tp} and raises {kit.counted(matrix.fp, 'false alarm')}. "
        f"So of the {flagged:,} flagged, {matrix.tp} {'is' if matrix.tp == 1 else 'are'} really sick: "
        f"{kit.percent(ml.precision(matrix))}."
    )
