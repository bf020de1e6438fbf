"""Fit a line by hand: each error is a stick, and each squared error a square."""

import numpy as np

import metricslab as ml
from metricslab.display import colours
from metricslab.explore import kit, numeric


@kit.explorer(example=kit.examples.points)
def line(x: kit.Column, y: kit.Column, *, level: float | None = None, slope: float = 0) -> kit.Explorer:
    """Raise and tilt a line that predicts y from x, and try to make its errors small.

    `level` is the line's height at the mean of x. It starts at about the middle of the range of y.
    """
    xs, ys = kit.x_and_y(x, y)
    along = xs - xs.mean()
    best_slope = float(along @ (ys - ys.mean()) / (along @ along)) if np.ptp(xs) else 0.0
    least = ml.mse(ys, ys.mean() + best_slope * along)
    shown = kit.sample(len(ys), numeric.MOST_SQUARES)

    levels = numeric.round_steps(*numeric.limits(ys))
    steepest = 1.5 * max(numeric.span(ys) / numeric.span(xs), abs(best_slope))
    start = levels[len(levels) // 2] if level is None else level
    slopes = numeric.round_steps(-steepest, steepest, about=80)
    controls = {
        "level": kit.slider_over("Level", levels, value=start, show=numeric.exact),
        "slope": kit.slider_over("Slope", slopes, value=slope, show=numeric.exact),
    }

    ax = kit.axes()
    ax.set(xlabel="x", ylabel="y: actual (dots), predicted (line)")
    ax.set(xlim=numeric.limits(xs), ylim=numeric.limits(ys, margin=0.25))  # room for a tilted line's ends
    ax.set_title("MAE is the mean length of the sticks, and MSE the mean area of the squares", weight="normal")
    ends = np.array(ax.get_xlim())

    def draw(level: float, slope: float) -> kit.Readout:
        predicted = level + slope * along
        numeric.error_squares(ax, xs[shown], ys[shown], predicted[shown], colours.ERROR)
        ax.plot(ends, level + slope * (ends - xs.mean()), color=colours.MODEL)
        kit.dots(ax, xs[shown], ys[shown], kit.INK)
        mse, mae = ml.mse(ys, predicted), ml.mae(ys, predicted)
        sentence = (
            f"At level {numeric.exact(level)} and slope {numeric.exact(slope)}, MAE is {kit.number(mae, 4)} and MSE "
            f"is {kit.number(mse, 4)}. No line has an MSE below {kit.number(least, 4)}."
        )
        formulas = [
            rf"\text{{MAE}} = \frac{{{kit.tex(mae * len(ys), 4)}}}{{{kit.tex(len(ys))}}} = {kit.tex(mae, 4)}",
            rf"\text{{MSE}} = \frac{{{kit.tex(mse * len(ys), 4)}}}{{{kit.tex(len(ys))}}} = {kit.tex(mse, 4)}",
        ]
        return kit.Readout(sentence + kit.sample_note(len(shown), len(ys)), formulas)

    alt = "A scatter of y against x with a straight line. A stick joins each case to the line, and carries a square."
    return kit.Explorer(ax, draw, alt=alt, controls=controls)
